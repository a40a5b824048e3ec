"""What a client can ask for. Both dialects decode to these; a class's name is its name on the wire."""

from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias

from msgspec import UNSET, Meta, Struct, UnsetType, defstruct, structs

from game.bots import Level
from game.cards import CARDS, RANKS, Wanted
from game.rules import MAX_PLAYERS, MIN_PLAYERS, Preset, Rules
from lobby.protocol.decks import WordDeck
from lobby.protocol.settings import Avatar, ChatMode, Faces, OnLeave, Phrase, Quiz, Seating

LONGEST_TURN_SECONDS = 3600
MOST_ROUNDS = 100
Seconds: TypeAlias = Annotated[float, Meta(ge=0, le=86_400)]


class Body(Struct, frozen=True, tag=True, tag_field="$"):
    """The tag is used only between a web process and the worker. A client names a command by the key around it."""


class Unwrapped(Body, frozen=True):
    """Its one field is the whole payload: `{"Kick": "Ben"}`."""


class RequestLobbies(Body, frozen=True): ...


class CreateLobby(Body, frozen=True): ...


class PlayComputer(Body, frozen=True):
    """A new room with bots in it and its game started, in one step."""

    level: Level = "medium"
    bots: Annotated[int, Meta(ge=1, le=MAX_PLAYERS - 1)] = 2
    rules: Preset | UnsetType = UNSET
    faces: Literal["cards", "pictures"] | UnsetType = UNSET
    deck: str | WordDeck | UnsetType | None = UNSET
    flipped: bool = False
    quiz: Quiz = "off"


class PlayHomework(Unwrapped, frozen=True):
    """A pupil's next game of this homework, unless they have one that is unfinished."""

    homework: Annotated[str, Meta(max_length=64)]


class Practise(Body, frozen=True):
    """A game like one of homework, of the words that a player has missed in their room or tournament."""

    seat: Annotated[str, Meta(max_length=512)] = ""
    """That player's token, since they stay where they are. Without it, the sender's own game of practice is used."""


class JoinLobby(Unwrapped, frozen=True):
    code: str


class Watch(Unwrapped, frozen=True):
    """Enter without ever being dealt in."""

    code: str


class WatchWithKey(Body, frozen=True):
    """As `Watch`. With the leader's `screen_key` it passes the lock, as a screen that can only look and leave."""

    code: str
    key: str


class AskForSeat(Unwrapped, frozen=True):
    """As `JoinLobby`, but if the room is full it watches and queues for a seat."""

    code: str


class Rejoin(Unwrapped, frozen=True):
    """Go back into a room that let this player go for being away. A client may send it without asking its user."""

    code: str


class LeaveLobby(Body, frozen=True): ...


class AddBot(Body, frozen=True):
    bot_type: Literal["SimpleBot"] = "SimpleBot"
    level: Level = "medium"


class RemoveBot(Body, frozen=True): ...


class Kick(Unwrapped, frozen=True):
    name: str


class Ban(Unwrapped, frozen=True):
    """Put someone out, and keep out them and anyone made on their device afterwards. They may have left already."""

    name: str


class Unban(Unwrapped, frozen=True):
    name: str


class Rename(Body, frozen=True):
    name: str
    to: str


class ResetScore(Body, frozen=True): ...


class PassLead(Unwrapped, frozen=True):
    name: str


class SetReady(Unwrapped, frozen=True):
    ready: bool


class SetAvatar(Unwrapped, frozen=True):
    avatar: Avatar


class SetHelper(Body, frozen=True):
    """Give a seat the memory helper, or take it away."""

    name: str
    on: bool


if TYPE_CHECKING:
    RulesChange: TypeAlias = Rules
    RankOrCard: TypeAlias = Wanted
else:
    RankOrCard = Literal[*RANKS, *CARDS]
    # The options of `Rules`, each of which may be left out to stay as it is.
    _options = [(option.name, option.type | UnsetType, UNSET) for option in structs.fields(Rules)]
    RulesChange = defstruct("RulesChange", _options, frozen=True, module=__name__)


class Configure(Body, frozen=True):
    rules: Preset | RulesChange | UnsetType = UNSET
    max_players: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | UnsetType = UNSET
    listed: bool | UnsetType = UNSET
    auto_start: bool | UnsetType = UNSET
    on_leave: OnLeave | UnsetType = UNSET
    turn_seconds: Annotated[int, Meta(ge=0, le=LONGEST_TURN_SECONDS)] | UnsetType | None = UNSET
    chat: ChatMode | UnsetType = UNSET
    locked: bool | UnsetType = UNSET
    faces: Faces | UnsetType = UNSET
    kept: bool | UnsetType = UNSET
    deck: str | WordDeck | UnsetType | None = UNSET
    """A saved deck's link or id, or a whole deck. Giving one switches `faces` to it."""
    flipped: bool | UnsetType = UNSET
    quiz: Quiz | UnsetType = UNSET


