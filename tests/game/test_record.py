"""Game records: checking them against the rules, `gofish replay`, and transcripts."""

import hashlib
import json
from io import StringIO
from random import Random

import msgspec
import pytest
from django.core.management import CommandError, call_command

from game.engine import Game
from game.record import Record, RecordError, record_of, replay
from game.rules import PRESETS
from game.transcript import transcript
from tests.support.decks import ask_at_random, shuffled, stacked
from tests.support.server import gofish


@pytest.fixture
def record():
    rng = Random(1)
    game = Game(PRESETS["classic"], 2, shuffled(PRESETS["classic"], rng))
    while not game.ending:
        ask_at_random(game, rng)
    return json.loads(msgspec.json.encode(record_of(game, ["Ana", "Ben"], "salt")))


def run_replay(tmp_path, data, *options):
    path, out = tmp_path / "games.json", StringIO()
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    call_command("replay", path, *options, stdout=out, stderr=out)
    return out.getvalue()


def test_the_seal_is_the_sha256_of_the_salt_and_the_deck(record):
    assert record["seal"] == hashlib.sha256(f"salt {record['deck']}".encode()).hexdigest()


@pytest.mark.parametrize(
    ("tamper", "complaint"),
    [
        (lambda r: r["moves"][4].__setitem__(3, 9), "move 5: it catches"),
        (lambda r: r["moves"][0].__setitem__(0, 1), "move 1: not your turn"),
        (lambda r: r["moves"].append(r["moves"][-1]), "already over"),
        (lambda r: r["moves"].pop(), "isn't over"),
        (lambda r: r.update(deck=r["deck"][3:]), "the deal: the deck must hold"),
        (lambda r: r.update(salt="pepper"), "the seal"),
        (lambda r: r["result"]["books"].reverse(), "the books are"),
        (lambda r: r["result"].update(winners=[0, 1]), "the winners are"),
        (lambda r: r["result"].update(reason="first_out"), "ends by all_books"),
        (lambda r: r["result"].update(leavers=r["result"]["winners"]), "the winners are"),
        (lambda r: r["result"].update(leavers=[1, 1]), "the (leavers|winners) are"),
        (lambda r: r["result"].update(leavers=[7]), "can't be the leavers"),
        (lambda r: r["result"].update(removed=[0]), "can't be the leavers"),
        (lambda r: r.update(last_round=9999), "can't be called after 9999 asks"),
        (lambda r: r.update(last_round=-1), "can't be called after -1 asks"),
    ],
)
def test_a_record_that_disagrees_is_refused_with_the_place(record, tamper, complaint):
    tamper(record)
    with pytest.raises(RecordError, match=complaint):
        replay(msgspec.convert(record, Record))


@pytest.mark.parametrize(
    "save",
    [
        lambda r: f"{json.dumps(r)}\n{json.dumps(r)}\n",
        lambda r: json.dumps([r, r], indent=2),
        lambda r: json.dumps([{key.title(): value for key, value in r.items()}] * 2),
        lambda r: f"\r\n{json.dumps(r, indent=2)}\r\n\r\n{json.dumps(r)}",
        lambda r: f"{json.dumps(r)}\n{json.dumps(r)}".encode("utf-8-sig"),
        lambda r: f"{json.dumps(r)}\r\n{json.dumps(r)}".encode("utf-16"),
    ],
)
def test_replay_prints_a_line_for_each_record_however_the_file_was_saved(tmp_path, record, save):
    lines = run_replay(tmp_path, save(record), "--json").splitlines()
    assert [json.loads(line) for line in lines] == [{key: record["result"][key] for key in ("books", "winners")}] * 2


def test_replay_can_take_one_record_of_a_file(tmp_path, record):
    data = json.dumps([{}, record]).encode()
    assert len(run_replay(tmp_path, data, "--game=2").splitlines()) == 1
    with pytest.raises(CommandError, match="1 of 1 refused"):
        run_replay(tmp_path, data, "--open")
    for number in 0, 3:
        with pytest.raises(CommandError, match=f"there is no game {number}: the file holds 2"):
            run_replay(tmp_path, data, "--open", f"--game={number}")


def test_replay_works_out_the_result_when_the_record_has_none(tmp_path, record):
    result = record.pop("result")
    assert json.loads(run_replay(tmp_path, json.dumps(record), "--json"))["winners"] == result["winners"]


