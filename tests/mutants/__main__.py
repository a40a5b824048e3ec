"""Plants each deliberate bug in a temporary copy of the project, and runs layers of checks until one catches it."""

import argparse
import shutil
import sys
import tempfile
from pathlib import Path

from tests.mutants.catalogue import BUGS, LAYERS, Stale
from tests.mutants.trial import NoVerdict, first_failure
from tests.support.server import ROOT


def row(*cells):
    print(f"| {' | '.join(cells)} |", flush=True)


def trial(copy, layer):
    return first_failure(copy, ["-p", "tests.mutants.no_shrinking", *LAYERS[layer]])


def survivors(bugs, copy, *, every_layer):
    """Prints the table as it goes, and on stderr the test that made each catch."""
    for bug in bugs:
        bug.patched(copy)
    for layer in LAYERS:
        if any(layer in bug.layers for bug in bugs) and (failure := trial(copy, layer)):
            raise NoVerdict(f"{failure} fails with no bug planted")

    row("Area", "Bug", *LAYERS)
    row("---", "---", *[":-:"] * len(LAYERS))
    for bug in bugs:
        with bug.planted(copy):
            failures = {}
            for layer in bug.layers:
                if every_layer or not any(failures.values()):
                    failures[layer] = trial(copy, layer)
        row(bug.area, bug.name, *("" if layer not in failures else "✓" if failures[layer] else "·" for layer in LAYERS))
        print(*(f"    {layer}: {test}" for layer, test in failures.items() if test), sep="\n", file=sys.stderr)
        if not any(failures.values()):
            yield bug.name


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.mutants", description=__doc__)
    parser.add_argument("words", nargs="?", default="", help="only the bugs with this in their area, name or file")
    parser.add_argument("--every-layer", action="store_true", help="go on after the first layer that catches a bug")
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
