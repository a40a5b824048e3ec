"""Admin for live rooms, shown as a watcher sees them, and for rooms quarantined after an error (`SetAsideRoom`)."""

from typing import Any

from asgiref.sync import async_to_sync
from django.contrib import admin, messages
from django.contrib.admin.views.main import ChangeList
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse

from lobby.core.messages import CloseRoom, InspectRooms, SearchRooms
from lobby.models import OpenRoom, SetAsideRoom, Tournament
from lobby.protocol import views
from lobby.protocol.text import read_code
from lobby.realtime.bus.gateway import Gateway, Unavailable
from lobby.web.admin.read_only import ReadOnly
from lobby.web.admin.search import search_words
from lobby.web.admin.secret_fields import SecretFields

NO_WORKER = "The worker doesn't answer."


class LiveRooms(ChangeList):
    """The database supplies a page of room codes, and the worker supplies each room's current state."""

    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        rows = {row.code: row for row in self.result_list}
        try:
            live = async_to_sync(Gateway.current.call)(InspectRooms(list(rows)), list[views.Room])
        except Unavailable:
            messages.error(request, NO_WORKER)
        else:
            for view in live:
                rows[view.code].view = view


@admin.register(OpenRoom)
class LiveRoomAdmin(ReadOnly, SecretFields[OpenRoom]):
    """The stored snapshot is never loaded: it holds the deck, or an organiser's key."""

    list_display = ("code", "kind", "state", "seats", "watchers", "listed", "kept")
    list_display_links = None
    fields = search_fields = ordering = ("code",)
    search_help_text = "A room's code, or the names of people in it."
    secret_fields = ("snapshot",)
    actions = ("close_rooms",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[OpenRoom]:
        names = Tournament.objects.filter(closed=False, code=OuterRef("code")).values("name")
        return super().get_queryset(request).annotate(tournament_name=Subquery(names[:1]))

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return LiveRooms

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[OpenRoom], search_term: str
    ) -> tuple[QuerySet[OpenRoom], bool]:
        if not (words := search_words(search_term)):
            return queryset, False
        try:
            by_player = async_to_sync(Gateway.current.call)(SearchRooms(words), list[str])
        except Unavailable:
            by_player = []  # `LiveRooms` reports that the worker doesn't answer.
        return queryset.filter(Q(code__contains=read_code(search_term)) | Q(code__in=by_player)), False

    def kind(self, room: OpenRoom) -> str | None:
        if (name := vars(room)["tournament_name"]) is not None:
            return f"Tournament: {name}" if name else "Tournament"
        if room.view and room.view.tournament:
            return f"Table of tournament {room.view.tournament}"
        return "Room" if room.view else None

    def state(self, room: OpenRoom) -> str | None:
        if room.view and room.view.phase == "playing" and (game := room.view.game):
            turn = f"ask {game.turn + 1}: {game.active} to play, {game.deck_size} in the pond"
            return f"Game {game.number}, {'paused at ' if game.paused else ''}{turn}"
        return "Waiting" if room.view else None

    def seats(self, room: OpenRoom) -> str | None:
        return ", ".join(_describe(seat, room.view.game) for seat in room.view.seats) if room.view else None

    def watchers(self, room: OpenRoom) -> str | None:
        return ", ".join(watcher.name for watcher in room.view.watchers) if room.view else None

    @admin.display(boolean=True)
    def listed(self, room: OpenRoom) -> bool | None:
        return room.view.settings.listed if room.view else None

    @admin.display(boolean=True)
    def kept(self, room: OpenRoom) -> bool | None:
        return room.view.settings.kept if room.view else None

    def has_close_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("lobby.close_openroom")

    @admin.action(description="Close selected rooms", permissions=["close"])
    def close_rooms(self, request: HttpRequest, rooms: QuerySet[OpenRoom]) -> HttpResponse | None:
        if "sure" not in request.POST:
            context = {**self.admin_site.each_context(request), "title": "Close these rooms?", "rooms": rooms}
            return TemplateResponse(request, "admin/lobby/openroom/close.html", context)
        closed = 0
        try:
            for room in list(rooms):
                if async_to_sync(Gateway.current.call)(CloseRoom(room.code), bool):
                    self.log_change(request, room, "Closed.")
                    closed += 1
        except Unavailable:
            messages.error(request, NO_WORKER)
        messages.info(request, f"Rooms closed: {closed}.")
        return None


def _describe(seat: views.Seat, game: views.Game | None) -> str:
    notes = ["bot"] if seat.kind == "bot" else [] if seat.present else ["away"]
    for player in game.players if game and not game.result else ():
        if player.name == seat.name:
            notes.append(f"cards: {player.card_count}, books: {len(player.books)}")
    return f"{seat.name} ({', '.join(notes)})" if notes else seat.name


@admin.register(SetAsideRoom)
class SetAsideRoomAdmin(ReadOnly, SecretFields[SetAsideRoom]):
    """The journal itself isn't shown: it holds chat, or an organiser's key."""

    list_display = fields = ("code", "set_aside_at", "reason")
    search_fields = ("code",)
    secret_fields = ("journal",)
