"""The guard of every path under a class."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from lobby.classes import roster
from lobby.models import Account, Pupil, SchoolClass
from lobby.web.accounts.views import account_required


def teacher_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Gives the view the class in place of its id. To any other account, the class doesn't exist."""

    @wraps(view)
    def guarded(request: HttpRequest, account: Account, class_id: str, **arguments: Any) -> HttpResponse:
        school_class = get_object_or_404(account.classes, pk=class_id)
        roster.note_used(school_class)
        return view(request, school_class, **arguments)

    return never_cache(sensitive_post_parameters()(account_required(guarded)))


def pupil_or_404(school_class: SchoolClass, pupil_id: object) -> Pupil:
    """From the whole class, since their label depends on whether they have a namesake."""
    for pupil in roster.pupils_of(school_class):
        if str(pupil.pk) == str(pupil_id):
            return pupil
    raise Http404
