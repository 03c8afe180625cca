"""Whether a prediction is of a count, such as stories or people, which may be given as a whole number."""

import re

from grader.answers.parsing.units import is_measure
from grader.problems.schema.template import Template
from grader.problems.variant import Part, Variant
from grader.topics.catalogue import ASKS
from grader.topics.model.topic import AxisName

_COUNTED = re.compile(
    r"""(?: people | persons | children | men | women | adults | students | pupils | teachers | employees | workers
    | customers | visitors | guests | members | passengers | patients | voters | residents | users | subscribers
    | followers | population | attendance | enroll?ment | stor(?:ies|eys) | floors | rooms | bedrooms | seats | cars
    | vehicles | houses | homes | trees | plants | eggs | animals | birds | fish | species | tickets | items | books
    | cones | drinks | orders | calls | visits | accidents | crimes | deaths | births | cases | errors | defects
    | absences | wins | goals | runs | hits | votes | catches | chirps )""",
    re.VERBOSE,
)
_NUMBER_OF = re.compile(r"(?:the )?(?:total )?(?:number|count|no\.|#) of (.+)")
_NOT_WHOLE = re.compile(
    r"\b(?:per|rate|average|mean|percent\w*|share|log|thousands?|millions?|hundreds?)\b|[/%]|000"
)


def predicts_count(template: Template, variant: Variant, part: Part) -> bool:
    """The author may say. Otherwise the words must say so, and no value in the data may be a fraction."""
    ask = ASKS[part.ask]
    if not ask.predicts:
        return False
    letter: AxisName = "y" if ask.axis == "x" else "x"
    variable = template.axis(letter)
    if variable.count is not None:
        return variable.count
    is_whole = all(value.denominator == 1 for value in variant.numbers.columns[letter])
    return is_whole and _names_a_count(variable.name.lower(), variable.unit.lower())


def _names_a_count(name: str, unit: str) -> bool:
    if _NOT_WHOLE.search(f"{name} {unit}"):
        return False
    if number_of := _NUMBER_OF.fullmatch(name):
        return not any(map(is_measure, [*number_of[1].split()[:1], *unit.split()]))
    return _COUNTED.fullmatch((unit or name).rpartition(" ")[2]) is not None
