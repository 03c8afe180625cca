import pytest

from tests.support import Course


@pytest.fixture
def course(tmp_path):
    return Course(tmp_path / "hw")


@pytest.fixture
def built(course):
    course.build()
    return course
