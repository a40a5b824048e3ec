"""A person's own page: their name, their devices, forgetting them here, and deleting them."""

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache

from lobby.models import Hold, Login, Person
from lobby.people import devices, logins, visitors
from lobby.protocol.text import clean_nickname
from lobby.realtime.bus.gateway import Unavailable
from lobby.realtime.revocation import REVOCATION_CHECKER
from lobby.web import erasure
from lobby.web.pupils import progress


@never_cache
def page(request: HttpRequest, person_id: int) -> HttpResponse:
    visitor = visitors.of(request)
    if (person := visitor.find(person_id)) is None:
        return redirect("home")
    account, pupil = visitor.account_of(person), visitor.pupil_of(person)
    here = str(visitor.token(person, "").id)
    found = logins.valid(account=account) if account else person.holds.select_related("device").order_by("-used_at")
    credentials = {str(each.id): each for each in found}
    if ended := credentials.get(request.POST.get("end", "")):
        _end(ended)
        return redirect("home") if str(ended.id) == here else redirect("person", person.id)
    if request.method == "POST":
        return redirect("person", person.id) if account or pupil else _change(request, person)
    others = [{"id": key, "device": each.device} for key, each in credentials.items() if key != here]
    context = {"person": person, "id": str(person.id), "here": here, "account": account, "others": others}
    if pupil:
        return render(request, "people/pupil.html", context | progress.of(pupil))
    return render(request, "people/person.html", context)


def delete(request: HttpRequest, person: Person) -> bool:
    """False, with a message, if they are still there."""
    try:
        erasure.erase_person(person)
    except Unavailable:
        messages.warning(request, gettext("The game server isn't answering, so nothing was deleted. Try again later."))
        return False
    async_to_sync(REVOCATION_CHECKER.enforce)()
    return True


def _end(credential: Hold | Login) -> None:
    if isinstance(credential, Login):
        Session.objects.filter(pk=credential.session_id).delete()
    else:
        devices.end(Hold.objects.filter(pk=credential.pk))
    async_to_sync(REVOCATION_CHECKER.enforce)()


def _change(request: HttpRequest, guest: Person) -> HttpResponse:
    if "delete" in request.POST and delete(request, guest):
        return redirect("home")
    if "name" in request.POST:
        Person.objects.filter(pk=guest.pk).update(name=clean_nickname(request.POST["name"]))
        messages.success(request, gettext("Saved. Rooms that you are already in keep the name that they have."))
    return redirect("person", guest.id)
