"""The commands that a telnet player can type, and the loop that runs them. Help lists them in this file's order."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple, TypeAlias

from game.bots import LEVELS, Level
from game.rules import PRESETS
from lobby.clients.narration import room_status
from lobby.clients.narration import tournament as tournament_text
from lobby.clients.narration.refusals import explanation
from lobby.clients.narration.wording import Wording, joined
from lobby.clients.server_url import room_code
from lobby.clients.telnet import parsing, quiz, room_settings
from lobby.clients.telnet.parsing import UnclearInput
from lobby.clients.telnet.session import START_HINT, Session
from lobby.protocol import commands, framing
from lobby.protocol.refusals import Code, Refused
from lobby.protocol.settings import PHRASES

Action: TypeAlias = Callable[[Session, str], Awaitable[None]]
Builder: TypeAlias = Callable[[str], commands.Command]

LETTERS_FOR_A_DESTRUCTIVE_COMMAND = 3
"""So that a stray "q" or "k", meant as a Queen or a King, ends nobody's game."""
_ALLOWED_AFTER = ("", "room", "lobby", "table", "game", "round", "tournament")
"""What may follow a destructive command. Anything else is likelier to be chat, such as "leave my Kings alone"."""
_ADVICE: dict[Code, str] = {
    "not_in_room": START_HINT,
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
    destructive: bool
    act: Action

    def usage(self) -> str:
        return f"{self.name} {self.arguments}".rstrip() + f": {self.summary}"


REGISTRY: list[Command] = []


def _command(usage: str, summary: str, *aliases: str, destructive: bool = False) -> Callable[[Action], Action]:
    def register(act: Action) -> Action:
        name, _, arguments = usage.partition(" ")
        REGISTRY.append(Command(name, arguments, summary, aliases, destructive, act))
        return act

    return register


def _simple(build: Builder, usage: str, summary: str, *aliases: str, destructive: bool = False) -> None:
    """Register a command that only sends the server what `build` makes of the rest of the line."""
    _command(usage, summary, *aliases, destructive=destructive)(lambda session, typed: session.client.do(build(typed)))


async def command_loop(session: Session, read_line: Callable[[], Awaitable[str | None]]) -> None:
    """Each line is answered before the next is read, so typing ahead works."""
    session.write(START_HINT)
    try:
        while not session.finished and (line := await read_line()) is not None:
            if line:
                await _execute(session, line)
    finally:
        session.finished = True


async def _execute(session: Session, line: str) -> None:
    try:
        command, rest = parse(f"answer {line}" if _is_an_answer(session, line) else line)
        await command.act(session, rest)
    except UnclearInput as unclear:
        session.write(str(unclear))
    except Refused as refusal:
        in_a_full_room = refusal.code == "room_full" and session.client.room
        between_tables = refusal.code == "not_in_room" and session.client.tournament
        advice = "" if in_a_full_room or between_tables else _ADVICE.get(refusal.code, "")
        session.write(f"{explanation(refusal.code)} {advice}")


def _is_an_answer(session: Session, line: str) -> bool:
    """While a quiz's question is open, a line is its answer unless it begins with a command's whole name."""
    if (question := session.question) is None:
        return False
    is_command = line.startswith("/") or line.split()[0].casefold() in ("?", *(command.name for command in REGISTRY))
    return not is_command or question.could_be_answered_by(line)


def parse(line: str) -> tuple[Command, str]:
    word, _, rest = line.partition(" ")
    command = find(word)
    if command.destructive and not command.arguments and rest.lower().removeprefix("the ") not in _ALLOWED_AFTER:
        raise UnclearInput(f"Type {command.name} by itself. To talk, begin with say.")
    return command, rest


def find(typed: str) -> Command:
    word = typed.casefold().lstrip("/").rstrip(".,:!") or typed
    exact = [command for command in REGISTRY if word in (command.name, *command.aliases)]
    found = exact or [command for command in REGISTRY if command.name.startswith(word)]
    if not found:
        raise UnclearInput("That isn't a command. Type help for the list.")
    if len(found) > 1 or (found[0].destructive and len(word) < LETTERS_FOR_A_DESTRUCTIVE_COMMAND):
        raise UnclearInput(f"Did you mean {joined([command.name for command in found], 'or')}? Type more of it.")
    return found[0]


def _level(typed: str) -> Level:
    return parsing.choose(typed, {level: level for level in LEVELS}, "level") if typed else "medium"


def _code(typed: str) -> str:
    if not typed:
        raise UnclearInput("Give the room's code too. Type list to see open rooms.")
    return room_code(typed)


@_command(
    "play LEVEL RULES",
    f"play the computer. LEVEL is {joined(LEVELS, 'or')}. RULES is {joined(list(PRESETS), 'or')}. "
    "Both may be left out.",
    *("computer", "p"),
)
async def _play(session: Session, typed: str) -> None:
    if session.client.room and typed.lower() == "again":
        await session.client.do(commands.PlayAgain())
    else:
        await session.client.do(_against_the_computer(typed))


def _against_the_computer(typed: str) -> commands.PlayComputer:
    choices: dict[str, tuple[str, str]] = {level: ("level", level) for level in LEVELS}
    choices |= {name: ("rules", preset) for name, preset in room_settings.PRESET_NAMES.items() if " " not in name}
    words = [word for word in typed.split() if word.lower() != "happy"]
    return framing.convert(
        dict(parsing.choose(word, choices, "level or rules") for word in words), commands.PlayComputer
    )


@_command("list", "the rooms that anyone may join.", "rooms", "lobbies", "ls")
async def _list(session: Session, typed: str) -> None:
    await session.client.do(commands.RequestLobbies())
    lines = [room_status.listing(room) for room in session.client.listings]
    session.write(*lines or ["No rooms are open to all just now."])


_simple(lambda _: commands.CreateLobby(), "create", "open a room.", "new", "host")
_simple(
    lambda typed: commands.JoinLobby(_code(typed)),
    "join CODE",
    "enter a room or a tournament. An invite link works too.",
)
_simple(lambda typed: commands.Watch(_code(typed)), "watch CODE", "look on without playing.", "spectate")


@_command("sit", "stop watching and take a seat.")
async def _sit(session: Session, typed: str) -> None:
    await session.client.do(commands.JoinLobby((session.client.tournament or session.room).code))


_simple(lambda typed: commands.AddBot(level=_level(typed)), "bot LEVEL", "add a bot. LEVEL may be left out.", "addbot")
_simple(lambda _: commands.StartGame(), "start", "deal the cards.", "deal", "begin")


@_command(
    "ask NAME RANK",
    "ask for cards, as in ask Ben 7, or for one card, as in ask Ben 7H. With one opponent the name may be left out.",
    *("a", "hook"),
)
async def _ask(session: Session, typed: str) -> None:
    game = session.game
    if not game.legal.ranks:  # With no legal asks there is nothing to match the line against.
        raise Refused("paused" if game.paused else "not_your_turn")
    name, rank = parsing.ask(typed, session.room, game)
    hook = framing.hook(name, rank, game.number, game.turn)
    if game.quiz == "off":
        await session.client.do(hook)
        return
    if fault := quiz.fault(hook, game):
        raise Refused(fault)
    session.question = quiz.Question.before(hook, game)
    session.write(session.question.prompt())


@_command("answer TEXT", "in a quiz, give the other side of the card. The word answer may be left out.")
async def _answer(session: Session, typed: str) -> None:
    if (question := session.question) is None:
        raise UnclearInput("There is no question to answer. In a quiz, one comes when you ask.")
    if not typed:
        raise UnclearInput(question.prompt())
    await session.client.do(question.answer(typed))
    if session.question:  # A right answer would have made the ask, and closed it.
        session.write(question.correction())


@_command("hand", "your cards.", "cards", "h")
async def _hand(session: Session, typed: str) -> None:
    session.write(*room_status.hand(session.game, Wording.of(session.room)))


@_command(
    "who",
    "who is here, with their cards and books. Between a tournament's games, the standings.",
    *("table", "players", "score", "books", "look", "status"),
)
async def _who(session: Session, typed: str) -> None:
    if (tournament := session.client.tournament) and not (session.client.room and room_status.running(session.room)):
        heading = tournament_text.introduction(tournament), tournament_text.progress(tournament)
        session.write(*heading, *tournament_text.standings(tournament))
        return
    room = session.room
    session.write(session.invitation(room), *room_status.people(room))
    if game := room_status.running(room):
        session.write(room_status.whose_turn(game, Wording.of(room)))


_simple(commands.Say, "say TEXT", "talk to the room.", "chat")
_simple(
    lambda _: commands.PlayAgain(),
    "again",
    "be ready for the next game. From the leader, start it once everyone is.",
    "ready",
    "rematch",
)
_simple(lambda _: commands.SetReady(False), "wait", "stop being ready.", "unready")


@_command("rules", "how to play, and this room's rules.", "settings")
async def _rules(session: Session, typed: str) -> None:
    room = session.client.room
    ask = "a rank that you hold. If they have any, you get them"
    if room and room.rules.ask_for == "card":
        ask = "a card that you lack, of a family that you hold. If they have it, you get it"
    miss = "you go fish: you draw a card from the pond" if room is None or room.rules.pond else "your turn is over"
    session.write(
        f"On your turn, ask someone for {ask} and ask again. If not, {miss}. "
        "A full set is a book, and the most books wins."
    )
    if room:
        session.write(room_status.rules(room), room_status.settings(room))


@_command("set SETTING VALUE", "change the room. By itself it lists the settings.")
async def _set(session: Session, typed: str) -> None:
    if typed:
        await session.client.do(room_settings.configuration(typed))
    else:
        session.write(*(f"set {name}: {option.values}." for name, option in room_settings.OPTIONS.items()))


@_command("helper NAME", "turn a player's memory helper on or off. With no name, your own.", "hints")
async def _helper(session: Session, typed: str) -> None:
    room = session.room
    name, _, last = typed.rpartition(" ")
    wanted = room_settings.SWITCH.get(last.lower())
    who = typed if wanted is None else name
    name = parsing.person(who, room) if who else room.you
    has_it = any(seat.helper for seat in room.seats if seat.name == name)
    await session.client.do(commands.SetHelper(name, not has_it if wanted is None else wanted))


@_command("kick NAME", "remove a bot or a person.", "remove", destructive=True)
async def _kick(session: Session, typed: str) -> None:
    await session.client.do(commands.Kick(parsing.person(typed, session.room)))


@_command("ban NAME", "remove a person, and keep them out.", destructive=True)
async def _ban(session: Session, typed: str) -> None:
    await session.client.do(commands.Ban(parsing.person(typed, session.room)))


@_command("unban NAME", "let them in again.")
async def _unban(session: Session, typed: str) -> None:
    if not (banned := {name: name for name in session.room.banned}):
        raise UnclearInput("You have banned nobody.")
    await session.client.do(commands.Unban(parsing.choose(typed, banned, "name")))


_simple(lambda _: commands.Pause(), "pause", "hold the game.")
_simple(lambda _: commands.Resume(), "resume", "go on with a paused game.")
_simple(lambda _: commands.LastRound(), "last", "call the last round: everyone has one more turn.", destructive=True)
_simple(lambda _: commands.LeaveLobby(), "leave", "leave the room or the tournament.", destructive=True)


@_command("quit", "leave and disconnect.", "exit", "bye", destructive=True)
async def _quit(session: Session, typed: str) -> None:
    session.finished = True


@_command("help COMMAND", "this list, or one command and its other names.", "?", "commands")
async def _help(session: Session, typed: str) -> None:
    if typed:
        command = find(typed)
        session.write(command.usage() + (f" Also {joined(command.aliases, 'or')}." if command.aliases else ""))
    else:
        session.write(*(command.usage() for command in REGISTRY), "Commands, names and ranks can be shortened.")
