"""A tournament on the cluster. `contest_in_progress` checks its standings against the stored games."""

import asyncio
import signal

from tests.support.contest import NAMES, TABLE_SIZE, contest_in_progress
from tests.support.player import soon


async def test_a_tournament_over_both_web_processes_plays_through_a_takeover(cluster):
    async with contest_in_progress(cluster.webs, cluster.sql):
        standby = cluster.standby
        await asyncio.to_thread(cluster.active.stop, signal.SIGKILL)
    assert standby.role == "recovered"
    cluster.finished_tables += len(NAMES) // TABLE_SIZE
    await soon(cluster.is_empty)
