"""A guest's finished games. Each is stored with the guest's player id, which their signed token proves."""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from lobby.models import Account, Contestant
from lobby.people import results
from lobby.people.identity import guest_player

MAX_TOKENS = 2000
"""As many as js/people/guest-stats.js keeps."""
MAX_RECENT_GAMES = 20


def record(tokens: str, account: Account | None) -> dict[str, object]:
    """For js/people/guest-stats.js."""
    counted = _proven(tokens, account).exclude(results.UNCOUNTED)
    totals = results.tallies(counted).values()
    recent = results.newest_first(counted)[:MAX_RECENT_GAMES]
    return {
        "totals": {each.against: {"games": each.games, "wins": each.wins} for each in totals},
        "recent": [_summary(result) for result in recent],
        "claimable": sum(each.games for each in totals),
        "names": list(dict.fromkeys(result.name for result in recent)),
    }


def claim(account: Account, tokens: str) -> None:
    with transaction.atomic():
        # The lock keeps the account from being deleted before the games are linked to it.
        for locked in Account.objects.select_for_update().filter(pk=account.pk):
            _proven(tokens, locked).update(account=locked, guest="")


def _proven(tokens: str, account: Account | None) -> QuerySet[Contestant]:
    """Nobody has two results in one game, though one browser may have held two of its seats: the first one counts."""
    players = set(filter(None, map(guest_player, tokens.split()[:MAX_TOKENS])))
    own = Contestant.objects.filter(guest__in=players).order_by()
    own = own.exclude(Exists(own.filter(game=OuterRef("game"), seat__lt=OuterRef("seat"))))
    if account:
        own = own.exclude(Exists(account.results.filter(game=OuterRef("game"), program=False)))
    return own


def _summary(result: Contestant) -> dict[str, object]:
    return {
        "replay": result.game.replay,
        "room": result.game.room,
        "at": round(result.game.ended_at.timestamp() * 1000),
        "won": result.won,
        "tied": result.tied,
        "rivals": [each.name for each in result.rivals],
    }
