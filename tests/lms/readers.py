"""Reads the exports back, and marks answers by each LMS's documented rules. It shares nothing with grader.lms."""

import html
import re
import zipfile
from dataclasses import dataclass
from xml.etree import ElementTree


@dataclass
class Box:
    weight: int
    kind: str
    options: list  # (fraction, answer, feedback)

    def mark(self, typed):
        """The first option that matches wins."""
        for fraction, answer, feedback in self.options:
            if self.kind != "NUMERICAL":
                fits = answer == typed
            else:
                centre, _, tolerance = answer.partition(":")
                fits = answer == "*" or abs(float(typed) - float(centre)) <= float(tolerance or 0) + 1e-12
            if fits:
                return fraction, feedback
        return 0, ""


def _unescaped(text):
    return html.unescape(text).replace("\\}", "}").replace("\\#", "#")


def _option(text):
    prefix = re.match(r"=|%([\d.]+)%|", text)
    answer, *feedback = re.split(r"(?<!\\)#", text[prefix.end() :], maxsplit=1)
    return (
        1 if prefix[0] == "=" else float(prefix[1] or 0) / 100,
        _unescaped(answer),
        _unescaped("".join(feedback)),
    )


def moodle_questions(path):
    """Each cloze question as (category, text without its boxes, boxes, element)."""
    embedded = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
    for question in ElementTree.parse(path).getroot():
        if question.get("type") == "category":
            category = question.findtext("category/text")
            continue
        text = question.findtext("questiontext/text")
        boxes = [
            Box(int(w), kind, [_option(o) for o in body.split("~")])
            for w, kind, body in embedded.findall(text)
        ]
        yield category, embedded.sub("_____", text), boxes, question


def canvas_package(path):
    with zipfile.ZipFile(path) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    manifest = ElementTree.fromstring(files["imsmanifest.xml"])
    assert {file.get("href") for file in manifest.iterfind(".//{*}file")} == files.keys() - {
        "imsmanifest.xml"
    }
    quiz, settings = (
        ElementTree.fromstring(files[r.find("{*}file").get("href")])
        for r in manifest.find("{*}resources")[:2]
    )
    return quiz, settings, files


def canvas_questions(quiz):
    """Each item as (text, {blank: the texts that it accepts})."""
    for item in quiz.iterfind(".//{*}item"):
        blanks = {
            blank.findtext("{*}material/{*}mattext"): {
                label.findtext("{*}material/{*}mattext").strip().lower()
                for label in blank.iterfind(".//{*}response_label")
            }
            for blank in item.iterfind(".//{*}response_lid")
        }
        yield item.findtext("{*}presentation/{*}material/{*}mattext"), blanks


def without_tags(text):
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", text)).split())
