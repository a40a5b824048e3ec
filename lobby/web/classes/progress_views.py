"""The class's page, one pupil's page, the hardest words, and the download of progress."""

from collections.abc import Sequence

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from lobby.classes import class_decks, codes, homework, lessons, progress, revision, roster
from lobby.classes.history import History
from lobby.decks import saved
from lobby.models import ClassDeck, Homework, Pupil, SchoolClass
from lobby.people import visitors
from lobby.protocol.decks import WordDeck
from lobby.spreadsheet import Format
from lobby.storage.sql.limits import LimitReached
from lobby.web import downloads
from lobby.web.classes import forms, grids
from lobby.web.classes.access import pupil_or_404, teacher_required
from lobby.web.classes.homework_views import Summary

COMING_HOMEWORK, PAST_HOMEWORK = 3, 2
"""How many the class's page shows: those that are due soonest, and those that were due last."""
HARDEST_IN_A_DECK, HARDEST_IN_ALL = 8, 20
PROGRESS_COLUMNS = ["pupil", "deck", "word", "answer", "asked", "right", "last_asked"]


@teacher_required
def class_page(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    pupils = roster.pupils_of(school_class)
    summaries = [Summary.of(each, pupils) for each in _current_homework(school_class)]
    held = lessons.latest(school_class)
    context = {
        "class": school_class,
        "pupils": pupils,
        "summaries": summaries,
        "more_homework": school_class.homework.count() > len(summaries),
        "lessons": held,
        "unfinished_lesson": lessons.unfinished(held),
        "erased_on": roster.erased_on(school_class),
    }
    deck, choice = _chosen_deck(request, school_class, pupils)
    if deck:
        grid = progress.grid(deck, pupils)
        context |= choice | {
            "grid_headings": render_to_string("classes/grid_headings.html", {"words": grid.words}),
            "rows": [(pupil, _percent_right(histories), grids.cells(histories)) for pupil, histories in grid.rows],
            "struggling": progress.struggling(grid),
            "hardest": progress.hardest_in(deck, grid)[:HARDEST_IN_A_DECK],
            "token": forms.new_token(),
        }
    return render(request, "classes/class.html", context)


@teacher_required
def pupil_page(request: HttpRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    pupil = pupil_or_404(school_class, pupil_id)
    context = {
        "class": school_class,
        "pupil": pupil,
        "code": codes.written(pupil.code),
        "standings": [(each.homework.deck.read_deck().name, each) for each in homework.all_of_pupil(pupil)],
    }
    deck, choice = _chosen_deck(request, school_class, [pupil])
    if deck:
        weeks = progress.weeks(deck, pupil)
        mondays = sorted(weeks, reverse=True)
        words = [word for word in class_decks.words(deck) if any(word.id in week for week in weeks.values())]
        context |= choice | {
            "weeks": [(monday, _percent_right(list(weeks[monday].values()))) for monday in mondays],
            "rows": [(w, grids.cells(weeks[monday].get(w.id, History()) for monday in mondays)) for w in words],
        }
    return render(request, "classes/pupil.html", context)


@teacher_required
def hardest(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    pupils = roster.pupils_of(school_class)
    words = progress.hardest(progress.decks_answered(school_class, pupils), pupils)[:HARDEST_IN_ALL]
    return render(
        request, "classes/hardest.html", {"class": school_class, "hardest": words, "token": forms.new_token()}
    )


@teacher_required
@require_POST
def revise(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """Makes the words that a page listed into a deck or into homework.

    Homework from one deck stays in it, so that its answers add to the same words' history. Any other needs a deck.
    """
    copies = list(school_class.decks.all())
    class_decks.refresh(copies)
    words = {f"{row.deck_id} {w.id}": (row, w.id) for row in copies for w in class_decks.words(row) if not w.removed}
    picked = [words[each] for each in request.POST.getlist("word")[:HARDEST_IN_ALL] if each in words]
    if not picked:
        return redirect("class_hardest", school_class.id)
    forms.note_time_zone(request, school_class)
    try:
        if "deck" in request.POST:
            return redirect("deck", _save_deck(request, school_class, picked).id)
        work = _set_homework(request, school_class, picked)
    except LimitReached as limit:
        messages.warning(request, str(limit))
        return redirect("class", school_class.id)
    messages.success(request, gettext("The homework is set. Pupils will find it on their home page."))
    return redirect("class_homework", school_class.id, work.id)


@teacher_required
def progress_file(request: HttpRequest, school_class: SchoolClass, format: Format) -> HttpResponse:
    rows = (
        (each.pupil.label, each.deck, each.word.first, each.word.second, each.asked, each.right, each.last_asked)
        for each in progress.totals(school_class, roster.pupils_of(school_class))
    )
    return downloads.spreadsheet(f"{school_class.name} progress", format, PROGRESS_COLUMNS, rows)


def _current_homework(school_class: SchoolClass) -> list[Homework]:
    every, today = school_class.homework.order_by("-due_on", "-set_at"), school_class.today
    coming = every.filter(due_on__gte=today).reverse().values_list("pk", flat=True)[:COMING_HOMEWORK]
    past = every.filter(due_on__lt=today).values_list("pk", flat=True)[:PAST_HOMEWORK]
    return homework.up_to_date(every.filter(pk__in=[*coming, *past]))


def _chosen_deck(
    request: HttpRequest, school_class: SchoolClass, pupils: Sequence[Pupil]
) -> tuple[ClassDeck | None, dict[str, object]]:
    """`?deck=`, or else the one that was practised last; and what a template needs to show it and offer the others."""
    decks = progress.decks_answered(school_class, pupils)
    if not decks:
        return None, {}
    chosen = next((each for each in decks if each.deck_id == request.GET.get("deck")), decks[0])
    others = [(each.deck_id, each.read_deck().name) for each in decks if each != chosen]
    return chosen, {"deck": chosen.read_deck(), "other_decks": others, "legend": grids.legend()}


def _percent_right(histories: Sequence[History]) -> int | None:
    asked = sum(each.asked for each in histories)
    return 100 * sum(each.right for each in histories) // asked if asked else None


def _save_deck(request: HttpRequest, school_class: SchoolClass, picked: list[tuple[ClassDeck, str]]) -> WordDeck:
    deck = revision.deck_of(picked, gettext("Hardest words: %(name)s") % {"name": school_class.name})
    token = forms.submission_id(school_class, request)
    return saved.create(deck, visitors.address_of(request), school_class.teacher.person, token).read_deck()


def _set_homework(request: HttpRequest, school_class: SchoolClass, picked: list[tuple[ClassDeck, str]]) -> Homework:
    one_deck = len({row for row, _ in picked}) == 1
    deck = picked[0][0].read_deck() if one_deck else _save_deck(request, school_class, picked)
    like, hard = homework.like_the_last(school_class, picked[0][0].deck_id), {entry for _, entry in picked}
    return homework.assign(
        school_class,
        deck,
        id=forms.submission_id(school_class, request),
        only_entries=[entry.id for entry in deck.details if entry.id in hard],
        flipped=like.flipped,
        quiz=like.quiz,
        games=like.games,
        due_on=like.due_on,
    )
