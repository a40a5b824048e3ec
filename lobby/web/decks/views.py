"""The pages of word decks. They only read: their scripts change a deck through `api`."""

from http import HTTPStatus

from asgiref.sync import sync_to_async
from django.http import HttpRequest, HttpResponse, HttpResponseForbidden
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lobby.decks import saved
from lobby.web.decks import api
from lobby.web.rooms import invites


@never_cache
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "decks/index.html")


@never_cache
def new(request: HttpRequest) -> HttpResponse:
    if original := request.GET.get("copy"):
        return page(request, saved.id_in(original), "decks/new.html")
    return render(request, "decks/new.html", {"deck": None})


@never_cache
def page(request: HttpRequest, deck_id: str, template: str) -> HttpResponse:
    """Any page about one deck. Even the editor's needs no key, since it holds only what the deck's link shows."""
    if (deck := api.described(deck_id)) is None:
        return render(request, "decks/not_found.html", {"deck_id": deck_id.lower()}, status=HTTPStatus.NOT_FOUND)
    return render(request, template, {"deck": deck})


def without_punctuation(request: HttpRequest, deck_id: str = "") -> HttpResponse:
    """For a link that took a sentence's full stop along, or was typed with a slash at its end."""
    return redirect("deck", deck_id) if deck_id else redirect("decks")


@sensitive_post_parameters("key")
@require_POST
async def link(request: HttpRequest, deck_id: str) -> HttpResponse:
    """The link that shares a deck; or, given its key, the private one."""
    if (key := request.POST.get("key")) is None:
        return await invites.shareable(request, reverse("deck", args=[deck_id]))
    row = await sync_to_async(saved.use)(deck_id)
    if row is None or not saved.opens(row, key):
        return HttpResponseForbidden()
    return await invites.shareable(request, reverse("edit_deck", args=[deck_id]), key)
