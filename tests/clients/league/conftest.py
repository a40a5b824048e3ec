import csv
from io import StringIO
from pathlib import Path
from typing import NamedTuple

import pytest
from django.core.management import call_command

HONEST = "import random\ndef choose(view):\n    return random.choice(view.legal_asks())\n"


class Results(NamedTuple):
    out: str
    err: str
    rows: dict[str, dict[str, str]]
    """The CSV's rows by name, in its order."""


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Saves an entry under the current folder, which is an empty one."""
    monkeypatch.chdir(tmp_path)

    def write(name, source=HONEST):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(source, "utf-8")
        return name

    return write


@pytest.fixture
def league(write):
    def league(*arguments):
        out, err = StringIO(), StringIO()
        call_command("league", "--csv=results.csv", "--jobs=2", "--seed=0", *arguments, stdout=out, stderr=err)
        rows = csv.DictReader(Path("results.csv").read_text("utf-8-sig").splitlines())
        return Results(out.getvalue(), err.getvalue(), {row["name"]: row for row in rows})

    return league
