import re
from collections import Counter

import numpy as np
import pytest

from benchmarks.copying import simulate_class
from grader.course.reports import analysis
from tests.support import BUILDINGS, PINNED, rows_of


def test_a_copier_is_flagged_with_the_source_and_no_mark_changes(built):
    key = built.key()
    graded = built.grade(
        {"student": "s1", **key["s1"]}, {"student": "s2", **key["s1"]}, {"student": "s3", **key["s3"]}
    )
    (flag,) = rows_of(built / "results/flags.csv")
    assert (flag["student"], flag["matches"]) == ("s2", "s1")
    assert {"1a", "1b"} <= set(flag["parts"].split())
    assert (built.scores()["s1"], len(graded.flags)) == ("5", 1)


def test_sharing_a_version_is_not_copying_but_another_version_s_answers_are(course):
    course.build(versions=2)
    key = course.key()
    rows = [("s1", "A", "A"), ("s2", "A", "A"), ("s3", "B", "A")]
    graded = course.grade(*({"student": who, "version": own, **key[worked]} for who, own, worked in rows))
    assert [flag.student for flag in graded.flags] == ["s3"]


def test_a_simulated_class():
    tally = Counter()
    simulate_class([str(PINNED / "bank/building-stories.yaml")], 200, 1, tally)
    assert (tally["honest flagged"], tally["copiers caught"]) == (0, 8)


def test_the_report(course):
    course.own_problem(data=BUILDINGS, parts=["slope", "r", "mean-y"])
    course.enrol(*((f"s{n}", f"<i>N{n}</i>") for n in range(7)))
    course.build()
    credits = np.array([[1, 1, 1], [1, 1, 0], [0, 1, 1], [0, 0, 1], [0, 0, 0], [1, 1, 1]])
    answers = [("-0.065", "0.065"), ("0.760", "0.872"), ("405", "45")]
    rows = [
        {"student": f"s{n}"} | {f"1{'abc'[p]}": answers[p][c] for p, c in enumerate(row)}
        for n, row in enumerate(credits)
    ]
    results = course.grade(*rows, {"student": "<script>", "1a": "1"}).results.students
    statistics = analysis.part_statistics(results)
    assert [part.credit for part in statistics] == pytest.approx(credits.mean(axis=0))
    rest = credits.sum(axis=1) - credits[:, 0]
    assert statistics[0].discrimination == pytest.approx(np.corrcoef(credits[:, 0], rest)[0, 1])
    assert analysis.distribution(results) == [1, 0, 0, 1, 0, 0, 2, 0, 0, 2]
    commonest = analysis.common_mistakes(results)[0]
    assert (commonest.title, len(commonest.students)) == ("Lost sign", 3)
    page = (course / "results/report.html").read_text(encoding="utf-8")
    assert "&lt;i&gt;N6&lt;/i&gt;" in page
    assert not re.search(r"<script|<i>N|(src|href)=\"[^#]", page)


def test_a_flag_on_shared_versions_names_the_version(course):
    course.assign(problems=["building-stories", "used-car-price"])
    course.build(versions=4)
    keys = course.key()
    rows = [{"student": f"s{n}", "version": letter, **keys[letter]} for n, letter in ((1, "A"), (2, "B"))]
    copied = {label: keys["B"][label] for label in keys["B"] if label.startswith("2")}
    graded = course.grade(*rows, {"student": "s3", "version": "C", **keys["C"], **copied})
    assert [(flag.student, flag.matches, flag.version) for flag in graded.flags] == [("s3", "", "B")]
    assert list(rows_of(course / "results/flags.csv")[0].values())[:2] == ["s3", "version B"]
    assert "<td>Version B</td>" in (course / "results/report.html").read_text(encoding="utf-8")
    assert course.grade().flags == graded.flags
