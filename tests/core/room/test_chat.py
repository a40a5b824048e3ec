import pytest

from lobby.core.limits import CHAT_RATE, KEPT_EVENTS


def say(text):
    return {"Say": {"text": text}}


def lines(guest):
    return [(said["name"], said["text"]) for said in guest.told("said")]


def test_a_reload_gets_back_what_was_said_since_entering_and_nothing_earlier(table):
    ana, ben = table.room()
    ana.must(say("before"))
    cy = table.guest("Cy")
    cy.must({"JoinLobby": ana.code})
    ben.must(say("  <b>after</b>\u202e\n"))
    assert lines(cy) == lines(cy.second_tab()) == [("Ben", "<b>after</b>")]


def test_a_leavers_lines_stay_without_their_name(table):
    ana, ben = table.room()
    ana.must(say("one"))
    ben.must(say("two"))
    ben.must("LeaveLobby")
    assert lines(ana.second_tab()) == [("Ana", "one"), (None, "two")]


def test_chat_outlasts_the_events_around_it(table):
    ana, ben = table.room()
    ana.must(say("hello"))
    for _ in range(KEPT_EVENTS):
        ben.must({"SetReady": True})
    assert lines(ben.second_tab()) == [("Ana", "hello")]


@pytest.mark.parametrize(
    ("chat", "body", "code"),
    [
        ("off", {"Say": {"phrase": "hello"}}, "chat_off"),
        ("phrases", say("meet me at six"), "phrases_only"),
        ("phrases", say("good  GAME"), None),
        ("phrases", {"Say": {"phrase": "good_game", "text": "smuggled"}}, None),
        ("free", say("\u200b "), "empty_message"),
        ("free", say("x" * 201), "message_too_long"),
        ("free", say("👩‍👩‍👧‍👦" * 81), "message_too_long"),
        ("free", say(" " * 2000 + "x"), "message_too_long"),
    ],
)
def test_what_may_be_said_is_the_rooms_choice(table, chat, body, code):
    ana, ben = table.room(chat=chat)
    assert ana.do(body) == code
    assert lines(ben) == ([] if code else [("Ana", "Good game!")])


def test_a_chatterbox_has_to_wait_and_can_then_retry_under_the_same_id(table):
    ana, ben = table.room()
    for _ in range(CHAT_RATE.burst):
        ana.must(say("hi"))
    assert ana.do(say("again"), "id") == "rate_limited"
    ben.must(say("hush"))
    table.wait(1 / CHAT_RATE.per_second)
    assert ana.do(say("again"), "id") is None


def test_changing_animals_is_held_to_the_same_rate(table):
    (ana,) = table.room(1)
    answers = [ana.do({"SetAvatar": "fox"}) for _ in range(CHAT_RATE.burst + 1)]
    assert answers == [None] * CHAT_RATE.burst + ["rate_limited"]
