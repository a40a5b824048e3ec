"""Admin for pictures and sounds, which an operator can find, look at and remove."""

import re
from typing import Any

from django.contrib import admin, messages
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html, format_html_join

from lobby.decks.media import deletion, uses
from lobby.models import Media, SavedDeck
from lobby.web.admin.read_only import ReadOnly
from lobby.web.admin.search import CaselessSearch, containing, search_words

LISTED_USES = 50
SEARCHED_DECKS = 20
_PAGES = {"deck": "admin:lobby_saveddeck_change", "room": "big_screen", "game": "replay"}


@admin.register(Media)
class MediaAdmin(ReadOnly, CaselessSearch, admin.ModelAdmin[Media]):
    list_display = ("id", "preview", "size", "uploader", "address", "created_at", "used_on", "removed")
    list_select_related = ("uploader",)
    list_filter = ("removed",)
    ordering = ("-created_at",)
    search_fields = ("uploader__name", "uploader__account__name", "address")
    search_help_text = (
        "Its id or link; the person or address that uploaded it; a deck's name or link; a room's code; a replay's link."
    )
    fields = ("id", "in_full", *list_display[2:], "used_by")
    actions = ("remove", "allow_again")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Any], search_term: str
    ) -> tuple[QuerySet[Any], bool]:
        by_uploader, _ = super().get_search_results(request, queryset, search_term)
        if not (words := search_words(search_term)):
            return by_uploader, False
        keys = {each for key in re.findall(r"[-\w]+", " ".join(words), re.ASCII) for each in (key, key.lower())}
        named = SavedDeck.objects.filter(*(containing(word, ["name"]) for word in words))
        used = uses.by([*keys, *named.values_list("pk", flat=True)[:SEARCHED_DECKS]])
        linked = {f"{key}.{extension}" for key in keys for extension in ("webp", "mp3")}
        return queryset.filter(Q(pk__in=by_uploader.values("pk")) | Q(pk__in=used | linked)), False

    def preview(self, media: Media, height: int = 80) -> str:
        if media.removed:
            return "Removed"
        url = reverse("media", args=[media.id])
        if media.id.endswith(".mp3"):
            return format_html('<audio controls preload="none" src="{}"></audio>', url)
        return format_html('<img src="{}" height="{}" alt="" loading="lazy">', url, height)

    @admin.display(description="Picture or sound")
    def in_full(self, media: Media) -> str:
        return self.preview(media, 320)

    def used_by(self, media: Media) -> str:
        found = ((kind.capitalize(), _linked(key, _PAGES.get(kind))) for kind, key in uses.of(media.id, LISTED_USES))
        return format_html_join("", "<div>{} {}</div>", found) or "Nothing"

    def has_remove_permission(self, request: HttpRequest) -> bool:
        """Django's own deletion stays off: it would let the same file be uploaded again."""
        return request.user.has_perm("lobby.delete_media")

    @admin.action(description="Remove selected files everywhere", permissions=["remove"])
    def remove(self, request: HttpRequest, selected: QuerySet[Media]) -> HttpResponse | None:
        files = list(selected)
        if "sure" not in request.POST:
            context = {"title": "Remove these files?", "files": [(each.id, self.preview(each)) for each in files]}
            context |= self.admin_site.each_context(request)
            return TemplateResponse(request, "admin/lobby/media/remove.html", context)
        for media in files:
            deletion.remove(media.id)
            self.log_change(request, media, "Removed everywhere.")
        messages.info(request, f"Files removed: {len(files)}.")
        return None

    @admin.action(description="Let selected removed files be uploaded again", permissions=["remove"])
    def allow_again(self, request: HttpRequest, selected: QuerySet[Media]) -> None:
        removed = list(selected.filter(removed=True))
        for media in removed:
            self.log_change(request, media, "Allowed again.")
            media.delete()
        messages.info(request, f"Files that can be uploaded again: {len(removed)}.")


def _linked(key: str, page: str | None) -> str:
    return format_html('<a href="{}">{}</a>', reverse(page, args=[key]), key) if page else key
