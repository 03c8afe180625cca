"""A Canvas quiz, as a QTI 1.2 package."""

import io
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from hashlib import blake2s
from html import escape
from string import ascii_uppercase
from xml.etree.ElementTree import Element
from zipfile import ZIP_DEFLATED, ZipFile

from grader.answers.types.prediction import EXTRAPOLATION, NOT_MEANINGFUL
from grader.course.model.sheets import Sheet
from grader.documents.html import html_with_tex
from grader.errors import InputError
from grader.lms.bank import CODE_PROMPT, NEVER_TYPED, Pages, Slot, framed, slots
from grader.lms.spellings import spellings
from grader.lms.xml_files import add, xml_bytes
from grader.text.labels import is_label

MAX_QUESTION_CHARACTERS = 16_384  # Canvas replaces a longer question with an error
_FILES = "%24IMS-CC-FILEBASE%24/images"
_NOTICE = "Your instructor marks this quiz afterward. Any score that Canvas shows for it is not your grade."


def _item(
    parent: Element, ident: str, title: str, kind: str, points: Decimal, html: str
) -> tuple[Element, Element]:
    """Adds a question, and returns its presentation and response processing for the caller to fill."""
    item = add(parent, "item", ident=ident, title=title)
    metadata = add(item, "itemmetadata/qtimetadata")
    for label, entry in (("question_type", kind), ("points_possible", points)):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", label)
        add(field, "fieldentry", entry)
    presentation, processing = add(item, "presentation"), add(item, "resprocessing")
    add(presentation, "material/mattext", html, texttype="text/html")
    add(processing, "outcomes/decvar", varname="SCORE", vartype="Decimal", minvalue="0", maxvalue="100")
    return presentation, processing


def _score(processing: Element, response: str, value: str, action: str, share: float) -> None:
    condition = add(processing, "respcondition")
    add(condition, "conditionvar/varequal", value, respident=response)
    add(condition, "setvar", f"{share:.2f}", varname="SCORE", action=action)


def _blank(slot: Slot, box: int) -> str:
    return f"box{slot.label}{box}"


def _inputs(slot: Slot) -> str:
    boxes = framed(slot, [f"[{_blank(slot, box)}]" for box in slot.blanks])
    if options := slot.question.fields.options:
        listed = "".join(
            f"{letter}. {html_with_tex(text)}<br>"
            for letter, text in zip(ascii_uppercase, options, strict=False)
        )
        return f"{listed}Type the letter: {boxes}"
    hints = {
        NOT_MEANINGFUL: "or type: not meaningful",
        EXTRAPOLATION: "to warn, type like: 12.3, extrapolation",
    }
    return boxes + "".join(f" ({hints[tick]})" for tick in slot.question.fields.ticks)


def _variant(group: Element, quiz: str, sheet: Sheet, files: dict[str, str]) -> None:
    pages = Pages(sheet, _FILES)
    exercise, parts = pages.exercise, list(slots(pages.exercise))
    html = pages.question([_inputs(slot) for slot in parts])
    if len(html) > MAX_QUESTION_CHARACTERS:
        raise InputError.at(
            None,
            "too-long-for-canvas",
            f"{exercise.name} is too long for Canvas, whose limit is {MAX_QUESTION_CHARACTERS:,} characters.",
            "Give it fewer points or parts, or print it and use --answer-sheet.",
        )
    ident = f"{quiz}_{pages.code.replace('-', '')}"
    title = f"Problem {exercise.number}, set {pages.code}"
    presentation, processing = _item(
        group, ident, title, "fill_in_multiple_blanks_question", exercise.template.total_points, html
    )
    condition = add(processing, "respcondition", **{"continue": "Yes"})
    add(condition, "conditionvar/other")
    add(condition, "displayfeedback", feedbacktype="Response", linkrefid="general_fb")
    blanks = [(_blank(slot, box), spellings(slot, box)) for slot in parts for box in slot.blanks]
    for name, accepted in blanks:
        response = add(presentation, "response_lid", ident=f"response_{name}")
        add(response, "material/mattext", name)
        labels = add(response, "render_choice")
        for number, text in enumerate(accepted):
            add(
                add(labels, "response_label", ident=f"{name}_{number}"),
                "material/mattext",
                text,
                texttype="text/plain",
            )
        _score(processing, f"response_{name}", f"{name}_0", "Add", 100 / len(blanks))
    add(
        add(group[-1], "itemfeedback", ident="general_fb"),
        "flow_mat/material/mattext",
        pages.solution(),
        texttype="text/html",
    )
    files.update(pages.files)


