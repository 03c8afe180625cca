"""Writing a problem on its page."""

import io

import openpyxl
import pytest
import yaml

import grader
from grader.problems.bank import bank_names
from grader.web.forms import problem_fields
from tests.support import BUILDINGS, pages_of, right_on
from tests.web.visitor import Instructor, upload

PAIRS = list(zip(BUILDINGS["x"], BUILDINGS["y"], strict=True))
TABLE = "Height\tStories\n" + "\n".join(f"{x}\t{y}" for x, y in PAIRS)
ACROSS = "\n".join("\t".join([f"the {letter}", *map(str, values)]) for letter, values in BUILDINGS.items())
FIXED = {"title": "Towers", "kind": "fixed", "table.text": TABLE, "ask.prediction": None}
SAVE = "Save the problem"


def writer(term, query=""):
    return Instructor(term.path).open(f"/c/stats/problems/write?{query}")


def saved(term, name="towers"):
    return yaml.load((term / f"problems/{name}.yaml").read_text(encoding="utf-8"), yaml.BaseLoader)


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.replace("\t", ", "),
        TABLE.replace("\t", ","),
        TABLE.replace("\t", " "),
        ACROSS,
        ACROSS.replace("\t", " "),
        TABLE.replace("\t", "  ").partition("\n")[2],
        TABLE.replace("\n", "\r\n") + "\r\n\r\n",
    ],
)
def test_a_pasted_table_gives_the_lesson_s_line(term, table):
    assert "Saved “Towers”" in writer(term).press(SAVE, FIXED | {"table.text": table}).said
    assert term.add("hw1", problems=["problems/towers.yaml"]).key()["s1"] == {"1a": "0.065", "1b": "0.465"}


def test_an_uploaded_workbook_fills_the_table_and_its_columns_can_be_chosen(term):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in [("Year", "Stories", "Height"), *((1990 + n, y, x) for n, (x, y) in enumerate(PAIRS))]:
        book.active.append(row)
    book.save(content)
    tab = writer(term).press(SAVE, FIXED | {"table.text": "", "upload": upload(content.getvalue(), "t.xlsx")})
    assert "it has 3 (Year, Stories, Height)" in tab.press(SAVE).fault("table.text")
    tab.press(SAVE, {"table.x": "Height", "table.y": "Stories", "x.name": ""})
    assert saved(term)["data"] == {letter: list(map(str, values)) for letter, values in BUILDINGS.items()}
    assert saved(term)["x"]["name"] == "Height"
    assert "is empty" in writer(term).press(SAVE, {"upload": upload("", "none.csv")}).fault("table.text")


def test_each_student_can_get_some_rows_of_the_table(term):
    fields = FIXED | {"kind": "sampled", "generate.n.0": "5", "generate.n.1": "6"}
    assert "only 9 rows" in writer(term).press(SAVE, fields | {"generate.n.1": "12"}).fault("generate.n.0")
    writer(term).press(SAVE, fields)
    rows = [
        {(int(x), int(y)) for _, x, y in data}
        for data in term.add("hw1", problems=["problems/towers.yaml"]).data().values()
    ]
    assert all(own < set(PAIRS) for own in rows)
    assert len(set(map(frozenset, rows))) == 3


def test_ticked_and_own_questions_become_parts(term):
    own = {"own.new-number.text": "Ten more feet?", "own.new-number.formula": "=10 * slope"}
    own |= {
        "own.new-choice.text": "Why?",
        "own.new-choice.correct": "This",
        "own.new-choice.wrong": "That\n\nOther",
    }
    writer(term).press(
        SAVE, FIXED | own | {"ask.r": "y", "ask.intercept": None, "ask.prediction@outside": "y"}
    )
    assert [part["ask"] for part in saved(term)["parts"]] == ["r", "slope", "prediction", "choice", "number"]
    key = term.add("hw1", problems=["problems/towers.yaml"]).key()["s1"]
    assert [key[label] for label in ("1a", "1c")] == ["0.872", "not meaningful"]
    assert key["1e"].startswith("0.65")


@pytest.mark.parametrize(
    ("fields", "name", "words"),
    [
        ({"title": ""}, "title", "Give the problem a title"),
        ({"x.range.0": "20"}, "x.range.0", "from a lower number"),
        ({"y.range.1": ""}, "y.range.1", "both ends"),
        ({"x.range.0": "", "x.range.1": ""}, "x.range.0", "lowest and highest"),
        ({"generate.r.1": "1.4"}, "generate.r.0", "between -1 and 1"),
        ({"generate.n.0": "2"}, "generate.n.0", "at least 3 points"),
        ({"text": "{{ m }} people"}, "text", "m"),
        ({"kind": "fixed"}, "table.text", "Paste two columns"),
        ({"kind": "fixed", "table.text": "1\t2\n2\tx3\n3\t5\n4\t9"}, "table.text", "Line 2"),
        (
            {"ask.slope": None, "ask.intercept": None, "ask.prediction": None},
            "ask.slope",
            "at least one question",
        ),
        ({"show.table": None, "show.plot": None}, "show.table", "at least one"),
        (
            {"show.table": None},
            "ask.slope",
            "cannot be answered from what the students are given. Give them more",
        ),
        ({"own.new-text.text": "Why?"}, "own.new-text.answer", "Fill this in"),
        ({"own.new-number.text": "?", "own.new-number.formula": "slop"}, "own.new-number.text", "slope"),
    ],
)
def test_a_fault_stands_beside_its_field(term, fields, name, words):
    tab = writer(term)
    assert words in " ".join(tab.preview(fields)["errors"][name])
    assert words in tab.press(SAVE, fields).fault(name)
    assert not (term / "problems").exists()


