"""A tournament's results: their page and spreadsheets, recounting and deleting them, and an account's list of them.

Anyone who has the results' link may read them. The organiser's key is shown only to those who have organised it.
"""

from hmac import compare_digest
from http import HTTPStatus

import msgspec
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from lobby.classes import real_names
from lobby.core.tournament.projection import recounted
from lobby.models import Account, Tournament
from lobby.people import visitors
from lobby.realtime.bus.gateway import Unavailable
from lobby.spreadsheet import Format
from lobby.web import downloads
from lobby.web.accounts.views import account_required
from lobby.web.replays.views import NO_INDEX
from lobby.web.tournaments import deletion, sheets

TOURNAMENTS_PER_PAGE = 20


@never_cache
def page(request: HttpRequest, results: str) -> HttpResponse:
    tournament = _find(results)
    sheet = sheets.html(tournament, request.GET.get("page"), _real_names(request, tournament))
    return _render(request, "tournament/results.html", tournament, {"sheet": sheet})


def standings_file(request: HttpRequest, results: str, format: Format) -> HttpResponse:
    tournament = _find(results)
    content = sheets.standings_file(tournament, format, _real_names(request, tournament))
    return downloads.attachment(_file_name(tournament), format, content)


def words_file(request: HttpRequest, results: str, format: Format) -> HttpResponse:
    tournament = _find(results)
    return downloads.attachment(f"{_file_name(tournament)} words", format, sheets.words_file(tournament, format))


@sensitive_post_parameters("key")
@require_POST
def find(request: HttpRequest, code: str) -> HttpResponse:
    """Where a private link leads once its code is no longer its tournament's."""
    had_the_code = Tournament.objects.filter(code=code).only("key")
    if found := next((each for each in had_the_code if _has_key(request, each)), None):
        return JsonResponse({"results": found.id})
    return JsonResponse({}, status=HTTPStatus.NOT_FOUND)


@sensitive_post_parameters("key")
@never_cache
def rounds(request: HttpRequest, results: str) -> HttpResponse:
    """Which rounds count. While the tournament is open that is a command, since the worker writes its results."""
    tournament = _find(results)
    if request.method == "POST" and not (_is_own(request, tournament) or _has_key(request, tournament)):
        return _render(request, "tournament/rounds.html", tournament, {"forbidden": True}, HTTPStatus.FORBIDDEN)
    if request.method == "POST" and tournament.closed:
        stored, counts = tournament.read_results(), request.POST.getlist("counts")
        uncounted = [number for number in range(1, len(stored.rounds) + 1) if str(number) not in counts]
        text = msgspec.json.encode(recounted(stored, uncounted)).decode()
        Tournament.objects.filter(pk=results).update(results=text, updated_at=timezone.now())
        return redirect("tournament_results", results)
    return _render(request, "tournament/rounds.html", tournament, {"rounds": sheets.counted(tournament)})


@sensitive_post_parameters("key")
@never_cache
def delete(request: HttpRequest, results: str) -> HttpResponse:
    """A GET asks for confirmation. The key comes in the form's body, so that it is in no log."""
    tournament = _find(results)

    def show(state: str, status: HTTPStatus = HTTPStatus.OK) -> HttpResponse:
        return _render(request, "tournament/delete.html", tournament, {"state": state}, status)

    if request.method != "POST":
        return show("asking")
    own = _is_own(request, tournament)
    if not (own or _has_key(request, tournament)):
        return show("forbidden", HTTPStatus.FORBIDDEN)
    try:
        deletion.delete(tournament)
    except Unavailable:
        return show("unavailable", HTTPStatus.SERVICE_UNAVAILABLE)
    if not own:
        return show("deleted")
    messages.success(request, gettext("The results are deleted"))
    return redirect("account_tournaments")


@account_required
def of_account(request: HttpRequest, account: Account) -> HttpResponse:
    paginator = Paginator(account.person.tournaments.defer("results"), TOURNAMENTS_PER_PAGE)
    return render(request, "accounts/tournaments.html", {"page": paginator.get_page(request.GET.get("page"))})


def _find(results: str) -> Tournament:
    return get_object_or_404(Tournament.objects.defer("results"), pk=results)


def _real_names(request: HttpRequest, tournament: Tournament) -> sheets.RealNames:
    aliases = sheets.names(tournament)
    real = real_names.of_players(visitors.of(request), aliases)
    return {aliases[player]: name for player, name in real.items()}


def _file_name(tournament: Tournament) -> str:
    return f"{tournament.created_at:%Y-%m-%d} {tournament.name or tournament.code}"


def _has_key(request: HttpRequest, tournament: Tournament) -> bool:
    return compare_digest(request.POST.get("key", "").encode(), tournament.key.encode())


def _is_own(request: HttpRequest, tournament: Tournament) -> bool:
    return tournament.organisers.filter(pk__in=[person.id for person in visitors.of(request).people]).exists()


def _render(
    request: HttpRequest, template: str, tournament: Tournament, context: dict[str, object], status: int = HTTPStatus.OK
) -> HttpResponse:
    """The template is given named fields, so that it has no way to show the key."""
    public = {field: getattr(tournament, field) for field in ("id", "name", "closed", "updated_at")}
    context = {"tournament": public, "own": _is_own(request, tournament), **context}
    response = render(request, template, context, status=status)
    response["X-Robots-Tag"] = NO_INDEX["X-Robots-Tag"]
    return response
