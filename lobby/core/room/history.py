"""A room's recent events, kept so that a returning viewer can catch up."""

from msgspec import Struct
from msgspec.structs import replace

from game.cards import Card
from lobby.core.limits import KEPT_CHAT_LINES, KEPT_EVENTS
from lobby.protocol.events import Event, Said


class Logged(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    event: Event
    """As anyone may see it."""
    author: int = 0
    """The `entered` of the member who drew these cards, or said this."""
    secret: tuple[Card, ...] = ()
    """The cards drawn, which only the author is shown."""


class History(Struct):
    seq: int = 0
    recent: list[Logged] = []
    """The latest events, without gaps, ending with number `seq`."""
    older_chat: list[Logged] = []

    @property
    def next(self) -> int:
        return self.seq + 1

    def add(self, event: Event, author: int = 0, secret: tuple[Card, ...] = ()) -> None:
        self.seq = event.seq
        self.recent.append(Logged(event, author, secret))
        if len(self.recent) > KEPT_EVENTS:
            oldest = self.recent.pop(0)
            if isinstance(oldest.event, Said):
                self.older_chat = [*self.older_chat[1 - KEPT_CHAT_LINES :], oldest]

    def after(self, seq: int) -> list[Logged]:
        """All that is kept of what came after event `seq`."""
        if self.reaches(seq):
            return self.recent[len(self.recent) - (self.seq - seq) :]
        return [line for line in self.older_chat if line.event.seq > seq] + self.recent

    def reaches(self, seq: int) -> bool:
        """Whether every event after `seq` is still kept."""
        return self.seq - seq <= len(self.recent)

    def anonymize_chat(self, author: int) -> None:
        """Take a leaver's name off their chat."""
        for lines in (self.older_chat, self.recent):
            for index, line in enumerate(lines):
                if line.author == author and isinstance(line.event, Said):
                    lines[index] = Logged(replace(line.event, name=None, colour=None))
