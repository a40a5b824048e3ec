"""What the private link and the results are good for once a tournament has closed."""

from lobby.core.messages import CloseRoom
from tests.people.in_process import words
from tests.support.tournament import Lesson
from tests.web.tournaments.test_page_and_csv import rows


def test_only_its_key_leads_from_its_code_to_its_results(table, client):
    lesson = Lesson(table, 2)
    lesson.order("StartRound", "EndTournament")
    key, results = lesson.view["key"], lesson.view["results"]
    table.wait(3601)
    found = [client.post(f"/r/{lesson.code}/results", {"key": each}) for each in (key, "", "é")]
    assert [(each.status_code, each.json()) for each in found] == [(200, {"results": results}), (404, {}), (404, {})]


def test_the_organiser_can_still_choose_which_rounds_count(table, client):
    lesson = Lesson(table, 4)
    lesson.play_round()
    path, key = f"/t/{lesson.view['results']}", lesson.view["key"]
    first = lesson.points()
    lesson.play_round()
    both = rows(client.get(f"{path}.csv"))
    assert "still open" in words(client.post(f"{path}/rounds", {"key": key}))
    table.call(CloseRoom, lesson.code)
    assert client.post(f"{path}/rounds", {"key": "wrong"}).status_code == 403
    assert rows(client.get(f"{path}.csv")) == both

    page = words(client.post(f"{path}/rounds", {"key": key, "counts": ["1"]}, follow=True))
    assert ("Round 2 Not counted" in page, "Round 1 Not counted" in page) == (True, False)
    counted = [
        (name, int(points), games, last) for _, name, points, _, games, _, last in rows(client.get(f"{path}.csv"))[1:]
    ]
    assert sorted(counted) == sorted((name, points, "1", "") for name, points in first.items())
    assert client.get(f"{path}/rounds").text.count(" checked") == 1
    client.post(f"{path}/rounds", {"key": key, "counts": ["1", "2"]})
    assert sorted(rows(client.get(f"{path}.csv"))) == sorted(both)
