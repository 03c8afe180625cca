"""Telling a student how their answer is read. The key is never consulted."""

from dataclasses import dataclass
from itertools import product

from grader.answers.readings import Doubtful, NotMeaningful, Numbers, Reading
from grader.problems.key import written
from grader.problems.template import PartSpec
from grader.problems.variant import Part
from grader.solver.exact import plain


@dataclass(frozen=True)
class Echo:
    text: str = ""
    is_clear: bool = True
    alternatives: tuple[str, ...] = ()  # ways to retype an answer whose comma could be either mark


def echo(reading: Reading, part: Part, spec: PartSpec) -> Echo:
    """Of the part, only its answer type is used."""
    match reading:
        case Doubtful(why) if part.kind != "text":
            return Echo(why, is_clear=False)
        case Numbers(entries):
            forms = [
                written(part, spec, [plain(f.value, 15) for f in figures]) for figures in product(*entries)
            ]
            return (
                Echo(f"Read as {forms[0]}")
                if len(forms) == 1
                else Echo("Which do you mean?", False, tuple(forms))
            )
        case NotMeaningful((figure, *_)):
            return Echo(f"Read as {plain(figure.value, 15)}, with a warning that it is not meaningful")
        case NotMeaningful():
            return Echo("Read as “not meaningful”")
    return Echo()
