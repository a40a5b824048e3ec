"""Nobody sees a card they shouldn't, or anything else that isn't theirs."""

import json
from random import Random

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from game.engine import Asked, Booked, Drew
from game.seal import seal
from tests.support.decks import any_rules, stacked
from tests.support.table import Table


def play(rules, size, deck, asks, rng):
    """Play these asks, or some random ones, and return all that seat 0 and a watcher were sent."""
    table = Table()
    guests = table.game(size, deck=deck, rules=msgspec.to_builtins(rules) | {"opener": "first_seat"})
    guests[0].must({"SetHelper": {"name": "Ana", "on": True}})
    watcher = table.guest("TV")
    watcher.must({"Watch": guests[0].code})
    game = table.state.directory.rooms[watcher.code].match.game
    for turn in range(len(asks) or rng.randrange(1, 25)):
        if game.ending:
            return None, None
        mover = guests[game.active]
        legal = mover.game["legal"]
        if turn == len(asks):
            asks.append((rng.choice(legal["targets"]), rng.choice(legal["ranks"])))
        mover.must(mover.hook(*asks[turn]))
    sent = json.dumps([guests[0].frames, guests[0].second_tab().frames, watcher.frames])
    return (None, None) if game.ending else (game, sent.replace(watcher.game["seal"], "SEAL"))


@settings(max_examples=150)
@given(any_rules, st.integers(2, 6), st.integers().map(Random))
def test_rearranging_hidden_cards_does_not_change_a_viewers_frames(rules, size, rng):
    deck, asks = rng.sample(stacked(ranks=rules.ranks), rules.ranks * 4), []
    game, sent = play(rules, size, deck, asks, rng)
    if game is None:
        return
    # Swap two whole ranks that nobody has named, laid or shown to seat 0, and shuffle what is left of the pond.
    known = {card[0] for card in game.hands[0]} | {wanted[0] for _, wanted in asks}
    known |= {event.cards[0][0] for event in game.events if isinstance(event, Booked)}
    hidden = sorted({card[0] for card in deck} - known)
    ranks = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))
    other = [ranks.get(card[0], card[0]) + card[1] for card in deck]
    dealt = len(deck) - len(game.pond)
    other[dealt:] = rng.sample(other[dealt:], len(game.pond))
    assert play(rules, size, other, asks, rng)[1] == sent


def test_a_drawn_card_is_shown_to_its_drawer_alone_unless_it_is_lucky(table):
    ana, ben = table.game(
        deck=stacked("2C 3C 4C 5C 6C 7C 8C", "9C 9D 9H TC TD TH JC", "2S AS"), rules={"opener": "first_seat"}
    )
    for _ in range(2):
        ana.must(ana.hook("Ben", "2"))
    for viewer, cards in ((ana, [["2S"], ["AS"]]), (ben, [["2S"], []])):
        assert [drew["cards"] for drew in viewer.told("drew")] == cards
        assert [drew["cards"] for drew in viewer.second_tab().told("drew")] == cards


def test_no_frame_names_a_card_that_its_viewer_never_held_until_the_game_is_over(table):
    guests = table.game(4)
    game = table.state.directory.rooms[guests[0].code].match.game
    table.play_out(*guests)
    for seat, guest in enumerate(guests):
        held = set(game.deck[seat * 5 : seat * 5 + 5])
        for event in game.events:
            if (isinstance(event, Drew) and event.seat == seat) or (isinstance(event, Asked) and event.asker == seat):
                held |= set(event.cards)
        sent = json.dumps(guest.bodies("Update")[:-1])
        assert {card for card in game.deck if card in sent} <= held


def test_the_deck_shown_at_the_end_matches_the_seal_shown_at_the_start(table):
    ana, ben = table.game()
    promised, hand = ana.game["seal"], ana.game["hand"]
    table.play_out(ana, ben)
    result = ana.game["result"]
    assert seal(result["salt"], result["deck"].split()) == promised
    assert set(hand) <= set(result["deck"].split()[:7])
    earlier = json.dumps(ana.bodies("Update")[:-1])
    assert result["salt"] not in earlier
    assert result["replay"] not in earlier


def test_a_freed_seat_and_its_next_occupant_get_nothing_of_each_other(table):
    ana, ben = table.game()
    ana.must("LastRound")
    table.play_out(ana, ben)
    assert ben.game["hand"]
    ana.must({"Kick": "Ben"})
    ben.news()
    other_ben = table.guest("Ben")
    other_ben.must({"JoinLobby": ana.code})
    assert (other_ben.room["you"], other_ben.game["hand"], other_ben.told("drew")) == ("Ben", [], [])
    ana.must("StartGame")
    assert ben.news() == []
    assert [next(iter(frame)) for frame in ben.second_tab().frames] == ["Welcome"]


def test_the_memory_helper_tells_its_seat_what_the_asks_proved_and_everyone_who_has_it(table):
    deck = stacked("2C 3C 4C 5C 6C 7C 8C", "9C 9D 9H TC TD TH JC", "2D 2H KC KD KH AC AD", "QS")
    ana, ben, cy = table.game(3, deck=deck)
    ana.must({"SetHelper": {"name": "Cy", "on": True}})
    ana.must(ana.hook("Ben", "2"))
    assert cy.game["hints"] == [
        {"name": "Ana", "holds": ["2"], "lacks": []},
        {"name": "Ben", "holds": [], "lacks": ["2"]},
    ]
    assert (ben.game["hints"], ben.seat("Cy")["helper"]) == ([], True)
