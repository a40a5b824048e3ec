"""Static files in a folder named after their contents, so that a page never mixes old files with new."""

from functools import cache
from hashlib import sha256
from pathlib import Path

from django.templatetags.static import static

_APP = Path(__file__).parents[1]
FOLDER = _APP / "static" / "lobby"


@cache
def version() -> str:
    """One digest of every static file and translation. An open page reloads when the server's version changes."""
    files = sorted([*FOLDER.rglob("*.*"), *_APP.glob("locale/*/*/*.mo")])
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def url(path: str) -> str:
    return static(f"{version()}/{path}")
