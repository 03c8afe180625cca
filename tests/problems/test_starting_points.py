"""What a problem starts from, and how it is shown: stated statistics, files, labels, letters, tables and pictures."""

import re
import unicodedata

import pypdfium2
import pytest
from PIL import Image

import grader
from grader.documents.html import html
from grader.problems.drawing.draw import draw
from grader.problems.wording.compose import compose
from grader.problems.wording.solution import worked_solution
from tests.support import BUILDINGS, GENERATED, SMALL, marks_for, pages_of, refusal, template_of, verdicts_for

WEAK = {"x": [1, 2, 3, 4, 5, 6], "y": [5, 2, 7, 3, 8, 4]}
GROWTH = {"x": [1, 2, 3, 4, 5], "y": [4, 9, 15, 33, 62]}
OUTPUT = {"n": 16, "slope": "0.0180", "se_slope": "0.0024", "intercept": "-0.0127", "se_intercept": "0.0126"}


def words_of(**keys):
    template = template_of(**keys)
    return compose(template, draw(template, "seed").variant)


def working_of(**keys):
    template = template_of(**keys)
    return ["\n".join(part.lines) for part in worked_solution(template, draw(template, "seed").variant).parts]


def fault_in(course, **keys):
    course.own_problem(**keys)
    return refusal(course.build)


def test_stated_statistics_keep_their_digits():
    (output,) = words_of(statistics=OUTPUT, given="output", parts=["slope"]).output
    assert output.rows[1][:4] == ("x", "0.0180", "0.0024", "7.50")


@pytest.mark.parametrize(
    ("statistics", "cause"),
    [
        ({"sxx": 10, "sxy": 30, "syy": 10}, "r would be impossible"),
        ({"slope": 2, "r": "-0.5"}, "same sign"),
        ({"sxx": 10, "sxy": 30, "slope": 30}, "the others make it about"),
        ({"r": "0.5", "n": 9}, "cannot be worked out"),
    ],
)
def test_mistyped_statistics_are_refused(course, statistics, cause):
    assert cause in fault_in(course, statistics=statistics, parts=["slope"])


@pytest.mark.parametrize("software", ["minitab", "r", "excel", "ti-84"])
def test_output_hides_what_is_asked(software):
    def printed(*parts):
        return str(words_of(data=SMALL, given="output", software=software, parts=parts).output)

    # t is 3.787 and p is 0.0323.
    assert re.search(r"3\.7[89]", printed("slope"))
    assert "0.032" in printed("slope")
    assert not re.search(r"3\.7[89]|0\.032", printed("t", "p-value"))


def test_a_whole_file_is_fixed_data_with_its_labels(course):
    course.write("towns.csv", 'town,size,shops\n"=Ash, <b>",1,3\nElm,2,NA\nOak,3,8\nYew,4,9\nFir,6,15\n')
    course.own_problem(
        data={"from": "towns.csv"}, cases={"column": "town"}, parts=["slope", "largest-residual"]
    )
    course.build(pdf=True)
    assert course.key()["s1"]["1a"] == "2.346"
    (course / "towns.csv").unlink()
    assert course.grade({"student": "s1", "1a": "2.346"}).results.students[0].score == 1
    text = pages_of(next(course.path.rglob("worksheets*.pdf")))[0]
    assert "=Ash, <b>" in text
    assert "Elm" not in text


def test_a_sample_keeps_each_row_s_label(tmp_path):
    rows = [(f"case {x}", x, x * x % 17 + 3 * x) for x in range(1, 30)]
    population = {"x": [x for _, x, _ in rows], "y": [y for *_, y in rows]}
    cases = {"labels": [label for label, *_ in rows]}
    table = words_of(generate={"n": 6, "population": population}, cases=cases, parts=["slope"]).table
    assert all(label == f"case {x}" for label, x, _ in table.rows)


def test_labels_must_match_the_rows(course):
    assert "2 labels for 5 rows" in fault_in(
        course, data=SMALL, cases={"labels": ["a", "b"]}, parts=["slope"]
    )


LETTERED = {"data": SMALL, "x": {"letter": "t"}, "y": {"letter": "H"}}


def test_own_letters_are_used_throughout():
    parts = ["sxy", "mean-y", "equation", "intercept-sense", {"ask": "residual", "at": 4}]
    words = words_of(**LETTERED, parts=parts)
    printed = [str(words.questions), str(words.facts), *working_of(**LETTERED, parts=parts)]
    maths = " ".join(re.findall(r"\$([^$]+)\$", " ".join(printed)))
    assert "S_{tH}" in maths
    assert not re.search("[xy]", re.sub(r"\\+[a-z]+", "", maths))


