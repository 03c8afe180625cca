"""From what the instructor asks for to the decision that it means. Nothing here records anything."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from grader.answers.readings import Chosen
from grader.course.assignments.policy import read_deadline
from grader.course.grading.checking import reading_of
from grader.course.grading.class_results import result_of
from grader.course.grading.gradebook import Gradebook
from grader.course.model.decisions import Decision
from grader.course.model.results import points_text
from grader.course.model.sheets import Exercise, Sheet
from grader.course.model.students import Student
from grader.course.roster.headers import part_label
from grader.course.submissions.assign_submissions import Assigner
from grader.errors import InputError, did_you_mean
from grader.solver.exact import Number
from grader.text.labels import Label

MOST_ADJUSTED = 10_000
Question = tuple[Exercise, int]  # a part, by its position in its problem on one sheet


def on_row(
    book: Gradebook, row: int, student: str = "", version: str = "", discard: bool = False, time: str = ""
) -> Decision:
    if (work := book.record.submissions.get(row)) is None:
        raise InputError.of(
            "unknown-row",
            f"There is no row {row}.",
            "'grader override --list --student ID' gives a student's rows.",
        )
    if sum(map(bool, (student and not discard, discard, time))) != 1:
        raise InputError.of(
            "bad-options", f"Say what to do with row {row}.", "Give one of --student, --discard and --time."
        )
    holder = work.placement.person
    if discard:
        if student and holder and book.named(student).key != book.record.people.known_as(holder):
            raise InputError.of(
                "not-their-row",
                f"Row {row} is not {book.named(student)}'s, but {book.record.people.get(holder)}'s.",
            )
        return Decision("discard", holder, row=row)
    if time:
        return Decision("time", holder, row=row, value=_moment(time).replace(microsecond=0).isoformat())
    if version and version.upper() not in book.record.sheets.versions:
        raise InputError.of("unknown-version", f"There is no version {version}.")
    had_it = holder if work.placement.state == "counted" else 0
    return Decision(
        "assign", Assigner(book).student_named(student).key, had_it, row=row, value=version.upper()
    )


def on_student(
    book: Gradebook, who: str, withdraw: bool, extension: str, excuse: bool, merge: str, large_print: bool
) -> Decision:
    """The decision about a student that the options ask for. With none set, it is to give a new link."""
    student = _named(book, who)
    if withdraw:
        if not book.file_of(student).counted:
            raise InputError.of("no-work", f"{student} has no work that counts.")
        return Decision("withdraw", student.key)
    if extension:
        return extension_for(book, student, extension)
    if merge:
        if (other := book.named(merge)).key == student.key:
            raise InputError.of("already-merged", f"'{merge}' and '{who}' are one person already: {student}.")
        return Decision("merge", student.key, other.key)
    if large_print:
        return Decision("large-print", student.key, value="yes")
    return Decision("excuse", student.key, value="yes") if excuse else Decision("new-link", student.key)


def adjustment(book: Gradebook, who: str, points: Number) -> Decision:
    """A decision to add points to the student's total, in place of any earlier adjustment."""
    student = _named(book, who)
    _sheet_of(book, student)
    if abs(points) > MOST_ADJUSTED:
        raise InputError.of("over-limit", f"An adjustment can be up to {MOST_ADJUSTED:,} points either way.")
    return Decision("adjust", student.key, credit=points)


def extension_for(book: Gradebook, student: Student, text: str) -> Decision:
    until = _moment(text)
    book.note_zone()
    return Decision("extension", student.key, value=until.isoformat())


def extension_notes(book: Gradebook, person: int) -> list[str]:
    file = book.file_of(book.record.people.get(person))
    exercises = book.record.sheets.read(file.current_sheet).exercises if file.current_sheet else ()
    if not book.record.access.seen_by(file.keys).isdisjoint(exercise.numbers_id for exercise in exercises):
        return [
            "They have seen their solutions online, so that sheet stays closed. A retake gives fresh numbers."
        ]
    shown = {identity for identity, _, _ in book.record.access.sightings()}
    if any(exercise.variant.numbers.identity in shown for exercise in exercises):
        return ["A classmate with the same numbers has seen the solutions online. Consider a retake instead."]
    return []


def on_answer(book: Gradebook, who: str, part: str, points: Number, only_words: bool = False) -> Decision:
    student, label = _named(book, who), _label(book, part)
    result, sheet = result_of(book.record, student), _sheet_of(book, student)
    exercise, position = sheet.locate(label)
    index = exercise.variant.parts[position].index
    if only_words and not exercise.variant.parts[position].answer.is_in_words:
        raise InputError.of(
            "not-in-words", f"Part {label} is not answered in words, so it is marked from its answer."
        )
    most = Number(exercise.template.parts[index].points)
    if not most or not 0 <= points <= most:
        raise InputError.of(
            "bad-value", f"Part {label} is worth {points_text(most)}, so give from 0 to that."
        )
    typed = next((found.typed for found in result.parts if found.label == label), "") if result else ""
    return Decision(
        "mark",
        student.key,
        sheet=sheet.entry.serial,
        variant=exercise.variant_id,
        part_id=exercise.part_ids[index],
        part=label,
        typed=typed,
        credit=points / most,
    )