def question_bank(title: str, identity: str, problems: Mapping[int, Iterable[Sheet]]) -> bytes:
    """A group for each problem, from which Canvas picks one variant."""
    package = _Package(title, identity)
    for number, sheets in problems.items():
        group = add(package.section, "section", ident=f"{package.ident}_{number}", title=f"Problem {number}")
        selection, points = add(group, "selection_ordering/selection"), Decimal(0)
        for sheet in sheets:
            _variant(group, package.ident, sheet, package.images)
            points = max(points, sheet.exercises[0].template.total_points)
        add(selection, "selection_number", 1)
        add(selection, "selection_extension/points_per_item", points)
        package.points += points
    return package.zipped("Type each answer to the places asked, with no units. " + _NOTICE)


def answer_sheet(title: str, identity: str, labels: Sequence[str]) -> bytes:
    """A question of one box for each of `labels`, so that each has a column of its own in the report."""
    package = _Package(f"{title}: answers", identity)
    for label in labels:
        text = f"<p>{escape(label if is_label(label) else CODE_PROMPT)}</p>"
        presentation, processing = _item(
            package.section, f"{package.ident}_{label}", label, "short_answer_question", Decimal(0), text
        )
        response = add(presentation, "response_str", ident="response1", rcardinality="Single")
        add(response, "render_fib/response_label", ident="answer1", rshuffle="No")
        _score(processing, "response1", NEVER_TYPED, "Set", 100)
    return package.zipped(
        "Copy the answers from your worksheet. Type an equation whole, and a choice as its letter. " + _NOTICE
    )


class _Package:
    def __init__(self, title: str, identity: str) -> None:
        # Canvas overwrites whatever was imported before under the same identifier.
        self.title = title
        self.ident = f"g{blake2s(identity.encode(), digest_size=12).hexdigest()}"
        self.root = Element("questestinterop", xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2")
        self.section = add(
            add(self.root, "assessment", ident=self.ident, title=title), "section", ident="root_section"
        )
        self.images: dict[str, str] = {}
        self.points = Decimal(0)

    def _settings(self, description: str) -> Element:
        """Canvas's own score is hidden, and counts for nothing."""
        quiz = Element("quiz", identifier=self.ident, xmlns="http://canvas.instructure.com/xsd/cccv1p0")
        shared = {"title": self.title, "points_possible": self.points}
        own = {
            "quiz_type": "assignment",
            "hide_results": "always",
            "show_correct_answers": "false",
            "allowed_attempts": 1,
        }
        for tag, value in (
            shared | own | {"description": f"<p>{description}</p>", "shuffle_answers": "false"}
        ).items():
            add(quiz, tag, value)
        assignment = add(quiz, "assignment", identifier=f"{self.ident}_assignment")
        hidden = {"omit_from_final_grade": "true", "post_policy/post_manually": "true"}
        for tag, value in (
            shared | hidden | {"quiz_identifierref": self.ident, "submission_types": "online_quiz"}
        ).items():
            add(assignment, tag, value)
        return quiz

    def zipped(self, description: str) -> bytes:
        quiz = f"{self.ident}/{self.ident}.xml"
        settings = f"{self.ident}/assessment_meta.xml"
        manifest = Element(
            "manifest",
            identifier=f"{self.ident}_manifest",
            xmlns="http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1",
        )
        add(manifest, "organizations")
        resources = add(manifest, "resources")
        resource = add(resources, "resource", identifier=self.ident, type="imsqti_xmlv1p2")
        add(resource, "file", href=quiz)
        add(resource, "dependency", identifierref=f"{self.ident}_0")
        others = {settings: "associatedcontent/imscc_xmlv1p1/learning-application-resource"}
        others |= {f"images/{name}": "webcontent" for name in self.images}
        for number, (path, kind) in enumerate(others.items()):
            add(
                add(resources, "resource", identifier=f"{self.ident}_{number}", type=kind, href=path),
                "file",
                href=path,
            )
        saved = io.BytesIO()
        with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
            for path, root in (
                ("imsmanifest.xml", manifest),
                (quiz, self.root),
                (settings, self._settings(description)),
            ):
                archive.writestr(path, xml_bytes(root))
            for name, content in self.images.items():
                archive.writestr(f"images/{name}", content)
        return saved.getvalue()