@pytest.mark.parametrize("typed", ["H = 1.4t + 1.4", "h=1.4+1.4*t", "y = 1.4x + 1.4", "Ĥ = 1.4 + 1.4 t"])
def test_an_equation_may_use_own_letters(typed):
    assert verdicts_for([typed], **LETTERED, parts=["equation"]) == ["correct"]


def test_feedback_uses_own_letters():
    (mark,) = marks_for(["1470"], **LETTERED, parts=["sum-xy"])
    assert "ΣtH, multiply each t by its own H" in mark.feedback


@pytest.mark.parametrize("letter", ["y", "m", "tt"])
def test_a_letter_that_would_confuse_is_refused(course, letter):
    assert "x.letter" in fault_in(course, data=SMALL, x={"letter": letter}, parts=["slope"])


def test_a_story_s_table_and_picture_are_printed_exported_and_kept(course):
    Image.new("RGB", (1200, 600), "red").save(course / "rig.png")
    story = "The rig:\n\n![The test rig](rig.png)\n\n| Part | Mass |\n|---|---|\n| #arm <b> | $m_1$ 12 |\n"
    course.own_problem(text=story, data=SMALL, parts=["slope"])
    course.build(pdf=True)
    (course / "rig.png").unlink()
    course.build(pdf=True)
    path = next(course.path.rglob("worksheets*.pdf"))
    assert "#arm <b>" in pages_of(path)[0]
    assert "rig.png" not in pages_of(path)[0]
    assert "|" not in pages_of(path)[0]
    assert (255, 0, 0) in {color for _, color in picture_of_page(path).getcolors(10**6)}
    grader.export(course.path, to="moodle", variants=1)
    assert "The test rig" in next(course.path.rglob("*.xml")).read_text(encoding="utf-8")
    assert "<td>#arm &lt;b&gt;</td>" in html(story)


def picture_of_page(path):
    return pypdfium2.PdfDocument(path.read_bytes())[0].render().to_pil().convert("RGB")


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such picture"), ("<svg/>", "cannot be read as a picture")]
)
def test_a_picture_that_cannot_be_used_is_refused(course, content, cause):
    if content:
        course.write("rig.png", content)
    assert cause in fault_in(course, text="![](rig.png)", data=SMALL, parts=["slope"])


def test_nobody_works_out_r_for_a_rule_alone():
    at = {"ask": "prediction", "at": 3}
    assert "significant" not in str(words_of(data=SMALL, parts=[at]).rules)
    assert "r =" not in working_of(data=SMALL, parts=[at])[0]
    assert "$r = 0.208$" in str(words_of(data=WEAK, parts=[at]).rules)
    assert verdicts_for(["not meaningful"], data=WEAK, parts=[at]) == ["correct"]
    asked = str(words_of(data=WEAK, parts=["r", at]).rules)
    assert "critical value" in asked
    assert "0.208" not in asked


@pytest.mark.parametrize(
    ("working", "step"),
    [
        ("sums", r"n\,\sum xy"),
        ("sxy", "S_{xy}"),
        ("ti-84", "LinReg(ax+b)"),
        ("desmos", "y1 ~"),
        ("spreadsheet", "SLOPE(B1:B9, A1:A9)"),
    ],
)
def test_a_solution_is_worked_in_the_course_s_way(working, step):
    (slope,) = working_of(data=BUILDINGS, working=working, parts=["slope"])
    assert step in slope
    assert slope.endswith(r"\approx 0.065$")


def test_a_problem_on_the_sums_is_not_worked_by_calculator():
    assert "LinReg" not in str(working_of(data=BUILDINGS, working="ti-84", parts=["sum-xy", "slope"]))


def test_a_critical_value_that_is_asked_for_is_not_printed():
    words = words_of(**GENERATED, parts=["critical-r", "significance", "t-star", "slope-interval"])
    assert not re.search(r"\d\.\d{3}", str([question.prompt for question in words.questions]))


def test_a_conclusion_follows_from_the_student_s_own_critical_value():
    keys = {"statistics": {"r": "0.52", "n": 12}, "tail": "greater", "parts": ["critical-r", "significance"]}
    assert verdicts_for(["0.497", "significant"], **keys) == ["correct", "correct"]
    assert verdicts_for(["0.576", "not significant"], **keys) == ["wrong", "follow-through"]
    assert verdicts_for(["0.497", "not significant"], **keys) == ["correct", "wrong"]


