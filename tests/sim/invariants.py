"""What is true between any two commands."""

import json
from collections import Counter

import msgspec

from game.cards import new_deck
from game.rules import MAX_PLAYERS
from lobby.core.limits import MAX_BANS, MAX_FORMER_MEMBERS, MAX_LISTED, MAX_WATCHERS
from lobby.core.listings import is_listable
from lobby.core.room import projection, timers
from lobby.protocol import commands
from lobby.protocol.text import folded
from lobby.storage.journal import formats
from lobby.storage.journal.batch import SNAPSHOT_EVERY


def check_game(game):
    laid = [book for books in game.books for book in books]
    cards = [*game.pond, *(card for pile in (*game.hands, *laid) for card in pile)]
    assert sorted(cards) == sorted(new_deck(game.rules.ranks)), "cards are conserved"
    assert all(len(book) == game.rules.book_size and len({card[0] for card in book}) == 1 for book in laid)
    held = [Counter(card[0] for card in hand) for hand in game.hands]
    assert all(count < game.rules.book_size for hand in held for count in hand.values()), "a book is laid at once"
    if game.reserve and game.ending == "all_books":
        assert {move.asker for move in game.moves} == set(game.seats), "everyone gets to ask in a game of pairs"
    assert game.rules.pond or len(game.seats) == 2 or not game.pond, "with no pond every card is dealt"
    if game.rules.ask_for == "card":
        assert all(len(move.rank) == 2 and move.caught <= 1 for move in game.moves), "an ask is for one card"
    if game.ending == "first_out":
        assert not all(game.hands) or (not game.pond and (game.rules.pond or len(game.seats) == 2))
    assert (game.active is None) == (game.ending is not None)
    if game.ending:
        assert (game.ending == "all_books") == (len(laid) * game.rules.book_size == len(cards))
        stayers = [seat for seat in game.seats if seat not in game.leavers and game.ending != "abandoned"]
        best = max((len(game.books[seat]) for seat in (*stayers, *game.removed)), default=None)
        winners = [seat for seat in stayers if len(game.books[seat]) == best]
        forfeit = set(game.leavers) - set(game.removed)
        assert game.winners() == (winners if best or forfeit else []), "it takes a book or a forfeit to win"
        return
    assert game.hands[game.active], "whoever is to ask holds a card"
    assert game.targets(game.active), "and has somebody to ask"
    if game.moves and game.last_round is None:
        _check_turn(game)


def _check_turn(game):
    asker, target, rank, caught = game.moves[-1]
    since_ask = game.events[max(at for at, event in enumerate(game.events) if hasattr(event, "target")) :]
    fished = [event.cards[0][: len(rank)] for event in since_ask if getattr(event, "why", "refill") != "refill"]
    again = caught or (game.rules.lucky_draw and fished == [rank])
    due = asker if again else target if game.rules.after_miss == "asked" else asker + 1
    in_order = [(due + step) % len(game.seats) for step in game.seats]
    assert game.active == next(seat for seat in in_order if game.hands[seat]), "nobody with a card is skipped"
    held_back = len(set(game.seats) - {move.asker for move in game.moves}) if game.reserve else 0
    assert game.active == in_order[0] or len(game.pond) <= held_back, "nor anybody who could draw"


def check_room(room):
    assert not room.closed
    assert len({folded(member.name) for member in room.members}) == len(room.members), "names are distinct"
    assert len(room.seats) <= room.settings.max_players
    assert len(room.members) - len(room.seats) <= MAX_WATCHERS
    assert len({member.colour for member in room.seats}) == len(room.seats), "no two seats have one colour"
    _check_records(room)
    if room.practice:
        assert [bool(each.person) for each in room.records] == [True, False], "nobody else is in a room of practice"
        assert (room.promise, room.match.quiz != "off") == (None, True)
    if room.tournament or room.practice:
        assert room.leader == ""
    elif room.humans:
        leader = room[room.leader]
        assert leader in room.humans, "the leader is a seated human"
        assert not (leader.lapsed and any(member.present for member in room.humans)), "who hasn't been away too long"
        assert all(member is leader for member in room.humans if room.is_host(member) and member.present)
    else:
        assert (room.settings.kept, room.leader) == (True, ""), "only a kept room outlasts its people"
    assert (room.rules.book_size, room.rules.ask_for) == (4, "rank") or all(
        member.can_resume for member in room.members
    )
    if room.running:
        assert {member.seat: member.name for member in room.seats} == dict(enumerate(room.match.names))
    else:
        assert all(member.person or member.level for member in room.members), "a stand-in goes when its game ends"
    if room.match:
        check_game(room.match.game)
        assert (room.match.faces == "deck") == bool(room.match.word_deck)
    if room.match and room.match.word_deck:
        entries = room.match.words
        for side in zip(*(entry[:2] if len(entry) == 2 else entry[:1] for entry in entries), strict=True):
            assert len(set(side)) == room.match.game.rules.ranks, "each rank has words of its own"


def _check_records(room):
    players = [each.person.player for each in room.records if each.person]
    assert len(players) == len(set(players)), "a person has one record"
    assert len(room.records) - len(room.members) - len(room.bans) <= MAX_FORMER_MEMBERS + MAX_PLAYERS + 1
    assert len({folded(ban.name) for ban in room.bans}) == len(room.bans) <= 2 * MAX_BANS, "a ban can be named"
    for each in room.records:
        assert (each.state == "banned") == bool(each.ban)
        assert each.state == "seated" or (each.person and each.seat is None)
        if each.held_seat is not None:
            assert each.state not in ("seated", "removed", "banned"), "one seat a game"
            assert room[room.running.names[each.held_seat]].person is None
    dealt_in = [each.player for each in room.match.contestants if each.player] if room.match else []
    assert len(dealt_in) == len(set(dealt_in)), "one seat a game"
    if (host := room.record_of(room.host)) and (room.humans or room.kept):
        assert host.state not in ("removed", "banned", "screen"), "nobody has power over the host"


