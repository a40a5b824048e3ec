"""A pupil's own homework and words. Nothing here compares one pupil with another."""

from django.http import HttpRequest

from lobby.classes import homework, progress
from lobby.models import Pupil
from lobby.people import visitors
from lobby.web.people.api import json_view


@json_view
def on_this_device(request: HttpRequest) -> object:
    """For the home page: each pupil's homework, by their id."""
    return {"homework": {str(pupil.pk): _homework(pupil) for pupil in visitors.of(request).pupils}}


def of(pupil: Pupil) -> dict[str, object]:
    """For their own page. The deck that they last answered from comes first."""
    work, decks = _homework(pupil), progress.of_pupil(pupil)
    return {"real_name": pupil.name, "looks": pupil.looks, "homework": work, "decks": decks}


def _homework(pupil: Pupil) -> list[dict[str, object]]:
    """As js/pupils/homework.jsx draws it."""
    return [
        {
            "id": each.homework.id,
            "name": each.homework.deck.read_deck().name,
            "due": each.homework.due_on,
            "percent": each.percent,
            "done": each.done,
        }
        for each in homework.of_pupil(pupil)
    ]
