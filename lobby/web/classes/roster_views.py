"""A teacher's list of classes, making one, and its pupils' names, codes and cards."""

from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import urlsplit

import segno
from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext, ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lobby.classes import codes, roster
from lobby.clients.transport import is_this_machine
from lobby.decks import saved
from lobby.models import Account, Pupil, SchoolClass
from lobby.people import logins
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.spreadsheet import Format
from lobby.storage.sql.limits import LimitReached
from lobby.web import downloads
from lobby.web.accounts.views import account_required
from lobby.web.classes import forms
from lobby.web.classes.access import pupil_or_404, teacher_required
from lobby.web.rooms import invites

MOST_CARDS_NAMED = 80
"""In a redirect. nginx refuses a response with more than 4 KB of headers, so more than this get everyone's cards."""


class Card(NamedTuple):
    pupil: Pupil
    code: str
    qr: str


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    """With `?deck=`, each class leads on to setting that deck as homework."""
    if (login := logins.of(request)) is None:
        return render(request, "classes/welcome.html", {"sign_up": settings.CONFIG.sign_up})
    return _index(request, login.account, forms.NewClassForm(request))


@never_cache
@sensitive_post_parameters()
@account_required
def new(request: HttpRequest, account: Account) -> HttpResponse:
    form = forms.NewClassForm(request)
    if form.is_valid():
        try:
            school_class = roster.create(account, form.cleaned_data["name"], form.cleaned_data["pupils"])
        except LimitReached as limit:
            form.add_error(None, str(limit))
        else:
            forms.note_time_zone(request, school_class)
            if request.GET.get("deck"):
                return redirect(reverse("new_homework", args=[school_class.id], query=request.GET))
            return redirect("class", school_class.id)
    return _index(request, account, form)


@teacher_required
def rename(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    form = forms.ClassNameForm(request, name=school_class.name)
    if not form.is_valid():
        return _form_page(request, school_class, form, gettext("Rename the class"))
    school_class.name = form.cleaned_data["name"]
    school_class.save(update_fields=["name"])
    return redirect("class", school_class.id)


@teacher_required
def add_pupils(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    form = forms.AddPupilsForm(request, size=school_class.pupils.count())
    if form.is_valid():
        try:
            added = roster.add(school_class, form.cleaned_data["pupils"], form.cleaned_data["size"])
        except LimitReached as limit:
            form.add_error("pupils", str(limit))
        else:
            if not added:
                return redirect("class", school_class.id)
            done = ngettext("%(count)d pupil was added.", "%(count)d pupils were added.", len(added))
            messages.success(request, done % {"count": len(added)})
            return _to_cards(school_class, added)
    return _form_page(request, school_class, form, gettext("Add pupils"))


@teacher_required
def rename_pupil(request: HttpRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    pupil = pupil_or_404(school_class, pupil_id)
    form = forms.PupilNameForm(request, name=pupil.name)
    if not form.is_valid():
        return _form_page(request, school_class, form, gettext("Rename the pupil"))
    Pupil.objects.filter(pk=pupil.pk).update(name=form.cleaned_data["name"])
    return redirect("class_pupil", school_class.id, pupil.pk)


@teacher_required
@require_POST
def replace_code(request: HttpRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    """The form names the code that it replaces, so that sending it again doesn't end a card that is already printed."""
    pupil = pupil_or_404(school_class, pupil_id)
    if request.POST.get("old", pupil.code) == pupil.code:
        roster.replace_code(pupil)
        async_to_sync(REVOCATION_CHECKER.enforce)()
    messages.success(request, gettext("This is their new card. The old one no longer works, on any device."))
    return _to_cards(school_class, [pupil])


@teacher_required
def cards(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """Everyone's, or those of each `?pupil=`."""
    only, origin = request.GET.getlist("pupil"), invites.origin(request)
    pupils = [pupil for pupil in roster.pupils_of(school_class) if not only or str(pupil.pk) in only]
    context = {
        "class": school_class,
        "cards": [Card(pupil, codes.written(pupil.code), _qr(_link(origin, pupil))) for pupil in pupils],
        "address": urlsplit(origin).netloc + reverse("home").rstrip("/"),
        "address_may_change": not settings.GOFISH_PUBLIC_URL,
        "loopback": is_this_machine(origin),
    }
    return render(request, "classes/cards.html", context)


@teacher_required
def pupils_file(request: HttpRequest, school_class: SchoolClass, format: Format) -> HttpResponse:
    origin = invites.origin(request)
    rows = ((each.name, codes.written(each.code), _link(origin, each)) for each in roster.pupils_of(school_class))
    return downloads.spreadsheet(f"{school_class.name} pupils", format, ["name", "code", "link"], rows)


def _index(request: HttpRequest, account: Account, form: forms.NewClassForm) -> HttpResponse:
    context = {
        "classes": account.classes.annotate(size=Count("pupils")).order_by("-created_at"),
        "form": form,
        "deck": saved.find(request.GET.get("deck", "")),
    }
    return render(request, "classes/index.html", context, status=_status(form))


def _form_page(request: HttpRequest, school_class: SchoolClass, form: forms.PageForm, title: str) -> HttpResponse:
    context = {"class": school_class, "form": form, "title": title}
    return render(request, "classes/form.html", context, status=_status(form))


def _status(form: forms.PageForm) -> HTTPStatus:
    return HTTPStatus.BAD_REQUEST if form.errors else HTTPStatus.OK


def _to_cards(school_class: SchoolClass, pupils: list[Pupil]) -> HttpResponse:
    named = [each.pk for each in pupils] if len(pupils) <= MOST_CARDS_NAMED else []
    return redirect(reverse("class_cards", args=[school_class.id], query={"pupil": named}))


def _link(origin: str, pupil: Pupil) -> str:
    return f"{origin}{reverse('pupil')}#{codes.written(pupil.code)}"


def _qr(link: str) -> str:
    """Any mask makes a valid code, and trying all eight would take most of the time of a class's cards."""
    return segno.make_qr(link, error="m", mask=2).svg_data_uri(border=2, light="#fff", omitsize=True)
