name: Test and package

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install ".[test,package]"
      - run: python -m pytest
      - run: python tools/package.py
      - run: python -m pytest tests/cli/test_application.py
        env:
          GRADER_APPLICATION: dist
      - uses: actions/upload-artifact@v4
        with:
          name: grader-${{ runner.os }}
          path: dist/grader-*
          if-no-files-found: error

  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install ".[test,lint]"
      - run: ruff check . && ruff format --check . && mypy --strict && lint-imports
