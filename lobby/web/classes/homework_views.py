"""Setting, changing and deleting homework, and who has done it."""

from collections.abc import Sequence
from http import HTTPStatus
from typing import NamedTuple

from django.contrib import messages
from django.core.paginator import Paginator
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from lobby.classes import class_decks, homework, roster
from lobby.classes.homework import Standing
from lobby.decks import saved, starters
from lobby.models import Homework, Pupil, SchoolClass
from lobby.protocol import decks
from lobby.protocol.decks import WordDeck
from lobby.storage.sql.limits import LimitReached
from lobby.web.classes import forms
from lobby.web.classes.access import teacher_required

HOMEWORK_PER_PAGE = 10


class Summary(NamedTuple):
    """One homework, and the whole class's standings in it."""

    homework: Homework
    name: str
    size: int
    standings: list[Standing]

    @classmethod
    def of(cls, work: Homework, pupils: Sequence[Pupil]) -> "Summary":
        return cls(work, work.deck.read_deck().name, len(homework.words(work)), homework.standings([work], pupils))

    @property
    def done(self) -> list[Standing]:
        return [each for each in self.standings if each.done]

    @property
    def groups(self) -> list[tuple[str, list[Standing]]]:
        unfinished = [each for each in self.standings if not each.done]
        return [
            (gettext("Not started"), [each for each in unfinished if not each.asked]),
            (gettext("Started"), [each for each in unfinished if each.asked]),
            (gettext("Done late"), [each for each in self.done if each.late]),
            (gettext("Done"), [each for each in self.done if not each.late]),
        ]


@teacher_required
def index(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    every = school_class.homework.order_by("-due_on", "-set_at")
    page = Paginator(every.values_list("pk", flat=True), HOMEWORK_PER_PAGE).get_page(request.GET.get("page"))
    pupils = roster.pupils_of(school_class)
    summaries = [Summary.of(each, pupils) for each in homework.up_to_date(every.filter(pk__in=list(page)))]
    return render(request, "classes/all_homework.html", {"class": school_class, "page": page, "summaries": summaries})


@teacher_required
def page(request: HttpRequest, school_class: SchoolClass, homework_id: str) -> HttpResponse:
    work = _find(school_class, homework_id)
    summary = Summary.of(work, roster.pupils_of(school_class))
    return render(
        request, "classes/homework.html", {"class": school_class, "summary": summary, "words": homework.words(work)}
    )


@teacher_required
def new(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """First a choice of decks, and then, with `?deck=`, the form."""
    wanted = request.GET.get("deck", "")
    deck = _deck(school_class, wanted)
    if deck is None or deck.kind != "two_sided":
        return _choose_deck(request, school_class, wanted, deck)
    forms.note_time_zone(request, school_class)
    form = forms.HomeworkForm(request, school_class, deck, _suggested(request, school_class, deck))
    if form.is_valid():
        try:
            homework.assign(school_class, deck, id=forms.submission_id(school_class, request), **form.cleaned_data)
        except LimitReached as limit:
            form.add_error(None, str(limit))
        else:
            messages.success(request, gettext("The homework is set. Pupils will find it on their home page."))
            return redirect("class", school_class.id)
    return _form_page(request, school_class, deck, form)


@teacher_required
def change(request: HttpRequest, school_class: SchoolClass, homework_id: str) -> HttpResponse:
    forms.note_time_zone(request, school_class)
    work = _find(school_class, homework_id)
    form = forms.HomeworkForm(request, school_class, deck := work.deck.read_deck(), work)
    if not form.is_valid():
        return _form_page(request, school_class, deck, form, work)
    fields = dict(form.cleaned_data)
    pupils = fields.pop("pupils")
    with transaction.atomic():
        if Homework.objects.filter(pk=work.pk).update(for_everyone=pupils is None, **fields):
            work.pupils.set(pupils or ())
    return redirect("class_homework", school_class.id, work.id)


@teacher_required
@require_POST
def delete(request: HttpRequest, school_class: SchoolClass, homework_id: str) -> HttpResponse:
    school_class.homework.filter(pk=homework_id).delete()
    messages.success(request, gettext("The homework is deleted. Its answers still count in the class's progress."))
    return redirect("class", school_class.id)


def _find(school_class: SchoolClass, homework_id: str) -> Homework:
    for work in homework.up_to_date(school_class.homework.filter(pk=homework_id)):
        return work
    raise Http404


def _deck(school_class: SchoolClass, link_or_id: str) -> WordDeck | None:
    """One that has been deleted can still be set from the class's copy."""
    copies = school_class.decks.filter(deck_id=saved.id_in(link_or_id))
    return saved.find(link_or_id) or next((each.read_deck() for each in copies), None)


def _suggested(request: HttpRequest, school_class: SchoolClass, deck: WordDeck) -> Homework:
    """What was chosen on the deck's page, and otherwise what the class had last."""
    like = homework.like_the_last(school_class, deck.id)
    if request.GET.get("quiz") in ("pick", "type"):
        like.quiz = request.GET["quiz"]
    like.flipped = like.flipped or request.GET.get("flipped") == "1"
    return like


def _choose_deck(request: HttpRequest, school_class: SchoolClass, wanted: str, found: WordDeck | None) -> HttpResponse:
    own = [row.read_summary() for row in saved.listed_for(school_class.teacher.person).only("summary")]
    built_in = list(map(decks.summary, starters.offered()))
    copies = list(school_class.decks.exclude(deck_id__in=[each.id for each in (*own, *built_in)]).order_by("-pk"))
    class_decks.refresh(copies)
    groups = (
        (gettext("Your decks"), own),
        (gettext("Other decks that this class has used"), [decks.summary(each.read_deck()) for each in copies]),
        (gettext("Ready-made decks"), built_in),
    )
    problem = (
        gettext("Homework needs a deck with two sides, such as words and their translations.")
        if found
        else wanted and gettext("There is no deck with that link.")
    )
    context = {
        "class": school_class,
        "groups": [(title, [each for each in group if each.kind == "two_sided"]) for title, group in groups],
        "wanted": wanted,
        "problem": problem,
    }
    return render(request, "classes/choose_deck.html", context)


def _form_page(
    request: HttpRequest,
    school_class: SchoolClass,
    deck: WordDeck,
    form: forms.HomeworkForm,
    work: Homework | None = None,
) -> HttpResponse:
    context = {"class": school_class, "deck": deck, "form": form, "homework": work, "token": forms.new_token()}
    status = HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK
    return render(request, "classes/homework_form.html", context, status=status)
