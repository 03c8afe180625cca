"""An LMS's quiz report, rewritten as a plain table of responses."""

from dataclasses import replace

from grader.files.tables import Table
from grader.lms.canvas_report import read_canvas_report
from grader.lms.moodle_report import read_moodle_report
from grader.lms.report_rows import Exported


def as_responses(table: Table, exported: Exported) -> tuple[Table, str]:
    """The rewritten report, and what to do if answers were cut short. Any other table is returned as it is."""
    for read in (read_canvas_report, read_moodle_report):
        if report := read(table, exported):
            return replace(table, rows=report.rows(exported.labels)), report.cut_advice
    return table, ""
