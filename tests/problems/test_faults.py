import pytest

import grader
from grader.files.disk import read_bytes
from grader.paper.images import ScanFile
from tests.support import BUILDINGS, GENERATED, refusal

OWN = """\
titel: Mine
x: {name: height, range: [9, 1]}
y: {name: stories, rang: [1, 9]}
generate: {n: 2}
carry: exactt
parts:
  - ask: slop
  - {ask: prediction, at: insid, points: many}
"""


def test_every_fault_is_reported_at_once_with_its_line_and_a_remedy(course):
    course.write("own.yaml", OWN)
    course.write("assignment.yaml", "title: T\nsed: 4\nproblems:\n  - own.yaml\n  - building-storys\n")
    faults = refusal(course.build).splitlines()
    for place, remedy in [
        ("assignment.yaml, line 2", "Did you mean 'seed'?"),
        ("assignment.yaml, line 5", "Did you mean 'building-stories'?"),
        ("own.yaml, line 1", "Did you mean 'title'?"),
        ("own.yaml, line 2", "lower number to a higher"),
        ("own.yaml, line 3", "Did you mean 'range'?"),
        ("own.yaml, line 4", "at least 3 points"),
        ("own.yaml, line 5", "Did you mean 'exact'?"),
        ("own.yaml, line 7", "Did you mean 'slope'?"),
        ("own.yaml, line 8", "Did you mean 'inside'?"),
        ("own.yaml, line 8", "should be a number"),
    ]:
        assert any(place in fault and remedy in fault for fault in faults), (place, remedy, faults)
    assert len(faults) == 10


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("title: a: b\n", "line 1: not valid YAML"),
        ("title: T\n\tseed: 1\n", "not valid YAML"),
        ("title: {{ n }} cars\n", "single quotes"),
        ("title: T\nseed: 1\nseed: 2\nproblems: [coaster-speed]\n", "line 3: seed: is given twice"),
        ("", "key: value"),
        ("title: " + "[" * 30 + "]" * 30, "limit of 20 levels"),
        (
            "a: &a [x, x]\n"
            + "".join(f"{b}: &{b} [{f'*{a}, ' * 9}]\n" for a, b in zip("abcdefgh", "bcdefghi", strict=True)),
            "aliases",
        ),
        ("a: &a [*a]\n", "aliases"),
        ("# " + "x" * 300_000, "over the limit"),
    ],
    ids=lambda value: value[:20],
)
def test_broken_yaml(course, text, cause):
    course.write("assignment.yaml", text)
    assert cause in refusal(course.build)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"data": {"x": [1, 1, 1], "y": [1, 2, 3]}}, "every x is the same"),
        ({"data": {"x": [1, 2, 3], "y": [1, 2]}}, "3 x values but 2 y"),
        ({"sums": {"n": 5, "x": 50, "y": 9, "xy": 90, "x2": 400}}, "no data has these sums"),
        ({"sums": {"n": 5, "x": 5, "y": 9, "xy": 9, "x2": 40}, "parts": ["r"]}, "such as n, y2"),
        ({"sums": {"n": 5, "x": 5, "y": 9, "xy": 9, "x2": 40}, "parts": ["prediction"]}, "x_range"),
        ({"data": BUILDINGS, "parts": [{"ask": "residual", "at": 700}]}, "'at' and 'observed'"),
        ({"data": BUILDINGS, "parts": [{"ask": "slope", "at": 700}]}, "does not apply"),
        ({"data": BUILDINGS, "text": "{{ m }} cars"}, "'m' is not a name"),
        ({"data": BUILDINGS, "text": r"$\fract{1}{2}$"}, r"\fract is not a LaTeX command"),
        ({"generate": {"n": 8}}, "needs a range"),
        (GENERATED | {"data": BUILDINGS}, "exactly one of"),
        (GENERATED | {"generate": {"r": [0.9, 1.2]}}, "between -1 and 1"),
        (GENERATED | {"generate": {"n": 9, "r": [0.66, 0.67]}}, "generate.r: r "),
        (
            GENERATED | {"generate": {"n": 30, "r": [0.99, 0.995]}, "y": {"range": [1, 3]}},
            "generate.r: r does not",
        ),
        (GENERATED | {"round": 0}, "slope rounds to zero"),
    ],
)
def test_impossible_templates(course, keys, cause):
    course.own_problem(**{"parts": ["slope"]} | keys)
    message = refusal(course.build)
    assert "own.yaml, line " in message
    assert cause in message


@pytest.mark.parametrize(
    "text",
    [
        "{{ ''.__class__.__mro__ }}",
        "{{ x.amount.__func__.__globals__ }}",
        "{{ cycler.__init__.__globals__.os.getcwd() }}",
        "{% include 'roster.csv' %}",
        "{% for a in range(10**9) %}{% endfor %}",
        "{{ 'a' * 10**12 }}",
        "{{ 9**9**9**9 }}",
        "{{ 'a'.ljust(10**12) }}",
        "{{ slope }}",
    ],
)
def test_a_template_cannot_run_code_or_print_the_key(course, text):
    course.own_problem(data=BUILDINGS, text=text, parts=["slope"])
    assert "text: " in refusal(course.build)


def test_yaml_tags_are_only_text(course, tmp_path):
    course.write("assignment.yaml", f"title: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']\n")
    assert "title: should be text" in refusal(course.build)
    assert not (tmp_path / "made").exists()


def test_a_fault_has_a_code_and_a_place(course):
    path = course.write("own.yaml", OWN)
    course.assign(problems=["own.yaml"])
    with pytest.raises(grader.InputError) as caught:
        course.build()
    found = {
        (fault.code, fault.place.file, fault.place.line, fault.place.keys) for fault in caught.value.details
    }
    assert ("unknown-key", path, 3, ("y", "rang")) in found
    assert ("bad-value", path, 8, ("parts", 1, "at")) in found


@pytest.mark.parametrize("read", [lambda path: read_bytes(path, 5), ScanFile.open], ids=["file", "scan"])
@pytest.mark.parametrize("name", ["missing.png", "."])
def test_a_file_that_cannot_be_opened_is_not_said_to_be_over_a_limit(read, name, tmp_path):
    with pytest.raises(grader.InputError) as caught:
        read(tmp_path / name)
    assert [fault.code for fault in caught.value.details] == ["unreadable-file"]
