"""Who says Hello: a guest, a browser that is logged in, or an agent with a key.

A token's claim is one of these. Only the last two cost a read of the database.

    PLAYER             a guest
    login.ID           an account, while that login lasts
    key.ID.PLAYER      one run of an agent, while that key lasts

No cookie is ever looked at, so a page of another origin has no session to borrow, and a tab is a guest unless it says
otherwise.
"""

from typing import Literal, NamedTuple

from lobby.accounts import credentials, keys, logins
from lobby.core.room.state import Person
from lobby.journal.batch import StoreFailed
from lobby.protocol.refusals import Close
from lobby.protocol.resumable import Hello
from lobby.store.database_thread import DatabaseThread

consult = DatabaseThread().read
"""For sockets, which never wait behind the reads that pages make."""


class Credential(NamedTuple):
    kind: Literal["login", "key"]
    id: int
    person: Person


class Identity(NamedTuple):
    person: Person
    token: str
    credential: Credential | None = None
    name: str | None = None
    """An account's own, which no nickname replaces."""


class NotAdmitted(Exception):
    def __init__(self, code: Close, why: str) -> None:
        super().__init__(why)
        self.code, self.why = code, why


async def identify(hello: Hello) -> Identity:
    claim = credentials.claim_in(hello.token)
    # Read from the token itself: one signed under an earlier secret key must be refused too, not taken for a guest's.
    if hello.key is None and not (hello.token or "").startswith(("login.", "key.")):
        player = claim or credentials.new_player()
        return Identity(Person(player), credentials.token_for(player))
    try:
        found = await consult(lambda: _look_up(hello.key, claim or ""))
    except StoreFailed:
        raise NotAdmitted(Close.RECONNECT, "can't check a credential") from None
    if found is None:
        raise NotAdmitted(Close.CREDENTIAL_REVOKED, "credential refused")
    return found


def _look_up(secret: str | None, claim: str) -> Identity | None:
    match claim.split("."):
        case ["login", login] if secret is None:
            return _browser(int(login))
        case ["key", key, player] if secret is None:
            return _agent(int(key), player)
        case ["key", key, player] if secret and keys.id_of(secret) == int(key):
            return _agent(int(key), player)
    # Each run is a player of its own, so that one key can sit at several tables, or twice at one.
    key_id = keys.id_of(secret) if secret else None
    return None if key_id is None else _agent(key_id, credentials.new_player())


def _browser(login_id: int) -> Identity | None:
    for login in logins.in_force(pk=login_id):
        person = Person(login.account.player, account=login.account_id)
        return Identity(person, logins.token(login), Credential("login", login_id, person), login.account.name)
    return None


def _agent(key_id: int, player: str) -> Identity | None:
    for key in keys.in_force(pk=key_id):
        person = Person(player, account=key.account_id, program=True)
        return Identity(person, credentials.token_for(f"key.{key_id}.{player}"), Credential("key", key_id, person))
    return None
