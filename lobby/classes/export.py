"""All that is stored about some pupils of a class, as tables. It may be passed on, so it has no codes."""

from collections.abc import Iterator, Sequence

from lobby.classes import class_decks, homework
from lobby.models import Answer, Hold, Media, Pupil, SavedDeck, SchoolClass
from lobby.people import results
from lobby.spreadsheet import Sheet, Value

_Row = tuple[Value, ...]


def sheets(school_class: SchoolClass, pupils: Sequence[Pupil], site: str) -> dict[str, Sheet]:
    """`site` is the address of the home page, for links."""
    labels = {pupil.pk: pupil.label for pupil in pupils}
    of_class = school_class.name, school_class.teacher.name
    holds = Hold.objects.filter(person__in=labels).values_list("person", "device__label", "used_at")
    decks = SavedDeck.objects.filter(owner__in=labels).values_list("owner", "name", "created_at", "pk")
    uploads = Media.objects.filter(uploader__in=labels, removed=False).values_list("uploader", "created_at", "pk")
    return {
        "pupils": Sheet(
            ["pupil", "shown_to_others_as", "class", "teacher", "added_utc"],
            [(each.name, each.person.name, *of_class, each.person.made_at) for each in pupils],
        ),
        "homework": Sheet(
            ["pupil", "deck", "due", "words", "words_done", "asked", "right", "done"], _homework(school_class, pupils)
        ),
        "answers": Sheet(
            ["pupil", "time_utc", "in", "deck", "word", "answer", "right"], _answers(school_class, pupils)
        ),
        "games": Sheet(["pupil", "ended_utc", "books", "won", "link"], _games(pupils, site)),
        "devices": Sheet(["pupil", "device", "last_used_utc"], [(labels[who], kind, at) for who, kind, at in holds]),
        "decks": Sheet(
            ["pupil", "deck", "saved_utc", "link"],
            [(labels[who or 0], name, at, f"{site}decks/{key}") for who, name, at, key in decks],
        ),
        "uploads": Sheet(
            ["pupil", "uploaded_utc", "link"],
            [(labels[who or 0], at, f"{site}media/{key}") for who, at, key in uploads],
        ),
    }


def _homework(school_class: SchoolClass, pupils: Sequence[Pupil]) -> Iterator[_Row]:
    for work in reversed(homework.up_to_date(school_class.homework.all())):
        deck = work.deck.read_deck().name
        for each in homework.standings([work], pupils):
            done = "late" if each.late else _yes_or_no(each.done)
            yield each.pupil.label, deck, work.due_on, each.words, each.words_done, each.asked, each.right, done


def _answers(school_class: SchoolClass, pupils: Sequence[Pupil]) -> Iterator[_Row]:
    class_decks.refresh(copies := list(school_class.decks.all()))
    names = {copy.deck_id: copy.read_deck().name for copy in copies}
    sides = {(copy.deck_id, word.id): (word.first, word.second) for copy in copies for word in class_decks.words(copy)}
    for pupil in pupils:
        answers = Answer.objects.filter(pupil=pupil).order_by("at", "pk")
        for at, work, deck, entry, right in answers.values_list("at", "homework", "deck", "entry", "right"):
            word = sides.get((deck, entry), (entry, ""))
            yield pupil.label, at, "homework" if work else "lesson", names.get(deck, deck), *word, _yes_or_no(right)


def _games(pupils: Sequence[Pupil], site: str) -> Iterator[_Row]:
    for pupil in pupils:
        games = results.games_of(pupil.person).order_by("game__ended_at")
        for at, books, won, replay in games.values_list("game__ended_at", "books", "won", "game__replay"):
            yield pupil.label, at, len(books), _yes_or_no(won), f"{site}g/{replay}"


def _yes_or_no(fact: bool) -> str:
    return "yes" if fact else "no"
