"""How large a picture, a sound and a deck file can be, and why one is refused."""

from typing import Literal, TypeAlias

MIB = 1024 * 1024
MAX_PICTURE_BYTES = 20 * MIB
MAX_PIXELS = 50_000_000
MAX_SOUND_BYTES = 10 * MIB
"""Ten seconds of WAV in stereo, at 96 kHz and 32 bits."""
MAX_SECONDS = 10
MAX_STORED_BYTES = 60 * 1024
"""Of one picture or sound, as we encode it."""
MAX_DECK_BYTES = 48 * MIB
"""Of all that one deck names. It is enough for a picture and a sound on both sides of 200 entries."""
MAX_DECK_FILE_BYTES = MAX_DECK_BYTES + 2 * MIB

Reason: TypeAlias = Literal[
    "no_file",
    "unsupported",
    "damaged",
    "picture_too_large",
    "too_many_pixels",
    "sound_too_large",
    "too_long",
    "silent",
    "too_much_work",
    "removed",
    "uploads_off",
    "account_needed",
    "person_full",
    "address_full",
    "server_full",
    "not_a_deck_file",
    "deck_file_too_large",
    "damaged_deck_file",
    "later_deck_file",
    "unfinished_deck_file",
]


class Refused(Exception):
    def __init__(self, reason: Reason) -> None:
        self.reason: Reason = reason
