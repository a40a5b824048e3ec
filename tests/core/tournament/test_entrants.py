"""Who an entrant is: their name, their device, their way back, and which of their games count."""

import json

import pytest

from lobby.core import messages
from lobby.core.limits import MAX_ENTRANTS_A_DEVICE
from tests.support.tournament import Lesson, points_afresh


def rename(name, to):
    return {"Rename": {"name": name, "to": to}}


def merge(name, into):
    return {"MergeEntrants": {"name": name, "into": into}}


def replays(table):
    return [set(table.store.names_in(each.match)) for each in table.store.finished]


def stored_results(lesson):
    return lesson.table.store.results[lesson.state.results].results


def test_a_new_name_labels_the_table_and_every_replay_and_the_dealt_name_stays_on_the_wire(table):
    lesson = Lesson(table, 2)
    other = lesson.entrants[1]
    lesson.play_round()
    lesson.order("StartRound", rename("Pupil 0", "Ana"))
    assert (other.room["labels"], set(other.names)) == ({"Pupil 0": "Ana"}, {"Pupil 0", "Pupil 1"})
    assert (replays(table), other.told("renamed")) == ([{"Ana", "Pupil 1"}], [])
    lesson.restart()
    table.play_out(*lesson.entrants)
    assert replays(table) == [{"Ana", "Pupil 1"}] * 2
    lesson.order({"ConfigureTournament": {"animal_names": True}})
    assert (other.room["labels"], replays(table)) == ({"Pupil 0": "Fox", "Pupil 1": "Panda"}, [{"Fox", "Panda"}] * 2)


def test_a_game_that_is_cut_short_by_the_closing_has_its_labels_too(table):
    lesson = Lesson(table, 2)
    lesson.order("StartRound", rename("Pupil 0", "Ana"))
    table.call(messages.CloseRoom, lesson.code)
    assert replays(table) == [{"Ana", "Pupil 1"}]


def test_a_label_differs_from_the_name_of_a_bot_at_the_table(table):
    lesson = Lesson(table, 2)
    lesson.order("StartRound")
    late = lesson.enter("Late")
    lesson.order("SeatLatecomers")
    lesson.order(rename("Late", bot := late.names[1]))
    assert late.room["labels"] == {"Late": f"{bot} 2"}


def test_a_banned_name_is_shown_to_nobody_and_letting_them_back_in_loses_nothing(table):
    lesson, screen = Lesson(table, 3), table.guest()
    screen.must({"Watch": lesson.code})
    lesson.play_round()
    before = lesson.points()
    name = next(iter(before))
    (winner,), others = ([each for each in lesson.entrants if (each.nickname == name) == it] for it in (True, False))
    lesson.order("StartRound", {"Ban": name})
    table.wait(2)
    (leaving,) = [each for each in others[0].bodies("Update") if "left" in json.dumps(each["events"])][-1:]
    assert name in leaving["room"]["labels"]
    lesson.order("EndTournament")
    table.wait(2)
    assert [row["place"] for row in screen.tournament["standings"]][:1] == [1]
    shown = [screen.tournament, screen.bodies("Tables")[-1], stored_results(lesson), replays(table)]
    assert (name in repr(shown), screen.tournament["entrants"], lesson.view["banned"]) == (False, 2, [name])
    assert winner.do({"Watch": lesson.code}) == "banned"
    lesson.order({"Unban": name})
    assert (lesson.points()[name], name in replays(table)[0]) == (before[name], True)


def test_a_banned_name_is_given_to_nobody_else_so_each_ban_is_lifted_alone(table):
    lesson = Lesson(table, 0)
    first = lesson.enter("Rude")
    lesson.order({"Ban": "Rude"})
    second = lesson.enter("Rude")
    lesson.order({"Ban": "Rude 2"}, {"Unban": "Rude"})
    assert [each.do({"JoinLobby": lesson.code}) for each in (second, first)] == ["banned", None]


def test_a_ban_covers_whoever_is_made_on_the_device_afterwards_and_nobody_who_shared_it(table):
    lesson = Lesson(table, 0)
    _, sister = (lesson.enter(name, device="tablet") for name in ("Rude", "Sister"))
    table.wait(1)
    lesson.order({"Ban": "Rude"})
    sister.must("LeaveLobby")
    mother, newcomer = (table.guest(device="tablet", made_at=table.now + ms) for ms in (-1, 1))
    assert [each.do({"JoinLobby": lesson.code}) for each in (sister, mother, newcomer)] == [None, None, "banned"]


def test_a_device_has_only_so_many_entrants_and_only_the_organiser_is_told_which(table):
    lesson = Lesson(table, MAX_ENTRANTS_A_DEVICE + 1)
    tabs = [lesson.enter("Tab", device="laptop") for _ in range(MAX_ENTRANTS_A_DEVICE)]
    lesson.enter("Alone", device="phone")
    assert lesson.view["shared_devices"] == [[each.tournament["you"] for each in tabs]]
    assert tabs[0].tournament["shared_devices"] == []
    lesson.order("StartRound")
    tabs[0].must("LeaveLobby")
    assert table.guest(device="laptop").do({"JoinLobby": lesson.code}) == "too_many_on_device"
    tabs[0].must({"JoinLobby": lesson.code})


