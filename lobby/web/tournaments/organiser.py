"""The organiser's pages of a tournament. The entrants' page and the big screen are served by `rooms.views`."""

from asgiref.sync import sync_to_async
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from lobby.decks import saved
from lobby.models import SchoolClass, Tournament
from lobby.people import logins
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
        "lesson": await sync_to_async(_lesson)(request, earlier) if earlier or "class" in request.GET else None,
    }
    return render(request, "room.html", context)


def _lesson(request: HttpRequest, earlier: Tournament | None) -> dict[str, object] | None:
    """What makes it a lesson: of the earlier one's class, or of the one in the address, with its homework's deck."""
    login, named = logins.of(request), request.GET.get("class", "")
    classes = SchoolClass.objects.filter(teacher=login.account_id if login else 0)
    if earlier:
        again = classes.filter(lessons=earlier.id).first()
        return {"school_class": again.id} if again else None
    if not (named.isalnum() and (school_class := classes.filter(pk=named).first())):
        raise Http404
    options: dict[str, object] = {"school_class": school_class.id, "name": school_class.name}
    if (latest := school_class.homework.select_related("deck").first()) and saved.find(latest.deck.deck_id):
        options["settings"] = {"deck": latest.deck.deck_id, "flipped": latest.flipped, "quiz": latest.quiz}
    return options
