"""The history keeps most events encoded, which must make no difference to what is read from it."""

from functools import partial

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lobby.core.limits import KEPT_CHAT_LINES, KEPT_EVENTS
from lobby.core.room.history import BLOCK, History, Logged
from lobby.protocol.events import Drew, Said

ANA, BEN = 1, 2


def line(seq, author, *, chat):
    if chat:
        return Logged(Said(seq, "Someone", 0, "hello", None), author)
    return Logged(Drew(seq, "said", 1, "go_fish", ()), author, ("7H",))


def history_of(lines, compact_every=1):
    history = History()
    for each in lines:
        history.add(each.event, each.author, each.secret)
        if each.event.seq % compact_every == 0:
            history.compact()
    return history


@settings(max_examples=40)
@given(st.integers(0, 3 * KEPT_EVENTS), st.sampled_from([1, 2, 7, 50]), st.sampled_from([1, 53, 300]))
def test_it_gives_the_latest_events_and_the_chat_before_them_with_no_leavers_name(count, chat_every, compact_every):
    lines = [line(seq, ANA if seq % 3 else BEN, chat=seq % chat_every == 0) for seq in range(1, count + 1)]
    history = msgspec.json.decode(msgspec.json.encode(history_of(lines, compact_every)), type=History)
    history.anonymize_chat(BEN)
    history.verify()

    lines = [
        Logged(Said(each.event.seq, None, None, "hello", None)) if each.author == BEN and not each.secret else each
        for each in lines
    ]
    kept = [each for each in lines[:-KEPT_EVENTS] if not each.secret][-KEPT_CHAT_LINES:] + lines[-KEPT_EVENTS:]
    for missed in (0, 1, BLOCK, 2 * BLOCK, KEPT_EVENTS - 1, KEPT_EVENTS, KEPT_EVENTS + 1, KEPT_EVENTS + BLOCK, count):
        seen = max(0, count - missed)
        assert history.after(seen) == [each for each in kept if each.event.seq > seen]
        assert history.reaches(seen) == (count - seen <= KEPT_EVENTS)
    history.compact()
    assert len(history.recent) < 2 * BLOCK
    assert len(history.blocks) < KEPT_EVENTS / BLOCK


def flip_a_bit(history, block):
    history.blocks[block] = history.blocks[block][:-1] + bytes([history.blocks[block][-1] ^ 1])


@pytest.mark.parametrize(
    "damage",
    [
        lambda history: history.blocks.pop(1),
        lambda history: history.blocks.reverse(),
        lambda history: history.blocks.clear(),
        lambda history: history.recent.pop(0),
        lambda history: history.recent.pop(1),
        *(partial(flip_a_bit, block=block) for block in (0, 1, -1)),
    ],
)
def test_damage_anywhere_is_noticed_when_it_is_loaded(damage):
    """A block is next read at a snapshot, where an error would stop every room."""
    history = history_of(line(seq, ANA, chat=False) for seq in range(1, 100))
    damage(history)
    with pytest.raises(msgspec.ValidationError, match="events are"):
        msgspec.json.decode(msgspec.json.encode(history), type=History)
