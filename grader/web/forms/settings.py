"""The settings that the pages offer, in a teacher's words."""

from grader.web.forms.settings_form import Setting

TITLE = Setting(("title",), "Title")
TIME_ZONE = Setting(("timezone",), "Time zone", "zone")
INSTRUCTIONS = Setting(("instructions",), "Instructions at the top of the sheet", "area")
DUE = Setting(("due",), "Due", "moment")
ADDRESS = Setting(
    ("web", "address"), "Public address", hint="For students' links, like https://stats.example.edu"
)
ROUNDINGS = {
    "0": "Whole numbers",
    "1": "1 decimal place",
    **{str(places): f"{places} decimal places" for places in range(2, 7)},
    **{f"{figures} figures": f"{figures} significant figures" for figures in range(2, 6)},
}

LATE_WORK = (
    Setting(("late_penalty", "flat"), "Percent lost if late", "percent"),
    Setting(("late_penalty", "per_day"), "And for each day", "percent"),
    Setting(("late_penalty", "most"), "Most that can be lost", "percent"),
    Setting(
        ("keep",), "Work that counts", choices={"last": "The last", "best": "The best", "first": "The first"}
    ),
)
RULES = (
    Setting(
        ("notation",),
        "The line is written",
        choices={
            "mx+b": "ŷ = mx + b",
            "ax+b": "ŷ = ax + b",
            "a+bx": "ŷ = a + bx",
            "b0+b1x": "ŷ = b₀ + b₁x",
            "beta": "ŷ = β₀ + β₁x",
        },
    ),
    Setting(
        ("when_outside",),
        "Outside the data, students",
        choices={
            "not-meaningful": "Say “not meaningful”",
            "warn": "Predict, and warn",
            "predict": "Just predict",
        },
    ),
    Setting(
        ("when_not_significant",),
        "If r is not significant, they",
        choices={
            "not-meaningful": "Say “not meaningful”",
            "mean": "Predict the mean",
            "predict": "Just predict",
        },
    ),
    Setting(
        ("working",),
        "Solutions are worked",
        choices={
            "sums": "From the sums",
            "sxy": "From Sxy and Sxx",
            "ti-84": "On a TI-84",
            "desmos": "In Desmos",
            "spreadsheet": "In a spreadsheet",
        },
    ),
    Setting(
        ("critical_values",), "Critical values are", choices={"printed": "Printed", "look-up": "Looked up"}
    ),
    Setting(("alpha",), "Significance level", "number"),
    Setting(
        ("hedge",), "In a sentence, “predicted” is", choices={"required": "Required", "optional": "Optional"}
    ),
    Setting(
        ("carry",),
        "The key works from",
        choices={
            "rounded-equation": "The rounded equation",
            "rounded-steps": "Each rounded step",
            "exact": "Unrounded values",
        },
        hint="Every valid way of rounding is accepted.",
    ),
    Setting(("tolerance", "relative"), "Also accept within, in percent", "percent"),
    Setting(("credit", "rounding"), "Credit for a rounding slip, in percent", "percent"),
    Setting(("credit", "follow-through"), "Credit for follow-through, in percent", "percent"),
)
PRINTING = (
    Setting(("paper",), "Paper", choices={"letter": "Letter", "a4": "A4"}),
    Setting(("double_sided",), "Start each student on a fresh sheet, for printing on both sides", "tick"),
    Setting(("large_print",), "Large print for everyone", "tick"),
    Setting(
        ("space",), "Room for working", choices={"none": "None", "some": "What is spare", "plenty": "Plenty"}
    ),
    Setting(("half_page",), "Half pages, two to a sheet", "tick"),
    Setting(("answer_sheet",), "Answers go on a sheet of their own", "tick"),
    Setting(("scan_marks",), "Print the marks that scanning needs", "tick"),
    Setting(("rules",), "Print the rules on rounding and predicting", "tick"),
    Setting(
        ("feedback",),
        "Feedback",
        choices={"brief": "Working only for what was missed", "full": "Every part in full"},
    ),
)
ONLINE = (
    Setting(("web", "attempts"), "Attempts", "number"),
    Setting(("web", "late_days"), "Days of late work taken", "number"),
    Setting(
        ("web", "marks"),
        "Marks show",
        choices={
            "at-once": "After each attempt",
            "when-finished": "When no attempts are left",
            "with-solutions": "With the solutions",
        },
    ),
    Setting(
        ("web", "solutions"),
        "Solutions open",
        choices={
            "after-deadline": "After the student's deadline",
            "when-finished": "When no attempts are left",
            "when-released": "When I release them",
        },
    ),
    Setting(("web", "hints"), "Show hints on known mistakes", "tick"),
    Setting(("web", "practice"), "Offer practice on fresh numbers", "tick"),
)
GROUPS = {
    "Late work": LATE_WORK,
    "Rules and marking": RULES,
    "Printing": PRINTING,
    "Answering online": ONLINE,
}
SHARED = tuple(setting for group in GROUPS.values() for setting in group)


def rounding_shown(value: object) -> str:
    if isinstance(value, dict):
        return f"{value.get('figures')} figures"
    return "" if value is None else str(value)


def rounding_written(text: str) -> object:
    return {"figures": text.split()[0]} if text.endswith(" figures") else text or None
