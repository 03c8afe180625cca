"""The class report: one page that needs nothing else."""

from collections.abc import Mapping, Sequence
from html import escape
from statistics import fmean, median

from grader.course.assignments.assignment import AssignmentFile
from grader.course.grading.review import review_queue
from grader.course.model.results import LONGEST_QUOTE, ClassResults, Flag, PartResult, points_text
from grader.course.reports import analysis
from grader.documents.jinja import environment


def _marked_row(part: PartResult) -> str:
    """One mark as a table row. The template would take three times as long over a large class."""
    verdict = "dropped" if part.is_dropped else part.mark.verdict
    typed = escape(part.typed[:LONGEST_QUOTE])
    return (
        f'<tr><td>{part.label}<td class="typed">{typed}<td class="{verdict}">{verdict}'
        f"<td>{points_text(part.points)}<td>{escape(part.key)}<td>{escape(part.mark.feedback)}\n"
    )


def report(
    settings: AssignmentFile, results: ClassResults, flags: Sequence[Flag], titles: Mapping[str, str]
) -> str:
    """The report as HTML. `titles` maps each problem's name to its title."""
    handed_in = results.handed_in
    shares = [float(r.score / r.out_of) for r in handed_in if r.score is not None and r.out_of]
    return environment.get_template("html/report.html").render(
        settings=settings,
        results=results,
        handed_in=handed_in,
        missing=[result for result in results.students if result.attempt is None],
        mean=fmean(shares) if shares else None,
        median=median(shares) if shares else None,
        distribution=analysis.distribution(handed_in),
        parts=analysis.part_statistics(handed_in),
        mistakes=analysis.common_mistakes(handed_in),
        queue=review_queue((result, part) for result in handed_in for part in result.parts),
        flags=flags,
        titles=titles,
        marked_rows=lambda parts: "".join(map(_marked_row, parts)),
        names={result.student.id: str(result.student) for result in results.students},
    )
