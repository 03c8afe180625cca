"""Reading an author's Markdown and LaTeX, once for every output. HTML and links stay text."""

import re
from collections.abc import Callable
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

# A number that can change without changing how the text is parsed.
_NUMBER = re.compile(
    r"""(?<=[-−\s({=$]) (?<!\n)                # not in x^2 or \frac12, nor at the start of a line
    (\d+(?:\.\d+)?)
    (?! [\d] | \.\d | [.)][ ] | em|pt|mu|cm )  # whole, and neither a list's marker nor a length
    """,
    re.VERBOSE,
)
PICTURE = re.compile(r"!\[(?P<description>[^\]\n]*)\]\((?P<file>[^():\n]+)\)")  # ![A wire](wire.png)
_STAND_IN = "7305918264"


@cache
def markdown() -> "MarkdownIt":
    from markdown_it import MarkdownIt
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = (
        MarkdownIt("commonmark", {"html": False})
        .enable("table")
        .disable(["link", "image", "autolink", "reference"])
    )
    # With these options "from $5 to $10" and "$5-$10" are money, not maths.
    return parser.use(
        dollarmath_plugin, allow_labels=False, allow_space=False, allow_digits=False, double_inline=True
    )


@lru_cache(maxsize=4096)
def tokens(text: str) -> list["Token"]:
    return markdown().parse(text)


@lru_cache(maxsize=4096)
def mathml(latex: str) -> Element:
    """Raises ValueError with a message for the author."""
    from latex2mathml.converter import convert_to_element

    try:
        tree = convert_to_element(latex)
    except Exception:  # the library has no common base for its errors
        raise ValueError(f"the math ${latex}$ cannot be read. Check its braces and arguments") from None
    for node in tree.iter():
        if unknown := re.fullmatch(r"\\[a-zA-Z]+", node.text or ""):
            raise ValueError(f"{unknown[0]} is not a LaTeX command that is known here. Check its spelling")
    return tree


def same_shape(convert: Callable[[str], str]) -> Callable[[str], str]:
    """Converts once for all the texts that differ only in their numbers, as a class's worksheets do."""

    @lru_cache(maxsize=4096)
    def pieces(shape: tuple[str, ...]) -> list[str]:
        stand_ins = [f"{_STAND_IN}{index:04}" for index in range(len(shape) - 1)]
        text = "".join(piece + number for piece, number in zip(shape, [*stand_ins, ""], strict=True))
        return re.split(rf"{_STAND_IN}(\d{{4}})", convert(text))

    def converted(text: str) -> str:
        split = _NUMBER.split(text)
        result = pieces(tuple(split[::2])).copy()
        result[1::2] = [split[2 * int(index) + 1] for index in result[1::2]]
        return "".join(result)

    return converted


def picture_names(text: str) -> list[str]:
    return [found["file"] for found in PICTURE.finditer(text)]


def check_markup(text: str) -> None:
    if "$" in text:
        for block in tokens(text):
            for token in [block, *(block.children or ())]:
                if token.type.startswith("math"):
                    mathml(token.content)
