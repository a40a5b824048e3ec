"""Everything a telnet player can type. The registry is the parser's vocabulary and the help's text."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias, get_args

import msgspec

from game.bots import Level
from lobby.client.narration import table
from lobby.client.narration.refusals import REFUSALS
from lobby.client.narration.voice import Voice, listed
from lobby.client.server_url import room_code
from lobby.protocol import commands
from lobby.protocol.refusals import Code, Refused
from lobby.protocol.settings import PHRASES
from lobby.telnet import options, reading
from lobby.telnet.reading import Unclear
from lobby.telnet.session import WAYS_IN, Session

Action: TypeAlias = Callable[[Session, str], Awaitable[None]]

LETTERS_FOR_A_DRASTIC_COMMAND = 3
"""So that a stray "q" or "k", meant as a Queen or a King, ends nobody's game."""
_OBJECTS = ("", "room", "lobby", "table", "game", "round")
"""What may follow a drastic command. Anything else is likelier to be chat, such as "leave my Kings alone"."""
_LEVELS: dict[str, Level] = {level: level for level in get_args(Level)}
_ADVICE: dict[Code, str] = {
    "not_in_room": WAYS_IN,
    "already_in_room": "Type leave first.",
    "room_full": "Type watch and its code to look on.",
    "not_enough_players": "Type bot to add one.",
    "not_ready": "Type again to start as soon as they are.",
    "phrases_only": f"They are: {', '.join(phrase.rstrip('!') for phrase in PHRASES.values())}.",
}


class Command(NamedTuple):
    name: str
    arguments: str
    summary: str
    aliases: tuple[str, ...]
    drastic: bool
    act: Action

    def usage(self) -> str:
        return f"{self.name} {self.arguments}".rstrip() + f": {self.summary}"


REGISTRY: list[Command] = []


def _command(usage: str, summary: str, *aliases: str, drastic: bool = False) -> Callable[[Action], Action]:
    def register(act: Action) -> Action:
        name, _, arguments = usage.partition(" ")
        REGISTRY.append(Command(name, arguments, summary, aliases, drastic, act))
        return act

    return register


async def converse(session: Session, read_line: Callable[[], Awaitable[str | None]]) -> None:
    """Each line is answered before the next is read, so typing ahead works."""
    session.say(WAYS_IN)
    try:
        while not session.finished and (line := await read_line()) is not None:
            if line:
                await _obey(session, line)
    finally:
        session.finished = True


async def _obey(session: Session, line: str) -> None:
    try:
        command, rest = parse(line)
        await command.act(session, rest)
    except Unclear as unclear:
        session.say(str(unclear))
    except Refused as refusal:
        in_a_full_room = refusal.code == "room_full" and session.client.room
        session.say(f"{REFUSALS[refusal.code]} {'' if in_a_full_room else _ADVICE.get(refusal.code, '')}")


def parse(line: str) -> tuple[Command, str]:
    word, _, rest = line.partition(" ")
    command = find(word)
    if command.drastic and not command.arguments and rest.lower().removeprefix("the ") not in _OBJECTS:
        raise Unclear(f"Type {command.name} by itself. To talk, begin with say.")
    return command, rest


def find(typed: str) -> Command:
    word = typed.casefold().lstrip("/").rstrip(".,:!") or typed
    exact = [command for command in REGISTRY if word in (command.name, *command.aliases)]
    found = exact or [command for command in REGISTRY if command.name.startswith(word)]
    if not found:
        raise Unclear("That isn't a command. Type help for the list.")
    if len(found) > 1 or (found[0].drastic and len(word) < LETTERS_FOR_A_DRASTIC_COMMAND):
        raise Unclear(f"Did you mean {listed([command.name for command in found], 'or')}? Type more of it.")
    return found[0]


def _level(typed: str) -> Level:
    return reading.choose(typed, _LEVELS, "level") if typed else "medium"


def _code(typed: str) -> str:
    if not typed:
        raise Unclear("Give the room's code too. Type list to see open rooms.")
    return room_code(typed)


@_command("play LEVEL", f"play the computer. LEVEL is {listed(list(_LEVELS), 'or')}, and may be left out.", "computer")
async def _play(session: Session, typed: str) -> None:
    if session.client.room and typed.lower() == "again":
        await _again(session, "")
    else:
        await session.client.do(commands.PlayComputer(_level(typed)))


@_command("list", "the rooms that anyone may join.", "rooms", "lobbies", "ls")
async def _list(session: Session, typed: str) -> None:
    await session.client.do(commands.RequestLobbies())
    session.say(*[table.listing(room) for room in session.client.listings] or ["No rooms are open to all just now."])


