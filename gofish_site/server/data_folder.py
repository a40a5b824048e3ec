"""The folder that holds the database and the secret key, readable by its owner alone."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from gofish_site.config import StartupError

DATABASE = "gofish.sqlite3"


def secret_key(folder: Path) -> str:
    """Read the key, making the folder and the key first if need be."""
    path = folder / "secret_key"
    try:
        if not path.exists():
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Linked into place whole, so that two processes starting at once end up with the same key.
            with tempfile.NamedTemporaryFile("w", dir=folder) as draft, suppress(FileExistsError):
                draft.write(secrets.token_urlsafe(50))
                draft.flush()
                os.fsync(draft.fileno())
                path.hardlink_to(draft.name)
        return path.read_text().strip()
    except OSError as error:
        raise StartupError(f"can't use data_dir {folder}: {error.strerror}") from None


def private_file(path: Path) -> None:
    """Create the database's file for its owner alone. It holds hidden cards, and SQLite would let everyone read it."""
    try:
        if not path.exists():
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.touch(mode=0o600)
    except OSError as error:
        raise StartupError(f"can't make the database {path}: {error.strerror}") from None


def lock(folder: Path, name: str) -> BaseFileLock:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return FileLock(folder / f"{name}.lock", mode=0o600, thread_local=False)


def claim(folder: Path) -> BaseFileLock:
    """Take the folder for a standalone server. It is freed when the result is dropped, or the process ends."""
    try:
        held = lock(folder, "server")
        held.acquire(blocking=False)
    except Timeout:
        raise StartupError(
            f"another server is already using the data folder {folder}: stop it, or give this one its own data_dir"
        ) from None
    except OSError as error:
        raise StartupError(f"can't use data_dir {folder}: {error.strerror}") from None
    return held
