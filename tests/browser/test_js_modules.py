"""Runs the unit tests in tests/js with node, and checks the scripts' source for unprefixed URLs."""

import re
import subprocess

import pytest

from tests.support.server import PATIENCE_SECONDS, ROOT
from tests.support.tools import require


@pytest.mark.parametrize("suite", sorted(path.name for path in (ROOT / "tests/js").glob("*.test.js")))
def test_the_module_behaves(suite):
    command = [require("node"), "--test", ROOT / "tests/js" / suite]
    run = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False)
    assert run.returncode == 0, run.stdout + run.stderr


def test_no_module_writes_an_address_without_the_sites_prefix():
    from_the_root = re.compile(r"""["'`]/(?!tv)[\w"'`$]""")
    given_the_prefix_or_no_address = re.compile(r"""\b(goTo|linkAs)\(.*|(split\(|replaceAll\(|includes\(|to=\{?).""")
    modules = [path for path in (ROOT / "lobby/static/lobby/js").rglob("*.js*") if path.parent.name != "vendor"]
    lines = [line for module in modules for line in module.read_text().splitlines()]
    assert [line for line in lines if from_the_root.search(given_the_prefix_or_no_address.sub("", line))] == []
