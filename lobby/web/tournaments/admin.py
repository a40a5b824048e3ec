"""Admin for tournaments, open and closed. It never shows an organiser's key."""

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.html import format_html

from lobby.models import Tournament
from lobby.realtime.bus.gateway import Unavailable
from lobby.web.admin.read_only import ReadOnly
from lobby.web.admin.search import CaselessSearch
from lobby.web.admin.secret_fields import SecretFields
from lobby.web.rooms.admin import NO_WORKER
from lobby.web.tournaments import deletion


@admin.register(Tournament)
class TournamentAdmin(ReadOnly, CaselessSearch, SecretFields[Tournament]):
    list_display = ("code", "name", "created_at", "updated_at", "is_open", "page")
    list_filter = ("closed",)
    search_fields = ("code", "name", "organisers__name")
    search_help_text = "A tournament's code or name, or the name of an organiser."
    date_hierarchy = "created_at"
    fields = (*list_display, "standings")
    secret_fields = ("key",)
    actions = ("delete_with_games",)

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tournament]:
        return super().get_queryset(request).defer("results")

    @admin.display(boolean=True, description="Open", ordering="-closed")
    def is_open(self, tournament: Tournament) -> bool:
        return not tournament.closed

    @admin.display(description="Results")
    def page(self, tournament: Tournament) -> str:
        return format_html('<a href="{0}">{0}</a>', reverse("tournament_results", args=[tournament.id]))

    def standings(self, tournament: Tournament) -> str:
        rows = tournament.read_results().standings
        return render_to_string("admin/lobby/tournament/standings.html", {"rows": rows})

    def has_delete_with_games_permission(self, request: HttpRequest) -> bool:
        """Django's own deletion stays off: it runs in one transaction, and can't report a silent worker."""
        return request.user.has_perm("lobby.delete_tournament")

    @admin.action(description="Delete selected tournaments, with their games", permissions=["delete_with_games"])
    def delete_with_games(self, request: HttpRequest, tournaments: QuerySet[Tournament]) -> HttpResponse | None:
        if "sure" not in request.POST:
            context = {"title": "Delete these tournaments?", "tournaments": tournaments}
            context |= self.admin_site.each_context(request)
            return TemplateResponse(request, "admin/lobby/tournament/delete.html", context)
        deleted = 0
        try:
            for tournament in list(tournaments):
                deletion.delete(tournament)
                self.log_change(request, tournament, "Deleted, with its games.")
                deleted += 1
        except Unavailable:
            messages.error(request, NO_WORKER)
        messages.info(request, f"Tournaments deleted: {deleted}.")
        return None
