"""A person's own page: their name, their devices, forgetting them here, and deleting them."""

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from lobby.models import Person
from lobby.people import devices, logins, visitors
from lobby.protocol.text import clean_nickname
from lobby.realtime.bus.gateway import Unavailable
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.web.people import seats


@never_cache
def page(request: HttpRequest, person_id: int) -> HttpResponse:
    visitor = visitors.of(request)
    if (person := visitor.find(person_id)) is None:
        return redirect("home")
    account = visitor.account_of(person)
    here = visitor.token(person, "").id
    if request.method == "POST":
        return _change(request, person, here, account)
    credentials = (
        logins.valid(account=account) if account else person.holds.select_related("device").order_by("-used_at")
    )
    others = [{"id": str(each.id), "device": each.device} for each in credentials if each.id != here]
    return render(
        request,
        "people/person.html",
        {"person": person, "id": str(person.id), "here": str(here), "account": account, "others": others},
    )


def delete(request: HttpRequest, person: Person) -> bool:
    """False, with a message, if nothing could be deleted."""
    try:
        seats.delete(person)
    except Unavailable:
        messages.warning(request, gettext("The game server isn't answering, so nothing was deleted. Try again later."))
        return False
    async_to_sync(REVOCATION_CHECKER.enforce)()
    return True


def _change(request: HttpRequest, person: Person, here: int, account: int | None) -> HttpResponse:
    ended = request.POST.get("end", "")
    if ended.isascii() and ended.isdigit() and len(ended) < 20:
        Session.objects.filter(login=int(ended), login__account__person=person).delete()
        devices.end(person.holds.filter(pk=ended))
        async_to_sync(REVOCATION_CHECKER.enforce)()
        if ended == str(here):
            return redirect("home")
    elif not account and "delete" in request.POST and delete(request, person):
        return redirect("home")
    elif not account and "name" in request.POST:
        Person.objects.filter(pk=person.pk).update(name=clean_nickname(request.POST["name"]))
        messages.success(request, gettext("Saved. Rooms that you are already in keep the name that they have."))
    return redirect("person", person.id)
