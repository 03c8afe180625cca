import csv
import html
import re
from random import Random

import pytest

import grader
from grader.course.record.record import open_record
from grader.marking.checker import mark_problem
from grader.problems.bank import bank_names
from tests.lms.readers import canvas_package, canvas_questions, moodle_questions, without_tags
from tests.support import BUILDINGS, Course, refusal

CODE = r"Set (\w{3}-\w{3})"


@pytest.fixture(scope="module", params=["refuse", "ap"])
def bank(request, tmp_path_factory):
    """The whole bank, exported both ways, with each variant by its code."""
    course = Course(tmp_path_factory.mktemp("lms") / "hw")
    course.assign(problems=bank_names(), preset=request.param)
    for lms in ("moodle", "canvas"):
        grader.export(course.path, to=lms, variants=2)
    with open_record(course.path) as record:
        sheets = (record.sheets.read(entry, worded=True) for entry in record.sheets.all())
        return course, {sheet.entry.code: sheet.exercises[0] for sheet in sheets}


def simulated(target, rng):
    """Valid values, their neighbours, mistakes, short roundings and wild guesses, all typed as a student would."""
    unit, valid = target.precision.unit(target.exact), target.valid.rounded(target.precision)
    values = [
        *rng.sample(valid, min(len(valid), 3)),
        *(rng.choice(valid) + rng.randint(-6, 6) * unit for _ in range(4)),
    ]
    values += [value for _, value in rng.sample(target.mistakes, min(len(target.mistakes), 3))] + [
        target.exact * 3
    ]
    return [target.precision.show(value) for value in values] + [
        target.precision.finer(-1).show(target.exact)
    ]


def ours(exercise, position, typed):
    answers = [typed if index == position else "" for index in range(len(exercise.variant.parts))]
    return mark_problem(exercise.template, exercise.variant, answers, exercise.statement)[position]


def our_finding(exercise, position, box, typed):
    part = exercise.variant.parts[position]
    numbers = [t.precision.show(t.exact) if index != box else typed for index, t in enumerate(part.targets)]
    form = {"line": "slope = {}; intercept = {}", "interval": "({}; {})"}.get(part.answer.name, "{}")
    findings = ours(exercise, position, form.format(*numbers)).findings
    return findings[box] if findings else None  # an interval whose ends are reversed goes to review


def number_boxes(part, spec):
    return [1, 0] if part.answer.name == "line" and spec.notation != "mx+b" else range(len(part.targets))


def test_moodle_s_rules_give_our_verdicts_over_the_whole_bank(bank):
    (course, exercises), rng, compared = bank, Random(1), 0
    for _, text, boxes, _ in moodle_questions(course / "instructor/moodle.xml"):
        exercise = exercises[re.search(CODE, text)[1]]
        scale = sum(box.weight for box in boxes) / sum(float(spec.points) for spec in exercise.template.parts)
        for position, (_, part, spec) in enumerate(exercise.parts()):
            count = max(len(part.targets), 1) + bool(exercise.words.questions[position].fields.ticks)
            own, boxes = boxes[:count], boxes[count:]
            assert sum(box.weight for box in own) == pytest.approx(float(spec.points) * scale)
            for fraction, answer, _ in own[0].options if part.options else ():
                assert fraction == ours(exercise, position, answer[0]).credit
            if part.refusal:
                assert (own[0].weight, own[1].mark("not meaningful")[0], own[1].mark("meaningful")[0]) == (
                    0,
                    1,
                    0,
                )
            for box, index in zip(own, number_boxes(part, spec), strict=False):
                for typed in simulated(part.targets[index], rng):
                    finding, (fraction, feedback) = (
                        our_finding(exercise, position, index, typed),
                        box.mark(typed),
                    )
                    # Moodle sees only the value: neither the zeros typed, nor the answer's other number.
                    if finding and not typed.endswith("0") and not finding.sources:
                        assert fraction == finding.credit, (exercise.name, part.ask, typed, finding)
                        assert not finding.mistake or html.unescape(feedback) == finding.why
                        compared += 1
        assert boxes == []
    assert compared > 1500


