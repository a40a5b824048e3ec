"""What logging in offers to do with the guests who use this device."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext, ngettext

from lobby.decks import saved
from lobby.models import Person
from lobby.people import persons, players, results
from lobby.realtime.bus.gateway import Unavailable
from lobby.web.people import seats


def belongings(guest: Person) -> str:
    """What would move, in words."""
    rooms = len(seats.find(players.rooms_of(guest)))
    games = sum(tally.games for tally in results.own(guest))
    decks, tournaments = saved.listed_for(guest).count(), guest.tournaments.count()
    counts = (
        (rooms, ngettext("%d room", "%d rooms", rooms)),
        (games, ngettext("%d game", "%d games", games)),
        (decks, ngettext("%d deck", "%d decks", decks)),
        (tournaments, ngettext("%d tournament", "%d tournaments", tournaments)),
    )
    return ", ".join(words % count for count, words in counts if count)


def merge(guests: list[Person], into: Person) -> None:
    """All of them or none. Raises `ValidationError` if one room knows two, since a person has one seat in each."""
    if not guests:
        return
    codes = {code for guest in guests for code in players.rooms_of(guest).values()}
    in_use: dict[str, str] = {}
    for person in [into, *guests]:
        try:
            known = seats.known(person, codes)
        except Unavailable:
            raise ValidationError(
                gettext("The game server isn't answering, so nothing can be added just now.")
            ) from None
        if shared := known.keys() & in_use.keys():
            text = gettext("%(name)s has a seat beside yours in room %(code)s, so can't be added while it is open.")
            raise ValidationError(text % {"name": person, "code": min(shared).upper()})
        in_use |= known
    with transaction.atomic():
        for guest in guests:
            persons.merge(guest, into, in_use.values())
