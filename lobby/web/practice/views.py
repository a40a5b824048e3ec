"""Serves the pages of homework and of Practise, each with a token for everyone on the device who may play there."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from lobby.classes import homework
from lobby.models import Person
from lobby.people import tokens, visitors
from lobby.people.visitors import Visitor
from lobby.web.people import doors
from lobby.web.people.api import Failure, json_view


@never_cache
def homework_page(request: HttpRequest, homework_id: str) -> HttpResponse:
    """To a device with no pupil whom it is set for, it looks like one that doesn't exist."""
    visitor = visitors.of(request)
    found = {pupil: work for pupil in visitor.pupils if (work := homework.find(pupil, homework_id))}
    if not found:
        return render(request, "practice/no_homework.html", status=HTTPStatus.NOT_FOUND)
    name = next(iter(found.values())).deck.read_deck().name
    players = [
        _player(visitor, pupil.person) | {"percent": homework.standing(work, pupil).percent}
        for pupil, work in found.items()
    ]
    return render(request, "practice/game.html", {"homework": {"id": homework_id, "name": name}, "players": players})


@json_view
def progress(request: HttpRequest, homework_id: str) -> object:
    """How far the tab's own pupil is."""
    visitor = visitors.of(request)
    person = visitor.find(request.headers.get(visitors.PERSON_HEADER))
    pupil = visitor.pupil_of(person) if person else None
    if pupil is None or (work := homework.find(pupil, homework_id)) is None:
        raise Failure(HTTPStatus.NOT_FOUND)
    standing = homework.standing(work, pupil)
    return {"name": work.deck.read_deck().name, "percent": standing.percent, "done": standing.done}


@never_cache
def practise_page(request: HttpRequest) -> HttpResponse:
    """Its script finds whose missed words to practise in the tab's storage."""
    visitor = visitors.of(request)
    players = [_player(visitor, person) for person in visitor.people]
    return render(request, "practice/game.html", {"homework": None, "players": players})


def _player(visitor: Visitor, person: Person) -> dict[str, object]:
    token = visitor.token(person, tokens.practice_player(person.id))
    return doors.describe(visitor, person) | {"token": token.signed()}
