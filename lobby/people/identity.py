"""Issues players' tokens, and works out who sent a Hello: a guest, a logged-in browser, or an agent with an API key.

A token is one of these claims with a signature, so no token is ever stored. Only the last two cost a database read.

    PLAYER             a guest
    login.ID           an account, while that login is valid
    key.ID.PLAYER      one run of an agent, while that key is valid

Cookies are never read here, so a page of another origin can't use the visitor's session, and a tab is a guest unless it
sends a login's token.
"""

import secrets
from typing import Literal, NamedTuple

from django.core import signing

from lobby.core.room.state import Person
from lobby.models import Login
from lobby.people import api_keys, logins
from lobby.protocol.refusals import Close
from lobby.protocol.resumable import Hello
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import socket_database

_signer = signing.Signer(salt="gofish.player")


class Credential(NamedTuple):
    kind: Literal["login", "key"]
    id: int
    person: Person


class Identity(NamedTuple):
    person: Person
    token: str
    credential: Credential | None = None
    name: str | None = None
    """The account's name, which is used in place of any nickname."""


class AuthenticationFailed(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        super().__init__(reason)
        self.code, self.reason = code, reason


def login_token(login: Login) -> str:
    """What a tab sends in Hello to play as the account."""
    return _signer.sign(f"login.{login.id}")


def guest_token() -> str:
    """A new guest's. A page that has one can send its first command without waiting for the Welcome."""
    return _signer.sign(_new_player())


def guest_player(token: str) -> str | None:
    """The player id that a guest's token proves. None for any other token."""
    claim = _claim_in(token)
    return claim if claim and "." not in claim else None


def _claim_in(token: str) -> str:
    """Empty if this server didn't sign the token."""
    try:
        return _signer.unsign(token)
    except signing.BadSignature:
        return ""


async def identify(hello: Hello) -> Identity:
    claim = _claim_in(hello.token or "")
    # Test the token and not its claim, so that an account's token with a bad signature is refused, not made a guest.
    if hello.key is None and not (hello.token or "").startswith(("login.", "key.")):
        player = claim or _new_player()
        return Identity(Person(player), _signer.sign(player))
    try:
        found = await socket_database.read(lambda: _look_up(hello.key, claim))
    except StoreFailed:
        raise AuthenticationFailed(Close.RECONNECT, "can't check a credential") from None
    if found is None:
        raise AuthenticationFailed(Close.CREDENTIAL_REVOKED, "credential refused")
    return found


def _look_up(secret: str | None, claim: str) -> Identity | None:
    key_id = api_keys.id_of(secret) if secret else None
    match claim.split("."):
        case ["login", login] if secret is None:
            return _browser(int(login))
        case ["key", key, player] if secret is None or key_id == int(key):
            return _agent(int(key), player)
    # Each run is a player of its own, so that one key can sit at several tables, or twice at one.
    return None if key_id is None else _agent(key_id, _new_player())


def _browser(login_id: int) -> Identity | None:
    for login in logins.valid(pk=login_id):
        person = Person(login.account.player, account=login.account_id)
        return Identity(person, login_token(login), Credential("login", login_id, person), login.account.name)
    return None


def _agent(key_id: int, player: str) -> Identity | None:
    for key in api_keys.valid(pk=key_id):
        person = Person(player, account=key.account_id, program=True)
        return Identity(person, _signer.sign(f"key.{key_id}.{player}"), Credential("key", key_id, person))
    return None


def _new_player() -> str:
    return secrets.token_hex(12)
