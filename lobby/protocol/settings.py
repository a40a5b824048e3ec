"""What a room's leader can set, and the fixed vocabularies that go with it."""

from typing import Literal, TypeAlias, get_args

from msgspec import Struct
from msgspec.structs import replace

from game.rules import MAX_PLAYERS, Preset, Rules, expand

OnLeave: TypeAlias = Literal["end", "bot", "wait"]
ChatMode: TypeAlias = Literal["free", "phrases", "off"]
Faces: TypeAlias = Literal["cards", "pictures", "words"]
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
    words: tuple[str, ...] = ()
    """Labels for the ranks, from Two up, used while `faces` is "words"."""
    kept: bool = False
    """The room outlasts its people, and remembers each one's name, avatar and wins."""

    def rules_in_force(self) -> Rules:
        rules = expand(self.rules)
        return replace(rules, ranks=len(self.words)) if self.faces == "words" else rules
