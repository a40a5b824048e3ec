"""The table of commands within a room: who may give each, in which phase, and the function that handles it."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from lobby.core.room import chat, leader, play, seating, settings
from lobby.core.room.state import Member
from lobby.core.room.transaction import Transaction
from lobby.protocol import commands
from lobby.protocol.refusals import Refused


class Handler(NamedTuple):
    who: Literal["anyone", "seated", "leader", "host"]
    """The host too must be leading."""
    when: Literal["always", "waiting", "playing"]
    run: Callable[[Transaction, Member, Any], None]


# fmt: off
HANDLERS: dict[type[commands.Command], Handler] = {
    commands.Hook:       Handler("anyone", "always",  play.hook),  # The handler checks whose turn it is.
    commands.Answer:     Handler("anyone", "always",  play.answer),
    commands.Say:        Handler("anyone", "always",  chat.say),
    commands.LeaveLobby: Handler("anyone", "always",  seating.leave),
    commands.SetAvatar:  Handler("anyone", "always",  settings.set_avatar),
    commands.Rename:     Handler("anyone", "waiting", settings.rename),
    commands.SetReady:   Handler("seated", "waiting", settings.set_ready),
    commands.PlayAgain:  Handler("seated", "waiting", play.play_again),
    commands.SkipToEnd:  Handler("seated", "playing", play.skip_to_end),
    commands.Configure:  Handler("leader", "always",  settings.configure),
    commands.SetHelper:  Handler("leader", "always",  settings.set_helper),
    commands.Kick:       Handler("leader", "always",  leader.kick),
    commands.Ban:        Handler("leader", "always",  leader.ban),
    commands.Unban:      Handler("leader", "always",  leader.unban),
    commands.PassLead:   Handler("leader", "always",  leader.pass_lead),
    commands.ResetScore: Handler("host",   "always",  leader.reset_score),
    commands.AddBot:     Handler("leader", "waiting", seating.add_bot),
    commands.RemoveBot:  Handler("leader", "waiting", seating.remove_bot),
    commands.StartGame:  Handler("leader", "waiting", play.start),
    commands.LastRound:  Handler("leader", "playing", play.call_last_round),
    commands.Pause:      Handler("leader", "playing", play.pause),
    commands.Resume:     Handler("leader", "playing", play.resume),
}
# fmt: on
IN_PRACTICE = frozenset({commands.Answer, commands.SkipToEnd, commands.LeaveLobby})
"""`Hook` isn't among them, since it asks without answering."""


def run(tx: Transaction, member: Member, command: commands.Command) -> None:
    if (handler := HANDLERS.get(type(command))) is None:  # It is for the organiser of a tournament.
        raise Refused("not_leader")
    if tx.room.practice and type(command) not in IN_PRACTICE:
        raise Refused("in_practice")
    if handler.when == "waiting" and tx.room.running:
        raise Refused("in_game")
    if handler.when == "playing" and not tx.room.running:
        raise Refused("not_in_game")
    if handler.who == "seated" and member.state != "seated":
        raise Refused("not_seated")
    if member.state == "screen" and not isinstance(command, commands.LeaveLobby):
        raise Refused("not_seated")
    if handler.who in ("leader", "host") and member.name != tx.room.leader:
        raise Refused("not_leader")
    if handler.who == "host" and not tx.room.is_host(member):
        raise Refused("not_host")
    handler.run(tx, member, command)
