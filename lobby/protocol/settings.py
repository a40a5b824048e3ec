"""What a room's leader can set, and the fixed vocabularies that go with it."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.rules import MAX_PLAYERS, Preset, Rules, expand
from lobby.protocol.decks import DeckSummary

OnLeave: TypeAlias = Literal["end", "bot", "wait"]
ChatMode: TypeAlias = Literal["free", "phrases", "off"]
Faces: TypeAlias = Literal["cards", "pictures", "deck"]
Quiz: TypeAlias = Literal["off", "pick", "type"]
Seating: TypeAlias = Literal["mix", "swiss"]
Avatar: TypeAlias = Literal[
    "fox", "panda", "frog", "owl", "cat", "dog", "rabbit", "lion", "penguin", "koala", "monkey", "unicorn"
]
Phrase: TypeAlias = Literal[
    "hello", "good_luck", "nice_catch", "oops", "your_turn", "be_right_back", "thanks", "good_game"
]

AVATARS: tuple[Avatar, ...] = get_args(Avatar)
COLOURS = range(8)
PHRASES: dict[Phrase, str] = {
    "hello": "Hello!",
    "good_luck": "Good luck!",
    "nice_catch": "Nice catch!",
    "oops": "Oops!",
    "your_turn": "Your turn!",
    "be_right_back": "Be right back",
    "thanks": "Thanks!",
    "good_game": "Good game!",
}


class Settings(Struct, frozen=True):
    """The defaults are those of a room made by a resumable client."""

    rules: Preset | Rules = "standard"
    max_players: int = MAX_PLAYERS
    listed: bool = False
    auto_start: bool = False
    on_leave: OnLeave = "bot"
    turn_seconds: int | None = None
    chat: ChatMode = "free"
    locked: bool = False
    faces: Faces = "cards"
    kept: bool = False
    """The room outlasts its people, and remembers each one's name, avatar and wins."""
    deck: DeckSummary | None = None
    """The word deck, used while `faces` is "deck"."""
    flipped: bool = False
    """Hands show the second side of a two-sided deck, and asks the first."""
    quiz: Quiz = "off"
    """With a two-sided deck, how a player gives the other side of a card to ask for it."""

    def rules_in_force(self) -> Rules:
        rules = expand(self.rules)
        if self.faces == "deck" and self.deck:
            return replace(rules, ranks=min(rules.ranks, self.deck.ranks))
        return rules
