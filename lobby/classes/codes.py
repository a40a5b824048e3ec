"""The secret code on a pupil's card."""

import secrets

from lobby.core.room.names import CODE_LETTERS
from lobby.models import Pupil
from lobby.protocol.text import read_code

LENGTH = 12
"""57 bits. A room's code has five of the same letters."""
_GROUP = 4
_PUNCTUATION = str.maketrans("", "", "._,/")
"""What is typed in place of a dash, or added by a phone's keyboard after two spaces."""


def new() -> str:
    return "".join(secrets.choice(CODE_LETTERS) for _ in range(LENGTH))


def written(code: str) -> str:
    """As a card shows it: in groups, and in the capitals that a keyboard has on its keys."""
    return "-".join(code[start : start + _GROUP] for start in range(0, len(code), _GROUP)).upper()


def read(typed: str) -> str:
    """The code in what was typed, or in a card's link. Empty if it hasn't a code's length and letters."""
    code = read_code(typed.rpartition("#")[2]).translate(_PUNCTUATION)
    return code if len(code) == LENGTH and set(code) <= set(CODE_LETTERS) else ""


def pupil_with(typed: str) -> Pupil | None:
    code = read(typed)
    return Pupil.objects.select_related("person", "school_class").filter(code=code).first() if code else None
