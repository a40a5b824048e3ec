"""The simulator stores in dictionaries. Here every batch of a chaos run goes to SQL too, which must agree with them."""

from lobby.storage.sql import journal_tables, reply_log
from tests.sim.chaos import Run
from tests.support.memory_store import ROOMS_A_PAGE


def test_after_every_crash_the_database_holds_what_the_simulator_does(db):
    run = Run(0, rooms=2)
    apply, load, compared = run.ledger.apply, run.ledger.load_rooms, []

    def apply_to_both(batch):
        journal_tables.write(batch)
        apply(batch)

    async def load_from_sql(after):
        page = journal_tables.load(after, ROOMS_A_PAGE)
        assert (page, reply_log.load()) == (await load(after), run.ledger.replies)
        compared.append(after)
        return page

    run.ledger.apply, run.ledger.load_rooms = apply_to_both, load_from_sql
    run.play()
    assert sum(map(bool, compared)) >= 2
