"""Word files, read back with python-docx."""

import io
import re

import docx
import pytest
from docx.oxml.ns import nsdecls
from docx.oxml.parser import parse_xml
from PIL import Image

import grader
from grader.documents.word.maths import equation
from tests.support import SMALL, run
from tests.web.visitor import Instructor

SHEETS, KEY = "handout/worksheets.docx", "instructor/key.docx"


def opened(path):
    return docx.Document(str(path))


def words(document):
    return "".join(document.element.xpath("//w:t/text()"))


def edit(path):
    document = opened(path)
    document.add_paragraph("Good luck!")
    document.save(str(path))
    return path.read_bytes()


def outline(node):
    """As in f(num(a)den(b)), without properties."""
    name = node.tag.partition("}")[2]
    if name == "r":
        return node[-1].text.strip("\u200b")
    return "" if name.endswith("Pr") else f"{name}({''.join(map(outline, node))})"


def test_each_sheet_starts_a_page_and_is_headed_with_its_name_and_code(course):
    codes = course.build(docx=True).codes
    sections = opened(course / SHEETS).sections
    assert [section.header.paragraphs[0].text for section in sections] == [
        f"Homework 1\t{name} ({id_})  {codes[id_]}"
        for id_, name in [("s1", "Ann Ash"), ("s2", "Ben Birch"), ("s3", "Cy Cedar")]
    ]
    assert {section.start_type.name for section in sections} == {"ODD_PAGE"}


def test_the_tables_hold_each_students_data_and_key(course):
    course.build(docx=True)
    sheets, key = opened(course / SHEETS), opened(course / KEY)
    xs = [cell.text for table in sheets.tables for cell in table.rows[0].cells[1:]]
    assert xs == [x for rows in course.data().values() for _, x, _ in rows]
    for table, answers in zip(key.tables, course.key().values(), strict=True):
        assert {row.cells[0].text: row.cells[2].text.replace("−", "-") for row in table.rows[1:]} == answers


def test_the_command_writes_shared_versions(course):
    assert run("build", course.path, "--versions", 2, "--docx", "--no-pdf").returncode == 0
    assert re.findall("Version (.)\u2003Name and ID", words(opened(course / SHEETS))) == ["A", "B"]


@pytest.mark.parametrize("share", range(8))
def test_every_problem_in_the_bank_is_written(course, share):
    course.assign(problems=[entry.name for entry in grader.list_problems()][share::8])
    course.build(docx=True, versions=1)
    sheets = opened(course / SHEETS)
    labels = [p.text.partition("\t")[0] for p in sheets.paragraphs if p.style.name == "Question"]
    assert labels == list(course.key()["A"])
    assert "\\" not in "".join(sheets.element.xpath("//w:t/text() | //m:t/text()"))
    assert all(picture.get("descr") for picture in sheets.element.xpath("//wp:docPr"))


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{a}{\sqrt{b}}", "f(num(a)den(rad(deg()e(b))))"),
        (r"\sqrt[3]{x_1^2}", "rad(deg(3)e(sSubSup(e(x)sub(1)sup(2))))"),
        (r"\sum (x - \bar{x})^2 = 3", "nary(sub()sup()e(sSup(e(d(e(x−acc(e(x)))))sup(2))))=3"),
        (r"\sum_{i=1}^n x + 1", "nary(sub(i=1)sup(n)e(x))+1"),
        (r"(0, 1] < \text{a<b}", "(0,1]<a<b"),
        (r"\begin{pmatrix}a&b\end{pmatrix}", "d(e(m(mr(e(a)e(b)))))"),
    ],
)
def test_maths_becomes_a_word_equation(latex, expected):
    assert outline(parse_xml(f"<w:p {nsdecls('w', 'm')}>{equation(latex)}</w:p>")[0]) == f"oMath({expected})"


def test_a_star_is_text_because_libreoffice_takes_it_for_a_product():
    parsed = parse_xml(f"<w:p {nsdecls('w', 'm')}>{equation('t^*')}</w:p>")
    assert parsed.xpath("//m:sup/m:r[m:rPr/m:nor]/m:t/text()") == ["*"]


def test_markdown_and_pictures_become_words_own(course):
    Image.new("RGB", (40, 30)).save(course / "wire.jpg")
    text = (
        "**Bold** *slanted*\n\n- one\n- two\n\n3. three\n\n| a | b |\n|-|-|\n| 1 | 2 |\n\n![A wire](wire.jpg)"
    )
    course.own_problem(title="Own", text=text, data=SMALL, parts=["slope"])
    course.build(docx=True, versions=1)
    sheets = opened(course / SHEETS)
    assert sheets.element.xpath("//w:r[w:rPr/w:b]/w:t[.='Bold']")
    assert sheets.element.xpath("//w:r[w:rPr/w:i]/w:t[.='slanted']")
    assert sheets.element.xpath("//w:p[w:pPr/w:numPr]//w:t/text()") == ["one", "two", "three"]
    assert [cell.text for cell in sheets.tables[0].rows[1].cells] == ["1", "2"]
    assert sheets.element.xpath("//wp:docPr/@descr")[0] == "A wire"
    picture = sheets.part.related_parts[sheets.element.xpath("//a:blip/@r:embed")[0]]
    assert Image.open(io.BytesIO(picture.blob)).format == "PNG"


def test_users_text_stays_text(course):
    course.assign(title="A\x01<w:p> & B", instructions="Be\x0b<b>neat</b> &#11;")
    course.enrol(("s1", '**Ann**</w:t> "$x$"'))
    course.build(docx=True)
    assert "<w:p> & B" in words(opened(course / SHEETS))
    assert "<b>neat</b>" in words(opened(course / SHEETS))
    assert '</w:t> "$x$"' in words(opened(course / KEY))


def test_stale_files_are_removed_and_current_ones_stay(course):
    course.build(docx=True)
    assert course.build().notes == []
    assert (course / SHEETS).exists()
    notes = grader.retake(course.path, "s1", pdf=False).notes
    assert list(course.path.rglob("*.docx")) == []
    assert sum("out of date, and removed" in note for note in notes) == 2


def test_an_edited_file_is_left_alone_while_its_numbers_stand(course):
    course.build(docx=True)
    edited = edit(course / SHEETS)
    assert "left as it is" in course.build(docx=True).notes[0]
    assert (course / SHEETS).read_bytes() == edited


def test_every_edited_file_is_kept_under_another_name_when_the_numbers_change(course):
    course.build(docx=True)
    for seed in (1, 2):
        edited = edit(course / SHEETS)
        course.assign(seed=seed)
        built, kept = course.build(docx=True, reissue=True), f"worksheets-out-of-date-{seed}.docx"
        assert (course / "handout" / kept).read_bytes() == edited
        assert any(kept in note for note in built.notes)
        assert "Good luck" not in words(opened(course / SHEETS))
        assert built.codes["s1"] in words(opened(course / KEY))


def test_both_are_made_and_downloaded_in_the_browser(built):
    tab = Instructor(built.path).open("/c/hw/a/-/").press("Make the Word files")
    assert "The Word files are ready" in tab.said
    for link in ("Worksheets for Word", "Key for Word"):
        assert "Ann Ash" in words(docx.Document(io.BytesIO(tab.follow(link).response.data)))


def test_a_rule_that_problems_share_is_stated_once_on_each_sheet(course):
    course.assign(problems=["building-stories", "coaster-speed"])
    course.build(docx=True)
    assert words(opened(course / SHEETS)).count("Round to 3 decimal places") == len(course.key())
