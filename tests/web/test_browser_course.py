"""The instructor's journeys, in Chromium, with no terminal and no editor."""

import re

from playwright.sync_api import expect

from tests.support import pages_of, rows_of, write_rows
from tests.web.looking import inspect

expect.set_options(timeout=20_000)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).first.click()
    page.wait_for_load_state()


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name, exact=True).first.click()
    return started.value.path()


def key_of(folder):
    found = {}
    for row in rows_of(folder / "instructor/key.csv"):
        found.setdefault(row["student"], {})[row["part"]] = row["answer"]
    return found


def test_a_first_worksheet_takes_four_clicks(page, tmp_path, serve):
    page.goto(serve(tmp_path / "courses", "open").link)
    expect(page.get_by_role("heading", name="Welcome")).to_be_visible()
    inspect(page, "welcome")
    press(page, "Start the course")
    inspect(page, "new-course")
    press(page, "Use this lesson")
    press(page, "Make the worksheets")
    assert "Version C" in "".join(pages_of(download(page, "Worksheets")))


def add_the_class(page, tmp_path):
    follow(page, "Students")
    roster = [
        {"student": "007", "name": "Ann Ash", "section": "Day"},
        {"student": "s2", "name": "Ben Birch", "section": "Eve"},
    ]
    page.set_input_files("[name=roster]", write_rows(tmp_path / "成绩.csv", roster))
    press(page, "Look it over")
    expect(page.locator("main")).to_contain_text("2 new")
    inspect(page, "roster-review")
    press(page, "Confirm")
    page.get_by_label("Name", exact=True).fill("Cy Cedar")
    page.keyboard.press("Enter")
    expect(page.locator("main")).to_contain_text("3 students on the roster")
    inspect(page, "students")


def build_from_the_bank(page):
    follow(page, "Statistics")
    press(page, "Choose its problems")
    page.get_by_label("Find a topic").fill("extrapolation")
    page.locator("[value=building-stories]").check()
    page.get_by_label("Find a topic").fill("")
    page.locator("[value=coaster-speed]").check()
    inspect(page, "bank")
    press(page, "Start it with")
    press(page, re.compile("Remove (?!part).*[Cc]oaster"))
    page.get_by_text("5 parts, 5 points").click()
    press(page, "Remove part (c)")
    page.get_by_label("Points for (a)").fill("2")
    page.get_by_label("Round to").select_option("4")
    first = page.locator("img.page").first.get_attribute("src")
    press(page, "Other numbers")
    expect(page.locator("img.page").first).not_to_have_attribute("src", first)
    inspect(page, "builder")
    press(page, "Make the worksheets")
    expect(page.get_by_role("status")).to_contain_text("Built 3 worksheets")
    inspect(page, "hand-out")


def write_a_problem(page):
    follow(page, "Problems")
    follow(page, "Write your own problem")
    page.get_by_label("Title", exact=True).fill("Kettles")
    page.get_by_label("The story").fill("A cook boils {{ n }} kettles.")
    page.get_by_label("Highest x").fill("0")
    expect(page.locator("[data-field='x.range.0'] .fault")).to_contain_text("from a lower number")
    page.get_by_label("The data is").select_option("fixed")
    page.get_by_label("The table", exact=True).first.fill("water\ttime\n1\t3\n2\t5\n3\t8\n4\t8\n5\t11")
    page.get_by_label("A prediction at a given x", exact=True).uncheck()
    expect(page.locator("#preview")).to_contain_text("Answer:")
    expect(page.locator("#preview")).to_contain_text("A cook boils 5 kettles.")
    expect(page.locator("#preview")).to_contain_text("Everyone gets the same numbers")
    inspect(page, "problem-writer")
    press(page, "Save the problem")
    press(page, "Start it with")
    press(page, "Make the worksheets")
    expect(page.get_by_role("status")).to_contain_text("Built 3 worksheets")


