"""Building an assignment on its page, and editing one that has been handed out."""

import base64

import pytest
import yaml

import grader
from grader.api.authoring.drafts import change_settings
from grader.problems.bank import bank_names
from tests.support import pages_of, right_on, rows_of
from tests.web.visitor import Instructor

TWO = ["building-stories", "coaster-speed"]


def builder(term, name="hw1"):
    return Instructor(term.path).open(f"/c/stats/a/{name}/edit")


def written(hw):
    return yaml.load((hw / "assignment.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


def asks(hw):
    return [row["ask"] for row in rows_of(hw / "instructor/key.csv") if row["student"] == "s1"]


def test_problems_and_parts_are_added_moved_and_removed(term):
    hw = term.add("hw1", build=False, problems=TWO)
    tab = builder(term).press("Add problems").press("Add the ticked", {"problems": ["music-and-typing"]})
    tab = tab.press("Remove Height and speed").press("Move down: Heights and stories")
    for button in ("Remove part (e) of Heights", "Remove part (d) of Heights", "Move up part (c) of Heights"):
        tab = tab.press(button)
    tab = tab.press("Add the part to Heights", {"1.add": "r", "1.0": "2.5", "1.round": "2 figures"})
    assert "Built 3 worksheets" in tab.press("Make the worksheets").said
    assert asks(hw)[-4:] == ["slope", "equation", "intercept", "r"]
    assert len(hw.key()["s1"]["2d"]) == len("0.91")
    hw.grade({"student": "s1", "2a": hw.key()["s1"]["2a"]})
    assert hw.scores()["s1"] == "2.5"


@pytest.mark.parametrize("name", bank_names())
def test_changing_one_part_s_points_changes_nothing_else(term, name):
    plain, edited = (term.add(folder, build=False, seed=1, problems=[name]) for folder in ("hw1", "hw2"))
    builder(term, "hw2").press("Save", {"0.0": "7"})
    plain.build(versions=1)
    (term / "record.sqlite").unlink()
    edited.build(versions=1)
    assert written(edited)["problems"][0]["parts"][0]["points"] == "7"
    assert edited.key() == plain.key()


def test_saving_an_untouched_form_writes_nothing(term):
    hw = term.add(
        "hw1",
        build=False,
        due="2027-03-01 17:00:00 -05:00",
        preset="ap",
        late_penalty=0.125,
        tolerance={"absolute": 0.1},
    )
    before = (hw / "assignment.yaml").read_bytes()
    assert builder(term).press("Save").said == "Saved."
    assert (hw / "assignment.yaml").read_bytes() == before


def test_settings_are_saved_in_the_file_s_own_terms(term):
    term.set(late_penalty={"per_day": 0.1})
    hw = term.add("hw1", build=False)
    fields = {
        "due": "2030-03-01T17:00",
        "late_penalty.flat": "12.5",
        "web.hints": None,
        "credit.follow-through": "80",
    }
    builder(term).press("Save", fields)
    assert {key: written(hw)[key] for key in ("due", "late_penalty", "web", "credit")} == {
        "due": "2030-03-01 17:00",
        "late_penalty": {"flat": "0.125", "per_day": "0.1", "most": "1"},
        "web": {"hints": "false"},
        "credit": {"follow-through": "0.8"},
    }


@pytest.mark.parametrize(
    ("name", "typed", "words"),
    [
        ("late_penalty.flat", "150", "from 0 to 100"),
        ("late_penalty.flat", "NaN", "from 0 to 100"),
        ("web.attempts", "0", "greater than or equal to 1"),
        ("timezone", "Chicago", "America/Chicago"),
        ("title", "", "Fill this in"),
        ("due", "soon", "not a date"),
    ],
)
def test_a_fault_stands_beside_its_field_and_the_rest_is_kept(term, name, typed, words):
    hw = term.add("hw1", build=False)
    tab = builder(term).press("Make the worksheets", {name: typed, "instructions": "Show your work."})
    assert tab.status == 422
    assert words in tab.fault(name)
    assert tab.value("instructions") == "Show your work."
    assert "instructions" not in written(hw)


def test_the_last_problem_or_part_stays_and_an_unworkable_part_is_refused(term):
    term.add("hw1", build=False, problems=[{"use": "coaster-speed", "parts": ["slope"]}])
    tab = builder(term)
    assert "at least one problem" in tab.press("Remove Height").refusal
    assert "at least one part" in tab.press("Remove part (a)").refusal
    refused = tab.press("Add the part", {"0.add": "sum-xy"})
    assert refused.status == 422
    assert "coaster-speed" not in refused.words(".fault")
    assert "greater than or equal to 0" in tab.press("Save", {"0.0": "-1"}).words(".fault")


def test_a_second_click_removes_no_second_problem(term):
    hw = term.add("hw1", build=False, problems=[*TWO, "taxi-fares"])
    tab = builder(term)
    tab.press("Remove Heights and stories")
    assert "have been changed since" in tab.press("Remove Heights and stories").refusal
    assert written(hw)["problems"] == ["coaster-speed", "taxi-fares"]


def test_a_pool_moves_as_one_and_loses_one_problem_at_a_time(term):
    hw = term.add("hw1", build=False, problems=["taxi-fares", {"pick": 1, "from": TWO}])
    builder(term).press("Move up: Height and speed").press("Remove Heights and stories")
    assert written(hw)["problems"] == [{"pick": "1", "from": ["coaster-speed"]}, "taxi-fares"]


def test_two_tabs_and_an_editor_never_overwrite_each_other_silently(term):
    hw = term.add("hw1", build=False)
    tab = builder(term)
    hw.write("assignment.yaml", (hw / "assignment.yaml").read_text() + "paper: a4  # ours\nkeep: best\n")
    tab.press("Save", {"title": "First"})
    assert "paper: a4  # ours" in (hw / "assignment.yaml").read_text()
    refused = tab.press("Save", {"title": "Second", "keep": "first"})
    assert "changed elsewhere, to “First”" in refused.fault("title")
    assert "“The best”" in refused.fault("keep")
    assert written(hw)["title"] == "First"
    refused.press("Save")
    assert [written(hw)[key] for key in ("title", "keep", "paper")] == ["Second", "first", "a4"]


def test_the_preview_is_the_typeset_worksheet_and_saves_nothing(term):
    hw = term.add("hw1", build=False)
    tab = builder(term)
    first, again, other = (tab.preview({"title": "New", "seed": seed})["html"] for seed in (1, 1, 2))
    assert base64.b64decode(first.partition("base64,")[2].partition('"')[0]).startswith(b"<svg")
    assert first == again != other
    assert "from 0 to 100" in tab.preview({"late_penalty.most": "-1"})["errors"]["late_penalty.most"][0]
    assert written(hw)["title"] == "Hw1"


@pytest.fixture
def answered(term):
    hw = term.add("hw1", problems=TWO)
    hw.grade(right_on(hw, "s1", 2))
    return hw


def applied(tab):
    return tab.follow("Working out").press("Apply the changes")


def test_an_edit_after_handing_out_says_who_moves_before_it_applies(term, answered):
    tab = builder(term).press("Look over the changes", {"0.0": "3", "paper": "a4"})
    assert "Paper: from Letter to A4" in tab.words()
    assert "goes from 5 to 7 points, and keeps its numbers" in tab.words()
    assert "Ann Ash 2 of 10 4 of 12" in tab.follow("Working out").words()
    assert term.gradebook()["s1"]["Hw1"] == "2"
    assert "Your changes are applied" in applied(tab).said
    assert term.gradebook()["s1"]["Hw1"] == "4"


def test_a_swap_after_handing_out_keeps_the_other_problem_s_numbers_and_answers(term, answered):
    before = answered.key()["s1"]["1a"]
    tab = builder(term).press("Add problems").press("Add the ticked", {"problems": ["taxi-fares"]})
    tab = tab.press("Remove Height and speed").follow("Look them over")
    for words in (
        "roller coasters” is taken off",
        "is added",
        "Everyone gets a new sheet",
        "1 student handed in",
    ):
        assert words in tab.words()
    applied(tab)
    assert answered.key()["s1"]["1a"] == before
    assert "taxi" in " ".join(pages_of(answered / "handout/worksheets.pdf"))
    assert term.gradebook()["s1"]["Hw1"] == "2"


def test_a_draft_can_be_discarded_and_never_applies_unseen(term, answered):
    first = builder(term).press("Look over the changes", {"title": "One"})
    seen = first.follow("Working out")
    builder(term).press("Look over the changes", {"0.0": "0"})
    assert "check it again" in seen.press("Apply the changes").refusal
    assert "discarded" in first.press("Discard").said
    assert builder(term).value("title") == written(answered)["title"] == "Hw1"


def test_a_draft_is_laid_over_what_an_editor_has_changed_since(term, answered):
    tab = builder(term).press("Look over the changes", {"title": "Mine", "keep": "best"})
    answered.assign(paper="a4", keep="first")
    tab = tab.reloaded()
    assert "replaces what it now has for: keep" in tab.words()
    applied(tab)
    assert [written(answered)[key] for key in ("title", "keep", "paper")] == ["Mine", "best", "a4"]


def test_an_editor_s_change_to_the_numbers_is_offered_for_review(term, answered):
    answered.assign(problems=TWO[:1])
    tab = Instructor(term.path).open("/c/stats/a/hw1/").follow("Look them over")
    assert "Everyone has a new sheet" in applied(tab).said


def test_a_quiz_for_an_lms_needs_no_worksheets_even_after_an_edit(term):
    hw = term.add("hw1", build=False)
    tab = builder(term).press("For an LMS")
    assert "1 to 5,000 variants" in tab.press("Make the quiz", {"variants": ""}).refusal
    tab = tab.press("Make the quiz", {"to": "moodle", "variants": "2"})
    assert b"<quiz>" in tab.follow("Moodle questions").response.data
    applied(builder(term).press("Look over the changes", {"0.round": "2"}))
    assert not (hw / "handout").exists()
    assert not (hw / "instructor/moodle.xml").exists()


def test_new_course_defaults_leave_what_is_handed_out_as_it_was(term, answered):
    later = term.add("hw2", build=False)
    fields = {
        "when_outside": "predict",
        "late_penalty.flat": "50",
        "web.attempts": "9",
        "timezone": "Asia/Tokyo",
    }
    assert "saved" in Instructor(term.path).open("/c/stats/settings").press("Save", fields).said
    assert answered.build().new == []
    assert [builder(term).value(name) for name in fields][:3] == ["not-meaningful", "0", "3"]
    assert [builder(term, later.path.name).value(name) for name in fields] == list(fields.values())


def test_a_problem_is_swapped_in_its_place(term):
    hw = term.add("hw1", build=False, problems=[{"use": TWO[0], "parts": ["slope"]}, TWO[1]])
    builder(term).press("Swap Heights and stories").press("Swap in", {"problems": ["taxi-fares"]})
    assert written(hw)["problems"] == ["taxi-fares", "coaster-speed"]


def test_a_new_story_for_a_bank_problem_keeps_its_numbers(term, answered):
    before, tab = (
        answered.key(),
        builder(term).press("Look over the changes", {"0.text": "Towers of our town."}),
    )
    assert "Everyone keeps their numbers" in tab.words()
    applied(tab)
    assert answered.key() == before
    assert "Towers of our town." in pages_of(answered / "handout/worksheets.pdf")[0]


def test_a_draft_does_not_undo_a_neighbouring_setting(term):
    hw = term.add("hw1", web={"open": True})
    builder(term).press("Look over the changes", {"web.attempts": "5"})
    change_settings(hw.path, {("web", "open"): False})
    applied(builder(term).press("Look over the changes", {"title": "Quiz"}))
    assert written(hw)["web"] == {"open": "false", "attempts": "5"}


def test_a_draft_s_warning_outlasts_a_further_edit(term):
    hw = term.add("hw1")
    builder(term).press("Look over the changes", {"web.attempts": "5"})
    change_settings(hw.path, {("web", "attempts"): 2})
    assert (
        "now has for: web attempts" in builder(term).press("Look over the changes", {"title": "Quiz"}).words()
    )


def test_keying_in_notices_that_the_sheet_was_reissued(term):
    hw = term.add("hw1", problems=TWO)
    tab, key = Instructor(term.path).open("/c/stats/a/hw1/key-in/1"), hw.key()["s1"]
    builder(term).press("Move down: Heights and stories")
    applied(Instructor(term.path).open("/c/stats/a/hw1/changes"))
    refused = tab.press("Save", key)
    assert "new sheet" in refused.refusal
    assert refused.value("1a") == key["1a"]
    assert not grader.submissions(hw.path, "s1")
