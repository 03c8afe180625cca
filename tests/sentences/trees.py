"""One small data set, whose values are worked out here by SciPy."""

from scipy import stats

from tests.support import marks_for

DATA = {"x": [4, 6, 7, 9, 10, 12, 14, 15, 17, 20], "y": [31, 33, 41, 40, 50, 49, 60, 57, 69, 72]}
TREES = {
    "text": "A forester measures 10 oak trees.",
    "x": {"name": "trunk diameter", "unit": "inches"},
    "y": {"name": "height", "unit": "feet"},
    "data": DATA,
}
FIT = stats.linregress(DATA["x"], DATA["y"])
AT = {"interpret-residual": {"at": 10}, "explain-prediction": {"at": 45}}


def mark(ask, typed, part=None, **keys):
    (only,) = marks_for([typed], **TREES | keys, parts=[{"ask": ask} | AT.get(ask, {}) | (part or {})])
    return only


def lost(found):
    return {component.name: component.state for component in found.components if component.state != "earned"}
