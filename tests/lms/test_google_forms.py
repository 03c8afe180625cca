"""The Apps Script, run against a stand-in for Google's services and checked against their typings."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

import grader
from tests.support import CLASS

TITLE = 'Été "1" \\ ${x} */ </script>'
STAND_IN = """
const made = [], kept = {};
const record = (calls) => new Proxy({}, {get: (_, name) => (value) => (calls.push([name, value]), record(calls))});
const form = (calls) => new Proxy({}, {get: (_, name) => /^get/.test(name) ? () => "1" : record(calls)[name]});
const FormApp = {create: (title) => (made.push([["title", title]]), form(made.at(-1))), openById: () => form([])};
const store = {getProperty: (key) => kept[key], setProperties: (values) => Object.assign(kept, values)};
const PropertiesService = {getScriptProperties: () => store}, Logger = {log() {}};
makeAnswerForm();
makeAnswerForm();
console.log(JSON.stringify(made));
"""


def script_for(course, **options):
    course.assign(title=TITLE)
    built = course.build(**options)
    grader.export(course.path, to="google-forms")
    return built, (course / "instructor/google-forms.gs").read_text(encoding="utf-8")


@pytest.mark.skipif(not shutil.which("node"), reason="Node.js is not installed")
@pytest.mark.parametrize("versions", [None, 2])
def test_the_form_is_made_once_and_its_responses_are_marked(course, versions):
    course.write("roster.csv", CLASS)
    built, script = script_for(course, versions=versions)
    ran = subprocess.run(["node"], input=script + STAND_IN, capture_output=True, encoding="utf-8", check=True)
    (calls,) = json.loads(ran.stdout)
    assert calls[0] == ["title", f"{TITLE}: answers"]
    assert ["setCollectEmail", True] in calls
    owner, headers = "B" if versions else "s1", [value for name, value in calls if name == "setTitle"]
    typed = [*(["Ann Ash", "s1", built.codes[owner]] if versions else []), *course.key()[owner].values()]
    signed = {"Timestamp": "2026/10/05 6:31:58 PM EST", "Username": "ann@example.edu"}
    course.grade(signed | dict(zip(headers, typed, strict=True)))
    assert course.scores()["s1"] == "5"


@pytest.mark.skipif("APPS_SCRIPT_TYPES" not in os.environ, reason="the typings are installed only by .ci/run")
def test_the_script_fits_the_published_typings(course):
    modules = Path(os.environ["APPS_SCRIPT_TYPES"], "node_modules")
    command = [modules / ".bin/tsc", "--noEmit", "--allowJs", "--checkJs", "--strict", "--lib", "es2019"]
    command += ["--skipLibCheck", "--typeRoots", modules / "@types", "--types", "google-apps-script"]
    _, script = script_for(course)
    for text, is_sound in ((script, True), (script.replace("setCollectEmail", "setEmail"), False)):
        checked = subprocess.run([*command, course.write("form.js", text)], capture_output=True, text=True)
        assert (checked.returncode == 0) == is_sound, checked.stdout
