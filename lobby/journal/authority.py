"""Step, store, release: the order that lets a killed server lose nothing that anyone was told.

Reads and repeated answers wait in the same line as changes, so nothing unstored is ever seen. This module awaits
only what it is handed, so the simulator can run it on a virtual clock with no event loop.
"""

import logging
from collections.abc import Awaitable, Callable
from random import Random

from lobby.core.facts import Mismatch
from lobby.core.manager import LobbyManager
from lobby.core.messages import Delivery, Disconnect, Input
from lobby.core.policy import Policy
from lobby.core.room import PlayerId, Room
from lobby.journal import formats
from lobby.journal.batch import Batch, Row, Store, StoreFailed, batch_for

log = logging.getLogger(__name__)

MAX_INBOX = 20_000
MAX_BATCH = 512
RETRY_MS = 500
LONGEST_SLEEP_MS = 1000
STALL_MS = 5000
"""A gap this long between rounds means that the machine was asleep, the process frozen or the clock set.

Such a stall is refunded by a pause in every room, whose own commit may be just as slow. So each pause in a row takes
a gap twice as long to cause, and the clocks run again however slow the store is.
"""
TIDY_EVERY_MS = 60_000


class Authority:
    def __init__(
        self,
        policy: Policy,
        rng: Random,
        store: Store,
        *,
        clock: Callable[[], int],
        sleep: Callable[[int], Awaitable[None]],
        publish: Callable[[list[Delivery]], Awaitable[None]],
    ) -> None:
        self.manager = LobbyManager(policy, rng)
        self.inbox: list[tuple[int, Input]] = []
        """Each with the time that it came."""
        self._store = store
        self._clock = clock
        self._sleep = sleep
        self._publish = publish
        self._commits = 0
        self._stepped_at = self._tidied_at = clock()
        self._store_was_down = False
        self._pauses_in_a_row = 0

    async def recover(self) -> None:
        """Rebuild every open room. One whose journal doesn't replay is set aside, and the others play on."""
        stored, answers = await self._store.load()
        rooms: list[Room] = []
        converted: list[Row] = []
        refused: dict[str, str] = {}
        placed: set[PlayerId] = set()
        for each in stored:
            try:
                room = formats.rebuild(each)
                if not placed.isdisjoint(room.people):
                    raise Mismatch("its end: someone in it is in another room too")
                placed.update(room.people)
                rooms.append(room)
                if each.format < formats.FORMAT:  # The entries that follow a snapshot must be in its format.
                    converted.append(Row(room.code, room.entries, formats.dump(room)))
            except Mismatch as error:
                log.error("room set aside", extra={"room": each.code, "reason": str(error)})
                refused[each.code] = f"Its journal doesn't replay, at {error}"
        await self._commit(Batch(self._commits + 1, set_aside=refused, snapshots=converted))
        self._stepped_at = self._clock()
        self.manager.restore(rooms, answers, self._stepped_at)
        await self._store_then_release()
        log.info("recovered", extra={"rooms": len(rooms)})

    def offer(self, message: Input) -> bool:
        """False if the inbox is full. A disconnect always fits, since there is at most one for each socket."""
        if len(self.inbox) >= MAX_INBOX and not isinstance(message, Disconnect):
            return False
        self.inbox.append((self._clock(), message))
        return True

    def wait_ms(self) -> int:
        """How long the caller may wait for an input before calling `advance` anyway."""
        if self.inbox:
            return 0
        alarm = self.manager.house.alarms.next()
        return LONGEST_SLEEP_MS if alarm is None else max(0, min(LONGEST_SLEEP_MS, alarm - self._clock()))

    async def advance(self) -> None:
        """One round. A timer waits for every input that came before it, so an ask made in time always wins."""
        now = self._clock()
        self._refund_any_stall(now)
        inputs, self.inbox = self.inbox[:MAX_BATCH], self.inbox[MAX_BATCH:]
        for _, message in inputs:
            self.manager.step(message, now)
        self.manager.fire_timers(now, due_by=min(now, self.inbox[0][0] - 1) if self.inbox else now)
        if abs(now - self._tidied_at) >= TIDY_EVERY_MS:
            self._tidied_at = now
            self.manager.tidy(now)
        await self._store_then_release()

    def _refund_any_stall(self, now: int) -> None:
        gap, outage = now - self._stepped_at, self._store_was_down
        self._stepped_at, self._store_was_down = now, False
        if (outage and not self._pauses_in_a_row) or not 0 <= gap <= STALL_MS << self._pauses_in_a_row:
            self._pauses_in_a_row += 1
            self.manager.excuse(gap, now)
        elif gap <= STALL_MS:
            self._pauses_in_a_row = 0

    async def _store_then_release(self) -> None:
        outcome = self.manager.take_outcome()
        for room, error in outcome.broken:
            log.error("a bug closed a room", exc_info=error, extra={"room": room.code})
        for error in outcome.bugs:
            log.error("a bug closed a socket", exc_info=error)
        await self._commit(batch_for(outcome, self._commits + 1))
        await self._publish(outcome.deliveries)

    async def _commit(self, batch: Batch) -> None:
        """Nothing more is stepped until this batch is in, however long the database is away."""
        if batch.empty:
            return
        while True:
            try:
                await self._store.commit(batch)
            except StoreFailed as error:
                if not self._store_was_down:
                    log.error("can't store: play waits until the database is back", extra={"reason": str(error)})
                self._store_was_down = True
                await self._sleep(RETRY_MS)
            else:
                self._commits = batch.number
                return
