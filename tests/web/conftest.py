import html
import re
import shutil

import pytest

from benchmarks.serving import Server
from grader.web.app import create_app
from tests.support import rows_of


class Pages:
    """The application without a server."""

    def __init__(self, course):
        self.app = create_app(course.path)
        self.site, self.course = self.app.extensions["site"], course
        self.client, self.teacher = self.app.test_client(), self.app.test_client()
        self.teacher.post("/login", data={"secret": self.site.secret})
        self.teacher.get("/files/instructor/links.csv")
        self.links = {row["student"]: row["link"] for row in rows_of(course / "instructor/links.csv")}

    def read(self, student, path=""):
        return self.client.get(self.links[student] + path, follow_redirects=True).text

    def send(self, student, answers):
        code = next(
            row["code"] for row in rows_of(self.course / "instructor/key.csv") if row["student"] == student
        )
        return self.app.test_client().post(self.links[student], data={"code": code, **answers})

    def act(self, path, **fields):
        return self.teacher.post(path, data={"token": self.site.form_token, **fields}, follow_redirects=True)

    def submit(self, page, action, **fields):
        """Posts the first form on an instructor's page that has this action."""
        sent = hidden_fields(self.teacher.get(page).text, action) | fields
        return self.teacher.post(action, data=sent, follow_redirects=True)


def hidden_fields(page, action):
    form = re.search(rf'<form[^>]* action="{re.escape(action)}".*?</form>', page, re.DOTALL)[0]
    found = re.findall(r'<input type="hidden" name="([^"]+)" value="([^"]*)"', form)
    return {name: html.unescape(value) for name, value in found}


@pytest.fixture
def open_pages():
    return Pages


@pytest.fixture
def serve():
    servers = []

    def start(folder):
        servers.append(Server(folder))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


@pytest.fixture(scope="session")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)