def test_canvas_accepts_exactly_what_we_call_correct_over_the_whole_bank(bank):
    (course, exercises), rng, compared = bank, Random(2), 0
    quiz, _, files = canvas_package(course / "instructor/canvas.zip")
    for text, blanks in canvas_questions(quiz):
        exercise = exercises[re.search(CODE, text)[1]]
        assert len(text) <= 16_384
        assert re.findall(r"\[(box\w+)\]", text) == list(blanks)
        assert all(f"images/{name}" in files for name in re.findall(r'src="[^"]*/([^"/]+)"', text))
        for position, (label, part, _) in enumerate(exercise.parts()):
            if part.options or part.refusal:
                assert {ours(exercise, position, typed).verdict for typed in blanks[f"box{label}0"]} == {
                    "correct"
                }
            for index, target in enumerate(part.targets):
                for typed in simulated(target, rng):
                    finding = our_finding(exercise, position, index, typed)
                    if finding and not finding.sources:
                        accepted = typed + ", extrapolation" * part.caution in blanks[f"box{label}{index}"]
                        assert accepted == (finding.verdict == "correct"), (exercise.name, part.ask, typed)
                        compared += 1
    assert compared > 1500


def test_canvas_picks_one_variant_of_each_problem_and_hides_its_score(bank):
    quiz, settings, _ = canvas_package(bank[0] / "instructor/canvas.zip")
    groups = quiz.findall("{*}assessment/{*}section/{*}section")
    assert [(g.findtext(".//{*}selection_number"), len(g.findall("{*}item"))) for g in groups] == [
        ("1", 2)
    ] * len(bank_names())
    assert settings.get("identifier") == quiz[0].get("ident")
    assert [settings.findtext(f".//{{*}}{tag}") for tag in ("hide_results", "post_manually")] == [
        "always",
        "true",
    ]


def test_nothing_that_a_student_sees_tells_which_prediction_is_meaningful(course):
    grader.export(course.path, to="moodle", variants=3)
    for _, text, boxes, _ in moodle_questions(course / "instructor/moodle.xml"):
        first, second = (
            re.sub(r"\d+[de]?", "#", line) for line in text.splitlines() if "Predict the" in line
        )
        assert first == second
        widths = [max(len(answer.partition(":")[0]) for _, answer, _ in box.options) for box in boxes[-4:]]
        assert widths[:2] == widths[2:]


AWKWARD = 'a} #b ~c ]]> "d" <i>\'e & {1:NM:=3} {#1}'


def test_awkward_text_survives(course):
    wrong = [{"text": f"No {AWKWARD}", "feedback": AWKWARD + "\\"}]
    part = {"ask": "choice", "text": r"$\frac{a}{b} < 1$?", "correct": "Yes\\\\", "wrong": wrong}
    text = "{% raw %}" + AWKWARD + "{% endraw %}"
    wrong[0]["text"] = f"No {text}"
    course.own_problem(data=BUILDINGS, text=text, parts=[part])
    course.assign(title="A/B ]]> & c")
    for lms in ("moodle", "canvas"):
        grader.export(course.path, to=lms, variants=1)
    ((category, shown, (box,), _),) = moodle_questions(course / "instructor/moodle.xml")
    ((canvas_text, _),) = canvas_questions(canvas_package(course / "instructor/canvas.zip")[0])
    assert category == "$course$/A//B ]]> & c/Problem 1"
    assert all(
        AWKWARD in without_tags(t) and r"\(\frac{a}{b} < 1\)" in without_tags(t) for t in (shown, canvas_text)
    )
    options = {
        fraction: (html.unescape(answer)[3:].strip(), html.unescape(why).strip())
        for fraction, answer, why in box.options
    }
    assert options == {1: ("Yes\\", ""), 0: (f"No {AWKWARD}".replace("~", "∼"), AWKWARD + "\\")}


def test_exporting_again_keeps_the_variants_and_a_long_question_is_refused(course):
    codes = []
    for count in (2, 3):
        grader.export(course.path, to="moodle", variants=count)
        codes.append(re.findall(CODE, (course / "instructor/moodle.xml").read_text(encoding="utf-8")))
    assert codes[1][:2] == codes[0]
    course.assign(problems=[{"use": "building-stories", "generate": {"n": 700}}])
    assert "too long for Canvas" in refusal(grader.export, course.path, to="canvas", variants=1, reissue=True)


def graded_report(course, header, *rows):
    with (course / "report.csv").open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return grader.grade(course.path, course / "report.csv", pdf=True)


MOODLE = [
    "Last name",
    "First name",
    "ID number",
    "Email address",
    "State",
    "Started on",
    "Completed",
    "Grade/10.00",
]
ANN = ["Ash", "Ann", "s1", "ann@example.edu", "Finished", "", "5 October 2026  6:31 PM", "1.00"]
CANVAS = ["name", "id", "sis_id", "section", "section_id", "section_sis_id", "submitted", "attempt"]
BEN = ["Ben Birch", "5012", "s2", "A", "77", "", "2026-10-05 18:31:58 UTC", "1"]
TOTALS = ["n correct", "n incorrect", "score"]


def cloze_cell(*boxes):
    return "; ".join(f"part {number}: {box}" for number, box in enumerate(boxes, start=1))