def test_the_preview_has_the_solution_and_the_check_warns_in_the_page_s_words(term):
    tab = writer(term)
    assert "0.065" in tab.preview(FIXED)["html"]
    assert "nothing would trouble" in tab.preview(kind="check")["html"]
    warned = tab.preview({"ask.prediction": None, "ask.prediction@outside": "y"}, "check")["html"]
    assert "can be guessed" in warned
    assert "shuffle_predictions" not in warned


@pytest.mark.parametrize("name", bank_names())
def test_any_bank_problem_can_be_started_from_and_keeps_its_answers(term, name):
    writer(term, f"like={name}").press(SAVE, {"title": "Towers"})
    own, bank = (
        grader.preview(reference, pdf=False).summary for reference in (term / "problems/towers.yaml", name)
    )
    assert own.splitlines()[1:] == bank.splitlines()[1:]


def test_the_kind_of_data_can_be_changed_and_changed_back(term):
    writer(term).press(SAVE, FIXED)
    again = "edit=problems/towers.yaml"
    ranges = {"x.range.0": "1", "x.range.1": "50", "y.range.0": "10", "y.range.1": "90"}
    for fields, keys in (
        ({"kind": "sampled", "generate.n.0": "5", "generate.n.1": "5"}, {"n", "from"}),
        ({"title": "Renamed"}, {"n", "from"}),
        ({"kind": "made-up", **ranges}, {"n"}),
    ):
        assert "Saved" in writer(term, again).press(SAVE, fields).said
        assert set(saved(term)["generate"]) == keys
        assert "data" not in saved(term)


def test_a_second_click_saves_one_problem_and_adds_it_once(term):
    hw = term.add("hw1", build=False)
    tab = Instructor(term.path).open("/c/stats/a/hw1/edit").press("Write a new problem")
    for _ in range(2):
        tab.press(SAVE, FIXED)
    assert [path.name for path in (term / "problems").iterdir()] == ["towers.yaml"]
    assert yaml.safe_load((hw / "assignment.yaml").read_text())["problems"] == [
        "building-stories",
        "problems/towers.yaml",
    ]


def test_rewording_a_bank_problem_puts_a_copy_in_its_place_with_the_parts_that_were_chosen(term):
    hw = term.add(
        "hw1", build=False, problems=[{"use": "building-stories", "parts": ["slope"]}, "taxi-fares"]
    )
    tab = Instructor(term.path).open("/c/stats/a/hw1/edit").press("Change the data of Heights")
    tab.press(SAVE, {"title": "Towers"})
    assert yaml.safe_load((hw / "assignment.yaml").read_text())["problems"] == [
        "problems/towers.yaml",
        "taxi-fares",
    ]
    assert [part["ask"] for part in saved(term)["parts"]] == ["slope"]


def test_editing_a_problem_that_is_handed_out_says_what_changes_first(term):
    writer(term).press(SAVE, FIXED)
    hw = term.add("hw1", problems=["problems/towers.yaml"])
    hw.grade(right_on(hw, "s1", 2))
    tab = writer(term, "edit=problems/towers.yaml").press(SAVE, {"round": "2"})
    assert "is set afresh" in tab.refusal
    assert saved(term)["round"] == "3"
    assert "with this title already" in tab.press("Save it as a new problem").fault("title")
    tab.press("Save it as a new problem", {"title": "Towers 2"})
    assert saved(term, "towers-2")["round"] == "2"
    tab.press("Save it anyway")
    assert saved(term)["round"] == "2"
    assert term.gradebook()["s1"]["Hw1"] == "2"


def test_two_tabs_on_one_problem(term):
    writer(term).press(SAVE, FIXED)
    tab = writer(term, "edit=problems/towers.yaml")
    tab.press(SAVE, {"text": "One story."})
    tab.press(SAVE, {"y.unit": "floors"})
    assert "changed elsewhere" in tab.press(SAVE, {"text": "Another."}).fault("text")
    assert [saved(term)["text"], saved(term)["y"]["unit"]] == ["One story.", "floors"]


def test_only_the_bank_and_the_course_s_own_problems_are_opened(term):
    for query in ("like=course.yaml", "edit=../stats/course.yaml", "like=nothing"):
        assert "no such problem" in writer(term, query).words()


