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
    "tail": "both",
    "critical_values": "printed",
    "working": "sums",
    "space": "some",
    "shuffle_predictions": False,
    "hedge": "required",
    "tolerance": {"absolute": "0", "relative": "0"},
    "credit": {"follow-through": "1", "unexplained-follow-through": "0.5", "rounding": "0.75"},
}
_AXIS: Json = dict.fromkeys(["name", "unit", "singular", "letter", "column"], "") | dict.fromkeys(
    ["range", "decimals", "step", "limits", "count", "coding"]
)
_AXIS["also"] = []
_TEMPLATE: Json = {
    **SETTINGS,
    **dict.fromkeys(["title", "text", "source"], ""),
    **dict.fromkeys(["generate", "data", "sums", "summary", "statistics", "cases", "derived", "transform"]),
    **{"predictors": [], "log": "10", "software": "minitab", "pictures": {}},
    **{"topics": [], "level": "standard", "variables": {}, "x": _AXIS, "y": _AXIS, "given": [], "round": 3},
}
_SOURCES: dict[str, Json] = {
    "generate": {
        **dict.fromkeys(["r", "slope", "intercept", "significant", "bend", "population"]),
        **{"n": [8, 10], "shape": ["straight"], "spacing": "uneven", "order": "sorted", "from": ""},
    },
    "data": {"from": ""},
    "sums": {"y2": None, "x_range": None},
    "summary": {"n": None, "x_range": None},
}
_PART: Json = {**SETTINGS, "text": "", "solution": "", "round": None, "points": "1"}
# Format 1 gave every part every option. Now each ask has only its own.
_OPTIONS: dict[str, Json] = {
    **{ask: {"at": None} for ask in ["prediction", "why-not-meaningful", "estimate", "reverse-prediction"]},
    **{ask: {"confidence": None} for ask in ["slope-interval", "interval-meaning"]},
    **{
        ask: {"answer": ""}
        for ask in [
            "intercept-sense",
            "linearity",
            "residual-plot",
            "outlier-slope",
            "outlier-r",
            "slope-test",
        ]
    },
    "slope": {"method": None},
    "residual": {"at": None, "observed": None},
    "residual-meaning": {"at": None, "observed": None, "answer": ""},
    "p-value": {"avoid_tiny": False},
    "prediction-interval": {"at": None, "confidence": None},
    "number": {"at": None, "name": "", "formula": "", "unit": "", "mistakes": []},
    "choice": {"correct": "", "wrong": []},
    "text": {"answer": "", "rubric": []},
}
# Two wrong options of `direction` were replaced. A sheet keeps their words and their feedback.
_OPTION_KEYS = {"positive-falls": "inexact", "negative-rises": "needs-cause"}
_MEANS = {"prediction": "mean_y", "reverse-prediction": "mean_x"}


def _filled(defaults: Json, body: Json) -> Json:
    nested = {key: defaults[key] | body[key] for key in body if isinstance(defaults.get(key), dict)}
    return defaults | body | nested


def _part(body: Json) -> Json:
    defaults = _PART | _OPTIONS.get(body["ask"], {})
    part = _filled(defaults, {key: value for key, value in body.items() if key in {"ask", *defaults}})
    for key, blank in (("mistakes", {"name": ""}), ("wrong", {"feedback": ""})):
        if key in part:
            part[key] = [blank | entry for entry in part[key]]
    return part


def template(body: Json) -> Json:
    parts = [_part(part) for part in body["parts"]]
    sources = {key: defaults | body[key] for key, defaults in _SOURCES.items() if body.get(key)}
    return _filled(_TEMPLATE, body) | sources | {"parts": parts}


def variant(body: Json, specs: list[Json]) -> Json:
    """`specs` are the parts of its template, filled in."""
    numbers, definitions = body["numbers"], body.get("definitions", [])
    own = {name for name, _ in definitions}

    def named(quantity: str) -> str:
        return f"own:{quantity}" if quantity in own else quantity

    def target(old: Json, spec: Json) -> Json:
        numbered = enumerate(spec.get("mistakes", []), start=1)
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
            **{key: value for key, value in old.items() if key != "kind"},
            "by_mean": any(found["quantity"] == _MEANS.get(old["ask"]) for found in old.get("targets", [])),
            "targets": [target(found, specs[old["index"]]) for found in old.get("targets", [])],
            "options": [
                {"why": "", "mistake": ""} | option | {"key": _OPTION_KEYS.get(option["key"], option["key"])}
                for option in old.get("options", [])
            ],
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


def _question(body: Json) -> Json:
    """Format 1 had a frame: what is printed before, between and after the boxes."""
    *before, last = body.get("frame") or [""]
    boxes = [{"holds": index, "before": text, "after": ""} for index, text in enumerate(before)]
    is_intercept_first = before[1:] == ["$+$"]
    if is_intercept_first:
        boxes = [boxes[0] | {"holds": 1}, boxes[1] | {"holds": 0, "after": last}]
    options = body.get("options", [])
    return {
        "prompt": body["prompt"],
        "boxes": boxes,
        "unit": "" if is_intercept_first else last,
        "ticks": body.get("ticks", []),
        "options": options,
        "text_area": not boxes and not options,
    }


def _printout(header: list[str], *rows: list[str]) -> Json:
    """Its last row held the statistics."""
    return {"title": "", "header": header, "rows": list(rows[:-1]), "notes": [", ".join(rows[-1])]}


def statement(body: Json) -> Json:
    table = body["table"]
    columns = (
        [{"holds": a, "letter": a, "heading": table[f"{a}_heading"], "cells": table[f"{a}s"]} for a in "xy"]
        if table
        else []
    )
    plots = [
        {"points": [], "bars": [], "guides": [], "title": ""}
        | plot
        | {"lines": [{"label": ""} | line for line in plot.get("lines", [])]}
        for plot in body["plots"]
    ]
    return {
        **{key: body[key] for key in ("title", "text", "facts", "rules")},
        "columns": columns,
        "plots": plots,
        "questions": [_question(question) for question in body["questions"]],
        "output": [_printout(*body["output"])] if body.get("output") else [],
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
