"""The steps behind `grader.answers.reader`, which is the only way in."""
