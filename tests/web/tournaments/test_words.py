"""What a quiz leaves behind: the organiser's table of words, and each game's own entries."""

import csv
import io
import json

from lobby.models import Tournament
from tests.people.in_process import words
from tests.support.tournament import Lesson
from tests.support.web import props
from tests.support.word_decks import answer, deck_of

AWKWARD = deck_of([["=1+1", "<b>two</b>"], ["-é", "a;@b"], *([word, word.upper()] for word in "wxyz")])


def test_the_organiser_gets_the_missed_words_as_a_table_and_a_csv(table, client):
    lesson = Lesson(table, 2, {"deck": AWKWARD, "quiz": "pick"}, name="Friday")
    path, missed = f"/t/{lesson.view['results']}", {}
    assert client.get(f"{path}/words.csv").content.decode("utf-8-sig") == "word,answer,missed,asked,players\r\n"
    lesson.order("StartRound")
    while mover := next((each for each in lesson.entrants if each.playing and each.to_move), None):
        for wanted in mover.game["legal"]["ranks"]:
            mover.must(answer(mover, "no idea", wanted))
            word = mover.game["word_deck"]["entries"]["234567".index(wanted)][0]
            missed[word] = missed.get(word, 0) + 1
        mover.ask_anything()

    page, file = client.get(path), client.get(f"{path}/words.csv")
    assert f"=1+1 &lt;b&gt;two&lt;/b&gt; {missed['=1+1']} {missed['=1+1']} " in words(page)
    assert f'href="{path}/words.csv"' in page.text
    assert "-friday-words.csv" in file["Content-Disposition"]
    rows = {row["word"]: row for row in csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))}
    assert [int(row["missed"]) for row in rows.values()] == sorted(missed.values(), reverse=True)
    assert (rows["'=1+1"]["answer"], rows["'-é"]["answer"]) == ("<b>two</b>", "a;'@b")


def test_results_that_were_stored_with_a_row_for_each_side_show_one(table, client):
    results = Lesson(table, 2).view["results"]
    fields = ("word", "answer", "asked", "missed", "players")
    rows = [("cat", "gato", 9, 4, 1), ("dog", "perro", 5, 3, 2), ("perro", "dog", 4, 2, 1)]
    stored = json.loads(Tournament.objects.get().results)
    stored["words"] = [dict(zip(fields, row, strict=True)) for row in rows]
    Tournament.objects.update(results=json.dumps(stored))
    lines = client.get(f"/t/{results}/words.csv").content.decode("utf-8-sig").split()
    assert lines[1:] == ['"dog","perro",5,9,2', '"cat","gato",4,9,1']


def test_a_tournament_with_no_quiz_has_no_table_of_words(table, client):
    lesson = Lesson(table, 2, {"deck": AWKWARD})
    lesson.play_round()
    assert "words.csv" not in client.get(f"/t/{lesson.view['results']}").text


def test_a_finished_game_keeps_its_entries_when_its_room_takes_another_deck(table, client):
    ana, ben = table.room(deck=AWKWARD, flipped=True)
    ana.must("StartGame")
    table.play_out(ana, ben)
    ana.must({"Configure": {"deck": deck_of("abcdef")}})
    page = client.get(f"/g/{ana.game['result']['replay']}").text
    playback = props(page, "ReplayPage")["playback"]
    assert playback["deck"]["word_deck"] == ana.game["word_deck"]
    assert ["<b>two</b>", "=1+1"] in ana.game["word_deck"]["entries"]
    assert "<b>two" not in page
