"""Ordinary slips with paper: swapped sheets, writing outside a box, circles, and pages given to the wrong student."""

from io import BytesIO
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import grader
from benchmarks.handwriting import Pen, blank_pages, key_boxes, photocopied
from grader.api.paper.scanned_pages import date_sheet, move_page
from grader.course.record.record import open_record
from grader.paper.recognizer import CHARACTERS, recognizer
from tests.paper.test_scanning import PARTS, RIGHT, scanned, unconfirmed, verdicts, written
from tests.support import BUILDINGS, refusal, rows_of


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=[*PARTS, "direction"])
    course.build(pdf=True)
    return course


def doubts(graded):
    return {found.part.label: found.part.doubt for found in unconfirmed(graded.results)}


def test_a_minus_sign_outside_the_box_is_not_passed_over(hw):
    page = next(blank_pages(hw.path))
    picture, pen, _ = written(page, RIGHT)
    (box,) = page[1]["1a"]
    pen.line((box.x - 2.8, box.y + 4.5), (box.x - 0.6, box.y + 4.5))
    assert "outside the box" in doubts(scanned(hw, picture))["1a"]
    assert verdicts(hw)[:2] == ["review", "correct"]


def test_a_digit_past_the_edge_is_not_passed_over(hw):
    page = next(blank_pages(hw.path))
    picture, pen, _ = written(page, RIGHT)
    pen.write("6", page[1]["1b"][0], start=page[1]["1b"][0].width + 0.3)
    assert "outside the box" in doubts(scanned(hw, picture))["1b"]


def test_a_1_that_falls_along_the_edge_is_not_passed_over(hw):
    page = next(blank_pages(hw.path))
    picture, pen, _ = written(page, RIGHT)
    (box,) = page[1]["1b"]
    pen.line((box.x + box.width + 0.2, box.y + 2), (box.x + box.width + 0.1, box.y + 7))
    assert "outside the box" in doubts(scanned(hw, picture))["1b"]


@pytest.mark.parametrize("quarters", [1, 2])
def test_a_page_with_a_corner_torn_off_is_shown_the_right_way_up(hw, quarters):
    picture = next(blank_pages(hw.path))[2]
    picture[:200, :200] = 255
    (number,) = scanned(hw, picture, quarters=quarters).pages_waiting
    with open_record(hw.path) as record:
        shown = np.asarray(Image.open(BytesIO(record.scans.crop(number, ""))))
    top_left, bottom_left = shown[:130, :130], shown[-130:, :130]
    assert shown.shape[0] > shown.shape[1]
    assert top_left.min() > 200 > 50 > bottom_left.min()


@pytest.mark.parametrize("is_ticked", [False, True])
def test_a_circled_option_is_neither_empty_nor_overruled_by_a_tick(hw, is_ticked):
    page = next(blank_pages(hw.path))
    right = page[0].exercises[0].variant.parts[3].correct
    picture, pen, _ = written(page, {"1d": ([], [right] * is_ticked)})
    other = page[1]["1d"][right - 1]
    pen.circle(other.x + 7.8, other.y + 2.1, 6, 6)
    assert "circled" in doubts(scanned(hw, picture))["1d"]


def test_a_flat_ring_round_an_option_s_words_is_not_overruled_by_a_tick(hw):
    page = next(blank_pages(hw.path))
    right = page[0].exercises[0].variant.parts[3].correct
    picture, pen, _ = written(page, {"1d": ([], [right])})
    other = page[1]["1d"][right - 1]
    pen.circle(other.x + 55, other.y + 2.1, 90, 3.8)
    assert "circled" in doubts(scanned(hw, picture))["1d"]


@pytest.mark.parametrize(("centre", "width", "height"), [(14, 20, 6), (12, 16, 8), (11, 28, 9), (9, 24, 13)])
def test_a_number_is_not_credited_if_not_meaningful_is_circled(course, centre, width, height):
    course.own_problem(data=BUILDINGS, parts=[{"ask": "prediction", "at": 800}])
    course.build(pdf=True)
    page = next(blank_pages(course.path))
    picture, pen, _ = written(page, {"1a": (["52.465"], [])})
    tick = page[1]["1a"][1]
    pen.circle(tick.x + centre, tick.y + 2.1, width, height)
    assert "circled" in doubts(scanned(course, picture))["1a"]


