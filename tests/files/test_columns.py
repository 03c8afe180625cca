from decimal import Decimal

import openpyxl
import pytest

from grader.files.columns import read_columns
from tests.support import refusal

XS, YS = [Decimal(x) for x in ("1.5", "2", "-3.25")], [Decimal(y) for y in ("1200", "4.5", "6")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1.5,1200\n2,4.5\n-3.25,6\n",
        "1.5,1200\r\n2,4.5\r\n-3.25,6",
        "Café sales, 2024\n\nâge;coût\n1,5;1.200\n\n2;4,5\n-3,25;6\n;\n",
        "a\tb\n 1.5 \t1 200\n2\t4.5\n(3.25)\t6\n",
        'y,x\n"$1,200",1.5\n4.5,2\n6,-3.25\n',
        "town,size,cost\nA,1.5,1200\nB,2,4.5\nC,7,NA\nD,-3.25,6\n",
        '"","a","b"\n"1",1.5,1200\n"2",2,4.5\n"3",-3.25,6\n',
    ],
)
def test_tables_as_people_save_them(tmp_path, text, encoding):
    (tmp_path / "data.csv").write_bytes(text.encode(encoding))
    columns = read_columns(tmp_path / "data.csv")
    assert (columns.xs, columns.ys) == (XS, YS)


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for row in [["A title"], [], ["x", "y"], [1.5, 1200], [2, 4.5], [-3.25, "6"]]:
        book.active.append(row)
    book.save(tmp_path / "data.xlsx")
    columns = read_columns(tmp_path / "data.xlsx")
    assert (columns.xs, columns.ys) == (XS, YS)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"x,y\n1,2\n3,four\n5,6\n", "line 3: 'four' is not a number"),
        (b"x,y\n1,two\n3,4\n5,6\n7,9\n", "line 2: 'two' is not a number"),
        (b"x;y\n1,200;3\n2,400;4\n3,100;7\n", "line 2: the mark in '1,200'"),
        (b"a,b,c\n1,2,3\n4,5,6\n", "it has 3 (a, b, c)"),
        (b"x,y\n1,2\n3,1,200\n5,6\n", "line 3: has more cells"),
        (b'x,y\n1,"2\n3,4\n', "line 2: a quotation mark"),
        (b"", "is empty"),
        (b"PK\x03\x04 broken", "cannot be opened as a workbook"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", "not a text file"),
    ],
)
def test_unreadable_tables_name_the_cause(tmp_path, content, cause):
    (tmp_path / "data.csv").write_bytes(content)
    assert cause in refusal(read_columns, tmp_path / "data.csv")


def test_utf8_is_never_taken_for_windows_1252(tmp_path):
    (tmp_path / "data.csv").write_text(
        "x,y\n1200.5,3.25\n1500,4.5\n1850.25,−5\n2400,7.75\n", encoding="utf-8"
    )
    assert read_columns(tmp_path / "data.csv").ys[2] == -5
