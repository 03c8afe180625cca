"""Tags for screen readers, in files that are joined from batches. qpdf and veraPDF are the judges."""

import subprocess
from shutil import which

import pikepdf
import pytest

from grader.documents.pdf import batches
from tests.support import GENERATED

FILES = ("handout/worksheets", "instructor/solutions", "instructor/key", "results/feedback")
LAYOUTS = pytest.mark.parametrize("layout", [{}, {"half_page": True}], ids=["whole pages", "half pages"])


@pytest.fixture
def printed(course, monkeypatch):
    """Prints each sheet as a batch of its own, and returns the paths of the class's files."""
    monkeypatch.setattr(batches, "BATCH_CHARACTERS", 1)

    def paths(x_name="height", **settings):
        x = GENERATED["x"] | {"name": x_name}
        course.own_problem(**GENERATED | {"x": x}, given=["table", "plot"], parts=["slope", "intercept"])
        course.assign(problems=["own.yaml"], **settings)
        course.build(pdf=True)
        course.grade({"student": "s1", "1a": "1"}, {"student": "s2", "1a": "2"}, pdf=True)
        return [course / f"{name}.pdf" for name in FILES]

    return paths


def tags_under(tag):
    yield tag
    for child in tag.K:
        if isinstance(child, pikepdf.Dictionary) and "/S" in child:
            yield from tags_under(child)


def marks_in(holder):
    steps = pikepdf.parse_content_stream(holder, "BDC")
    return sorted(int(step.operands[1].MCID) for step in steps if "/MCID" in step.operands[1])


def marks_named_by(tag):
    """Each with the page or the form that holds it."""
    for child in tag.K:
        if isinstance(child, int):
            yield tag.Pg, child
        elif "/MCID" in child:
            yield child.get("/Stm", child.Pg), int(child.MCID)


@LAYOUTS
def test_all_that_is_printed_belongs_to_the_tag_that_names_it(printed, layout):
    for path in printed(**layout):
        with pikepdf.open(path) as pdf:
            assert pdf.check_pdf_syntax() == []
            root, named = pdf.Root.StructTreeRoot, {}
            parents = pikepdf.NumberTree(root.ParentTree)
            for tag in tags_under(root):
                for holder, mark in marks_named_by(tag):
                    assert parents[int(holder.StructParents)][mark].objgen == tag.objgen
                    named.setdefault(holder.objgen, []).append(mark)
            assert len(named) == len(list(parents)) >= 2
            for holder, marks in named.items():
                assert sorted(marks) == marks_in(pdf.get_object(holder))


def test_each_table_s_cells_name_its_own_headings(printed):
    with pikepdf.open(printed()[0]) as pdf:
        root = pdf.Root.StructTreeRoot
        by_name = pikepdf.NameTree(root.IDTree)
        tables = [tag for tag in tags_under(root) if tag.get("/S") == "/Table"]
        assert len(tables) == 3
        for table in tables:
            own = {tag.objgen for tag in tags_under(table) if tag.S == "/TH"}
            cells = (tag for tag in tags_under(table) if tag.S == "/TD")
            assert {by_name[str(name)].objgen for cell in cells for name in cell.A[0].Headers} == own


def test_words_for_a_plot_are_kept_as_they_are_written(printed):
    name = "size (12 0 R) 3 0 R /StructParents 0 (U1x0y0)"
    with pikepdf.open(printed(name)[0]) as pdf:
        words = [str(tag.Alt) for tag in tags_under(pdf.Root.StructTreeRoot) if "/Alt" in tag]
    assert sum(text.startswith("Scatter plot of") and name[1:] in text for text in words) == 3
    assert "y" in words


def test_a_name_that_no_font_can_show_leaves_the_file_tagged_but_not_certified(course, printed):
    (course / "roster.csv").write_text(
        "student,name\ns1,Ann\ns2,Ben \U00013000\ue000\ns3,Cy\n", encoding="utf-8"
    )
    with pikepdf.open(printed()[0]) as pdf:
        assert len(pdf.Root.StructTreeRoot.K) == 3
        assert b"pdfuaid:part" not in pdf.Root.Metadata.read_bytes()


@pytest.mark.skipif(not which("verapdf"), reason="veraPDF is not installed")
@LAYOUTS
def test_every_file_is_pdf_ua(printed, layout):
    command = [which("verapdf"), "--flavour", "ua1", "--format", "text", *printed(**layout)]
    report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert [line.split()[0] for line in report.splitlines()] == ["PASS"] * len(FILES)
