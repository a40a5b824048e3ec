"""`gofish example FILE`: the files in deploy/, for a machine that has no checkout."""

import argparse
from pathlib import Path

_HERE = Path(__file__).parent
_FOLDERS = (_HERE / "deploy", _HERE.parent / "deploy")  # Installed, and in a checkout.


def print_example(arguments: list[str]) -> None:
    files = {path.name.lower(): path for folder in _FOLDERS for path in sorted(folder.glob("*"))}
    parser = argparse.ArgumentParser(prog="gofish example", description="Prints a file for hosting the server.")
    parser.add_argument("file", type=lambda typed: Path(typed).name.lower(), choices=files)
    print(files[parser.parse_args(arguments).file].read_text("utf-8"), end="")
