"""A pupil's own homework and words. Nothing here compares one pupil with another."""

from django.http import HttpRequest

from lobby.classes import class_decks, history, homework
from lobby.classes.class_decks import Word
from lobby.models import ClassDeck, Pupil
from lobby.people import visitors
from lobby.web.people.api import json_view


@json_view
def on_this_device(request: HttpRequest) -> object:
    """For the home page: each pupil's homework, by their id."""
    return {"homework": {str(pupil.pk): _homework(pupil) for pupil in visitors.of(request).pupils}}


def of(pupil: Pupil) -> dict[str, object]:
    """For their own page. The deck that they last answered from comes first."""
    work = _homework(pupil)
    answered = list(dict.fromkeys(pupil.answers.order_by("-at").values_list("deck", flat=True)))
    copies = list(ClassDeck.objects.filter(school_class=pupil.school_class_id, deck_id__in=answered))
    class_decks.refresh(copies)
    decks = [_words(pupil, copy) for copy in sorted(copies, key=lambda copy: answered.index(copy.deck_id))]
    return {"real_name": pupil.name, "looks": {"avatar": pupil.person.avatar}, "homework": work, "decks": decks}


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


def _words(pupil: Pupil, copy: ClassDeck) -> dict[str, object]:
    past = history.by_pupil(pupil.answers.filter(deck=copy.deck_id))[pupil.pk]
    by_level: dict[history.Level, list[Word]] = {"known": [], "learning": [], "missed": [], "unseen": []}
    for word in class_decks.words(copy):
        if not word.removed:
            by_level[past[word.id].level].append(word)
    return {"name": copy.read_deck().name, "words": by_level}
