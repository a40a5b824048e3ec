"""The linters refuse what Safari 15.4 lacks. A plugin that is set up wrongly would pass everything, and say nothing."""

import json
import subprocess

from tests.support.server import PATIENCE_SECONDS, ROOT
from tests.support.tools import require

TOO_NEW_SCRIPT = [
    '/(?<=a)b/.test("");',
    "export class Late { static { scrollTo(0, 0); } }",
    "[1].toSorted();",
    "document.forms[0].requestSubmit();",
    "AbortSignal.timeout(1);",
]
TOO_NEW_STYLES = ["a { width: 1cqw; }", "a { & b { color: red; } }", "a { color: color-mix(in srgb, red, blue); }"]
OUT_OF_PLACE = ["a { color: #fff; }", "@media (min-width: 1rem) { a { top: 0; } }", "a { margin-left: 0; }"]


def lint(program, lines, *arguments):
    command = [require(program, path=ROOT / "node_modules/.bin"), *arguments]
    options = {"capture_output": True, "text": True, "timeout": PATIENCE_SECONDS, "check": False}
    run = subprocess.run(command, input="\n".join(lines), cwd=ROOT, **options)
    return json.loads(run.stdout or run.stderr)[0]


def test_newer_syntax_built_ins_and_web_apis_are_refused():
    name = "--stdin-filename=lobby/static/lobby/js/replay/replay-text.js"
    found = lint("eslint", [*TOO_NEW_SCRIPT, "[1].at(0);"], "--stdin", name, "--format=json")
    assert {message["line"] for message in found["messages"]} == {1, 2, 3, 4, 5}


def test_newer_styles_and_stray_colours_breakpoints_and_sides_are_refused():
    found = lint("stylelint", [*TOO_NEW_STYLES, *OUT_OF_PLACE, "a:has(b) { height: 1dvh; }"], "--formatter=json")
    assert {warning["line"] for warning in found["warnings"]} == {1, 2, 3, 4, 5, 6}
