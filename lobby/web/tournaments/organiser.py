"""The organiser's pages of a tournament. The entrants' page and the big screen are served by `rooms.views`."""

from http import HTTPStatus

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lobby.models import Tournament
from lobby.people import logins
from lobby.protocol.text import read_code
from lobby.web.rooms import seats


@never_cache
async def page(request: HttpRequest, code: str = "") -> HttpResponse:
    """Without a code it offers to make a tournament. A code isn't looked up here: the socket does, with its key."""
    like = "" if code else request.GET.get("like", "")
    earlier = await Tournament.objects.filter(pk=like).afirst() if like.isalnum() else None
    context = {
        "role": "organiser",
        "code": read_code(code),
        "account": await seats.of_login(request),
        "earlier": earlier.read_results().options if earlier else None,
        "earlier_is_gone": like and not earlier,
    }
    return render(request, "room.html", context)


@sensitive_post_parameters("key")
@require_POST
def claim(request: HttpRequest) -> HttpResponse:
    """Records a tournament for the logged-in account.

    The organiser's socket is a guest's even then, because a player can't be in a tournament and a room at once.
    """
    results, key = (request.POST.get(name, "") for name in ("results", "key"))
    if (login := logins.of(request)) is None or not (results + key).isalnum():
        return HttpResponse(status=HTTPStatus.FORBIDDEN)
    Tournament.objects.filter(pk=results, key=key, account=None).update(account=login.account)
    return HttpResponse(status=HTTPStatus.NO_CONTENT)
