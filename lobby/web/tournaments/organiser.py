"""The organiser's pages of a tournament. The entrants' page and the big screen are served by `rooms.views`."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from lobby.models import Tournament
from lobby.protocol.text import read_code
from lobby.web.people import doors


@never_cache
async def page(request: HttpRequest, code: str = "") -> HttpResponse:
    """Without a code it offers to make a tournament. A code isn't looked up here: the socket does, with its key."""
    like = "" if code else request.GET.get("like", "")
    earlier = await Tournament.objects.filter(pk=like).afirst() if like.isalnum() else None
    context = {
        "role": "organiser",
        "code": read_code(code),
        "door": await doors.at(request, ""),
        "earlier": earlier.read_results().options if earlier else None,
        "earlier_is_gone": like and not earlier,
    }
    return render(request, "room.html", context)
