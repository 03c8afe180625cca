import pytest

from tests.support import CLASS


@pytest.fixture
def two(course):
    """Two problems of five parts each, for three students who have addresses."""
    course.assign(problems=["building-stories", "coaster-speed"])
    course.write("roster.csv", CLASS)
    course.build()
    return course
