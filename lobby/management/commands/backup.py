"""`gofish backup`."""

import sqlite3
from argparse import ArgumentParser
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import Error

from lobby.storage import backups


class Command(BaseCommand):
    help = "Saves the database and the generated secret key in one file. The server can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("target", type=Path, nargs="?", default=Path(), help="a folder (default: .), or a new .zip")

    def handle(self, *args: Any, target: Path, **options: Any) -> None:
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
