"""Admin for finished games."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from msgspec.structs import asdict

from game.rules import expand
from lobby.models import Contestant, FinishedGame
from lobby.web.admin.read_only import ReadOnly
from lobby.web.admin.search import CaselessSearch
from lobby.web.replays import cache


class ContestantInline(ReadOnly, admin.TabularInline[Contestant, FinishedGame]):
    model = Contestant
    fields = readonly_fields = ("seat", "name", "level", "books_laid", "won")

    @admin.display(description="Books")
    def books_laid(self, player: Contestant) -> str:
        ranks = ", ".join(map(cache.labels(player.game).rank, player.books))
        return f"{len(player.books)}: {ranks}" if ranks else "0"


@admin.register(FinishedGame)
class FinishedGameAdmin(ReadOnly, CaselessSearch, admin.ModelAdmin[FinishedGame]):
    list_display = ("ended_at", "room", "players_and_books", "winners", "ending", "rules", "duration")
    list_filter = ("ending", "rules", "players__level")
    search_fields = ("room", "players__name")
    date_hierarchy = "ended_at"
    inlines = (ContestantInline,)
    fields = (
        *("room", "number", "winners", "ending", "restored"),
        *("rules", "options", "started_at", "duration", "page", "moves"),
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[FinishedGame]:
        return super().get_queryset(request).prefetch_related("players")

    @admin.display(description="Players (books)")
    def players_and_books(self, game: FinishedGame) -> str:
        return ", ".join(f"{player.name} ({len(player.books)})" for player in game.players.all())

    def winners(self, game: FinishedGame) -> str:
        return ", ".join(player.name for player in game.players.all() if player.won) or "Nobody"

    def options(self, game: FinishedGame) -> str:
        return ", ".join(f"{name}: {value}" for name, value in asdict(expand(game.read_record().rules)).items())

    @admin.display(description="Replay")
    def page(self, game: FinishedGame) -> str:
        return format_html('<a href="{0}">{0}</a>', reverse("replay", args=[game.replay]))

    def moves(self, game: FinishedGame) -> str:
        lines = cache.transcript_lines(game, list(game.players.all()))
        return format_html_join("", "<p>{}</p>", ((line,) for line in lines))
