"""Takes the manual's pictures of the sample course again, in docs/images/. It needs Chromium on the PATH.

python -m pip install ".[test]"
python tools/screenshots.py
"""

import re
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import sync_playwright

IMAGES = Path(__file__).resolve().parent.parent / "docs" / "images"
WIDTH, COLORS = 1100, 128
# The sample's own answers are random, and may leave nothing to review.
DOUBTFUL = {"name": "answers.csv", "mimeType": "text/csv", "buffer": b"student,1a\ns01,0.065 or 0.066\n"}


def take(page, name, height):
    page.set_viewport_size({"width": WIDTH, "height": height})
    page.wait_for_load_state("networkidle")
    page.mouse.move(0, 0)
    picture = Image.open(BytesIO(page.screenshot())).convert("RGB")
    picture.quantize(COLORS, Image.Quantize.MAXCOVERAGE).save(IMAGES / f"{name}.png", optimize=True)


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def tour(page):
    page.get_by_role("button", name="Open a sample course").click()
    page.get_by_role("heading", name="Assignments").wait_for(timeout=180_000)
    course = page.url
    page.goto(course)  # without the notice that it is ready
    take(page, "course", 540)
    follow(page, "Homework 3")
    page.locator("img").first.wait_for()
    take(page, "builder", 720)
    page.goto(course)
    follow(page, "Quiz")
    take(page, "assignment", 900)
    follow(page, "Gradebook")
    take(page, "gradebook", 600)
    page.goto(course)
    follow(page, "Homework 1")
    page.set_input_files("[name=responses]", DOUBTFUL)
    page.get_by_role("button", name="Upload and mark").click()
    follow(page, "Review 1 answer")
    take(page, "review", 600)


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        command = [sys.executable, "-m", "grader", "open", folder, "--port", "0", "--no-browser"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(locale="en-US", timezone_id="America/New_York")
                page.goto(re.search(r"http\S+", server.stdout.readline())[0])
                tour(page)
            finally:
                server.kill()


if __name__ == "__main__":
    main()
