"""Homework on the cluster, where what to deal crosses Redis and answers go to PostgreSQL."""

import asyncio
import signal
from itertools import cycle

from tests.support import school
from tests.support.player import Player, soon


async def test_each_answer_counts_once_through_a_takeover(cluster):
    (ana,) = await asyncio.to_thread(school.enrol, cluster.settings, ["Ana"])
    misses, active = cycle((True, False, False)), cluster.active
    first_tries = iter(range(1000))

    def missing():
        if next(first_tries) == 3:
            asyncio.get_running_loop().call_later(0.002, active.process.send_signal, signal.SIGKILL)
        return next(misses)

    async with Player(*(web.ws for web in cluster.webs), token=ana["token"]) as player:
        await player.do({"PlayHomework": ana["homework"]})
        tally = await school.finish_the_game(player, missing=missing)
        await player.do("LeaveLobby")
    stored = cluster.sql('SELECT "right", count(*) FROM lobby_answer WHERE pupil_id = %s GROUP BY 1', ana["id"])
    assert dict(stored) == {right: sum(n for (_, was), n in tally.items() if was == right) for right in (True, False)}
    assert active.process.poll() is not None
    await soon(cluster.is_empty)