class StartGame(Body, frozen=True): ...


class PlayAgain(Body, frozen=True):
    """Says that the sender is ready. From the leader, it starts a game as soon as everyone is."""


class Asking(Body, frozen=True):
    target_name: str
    rank: RankOrCard
    game: int
    turn: int


class Hook(Asking, frozen=True):
    """An ask, and the game and turn that it was decided on. Where `ask_for` is `card`, `rank` is a card."""


class Answer(Asking, frozen=True):
    """An ask in a quiz, with the other side of its card. If that is wrong, no ask is made and the turn stays.

    After a game of practice it answers the first of its `questions`, and `target_name` is ignored.
    """

    text: str


class LastRound(Body, frozen=True): ...


class Pause(Body, frozen=True): ...


class Resume(Body, frozen=True): ...


class SkipToEnd(Body, frozen=True):
    """Once no person can ask again, have the bots finish without pausing to think."""


class Say(Body, frozen=True):
    text: str = ""
    phrase: Phrase | None = None


class TournamentOptions(Body, frozen=True):
    name: str | UnsetType = UNSET
    table_size: Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)] | UnsetType = UNSET
    rounds: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)] | UnsetType = UNSET
    seating: Seating | UnsetType = UNSET
    round_seconds: Seconds | UnsetType | None = UNSET
    break_seconds: Seconds | UnsetType | None = UNSET
    animal_names: bool | UnsetType = UNSET
    settings: Configure | UnsetType = UNSET
    school_class: Annotated[str, Meta(pattern="^[0-9a-f]{0,24}$")] | UnsetType = UNSET
    """The id of a class that the sender teaches. It makes a lesson, and must come with a lesson's new deck."""


class CreateTournament(TournamentOptions, frozen=True): ...


class ConfigureTournament(TournamentOptions, frozen=True): ...


class Organise(Body, frozen=True):
    """Run a tournament from this device too, with the key from its private link."""

    code: str
    key: str


class StartRound(Body, frozen=True): ...


class SeatLatecomers(Body, frozen=True): ...


class Forfeit(Body, frozen=True):
    """Give up the game at your table, and stay in the tournament."""


class EndRound(Body, frozen=True):
    counts: bool = True


class EndTournament(Body, frozen=True):
    counts: bool = True
    """Whether the round that this stops, if any, counts."""


class CountRound(Body, frozen=True):
    """Leave a round's games out of the standings, or put them back."""

    round: Annotated[int, Meta(ge=1, le=MOST_ROUNDS)]
    counts: bool


class MergeEntrants(Body, frozen=True):
    """Say that two entrants are one person, who keeps the name `into`."""

    name: str
    into: str


EnteringByCode: TypeAlias = JoinLobby | AskForSeat | Rejoin | Watch | WatchWithKey | Organise
Entering: TypeAlias = CreateLobby | PlayComputer | CreateTournament | EnteringByCode
Practising: TypeAlias = PlayHomework | Practise
Command: TypeAlias = (
    RequestLobbies
    | CreateLobby
    | PlayComputer
    | PlayHomework
    | Practise
    | JoinLobby
    | Watch
    | WatchWithKey
    | AskForSeat
    | Rejoin
    | LeaveLobby
    | AddBot
    | RemoveBot
    | Kick
    | Ban
    | Unban
    | Rename
    | ResetScore
    | PassLead
    | SetReady
    | SetAvatar
    | SetHelper
    | Configure
    | StartGame
    | PlayAgain
    | Hook
    | Answer
    | LastRound
    | Pause
    | Resume
    | SkipToEnd
    | Say
    | CreateTournament
    | ConfigureTournament
    | Organise
    | StartRound
    | SeatLatecomers
    | Forfeit
    | EndRound
    | EndTournament
    | CountRound
    | MergeEntrants
)


def deck_in(command: Command) -> str | WordDeck | None:
    holder = command.settings if isinstance(command, TournamentOptions) else command
    return holder.deck if isinstance(holder, Configure | PlayComputer) and holder.deck is not UNSET else None


def with_deck(command: Command, deck: WordDeck) -> Command:
    """For a command that has a deck already."""
    if isinstance(command, TournamentOptions) and command.settings is not UNSET:
        return structs.replace(command, settings=structs.replace(command.settings, deck=deck))
    assert isinstance(command, Configure | PlayComputer)
    return structs.replace(command, deck=deck)
