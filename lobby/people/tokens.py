"""What a socket presents in Hello. A token is one of these claims with a signature, so no token is ever stored.

hold.ID.PLAYER.PERSON.DEVICE    a guest, until that hold is ended
login.ID.PLAYER.PERSON.DEVICE   an account, while that login is valid
key.ID.PLAYER                   one run of an agent, while that key is valid
PLAYER                          that player and no more: a program, a big screen, or an earlier release's guest
login.ID                        an earlier release's account
"""

import secrets
from typing import NamedTuple

from django.core import signing
from django.utils.crypto import salted_hmac

_signer = signing.Signer(salt="gofish.player")


class Token(NamedTuple):
    kind: str = ""
    id: int = 0
    player: str = ""
    person: int = 0
    device: str = ""

    def signed(self) -> str:
        return _signer.sign(".".join(str(part) for part in self if part))


def read(text: str) -> Token | None:
    """None if this server didn't sign it."""
    try:
        claim = _signer.unsign(text)
    except signing.BadSignature:
        return None
    if "." not in claim:
        return Token(player=claim)
    kind, number, player, person, device = (claim + "...").split(".")[:5]
    return Token(kind, int(number), player, int(person or 0), device)


def new_player() -> str:
    return secrets.token_hex(12)


def practice_player(person: int) -> str:
    """The same on all their devices, so that each comes back to their game of homework or practice."""
    return player_for(person, "practice")


def player_for(person: int, code: str) -> str:
    """Derived, so that two of a person's devices that are at one door at once are the same player."""
    return salted_hmac("gofish.seat", f"{person} {code}", algorithm="sha256").hexdigest()[:24] if code else new_player()