def test_a_point_that_is_not_on_the_paper_is_not_trusted(hw, monkeypatch):
    real = recognizer().read

    def with_a_point(darkness, stretch):
        text, chances = real(darkness, stretch)
        return text, np.insert(chances, 1, [character == "." for character in CHARACTERS], axis=0)

    monkeypatch.setattr(recognizer(), "read", with_a_point)
    picture = written(next(blank_pages(hw.path)), {"1b": (["0465"], [])})[0]
    assert "unclear" in doubts(scanned(hw, picture))["1b"]


def test_a_unit_is_not_read_as_digits(hw):
    page = next(blank_pages(hw.path))
    picture, pen, lines = written(page, {"1a": (["41"], [])})
    pen.word("stories", lines["1a"][0][1][0] + 1.5, page[1]["1a"][0].y + 6, 3.2)
    (reading,) = (
        found.part for found in unconfirmed(scanned(hw, picture).results) if found.part.label == "1a"
    )
    assert reading.typed.endswith(" stories")
    assert reading.doubt


@pytest.fixture
def two_pages(course):
    """Ann's and Ben's sheets, filled in rightly. Each has two pages."""
    course.assign(problems=["building-stories", "coaster-speed", "used-car-price"])
    course.build(pdf=True)
    return list(blank_pages(course.path))[:4]


def sheets_marked(course):
    codes = {row["student"]: row["code"] for row in rows_of(course / "instructor/key.csv")}
    owners = {code: student for student, code in codes.items()}
    results = grader.grade(course.path, pdf=False).results.students
    return {
        r.student.id: (owners[r.sheet.code], len({part.scan for part in r.parts if part.scan}))
        for r in results
        if r.attempt
    }


@pytest.mark.parametrize("change", ["struck out", "written beside"])
def test_swapped_sheets_wait_and_then_go_whole_to_those_who_wrote_them(course, two_pages, change):
    for _, spots, picture in two_pages[::2]:
        pen, (printed, line) = Pen(picture, np.random.default_rng(1), 0.8), spots["name"]
        if change == "struck out":
            pen.line((printed.x, printed.y + 3.2), (printed.x + printed.width, printed.y + 3.6))
        else:
            pen.word("Somebody", line.x + 2, line.y + 4.5)
    # Ann's sheet is scanned front first, and Ben's back first.
    graded = scanned(course, *(two_pages[index][2] for index in (0, 1, 3, 2)))
    anns, _, bens = graded.pages_waiting
    grader.assign_page(course.path, bens, "s1")
    grader.assign_page(course.path, anns, "s2")
    assert sheets_marked(course) == {"s1": ("s2", 2), "s2": ("s1", 2)}


def test_sheets_that_were_swapped_unnoticed_can_be_moved_and_moved_back(course, two_pages):
    scanned(course, *(picture for *_, picture in two_pages))
    assert "another sheet" in refusal(move_page, course.path, 1, "s2")
    move_page(course.path, 1, "s2", replace=True)
    assert sheets_marked(course) == {"s2": ("s1", 2)}
    move_page(course.path, 3, "s1")
    assert sheets_marked(course) == {"s1": ("s2", 2), "s2": ("s1", 2)}
    grader.undo(course.path, [max(grader.decisions(course.path))])
    assert sheets_marked(course) == {"s2": ("s1", 2)}
    grader.undo(course.path, grader.decisions(course.path))
    assert sheets_marked(course) == {"s1": ("s1", 2), "s2": ("s2", 2)}


def test_a_date_is_for_the_whole_sheet(course, two_pages):
    course.assign(due="2020-01-02", timezone="UTC", late_penalty={"flat": "0.5"})
    pictures = [picture for *_, picture in two_pages[:2]]
    _, part, spec = next(two_pages[0][0].exercises[0].parts())
    written(two_pages[0], {"1a": key_boxes(part, spec)})
    assert scanned(course, *pictures).results.students[0].score == 1
    date_sheet(course.path, 1, "2020-01-05 09:00")
    assert grader.grade(course.path, pdf=False).results.students[0].score == 0.5


