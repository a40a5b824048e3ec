"""`gofish restore`."""

import sqlite3
import zlib
from argparse import ArgumentParser
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

from django.core.management import BaseCommand, CommandError
from django.db import Error

from lobby.storage import backups


class Command(BaseCommand):
    help = "Fills an empty data folder or database from a file that `gofish backup` wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("source", type=Path)

    def handle(self, *args: Any, source: Path, **options: Any) -> None:
        try:
            backups.restore(source)
        except (BadZipFile, zlib.error):
            raise CommandError(f"{source} is damaged, or is not a backup") from None
        except (backups.BackupError, Error, OSError, sqlite3.Error) as error:
            raise CommandError(f"can't restore: {' '.join(str(error).split())}") from None
        self.stdout.write("Restored. Open rooms carry on when the server starts.")