def test_degrees_of_freedom_that_are_one_out_earn_nothing():
    assert [marks_for([df], data=BUILDINGS, parts=["df"])[0].credit for df in "678"] == [0, 1, 0]


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"transform": "log-y", "parts": ["interpret-slope"]}, "logarithms"),
        ({"transform": "log-x", "parts": ["exponential-model"]}, "transform: log-y"),
        ({"transform": "log-y", "data": {"x": [1, 2, 3], "y": [0, 2, 5]}}, "0 has no logarithm"),
        ({"given": ["table", "logs"]}, "transform"),
    ],
)
def test_a_transform_s_faults(course, keys, cause):
    assert cause in fault_in(course, **{"data": GROWTH, "parts": ["slope"]} | keys)


@pytest.mark.parametrize("name", ["sxx", "f", "sst", "log", "power", "multiplier", "leverage"])
def test_a_new_quantity_takes_no_author_s_name(name):
    own = {"ask": "number", "name": name, "text": "Twice?", "formula": "2 * slope"}
    assert verdicts_for(["1.4", "2.8"], data=SMALL, parts=["slope", own]) == ["correct", "correct"]


def test_working_names_nothing_that_the_student_has_not_seen():
    own = {"ask": "number", "text": "Less {{ gap }}?", "formula": "slope - gap"}
    parts = [{"ask": "reverse-prediction", "at": 9}, own]
    reverse, less = working_of(data=SMALL, variables={"gap": ["3"]}, parts=parts)
    assert r"{m}'\,y" in reverse
    assert "gap" not in less
    assert "part" not in less


def test_the_solution_draws_the_line_without_the_outlier():
    data = {"x": [1, 2, 3, 4, 12], "y": [2, 4, 6, 8, 5]}
    template = template_of(data=data, parts=["slope-without-outlier"])
    _, without = worked_solution(template, draw(template, "").variant).plot.lines
    assert (without.slope, without.intercept) == (2, 0)


def test_an_intercept_just_outside_the_data_makes_sense():
    fares = {"x": ["0.5", 3, 7, 14], "y": [5, 11, 19, 37]}
    (part,) = draw(template_of(data=fares, parts=["intercept-sense"]), "").variant.parts
    assert part.options[part.correct].key == "within"


def test_several_predictors_use_up_more_degrees_of_freedom():
    predictors = [{"name": name, "range": [1, 9], "coefficient": 2, "se": 1} for name in ("age", "size")]
    keys = {
        "predictors": predictors,
        "statistics": {"n": 30, "intercept": 5, "se_intercept": 2},
        "parts": ["df"],
    }
    assert [verdicts_for([df], **keys) for df in ("27", "28")] == [["correct"], ["wrong"]]


def test_feedback_does_not_name_the_instructor_s_file(course):
    course.build()
    course.grade({"student": "s1", "1a": "1"}, name="lazy-section.csv", pdf=True)
    text = " ".join(pages_of(course / "results/feedback.pdf"))
    assert "Recorded" in text
    assert "lazy-section" not in text


POWER = {"data": {"x": [1, 10, 100], "y": [100, 1000, 10000]}, "transform": "log-both"}


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ("log y = 1 log x + 2", "correct"),
        ("log(y) = 2 + 1.000*log10(x)", "correct"),
        ("Y = 1X + 2", "correct"),
        ("y = 1x + 2", "review"),
        ("log y = 1x + 2", "review"),
        ("y = 1 log x + 2", "review"),
    ],
)
def test_an_equation_must_show_its_logarithms(typed, verdict):
    assert verdicts_for([typed], **POWER, parts=["equation"]) == [verdict]


@pytest.mark.parametrize("typed", ["±2.365", "-2.365", "t* = 2.365"])
def test_a_critical_value_may_have_a_sign_or_its_symbol(typed):
    assert verdicts_for([typed], data=BUILDINGS, parts=["critical-t"]) == ["correct"]


def test_a_multiplier_that_rounds_away_is_refused(course):
    data = {"x": [100, 200, 400, 800], "y": ["0.5", "2.1", "7.9", 33]}
    assert "figures: 4" in fault_in(course, data=data, transform="log-both", parts=["power-model"])


def test_a_letter_cannot_change_under_a_sheet_that_is_handed_out(course):
    course.own_problem(**LETTERED, parts=["equation"])
    course.build()
    assert "letter" in fault_in(course, **LETTERED | {"x": {"letter": "c"}}, parts=["equation"])


def test_feedback_works_in_the_problem_s_letters(course):
    course.own_problem(
        data=GROWTH, transform="log-y", y={"letter": "N"}, parts=[{"ask": "prediction", "at": 3}]
    )
    course.build()
    course.grade({"student": "s1", "1a": "1"}, pdf=True)
    text = unicodedata.normalize("NFKC", " ".join(pages_of(course / "results/feedback.pdf")))
    assert not re.search(r"\by\b", text)
    assert "N" in text.partition("Answer")[2]
