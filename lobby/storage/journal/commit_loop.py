"""The commit loop: step a batch of inputs, store the outcome, and only then publish it.

That order is why a killed server loses nothing that anyone was told. All the inputs that arrive during one commit share
the next (group commit). Queries and repeated replies wait in the same queue, so nothing unstored is ever seen.

This module awaits only functions that it is handed, so the simulator can run it on a virtual clock with no event loop.
"""

import logging
from collections.abc import Awaitable, Callable
from random import Random

from lobby.core import quarantine
from lobby.core.limits import Policy
from lobby.core.manager import LobbyManager
from lobby.core.messages import Delivery, Disconnect, Greet, HangUp, Identify, Input
from lobby.protocol.refusals import Close
from lobby.storage.journal import formats
from lobby.storage.journal.batch import Batch, Store, StoreFailed, Unstorable, batch_for
from lobby.storage.journal.commit_delay import CommitDelay

log = logging.getLogger(__name__)

MAX_INBOX = 50_000
MAX_CONNECTING = 5000
"""So many of the inbox may be sockets' first messages.

A crowd that is reconnecting then can't fill it, which would close the sockets of those who have got in.
"""
STALE_GREETING_MS = 5000
"""Half of the time that a browser waits to be welcomed.

With a crowd behind it, a greeting that has waited this long is turned away. Otherwise a slow worker could spend all its
time on clients that have given up, and never welcome anyone.
"""
MAX_BATCH = 512
RETRY_MS = 500
LONGEST_SLEEP_MS = 1000
STALL_MS = 5000
"""A gap this long between rounds means that the machine was asleep, the process frozen or the clock set.

Such a stall is refunded by a pause in every room, whose own commit may be just as slow. So each pause in a row takes
a gap twice as long to cause, and the clocks run again however slow the store is.
"""
_FIRST_MESSAGES = (Greet, Identify)


class CommitLoop:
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
        """Each input with the time that it arrived."""
        self.delay = CommitDelay()
        self._store, self._clock, self._sleep, self._publish = store, clock, sleep, publish
        self._commits = self._pauses_in_a_row = self._connecting = 0
        self._stepped_at = clock()
        self._store_was_down = False

    async def recover(self) -> None:
        """Rebuild everything that is open. Whatever doesn't replay is quarantined, and the rest plays on."""
        began = self._clock()
        replies = await self._store.load_replies()
        batch, after, rooms = Batch(self._commits + 1), "", 0
        while page := await self._store.load_rooms(after):
            after, rooms = page[-1].code, rooms + len(page)
            for stored in page:
                self._adopt(stored, batch)
        await self._commit(batch)
        self._stepped_at = self._clock()
        self.manager.resume(replies, self._stepped_at)
        await self._store_then_publish()
        seconds = round((self._clock() - began) / 1000, 1)
        log.info("recovered", extra={"rooms": rooms - len(batch.quarantined), "seconds": seconds})

    def offer(self, message: Input) -> bool:
        """False if the inbox is full. A disconnect always fits, since there is at most one for each socket."""
        if len(self.inbox) >= MAX_INBOX and not isinstance(message, Disconnect):
            return False
        if isinstance(message, _FIRST_MESSAGES):
            if self._connecting >= MAX_CONNECTING:
                return False
            self._connecting += 1
        self.inbox.append((self._clock(), message))
        return True

    def delay_ms(self) -> int:
        """How long the caller should let inputs gather before it looks at `wait_ms`. Nothing is gained on a backlog."""
        alarm = self.manager.next_alarm()
        behind = len(self.inbox) >= MAX_BATCH or (alarm is not None and alarm <= self._stepped_at)
        return 0 if behind else self.delay.remaining_ms(self._clock())

    def wait_ms(self) -> int:
        """How long the caller may wait for an input before calling `advance` anyway."""
        if self.inbox:
            return 0
        alarm = self.manager.next_alarm()
        return LONGEST_SLEEP_MS if alarm is None else max(0, min(LONGEST_SLEEP_MS, alarm - self._clock()))

    async def advance(self) -> None:
        """One round. A timer waits for every input that arrived before it was due, so an ask made in time wins."""
        now = self._clock()
        await self._refund_any_stall(now)
        inputs, self.inbox = self.inbox[:MAX_BATCH], self.inbox[MAX_BATCH:]
        for arrived, message in inputs:
            self._connecting -= isinstance(message, _FIRST_MESSAGES)
            if isinstance(message, Greet) and self._connecting > MAX_BATCH and now - arrived > STALE_GREETING_MS:
                self.manager.state.outcome.deliveries.append(HangUp(message.socket, Close.RECONNECT))
            else:
                self.manager.step(message, now)
        self.manager.fire_timers(now, due_by=min(now, self.inbox[0][0] - 1) if self.inbox else now)
        self.manager.forget_expired(now)
        await self._store_then_publish()

    def _adopt(self, stored: formats.Stored, batch: Batch) -> None:
        try:
            self.manager.adopt(formats.rebuild(stored), converted=stored.format < formats.FORMAT)
        except formats.NewerFormat:
            raise
        except Exception as error:
            log.error("room set aside", extra={"room": stored.code, "reason": str(error)})
            batch.quarantined[stored.code] = f"Its journal doesn't replay, at {error}"

    async def _refund_any_stall(self, now: int) -> None:
        gap, outage = now - self._stepped_at, self._store_was_down
        self._stepped_at, self._store_was_down = now, False
        if (outage and not self._pauses_in_a_row) or not 0 <= gap <= STALL_MS << self._pauses_in_a_row:
            self._pauses_in_a_row += 1
            directory = self.manager.state.directory
            rooms = [*directory.awake.rooms.values(), *directory.pupils.rooms.values()]
            while len(rooms) > MAX_BATCH:  # In one go, thousands would keep the worker from renewing its lease.
                self.manager.shift_rooms(rooms[:MAX_BATCH], gap, now)
                del rooms[:MAX_BATCH]
                await self._store_then_publish()
            self.manager.shift_rooms(rooms, gap, now)
            self.manager.shift_tournaments(gap, now)
        elif gap <= STALL_MS:
            self._pauses_in_a_row = 0

    async def _store_then_publish(self) -> None:
        while not await self._store_outcome():  # Each failure takes some room's rows out of the batch, or raises.
            pass
        outcome = self.manager.take_outcome()
        for aggregate, error in outcome.failed.values():
            log.error("room set aside", exc_info=error, extra={"room": aggregate.code})
        for error in outcome.bugs:
            log.error("a bug that harmed no room", exc_info=error)
        await self._publish(outcome.deliveries)

    async def _store_outcome(self) -> bool:
        outcome = self.manager.complete_outcome()
        if outcome.entries:
            self.delay.note_commit((aggregate.code for aggregate, _, _ in outcome.entries), self._stepped_at)
        try:
            await self._commit(batch_for(outcome, self._commits + 1))
        except Unstorable as unstorable:
            for code, error in unstorable.errors_by_code.items():
                quarantine.set_aside(self.manager.state, code, error)
            return False
        return True

    async def _commit(self, batch: Batch) -> None:
        """Nothing more is stepped until this batch is stored, however long the database is away."""
        while not batch.empty:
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
