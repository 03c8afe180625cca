"""What the feedback's layout is told about a student's marked sheet."""

from base64 import b64encode
from collections.abc import Callable, Iterator

from grader.course.grading.shown_marks import itemized
from grader.course.model.results import LONGEST_QUOTE, PartResult, StudentResult, points_text
from grader.course.model.sheets import Exercise, Sheet
from grader.documents.typst_source import Source, call, content
from grader.documents.worksheet import identity, options, setting
from grader.marking.accepted import accepted_working, key_working
from grader.problems.variant import Part
from grader.topics.catalogue import ASKS

Crops = Callable[[int, str], bytes | None]


def _ink(jpeg: bytes | None) -> str | None:
    """A scanned answer, wrapped in SVG so that it can go into Typst source as text."""
    if jpeg is None:
        return None
    size = 'width="640" height="170"'
    link = f"data:image/jpeg;base64,{b64encode(jpeg).decode()}"
    picture = f'<image {size} preserveAspectRatio="xMinYMid" href="{link}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size}>{picture}</svg>'


def workings(exercise: Exercise, part: Part, result: PartResult) -> list[str]:
    template, variant = exercise.template, exercise.variant
    if not ASKS[part.ask].shows_arithmetic:
        return []
    if part.targets and (findings := result.mark.findings):
        pairs = zip(part.targets, findings, strict=True)
        lines = [accepted_working(template, variant, part, target, finding) for target, finding in pairs]
    else:
        lines = [key_working(template, variant, part, target) for target in part.targets]
    return [line for line in lines if line]


def _remark(result: PartResult) -> str:
    """The sentence beside a list of rubric components, which say the rest."""
    if result.mark.by_instructor:
        return f"Marked by your instructor{f': {result.comment}' if result.comment else '.'}"
    return "This follows from your earlier answers." if result.mark.verdict == "follow-through" else ""


def _verdict(result: PartResult) -> str:
    if result.mark.verdict == "review":
        return "awaits review"
    return "dropped" if result.is_dropped else result.mark.verdict


def _parts(exercise: Exercise, results: dict[str, PartResult], crop: Crops) -> Iterator[dict[str, object]]:
    for (label, part, _, key), question in zip(exercise.keyed_parts(), exercise.words.questions, strict=True):
        result = results[label]
        waiting, components = result.mark.verdict == "review", itemized(result)
        credited = result.mark.verdict in ("correct", "follow-through")
        lines = [] if waiting else workings(exercise, part, result)
        yield {
            "label": label,
            "prompt": content(question.prompt),
            "options": options(question),
            "is-full": bool(
                result.points == result.out_of
                and not waiting
                and not result.comment
                and not result.is_dropped
            ),
            "typed": result.typed[:LONGEST_QUOTE] + ("…" if len(result.typed) > LONGEST_QUOTE else ""),
            "ink": _ink(crop(result.scan, label)) if result.scan else None,
            "verdict": _verdict(result),
            "points": f"{'?' if waiting else points_text(result.points)} / {points_text(result.out_of)}",
            "why": _remark(result) if components else result.mark.feedback,
            "components": [component._asdict() for component in components],
            "key": None if waiting or result.mark.verdict == "correct" else key.answer,
            "route": "Accepted working" if credited else "Working",
            "working": [content(line) for line in lines],
        }


def feedback(sheet: Sheet, result: StudentResult, crop: Crops) -> Source:
    assert result.attempt is not None
    results = {part.label: part for part in result.parts}
    problems = (
        setting(exercise, [plot for plot in exercise.words.plots if plot.title or not exercise.words.table])
        | {"parts": _parts(exercise, results, crop)}
        for exercise in sheet.exercises
    )
    score = f"{points_text(result.score)} / {points_text(result.out_of)}"
    return call("feedback", identity(sheet.entry, result.student), score, result.remarks(), problems)
