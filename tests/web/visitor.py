"""The instructor's pages without a browser: each form is filled in as it was shown, and sent by one of its buttons."""

import io
import re

from bs4 import BeautifulSoup

from grader.web.app import create_app


def upload(text, name):
    return io.BytesIO(text if isinstance(text, bytes) else text.encode()), name


class Instructor:
    def __init__(self, folder, holds_courses=False):
        self.app = create_app(folder, holds_courses)
        self.site, self.client = self.app.extensions["site"], self.app.test_client()
        self.site.jobs.patience = 120
        self.client.post("/login", data={"secret": self.site.secret})

    def open(self, address="/"):
        return Tab(self, self.client.get(address, follow_redirects=True, buffered=True))


class Tab:
    """One page as it was shown. It can be used again, as a tab that was left open can."""

    def __init__(self, instructor, response):
        assert response.status_code < 500, response.request.url
        self.instructor, self.response, self.status = instructor, response, response.status_code
        self.address = response.request.full_path.rstrip("?")
        self.html = BeautifulSoup(response.text if response.mimetype == "text/html" else "", "html.parser")

    def words(self, selector="main"):
        return " ".join(" ".join(found.get_text(" ") for found in self.html.select(selector)).split())

    @property
    def said(self):
        return self.words(".notice[role=status]")

    @property
    def refusal(self):
        return self.words("[role=alert]")

    def fault(self, name):
        return self.words(f'[data-field="{name}"] .fault')

    def value(self, name):
        return values_of(self.html.find(attrs={"name": name}).find_parent("form")).get(name)

    def reloaded(self):
        return self.instructor.open(self.address)

    def follow(self, words):
        return self.instructor.open(self._named("a", words)[0]["href"].partition("#")[0])

    def press(self, words, fields=None, nth=0):
        button = self._named("button", words)[nth]
        pressed = {button["name"]: button.get("value", "")} if button.has_attr("name") else {}
        form = button.find_parent("form") or self.html.find(id=button["form"])
        action = button.get("formaction") or form.get("action", self.address)
        return self._send(form, action.partition("#")[0], self._filled(form, fields) | pressed)

    def preview(self, fields=None, kind="preview"):
        form = self.html.select_one("[data-preview]")
        return self.instructor.client.post(form[f"data-{kind}"], data=self._filled(form, fields)).json

    def _send(self, form, action, data):
        client = self.instructor.client
        if form.get("method") == "post":
            return Tab(self.instructor, client.post(action, data=data, follow_redirects=True))
        return Tab(
            self.instructor, client.get(action.partition("?")[0], query_string=data, follow_redirects=True)
        )

    def _named(self, tag, words):
        shown = [found for found in self.html.find_all(tag) if not found.has_attr("hidden")]
        names = [(found, found.get("aria-label") or " ".join(found.get_text().split())) for found in shown]
        named = [found for found, name in names if name == words] or [f for f, name in names if words in name]
        assert named, f"no {tag} '{words}' at {self.address}: {self.words()[:600]}"
        return named

    def _filled(self, form, fields):
        """A field is given by its name, or by the end of it. None unticks a box."""
        data, names = values_of(form), [found["name"] for found in form.select("[name]")]
        for wanted, value in (fields or {}).items():
            ending = (name for name in names if re.search(f"[-.]{re.escape(wanted)}$", name))
            data[wanted if wanted in names else next(ending)] = value
        return {name: value for name, value in data.items() if value is not None}


def values_of(form):
    data = {}
    for field in form.select("input[name]:not([disabled]), select[name], textarea[name]"):
        if field.name == "select":
            option = field.select_one("[selected]") or field.option
            data[field["name"]] = option.get("value", option.get_text())
        elif field.name == "textarea":
            data[field["name"]] = field.get_text().removeprefix("\r\n")
        elif field.get("type") not in ("checkbox", "radio", "file") or field.has_attr("checked"):
            data[field["name"]] = field.get("value", "on" if field.has_attr("checked") else "")
    return data
