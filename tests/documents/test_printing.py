import unicodedata

import pypdfium2
import pytest

from grader.documents.pdf import batches
from tests.support import BUILDINGS, GENERATED, pages_of, rows_of

AWKWARD = ["O'Neil #2 <b>$x$", "=1+1", 'a"); #panic("b\\', "Nguyễn Thị Hường", "*bold* _it_ @ref"]


def test_every_page_has_its_name_and_code_and_each_student_starts_a_sheet(course):
    course.assign(problems=["building-stories", "coaster-speed", "used-car-price"])
    codes = course.build(pdf=True).codes
    pages = pages_of(course / "handout/worksheets.pdf")
    assert len(pages) == 6
    for student, name in enumerate(["Ann Ash", "Ben Birch", "Cy Cedar"]):
        assert all(name in page and codes[f"s{student + 1}"] in page for page in pages[2 * student :][:2])
    for number, page in zip((1, 2, 3), (pages[0], pages[1], pages[1]), strict=True):
        assert all(f"{number}{letter}" in page for letter in "abcde")


def test_the_handout_has_the_data_and_no_answer(course):
    course.build(pdf=True, per_student=True)
    page = pages_of(course / "handout/worksheets.pdf")[0]
    assert all(f"{x} {y}" in page for _, x, y in course.data()["s1"])
    assert "3 decimal places" in page
    key = course.key()["s1"]
    assert not any(key[part].lstrip("-") in page for part in ("1a", "1b"))
    assert key["1a"] in pages_of(course / "instructor/key.pdf")[0]
    assert len(list((course / "handout/students").glob("*.pdf"))) == 3


@pytest.mark.parametrize(("paper", "size"), [("letter", (612, 792)), ("a4", (595, 842))])
def test_paper_sizes(course, paper, size):
    course.assign(paper=paper, double_sided=False)
    course.build(pdf=True)
    document = pypdfium2.PdfDocument((course / "handout/worksheets.pdf").read_bytes())
    assert (len(document), tuple(map(round, document[0].get_size()))) == (3, size)


def test_versions_are_nameless(course):
    course.build(versions=3, pdf=True)
    pages = pages_of(course / "handout/worksheets.pdf")
    assert all(
        f"Version {letter}" in page and "Ann" not in page
        for letter, page in zip("AABBCC", pages, strict=True)
    )


def test_names_and_answers_stay_text(course):
    names = [*AWKWARD, "李小龍", "محمد"]
    course.enrol(*((f"s{number}", name) for number, name in enumerate(names)))
    course.build(pdf=True)
    for name, page in zip(AWKWARD, pages_of(course / "handout/worksheets.pdf")[::2], strict=False):
        assert name in unicodedata.normalize("NFC", page)
    course.grade({"student": "s0", "1a": "=1+1", "1b": "-0.5", "1c": "@SUM(A1)"})
    assert [row["typed"] for row in course.marks("s0").values()][:3] == ["'=1+1", "-0.5", "'@SUM(A1)"]
    listed = [row["name"] for row in rows_of(course / "results/gradebook.csv")]
    assert listed == ["'=1+1" if name == "=1+1" else name for name in names]


def test_an_author_s_text_is_markdown_and_maths_but_never_typst(course):
    text = r"""**Bold**, from $5 to $10. #read("roster.csv") <b>tag</b>

- $\frac{\sum (x_i - \bar{x})^2}{n - 1} \le \sqrt[3]{1{,}000}$ and $\text{"#panic()}$
- $\left( \hat{y} \right) = \beta_0 + 12.5 x; \#$

$$\begin{array}{rcl} a & = & 1 \\ b & = & 2 \end{array}$$"""
    course.own_problem(data=BUILDINGS, text=text, x={"name": 'a<"&>$b'}, given=["table", "plot"], parts=["r"])
    course.build(pdf=True)
    page = pages_of(course / "handout/worksheets.pdf")[0]
    assert 'Bold, from $5 to $10. #read("roster.csv") <b>tag</b>' in page
    assert all(piece in page for piece in ("∑", "12.5", '"#panic()'))
    assert page.count('A<"&>$b') == 2


def test_a_problem_longer_than_a_page_starts_under_the_title(course):
    course.own_problem(**GENERATED | {"generate": {"n": 60}}, given=["table", "plot"], parts=["slope"] * 20)
    course.build(pdf=True)
    pages = pages_of(course / "handout/worksheets.pdf")
    assert "1a" in pages[0]
    assert "1t" in "".join(pages[1:4])


def test_a_class_set_in_batches_is_one_file_in_order(course, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1)
    course.build(pdf=True)
    pages = pages_of(course / "handout/worksheets.pdf")
    assert all(
        name in page for name, page in zip(["Ann", "Ann", "Ben", "Ben", "Cy", "Cy"], pages, strict=True)
    )


def test_large_print_keeps_the_numbers_and_enlarges_the_type(course):
    def height_of_type():
        text = pypdfium2.PdfDocument(course / "handout/worksheets.pdf")[0].get_textpage()
        return pypdfium2.raw.FPDFText_GetFontSize(text, text.search("planner").get_next()[0])

    course.assign(problems=["building-stories"])
    codes = course.build(pdf=True).codes
    assert height_of_type() == 10.5
    course.assign(large_print=True)
    assert course.build(pdf=True).codes == codes
    assert height_of_type() == 18
