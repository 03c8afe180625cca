"""Checking a page in Chromium. Set GRADER_SCREENSHOTS to a folder to keep a picture of each."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe


def inspect(page, name):
    page.wait_for_load_state()
    if folder := os.environ.get("GRADER_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}-{page.viewport_size['width']}.png", full_page=True)
    found = Axe().run(page).response["violations"]
    assert [(violation["id"], violation["nodes"][0]["html"]) for violation in found] == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
