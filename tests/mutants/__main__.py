"""Plants each deliberate bug in a temporary copy of the project, and runs layers of checks until one catches it."""

import argparse
import shutil
import sys
import tempfile
from functools import cache
from pathlib import Path

from tests.mutants.catalogue import BUGS, LAYERS, Stale
from tests.mutants.trial import NoVerdict, first_failure
from tests.support.server import ROOT


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def trial(copy, tests):
    return first_failure(copy, ["-p", "tests.mutants.no_shrinking", *tests])


@cache
def check_healthy(copy, *tests):
    if tests and (failure := trial(copy, tests)):
        raise NoVerdict(f"{failure} fails with no bug planted")


def catches(bug, copy, *, every_layer):
    """The tests that fail with it planted: its own, or else the first in each layer that is tried."""
    if bug.caught_by and not every_layer:
        with bug.planted(copy):
            if failure := trial(copy, [bug.caught_by]):
                yield failure
                return
    for layer in bug.layers:
        with bug.planted(copy):
            failure = trial(copy, LAYERS[layer])
        if failure:
            check_healthy(copy, *LAYERS[layer])
            yield f"{failure} ({layer})"
            if not every_layer:
                return


def survivors(bugs, copy, *, every_layer):
    """Prints the table as it goes."""
    for bug in bugs:
        bug.patched(copy)
    check_healthy(copy, *sorted({bug.caught_by for bug in bugs} - {""}))
    row("Area", "Bug", "Caught by")
    row("---", "---", "---")
    for bug in bugs:
        failures = list(catches(bug, copy, every_layer=every_layer))
        row(bug.area, bug.name, ", ".join(failures) or "nothing")
        if not failures:
            yield bug.name


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.mutants", description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="only the bugs with this in their area, name or file")
    parser.add_argument("--every-layer", action="store_true", help="show what each layer catches, which takes hours")
    options = parser.parse_args()
    words = options.words.casefold()
    bugs = [bug for bug in BUGS if words in f"{bug.area} {bug.name} {bug.file}".casefold()]
    if not bugs:
        parser.error("no bug matches")
    with tempfile.TemporaryDirectory(prefix="gofish-mutants-") as folder:
        copy = Path(folder) / "project"
        shutil.copytree(ROOT, copy, ignore=shutil.ignore_patterns(".*", "node_modules", "__pycache__", "dist"))
        try:
            survived = list(survivors(bugs, copy, every_layer=options.every_layer))
        except (Stale, NoVerdict) as error:
            sys.exit(f"No verdict: {error}")
    print(f"\n{len(bugs) - len(survived)} of {len(bugs)} bugs caught.")
    if survived:
        sys.exit("Survived: " + "; ".join(survived))


if __name__ == "__main__":
    main()