def test_replay_keeps_names_from_reaching_the_terminal_as_escapes(tmp_path, record):
    printed = run_replay(tmp_path, json.dumps(record | {"players": ["\x1b[2JAna", "Ben"]}))
    assert "\x1b" not in printed
    assert "The seal matches." in printed


def with_a_lone_surrogate(value):
    """A copy for each key and each string in it."""
    if isinstance(value, str):
        yield value + "\ud800"
    elif isinstance(value, list):
        for at, item in enumerate(value[:2]):
            yield from ([*value[:at], changed, *value[at + 1 :]] for changed in with_a_lone_surrogate(item))
    elif isinstance(value, dict):
        yield value | {"\ud800": 1}
        for key, item in value.items():
            yield from (value | {key: changed} for changed in with_a_lone_surrogate(item))


def test_replay_refuses_a_lone_surrogate_in_any_field(tmp_path, record):
    path, complaints = tmp_path / "games.json", StringIO()
    bad = [*with_a_lone_surrogate(record), record | {"salt": "\ud800", "seal": None}]
    path.write_text(json.dumps([*bad, record]))
    with pytest.raises(CommandError, match=f"{len(bad)} of {len(bad) + 1} refused"):
        call_command("replay", path, stdout=StringIO(), stderr=complaints)
    assert complaints.getvalue().count(r"it holds '\ud800', which is only half of a character") == len(bad)


@pytest.mark.parametrize("part", ["🇪", "\u0315\u0316"], ids=["flag letters", "marks out of order"])
def test_replay_finishes_a_name_that_would_take_many_minutes_in_quadratic_time(record, part):
    done = gofish("replay", "-", stdin=json.dumps(record | {"players": ["Ana" + part * 1_000_000, "Ben"]}))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("data", "complaint"), [("", "no record"), ("{", "not JSON"), ('{"format": 2}', "1 of 1 refused")]
)
def test_replay_says_what_is_wrong_with_a_file(tmp_path, data, complaint):
    with pytest.raises(CommandError, match=complaint):
        run_replay(tmp_path, data)


@pytest.mark.parametrize(
    ("key", "true_result_too", "complaint"),
    [("Result", False, "1 of 1 refused"), ("results", True, "1 of 1 refused"), ("RESULT", True, "twice")],
)
def test_replay_lets_no_false_result_through_under_another_key(tmp_path, record, key, true_result_too, complaint):
    result = record["result"] if true_result_too else record.pop("result")
    with pytest.raises(CommandError, match=complaint):
        run_replay(tmp_path, json.dumps({key: result | {"winners": [0, 1]}} | record))


def test_replay_names_the_place_of_a_bad_record_in_an_array(tmp_path, record):
    path, complaints = tmp_path / "games.json", StringIO()
    path.write_text(json.dumps([record, record | {"first": 1}]))
    with pytest.raises(CommandError, match="1 of 2 refused"):
        call_command("replay", path, stdout=StringIO(), stderr=complaints)
    assert "place 2 of the array at line 1" in complaints.getvalue()


def test_a_transcript_marks_where_the_last_round_was_called():
    game = Game(PRESETS["standard"], 2, stacked("6C 6D 6H 2C 3C 4C 5C", "6S 7C 8C 9C TC JC QC", "2D AS"))
    game.ask(0, 1, "6")
    game.call_last_round()
    game.ask(0, 1, "2")
    lines = transcript(record_of(game, ["Ana", "Ben"]))
    assert [line for line in lines if "last round" in line] == [lines[2]]
    assert lines[2].startswith("2. (The last round is called.) Ana asks")


def test_a_transcript_tells_each_ask():
    game = Game(PRESETS["standard"], 2, stacked("6C 6D 6H 2C 3C 4C 5C", "6S 7C 8C 9C TC JC QC", "2D AS"))
    for rank in "622":
        game.ask(0, 1, rank)
    game.stop([0])
    assert transcript(record_of(game, ["Ana", "Ben"])) == [
        "7 cards each to Ana, Ben.",
        "1. Ana asks Ben for Sixes and gets 1. Ana lays down the Sixes.",
        "2. Ana asks Ben for Twos. Go Fish! Ana draws 2D, a lucky draw.",
        "3. Ana asks Ben for Twos. Go Fish! Ana draws AS.",
        "A player left, so the game is scored as it stands. Books: Ana 1 (left), Ben 0. Ben wins.",
    ]
