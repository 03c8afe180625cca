"""The fields on which a problem is written, in a teacher's words."""

from collections.abc import Iterator

from grader.problems.schema.template import Template
from grader.web.forms.settings import ROUNDINGS, TITLE
from grader.web.forms.settings_form import Setting


def _ends(keys: tuple[str, ...], low: str, high: str, hint: str = "") -> Iterator[Setting]:
    yield Setting((*keys, 0), low, "number", hint=hint)
    yield Setting((*keys, 1), high, "number")


def _variable(letter: str) -> Iterator[Setting]:
    yield Setting((letter, "name"), f"Name of {letter}", hint="It should read well after “the”.")
    yield Setting((letter, "unit"), f"Unit of {letter}", hint="In the plural, if it has one.")
    yield Setting(
        (letter, "also"), f"Other words for {letter}", hint="That students may write, between commas."
    )
    yield Setting((letter, "letter"), f"Letter in place of {letter}")
    yield from _ends((letter, "range"), f"Lowest {letter}", f"Highest {letter}")
    yield Setting((letter, "decimals"), f"Decimal places of {letter}", "number")
    yield Setting((letter, "step"), f"Values of {letter} are multiples of", "number")
    yield from _ends((letter, "limits"), f"Least possible {letter}", f"Greatest possible {letter}")
    yield Setting(
        (letter, "coding", "minus"), f"If {letter} is coded: subtracted from the original", "number"
    )
    yield Setting((letter, "coding", "over"), f"If {letter} is coded: then divided by", "number")


_SHAPES = {
    "straight": "Straight",
    "curved": "Curved",
    "fan": "Fanning out",
    "outlier": "With an outlier",
    "influential": "With an influential point",
    "leverage": "With a distant point on the line",
    "skewed": "With skewed residuals",
    "exponential": "Exponential",
    "power": "A power curve",
}
_SIGNIFICANCE = {"": "As it falls", "true": "Always", "false": "Never", "either": "For half the students"}
KEYS = (
    TITLE,
    Setting(
        ("text",),
        "The story",
        "area",
        hint="{{ n }} stands for the number of points, and other words in braces vary between students. "
        "Put *stars* round italics and $dollars$ round math.",
    ),
    Setting(("source",), "Source of the data"),
    *_variable("x"),
    *_variable("y"),
    *_ends(("generate", "n"), "Fewest points", "Most points"),
    *_ends(("generate", "r"), "Lowest r", "Highest r", "For a falling line, try −0.95 and −0.8."),
    *_ends(("generate", "slope"), "Lowest slope", "Highest slope"),
    *_ends(("generate", "intercept"), "Lowest intercept", "Highest intercept"),
    Setting(("generate", "shape"), "Shape", choices=_SHAPES),
    Setting(("generate", "significant"), "r is significant", choices=_SIGNIFICANCE),
    Setting(
        ("transform",),
        "The line is fitted to",
        choices={
            "": "y against x",
            "log-y": "log y against x",
            "log-x": "y against log x",
            "log-both": "log y against log x",
        },
    ),
    Setting(("log",), "Logarithms are to base", choices={"10": "10", "e": "e"}),
    Setting(
        ("tail",),
        "Tests look for a relationship",
        choices={"": "Either way", "greater": "That is positive", "less": "That is negative"},
    ),
    Setting(
        ("software",),
        "Software output looks like",
        choices={"minitab": "Minitab", "r": "R", "excel": "Excel", "ti-84": "A TI-84"},
    ),
    Setting(("round",), "Round answers to", choices=ROUNDINGS),
    Setting(("shuffle_predictions",), "Mix the order of the predictions", "tick"),
)
TABLE = (
    Setting(
        ("table", "text"), "The table", "area", hint="Paste it from a spreadsheet, with or without headings."
    ),
    Setting(("table", "x"), "Heading of the x column", hint="Only if there are more than two columns."),
    Setting(("table", "y"), "Heading of the y column"),
    Setting(
        ("table", "comma"),
        "A comma in a number is",
        choices={"": "Plain to see", "thousands": "For thousands", "decimal": "A decimal mark"},
    ),
)
SHOWN = tuple(
    Setting(("show", given), words, "tick")
    for given, words in {
        "table": "The table",
        "plot": "A scatter plot",
        "grid": "An empty grid to plot on",
        "line": "A plot with the line",
        "lines": "A plot with two rival lines",
        "residuals": "A residual plot",
        "histogram": "A histogram of the residuals",
        "logs": "Logarithms in the table",
        "sums": "The sums",
        "sxy": "Sxx, Sxy and Syy",
        "r": "r and n",
        "anova": "An ANOVA table",
        "summary": "Means, standard deviations and r",
        "equation": "The equation",
        "output": "Software output",
    }.items()
)
OWN_PARTS = {
    "text": {
        "text": "A question to answer in words",
        "answer": "Its model answer",
        "rubric": "Its rubric, if any",
    },
    "choice": {
        "text": "A multiple-choice question",
        "correct": "Its right option",
        "wrong": "Wrong options, one a line",
    },
    "number": {
        "text": "A question whose answer is a number",
        "formula": "Its formula, like 10 * slope",
        "unit": "Its unit, if any",
    },
}


OPTIONAL = ("unit", "rubric")
LISTS = ("wrong", "rubric")  # with one entry a line
HINTS = {
    "rubric": "One component a line, with its points if they are not 1, like: Names a third variable (2)",
    "formula": "It may use slope, intercept, r, n, mean_x, sd_x and so on, sqrt(), log(), ln(), exp() and + − * / ^.",
}


def data_kind(template: Template) -> Setting:
    kinds = {
        "made-up": "Made up afresh for each student",
        "sampled": "Some rows of my table, different for each student",
        "fixed": "My table, the same for everyone",
    }
    stated = {} if template.has_points else {"stated": "Its fixed statistics"}
    return Setting(("kind",), "The data is", choices=kinds | stated)
