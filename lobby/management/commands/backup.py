"""`gofish backup`."""

import re
import sqlite3
from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from lobby.storage import backups

_NAME = re.compile(r"gofish-\d{8}-\d{6}\.zip")


class Command(BaseCommand):
    help = "Saves the database and the generated secret key in one file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", type=Path, nargs="?", default=Path(), help="a folder (default: .), or a new .zip")
        parser.add_argument("--keep", type=int, metavar="N", help="then delete all but the folder's N latest backups")

    def handle(self, *args: Any, target: Path, keep: int | None, **options: Any) -> None:
        if keep is not None and (keep < 1 or target.suffix.lower() == ".zip"):
            raise CommandError("--keep needs a folder, and a number from 1 up")
        if target.suffix.lower() != ".zip":
            target /= f"gofish-{datetime.now(UTC):%Y%m%d-%H%M%S}.zip"
        try:
            target.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            backups.save(target)
        except OSError as error:
            raise CommandError(f"can't write {target}: {error.strerror}") from None
        except (backups.BackupError, Error, sqlite3.Error) as error:
            raise CommandError(f"can't back up: {' '.join(str(error).split())}") from None
        self.stdout.write(str(target))
        if keep:
            _delete_older(target, keep)


def _delete_older(latest: Path, keep: int) -> None:
    """Only files that this command named. The new one is kept even if the clock has been set back."""
    others = sorted(
        (each for each in latest.parent.iterdir() if _NAME.fullmatch(each.name) and each != latest), reverse=True
    )
    for old in others[keep - 1 :]:
        try:
            old.unlink(missing_ok=True)
        except OSError as error:
            raise CommandError(f"can't delete {old}: {error.strerror}") from None
