import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import grader
from grader.files.yaml_editing import save_edit, with_changes
from grader.files.yaml_files import parse_yaml, read_yaml

TEXT = """# At the top.
title: Homework   # beside the title
seed: 007
alpha: 0.050
due: 2027-03-01 17:00:00 -5
# About the penalty.
late_penalty: 0.50
course:
problems:
  # The first.
  - one
  - {use: two, round: 2}

# At the end.
"""


def test_comments_digits_and_other_keys_are_kept(tmp_path):
    text = with_changes(
        TEXT, {("due",): None, ("late_penalty", "per_day"): "0.1", ("problems", 0, "round"): 4}
    )
    for kept in (
        "# At the top.",
        "# beside the title",
        "# About the penalty.",
        "# The first.",
        "seed: 007",
        "0.050",
    ):
        assert kept in text
    assert text.endswith("# At the end.\n")
    assert parse_yaml(text, tmp_path).data == {
        "title": "Homework",
        "seed": "007",
        "alpha": "0.050",
        "late_penalty": {"flat": "0.50", "per_day": "0.1"},
        "problems": [{"use": "one", "round": "4"}, {"use": "two", "round": "2"}],
    }


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.text(st.sampled_from("ab #:-{}[]'\"\\\n\t*&!|>%@,?<=~é成 \u2028\x85"), min_size=1, max_size=200))
def test_any_text_is_read_back_as_it_was_typed(tmp_path_factory, typed):
    text = with_changes(TEXT, {("title",): typed, ("problems", 0, "text"): typed, ("last",): typed})
    data = parse_yaml(with_changes(text, {("seed",): "8"}), tmp_path_factory.getbasetemp()).data
    assert [data["title"], data["problems"][0]["text"], data["last"]] == [typed] * 3


def test_a_file_that_changed_meanwhile_is_not_overwritten(tmp_path):
    (path := tmp_path / "a.yaml").write_text("title: One\n", encoding="utf-8")
    file = read_yaml(path)
    path.write_text("title: Two\n", encoding="utf-8")
    with pytest.raises(grader.InputError):
        save_edit(file, "title: Three\n")
    assert path.read_text(encoding="utf-8") == "title: Two\n"
