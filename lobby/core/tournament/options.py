"""A tournament's options: their defaults, and how a command amends them."""

from msgspec import UNSET
from msgspec.structs import replace

from lobby.core import restrictions
from lobby.core.limits import Policy
from lobby.core.room import settings
from lobby.protocol import commands, text
from lobby.protocol.refusals import Refused
from lobby.protocol.settings import Settings
from lobby.protocol.tournament_views import Options

NAME_LENGTH = text.Length(60, 400)
DEFAULTS = Options("", 4, 3, "mix", None, None, animal_names=False, settings=Settings(turn_seconds=30, chat="phrases"))
_FIXED = {"on_leave": "bot", "listed": False, "auto_start": False, "kept": False, "max_players": Settings().max_players}
"""The settings that mean nothing at a table, or would let one hold the round up."""


def amended(options: Options, command: commands.TournamentOptions, policy: Policy, account: int | None) -> Options:
    """`account` is that of whoever made the tournament."""
    given = settings.given_in(command)
    given.pop("school_class", None)
    if command.name is not UNSET:
        given["name"] = text.clean(command.name[: text.LONGEST_TYPED])
        if not NAME_LENGTH.allows(given["name"]):
            raise Refused("invalid_setting")
    if command.settings is not UNSET:
        restrictions.check_change(policy, command.settings, has_an_account=account is not None)
        given["settings"] = replace(settings.configured(options.settings, command.settings), **_FIXED)
    if command.round_seconds == 0:
        given["round_seconds"] = None
    return restrictions.restricted_options(policy, replace(options, **given), account)
