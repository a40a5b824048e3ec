"""What a pupil's answers so far say of each word."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal, TypeAlias

from django.db.models import QuerySet

from lobby.models import Answer

Level: TypeAlias = Literal["known", "learning", "missed", "unseen"]
KNOWN_AFTER = 2
"""Games in a row without a miss."""


@dataclass(slots=True)
class History:
    """One pupil's, of one word."""

    asked: int = 0
    right: int = 0
    streak: int = 0
    """How many of the latest games that had the word were without a miss of it."""
    game: str = ""
    """The latest of them."""
    place: int = 0
    """That of its latest answer, among all those that were read with it. A later answer's is higher."""

    def add(self, game: str, right: bool, place: int) -> None:
        """A miss shows the answer, so getting it right later in the same game doesn't make up for it."""
        self.asked += 1
        self.right += right
        self.streak = self.streak + (game != self.game) if right else 0
        self.game, self.place = game, place

    @property
    def missed(self) -> int:
        return self.asked - self.right

    @property
    def level(self) -> Level:
        if not self.streak:
            return "missed" if self.asked else "unseen"
        return "known" if self.streak >= KNOWN_AFTER else "learning"


def by_pupil(answers: QuerySet[Answer]) -> defaultdict[int, defaultdict[str, History]]:
    """From the answers of one deck: for each pupil's id, the history of each entry's id."""
    found: defaultdict[int, defaultdict[str, History]] = defaultdict(lambda: defaultdict(History))
    rows = answers.order_by("pupil_id", "at", "pk").values_list("pupil_id", "entry", "game", "right")
    for place, (pupil, entry, game, right) in enumerate(rows):
        found[pupil][entry].add(game, right, place)
    return found
