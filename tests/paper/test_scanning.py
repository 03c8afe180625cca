import numpy as np
import pypdfium2
import pytest
from PIL import Image

import grader
from benchmarks.handwriting import Pen, blank_pages, fill_in, photocopied, photographed, save_pdf
from grader.api.paper import scan as scanning
from grader.course.submissions.scans import Unconfirmed
from tests.support import BUILDINGS, Course, pages_of, refusal

PARTS = ["slope", "intercept", {"ask": "prediction", "at": 400}]
RIGHT = {"1a": (["0.065"], []), "1b": (["0.465"], []), "1c": ([], [0])}


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.build(pdf=True)
    return course


def written(page, answers, seed=4):
    _, spots, picture = page
    pen = Pen(picture, np.random.default_rng(seed), 0.85)
    lines = {label: fill_in(pen, spots[label], *answers[label]) for label in answers}
    return picture, pen, lines


def scanned(course, *pictures, name="scan.pdf", **options):
    rng = np.random.default_rng(1)
    return grader.scan(
        course.path, save_pdf([photocopied(picture, rng, **options) for picture in pictures], course / name)
    )


def unconfirmed(results):
    parts = ((result, part) for result in results.students for part in result.parts)
    return [Unconfirmed(result, part) for result, part in parts if part.is_unconfirmed]


def verdicts(course, student="s1"):
    return [row["verdict"] for row in course.marks(student).values()]


@pytest.mark.parametrize(("dpi", "quarters", "skew"), [(300, 0, 0), (150, 1, 10), (200, 2, -10), (150, 3, 5)])
def test_pages_in_any_order_and_any_way_up(hw, dpi, quarters, skew):
    pictures = [written(page, RIGHT)[0] for page in blank_pages(hw.path)]
    scanned(hw, *reversed(pictures), dpi=dpi, quarters=quarters, skew=skew)
    assert hw.scores() == {"s1": "3", "s2": "3", "s3": "3"}


def test_a_phone_photo_of_an_a4_sheet_printed_before_the_wording_changed(hw):
    hw.assign(paper="a4")
    hw.build(pdf=True)
    picture = written(next(blank_pages(hw.path)), RIGHT)[0]
    hw.own_problem(data=BUILDINGS, text="A long story. " * 60, parts=PARTS)
    hw.assign(paper="letter")
    hw.build(pdf=True)
    Image.fromarray(photographed(picture, np.random.default_rng(2))).save(hw / "photo.jpg")
    grader.scan(hw.path, hw / "photo.jpg")
    assert hw.scores()["s1"] == "3"


def test_an_unconfirmed_reading_is_only_ever_correct_and_feeds_no_follow_through(hw):
    graded = scanned(
        hw, written(next(blank_pages(hw.path)), {"1a": (["0.075"], []), "1b": (["-6.317"], [])})[0]
    )
    assert verdicts(hw) == ["review"] * 3
    slope, intercept, prediction = waiting = unconfirmed(graded.results)
    assert [found.is_empty for found in waiting] == [False, False, True]
    assert grader.review(hw.path) == []
    grader.confirm(hw.path, [(intercept.part.scan, "1b", "-6.317")])
    hw.grade()
    assert verdicts(hw) == ["review", "wrong", "review"]
    grader.confirm(hw.path, [(slope.part.scan, "1a", "0.075"), (prediction.part.scan, "1c", "")])
    hw.grade(pdf=True)
    assert verdicts(hw) == ["wrong", "follow-through", "blank"]
    assert "Read as" in pages_of(hw / "results/feedback.pdf")[0]
    first_page = pypdfium2.PdfDocument((hw / "results/feedback.pdf").read_bytes())[0]
    assert len(list(first_page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE]))) == 3


def test_a_right_answer_that_is_crossed_out_or_faint_waits(hw):
    page = next(blank_pages(hw.path))
    picture, pen, lines = written(page, {"1a": RIGHT["1a"]})
    pen.line(*lines["1a"][0])
    fill_in(Pen(picture, pen.rng, 0.22), page[1]["1b"], *RIGHT["1b"])
    waiting = unconfirmed(scanned(hw, picture).results)
    assert [found.part.doubt for found in waiting[:2]] == ["something may be crossed out", "the ink is faint"]


def test_missing_duplicate_foreign_and_unreadable_pages(course, tmp_path):
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.assign(problems=["own.yaml", "building-stories"], space="plenty")
    course.build(pdf=True)
    other = Course(tmp_path / "other")
    other.build(pdf=True)
    first, _, torn, _, cropped, _ = blank_pages(course.path)
    again = written(next(blank_pages(course.path)), {"1a": (["0.9"], [])})[0]
    torn_picture = written(torn, RIGHT)[0]
    torn_picture[-300:-60, -420:-250] = 255  # across its code
    pictures = [
        written(first, RIGHT)[0],
        again,
        next(blank_pages(other.path))[2],
        torn_picture,
        cropped[2][300:],
    ]
    graded = scanned(course, *pictures, np.full_like(again, 255))
    troubles = {number: page.trouble for number, page in graded.pages_waiting.items()}
    for trouble, words in zip(
        troubles.values(), ["second scan", "another assignment", "no code", "cut off"], strict=True
    ):
        assert words in trouble
    assert "Missing: page 2 of Ann Ash (s1)." in graded.notes
    assert verdicts(course) == ["correct"] * 3 + ["review"] * 5
    assert "6 scanned before" in grader.scan(course.path, course / "scan.pdf").summary

    duplicate, foreign, unreadable, cut = troubles
    assert "which page" in refusal(grader.assign_page, course.path, unreadable, "s2")
    for assignment in ((duplicate, "s1", None, "", True), (foreign,), (unreadable, "s2", 1), (cut, "s3", 1)):
        grader.assign_page(course.path, *assignment)
    assert course.grade().pages_waiting == {}
    assert [verdicts(course, who)[0] for who in ("s1", "s2", "s3")] == ["review", "correct", "review"]


def test_a_nameless_copy_waits_for_its_name(course):
    course.own_problem(data=BUILDINGS, parts=PARTS)
    (course / "roster.csv").unlink()
    course.build(versions=2, pdf=True)
    (number,) = scanned(course, written(list(blank_pages(course.path))[1], RIGHT)[0]).pages_waiting
    grader.assign_page(course.path, number, "Dana Dogwood")
    course.grade()
    assert course.scores() == {"Dana Dogwood": "3"}


def test_what_cannot_be_scanned(hw, monkeypatch):
    assert "cannot be opened" in refusal(grader.scan, hw.path, hw / "roster.csv")
    monkeypatch.setattr(scanning, "find_spec", lambda name: None)
    assert 'pip install ".[scan]"' in refusal(grader.scan, hw.path, hw / "scan.pdf")


def test_scanning_an_empty_sheet_leaves_typed_answers_standing(hw):
    hw.grade({"student": "s1", "1a": "0.065", "1b": "0.465", "1c": "not meaningful"})
    scanned(hw, next(blank_pages(hw.path))[2])
    assert hw.scores()["s1"] == "3"
