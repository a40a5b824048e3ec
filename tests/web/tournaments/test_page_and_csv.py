import csv
import io
import re
from unittest.mock import Mock

import pytest

from lobby.core.messages import CloseRoom
from lobby.models import FinishedGame
from lobby.web.tournaments import sheets
from tests.people.in_process import words
from tests.support.tournament import Lesson
from tests.web.tournaments.stored import made_up


def rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def test_the_page_and_the_csv_follow_a_tournament_with_a_leaver_and_a_void_table(table, client):
    lesson = Lesson(table, 6, table_size=3, rounds=2, name="<i>Friday")
    path, key = f"/t/{lesson.view['results']}", lesson.view["key"]
    assert "No round has ended yet" in words(client.get(path))

    lesson.play_round()
    first = lesson.points()
    assert "Results so far" in words(client.get(path))

    lesson.order("StartRound")
    void, played = lesson.view["tables"]
    table.call(CloseRoom, void["code"])
    leaver = next(each for each in lesson.entrants if each.nickname in played["players"])
    leaver.must("LeaveLobby")
    table.play_out(*lesson.entrants)
    next(each for each in lesson.entrants if each.nickname in void["players"]).must("LeaveLobby")  # After the end.
    table.wait(1)
    lesson.order({"ConfigureTournament": {"seating": "swiss"}})

    page, file, standings = client.get(path), client.get(f"{path}.csv"), lesson.view["standings"]
    text, last_round = words(page), words(page).partition("Round 2")[2]
    assert text.startswith("&lt;i&gt;Friday Final results")
    assert f"Table 1 Replay Void: this game didn't count. {', '.join(void['players'])} Table 2 Replay" in last_round
    assert last_round.split("Delete")[0].endswith(f"{leaver.nickname} left early 0 0")
    assert re.search(".*".join("{place} {name} .*?{points} {books} {games}".format(**row) for row in standings), text)
    assert text.count("left early") == text.count(f"{leaver.nickname} left early") == 2
    links = re.findall(r'href="(/g/[^"]+)"', page.text)
    assert [client.get(link).status_code for link in links] == [200] * 4

    assert file.content.startswith(b"\xef\xbb\xbfplace,name,points,books,games,round_1,round_2\r\n")
    assert rows(file)[1:] == [
        [
            *(str(row[column]) for column in ("place", "name", "points", "books", "games")),
            str(first[row["name"]]),
            "" if row["name"] in void["players"] else str(row["points"] - first[row["name"]]),
        ]
        for row in standings
    ]
    for response in (page, file, client.get(f"{path}/delete"), client.post(f"{path}/delete")):
        assert (response["X-Robots-Tag"], key in response.text) == ("noindex", False)

    FinishedGame.objects.all().delete()
    assert "/g/" not in client.get(path).text


def test_a_table_keeps_its_number_in_results_stored_during_its_round(table, client):
    lesson = Lesson(table, 4, table_size=2)
    lesson.order("StartRound", {"Rename": {"name": "Pupil 0", "to": "Ana"}})
    path = f"/t/{lesson.view['results']}"
    assert words(client.get(path)).count("No result yet.") == 2
    table.call(CloseRoom, lesson.view["tables"][1]["code"])
    lesson.order({"Rename": {"name": "Ana", "to": "Ben"}})
    assert re.search("Table 1 No result yet.* Table 2 Replay Void", words(client.get(path)))


def test_no_name_is_a_formula_or_markup_and_accents_survive(table, client):
    formulas, plain = ["=1+1", "+1", "-1", "@A1", "＝1"], ["Íñigo 🐟", 'a,"b"', "Ana-Li", "<script>x", "a;b"]
    made_up([*formulas, *plain, "x;=1+1;", 'x; "=1'])
    names = [row[1] for row in rows(client.get("/t/abc.csv"))[1:]]
    assert names == [*(f"'{name}" for name in formulas), *plain, "x;'=1+1;", "x;' \"=1"]
    assert "<script>x" not in client.get("/t/abc").text


def test_long_results_are_paged_by_whole_rounds_and_each_page_is_made_once(table, client, monkeypatch):
    monkeypatch.setattr(sheets, "SEATS_PER_PAGE", 8)
    monkeypatch.setattr(sheets, "render_to_string", render := Mock(wraps=sheets.render_to_string))
    made_up(["Ana", "Ben", "Cy", "Dee"], rounds=5)
    headings = {
        page: re.findall(r"<h2[^>]*>(.*?)</h2>", client.get(f"/t/abc?page={page}").text)
        for page in ("1", "2", "3", "99", "x")
    }
    assert headings["1"] == headings["x"] == ["Standings", "Round 1", "Round 2"]
    assert (headings["2"], headings["3"], headings["99"]) == (["Round 3", "Round 4"], ["Round 5"], ["Round 5"])
    assert render.call_count == 3
    assert "Standings · Rounds 1–2 Rounds 3–4 Round 5" in words(client.get("/t/abc"))
    assert "Repetición" in client.get("/t/abc", headers={"Accept-Language": "es"}).text


@pytest.mark.parametrize("path", ["/t/abc", "/t/abc.csv", "/t/abc/delete"])
def test_deleted_results_are_not_served_from_a_cache(table, client, path):
    tournament = made_up(["Ana", "Ben"])
    assert client.get(path).status_code == 200
    tournament.delete()
    assert client.get(path).status_code == 404
