"""The pages that a player opens."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lobby.core import messages
from lobby.gateway import Gateway
from lobby.protocol.pictures import Listing


async def home(request: HttpRequest) -> HttpResponse:
    rooms = await Gateway.current.ask(messages.ListRooms, list[Listing])
    return render(request, "home.html", {"rooms": rooms})
