"""Brings the database up to date before anything uses it."""

import logging
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext

from django.conf import settings
from django.core.management import call_command
from django.db import Error, connection

from gofish_site.config import StartupError
from gofish_site.server import data_folder
from lobby import checks
from lobby.models import OpenRoom
from lobby.storage.journal.formats import FORMAT
from lobby.storage.sql import database_lock, database_requirements

log = logging.getLogger(__name__)

_MIGRATION_LOCK = 0x676F66697368


def prepare(*, serving: bool = False) -> None:
    """Every process of a cluster shares the database's lock. Otherwise only a server takes it, for itself."""
    # On a thread, because uvicorn imports the application inside its event loop, where Django refuses to query.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(_prepare, serving).result()


def _prepare(serving: bool) -> None:
    try:
        database_requirements.check()
        if serving or settings.GOFISH_CLUSTERED:
            database_lock.hold(shared=settings.GOFISH_CLUSTERED)
        with _migration_lock():
            call_command("migrate", verbosity=0, skip_checks=True)
        if OpenRoom.objects.filter(format__gt=FORMAT).exists():
            raise StartupError("this database was written by a later release: upgrade, or restore a backup")
        if settings.GOFISH_CLUSTERED and checks.worker_is_on_another_channel():
            hint = "give every process the same secret_key, and the same database number in redis_url"
            log.error("the last worker to start has other settings than this process", extra={"hint": hint})
    except database_lock.DatabaseInUse:
        other = "a server with no redis_url" if settings.GOFISH_CLUSTERED else "another server or a cluster"
        raise StartupError(
            f"{other} is already using this database: stop it, or give this one its own database_url"
        ) from None
    except (Error, OSError) as error:
        raise StartupError(f"can't use the database: {error}") from None
    finally:
        connection.close()


def _migration_lock() -> AbstractContextManager[object]:
    if connection.vendor == "sqlite":
        return data_folder.lock(settings.CONFIG.data_dir, "migration")
    connection.cursor().execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])  # Until the connection closes.
    return nullcontext()
