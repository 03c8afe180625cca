"""Confirming scans and reviewing sentences, in Chromium."""

import numpy as np
from playwright.sync_api import expect

from benchmarks.handwriting import Pen, blank_pages, fill_in, photocopied, save_pdf
from tests.sentences.trees import TREES
from tests.support import BUILDINGS, rows_of
from tests.web.looking import inspect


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


def test_reviewing_by_rubric_with_one_key_for_each_component(page, course, serve):
    course.own_problem(**TREES, parts=["slope", "interpret-slope"])
    course.assign(web={"open": True})
    course.build()
    odd = "For each extra inch of diameter, the predicted height mushrooms by 2.72 feet."
    course.grade(
        {"student": "s1", "1a": "2.717", "1b": odd},
        {"student": "s2", "1b": odd.replace("predicted ", "")},
        {"student": "s3", "1b": "Height rises 2.72 feet for each inch."},
    )
    page.goto(serve(course.path).link)
    page.get_by_role("link", name="Review", exact=True).first.click()
    expect(page.locator("main")).to_contain_text("1 of 2")
    page.wait_for_load_state()
    page.keyboard.type("1mPlainer words, please.\n")
    expect(page.locator("main")).to_contain_text("Settled 1b for Ann Ash: 1 of 1")
    page.evaluate(
        "sessionStorage.setItem('decided', Date.now() + 60000)"
    )  # as if just now, however slow the machine
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("from Ben Birch")
    page.evaluate("sessionStorage.removeItem('decided')")
    inspect(page, "rubric")
    page.get_by_role("button", name="Plainer words").click()
    page.keyboard.type("13\n")
    expect(page.locator("main")).to_contain_text("No answer awaits")
    page.get_by_role("link", name="Look over").click()
    expect(page.locator("main")).to_contain_text("1 of 3")
    page.wait_for_load_state()
    page.keyboard.press("s")
    expect(page.locator("main")).to_contain_text("2 of 3")
    inspect(page, "rubric-settled")
    course.grade()
    assert course.scores() == {"s1": "2", "s2": "0.5", "s3": "0.75"}
    assert "Plainer words" in course.marks("s2")["1b"]["feedback"]
    page.goto(rows_of(course / "instructor/links.csv")[2]["link"])
    expect(page.locator(".components")).to_contain_text("Say “predicted”")
    inspect(page, "rubric-student")