def test_from_an_empty_folder_to_a_weighted_gradebook(page, tmp_path, serve):
    folder = tmp_path / "stats"
    page.goto(serve(folder).link)
    press(page, "Start the course")
    add_the_class(page, tmp_path)
    build_from_the_bank(page)
    key = key_of(folder / "homework-1")
    rows = [
        {"student": "007", **key["007"]},
        {"student": "s2", "1a": "steep"},
        {"student": "Sy", "1a": key["Cy Cedar"]["1a"]},
    ]
    page.set_input_files("[name=responses]", write_rows(tmp_path / "form.csv", rows))
    press(page, "Upload and mark")
    expect(page.locator("[aria-current=step]")).to_have_text("Review")
    inspect(page, "overview")
    page.get_by_label("Student", exact=True).fill("Cy Cedar")
    press(page, "Count it as theirs")
    follow(page, "Review 1 answer")
    inspect(page, "review")
    for pressed, then in (("c", "No answer awaits"), ("u", "steep"), ("h", "No answer awaits")):
        page.keyboard.press(pressed)
        expect(page.locator("main")).to_contain_text(then)
        page.wait_for_load_state()

    write_a_problem(page)
    follow(page, "Key in")
    # By hand: Sxy = 19 and Sxx = 10, so the slope is 1.9 and the intercept is 7 - 5.7.
    for name, typed, score in (("Ann Ash", "1.9\n7\n", "1 of 2"), ("Ben Birch", "1.9\n1.3\n", "2 of 2")):
        expect(page.get_by_label("Whose paper")).to_be_focused()
        page.keyboard.type(f"{name}\n")
        expect(page.locator("[name='1a']")).to_be_focused()
        inspect(page, "key-in")
        page.keyboard.type(typed)
        expect(page.get_by_role("status")).to_contain_text(f"{name} has {score}")
    inspect(page, "key-in-whose")

    follow(page, "Gradebook")
    follow(page, "Weights and dropped scores")
    page.get_by_label("Weight of Homework 2").fill("3")
    inspect(page, "course-settings")
    press(page, "Save, and see the gradebook")
    inspect(page, "gradebook")
    percents = {row["name"]: row["percent"] for row in rows_of(download(page, "Download as CSV"))}
    # Ann: (100 + 3 × 50) / 4. Ben: (20 + 3 × 100) / 4. Cy: 2 of 5, with nothing else due yet.
    assert percents == {"Ann Ash": "62.5", "Ben Birch": "80", "Cy Cedar": "40"}


def test_every_other_page_of_the_sample_course(page, tmp_path, serve):
    page.goto(serve(tmp_path / "courses", "open").link)
    press(page, "Open a sample course")
    expect(page.locator("progress")).to_be_visible()
    page.route("**/jobs/*?polling=", lambda route: route.abort())
    inspect(page, "progress")
    page.unroute_all()
    expect(page.get_by_role("status")).to_contain_text("made up", timeout=90_000)
    inspect(page, "course")
    home = page.url
    for path in ("gradebook", "mistakes", "students/2", "backups", "problems/sample?problem=taxi-fares"):
        page.goto(home + path)
        inspect(page, "sample-" + re.split("[/?]", path)[0])
    for path in ("", "students/2", "decisions", "paper", "export", "files/results/report.html"):
        page.goto(f"{home}a/homework-1/{path}")
        inspect(page, "homework-" + path.partition("/")[0])
    page.goto(f"{home}gradebook")
    export = write_rows(tmp_path / "lms.csv", [{"student": "s01", "name": "Ada Example", "Homework 1": ""}])
    page.set_input_files("[name=export]", export)
    press(page, "Match its columns")
    inspect(page, "fill")
    page.get_by_label("Out of").first.fill("10")
    page.get_by_label("Include scores that may still change").check()  # the sample may have one in review
    press(page, "Fill it in")
    expect(page.get_by_role("status")).to_contain_text("Filled in 1 score")
    inspect(page, "filled")
    page.goto(f"{home}a/homework-1/")
    page.set_input_files("[name=responses]", write_rows(tmp_path / "odd.csv", [{"Who": "s01", "Slope": "1"}]))
    press(page, "Upload and mark")
    expect(page.get_by_role("heading", level=1)).to_contain_text("columns of odd.csv")
    inspect(page, "columns")
    page.goto(f"{home}a/homework-1/edit")
    page.get_by_text("5 parts, 5 points").first.click()
    page.get_by_label("Points for (a)").first.fill("3")
    press(page, "Look over the changes")
    expect(page.locator("main")).to_contain_text(re.compile(r"\d+ scores would move"))
    inspect(page, "changes")
    follow(page, "My courses")
    inspect(page, "courses")


def test_keyed_in_answers_outlast_a_restart(page, built, serve):
    server = serve(built.path)
    page.goto(server.link)
    follow(page, "Key in")
    page.get_by_label("Whose paper").fill("Ann Ash")
    press(page, "Go on")
    page.locator("[name='1a']").fill(built.key()["s1"]["1a"])
    address = page.url
    server.kill()
    page.get_by_role("button", name="Save").click()  # with nothing to take it
    serve(built.path, port=server.address.rpartition(":")[2])
    page.goto(address)
    expect(page.locator("main")).to_contain_text("What you typed earlier is back")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("Ann Ash has 1 of 5")
    page.goto(address)
    expect(page.locator("main")).not_to_contain_text("What you typed earlier")
