"""The JSON of format 1 as that of format 2. Format 1 left out any field that had its default, so those are here."""

from typing import Any

Json = dict[str, Any]

SETTINGS: Json = {
    "preset": None,
    "notation": "mx+b",
    "carry": "rounded-equation",
    "when_outside": "not-meaningful",
    "when_not_significant": "not-meaningful",
    "alpha": "0.05",
    "shuffle_predictions": False,
    "tolerance": {"absolute": "0", "relative": "0"},
    "credit": {"follow-through": "1", "unexplained-follow-through": "0.5", "rounding": "0.75"},
}
_AXIS = dict.fromkeys(["name", "unit", "singular", "column"], "") | dict.fromkeys(
    ["range", "decimals", "step", "limits"]
)
_TEMPLATE: Json = {
    **SETTINGS,
    **dict.fromkeys(["title", "text", "source"], ""),
    **dict.fromkeys(["generate", "data", "sums", "summary"]),
    **{"topics": [], "level": "standard", "variables": {}, "x": _AXIS, "y": _AXIS, "given": [], "round": 3},
}
_SOURCES: dict[str, Json] = {
    "generate": {
        **dict.fromkeys(["r", "slope", "intercept", "significant", "bend", "population"]),
        **{"n": [8, 10], "shape": ["straight"], "spacing": "uneven", "order": "sorted", "from": ""},
    },
    "sums": {"y2": None, "x_range": None},
    "summary": {"n": None, "x_range": None},
}
_PART: Json = {
    **SETTINGS,
    **dict.fromkeys(["text", "name", "formula", "unit", "correct", "answer", "solution"], ""),
    **dict.fromkeys(["round", "at", "observed", "method", "confidence"]),
    **{"points": "1", "mistakes": [], "wrong": []},
}


def _filled(defaults: Json, body: Json) -> Json:
    nested = {key: defaults[key] | body[key] for key in body if isinstance(defaults.get(key), dict)}
    return defaults | body | nested


def template(body: Json) -> Json:
    parts = [_filled(_PART, part) for part in body["parts"]]
    for part in parts:
        part["mistakes"] = [{"name": ""} | mistake for mistake in part["mistakes"]]
        part["wrong"] = [{"feedback": ""} | option for option in part["wrong"]]
    sources = {key: defaults | body[key] for key, defaults in _SOURCES.items() if body.get(key)}
    return _filled(_TEMPLATE, body) | sources | {"parts": parts}


def variant(body: Json, specs: list[Json]) -> Json:
    """`specs` are the parts of its template, filled in."""
    numbers, definitions = body["numbers"], body.get("definitions", [])
    own = {name for name, _ in definitions}

    def named(quantity: str) -> str:
        return f"own:{quantity}" if quantity in own else quantity

    def target(old: Json, spec: Json) -> Json:
        numbered = enumerate(spec["mistakes"], start=1)
        authors = {m["name"] or f"{spec['name'] or 'mistake'}-{number}" for number, m in numbered}
        lines = (line.split(" ", 1) for line in old["packed_mistakes"].split("\n") if line)
        return {
            **{key: old[key] for key in ("precision", "exact", "keys", "bounds")},
            "quantity": named(old["quantity"]),
            "valid": old["valid"]["packed"],
            "valid_scale": old["valid"]["scale"],
            "mistakes": "\n".join(f"{value} {'own:' * (name in authors)}{name}" for value, name in lines),
            "slack": old.get("slack", "0"),
        }

    def part(old: Json) -> Json:
        return {
            **{"facts": {}, "refusal": None, "caution": False, "correct": 0},
            **old,
            "targets": [target(found, specs[old["index"]]) for found in old.get("targets", [])],
            "options": [{"why": "", "mistake": ""} | option for option in old.get("options", [])],
        }

    return {
        "seed": body["seed"],
        "columns": {name: [point[axis] for point in numbers["points"]] for axis, name in enumerate("xy")},
        "is_tabled": numbers["tabled"],
        "printed": numbers["printed"],
        "variables": numbers.get("variables", {}),
        "working": body["working"],
        "asked": [[named(quantity), precision] for quantity, precision in body["asked"]],
        "definitions": [[named(name), formula] for name, formula in definitions],
        "parts": [part(old) for old in body["parts"]],
    }


def statement(body: Json) -> Json:
    table = body["table"]
    columns = [{"heading": table[f"{a}_heading"], "cells": table[f"{a}s"]} for a in "xy"] if table else []
    plots = [
        {"points": []} | plot | {"lines": [{"label": ""} | line for line in plot.get("lines", [])]}
        for plot in body["plots"]
    ]
    return {
        **{key: body[key] for key in ("title", "text", "facts", "rules")},
        "columns": columns,
        "plots": plots,
        "questions": [{"frame": [], "ticks": [], "options": []} | question for question in body["questions"]],
        "output": body.get("output", []),
        "source": body.get("source", ""),
    }


def submission(body: Json, is_from_the_web: bool) -> Json:
    answers = body["answers"]
    # The page showed the earlier answers, and a blank beside an answer in the same problem removed one.
    touched = {label[:-1] for label, text in answers.items() if text} if is_from_the_web else set()
    return {
        "claims": [{"signed_in": False} | claim for claim in body["claims"]],
        "answers": answers,
        "doubts": body.get("doubts", {}),
        "cleared": [label for label, text in answers.items() if not text and label[:-1] in touched],
        "unchanged": [],
        "open_ended": [],
        "fault": body.get("fault", ""),
    }


def page(body: Json) -> Json:
    return {"code": "", "printing": "", "number": 0, "answers": [], "trouble": ""} | body