def test_a_comma_that_could_mean_two_things_is_asked_about(term):
    fields = FIXED | {"table.text": "1\t$1,500\n2\t2,500\n3\t3,750\n4\t4,500"}
    assert "Say below what a comma means" in writer(term).press(SAVE, fields).fault("table.text")
    writer(term).press(SAVE, fields | {"table.comma": "thousands"})
    assert saved(term)["data"]["y"] == ["1500", "2500", "3750", "4500"]


def test_made_up_data_is_not_credited_to_the_real_data_s_source(term):
    ranges = {"x.range.0": "200", "x.range.1": "230", "y.range.0": "4000", "y.range.1": "6000"}
    writer(term, "like=penguin-slope-interval").press(SAVE, {"title": "Towers", "kind": "made-up", **ranges})
    assert saved(term)["source"] == "Simulated data"


def test_money_in_a_story_is_not_math(term):
    assert "Fares are $5-$10." in writer(term).preview({"text": "Fares are $5-$10."})["html"]


def test_a_corrected_story_is_offered_for_printing_and_keeps_the_numbers(term):
    writer(term).press(SAVE, {"title": "Towers"})
    hw = term.add("hw1", problems=[{"use": "problems/towers.yaml", "round": 2}])
    hw.build(pdf=True)
    tab = (
        writer(term, "edit=problems/towers.yaml")
        .press(SAVE, {"text": "Now spelt rightly."})
        .press("Save it anyway")
    )
    assert "Hw1 has its own parts, story or rounding" in tab.said
    assert "0 new" in tab.instructor.open("/c/stats/a/hw1/").press("Make the PDFs").said
    assert "Now spelt rightly." in pages_of(hw / "handout/worksheets.pdf")[0]


def test_only_a_problem_that_is_not_in_use_is_removed(term):
    writer(term).press(SAVE, FIXED)
    hw, tab = (
        term.add("hw1", build=False, problems=["problems/towers.yaml"]),
        writer(term, "edit=problems/towers.yaml"),
    )
    assert "Hw1 uses this problem" in tab.press("Remove it").refusal
    hw.assign(problems=["taxi-fares"])
    assert "Towers" not in tab.press("Remove it").words()


def test_an_edit_to_a_question_finds_it_wherever_another_tab_has_put_it(term):
    writer(term).press(SAVE, FIXED | {"own.new-text.text": "Why?", "own.new-text.answer": "Because"})
    edit = "edit=problems/towers.yaml"
    tab = writer(term, edit)
    question, answer = (field["name"] for field in tab.html.select("[name^=own]")[:2])
    writer(term, edit).press(SAVE, {"ask.r": "y"})
    tab.press(SAVE, {answer: "It is so"})
    assert writer(term, edit).value(answer) == "It is so"
    writer(term, edit).press(SAVE, {question: "How?"})
    assert "You typed: “Like this”" in tab.press(SAVE, {answer: "Like this"}).refusal


def test_an_edit_that_would_move_a_score_names_the_student_first(term):
    writer(term).press(SAVE, FIXED)
    file = term / "problems/towers.yaml"
    weighted = saved(term) | {"parts": [{"ask": "slope", "points": 3}, "intercept"]}
    file.write_text(yaml.safe_dump(weighted), encoding="utf-8")
    hw = term.add("hw1", problems=["problems/towers.yaml"])
    hw.grade(right_on(hw, "s1", 2))
    editing = "edit=problems/towers.yaml"
    writer(term, editing).press(SAVE, {"ask.slope": None}).press("Save it anyway")
    tab = writer(term, editing).press(SAVE, {"ask.slope": "y"})  # which is then worth 1
    assert "1 score would move at once" in tab.refusal
    assert "Ann" in tab.refusal


def test_other_names_and_a_rubric_are_written_on_the_page(term):
    own = {"own.new-text.text": "Why?", "own.new-text.answer": "Wealth."}
    own["own.new-text.rubric"] = "Names a cause (2 points)\n\nSays how"
    writer(term).press(SAVE, FIXED | own | {"y.also": "floors, levels,", "ask.interpret-slope": "y"})
    assert saved(term)["y"]["also"] == ["floors", "levels"]
    assert saved(term)["parts"][-1]["rubric"] == [{"text": "Names a cause", "points": "2"}, "Says how"]
    assert "Names a cause (2) Says how" in writer(term, "edit=problems/towers.yaml").words()


def test_every_field_of_the_form_is_on_the_page(term):
    on_the_page = {field["data-field"] for field in writer(term).html.select("[data-field]")}
    assert {setting.name for setting in problem_fields.KEYS} - on_the_page == set()


def test_logarithms_letters_coding_and_tests_are_chosen_on_the_page(term):
    chosen = {"transform": "log-y", "log": "e", "tail": "greater", "software": "excel"}
    writer(term).press(SAVE, FIXED | chosen | {"x.letter": "h"})
    assert {key: saved(term)[key] for key in chosen} == chosen
    assert saved(term)["x"]["letter"] == "h"
    coded = {"title": "Coded", "x.coding.minus": "500", "x.coding.over": "10"}
    writer(term).press(SAVE, FIXED | coded)
    assert saved(term, "coded")["x"]["coding"] == {"minus": "500", "over": "10"}
