"""Anyone sends anything at any time, in either dialect; `CheckedTable` checks every invariant after each input.

Hypothesis picks people and rooms by number, and the rules here turn those into names and codes, so that enough
commands are legal for games to be started, played and finished. It picks commands and settings by a seed, from which
`tests.sim.generate` builds them.
"""

import json
import sys
from collections import Counter
from dataclasses import replace
from random import Random

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from game.cards import RANK_NAMES, RANKS, SUITS
from lobby.core import messages
from lobby.core.limits import REPLY_LIFE_MS
from lobby.core.room.history import ERASED
from lobby.core.room.state import Person
from lobby.protocol.events import Said
from lobby.protocol.framing import split
from lobby.protocol.refusals import RETRYABLE
from tests.sim import generate
from tests.sim.audit import CARD
from tests.sim.checked_table import CheckedTable
from tests.sim.crowd import FOR_AN_ORGANISER
from tests.sim.invariants import view_for
from tests.sim.tournament_invariants import check_admission
from tests.support.homework import CLASS, HOMEWORK
from tests.support.table import Guest, Terminal

MOST_CLIENTS = 10
NICKNAMES = ("Ana", "ana", "Ben", "Ben 2", "Finn", "", "李", "a" * 20)
LANGUAGES = ["", "", "ja", "", "ar"]
DEVICES = ("", "tablet", "laptop", "tablet", "")
ACCOUNTS = (None, None, 1, None, 2, 1, None)
AT_A_LESSON = ((101, "3a"), (102, "3a"), (201, "4b"), (101, "3a"), (103, "3a"), (0, ""), (104, "3a"))
"""Who comes, in order: the class, a pupil of another, one pupil by a second player id, and someone who is no pupil."""
PUPILS = (0, 1, 0, 0, 2, 0, 0, 1, 0, 3, 0)
MALFORMED = ({"Dance": None}, {"Kick": 7})
LEADERS_ONLY = (
    *("Configure", "Kick", "Ban", "Unban", "PassLead", "SetHelper", "ResetScore", "AddBot", "RemoveBot"),
    *("StartGame", "LastRound", "Pause", "Resume"),
)
numbers = st.integers(0, 59)
latenesses = st.sampled_from((0, 0, 1, -1))
suits = st.sampled_from(("", "", "", *SUITS))
seeds = st.integers(0, 2**32)


def pick(choices, number):
    choices = list(choices)
    return choices[number % len(choices)] if choices else None