def test_someone_who_leaves_and_comes_straight_back_has_their_cards_and_their_points(table):
    lesson = Lesson(table, 3)
    lesson.order("StartRound", {"Configure": {"locked": True}})
    pupil = lesson.entrants[0]
    code, hand = pupil.code, pupil.game["hand"]
    pupil.must("LeaveLobby")
    assert [seat["code"] for seat in table.call(messages.FindSeats, {pupil.player: lesson.code})] == [lesson.code]
    pupil.must({"JoinLobby": lesson.code})
    assert (pupil.code, pupil.game["hand"]) == (code, hand)
    table.play_out(*lesson.entrants)
    assert (pupil.game["result"]["leavers"], sum(lesson.points().values())) == ([], 180)


def test_someone_who_forfeits_scores_nothing_for_that_game_and_plays_the_next(table):
    lesson = Lesson(table, 2, rounds=2)
    quitter, other = lesson.entrants
    assert quitter.do("Forfeit") == "not_in_game"
    lesson.order("StartRound")
    assert [each.do("Forfeit") for each in (lesson.organiser, quitter, quitter)] == ["not_in_game", None, "not_in_game"]
    lesson.restart()
    table.play_out(other)
    assert (quitter.room, lesson.points()) == (None, {"Pupil 1": 120, "Pupil 0": 0})
    lesson.order("StartRound")
    assert quitter.game["hand"]


@pytest.mark.parametrize("left_first", [False, True])
def test_someone_who_is_removed_can_enter_again_but_not_at_their_table(table, left_first):
    lesson = Lesson(table, 3)
    lesson.order("StartRound")
    pupil = lesson.entrants[0]
    if left_first:
        pupil.must("LeaveLobby")
    lesson.order({"Kick": "Pupil 0"})
    pupil.must({"JoinLobby": lesson.code})
    assert pupil.room is None


@pytest.mark.parametrize("stop", ["EndRound", "EndTournament"])
def test_a_round_can_be_left_out_when_it_is_stopped_and_counted_or_left_out_afterwards(table, stop):
    lesson = Lesson(table, 4)
    lesson.play_round()
    first = lesson.points()
    lesson.order("StartRound", {stop: {"counts": False}})
    assert (lesson.points(), lesson.view["uncounted"], stored_results(lesson).uncounted) == (first, [2], [2])
    assert {row["games"] for row in lesson.view["standings"]} == {1}
    lesson.order({"CountRound": {"round": 2, "counts": True}}, {"CountRound": {"round": 1, "counts": False}})
    second = points_afresh(table.store.finished[1:])
    assert lesson.points() == {each.nickname: second[each.player] for each in lesson.entrants}
    assert {row.name: row.points for row in stored_results(lesson).standings} == lesson.points()
    assert lesson.organiser.do({"CountRound": {"round": 3, "counts": False}}) == "invalid_setting"


@pytest.mark.parametrize("order", [1, -1])
def test_a_merged_entrant_has_their_points_and_their_cards_on_the_new_device_and_can_go_back(table, order):
    lesson = Lesson(table, 3)
    lesson.play_round()
    first = lesson.points()
    lesson.order("StartRound")
    old = lesson.entrants[0]
    code, hand = old.code, old.game["hand"]
    old.drop()
    new = lesson.enter("Again")
    names = ["Again", "Pupil 0"][::order]
    lesson.order({"Configure": {"locked": True}}, merge(*names))
    first[names[1]] = first.pop("Pupil 0")
    assert (lesson.points(), new.tournament["you"], new.code, new.game["hand"]) == (first, names[1], code, hand)
    assert [each["code"] for each in new.tournament["tables"]] == [code]
    assert lesson.organiser.do("SeatLatecomers") == "not_enough_players"
    old.connect()
    old.must({"JoinLobby": lesson.code})
    assert (old.code, old.tournament["you"], new.room) == (code, names[1], None)
    table.play_out(*lesson.entrants)
    assert lesson.points()[names[1]] == points_afresh(table.store.finished)[old.player]
    assert old.game["result"]["leavers"] == []


def test_of_two_games_in_one_round_the_better_counts_and_a_ban_covers_both_devices(table):
    lesson = Lesson(table, 4)
    lesson.play_round()
    points = lesson.points()
    best, *_, worst = points
    assert points[best] > points[worst]
    assert lesson.organiser.do(merge(best, best)) == "cannot_target_yourself"
    lesson.order(merge(best, worst))
    assert (lesson.points()[worst], lesson.view["entrants"]) == (points[best], 3)
    assert {row["games"] for row in lesson.view["standings"]} == {1}
    assert best not in repr([stored_results(lesson), replays(table)])
    lesson.order({"Ban": worst})
    both = [each for each in lesson.entrants if each.nickname in (best, worst)]
    assert [each.do({"JoinLobby": lesson.code}) for each in both] == ["banned"] * 2
