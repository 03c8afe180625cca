"""Both journeys and the explorer, in Chromium. Set GRADER_SCREENSHOTS to a folder to keep a picture of each page."""

import os
import re
from pathlib import Path

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from benchmarks.handwriting import Pen, blank_pages, fill_in, photocopied, save_pdf
from tests.support import BUILDINGS, pages_of, rows_of, write_rows

SIZES = {"desktop": {"width": 1200, "height": 850}, "phone": {"width": 375, "height": 740}}


@pytest.fixture(params=SIZES)
def page(browser, request):
    context = browser.new_context(viewport=SIZES[request.param], has_touch=True)
    page, faults = context.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(sent.url)
    )
    yield page
    context.close()
    assert faults == []


def inspect(page, name):
    page.wait_for_load_state()
    found = Axe().run(page).response["violations"]
    assert [(v["id"], v["nodes"][0]["html"]) for v in found if v["impact"] in ("serious", "critical")] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if folder := os.environ.get("GRADER_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{page.viewport_size['width']}.png", full_page=True)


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


def test_tomorrow_s_worksheet_takes_three_clicks(page, tmp_path, serve):
    page.goto(serve(tmp_path / "new").link)
    page.locator("[name=lesson]").first.click()
    inspect(page, "setup")
    page.get_by_role("button", name="Make the worksheets").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Worksheets", exact=True).click()
    assert "Version C" in pages_of(download.value.path())[-1]


def test_an_instructor_s_journey(page, tmp_path, serve):
    folder = tmp_path / "new"
    server = serve(folder)
    page.goto(server.link)
    page.get_by_text("Or choose your own").click()
    page.check("[value=coaster-speed]")
    roster = write_rows(
        tmp_path / "class.csv", [{"student": f"s{n}", "name": f"Name {n}"} for n in (1, 2, 3)]
    )
    page.set_input_files("[name=roster]", roster)
    page.get_by_role("button", name="Make the worksheets").click()
    expect(page.get_by_role("status")).to_contain_text("Built 3 worksheets")
    slopes = {
        row["student"]: row["answer"] for row in rows_of(folder / "instructor/key.csv") if row["part"] == "1a"
    }

    rows = [{"student": "s1", "1a": "steep"}, {"student": "nobody", "1a": slopes["s3"]}]
    page.set_input_files("[name=responses]", write_rows(tmp_path / "form.csv", rows))
    page.get_by_role("button", name="Upload and mark").click()
    inspect(page, "home")
    page.fill("[name=student]", "s3")
    page.get_by_role("button", name="Assign").click()

    page.get_by_role("link", name="Key in", exact=True).click()
    inspect(page, "key-in")
    page.keyboard.type(f"Name 2\n{slopes['s2']}\n\n\n\n\n")
    expect(page.get_by_role("status")).to_contain_text("Recorded")

    page.get_by_role("link", name="Review", exact=True).click()
    inspect(page, "review")
    for key, then in (("c", "No answer awaits"), ("u", "steep"), ("h", "No answer awaits")):
        page.keyboard.press(key)
        expect(page.locator("main")).to_contain_text(then)
        page.wait_for_load_state()

    page.goto(f"{server.address}/student?id=s2")
    page.get_by_text("Override 1b").click()
    page.locator("[name=points]:visible").fill("0.25")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text("s2: from 1 to 1.25")
    inspect(page, "student")

    page.get_by_role("link", name="Settings").click()
    page.fill("[name=due]", "2999-01-01T17:00")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_contain_text("saved")
    inspect(page, "settings")
    for path in ("decisions", "preview/coaster-speed", "files/results/report.html"):
        page.goto(f"{server.address}/{path}")
        inspect(page, re.split("[/.]", path)[0])
    page.goto(server.address)
    with page.expect_download() as download:
        page.get_by_role("link", name="Gradebook").click()
    assert [row["score"] for row in rows_of(download.value.path())] == ["0.5", "1.25", "1"]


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
    page.get_by_role("link", name="Paper", exact=True).click()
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
