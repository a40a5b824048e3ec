"""Works out who sent a Hello, from its token or its API key.

Cookies are never read here, so a page of another origin can't play as the visitor.
"""

from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from lobby import models
from lobby.core.room.state import Person
from lobby.people import api_keys, logins, persons, tokens
from lobby.people.tokens import Token
from lobby.protocol.refusals import Close
from lobby.protocol.resumable import Hello
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import socket_database


class Identity(NamedTuple):
    person: Person
    token: Token
    name: str | None = None
    """An account's name or a pupil's alias, which is used in place of any nickname."""


class AuthenticationFailed(Exception):
    def __init__(self, code: Close, reason: str) -> None:
        super().__init__(reason)
        self.code, self.reason = code, reason


async def identify(hello: Hello) -> Identity:
    token = tokens.read(hello.token or "")
    # Test the text and not its claim, so that an account's token with a bad signature is refused, not made a guest.
    if hello.key is None and not (hello.token or "").startswith(("hold.", "login.", "key.")):
        token = token or Token(player=tokens.new_player())
        return Identity(Person(token.player), token)
    try:
        found = await socket_database.read(partial(look_up, token or Token(), hello.key))
    except StoreFailed:
        raise AuthenticationFailed(Close.RECONNECT, "can't check a credential") from None
    if found is None:
        raise AuthenticationFailed(Close.CREDENTIAL_REVOKED, "credential refused")
    return found


def look_up(token: Token, secret: str | None = None) -> Identity | None:
    if secret is not None:
        if (key := api_keys.id_of(secret)) is None:
            return None
        # Each run is a player of its own, so that one key can sit at several tables, or twice at one.
        return _agent(token if token[:2] == ("key", key) else Token("key", key, tokens.new_player()))
    check = {"hold": _guest, "login": _account, "key": _agent}.get(token.kind)
    return check(token) if check else None


def revoked(held: set[Token]) -> set[Token]:
    def ids(kind: str) -> list[int]:
        return [each.id for each in held if each.kind == kind]

    ended = set(models.Hold.objects.filter(pk__in=ids("hold"), person=None).values_list("pk", flat=True))
    valid = {
        "hold": set(ids("hold")) - ended,
        "login": {row.id for row in logins.valid(pk__in=ids("login"))},
        "key": {row.id for row in api_keys.valid(pk__in=ids("key"))},
    }
    return {each for each in held if each.id not in valid[each.kind]}


def _guest(token: Token) -> Identity | None:
    """A newcomer's token has no row until their page has stored them, which it does only once they are in a room."""
    hold = models.Hold.objects.select_related("person__pupil").filter(pk=token.id).first()
    person = hold.person if hold else persons.unsaved(token.person)
    device = (hold and hold.device_id) or token.device
    if person is None:
        return None
    player = persons.as_player(person, token.player, device)
    if hold and (pupil := getattr(person, "pupil", None)):
        return Identity(replace(player, pupil=pupil.pk, school_class=pupil.school_class_id), token, person.name)
    return Identity(player, token)


def _account(token: Token) -> Identity | None:
    for login in logins.valid(pk=token.id):
        account = login.account
        person = persons.as_player(account.person, token.player or account.player, token.device, account.id)
        return Identity(person, token, account.name)
    return None


def _agent(token: Token) -> Identity | None:
    for key in api_keys.valid(pk=token.id):
        return Identity(Person(token.player, account=key.account_id, program=True), token)
    return None