class Lobby(RuleBasedStateMachine):
    tally = Counter()
    """Over all runs."""

    def __init__(self):
        super().__init__()
        self.table = None
        self.away = []
        self.sent = []
        self.set_back_ms = 0
        """A sleeping room goes by the calendar, so it lasts this much longer."""

    @initialize(seed=seeds, rooms=st.lists(st.tuples(numbers, numbers, st.booleans()), min_size=1, max_size=2))
    def open_some_rooms(self, seed, rooms):
        rng = Random(seed)
        self.table = CheckedTable(seed, **generate.policy(rng))
        for size, dialects, started in rooms:
            people = [self._newcomer(seat, classic=dialects >> seat & 3 == 3) for seat in range(1 + size % 4)]
            self._gather(people, rng, started=started)

    @invariant()
    def every_client_knows_where_it_stands(self):
        self.table.check_clients()

    @precondition(lambda self: len(self._clients) < MOST_CLIENTS)
    @rule(name=numbers, classic=st.booleans(), room=numbers)
    def arrive(self, name, classic, room):
        self._send(self._newcomer(name, classic=classic), {"JoinLobby": self._code(room)})

    @precondition(lambda self: len(self._clients) < MOST_CLIENTS)
    @rule(who=numbers)
    def open_a_second_tab(self, who):
        if guest := pick(self.table.guests, who):
            self.table.guests.append(guest.second_tab())

    @rule(who=numbers)
    def drop(self, who):
        if client := pick(self._clients, who):
            client.drop()
            self._forget(client)

    @rule(who=numbers, resume=st.booleans())
    def come_back(self, who, resume):
        if guest := pick(self.away, who):
            self.away.remove(guest)
            self._reconnect(guest, resume=resume)

    @rule(seed=seeds, length=st.integers(3, 6))
    def send_anything(self, seed, length):
        rng = Random(seed)
        for _ in range(length):
            client = pick(self._clients, rng.randrange(60))
            if isinstance(client, Guest):
                self._send(client, rng.choice(MALFORMED) if rng.random() < 0.05 else self._command(rng, client))
            else:
                self._send(client, generate.classic_command(rng, code=[self._code(rng.randrange(60))]))

    @rule(who=numbers, room=numbers, watch=st.booleans())
    def enter(self, who, room, watch):
        client = pick(self._clients, who)
        self._send(client, {"Watch" if watch and isinstance(client, Guest) else "JoinLobby": self._code(room)})

    @rule(who=numbers, seed=seeds, name=st.sampled_from(("Configure", *LEADERS_ONLY)))
    def lead(self, who, seed, name):
        if guest := pick(self._leaders_first(), who):
            self._send(guest, self._command(Random(seed), guest, name))

    @precondition(lambda self: len(self._clients) < MOST_CLIENTS and not self._organisers())
    @rule(seed=seeds, entrants=st.integers(2, 5))
    def hold_a_tournament(self, seed, entrants):
        organiser = self._newcomer(seed, classic=False)
        rng = Random(seed)
        options = generate.tournament_options(rng, locked=[False], rounds=[1, 2, 3], **generate.maybe_a_lesson(rng))
        if self._send(organiser, {"CreateTournament": options}) is None:
            self.tally["tournaments"] += 1
            for number in range(entrants):
                who = dict(zip(("pupil", "school_class"), AT_A_LESSON[number], strict=True))
                entrant = self._newcomer(number, classic=False, **(who if options["school_class"] else {}))
                self._send(entrant, {"JoinLobby": organiser.tournament["code"]})
            self._send(organiser, "StartRound")

    @precondition(lambda self: self._organisers())
    @rule(seed=seeds, name=st.sampled_from(FOR_AN_ORGANISER))
    def organise(self, seed, name):
        organiser = pick(self._organisers(), seed)
        names = [each.name for each in self.table.state.tournament_of(organiser.player).entrants.values()]
        examples = dict.fromkeys(("name", "into"), names or ["Nobody"])
        self._send(organiser, generate.command(Random(seed), name, code=[self._code(seed)], **examples))

    @rule(seed=seeds)
    def do_homework(self, seed):
        """Go on with a game of practice, perhaps to its closing questions; or start one."""
        rng = Random(seed)
        practising = [guest for guest in self.table.guests if guest.room and guest.room["practice"]]
        if not practising or rng.random() < 0.2:
            if len(self._clients) < MOST_CLIENTS:
                pupil = self._newcomer(seed, classic=False, pupil=rng.randint(1, 2), school_class=CLASS)
                self._send(pupil, {"PlayHomework": rng.choice(list(HOMEWORK))})
            return
        guest = rng.choice(practising)
        for _ in range(rng.choice((2, 30))):
            if not (room := guest.room):
                return
            if room["practice"]["questions"]:
                assert self._send(guest, generate.closing_answer(rng, room)) is None
            elif not guest.playing:
                self._send(guest, "Practise")
                return
            elif guest.to_move:
                assert self._send(guest, generate.legal_ask(rng, guest.game)) is None
            else:
                self.table.wait(self.table.policy.thinking_max_ms / 2000)

    @rule(room=numbers)
    def get_a_game_started(self, room):
        if room := pick([room for room in self.table.rooms.values() if not room.running], room):
            for client in self._clients_in(room):
                self._send(client, "PlayAgain" if isinstance(client, Guest) else "StartGame")

    @rule(room=numbers, asks=st.integers(1, 8) | st.just(40))
    def ask_legally(self, room, asks):
        room = pick([room for room in self.table.rooms.values() if room.running], room)
        for _ in range(asks):
            if room is None or not room.running or room.paused:
                return
            match, game, choose = room.match, room.match.game, self.table.rng.choice
            mover = pick(self._clients_in(room, room.match.names[game.active]), asks)
            if mover is None:
                self.table.wait(self.table.policy.thinking_max_ms / 1000)
                continue
            if isinstance(mover, Guest) and mover.game["quiz"] != "off":
                turn, body = len(game.moves), generate.legal_ask(self.table.rng, mover.game)
                assert self._send(mover, body) is None
                asked = any(each not in match.automatic for each in range(turn, len(game.moves)))
                assert asked == (body["Answer"]["text"] != generate.WRONG_ANSWER), "only a right answer makes its ask"
                continue
            turn, target = len(game.moves), room.match.names[choose(game.targets(game.active))]
            assert self._ask(mover, target, choose(game.rules.askable(game.hands[game.active])))
            made = [each for each in range(turn, len(game.moves)) if each not in match.automatic]
            assert made == [turn], "a legal ask is played once"

    @rule(who=numbers, whom=numbers, rank=st.sampled_from(RANKS[:7]), suit=suits, lateness=latenesses)
    def ask_anyhow(self, who, whom, rank, suit, lateness):
        movers = [client for client in self._clients if client.playing and client.to_move]
        if client := pick(movers * 3 + self._clients, who):
            rank += suit if isinstance(client, Guest) else ""
            target, view = self._name(client, whom), view_for(client.player, self.table.state)
            legal = view["game"]["legal"] if view and view["game"] else {"targets": [], "ranks": []}
            allowed = target in legal["targets"] and rank in legal["ranks"] and not view["practice"]
            in_time = not lateness or isinstance(client, Terminal)
            assert self._ask(client, target, rank, lateness) == (allowed and in_time), "only what is offered is played"

    @rule(which=numbers)
    def send_again(self, which):
        remembered = [each for at, each in self.sent[-30:] if self.table.now + self.set_back_ms - at < REPLY_LIFE_MS]
        player, command_id, body, answer = pick(remembered, which) or [None] * 4
        if guest := next((guest for guest in self.table.guests if guest.player == player), None):
            self.table.wait(0), guest.news()  # What is already due isn't this command's doing.
            assert guest.do(body, command_id) == answer, "a repeated command gets its first answer"
            assert len([frame for frame in guest.news() if "LobbyList" not in frame]) == 1, "and does nothing"

    @rule(seconds=st.sampled_from((0.5, 1, 2, 3, 3, 5, 11, 11, 40)))
    def wait(self, seconds):
        self.table.wait(seconds)

    @rule(seconds=st.sampled_from((-300, 6, 500)))
    def stall(self, seconds):
        """The process is frozen, or the clock is set."""
        self.table.now += seconds * 1000
        self.set_back_ms += max(0, -seconds * 1000)
        self.table.submit()

    @rule(down_seconds=st.sampled_from((0, 5, 500)), staying_away=numbers)
    def crash(self, down_seconds, staying_away):
        guests = self.table.guests
        if self.table.rng.random() < 0.15:
            self.table.policy = replace(self.table.policy, **generate.restrictions(self.table.rng))
        self.table.restart(down_seconds)
        self.tally["crashes"] += 1
        for number, guest in enumerate(guests):
            if number == staying_away % MOST_CLIENTS:
                self.away.append(guest)
            else:
                self._reconnect(guest, resume=True)

    @rule(what=st.integers(0, 8), which=numbers)
    def administer(self, what, which):
        self.table.fire_all_that_is_due()
        table, code = self.table, self._code(which)
        if what == 6:
            assert not table.call(messages.CloseRoom, code, "another tournament's results")
            table.call(messages.CloseRoom, code)
        elif what >= 7 and (expelled := pick(table.guests, which)):
            gone = {expelled.player}
            if what == 7:
                table.call(messages.Expel, expelled.player)
            elif pupil := expelled.person.pupil:
                gone = {guest.player for guest in (*table.guests, *self.away) if guest.person.pupil == pupil}
                self._erase_pupil(pupil, gone)
            else:
                self._erase(expelled.player)
            table.guests = [guest for guest in table.guests if guest.player not in gone]
            self.away = [guest for guest in self.away if guest.player not in gone]
        else:
            listed = [room for room in table.rooms.values() if room.settings.listed]
            for listing in table.call(messages.ListRooms):
                assert listing["lobby_id"] in [room.code for room in listed]
                assert not listing["playing"]
                assert listing["player_count"] < listing["max_players"]
            views = table.call(messages.InspectRooms, [*table.rooms, "zzzzz"])
            assert [view["code"] for view in views] == list(table.rooms)
            for view, room in zip(views, table.rooms.values(), strict=True):
                assert [seat["name"] for seat in view["seats"]] == [member.name for member in room.seats]
                assert not (room.running and CARD.findall(json.dumps(view))), "admin is shown a hidden card"

    def _erase_pupil(self, pupil, players):
        """By their id alone."""
        table = self.table
        theirs = [room for room in table.rooms.values() if any(map(room.record_of, players))]
        table.call(messages.Erase, {}, "Fox", pupil)
        assert players.isdisjoint(table.state.sessions.sockets_by_player), "an erased pupil still has a socket"
        assert players.isdisjoint(table.state.sessions.room_by_player), "an erased pupil is still in a room"
        for room in (room for room in theirs if not room.closed):
            said = (line.event for line in room.history.after(0) if isinstance(line.event, Said))
            assert all(each.name or each.phrase or each.text == ERASED for each in said), "their chat is still there"

    def _erase(self, player):
        table = self.table
        codes = [code for code, room in table.rooms.items() if room.record_of(player)]
        codes += [code for code, each in table.state.directory.tournaments.items() if player in each.entrants]
        for code in codes or [""]:
            table.call(messages.Erase, {player: code}, "Fox")
        for room in (room for room in table.rooms.values() if not room.tournament):
            record = room.record_of(player)
            assert record is None or record.ban, "a room still knows someone who was deleted"
            assert room.host != player, "someone who was deleted is still a host"
            assert room.host or room.humans, "a room is kept for nobody"

    @rule(who=numbers, which=numbers)
    def open_a_page(self, who, which):
        table = self.table
        table.fire_all_that_is_due()
        found = table.call(messages.FindRoom, code := self._code(which), "elsewhere")
        if found["refusal"] != "rate_limited":
            assert bool(found["room"]) == (code in table.rooms and not table.rooms[code].practice)
            assert bool(found["tournament"]) == (code in table.state.directory.tournaments)
        for school_class, lesson in table.call(messages.FindLessons, ["3a", "4b", ""]).items():
            assert table.call(messages.GetAttendance, lesson)["school_class"] == school_class != ""
        assert table.call(messages.GetStats)["rooms"] == len(table.rooms)
        assert sorted(table.call(messages.SearchRooms, ["BEN"])) == sorted(
            code for code, room in table.rooms.items() if "ben" in " ".join(room.names_in_use()).lower()
        )
        if guest := pick([*table.guests, *self.away], who):
            seats = table.call(messages.FindSeats, {guest.player: ""})
            offered, tournament = {seat["code"] for seat in seats}, table.state.tournament_of(guest.player)
            theirs = [room for room in table.rooms.values() if guest.player in {*room.people, *room.expected_back}]
            if tournament and guest.player in tournament.entrants:
                assert (tournament.code in offered) == (tournament.phase != "finished" and not tournament.school_class)
            elif not tournament:
                theirs = [room for room in theirs if not (room.tournament or room.practice)]
                assert {room.code for room in theirs if room.running or room.settings.kept} <= offered
                assert offered <= {room.code for room in theirs}
            for code, room in table.rooms.items():
                (standing,) = table.call(messages.Recognise, [(code, Person(guest.player))])
                assert bool(standing["name"]) == bool(room.record_of(guest.player))
            for code, each in table.state.directory.tournaments.items():
                (standing,) = table.call(messages.Recognise, [(code, Person(guest.player))])
                assert bool(standing["name"]) == (guest.player in each.entrants)

    def teardown(self):
        if (table := self.table) is None or sys.exception():  # After a failure, this would only hide it.
            return
        for client in self._clients:
            client.drop()
        began = table.now
        table.wait((max(table.policy.game_wait_ms, table.policy.kept_ms) + self.set_back_ms) / 1000)
        while table.state.directory.tournaments:  # Each table that ends is activity, and starts the wait again.
            assert table.now < began + self.set_back_ms + 20 * table.policy.tournament_ms
            table.wait(60)
        sessions = table.state.sessions
        left = [
            table.rooms,
            table.store.rooms,
            sessions.by_socket,
            sessions.sockets_by_player,
            sessions.room_by_player,
            sessions.tournament_by_player,
        ]
        assert not any([*left, table.state.alarms]), "nothing is left behind"
        self.tally.update(runs=1, games=len(table.store.finished))

    def _gather(self, people, rng, *, started):
        """In a new room, which the first of them leads."""
        self._send(people[0], "CreateLobby")
        if (room := self.table.state.room_of(people[0].player)) is None:
            return
        if isinstance(people[0], Guest):
            self._send(people[0], {"Configure": generate.settings(rng, locked=[False])})
            self._send(people[0], {"SetHelper": {"name": room.leader, "on": rng.random() < 0.7}})
        for person in people[1:]:
            self._send(person, {"JoinLobby": room.code})
        if len(people) == 1:
            self._send(people[0], "AddBot")
        if started:
            self._send(people[0], "StartGame")

    @property
    def _clients(self):
        return [*self.table.guests, *self.table.terminals]

    def _clients_in(self, room, name=None):
        players = [player for player, member in room.people.items() if name in (None, member.name)]
        return [client for client in self._clients if client.player in players]

    def _organisers(self):
        tournaments = self.table.state.directory.tournaments.values()
        return [
            guest for guest in self.table.guests if any(t.staff.get(guest.player) == "organiser" for t in tournaments)
        ]

    def _leaders_first(self):
        leaders = [guest for guest in self.table.guests if guest.room and guest.room["leader"] == guest.room["you"]]
        return leaders * 5 + self.table.guests

    def _command(self, rng, guest, name=None):
        names = [self._name(guest, rng.randrange(60))]
        return generate.command(
            rng, name, code=[self._code(rng.randrange(60))], name=names, target_name=names, seat=self._seats()
        )

    def _seats(self):
        """Tokens for `Practise`, mostly of those who have missed a word."""
        missing = [each.player for each in self.table.guests if each.room and each.game and each.game["missed"]]
        return ["", *missing * 5, *(guest.player for guest in self.table.guests)]

    def _code(self, number):
        return pick([*self.table.rooms, *self.table.rooms, *self.table.state.directory.tournaments, "zzzzz"], number)

    def _name(self, client, number):
        room = self.table.state.room_of(client.player)
        return pick([*(member.name for member in (room.members if room else ())), "Nobody"], number)

    def _newcomer(self, name, *, classic, **given):
        who = {
            "device": pick(DEVICES, name),
            "account": pick(ACCOUNTS, name),
            "language": pick(LANGUAGES, name),
        } | given
        if not given and (pupil := pick(PUPILS, name)):
            who |= {"account": None, "pupil": pupil, "school_class": CLASS if pupil < 3 else "4b"}
        client = self.table.terminal() if classic else self.table.guest(pick(NICKNAMES, name), **who)
        (self.table.terminals if classic else self.table.guests).append(client)
        return client

    def _forget(self, client):
        if isinstance(client, Guest):
            self.table.guests.remove(client)
            self.away.append(client)
        else:
            self.table.terminals.remove(client)

    def _reconnect(self, guest, *, resume):
        guest.connect(after=(guest.code, guest.room["seq"]) if resume and guest.room else None)
        self.table.guests.append(guest)

    def _ask(self, client, target, rank, lateness=0):
        """Whether it was accepted."""
        if isinstance(client, Terminal):
            return "GameSnapshot" in self._send(client, {"Hook": {"target_name": target, "rank": RANK_NAMES[rank]}})[0]
        game = (client.room and client.game) or {"number": 1, "turn": 0}
        hook = {"target_name": target, "rank": rank, "game": game["number"], "turn": game["turn"] - lateness}
        return self._send(client, {"Hook": hook}) is None

    def _send(self, client, body):
        if client is None:
            return None
        self.tally["commands"] += 1
        if isinstance(client, Terminal):
            return client.say(body)
        command_id = f"c{next(self.table.numbers)}"
        leads = client.room is not None and client.room["leader"] == client.room["you"]
        leads |= client in self._organisers()
        was_in = self.table.state.tournament_of(client.player)
        answer = client.do(body, command_id)
        if not answer and not was_in and (tournament := self.table.state.tournament_of(client.player)):
            check_admission(tournament, client.person, body)
        assert answer or leads or split(body)[0] not in LEADERS_ONLY
        if split(body)[0] in ("CreateLobby", "CreateTournament") and not self.table.policy.guests_can_create:
            assert answer or client.person.account, "a guest opened a room"
        if answer not in RETRYABLE:
            self.sent.append((self.table.now, (client.player, command_id, body, answer)))
        return answer
