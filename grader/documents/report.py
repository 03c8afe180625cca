"""The class report: one page that needs nothing else."""

from collections.abc import Sequence
from statistics import fmean, median

from grader.classroom import analysis
from grader.classroom.assignment import AssignmentFile
from grader.classroom.results import ClassResults, Flag
from grader.classroom.review import review_queue
from grader.documents.jinja import environment


def report(settings: AssignmentFile, results: ClassResults, flags: Sequence[Flag]) -> str:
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
        queue=review_queue(results),
        flags=flags,
        names={result.student.id: str(result.student) for result in results.students},
    )
