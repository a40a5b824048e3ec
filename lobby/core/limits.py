"""The operator's choices and the fixed limits that the core works within. Times are in milliseconds."""

from dataclasses import dataclass, field

from game.bots.simple import SimpleBot
from lobby.core.rate_limit import Rate
from lobby.protocol.settings import ChatMode

DAY_MS = 86_400_000
MAX_WATCHERS = 50
MAX_FORMER_MEMBERS = 50
MAX_BANS = 100
MAX_ENTRANTS = 1000
MAX_ENTRANTS_A_DEVICE = 4
MAX_STAFF = 20
"""A tournament can have this many of its organiser's devices, and as many watchers."""
MAX_LISTED = 100
KEPT_EVENTS = 256
KEPT_CHAT_LINES = 100
KEPT_REPLIES = 64
FEWEST_KEPT_REPLIES = 8
"""For each player, when there are so many that `MAX_REPLIES` doesn't allow them `KEPT_REPLIES`."""
MAX_REPLIES = 1_000_000
REPLY_LIFE_MS = 3_600_000
FRESH_REPLY_MS = 60_000
"""A client may have many commands unanswered, so replies this new are kept beyond a player's share."""
LISTED_TURN_SECONDS = 60
PUPILS_GAME_MS = DAY_MS
"""How long a pupil's unfinished game of practice waits for them."""
CHAT_RATE = Rate(burst=8, per_second=0.5)
FAILED_JOIN_RATE = Rate(burst=300, per_second=1 / 3)
"""Wrong room codes from one address. A hall of 300 can each mistype once."""
DEAL_RATE = Rate(burst=5000, per_second=0.1)
"""Bounds what one address can add to the archive. A class of 35 can play the computer all day within it."""
PUPIL_DEAL_RATE = Rate(burst=200, per_second=1 / 60)
"""Games of practice, which bounds the answers that one pupil can add. The largest homework takes 75 perfect games."""
REWRITE_RATE = Rate(burst=100_000, per_second=5000)
"""Rows of one tournament's results. Each change of a name or an option writes them all again."""
WELCOME_RATE = Rate(burst=2 * MAX_STAFF * MAX_ENTRANTS, per_second=MAX_ENTRANTS / 2)
"""Rows of one tournament's standings that are sent at once, to its organiser and watchers as they arrive."""


@dataclass(frozen=True)
class Policy:
    lobby_max_players: int = 4
    thinking_min_ms: int = 1500
    thinking_max_ms: int = 3000
    simple_bot: SimpleBot = field(default_factory=SimpleBot)
    grace_ms: int = 60_000
    idle_ms: int = 3_600_000
    game_wait_ms: int = 7 * DAY_MS
    kept_ms: int = 180 * DAY_MS
    max_rooms: int = 5000
    max_sleeping_rooms: int = 5000
    max_rooms_per_address: int = 150
    tournament_ms: int = 30 * DAY_MS
    max_tournaments: int = 2000
    max_tournaments_per_address: int = 50
    address_limits: bool = True
    deal_rate: Rate = DEAL_RATE
    listed_rooms: bool = True
    chat: ChatMode = "free"
    guests_can_create: bool = True

    @property
    def result_ms(self) -> int:
        """How long a result is shown before a game that nobody asked for replaces it. It follows the bots' pace."""
        return 2 * self.thinking_max_ms
