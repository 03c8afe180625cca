"""Confirming scans, in Chromium."""

import numpy as np
from playwright.sync_api import expect

from benchmarks.handwriting import Pen, blank_pages, fill_in, photocopied, save_pdf
from tests.support import BUILDINGS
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