@pytest.fixture
def two(course):
    predictions = [{"ask": "prediction", "at": at} for at in (800, 400)]
    course.own_problem(data=BUILDINGS, parts=["slope", "equation", *predictions])
    course.assign(problems=["own.yaml", {"use": "coaster-speed", "parts": ["slope"]}])
    return course


def test_the_round_trip_through_moodle_gives_follow_through(two):
    grader.export(two.path, to="moodle", variants=3)
    first, *_, last = moodle_questions(two / "instructor/moodle.xml")
    slope = f"{float(last[2][0].options[0][1].partition(':')[0]):.3f}"
    cells = [
        cloze_cell("0,075", "0.075", "-6.317", "53.683", "meaningful", "0", "not meaningful"),
        cloze_cell(slope),
    ]
    row = [*ANN, without_tags(first[1]), cells[0], without_tags(last[1]), cells[1]]
    unfinished = ["Birch", "Ben", "s2", "", "In progress", "", "-", "-", *row[8:]]
    graded = graded_report(
        two, [*MOODLE, "Question 1", "Response 1", "Question 2", "Response 2"], row, unfinished
    )
    verdicts = [mark["verdict"] for mark in two.marks("s1").values()]
    assert verdicts == ["wrong", "follow-through", "follow-through", "correct", "correct"]
    assert (two.scores(), "never finished" in str(graded.results.held[0])) == (
        {"s1": "4", "s2": "", "s3": ""},
        True,
    )
    assert "Tick 'question text'" in refusal(
        graded_report, two, [*MOODLE, "Response 1", "Response 2"], [*ANN, *cells]
    )


def test_the_round_trip_through_canvas_needs_no_roster(two):
    (two / "roster.csv").unlink()
    grader.export(two.path, to="canvas", variants=2)
    questions = list(canvas_questions(canvas_package(two / "instructor/canvas.zip")[0]))
    columns = [
        cell for n, (text, _) in enumerate(questions) for cell in (f"90{n}: {without_tags(text)}", "4.0")
    ]
    answers = [
        "",
        "",
        r"0\,065,0.065,0.465,,not meaningful",
        "3.0",
        "",
        "",
        max(questions[3][1]["box2a0"]),
        "1.0",
    ]
    graded_report(two, [*CANVAS, *columns, *TOTALS], [*BEN, *answers, "1", "1", "4.0"])
    assert [mark["verdict"] for mark in two.marks("s2").values()] == [
        "correct",
        "correct",
        "blank",
        "correct",
        "correct",
    ]


@pytest.mark.parametrize("versions", [None, 3])
def test_answer_sheets_hold_no_data_and_are_marked_on_the_student_s_own_sheet(course, versions):
    codes = course.build(versions=versions).codes
    owners = ["C", "B"] if versions else ["s1", "s2"]
    ann, ben = ([*([codes[owner]] if versions else []), *course.key()[owner].values()] for owner in owners)
    for lms in ("moodle", "canvas"):
        grader.export(course.path, to=lms, answer_sheet=True)
    ((_, text, boxes, _),) = moodle_questions(course / "instructor/moodle-answer-sheet.xml")
    assert (len(boxes), re.findall(r"\d\w*", without_tags(text))) == (
        len(ann),
        ["1a", "1b", "1c", "1d", "1e"],
    )
    graded_report(course, [*MOODLE, "Response 1"], [*ANN, cloze_cell(*ann)])
    questions = canvas_questions(canvas_package(course / "instructor/canvas-answer-sheet.zip")[0])
    columns = [
        cell for n, (text, _) in enumerate(questions) for cell in (f"90{n}: {without_tags(text)}", "0.0")
    ]
    graded_report(
        course,
        [*CANVAS, *columns, *TOTALS],
        [*BEN, *(cell for typed in ben for cell in (typed, "0.0")), 0, 5, 0],
    )
    assert course.scores() == {"s1": "5", "s2": "5", "s3": ""}


def test_problems_set_as_separate_quizzes_add_up(two):
    grader.export(two.path, to="moodle", variants=1)
    first, second = moodle_questions(two / "instructor/moodle.xml")
    header = [*MOODLE, "Question 1", "Response 1"]
    graded = graded_report(two, header, [*ANN, without_tags(first[1]), cloze_cell("0.065", *[""] * 6)])
    assert any("only 1 of the 2 problems" in note for note in graded.notes)
    slope = f"{float(second[2][0].options[0][1].partition(':')[0]):.3f}"
    graded_report(two, header, [*ANN, without_tags(second[1]), cloze_cell(slope)])
    assert two.scores()["s1"] == "2"