def test_a_page_that_is_matched_by_hand_keeps_its_date(course):
    course.assign(due="2020-01-02", timezone="UTC", late_penalty={"flat": "0.5"})
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.build(versions=1, pdf=True)
    picture = photocopied(written(next(blank_pages(course.path)), RIGHT)[0], np.random.default_rng(1))
    Image.fromarray(picture).save(course / "a.png")
    (number,) = grader.scan(course.path, course / "a.png", handed_in="2020-01-04").pages_waiting
    grader.assign_page(course.path, number, "s1")
    assert grader.grade(course.path, pdf=False).results.students[0].score == 1.5


def test_nothing_of_a_replaced_page_goes_on_counting(hw):
    first, second = (
        written(next(blank_pages(hw.path)), answers)[0] for answers in (RIGHT, {"1a": RIGHT["1a"]})
    )
    (number,) = scanned(hw, first, second).pages_waiting
    grader.assign_page(hw.path, number, "s1", replace=True)
    hw.grade()
    assert verdicts(hw)[:3] == ["correct", "review", "review"]


def test_a_page_replaces_work_only_when_told_to(course):
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.build(versions=2, pdf=True)
    pictures = [written(page, RIGHT, seed)[0] for seed in (4, 5) for page in blank_pages(course.path)]
    first, other_version, same_page, _ = scanned(course, *pictures).pages_waiting
    assert "Emma" in refusal(grader.assign_page, course.path, first, "Emma")
    grader.assign_page(course.path, first, "s1")
    assert "already has page 1" in refusal(grader.assign_page, course.path, same_page, "s1")
    assert "another sheet" in refusal(grader.assign_page, course.path, other_version, "s1")
    grader.assign_page(course.path, same_page, "s1", replace=True)
    waiting = grader.grade(course.path, pdf=False).pages_waiting
    assert first in waiting  # since it must be somebody else's
    assert same_page not in waiting


def test_an_unreadable_file_does_not_stop_the_others(hw):
    Image.fromarray(
        photocopied(written(next(blank_pages(hw.path)), RIGHT)[0], np.random.default_rng(1))
    ).save(hw / "b.jpg")
    graded = grader.scan(hw.path, hw.write("a.jpg", "not a picture"), hw / "b.jpg")
    assert "a.jpg" in graded.summary
    assert verdicts(hw)[:2] == ["correct", "correct"]


def test_an_iphone_s_photo_is_opened(hw):
    graded = grader.scan(hw.path, Path(__file__).with_name("gray.heic"))
    assert graded.summary.startswith("Scanned 1 page")


@pytest.mark.parametrize(("day", "score"), [("2027-01-02", 3), ("2027-01-03", 1.5)])
def test_scans_can_be_dated(hw, day, score):
    hw.assign(due="2027-01-02 23:59", timezone="UTC", late_penalty={"flat": "0.5"})
    Image.fromarray(
        photocopied(written(next(blank_pages(hw.path)), RIGHT)[0], np.random.default_rng(1))
    ).save(hw / "a.png")
    assert "not a date" in refusal(grader.scan, hw.path, hw / "a.png", handed_in="Monday")
    assert grader.scan(hw.path, hw / "a.png", handed_in=day).results.students[0].score == score


def test_an_answer_sheet_is_one_page_and_scans(course):
    course.assign(answer_sheet=True)
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.build(pdf=True)
    sheets = [page for page in blank_pages(course.path) if page[0].entry.owner == "s1"]
    assert len(sheets) == 1
    scanned(course, written(sheets[0], RIGHT)[0])
    assert verdicts(course) == ["correct"] * 3


def test_a_half_page_scans(course):
    course.assign(half_page=True)
    course.enrol(("s1", "Ann Ash"))
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.build(pdf=True)
    scanned(course, written(next(blank_pages(course.path)), RIGHT)[0])
    assert verdicts(course) == ["correct"] * 3
