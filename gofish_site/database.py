"""Brings the database up to date before anything uses it."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection

from gofish_site import data_folder
from gofish_site.config import StartupError
from lobby.journal.formats import FORMAT
from lobby.models import OpenRoom

_MIGRATION_LOCK = 0x676F66697368


def prepare() -> None:
    # On a thread, because uvicorn imports the application inside its event loop, where Django refuses to query.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_prepare).result()


def _prepare() -> None:
    try:
        with data_folder.lock(settings.CONFIG.data_dir, "migration"):
            if connection.vendor == "sqlite":
                Path(connection.settings_dict["NAME"]).touch(mode=0o600)  # It holds the decks of running games.
            else:
                connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
            call_command("migrate", verbosity=0, skip_checks=True)
        if OpenRoom.objects.filter(format__gt=FORMAT).exists():
            raise StartupError("this database was written by a later release: upgrade, or restore a backup")
    except (Error, OSError) as error:
        raise StartupError(f"can't use the database: {error}") from None
    finally:
        connection.close()