def check_change(before, room, sender, command):
    """`before` is `standing` of the same room. `sender` is None for a timer, or for a call from a page."""
    host, records = before
    for player, (state, name, helper, wins, ban) in records.items():
        if (now := room.record_of(player)) is None:  # There is a limit on those who are remembered.
            assert state != "banned" or isinstance(command, commands.Ban | commands.Unban)
            continue
        reset = isinstance(command, commands.ResetScore) and sender == host
        assert now.wins >= wins or reset, "wins never fall but by the host's reset"
        if player == host != sender and isinstance(command, commands.Rename | commands.SetHelper):
            assert (now.name, now.helper) == (name, helper), "nobody has power over the host"
        if player == host != sender and isinstance(command, commands.Kick | commands.Ban):
            assert (room.host, now.state in (state, "seated")) == (host, True), "nobody has power over the host"
        assert now.ban or not (ban and ban.by_host) or sender == host, "only the host lifts the host's ban"
        if state in ("screen", "away_screen", "removed") and room.settings.locked:
            passes = state != "removed" and (now.state not in ("seated", "queued", "watching") or now.has_played)
            passes |= bool(room.tournament) and now.state == "watching"  # They may have the organiser's link.
            assert passes or now.state in (state, "banned"), "the key admits only a screen, and nobody who was removed"


def standing(room):
    records = (each for each in room.records if each.person)
    return room.host, {m.person.player: (m.state, m.name, m.helper, m.wins, m.ban) for m in records}


def check_lobby(state, store):
    check_indexes(state, store)
    check_restrictions(state)
    for room in state.directory.rooms.values():
        for player, member in room.people.items():
            assert member.present == (player in state.sessions.sockets_by_player), "present means connected"
            assert member.present or member.can_resume, "a classic player is gone at once"


def check_restrictions(state):
    policy, directory = state.policy, state.directory
    chats = {"free": ("free", "phrases", "off"), "phrases": ("phrases", "off"), "off": ("off",)}[policy.chat]
    rooms = [(room.settings, [m.person.account for m in room.records if m.person]) for room in directory.rooms.values()]
    for settings, accounts in rooms + [
        (each.options.settings, [each.account]) for each in directory.tournaments.values()
    ]:
        assert policy.listed_rooms or not settings.listed, "a room is listed on a server that lists none"
        assert settings.chat in chats, "a room's chat is freer than the server's"
        assert policy.guests_can_create or any(accounts) or settings.locked, "guests have a room that others can enter"


def check_indexes(state, store):
    rooms, sessions = state.directory.rooms, state.sessions
    assert rooms.keys() | state.directory.tournaments.keys() == store.rooms.keys(), (
        "the journal holds the open rooms and no others"
    )
    placed = [(player, code) for code, room in rooms.items() for player in room.people]
    assert sorted(placed) == sorted(sessions.room_by_player.items()), "a player is in one room at most"
    attached = [(socket, player) for player, sockets in sessions.sockets_by_player.items() for socket in sockets]
    assert sorted(attached) == sorted((socket, each.person.player) for socket, each in sessions.by_socket.items())
    directory = state.directory
    for promise, index in directory.promised.items():
        assert index.rooms == {code: room for code, room in rooms.items() if room.promise == promise}
    assert directory.tables.rooms == {code: room for code, room in rooms.items() if room.tournament}
    assert directory.pupils.rooms == {code: room for code, room in rooms.items() if room.pupil}
    assert len({room.pupil for room in directory.pupils.rooms.values()}) == len(directory.pupils.rooms), "one each"
    assert len(directory.pupils.rooms) <= state.policy.max_rooms
    ordinary = {code: room for code, room in rooms.items() if not (room.tournament or room.pupil)}
    assert directory.awake.rooms == {code: room for code, room in ordinary.items() if not room.asleep}
    assert all(room in directory.expecting(player) for room in rooms.values() for player in room.expected_back)
    listable = [room for room in reversed(directory.awake.rooms.values()) if is_listable(room)]
    assert directory.listings.newest() == list(map(projection.listing, listable))[:MAX_LISTED]
    assert sorted(directory.with_names([])) == sorted(rooms)
    assert all(code in directory.with_names(room.names_in_use()) for code, room in rooms.items())
    assert len(state.alarms) == len(rooms), "every room has its alarm set"
    assert all(state.alarms.next() <= timers.next_deadline(room, state.policy) for room in rooms.values())


def check_journal(room, store):
    stored = store.rooms[room.code]
    assert len(stored.entries) < SNAPSHOT_EVERY[type(room)]
    rebuilt = formats.rebuild(stored)
    assert formats.dump(rebuilt) == formats.dump(room), "the journal replays to the same room"
    assert room.match is None or vars(rebuilt.match.game) == vars(room.match.game)


def view_for(player, state):
    """Built afresh and encoded whole, where what a client is sent is spliced from parts that may have been kept."""
    room = state.room_of(player)
    if room is None:
        return None
    return json.loads(msgspec.json.encode(projection.view(room, state.policy, room.people[player])))
