"""Use another device: the steps that js/people/pairing.jsx takes on each of the two."""

import re
from http import HTTPStatus

from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lobby.people import devices, pairing, visitors
from lobby.web.people.api import Failure, json_view
from lobby.web.rooms import invites


async def page(request: HttpRequest) -> HttpResponse:
    """Where the link leads. Its secret follows `#`, so a GET can't spend it."""
    return render(request, "people/pair.html")


@sensitive_post_parameters("secret")
@require_POST
async def link(request: HttpRequest) -> HttpResponse:
    secret = request.POST.get("secret", "")
    if not re.fullmatch(r"[0-9a-f]{32}", secret):
        return HttpResponseBadRequest("not a link's secret", content_type="text/plain")
    return await invites.shareable(request, reverse("pair"), secret)


@require_POST
@json_view
def offer(request: HttpRequest) -> object:
    visitor = visitors.of(request)
    for hold in visitor.holds:
        if hold.person in visitor.guests and str(hold.person_id) == request.POST.get("person"):
            return {"secret": pairing.offer(hold)}
    raise Failure(HTTPStatus.FORBIDDEN)


@require_POST
@json_view
def step(request: HttpRequest) -> object:
    """Takes the step that is named, if it is this device's to take, and says how far the pairing has got."""
    visitor, secret, wanted = visitors.of(request), request.POST.get("secret", ""), request.POST.get("step")
    if found := pairing.find(secret):
        if wanted == "spend" and found.device is None and found.hold not in visitor.holds:
            pairing.spend(found, devices.stored(request))
        elif wanted == "confirm" and found.hold in visitor.holds:
            pairing.confirm(found)
    found = pairing.find(secret)
    if found is None or not (found.hold in visitor.holds or found.device_id == visitor.device):
        return {"state": "expired"}
    if found.device is None:
        return {"state": "offered"}
    if not found.confirmed:
        return {"state": "asked", "device": found.device.label, "number": pairing.check_number(found)}
    visitor.acted_as = found.hold.person
    return {"state": "confirmed"}
