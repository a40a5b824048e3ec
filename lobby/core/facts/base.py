"""What every fact shares."""

from msgspec import Struct


class Mismatch(ValueError):
    """A fact that can't have happened in this room."""


class Base(Struct, frozen=True, tag=True, omit_defaults=True): ...
