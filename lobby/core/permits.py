"""Which command a member of a room may give, in which phase, and what carries it out."""

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from lobby.core import chat, choices, play, seating
from lobby.core.change import Change
from lobby.core.room import Member
from lobby.protocol import commands
from lobby.protocol.refusals import Refused


class Permit(NamedTuple):
    who: Literal["anyone", "seated", "leader"]
    when: Literal["always", "waiting", "playing"]
    carry_out: Callable[[Change, Member, Any], None]


# fmt: off
PERMITS: dict[type[commands.Command], Permit] = {
    commands.Hook:       Permit("anyone", "always",  play.hook),  # It names its turn, which is the finer check.
    commands.Say:        Permit("anyone", "always",  chat.say),
    commands.LeaveLobby: Permit("anyone", "always",  seating.leave),
    commands.SetAvatar:  Permit("anyone", "always",  choices.set_avatar),
    commands.OfferSeat:  Permit("seated", "always",  seating.offer_seat),
    commands.SetReady:   Permit("seated", "waiting", choices.set_ready),
    commands.PlayAgain:  Permit("seated", "waiting", play.play_again),
    commands.Configure:  Permit("leader", "always",  choices.configure),
    commands.SetHelper:  Permit("leader", "always",  choices.set_helper),
    commands.Kick:       Permit("leader", "always",  seating.kick),
    commands.PassLead:   Permit("leader", "always",  seating.pass_lead),
    commands.AddBot:     Permit("leader", "waiting", seating.add_bot),
    commands.RemoveBot:  Permit("leader", "waiting", seating.remove_bot),
    commands.StartGame:  Permit("leader", "waiting", play.start),
    commands.LastRound:  Permit("leader", "playing", play.call_last_round),
}
# fmt: on


def carry_out(change: Change, member: Member, command: commands.Command) -> None:
    permit = PERMITS[type(command)]
    if permit.when == "waiting" and change.room.running:
        raise Refused("in_game")
    if permit.when == "playing" and not change.room.running:
        raise Refused("not_in_game")
    if permit.who == "seated" and member.role != "seated":
        raise Refused("not_seated")
    if permit.who == "leader" and member.name != change.room.leader:
        raise Refused("not_leader")
    permit.carry_out(change, member, command)