@_command("create", "open a room.", "new", "host")
async def _create(session: Session, typed: str) -> None:
    await session.client.do(commands.CreateLobby())


@_command("join CODE", "sit down in a room. An invite link works too.")
async def _join(session: Session, typed: str) -> None:
    await session.client.do(commands.JoinLobby(_code(typed)))


@_command("watch CODE", "look on without playing.", "spectate")
async def _watch(session: Session, typed: str) -> None:
    await session.client.do(commands.Watch(_code(typed)))


@_command("sit", "stop watching and take a seat.")
async def _sit(session: Session, typed: str) -> None:
    await session.client.do(commands.JoinLobby(session.room.code))


@_command("bot LEVEL", "add a bot. LEVEL may be left out.", "addbot")
async def _bot(session: Session, typed: str) -> None:
    await session.client.do(commands.AddBot(level=_level(typed)))


@_command("start", "deal the cards.", "deal", "begin")
async def _start(session: Session, typed: str) -> None:
    await session.client.do(commands.StartGame())


@_command("ask NAME RANK", "ask for cards, as in ask Ben 7. With one opponent the name may be left out.", "a", "hook")
async def _ask(session: Session, typed: str) -> None:
    game = session.game
    if not game.legal.ranks:  # With no legal asks there is nothing to read the line against.
        raise Refused("not_your_turn")
    name, rank = reading.ask(typed, session.room, game)
    fields = {"target_name": name, "rank": rank, "game": game.number, "turn": game.turn}
    await session.client.do(msgspec.convert(fields, commands.Hook))


@_command("hand", "your cards.", "cards", "h")
async def _hand(session: Session, typed: str) -> None:
    session.say(*table.hand(session.game, Voice.of(session.room)))


@_command("who", "who is here, with their cards and books.", "table", "players", "score", "books", "look", "status")
async def _who(session: Session, typed: str) -> None:
    room = session.room
    session.say(session.invitation(room), *table.people(room))
    if game := table.running(room):
        session.say(table.whose_turn(game, Voice.of(room)))


@_command("say TEXT", "talk to the room.", "chat")
async def _say(session: Session, typed: str) -> None:
    await session.client.do(commands.Say(typed))


@_command("again", "be ready for the next game. From the leader, start it once everyone is.", "ready", "rematch")
async def _again(session: Session, typed: str) -> None:
    await session.client.do(commands.PlayAgain())


@_command("wait", "stop being ready.", "unready")
async def _wait(session: Session, typed: str) -> None:
    await session.client.do(commands.SetReady(False))


@_command("rules", "how to play, and this room's rules.", "settings")
async def _rules(session: Session, typed: str) -> None:
    session.say(
        "On your turn, ask someone for a rank that you hold. If they have any, you get them and ask again. "
        "If not, you go fish: you draw a card from the pond. A full set is a book, and the most books wins."
    )
    if room := session.client.room:
        session.say(table.rules(room), table.settings(room))


@_command("set SETTING VALUE", "change the room. By itself it lists the settings.")
async def _set(session: Session, typed: str) -> None:
    if typed:
        await session.client.do(options.configuration(typed))
    else:
        session.say(*options.describe())


@_command("helper NAME", "turn a player's memory helper on or off. With no name, your own.", "hints")
async def _helper(session: Session, typed: str) -> None:
    room = session.room
    name, _, last = typed.rpartition(" ")
    wanted = options.SWITCH.get(last.lower())
    who = typed if wanted is None else name
    name = reading.person(who, room) if who else room.you
    has_it = any(seat.helper for seat in room.seats if seat.name == name)
    await session.client.do(commands.SetHelper(name, not has_it if wanted is None else wanted))


@_command("kick NAME", "remove a bot or a person.", "remove", drastic=True)
async def _kick(session: Session, typed: str) -> None:
    await session.client.do(commands.Kick(reading.person(typed, session.room)))


@_command("last", "call the last round: everyone has one more turn.", drastic=True)
async def _last(session: Session, typed: str) -> None:
    await session.client.do(commands.LastRound())


@_command("leave", "leave the room.", drastic=True)
async def _leave(session: Session, typed: str) -> None:
    await session.client.do(commands.LeaveLobby())


@_command("quit", "leave and disconnect.", "exit", "bye", drastic=True)
async def _quit(session: Session, typed: str) -> None:
    session.finished = True


@_command("help COMMAND", "this list, or one command and its other names.", "?", "commands")
async def _help(session: Session, typed: str) -> None:
    if typed:
        command = find(typed)
        session.say(command.usage() + (f" Also {listed(command.aliases, 'or')}." if command.aliases else ""))
    else:
        session.say(*(command.usage() for command in REGISTRY), "Commands, names and ranks can be shortened.")
