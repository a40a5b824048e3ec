"""Exports or erases one pupil, or the class. No message names a pupil, since a message is stored in a cookie."""

from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext

from lobby.classes import export, roster
from lobby.models import Pupil, SchoolClass
from lobby.realtime.bus.gateway import Unavailable
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.spreadsheet import Sheet, workbook, zip_of_csv_files
from lobby.web import downloads, erasure
from lobby.web.classes.access import pupil_or_404, teacher_required
from lobby.web.rooms import invites


@teacher_required
def export_pupil(request: HttpRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    pupil = pupil_or_404(school_class, pupil_id)
    return downloads.attachment(pupil.label, "xlsx", workbook(_sheets(request, school_class, [pupil])))


@teacher_required
def export_class(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    return class_file(request, school_class)


def class_file(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    """Not xlsx: a year's answers would take half a minute to write, and can be more than a sheet holds."""
    content = zip_of_csv_files(_sheets(request, school_class, roster.pupils_of(school_class)))
    return downloads.file(school_class.name, "zip", "application/zip", content)


@teacher_required
def erase_pupil(request: HttpRequest, school_class: SchoolClass, pupil_id: int) -> HttpResponse:
    if request.method == "POST" and not Pupil.objects.filter(pk=pupil_id).exists():  # The form was sent twice.
        return redirect("class", school_class.id)
    pupil = pupil_or_404(school_class, pupil_id)
    context = {"class": school_class, "pupil": pupil}
    if page := _unless_erased(request, context, lambda: erasure.erase_person(pupil.person)):
        return page
    messages.success(request, gettext("The pupil is erased."))
    return redirect("class", school_class.id)


@teacher_required
def erase_class(request: HttpRequest, school_class: SchoolClass) -> HttpResponse:
    context = {"class": school_class, "size": school_class.pupils.count()}
    if page := _unless_erased(request, context, lambda: erasure.erase_class(school_class)):
        return page
    messages.success(request, gettext("The class is erased."))
    return redirect("classes")


def _unless_erased(
    request: HttpRequest, context: Mapping[str, object], erase: Callable[[], None]
) -> HttpResponse | None:
    """The page that asks first, or that says why it wasn't done."""
    if request.method != "POST" or "sure" not in request.POST:
        return render(request, "classes/erase.html", context)
    try:
        erase()
    except Unavailable:
        messages.warning(request, gettext("The game server isn't answering, so this isn't finished. Try again later."))
        return render(request, "classes/erase.html", context, status=HTTPStatus.SERVICE_UNAVAILABLE)
    async_to_sync(REVOCATION_CHECKER.enforce)()
    return None


def _sheets(request: HttpRequest, school_class: SchoolClass, pupils: Sequence[Pupil]) -> dict[str, Sheet]:
    return export.sheets(school_class, pupils, invites.origin(request) + reverse("home"))
