"""A student's pages in Chromium: what they say must be true of the answer in the box."""

import re
from datetime import UTC, datetime, timedelta

import numpy as np
import pytest
from playwright.sync_api import expect

import grader
from grader.problems.bank import bank_names
from tests.support import right_on, rows_of
from tests.web.looking import inspect

PARTS = ["slope", "intercept", "prediction", "direction"]
OVERFLOWING = """() => {
    const right = (node) => node.getBoundingClientRect().right;
    const limit = (node) => right(node.closest(".line, p, .part, section")) + 1;
    const formulas = [...document.querySelectorAll("math, math *")];
    return formulas.filter((node) => right(node) > limit(node)).map((node) => node.textContent);
}"""
on_a_phone = pytest.mark.parametrize("page", ["phone"], indirect=True)


@pytest.fixture
def opened(page, course, serve):
    """Opens Ann's page under these settings, and returns her key."""

    def open_with(**settings):
        course.assign(**{"problems": [{"use": "building-stories", "parts": PARTS}]} | settings)
        course.build()
        serve(course.path)
        page.goto(rows_of(course / "instructor/links.csv")[0]["link"])
        return course.key()["s1"]

    return open_with


@pytest.fixture
def laptop(browser):
    context = browser.new_context()
    yield context.new_page()
    context.close()


def press(page, name="Send my answers"):
    page.get_by_role("button", name=name).click()
    expect(page.locator("main[inert]")).to_have_count(0)


def fill(page, answers):
    for label, text in answers.items():
        page.fill(f"#box-{label}", text)


def said_of(page, label):
    return page.locator(f"#part-{label} :is(.mark b, .unsent):visible")


def attempts(course):
    return len(grader.submissions(course.path, "s1"))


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
    page.get_by_role("link", name="Practice").click()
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


@on_a_phone
def test_a_changed_box_carries_no_mark_through_a_reload_and_a_lost_connection(page, opened, course):
    key = opened()
    fill(page, {"1a": key["1a"], "1b": "9999"})
    press(page)
    fill(page, {"1a": "5", "1b": key["1b"]})
    page.reload()
    page.context.set_offline(True)
    press(page)
    expect(page.get_by_role("alert")).to_contain_text("could not be reached")
    expect(page.get_by_role("status")).to_contain_text("Changed and not sent: 1a, 1b")
    for label in ("1a", "1b"):
        expect(said_of(page, label)).to_have_text(["Not sent yet."])
    inspect(page, "offline")
    fill(page, {"1a": key["1a"]})
    expect(said_of(page, "1a")).to_have_text(["Correct."])
    page.context.set_offline(False)
    press(page)
    expect(said_of(page, "1b")).to_have_text(["Correct."])
    assert attempts(course) == 2


@on_a_phone
def test_sending_again_after_a_lost_reply_costs_no_attempt(page, opened, course):
    opened()
    fill(page, {"1a": "5"})
    page.route(page.url, lambda route: (route.fetch(), route.abort()), times=1)
    press(page)
    expect(page.get_by_role("alert")).to_contain_text("may not have been sent")
    press(page)
    expect(page.get_by_role("status")).to_contain_text("saved already")
    assert attempts(course) == 1


@on_a_phone
def test_going_back_to_an_answer_after_a_lost_reply_is_noticed(page, opened, course):
    opened()
    fill(page, {"1a": "5"})
    press(page)
    fill(page, {"1a": "6"})
    page.route(page.url, lambda route: (route.fetch(), route.abort()), times=1)
    press(page)
    fill(page, {"1a": "5", "1b": "7"})
    press(page)
    page.get_by_role("button", name="Use that instead").click()
    expect(page.locator("#box-1a")).to_have_value("5")
    assert attempts(course) == 2


@on_a_phone
@pytest.mark.parametrize("reloads", [True, False])
def test_newer_answers_from_another_device_win_over_a_refused_draft(page, opened, laptop, course, reloads):
    key = opened()
    fill(page, {"1a": "5", "1b": "3 or 4"})
    press(page)
    laptop.goto(page.url)
    fill(laptop, {"1a": key["1a"], "1b": key["1b"]})
    press(laptop)
    if reloads:
        page.reload()
    else:
        press(page)
        expect(page.locator("#part-1a")).to_contain_text("You typed “5” here, which was not sent")
        inspect(page, "overtaken")
    for label in ("1a", "1b"):
        expect(page.locator(f"#box-{label}")).to_have_value(key[label])
        expect(said_of(page, label)).to_have_text(["Correct."])
    assert attempts(course) == 1


