"""Random terms of roster edits, imports, reissues, retakes, decisions and undos, against a model of the rules."""

import shutil
from collections import Counter
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import grader
from tests.support import GENERATED, Course, rows_of, write_rows

NAMES = ["Ann Ash", "Ben Birch", "Cy Cedar", "Di Dogwood", "Ed Elm"]
SPELLINGS = ["%Y-%m-%d %H:%M:%S", "%Y/%m/%d %I:%M:%S %p UTC", "%d %B %Y %H:%M"]
ASKS = ["slope", "intercept", "r"]
LABELS = ["1a", "1b", "1c", "2a", "2b"]

someone = st.integers(0, len(NAMES) - 1)
cells = st.lists(st.sampled_from(["right", "right", "wrong", "blank", "unreadable"]), min_size=5, max_size=5)


class Term(RuleBasedStateMachine):
    """People are known here by their names, which never change."""

    def __init__(self):
        super().__init__()
        self.scratch = Path(mkdtemp())
        self.course = Course(self.scratch / "hw")
        self.ids = {name: f"1000{number}" for number, name in enumerate(NAMES[:3])}
        self.fresh = count(20000, 111)
        self.clock = datetime(2026, 10, 13)
        self.form = []  # every row so far: its time, its sender's address and ID, and its answers
        self.acknowledged = Counter()
        self.expected = {}  # the answer that stands to each ask of each person, while nothing obscures it
        self.scores = {}
        self.touched = set()

    def teardown(self):
        shutil.rmtree(self.scratch)

    @initialize(keep=st.sampled_from(["last", "last", "best", "first"]))
    def start(self, keep):
        self.keep, self.asks, self.places = keep, ASKS, 3
        self.course.assign(keep=keep, due="2026-10-15", timezone="UTC", late_penalty=0.5)
        self.write_problems()
        self.write_roster()
        self.course.build()
        self.touched = set(self.ids)

    def write_problems(self):
        self.course.own_problem(**GENERATED, parts=self.asks)
        second = {"use": "building-stories", "parts": ["mean-x", "mean-y"], "round": self.places}
        self.course.assign(problems=["own.yaml", second])

    def write_roster(self):
        rows = [{"student": id_, "name": name, "email": address(name)} for name, id_ in self.ids.items()]
        write_rows(self.course / "roster.csv", rows)

    def pick(self, number):
        return list(self.ids)[number % len(self.ids)]

    def results(self, folder=None, **options):
        graded = grader.grade(folder or self.course.path, pdf=False, **options)
        return {result.student.name: result for result in graded.results.students}

    def earned(self):
        """A zero for missing work is left out, since any held row may keep it back."""
        return {
            name: result.attempt and (result.score, result.out_of) for name, result in self.results().items()
        }

    @precondition(lambda self: len(self.ids) < len(NAMES))
    @rule()
    def enrol(self):
        name = NAMES[len(self.ids)]
        self.ids = {name: str(next(self.fresh)), **self.ids}
        self.write_roster()
        assert self.course.build().new == [self.ids[name]]
        self.touched = {name}

    @rule(who=someone)
    def correct_an_id(self, who):
        key = self.course.key()[self.ids[self.pick(who)]]
        self.ids[self.pick(who)] = str(next(self.fresh))
        self.write_roster()
        assert self.course.build().new == []
        assert self.course.key()[self.ids[self.pick(who)]] == key

    def send(self, name, given_id, kinds):
        key = [row for row in rows_of(self.course / "instructor/key.csv") if row["student"] == self.ids[name]]
        self.clock += timedelta(hours=9)
        other = {"wrong": str(next(self.fresh)), "blank": "", "unreadable": "steep"}
        answers = {row["part"]: other.get(kind, row["answer"]) for row, kind in zip(key, kinds, strict=True)}
        if not any(answers.values()):
            return {}
        self.form.append(
            (self.clock, {"Email": address(name), "student": given_id, "code": key[0]["code"], **answers})
        )
        assert self.download(SPELLINGS[0], "form.csv") == 1
        self.acknowledged[tuple(answers.items())] += 1
        return {row["ask"]: answers[row["part"]] for row in key if answers[row["part"]]}

    def download(self, spelling, name):
        rows = [{"Timestamp": moment.strftime(spelling), **row} for moment, row in self.form]
        return self.course.grade(*rows, name=name).new_submissions

    @rule(who=someone, kinds=cells)
    def hand_in_or_correct(self, who, kinds):
        name = self.pick(who)
        sent = self.send(name, self.ids[name], kinds)
        if sent and grader.submissions(self.course.path, self.ids[name])[-1].placement.state == "counted":
            self.expected[name] = self.expected.get(name, {}) | sent
            self.touched = {name}

    @rule(who=someone, kinds=cells)
    def mistype_an_id_as_a_classmate_s(self, who, kinds):
        self.send(self.pick(who), self.ids[self.pick(who + 1)], kinds)

    @precondition(lambda self: self.form)
    @rule(spelling=st.sampled_from(SPELLINGS), name=st.sampled_from(["form.csv", "form (1).csv"]))
    def import_again(self, spelling, name):
        assert self.download(spelling, name) == 0

    @rule(order=st.permutations(ASKS), changes_second=st.booleans())
    def reissue(self, order, changes_second):
        self.asks, self.places = order, 7 - self.places if changes_second else self.places
        self.write_problems()
        self.course.build(reissue=True)
        if changes_second:
            self.expected = {name: without_second(answers) for name, answers in self.expected.items()}

    @rule(who=someone)
    def retake(self, who):
        grader.retake(self.course.path, self.ids[self.pick(who)], pdf=False)
        self.expected.pop(self.pick(who), None)

    @rule(
        action=st.sampled_from(
            ["points", "drop", "credit", "assign", "discard", "withdraw", "extension", "merge", "review"]
        ),
        who=someone,
        label=st.sampled_from(LABELS),
        row=st.integers(0, 50),
        is_undone=st.booleans(),
    )
    def decide(self, action, who, label, row, is_undone):
        name, before, known = self.pick(who), self.earned(), grader.decisions(self.course.path)
        student, row = self.ids[name], row % len(self.form) + 1 if self.form else 0
        holders = {
            n
            for n, id_ in self.ids.items()
            if row in (w.number for w in grader.submissions(self.course.path, id_))
        }
        options, touched = {
            "points": ({"student": student, "part": label, "points": "0.5"}, {name}),
            "drop": ({"part": label, "drop": True}, set(self.ids)),
            "credit": ({"part": label, "credit": True}, set(self.ids)),
            "assign": ({"row": row, "student": student}, {name, *holders}),
            "discard": ({"row": row, "discard": True}, holders),
            "withdraw": ({"student": student, "withdraw": True}, {name}),
            "extension": ({"student": student, "extension": "2026-12-01"}, {name}),
            "merge": ({"student": student, "merge": self.ids[self.pick(who + 1)]}, set()),
            "review": ({}, set()),
        }[action]
        if action == "review":
            for doubt in grader.review(self.course.path)[:1]:
                grader.settle(self.course.path, doubt, credit=1)
                touched = {result.student.name for result, _ in doubt.group.answers}
        elif (row or "row" not in options) and (action != "withdraw" or self.has_counted_work(student)):
            self.course.override(**options)
        if is_undone or action == "merge":
            grader.undo(self.course.path, grader.decisions(self.course.path).keys() - known.keys())
            assert self.earned() == before
            return
        self.touched = touched
        if action in ("assign", "discard", "withdraw"):
            self.expected = {name: answers for name, answers in self.expected.items() if name not in touched}

    def has_counted_work(self, student):
        return any(
            work.placement.state == "counted" for work in grader.submissions(self.course.path, student)
        )

    @precondition(lambda self: grader.decisions(self.course.path))
    @rule(which=st.integers(0, 50))
    def undo_an_earlier_decision(self, which):
        made = grader.decisions(self.course.path)
        self.course.override(undo_number=list(made)[which % len(made)])
        self.course.build()
        self.touched, self.expected = set(self.ids), {}

    @invariant()
    def no_acknowledged_answer_is_gone(self):
        rows = {w.number: w for id_ in self.ids.values() for w in grader.submissions(self.course.path, id_)}
        assert Counter(tuple(work.submission.answers.items()) for work in rows.values()) == self.acknowledged
        results = self.results()
        for name, answers in self.expected.items() if self.keep == "last" else ():
            assert answers.items() <= {part.part.ask: part.typed for part in results[name].parts}.items()

    @invariant()
    def no_untouched_score_has_moved(self):
        earned = self.earned()
        assert earned.keys() == self.ids.keys()
        for name in earned.keys() - self.touched:
            assert earned[name] == self.scores[name]
        self.scores, self.touched = earned, set()

    @invariant()
    def stored_marks_equal_marking_from_scratch(self):
        copy = shutil.copytree(self.course.path, self.scratch / "copy")
        assert self.results(copy, remark=True) == self.results()
        shutil.rmtree(copy)


def address(name):
    return f"{name.split()[0].lower()}@example.edu"


def without_second(answers):
    return {ask: text for ask, text in answers.items() if ask in ASKS}


TestTerm = Term.TestCase
TestTerm.settings = settings(
    max_examples=8,
    stateful_step_count=20,
    derandomize=True,
    database=None,
    phases=[Phase.generate],  # shrinking a term takes minutes
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
