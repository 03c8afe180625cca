"""Changing a YAML file's values, with its comments and the digits of its numbers kept."""

import io
import re
from collections import Counter
from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.comments import CommentedMap, CommentedSeq
from ruamel.yaml.nodes import ScalarNode
from ruamel.yaml.resolver import VersionedResolver
from ruamel.yaml.scalarstring import DoubleQuotedScalarString

from grader.errors import InputError, KeyPath
from grader.files.disk import write_text
from grader.files.yaml_files import YamlFile, read_yaml

Changes = Mapping[KeyPath, object]  # None removes the key

# Under each of these keys, a lone value stands for a mapping with this one key.
_SHORTHAND = {"late_penalty": "flat", "problems": "use", "from": "use", "parts": "ask"}
_SAFE_BARE = re.compile(r"-?\w(?:[\w .+/-]|:(?=\d))*")
_CLOSING_COMMENTS = re.compile(r"(?:^(?:#.*)?\n)*\Z", re.MULTILINE)
_NEVER_FOLDED = 10**6  # columns, since folding a line can change its spaces
SAVING = RLock()  # held from checking that a file is unchanged until it is written


class _AllText(VersionedResolver):
    """As in our reader, a scalar is text, so 0.80 and 007 are written back as they were."""

    def resolve(self, kind: Any, value: Any, implicit: Any) -> Any:
        is_plain_text = kind is ScalarNode and value != ""
        return super().resolve(kind, value, (False, False) if is_plain_text else implicit)


def edited(text: str, edit: Callable[[CommentedMap], None]) -> str:
    yaml, written = YAML(), io.StringIO()
    yaml.Resolver = _AllText
    yaml.preserve_quotes = True
    yaml.width = _NEVER_FOLDED
    yaml.indent(mapping=2, sequence=4, offset=2)
    text = "\n".join(text.splitlines()) + "\n"
    # The library ties a comment to the value above it, so the closing ones would end up among new keys.
    closing = _CLOSING_COMMENTS.search(text)
    assert closing is not None
    body = text[: closing.start()]
    data = yaml.load(body) or CommentedMap()
    edit(data)
    yaml.dump(data, written)
    orphans = _comments(body) - _comments(written.getvalue())
    return written.getvalue() + "".join(f"{line}\n" for line in orphans.elements()) + closing[0]


def _comments(text: str) -> Counter[str]:
    return Counter(line for line in map(str.strip, text.splitlines()) if line.startswith("#"))


def with_changes(text: str, changes: Changes) -> str:
    def edit(data: CommentedMap) -> None:
        for keys, value in changes.items():
            set_at(data, keys, value)

    return edited(text, edit) if changes else text


def set_at(data: Any, keys: KeyPath, value: object, under: str = "") -> None:
    """Makes any mappings on the way, and removes those that are left empty."""
    key, rest = keys[0], keys[1:]
    if not rest:
        if value is None:
            data.pop(key, None)
        else:
            data[key] = _styled(value)
        return
    under = key if isinstance(key, str) else under
    inner = data[key] if isinstance(key, int) else data.get(key)
    if isinstance(inner, str):
        data[key] = CommentedMap({_SHORTHAND[under]: inner})
    elif inner is None:
        data[key] = CommentedMap()
    set_at(data[key], rest, value, under)
    if isinstance(value, list | dict):
        data[key].fa.set_block_style()
    elif isinstance(inner, str):
        data[key].fa.set_flow_style()
    if not data[key]:
        del data[key]


def _styled(value: object) -> object:
    """A list of plain values goes on one line."""
    if isinstance(value, dict):
        return CommentedMap({key: _styled(inner) for key, inner in value.items() if inner is not None})
    if not isinstance(value, list | tuple):
        text = str(value).lower() if isinstance(value, bool) else str(value)
        # The library leaves some text bare that other readers refuse, such as a question mark within braces.
        return text if _SAFE_BARE.fullmatch(text) else DoubleQuotedScalarString(text)
    entries = CommentedSeq(map(_styled, value))
    if all(isinstance(entry, str) for entry in entries):
        entries.fa.set_flow_style()
    return entries


def save_edit(file: YamlFile, text: str) -> None:
    """Refuses if anyone has changed the file since it was read."""
    assert file.path is not None
    with SAVING:
        if read_yaml(file.path).text != file.text:
            raise InputError.of("stale-form", "That was changed elsewhere just now, so nothing was saved.")
        write_text(file.path, text)
