"""One walk through the site, which must bring every route to success by every method that it takes."""

import io

from flask import request, request_finished

from benchmarks.handwriting import blank_pages, save_pdf


def upload(text, name):
    return io.BytesIO(text.encode()), name


def student_s_routes(pages, course):
    link = pages.links["s1"]
    for path in ("/explorer", "/static/base.css", "/static/site.css", "/login"):
        pages.client.get(path)
    pages.client.post("/login", data={"secret": pages.site.secret})
    for path in ("", "/data/1.csv", "/practice/1"):
        pages.read("s1", path)
    pages.client.post(f"{link}/read", data={"part": "1a", "typed": "0.5"})
    pages.client.post(f"{link}/practice/1/5", data={"1a": "9"})
    pages.send("s1", course.key()["s1"])


def marking_routes(pages):
    pages.act("/responses", responses=upload("student,1a\ns2,steep\n", "form.csv"))
    pages.act("/key-in", student="s2", back="/key-in", **{"1b": "7"})
    pages.submit("/review", "/review", credit="1")
    pages.act("/override", part="1c", what="drop", back="/decisions")
    pages.act("/student", student="s2", excused="on", back="/student?id=s2")


def paper_routes(pages, course):
    *_, (_, _, picture) = blank_pages(course.path)
    smudged = picture.copy()
    smudged[200, 200] = 0
    scans = save_pdf([picture.astype("uint8"), smudged.astype("uint8")], course / "scan.pdf")
    pages.act("/paper/scan", scans=(io.BytesIO(scans.read_bytes()), "scan.pdf"), back="/paper")
    pages.teacher.get("/paper/1/1a.jpg")
    pages.act("/paper/confirm", **{"1/1a": "0.5"})
    pages.act("/paper/assign", scanned="2", **{"set-aside": ""})


def class_routes(pages):
    pages.teacher.get("/preview/coaster-speed")
    pages.act("/build")
    pages.act("/export", to="moodle", variants="1")
    pages.submit("/settings", "/settings", title="Homework 1")
    pages.act("/release", released="yes")
    pages.teacher.get("/files/results/gradebook.csv")
    pages.act("/fill", out_of="5", export=upload("student,name,Homework 1\ns1,Ann Ash,\n", "lms.csv"))
    pages.teacher.get("/filled/upload-lms.csv")


def test_every_route_is_brought_to_success(course, open_pages):
    course.build(pdf=True)
    pages, succeeded = open_pages(course), set()

    def note(app, response):
        # A refused form is redirected too, with its reason kept for the next page.
        if response.status_code < 400 and not pages.site.error:
            succeeded.add((request.endpoint, request.method))

    with request_finished.connected_to(note, pages.app):
        student_s_routes(pages, course)
        marking_routes(pages)
        paper_routes(pages, course)
        class_routes(pages)
    rules = pages.app.url_map.iter_rules()
    routes = {(rule.endpoint, method) for rule in rules for method in rule.methods & {"GET", "POST"}}
    assert routes - succeeded == set()


def test_fill_it_in_offers_the_filled_gradebook(built, open_pages):
    built.grade({"student": "s1", **built.key()["s1"]})
    pages = open_pages(built)
    page = pages.act("/fill", out_of="20", export=upload("student,name,Homework 1\ns1,Ann Ash,\n", "lms.csv"))
    assert page.status_code == 200
    assert "Filled in 1 score" in page.text
    assert "s1,Ann Ash,20" in pages.teacher.get("/filled/upload-lms.csv").text
