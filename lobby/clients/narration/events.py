"""A sentence for each event. They are in the past tense, where "you" and a name take the same verb."""

from collections.abc import Iterable
from typing import assert_never

from game.cards import RANKS
from game.engine import Ending
from lobby.clients.narration.wording import Wording, counted, described, joined
from lobby.protocol import events
from lobby.protocol.decks import Words
from lobby.protocol.views import Player

_ARRIVALS = {"player": "joined", "bot": "joined, as a bot", "watcher": "came to watch"}
_DEPARTURES: dict[events.Departure, str] = {
    "left": "left",
    "kicked": "had to leave, by the leader's choice",
    "away": "stayed away too long and left the room",
    "disconnected": "lost the connection and left",
    "finished": "left after the game",
}
CLOSURES: dict[events.Closure, str] = {
    "empty": "the last player left",
    "idle": "nothing had happened for a long time",
    "admin": "the server's operator chose to close it",
    "error": "something went wrong in the server",
    "next_round": "the next round began",
}
_ENDINGS: dict[Ending, str] = {
    "all_books": "every book is made",
    "first_out": "a hand or the pond is empty",
    "ask_limit": "it reached the limit on asks",
    "last_round": "the last round is played",
    "disconnection": "a player left",
    "abandoned": "it was abandoned",
    "stopped": "the round has ended",
}
RESTORED = "This game was restored from a backup. Its cards may be known, so it counts in no record."
_STAND_IN = " A bot is standing in."


def sentence(event: events.Event, wording: Wording) -> str:
    match event:
        case events.Joined(name=name, role=role):
            return f"{wording.subject(name)} {described(role, _ARRIVALS, 'joined ({})')}."
        case events.Seated(name=name):
            return f"{wording.subject(name)} took a seat."
        case events.Left(name=name, why=why, stand_in=stand_in):
            return f"{wording.subject(name)} {described(why, _DEPARTURES, 'left ({})')}.{_STAND_IN if stand_in else ''}"
        case events.Away(name=name):
            return f"{wording.subject(name)} lost the connection."
        case events.Lapsed(name=name, stand_in=stand_in):
            return f"{wording.subject(name)} didn't come back in time.{_STAND_IN if stand_in else ''}"
        case events.Back(name=name):
            return f"{wording.subject_is(name)} back."
        case events.Moved(name=name):
            return f"{wording.subject(name)} moved to another device."
        case events.Leads(name=name):
            return f"{wording.subject_is(name)} now the leader."
        case events.Renamed(name=name, to=to):
            return f"You are now called {to}." if wording.you in (name, to) else f"{name} is now called {to}."
        case events.ScoreReset():
            return "Everyone's wins are back to 0."
        case events.GamePaused():
            return "The game is paused."
        case events.GameResumed():
            return "The game goes on."
        case events.Ready(name=name, ready=ready):
            return f"{wording.subject_is(name)} {'ready' if ready else 'not ready'}."
        case events.AvatarChosen(name=name, avatar=avatar):
            return f"{wording.subject_is(name)} now the {avatar}."
        case events.Helper(name=name, on=on):
            return f"The memory helper is {'on' if on else 'off'} for {wording.object(name)}."
        case events.Configured(changed=changed):
            return "The room's settings changed." if changed else "The room's settings are as they were."
        case events.Rematch():
            return "The next game starts when everyone is ready."
        case events.Started(game=game, players=players):
            return f"Game {game} started, with {joined([wording.object(name) for name in players])}."
        case events.Asked():
            return _asked(event, wording)
        case events.Drew():
            return _drew(event, wording)
        case events.Booked(name=name, rank=rank):
            return f"{wording.subject(name)} made a book of {wording.rank(rank)}."
        case events.LastRound():
            return "Last round: everyone has one more turn."
        case events.Ended(winners=winners, reason=reason):
            return f"The game is over: {described(reason, _ENDINGS)}. {winners_sentence(winners, wording)}"
        case events.Said(name=name, text=text):
            return f"{wording.subject(name) if name else 'Someone who left'} said: {text}"
        case events.Closed(why=why):
            return f"The room closed: {described(why, CLOSURES)}."
        case _:
            assert_never(event)


def winners_sentence(winners: tuple[str, ...], wording: Wording) -> str:
    names = [wording.subject(name) for name in sorted(winners, key=lambda name: name != wording.you)]
    return f"{joined(names)} shared the win." if len(names) > 1 else f"{joined(names) or 'Nobody'} won."


def scores(players: list[Player], wording: Wording) -> str:
    ranked = sorted(players, key=lambda player: -len(player.books))
    return "Books: " + ", ".join(f"{wording.object(player.name)} {len(player.books)}" for player in ranked) + "."


def missed_words(entries: Iterable[Words]) -> str:
    return f"Words to practise: {'; '.join(f'{word} is {answer}' for word, answer in entries)}."


def _asked(event: events.Asked, wording: Wording) -> str:
    asker = wording.subject(event.asker)
    if event.automatic == "clock":
        asker = f"Time ran out, so {wording.object(event.asker)}"
    elif event.automatic == "stand_in":
        asker = f"A bot standing in for {wording.object(event.asker)}"
    miss = ". Go Fish!" if wording.pond else ". No luck."
    answer = f" and got {event.caught if event.rank in RANKS else 'it'}." if event.caught else miss
    said = wording.dialogue(event.rank, caught=event.caught > 0)
    return f"{asker} asked {wording.object(event.target)} for {wording.asked(event.rank)}{answer}{said}"


def _drew(event: events.Drew, wording: Wording) -> str:
    who, what = wording.subject(event.name), wording.cards(event.cards) if event.cards else counted(event.count, "card")
    if event.why == "refill":
        return f"{who} had no cards and drew {what}."
    return f"{who} drew {what}{', a lucky draw that earns another ask' if event.why == 'lucky' else ''}."
