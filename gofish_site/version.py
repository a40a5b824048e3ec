"""The version, worked out from git history so that pip sees every commit as an upgrade. It needs no tags.

In `0.1.20261231090152.57+gc8109c7`, the parts after `0.1` are the latest commit's time, the number of commits, and the
commit's hash. The time comes first because a shallow clone and an archive know it too. The number orders the commits
that share a second, as those of a rebase do.

The build runs this file by itself, before pip has checked Python's version, so it must run on an old Python as well.
"""

import subprocess
import time
from contextlib import suppress
from importlib import metadata
from pathlib import Path

_SERIES = "0.1"
_ROOT = Path(__file__).parents[1]
_ARCHIVED_COMMIT = "$Format:%ct %H$"
"""`git archive`, which makes source downloads, fills this in: see .gitattributes."""


def running_version() -> str:
    """An editable install records its version once, and the checkout then moves on."""
    return source_version() if (_ROOT / ".git").exists() else metadata.version("gofish")


def source_version() -> str:
    commits = [line.split() for line in _history()]
    if not commits:
        return f"{_SERIES}.0+unknown"
    # The latest of all, in case the last commit was made on a machine whose clock is behind.
    latest = time.gmtime(max(int(seconds) for seconds, _ in commits))
    return f"{_SERIES}.{time.strftime('%Y%m%d%H%M%S', latest)}.{len(commits)}+g{commits[0][1][:7]}"


def _history() -> list[str]:
    """Each commit's time and hash, beginning with the one that this source is from."""
    if not _ARCHIVED_COMMIT.startswith("$"):
        return [_ARCHIVED_COMMIT]
    if (_ROOT / ".git").exists():  # Otherwise git would describe any repository that this folder lies in.
        with suppress(OSError, subprocess.CalledProcessError):
            command = ["git", "rev-list", "--timestamp", "HEAD", "--"]
            return subprocess.run(command, cwd=_ROOT, capture_output=True, text=True, check=True).stdout.splitlines()
    return []
