"""Who a request is from: its device, the account that is logged in there, and the guests and pupils who use it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from django.conf import settings
from django.db import OperationalError, transaction
from django.db.models import Q
from django.http import HttpRequest

from lobby.models import Device, Hold, Login, Person, Player, Pupil, unused_id
from lobby.people import devices, logins, persons
from lobby.people.client_address import address_key
from lobby.people.tokens import Token
from lobby.storage.journal.batch import StoreFailed
from lobby.storage.sql.database_thread import DatabaseThread

PERSON_HEADER = "X-Person"
"""In a request, the id of the tab's person, or `new`. In a response, that of whoever the tab now is."""

_database = DatabaseThread()
"""A page that opened a connection of its own would keep it for as long as it waited for the worker."""


@dataclass
class Visitor:
    device: str
    has_cookie: bool
    login: Login | None = None
    holds: list[Hold] = field(default_factory=list)
    checked: bool = False
    """The database said who they are."""
    wants_cookie: bool = False
    """The response is a page, and so sets or renews it."""
    acted_as: Person | None = None

    @property
    def held(self) -> list[Person]:
        return [hold.person for hold in self.holds if hold.person]

    @property
    def guests(self) -> list[Person]:
        return [person for person in self.held if not hasattr(person, "pupil")]

    @property
    def pupils(self) -> list[Pupil]:
        return [person.pupil for person in self.held if hasattr(person, "pupil")]

    @property
    def people(self) -> list[Person]:
        return ([self.login.account.person] if self.login else []) + self.held

    def find(self, person_id: object) -> Person | None:
        return next((each for each in self.people if str(each.id) == str(person_id)), None)

    def pupil_of(self, person: Person) -> Pupil | None:
        return next((each for each in self.pupils if each.pk == person.id), None)

    def account_of(self, person: Person) -> int | None:
        return self.login.account_id if self.login and self.login.account.person_id == person.id else None

    def token(self, person: Person, player: str) -> Token:
        """A person who isn't one of these is a newcomer, whose hold is yet to be stored."""
        if self.login and self.account_of(person):
            return Token("login", self.login.id, player, person.id, self.device)
        hold = next((each.id for each in self.holds if each.person_id == person.id), None)
        return Token("hold", hold or unused_id(), player, person.id, self.device)


def unread(request: HttpRequest) -> Visitor:
    device = devices.id_in(request)
    return Visitor(device or devices.new_id(), bool(device))


async def read(visitor: Visitor, session: str | None) -> None:
    """Raises `StoreFailed` if the database doesn't answer."""
    session = session if session and session.isalnum() else None
    if session or visitor.has_cookie:
        visitor.login, visitor.holds = await _database.read(partial(_credentials, visitor.device, session))
    visitor.checked = True


def of(request: HttpRequest) -> Visitor:
    """What `gofish_site.middleware.attach_visitor` found."""
    logins.of(request)  # Tells the middleware that the response depends on it.
    visitor: Visitor = getattr(request, "visitor", None) or unread(request)
    return visitor


async def players_in(request: HttpRequest, code: str) -> list[Player]:
    """Those of its people, and any that an earlier release left on its device. Raises `OperationalError`."""
    visitor = of(request)
    if not (code and visitor.checked and (visitor.has_cookie or visitor.login)):
        return []
    theirs = Player.objects.filter(Q(person__in=visitor.people) | Q(device=visitor.device), code=code)
    try:
        return await _database.read(lambda: list(theirs.all()))
    except StoreFailed as error:
        raise OperationalError(str(error)) from error


def person_of(request: HttpRequest) -> Person | None:
    """The one that the tab names; or else the account, or whoever played most recently."""
    visitor, named = of(request), request.headers.get(PERSON_HEADER)
    return None if named == "new" else visitor.find(named) or next(iter(visitor.people), None)


def can_create(request: HttpRequest) -> bool:
    """Whether the server's settings let them save a deck, or upload what goes in one."""
    return settings.GOFISH_POLICY.guests_can_create or logins.of(request) is not None


def person_who_saves(request: HttpRequest) -> Person | None:
    """As `person_of`, making one if need be. None for a client that keeps no cookie. Raises `LimitReached`."""
    visitor = of(request)
    visitor.acted_as = person_of(request) or (add_guest(request) if visitor.has_cookie else None)
    return visitor.acted_as


def add_guest(request: HttpRequest, name: str = "", token: Token | None = None) -> Person:
    """With the ids that a newcomer's token gave them, if they had one. Raises `LimitReached`."""
    with transaction.atomic():
        person = persons.create(persons.unsaved(token.person if token else unused_id(), name), address_of(request))
        of(request).holds.insert(0, devices.hold(devices.stored(request), person, token.id if token else None))
    return person


@contextmanager
def device_locked(request: HttpRequest) -> Iterator[Device]:
    """A transaction in which the visitor's guests are current. Tabs that a browser restores all ask at one moment."""
    with transaction.atomic():
        device = Device.objects.select_for_update(no_key=True).get(pk=devices.stored(request).pk)
        of(request).holds = list(devices.holds_of(device.id))
        yield device


def address_of(request: HttpRequest) -> str:
    return address_key(request.META.get("REMOTE_ADDR", ""))


def _credentials(device: str, session: str | None) -> tuple[Login | None, list[Hold]]:
    return next(iter(logins.valid(session=session) if session else ()), None), list(devices.holds_of(device))
