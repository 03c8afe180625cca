"""What the two exports share: the variants, and the boxes in which each part is answered."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from markupsafe import Markup

from grader.course.model.sheets import Exercise, Sheet
from grader.documents.html import html_with_tex
from grader.documents.jinja import environment
from grader.documents.plots import describe, svg
from grader.marking.verdicts import NumberJudge, Zone
from grader.problems.variant import Part
from grader.problems.wording.solution import worked_solution
from grader.problems.wording.statement import Picture, Plot, Question
from grader.topics.model.specs import PartSpec

ANSWER_SHEET = "Answer sheet"  # in a question's text, it tells the report's reader what it is reading
CODE_PROMPT = "The code at the top of your worksheet"
NEVER_TYPED = "marked by your instructor afterwards"


@dataclass(frozen=True)
class Slot:
    """One part of one variant."""

    label: str
    part: Part
    spec: PartSpec
    question: Question
    exercise: Exercise

    @property
    def blanks(self) -> list[int]:
        """Which of the answer's numbers each blank holds, from the left. An answer without boxes has one blank."""
        return [box.holds for box in self.question.fields.boxes] or [0]

    def answer_from(self, blanks: Sequence[str], ticked: Sequence[str] = ()) -> str:
        fields = self.question.fields
        if not fields.boxes:
            return blanks[0].strip()
        return self.part.answer.from_fields(
            fields.numbers_in(blanks), ticked, self.exercise.template.notation_of(self.spec)
        )

    def zones(self, box: int) -> Iterator[Zone]:
        """The marks for one number that stands alone, in the order in which they apply."""
        template, variant = self.exercise.template, self.exercise.variant
        return NumberJudge(template, variant, self.part, self.part.targets[box]).zones()


def slots(exercise: Exercise) -> Iterator[Slot]:
    for (label, part, spec), question in zip(exercise.parts(), exercise.words.questions, strict=True):
        yield Slot(label, part, spec, question, exercise)


class Pages:
    """The HTML of one variant. Its plots become files under `prefix`."""

    def __init__(self, sheet: Sheet, prefix: str) -> None:
        (self.exercise,), self.code, self.prefix = sheet.exercises, sheet.entry.code, prefix
        self.files: dict[str, str] = {}

    def _picture(self, plot: Plot | Picture) -> Markup:
        name = f"{self.code}-{len(self.files) + 1}.svg"
        self.files[name] = svg(plot)
        width = 170 if isinstance(plot, Plot) and plot.title else 480
        return Markup('<img src="{}/{}" alt="{}" width="{}">').format(
            self.prefix, name, describe(plot), width
        )

    def question(self, inputs: Sequence[str]) -> str:
        """`inputs` holds the HTML in which each part is answered."""
        return self._render("question", parts=zip(slots(self.exercise), map(Markup, inputs), strict=True))

    def solution(self) -> str:
        worked = worked_solution(self.exercise.template, self.exercise.variant)
        return self._render(
            "solution", worked=worked, parts=zip(slots(self.exercise), worked.parts, strict=True)
        )

    def _render(self, name: str, **values: object) -> str:
        shared = {
            "exercise": self.exercise,
            "code": self.code,
            "text": html_with_tex,
            "picture": self._picture,
        }
        return environment.get_template(f"lms/{name}.html").render(shared | values)


def framed(slot: Slot, boxes: Sequence[str]) -> str:
    """The boxes, with the symbols and the unit that go round them."""
    frame = [html_with_tex(piece) for piece in slot.question.fields.frame] or [Markup(), Markup()]
    return " ".join(str(piece) for pair in zip(frame, [*boxes, ""], strict=True) for piece in pair if piece)