@on_a_phone
def test_emptying_a_problem_clears_it_and_a_choice_can_be_cleared(page, opened, course):
    key = opened()
    fill(page, {"1a": key["1a"]})
    page.check("[name='1e'][value=A]")
    press(page)
    fill(page, {"1a": ""})
    page.get_by_label("Clear my choice").check()
    page.reload()
    press(page)
    expect(page.locator(".mark, .unsent:visible, :checked")).to_have_count(0)
    press(page)
    assert attempts(course) == 2
    assert {part.typed for part in course.grade().results.students[0].parts} == {""}


@on_a_phone
def test_neither_enter_nor_one_tap_ends_the_homework(page, opened, course):
    opened()
    fill(page, {"1a": "5"})
    page.keyboard.type("\n" * 9)
    press(page, "Send and finish")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alertdialog")).to_contain_text("4 of 5 are blank: 1b, 1c, 1d, 1e")
    expect(page.get_by_role("alertdialog")).to_be_in_viewport()
    inspect(page, "confirm")
    page.get_by_role("link", name="No, go back").click()
    assert attempts(course) == 0
    press(page, "Send and finish")
    press(page, "Yes, finish now")
    expect(page.get_by_role("status")).to_contain_text("You chose to finish")


@on_a_phone
def test_a_deadline_that_passes_with_the_page_open(page, opened, course):
    page.clock.install()
    opened(due=f"{datetime.now(UTC) + timedelta(hours=1):%Y-%m-%d %H:%M}", timezone="UTC")
    fill(page, {"1a": "5"})
    page.clock.fast_forward("01:01:00")
    expect(page.get_by_text("The deadline has passed since")).to_be_visible()
    course.assign(due="2020-01-01")
    press(page)
    expect(page.get_by_role("alert")).to_contain_text("were not taken")
    expect(page.locator("#box-1a")).to_have_value("")
    expect(page.locator("main")).not_to_contain_text("Your answers are in")
    inspect(page, "refused")
    course.assign(extensions={"s1": "2999-01-01"})
    page.reload()
    expect(page.locator("#box-1a")).to_have_value("5")
    press(page)
    assert attempts(course) == 1


@on_a_phone
def test_not_meaningful_gives_the_number_back(page, opened):
    opened()
    fill(page, {"1c": "41.5"})
    tick = page.locator("#part-1c [data-tick]")
    tick.click()
    page.reload()
    expect(page.locator("#echo-1c")).to_contain_text("Back to 41.5")
    expect(tick).to_have_attribute("aria-pressed", "true")
    tick.click()
    expect(page.locator("#box-1c")).to_have_value("41.5")


@on_a_phone
def test_practice_reads_answers_keeps_typing_and_shows_its_marks(page, opened):
    opened()
    page.get_by_role("link", name="Practice").click()
    fill(page, {"1a": "0,5", "1b": "3 or 4"})
    expect(page.locator("#echo-1a")).to_have_text("Read as 0.5")
    press(page, "Check")
    expect(page.locator(".mark").first).to_be_in_viewport()
    expect(page.locator("main")).not_to_contain_text("instructor")
    page.reload()
    expect(page.locator("#box-1b")).to_have_value("3 or 4")


def test_the_grid_can_be_plotted_on(page, opened):
    opened(problems=["used-car-price"])
    grid = page.locator("[data-grid]")
    grid.scroll_into_view_if_needed()
    boxes = {
        anchor: [
            (float(text.text_content()), text.bounding_box())
            for text in ticks.all()
            if text.text_content().isdigit()
        ]
        for anchor in ("middle", "end")
        for ticks in [grid.locator(f"[text-anchor={anchor}] text")]
    }
    (x, under), (y, beside) = boxes["middle"][2], boxes["end"][2]
    page.touchscreen.tap(under["x"] + under["width"] / 2, beside["y"] + beside["height"] / 2)
    page.reload()
    plotted = re.search(r"Point 1 is at \((.*), (.*)\)", page.inner_text(".plot")).groups()
    assert list(map(float, plotted)) == pytest.approx([x, y], rel=0.1)
    grid.press("Enter")
    grid.press("Shift+ArrowRight")
    expect(page.locator(".plot")).to_contain_text("Point 2")
    inspect(page, "grid")


