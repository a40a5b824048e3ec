"""The simulator stores in dictionaries. Here every batch of a chaos run goes to SQL too, which must agree with them."""

from lobby.store import journal_tables
from tests.sim.chaos import Run


def test_after_every_crash_the_database_holds_what_the_simulator_does(db):
    run = Run(0, rooms=2)
    apply, load, compared = run.ledger.apply, run.ledger.load, []

    def apply_to_both(batch):
        journal_tables.write(batch)
        apply(batch)

    async def load_from_sql():
        (rooms, replies), (expected_rooms, expected_replies) = journal_tables.load(), await load()
        assert (sorted(rooms), replies) == (sorted(expected_rooms), expected_replies)
        compared.append(len(rooms))
        return rooms, replies

    run.ledger.apply, run.ledger.load = apply_to_both, load_from_sql
    run.play()
    assert sum(map(bool, compared)) >= 2
