import html
import re
import shutil

import pytest

from benchmarks.serving import Server
from tests.support import rows_of
from tests.web.visitor import Instructor

SIZES = {"desktop": {"width": 1280, "height": 850}, "phone": {"width": 375, "height": 740}}


class Pages(Instructor):
    """One assignment's pages, for its instructor and its students."""

    def __init__(self, course):
        super().__init__(course.path)
        self.course, self.student = course, self.app.test_client()
        self.client.get("/c/hw/students/links.csv")
        self.links = {row["student"]: row["link"] for row in rows_of(course / "instructor/links.csv")}

    def at(self, path=""):
        return self.open(f"/c/hw/a/-/{path}")

    def read(self, student, path=""):
        return self.student.get(self.links[student] + path, follow_redirects=True).text

    def send(self, student, answers):
        code = next(
            row["code"] for row in rows_of(self.course / "instructor/key.csv") if row["student"] == student
        )
        return self.app.test_client().post(self.links[student], data={"code": code, **answers})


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

    def start(folder, verb="serve", port=0):
        servers.append(Server(folder, verb, port))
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


@pytest.fixture(params=SIZES)
def page(browser, request):
    context = browser.new_context(
        viewport=SIZES[request.param], has_touch=True, timezone_id="America/Chicago"
    )
    page, faults = context.new_page(), []
    page.set_default_timeout(20_000)
    page.on("pageerror", faults.append)
    page.on(
        "request", lambda sent: sent.url.startswith(("http://127.0.0.1:", "data:")) or faults.append(sent.url)
    )
    page.on("response", lambda got: got.status >= 500 and faults.append(got.url))
    yield page
    context.close()
    assert faults == []
