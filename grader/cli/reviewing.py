"""Going through answers in the terminal, with one key for each decision or component."""

import sys
from pathlib import Path

import typer

import grader
from grader.answers.marks import with_evidence
from grader.api.opening import having_recorded
from grader.api.outcome import count, typed_path
from grader.api.results import refresh_results
from grader.api.review import Doubt, comments_on, earlier_answers, settle
from grader.cli.output import columns, report, say
from grader.course.model.results import LONGEST_QUOTE, points_text
from grader.errors import InputError

CREDITS = {"c": "1", "h": "0.5", "w": "0"}
KEYS = "[c]orrect  [h]alf  [w]rong  [r]ead as...  co[m]ment  [s]kip  [u]ndo  [q]uit"
RUBRIC_KEYS = "a number ticks or unticks  [Enter] save  [c]orrect  [w]rong  co[m]ment  [s]kip  [u]ndo  [q]uit"
MOST_NAMED = 6
_STATES = {"earned": "", "missing": "missing", "false": "not right", "unsure": "not sure"}


def review_all(folder: Path, settled: bool) -> None:
    doubts = grader.review(folder, settled=settled)
    made: list[list[int]] = []  # the decisions on each group passed so far
    while len(made) < len(doubts):
        screen = _Screen(folder, doubts[len(made)])
        screen.show(f"{len(made) + 1} of {len(doubts)}")
        if (key := screen.final_key()) == "q":
            break
        if key == "u":
            grader.undo(folder, made.pop() if made else [])
            continue
        try:
            made.append([] if key == "s" else screen.settle(key))
        except InputError as error:
            say(str(error), colour="red")
    if any(made):
        with having_recorded(
            f"Made {count(sum(map(len, made)), 'decision')}.", f"grader grade {typed_path(folder)}"
        ):
            report(refresh_results(folder))
    elif doubts:
        say("Nothing was decided.")
    else:
        say(
            "No written answer has a mark yet."
            if settled
            else "No typed answer awaits review. Scans are confirmed in grader serve."
        )


class _Screen:
    """One group of answers, with the ticks and the comment that it has so far."""

    def __init__(self, folder: Path, doubt: Doubt) -> None:
        self.folder, self.doubt, self.first = folder, doubt, doubt.group.first
        self.components = self.first.mark.components
        self.earned = {component.name for component in self.components if component.state == "earned"}
        self.has_spare = any(component.is_spare for component in self.components)
        self.has_false = any(
            component.is_spare and component.state == "false" for component in self.components
        )
        self.comment = self.first.comment

    def show(self, place: str) -> None:
        group, mark = self.doubt.group, self.first.mark
        students = [str(result.student) for result, _ in group.answers]
        more = f" and {len(students) - MOST_NAMED} more" if len(students) > MOST_NAMED else ""
        say(f"\n{place}. Part {self.first.label}: {self.doubt.question}", bold=True)
        pieces = with_evidence(self.first.typed[:LONGEST_QUOTE], self.components)
        rows = [
            ("From", ", ".join(students[:MOST_NAMED]) + more),
            ("Typed", "".join(f"[{text}]" if numbers else text for text, numbers in pieces)),
            ("Key", self.first.key if self.first.likeness else "; ".join(group.keys[:MOST_NAMED])),
            *(
                (f"Their {part.label}", f"{part.typed} ({part.mark.verdict})")
                for _, part in earlier_answers(self.folder, self.doubt)
            ),
            ("Doubt", mark.feedback)
            if mark.verdict == "review"
            else ("Mark", f"{points_text(self.first.points)} of {points_text(self.first.out_of)}"),
        ]
        if self.first.scan:
            rows.append(("Ink", "See it on the Review page of grader serve."))
        columns(rows, indent="  ")
        self._show_rubric()
        say(
            f"{RUBRIC_KEYS}{'  [f] something is false' if self.has_spare else ''}"
            if self.components
            else KEYS
        )

    def _show_rubric(self) -> None:
        rows = [
            (
                f"{number} [{'x' if c.name in self.earned else ' '}]",
                c.title,
                f"{_STATES[c.state]} {c.quoted(self.first.typed)}".strip(),
            )
            for number, c in enumerate(self.components, start=1)
        ]
        if self.has_spare:
            rows.append((f"f [{'x' if self.has_false else ' '}]", "Something in it is false", ""))
        columns(rows, indent="  ")

    def final_key(self) -> str:
        """Takes ticks and a comment, until a key settles the answer or leaves it."""
        digits = {str(number): component.name for number, component in enumerate(self.components, start=1)}
        final = ("\n", "c", "w", "s", "u", "q") if self.components else (*CREDITS, "r", "s", "u", "q")
        while (key := _key()) not in final:
            if key in digits:
                self.earned ^= {digits[key]}
                self._show_rubric()
            elif key == "f" and self.has_spare:
                self.has_false = not self.has_false
                self._show_rubric()
            elif key == "m":
                self._take_comment()
        return key

    def _take_comment(self) -> None:
        earlier = dict(enumerate(comments_on(self.folder, self.doubt), start=1))
        columns([(str(number), comment) for number, comment in earlier.items()], indent="  ")
        typed = typer.prompt(
            "Comment, or the number of one above" if earlier else "Comment", "", show_default=False
        )
        self.comment = earlier.get(int(typed), typed) if typed.isdecimal() else typed.strip()

    def settle(self, key: str) -> list[int]:
        if not self.components:
            read_as = typer.prompt("Read it as") if key == "r" else ""
            return settle(
                self.folder, self.doubt, credit=CREDITS.get(key), read_as=read_as, comment=self.comment
            )
        earned = {"c": {component.name for component in self.components}, "w": set()}.get(key, self.earned)
        return settle(self.folder, self.doubt, earned=earned, has_false=self.has_false, comment=self.comment)


def _key() -> str:
    key = typer.getchar() if sys.stdin.isatty() else sys.stdin.read(1) or "q"
    return key.lower().replace("\r", "\n")
