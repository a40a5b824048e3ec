"""The answers that players' latest commands got, so that a command sent again acts once."""

from collections import OrderedDict

from msgspec import Struct

from lobby.core.policy import ANSWER_LIFE_MS, KEPT_ANSWERS, MAX_ANSWERS
from lobby.core.room import PlayerId
from lobby.protocol.refusals import Code


class Answer(Struct, frozen=True, gc=False, array_like=True):
    player: PlayerId
    number: int
    """Counts this player's answers."""
    at: int
    id: str
    code: Code | None


class Answers:
    def __init__(self) -> None:
        self._players: OrderedDict[PlayerId, dict[str, Answer]] = OrderedDict()  # The longest silent first.
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def find(self, player: PlayerId, command_id: str) -> Answer | None:
        return self._players.get(player, {}).get(command_id)

    def give(self, player: PlayerId, command_id: str, code: Code | None, now: int) -> Answer:
        kept = self._players.get(player)
        # A restart puts answers in order by their times, which must hold even if the clock was set back.
        number, at = (_latest(kept).number + 1, max(now, _latest(kept).at)) if kept else (0, now)
        answer = Answer(player, number, at, command_id, code)
        self.keep(answer)
        return answer

    def keep(self, answer: Answer) -> None:
        kept = self._players.setdefault(answer.player, {})
        self._players.move_to_end(answer.player)
        self._count -= len(kept)
        kept.pop(answer.id, None)
        kept[answer.id] = answer
        if len(kept) > KEPT_ANSWERS:
            del kept[next(iter(kept))]
        self._count += len(kept)
        if self._count > MAX_ANSWERS:
            self._forget_longest_silent()

    def expire(self, now: int) -> None:
        while self._players and _latest(next(iter(self._players.values()))).at < now - ANSWER_LIFE_MS:
            self._forget_longest_silent()

    def _forget_longest_silent(self) -> None:
        self._count -= len(self._players.popitem(last=False)[1])


def _latest(kept: dict[str, Answer]) -> Answer:
    return next(reversed(kept.values()))
