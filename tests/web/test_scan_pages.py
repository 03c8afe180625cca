"""Mending slips with paper, on the Scans page and a student's page."""

from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from benchmarks.handwriting import Pen, blank_pages, photocopied, save_pdf
from tests.paper.test_scanning import PARTS, RIGHT, scanned, verdicts, written
from tests.support import BUILDINGS
from tests.web.looking import inspect
from tests.web.visitor import upload


@pytest.fixture
def hw(course):
    course.own_problem(data=BUILDINGS, parts=PARTS)
    course.build(pdf=True)
    return course


def photo(picture, name="image.jpg"):
    file = BytesIO()
    Image.fromarray(photocopied(picture, np.random.default_rng(1))).save(file, "JPEG")
    return upload(file.getvalue(), name)


def test_photos_with_one_name_are_all_read_and_dated(hw, open_pages):
    hw.assign(due="2027-01-02 23:59", timezone="UTC", late_penalty={"flat": "0.5"})
    photos = [photo(written(page, RIGHT)[0]) for page in blank_pages(hw.path)]
    tab = open_pages(hw).at("paper").press("Read them", {"scans": photos, "handed_in": "2027-01-03"})
    assert "3 read" in tab.said
    assert hw.scores() == {"s1": "1.5", "s2": "1.5", "s3": "1.5"}


def test_a_second_scan_replaces_the_first_only_with_the_tick_and_can_be_undone(hw, open_pages):
    first = written(next(blank_pages(hw.path)), RIGHT)[0]
    second = written(next(blank_pages(hw.path)), RIGHT | {"1a": (["7.1"], [])})[0]
    scanned(hw, first, second)
    pages = open_pages(hw)
    assert "already has page 1" in pages.at("paper").press("Assign", {"student": "Ann Ash"}).refusal
    assert verdicts(hw)[0] == "correct"
    assert "Gave the page" in pages.at("paper").press("Assign", {"student": "Ann Ash", "replace": "on"}).said
    hw.grade()
    assert verdicts(hw)[0] == "review"
    pages.at("decisions").press("Undo")
    hw.grade()
    assert verdicts(hw)[0] == "correct"


def test_a_credited_reading_is_corrected_on_the_student_s_page(hw, open_pages):
    scanned(hw, written(next(blank_pages(hw.path)), RIGHT)[0])
    pages = open_pages(hw)
    assert "Confirmed 1" in pages.at("students/1").press("Correct the reading", {"1/1a": "-0.065"}).said
    hw.grade()
    assert verdicts(hw) == ["wrong", "correct", "correct"]
    assert "Ann Ash" in pages.at("decisions").words(".entry")


@pytest.mark.parametrize(("whole_sheet", "pages_left"), [("on", 0), (None, 1)])
def test_a_page_is_moved_alone_or_with_its_sheet(course, open_pages, whole_sheet, pages_left):
    course.assign(problems=["building-stories", "coaster-speed", "used-car-price"])
    course.build(pdf=True)
    scanned(course, *(picture for *_, picture in list(blank_pages(course.path))[:2]))
    pages = open_pages(course)
    pages.at("students/1").press("Count it as theirs", {"student": "Ben Birch", "whole_sheet": whole_sheet})
    assert pages.at("students/1").words("#work").count(": counts") == pages_left
    assert pages.at("students/2").words("#work").count(": counts") == 2 - pages_left


def test_what_is_typed_survives_a_lost_connection_and_the_last_confirmation(page, hw, serve):
    ann, ben, cy = blank_pages(hw.path)
    renamed, _, _ = written(ben, RIGHT)
    Pen(renamed, np.random.default_rng(1), 0.8).word(
        "Cy Cedar", ben[1]["name"][1].x + 2, ben[1]["name"][1].y + 4.5
    )
    twice = written(cy, RIGHT)[0]
    pictures = [written(ann, {"1a": (["0.9"], [])})[0], renamed, twice, twice]
    rng = np.random.default_rng(1)
    scans = save_pdf([photocopied(picture, rng, quarters=2) for picture in pictures], hw / "scan.pdf")
    page.goto(serve(hw.path).link)
    page.get_by_role("link", name="Scans", exact=True).click()
    page.set_input_files("[name=scans]", scans)
    page.context.set_offline(True)
    page.get_by_role("button", name="Read them").click()
    expect(page.locator("main")).to_contain_text("Nothing was sent")
    page.context.set_offline(False)
    page.get_by_role("button", name="Read them").click()
    expect(page.locator("[role=status]")).to_contain_text("Scanned 4 pages", timeout=60_000)
    inspect(page, "stray-pages")
    reading, empty = page.locator(".confirming .typed"), page.locator(".empties input").first
    empty.fill("0.465")
    page.context.set_offline(True)
    reading.press("Enter")
    expect(page.locator(".confirming")).to_contain_text("Not saved")
    page.context.set_offline(False)
    reading.press("Enter")
    expect(page.locator(".confirming.done")).to_have_count(1)
    expect(empty).to_have_value("0.465")
    page.get_by_role("button", name="Confirm all").click()
    for path in ("decisions", "students/1"):
        page.goto(page.url.rpartition("/a/-/")[0] + f"/a/-/{path}")
        inspect(page, f"scanned-{path[:8]}")
    hw.grade()
    assert verdicts(hw) == ["wrong", "correct", "blank"]
