"""Makes a device know a pupil, by the code on their card. That is in a body or after `#`, so in no log."""

from http import HTTPStatus

from asgiref.sync import async_to_sync
from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from lobby.classes import codes, guesses, roster
from lobby.models import Hold, Pupil
from lobby.people import devices, visitors
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.web.people import doors
from lobby.web.people.api import Failure, json_view


async def page(request: HttpRequest) -> HttpResponse:
    return render(request, "people/card.html")


@require_POST
@json_view
def read(request: HttpRequest) -> object:
    """Whose card it is, for the page to greet them. It changes nothing."""
    return greeting(request, _pupil_with_code(request))


@require_POST
@json_view
def use(request: HttpRequest) -> object:
    return admit(request, _pupil_with_code(request))


def greeting(request: HttpRequest, pupil: Pupil) -> dict[str, object]:
    """`account` names whoever would be logged out. Staff have no account, but mustn't leave admin open either."""
    login = visitors.of(request).login
    account = login.account.name if login else request.user.get_username()
    return {"realName": pupil.name, "avatar": pupil.person.avatar, "account": account}


def admit(request: HttpRequest, pupil: Pupil) -> dict[str, object]:
    """Where someone is logged in, it does nothing and gives the greeting, until the request has `log_out`."""
    visitor, answer = visitors.of(request), greeting(request, pupil)
    if answer["account"] and "log_out" not in request.POST:
        return answer
    with visitors.device_locked(request) as device:
        # Locked, or a new code that is given at this moment would end every hold but this one.
        if not Pupil.objects.select_for_update(no_key=True).filter(pk=pupil.pk, code=pupil.code).first():
            raise _unknown_code()
        Hold.objects.filter(pk=devices.hold(device, pupil.person).pk).update(used_at=timezone.now())
    visitor.holds = list(devices.holds_of(visitor.device))
    if answer["account"]:
        auth.logout(request)
        visitor.login = None
        async_to_sync(REVOCATION_CHECKER.enforce)()
    roster.note_used(pupil.school_class)
    return {"person": str(pupil.pk), "people": [doors.describe(visitor, each) for each in visitor.people]}


def _pupil_with_code(request: HttpRequest) -> Pupil:
    guesser = visitors.of(request).device, visitors.address_of(request)
    if not guesses.allowed(*guesser):
        raise Failure(
            HTTPStatus.TOO_MANY_REQUESTS, gettext("That was too many wrong codes. Wait a minute, then try again.")
        )
    if (pupil := codes.pupil_with(request.POST.get("code", ""))) is None:
        guesses.count_wrong(*guesser)
        raise _unknown_code()
    return pupil


def _unknown_code() -> Failure:
    return Failure(
        HTTPStatus.NOT_FOUND, gettext("That code doesn't work. Check it, or ask your teacher for a new card.")
    )
