"""A student's journey, the explorer and scans, in Chromium."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from benchmarks.handwriting import Pen, blank_pages, fill_in, photocopied, save_pdf
from tests.support import BUILDINGS, rows_of
from tests.web.looking import inspect


def test_a_student_s_journey(page, course, serve):
    course.assign(web={"attempts": 2, "solutions": "when-finished"})
    course.assign(
        problems=[{"use": "building-stories", "parts": ["slope", "intercept", "prediction", "direction"]}]
    )
    course.build()
    serve(course.path)
    key = course.key()["s1"]
    page.goto(rows_of(course / "instructor/links.csv")[0]["link"])
    page.fill("#box-1a", "25,712")
    page.get_by_role("button", name="25.712", exact=True).click()
    expect(page.locator("#echo-1a")).to_have_text("Read as 25.712")
    page.fill("#box-1b", "3 or 4")
    page.check(f"[name='1e'][value={key['1e']}]")
    page.reload()
    expect(page.locator("#box-1a")).to_have_value("25.712")
    page.get_by_role("button", name="Send my answers").click()
    expect(page.get_by_role("alert")).to_contain_text("no attempt was used")
    page.fill("#box-1b", key["1b"])
    page.get_by_role("button", name="Send my answers").click()
    expect(page.locator(".mark b")).to_have_text(["Not yet.", "Correct.", "Saved."])
    inspect(page, "work")
    page.fill("#box-1a", key["1a"])
    for label in ("1c", "1d"):
        if key[label] == "not meaningful":
            page.locator(f"#box-{label} ~ button").click()
        else:
            page.fill(f"#box-{label}", key[label])
    page.get_by_role("button", name="Send my answers").click()
    expect(page.get_by_role("status")).to_contain_text("5 of 5")
    inspect(page, "solutions")
    page.get_by_role("link", name="Practise").click()
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".worked").first).to_contain_text("Answer:")
    inspect(page, "practice")


def test_the_explorer_by_keyboard_mouse_and_touch(page, built, serve):
    page.goto(f"{serve(built.path).address}/explorer")
    handles = page.locator("#handles > g")

    def centre(index):
        box = handles.nth(index).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def positions():
        labels = (handle.get_attribute("aria-label") for handle in handles.all())
        return np.array([re.search(r"x (\S+), y (\S+)", label).groups() for label in labels], dtype=float)

    page.check("#show-squares")
    page.check("#show-best")
    before = positions()
    handles.nth(6).press("Shift+ArrowDown")
    handles.nth(1).scroll_into_view_if_needed()
    page.mouse.move(*centre(1))
    page.mouse.down()
    page.mouse.move(centre(1)[0] + 20, centre(1)[1] - 30)
    page.mouse.up()
    touch, (x, y) = page.context.new_cdp_session(page), centre(3)
    for kind, points in (("Start", [{"x": x, "y": y}]), ("Move", [{"x": x, "y": y + 45}]), ("End", [])):
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    after = positions()
    assert list(np.flatnonzero((after != before).any(axis=1))) == [1, 3, 6]
    xs, ys = after[:6].T
    (slope, _), (least,), *_ = np.polyfit(xs, ys, 1, full=True)
    expect(page.locator("#best-line")).to_contain_text(f"{slope:.2f}x")
    assert float(page.inner_text("#best-sum").split()[-1]) == pytest.approx(least, abs=0.006)
    assert float(page.inner_text("#own-sum").split()[-1]) == pytest.approx(
        ((ys - 4 - 0.1 * xs) ** 2).sum(), abs=0.006
    )
    expect(page.locator("#squares rect")).to_have_count(6)
    inspect(page, "explorer")


def test_confirming_scanned_readings_by_keyboard(page, course, serve):
    course.own_problem(data=BUILDINGS, parts=["slope", "intercept", "r"])
    course.build(pdf=True)
    (_, spots, picture), rng = next(blank_pages(course.path)), np.random.default_rng(4)
    for label, text in (("1a", "0.9"), ("1b", "0.405")):
        fill_in(Pen(picture, rng), spots[label], [text], [])
    page.goto(serve(course.path).link)
    page.get_by_role("link", name="Scans", exact=True).click()
    page.set_input_files("[name=scans]", save_pdf([photocopied(picture, rng)], course / "scan.pdf"))
    page.get_by_role("button", name="Read them").click()
    expect(page.locator(".confirming img")).to_have_count(2)
    inspect(page, "paper")
    page.keyboard.type("\n0.465\n")
    expect(page.locator(".confirming")).to_have_count(0)
    page.get_by_role("button", name="Confirm all 1").click()
    expect(page.locator("main")).to_contain_text("Nothing on paper is waiting")
    course.grade()
    assert [row["verdict"] for row in course.marks("s1").values()] == ["wrong", "correct", "blank"]