def test_a_line_can_be_dragged_or_moved_by_keyboard_and_is_marked(page, opened):
    left, right = map(
        float, opened(problems=[{"use": "sunflower-by-eye", "parts": ["draw-line"]}])["1a"].split(";")
    )
    labels = [
        (float(text.text_content()), text.bounding_box())
        for text in page.locator(".plot [text-anchor=end] text").all()
    ]
    (low, bottom), (high, top) = labels[0], labels[-1]
    first, second = page.get_by_role("slider").all()
    first.hover()
    page.mouse.down()
    height = bottom["y"] + bottom["height"] / 2 + (top["y"] - bottom["y"]) * (left - low) / (high - low)
    page.mouse.move(first.bounding_box()["x"], height)
    page.mouse.up()
    assert float(first.get_attribute("aria-valuenow")) == pytest.approx(left, abs=3)
    while float(second.get_attribute("aria-valuenow")) < right:
        second.press("ArrowUp")
    inspect(page, "drawn-line")
    press(page)
    expect(page.locator(".mark")).to_contain_text("Correct")
    assert float(page.get_by_role("slider").first.get_attribute("aria-valuenow")) == pytest.approx(
        left, abs=3
    )


@on_a_phone
def test_small_plots_and_output_fit_a_phone(page, opened):
    opened(problems=["plots-and-residual-plots", "apartment-rents", "yeast-growth", "oven-energy-anova"])
    inspect(page, "exhibits")


@on_a_phone
def test_no_worked_line_is_cut_off_and_a_long_name_wraps(page, course, serve):
    course.enrol(("s1", "Wolfeschlegelsteinhausenbergerdorff" * 3))
    for names in (bank_names()[::2], bank_names()[1::2]):
        course.assign(problems=list(names), due="2020-01-01", timezone="UTC")
        course.build(reissue=True)
        serve(course.path)
        page.set_viewport_size({"width": 340, "height": 700})
        page.goto(rows_of(course / "instructor/links.csv")[0]["link"])
        assert page.locator(".line").count() > 100
        assert page.evaluate(OVERFLOWING) == []
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@on_a_phone
def test_the_explorer_s_line_reaches_a_best_line_that_leaves_the_board(page, opened):
    opened()
    home = page.url
    page.get_by_role("link", name="explorer").click()
    handles = page.locator("#handles > g")
    for index, key, times in ((0, "ArrowDown", 3), (1, "ArrowDown", 2), (4, "ArrowUp", 3), (5, "ArrowUp", 3)):
        for _ in range(times):
            handles.nth(index).press(f"Shift+{key}")
    (slope, intercept), (least,), *_ = np.polyfit(
        [1, 2.5, 4, 5.5, 7, 9], [0, 0, 5, 4.5, 10, 10], 1, full=True
    )
    assert intercept < 0 < 10 < intercept + 10 * slope
    for index, x in ((6, 2), (7, 7)):
        place = "([x, y]) => new DOMPoint(x, 10 - y).matrixTransform(board.getScreenCTM()).toJSON()"
        target = page.evaluate(place, [x, intercept + slope * x])
        handles.nth(index).hover()
        page.mouse.down()
        page.mouse.move(target["x"], target["y"])
        page.mouse.up()
    assert float(page.inner_text("#own-sum").split()[-1]) == pytest.approx(least, abs=0.03)
    for shown in ("#own-sum", "#board"):
        expect(page.locator(shown)).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="Back").click()
    expect(page).to_have_url(home)


def test_one_link_opens_the_whole_course(page, term, serve):
    late = {"due": f"{datetime.now(UTC) - timedelta(hours=30):%Y-%m-%d %H:%M}", "timezone": "UTC"}
    paper = term.add("hw1", due="2020-01-01", timezone="UTC")
    paper.grade(
        right_on(paper, "s1", 5)
        | {"1b": paper.key()["s1"]["1b"] + "9999", "1a": "-" + paper.key()["s1"]["1a"]}
    )
    key = term.add(
        "hw2",
        problems=[{"use": "coaster-speed", "parts": ["slope"]}],
        late_penalty=0.2,
        web={"late_days": 3, "attempts": 1},
        **late,
    ).key()
    term.add("hw3", due="2999-01-01", timezone="UTC")
    serve(term.path)
    page.goto(rows_of(term / "instructor/links.csv")[0]["link"] + "/")
    expect(page.locator("h2")).to_have_text(["To do", "Finished", "Practice what you missed"])
    inspect(page, "student-course")
    page.get_by_role("link", name="Hw2").click()
    expect(page.locator(".notice.warning")).to_contain_text("lose 20%")
    fill(page, key["s1"])
    press(page)
    press(page, "Yes, send them")
    expect(page.locator(".sum td")).to_have_text(["1", "−0.2", "0.8"])
    inspect(page, "late")
