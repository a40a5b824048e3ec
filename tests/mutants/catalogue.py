"""The deliberate bugs, and the layers of checks that are run against them."""

import tomllib
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

_PROTOCOL = [f"tests/core/test_{name}.py" for name in ("contract", "secrets", "classic")]
# The quickest first.
LAYERS = {
    "Protocol": _PROTOCOL,
    "Concurrency": ["tests/sim/test_concurrency.py"],
    "Reference": ["tests/core", "tests/game", "tests/protocol", *(f"--ignore={path}" for path in _PROTOCOL)],
    "Recovery": ["tests/storage"],
    "Faults": ["tests/sim/test_faults.py"],
    "Swarm": ["tests/sim/test_swarm.py"],
    "Property": ["tests/sim/test_property.py"],
    "Chaos": ["tests/sim/test_chaos.py"],
    "People": ["tests/people/test_random_lives.py", "tests/people/test_devices.py"],
    "Classes": ["tests/classes", "tests/web/classes"],
    "Reader": ["tests/decks"],
    "Modules": ["tests/browser/test_js_modules.py"],
}
_ALONE = {
    "People": ("lobby/people/", "lobby/web/people/"),
    "Classes": ("lobby/classes/", "lobby/web/classes/"),
    "Chaos": "tests/sim/",
    "Reader": ("lobby/decks/importing/", "lobby/decks/media/"),
    "Modules": "lobby/static/",
}


class Stale(Exception):
    """A patch that no longer fits the code."""


class Bug(NamedTuple):
    area: str
    name: str
    file: str
    was: str
    now: str
    caught_by: str = ""
    """A test that is known to catch it, as `file::name`. Trying that first saves running whole layers."""

    @property
    def layers(self):
        """Those that load its file."""
        own = [layer for layer, folder in _ALONE.items() if self.file.startswith(folder)]
        return own or [layer for layer in LAYERS if layer not in ("People", "Classes", "Reader", "Modules")]

    def patched(self, root):
        source = (root / self.file).read_text("utf-8")
        if (places := source.count(self.was)) != 1 or self.was == self.now:
            raise Stale(f'the patch "{self.name}" must change one place in {self.file}, and fits {places}')
        return source.replace(self.was, self.now)

    @contextmanager
    def planted(self, root):
        path = root / self.file
        healthy = path.read_bytes()
        path.write_text(self.patched(root), "utf-8")
        try:
            yield
        finally:
            path.write_bytes(healthy)


_listed = tomllib.loads(Path(__file__).with_name("bugs.toml").read_text("utf-8"))
BUGS = [Bug(area, **bug) for area, bugs in _listed.items() for bug in bugs]
