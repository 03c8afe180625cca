"""How much paper a class uses, and the options that change it."""

import pypdfium2
import pytest

from grader.documents.shared_rules import share_rules
from tests.support import pages_of

THREE = ["building-stories", "coaster-speed", "used-car-price"]
QUIZ = [{"use": "building-stories", "parts": ["slope", "intercept", "prediction"]}]


def worksheets(course, students=2, **settings):
    course.enrol(*((f"s{n}", f"Student Number{n}") for n in range(1, students + 1)))
    course.assign(**{"problems": THREE} | settings)
    course.build(pdf=True)
    return pages_of(course / "handout/worksheets.pdf")


@pytest.mark.parametrize("settings", [{}, {"paper": "a4", "due": "2027-03-01 23:59"}, {"preset": "ap"}])
def test_three_problems_fit_one_sheet_with_the_rules_stated_once(course, settings):
    pages = worksheets(course, 14, **settings)
    assert len(pages) == 28
    sheet = " ".join(" ".join(pages[:2]).split())
    assert sheet.count("keep at least") == 1
    assert sheet.count("outside the range") == 1


def test_a_rule_that_only_some_problems_have_says_which():
    shared, own = share_rules([["Round. Warn."], ["Round. Test."], ["Round. Warn.", "In (a): Mean. Test."]])
    assert shared == ["Round.", "**In problems 1 and 3:** Warn."]
    assert own == [[], ["Test."], ["In (a): Mean. Test."]]


def test_a_four_part_quiz_takes_a_side_or_half_of_one(course):
    assert len(worksheets(course, 4, problems=QUIZ, double_sided=False)) == 4
    halves = worksheets(course, 4, problems=QUIZ, half_page=True)
    assert len(halves) == 2
    assert "Number1" in halves[0]
    assert "Number2" in halves[0]
    assert pypdfium2.PdfDocument((course / "handout/worksheets.pdf").read_bytes())[
        0
    ].get_size() == pytest.approx((792, 612))


def test_room_can_be_changed_after_the_sheets_are_handed_out(course):
    usual, key = len(worksheets(course, double_sided=False)), course.key()
    assert len(worksheets(course, space="plenty")) > usual
    assert len(worksheets(course, space="none")) == usual
    assert course.key() == key


def test_rules_and_scan_marks_can_be_left_off(course):
    assert "Round to 3" not in " ".join(worksheets(course, rules=False, scan_marks=False))
    page = (
        pypdfium2.PdfDocument((course / "handout/worksheets.pdf").read_bytes())[0]
        .render(grayscale=True)
        .to_pil()
    )
    assert page.getpixel((31, 31)) == 255  # the middle of a corner mark


def test_feedback_is_one_side_each_with_working_only_for_what_was_missed(course):
    worksheets(course)
    key = course.key()
    course.grade(
        {"student": "s1", **key["s1"], "2b": "1"},
        {"student": "s2", **dict.fromkeys(key["s2"], "0.31")},
        pdf=True,
    )
    first, _ = pages_of(course / "results/feedback.pdf")
    assert all(label in first for label in key["s1"])
    assert "intercept" in first
    assert "Find the slope" not in first


def test_one_key_page_covers_several_versions(course):
    course.assign(problems=THREE)
    course.build(versions=3, pdf=True)
    (page,) = pages_of(course / "instructor/key.pdf")
    assert all(f"Version {letter}" in page for letter in "ABC")
