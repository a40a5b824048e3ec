"""Admin for saved decks, which an operator can find, read and delete. It never shows a deck's key."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html_join

from lobby.decks import saved
from lobby.models import SavedDeck
from lobby.web.admin.search import CaselessSearch
from lobby.web.admin.secret_fields import SecretFields


@admin.register(SavedDeck)
class DeckAdmin(CaselessSearch, SecretFields[SavedDeck]):
    list_display = ("name", "id", "size", "owner", "address", "created_at", "used_on")
    list_select_related = ("owner",)
    search_fields = ("content", "owner__name", "address")
    search_help_text = "A deck's link, its name or any of its words; or the person or address that made it."
    date_hierarchy = "created_at"
    fields = (*list_display, "entries")
    secret_fields = ("key",)

    def has_add_permission(self, request: HttpRequest, obj: object = None) -> bool:
        return False

    has_change_permission = has_add_permission

    def get_queryset(self, request: HttpRequest) -> QuerySet[SavedDeck]:
        return super().get_queryset(request).defer("content")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        if linked := queryset.filter(pk=saved.id_in(search_term)):
            return linked, False
        return super().get_search_results(request, queryset, search_term)

    def size(self, deck: SavedDeck) -> int:
        return deck.read_summary().size

    def entries(self, deck: SavedDeck) -> str:
        return format_html_join("", "<div>{}</div>", ([" | ".join(entry)] for entry in deck.read_deck().entries))
