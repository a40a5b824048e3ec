"""Runs one layer of checks in a copy of the project."""

import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

PATIENCE_SECONDS = 1800


class NoVerdict(Exception):
    """The tests didn't run properly, which must never pass for their having caught something."""


def first_failure(root, arguments):
    """The name of the first test to fail, or None if they all pass."""
    report = root / "report.xml"
    report.unlink(missing_ok=True)
    command = [sys.executable, "-m", "pytest", "-xq", "--tb=short", f"--junitxml={report}", *arguments]
    # The path puts the copy ahead of the installed project, in servers too. CI makes a missing program a failure.
    environment = os.environ | {"PYTHONPATH": str(root), "CI": "true"}
    with subprocess.Popen(
        command, cwd=root, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, process_group=0
    ) as run:
        try:
            output = run.communicate(timeout=PATIENCE_SECONDS)[0]
        except subprocess.TimeoutExpired:
            raise NoVerdict(f"pytest {' '.join(arguments)} didn't finish") from None
        finally:
            if run.returncode is None:
                os.killpg(run.pid, signal.SIGKILL)
    if run.returncode == 0:
        return None
    cases = ElementTree.parse(report).iter("testcase") if report.exists() else ()
    # A test that couldn't be collected has no class name.
    failed = [case for case in cases if case.get("classname") and {"failure", "error"} & {part.tag for part in case}]
    if run.returncode != 1 or not failed:
        raise NoVerdict(f"pytest {' '.join(arguments)} ended with status {run.returncode}:\n{output}")
    return failed[0].get("name")
