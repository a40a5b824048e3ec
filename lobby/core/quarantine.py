"""Closes what turns out not to be storable once its batch has been stepped, so that the rest of the batch can be."""

from lobby.core.messages import Outcome, Send
from lobby.core.replies import ReplyCache
from lobby.core.room.state import Room
from lobby.core.state import LobbyState
from lobby.core.tournament import rounds
from lobby.protocol import resumable


def set_aside(state: LobbyState, code: str, error: Exception) -> None:
    """The first time, its journal's rows leave the batch. If it is still at fault, so do those for the archive."""
    outcome = state.outcome
    changed = (*outcome.converted, *(aggregate for aggregate, _, _ in outcome.entries))
    sound = {id(each): each for each in changed if each.code == code and id(each) not in outcome.failed}
    for aggregate in sound.values():
        if aggregate.closed:
            outcome.failed[id(aggregate)] = aggregate, error
        elif isinstance(aggregate, Room):
            state.quarantine(aggregate, error, aggregate.history.seq)
        else:
            rounds.quarantine(state, aggregate, error)
    if not sound:
        archived = {game.code for game in outcome.finished} | {each.code for each in outcome.results}
        if code not in archived | {each.code for each in outcome.labels}:
            raise error
        outcome.finished = [game for game in outcome.finished if game.code != code]
        outcome.results = [each for each in outcome.results if each.code != code]
        outcome.labels = [each for each in outcome.labels if each.code != code]


def withdraw_acks(state: LobbyState, replies: ReplyCache) -> None:
    """An `Ack` says that a change is stored. The refusal that replaces it is kept too, so a resend does nothing."""
    outcome = state.outcome
    for index, reply in enumerate(outcome.replies):
        if reply.code is None and _nothing_is_stored_of(outcome, outcome.entries_by_reply[index]):
            outcome.replies[index] = replies.amend(reply, "server_error")
            ack, refusal = resumable.reply(reply.id, None), resumable.reply(reply.id, "server_error")
            sockets = state.sessions.sockets_by_player.get(reply.player, ())
            refusals = {Send(socket, ack): Send(socket, refusal) for socket in sockets}
            outcome.deliveries = [
                refusals.get(each, each) if isinstance(each, Send) else each for each in outcome.deliveries
            ]


def _nothing_is_stored_of(outcome: Outcome, entries: range) -> bool:
    return bool(entries) and all(id(outcome.entries[number][0]) in outcome.failed for number in entries)
