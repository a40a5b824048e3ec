"""Static files under URLs that change with their contents, so that a page never mixes old modules with new."""

import json
from functools import cache
from hashlib import sha256
from pathlib import Path

from django.templatetags.static import static

_APP = Path(__file__).parents[1]
_STATIC = _APP / "static" / "lobby"


@cache
def version() -> str:
    """One digest of every static file and translation. An open page reloads when the server's version changes."""
    files = sorted([*_STATIC.rglob("*.*"), *_APP.glob("locale/*/*/*.mo")])
    return sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:12]


def url(path: str) -> str:
    return f"{static(f'lobby/{path}')}?v={version()}"


@cache
def import_map() -> str:
    """Carries the version to modules that import each other by plain relative paths."""
    modules = sorted(file.relative_to(_STATIC).as_posix() for file in _STATIC.rglob("*.js"))
    return json.dumps({"imports": {static(f"lobby/{module}"): url(module) for module in modules}})
