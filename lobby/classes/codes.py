"""The secret code on a pupil's card."""

import secrets

from lobby.core.room.names import CODE_LETTERS
from lobby.models import Pupil
from lobby.protocol.text import read_code

LENGTH = 12
"""55 bits. A room's code has five letters."""
_GROUP = 4
_MISREAD = str.maketrans("bgsz", "8652", "._,/")
"""The capitals that look like digits; and what is typed for a dash, or added by a phone's keyboard after two spaces."""
_LETTERS = "".join(dict.fromkeys(CODE_LETTERS.translate(_MISREAD)))


def new() -> str:
    return "".join(secrets.choice(_LETTERS) for _ in range(LENGTH))


def written(code: str) -> str:
    """As a card shows it: in groups, and in the capitals that a keyboard has on its keys."""
    return "-".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP)).upper()


def read(typed: str) -> str:
    """The code in what was typed, or in a card's link. Empty if it hasn't a code's length and letters."""
    code = read_code(typed.rpartition("#")[2]).translate(_MISREAD)
    return code if len(code) == LENGTH and set(code) <= set(_LETTERS) else ""


def pupil_with(typed: str) -> Pupil | None:
    code = read(typed)
    return Pupil.objects.select_related("person", "school_class").filter(code=code).first() if code else None
