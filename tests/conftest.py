import pytest

from tests.support import Course, Term


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path / "hw")


@pytest.fixture
def built(course):
    course.build()
    return course


@pytest.fixture
def term(tmp_path):
    return Term(tmp_path / "stats")
