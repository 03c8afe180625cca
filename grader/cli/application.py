"""The packaged application's start. A double click opens the courses; with arguments, it is the command line."""

import subprocess
import sys
import traceback
import webbrowser
from html import escape
from multiprocessing import freeze_support
from pathlib import Path

from platformdirs import user_log_path

import grader
from grader import cli

IN_BACKGROUND = "--in-background"


def main() -> None:
    logs = user_log_path("grader", appauthor=False, ensure_exists=True)
    if sys.stdout is None:  # Windows gives a program with no console nowhere to print
        sys.stdout = sys.stderr = (logs / "grader.log").open("a", encoding="utf-8", buffering=1)
    freeze_support()
    arguments = sys.argv[1:]
    if not arguments and sys.platform == "darwin":
        # A Mac does not start an application that is running, so this one hands over and ends at once.
        with (logs / "grader.log").open("ab") as log:
            subprocess.Popen([sys.executable, IN_BACKGROUND], stdout=log, stderr=log, start_new_session=True)
    elif arguments in ([], [IN_BACKGROUND]):
        _open(logs)
    else:
        cli.main()


def _open(logs: Path) -> None:
    """There may be no window to print in, so a failure is shown in the browser."""
    try:
        grader.open_courses(started=lambda outcome: None)  # the link is a secret, which no log should hold
    except Exception as error:
        is_understood = isinstance(error, grader.InputError | OSError)
        why = str(error) if is_understood else traceback.format_exc()
        page = logs / "not-started.html"
        html = f'<meta charset="utf-8"><title>grader</title><h1>grader could not start</h1><pre>{escape(why)}</pre>'
        page.write_text(html, encoding="utf-8")
        webbrowser.open(page.as_uri())
        sys.exit(why)


if __name__ == "__main__":
    main()