def on_class(book: Gradebook, part: str, problem: str, drop: bool, accept: str, who: str) -> Decision:
    label, student = _label(book, part), book.named(who) if who else None
    if student:
        questions: Iterator[Question] = iter([_sheet_of(book, student).locate(label)])
    else:
        questions = _questions(book, label, _problem_at(book, label, problem))
    exercise, position = first = next(questions, None) or _not_on_any_sheet(label)
    index = exercise.variant.parts[position].index
    is_shuffled = len(exercise.template.shuffled_with(index)) > 1
    if student and not (accept or is_shuffled):
        raise InputError.of(
            "for-the-class",
            "Dropping and crediting are for the whole class.",
            "For one student, use --points.",
        )
    others = list(questions) if accept or is_shuffled else []
    if any(other.variant.parts[place].index != index for other, place in others):
        raise InputError.of(
            "whose-part",
            f"The predictions are shuffled, so {label} is not one question on every sheet.",
            f"Add --student ID to say whose {label} you mean; the decision then applies to that question.",
        )
    unshuffled = str(Label(exercise.number, index))
    decision = Decision("drop" if drop else "credit", part_id=exercise.part_ids[index], part=unshuffled)
    return _accepting(decision, accept, first, others, student) if accept else decision


def _accepting(
    decision: Decision, answer: str, first: Question, others: list[Question], student: Student | None
) -> Decision:
    """An answer is accepted only on the numbers for which the instructor has judged it."""
    exercise, position = first
    part = exercise.variant.parts[position]
    parts = [(other, other.variant.parts[place]) for other, place in others]
    if part.options:
        reading = reading_of(exercise, position, answer)
        if not isinstance(reading, Chosen) or (others and len(answer.strip("(). ")) == 1):
            raise InputError.of(
                "whose-option",
                f"The options of {decision.part} are shuffled.",
                "Give the option's words, or its letter with --student.",
            )
        answer, right = part.options[reading.index].key, part.options[part.correct].key
        # With the same right option on every sheet, the choice does not rest on anyone's numbers.
        if not student and all(other.options[other.correct].key == right for _, other in parts):
            return replace(decision, action="accept", value=answer)
    if any(other.numbers_of(theirs) != exercise.numbers_of(part) for other, theirs in parts):
        raise InputError.of(
            "whose-numbers",
            f"Students have different numbers for {decision.part}, so no one answer is right for them all.",
            "Add --student ID to accept it from everyone who has that student's numbers.",
        )
    return replace(
        decision,
        action="accept",
        person=student.key if student else 0,
        variant=exercise.variant_id,
        value=answer,
    )


def _problem_at(book: Gradebook, label: str, problem: str) -> str:
    number, places = Label.parse(label).number, book.edition.candidates
    if number > len(places):
        _not_on_any_sheet(label)
    names = [found.name for found in places[number - 1]]
    if (problem or len(names) > 1) and problem not in names:
        raise InputError.of(
            "which-problem",
            f"It is not clear which problem's {label} is meant.",
            f"Say with --problem. {did_you_mean(problem, names)}",
        )
    return problem or names[0]


def _questions(book: Gradebook, label: str, problem: str) -> Iterator[Question]:
    """What each sheet of the latest edition prints under that label, where it has that problem."""
    sheets, (number, position) = book.record.sheets, Label.parse(label)
    for variant_id in sheets.variants_of(book.record.editions.numbers[-1], problem):
        exercise = sheets.exercise(variant_id, number)
        if position < len(exercise.variant.parts):
            yield exercise, position


def _not_on_any_sheet(label: str) -> Question:
    raise InputError.of(
        "old-part", f"The newest sheets have no part {label}.", "Mark it for each student, with --points."
    )


def _named(book: Gradebook, who: str) -> Student:
    if not who.strip():
        raise InputError.of("missing-value", "Say which student.", "Give their ID with --student.")
    return book.named(who)


def _sheet_of(book: Gradebook, student: Student) -> Sheet:
    """The problems that the student is marked on."""
    if (result := result_of(book.record, student)) and result.sheet:
        return book.marked_sheet(result)
    if entry := book.file_of(student).current_sheet:
        return book.record.sheets.read(entry)
    raise InputError.at(None, "not-built", f"{student} has no worksheet yet.", "Run 'grader build'.")


def _label(book: Gradebook, part: str) -> str:
    editions = book.record.editions
    labels = list(dict.fromkeys(label for number in editions.numbers for label in editions[number].labels))
    if (label := part_label(part)) is None or label not in labels:
        raise InputError.of(
            "unknown-part", f"The parts are {', '.join(labels)}.", "Name one part with --part."
        )
    return label


def _moment(text: str) -> datetime:
    try:
        return read_deadline(text)
    except ValueError as error:
        raise InputError.of("bad-date", f"{error}.") from None
