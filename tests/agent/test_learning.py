"""The PettingZoo environment, its adapter, and the examples in docs/learning.md."""

import re
import shlex
import subprocess
import sys
from random import Random

import msgspec
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test

from game.record import replay
from game.rules import PRESETS, Rules
from lobby.agent.learning import WANTED, action_of, as_strategy, ask_of, env, observe, unpack
from tests.support.server import PATIENCE_SECONDS, ROOT, environment

HOUSE_RULES = {
    "book_size": 2,
    "ranks": 6,
    "lucky_draw": False,
    "refill": 7,
    "after_miss": "asked",
    "ends": "first_out",
    "opener": "first_seat",
    "ask_for": "card",
    "pond": False,
}
TABLES = [
    *({"rules": preset, "players": 2 + number} for number, preset in enumerate(PRESETS)),
    {"players": 6, **HOUSE_RULES},
    {"players": 3, "ask_for": "card", "ranks": 6},
]
every_table = pytest.mark.parametrize("options", TABLES, ids=str)


def examples(language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs/learning.md").read_text(), re.DOTALL)


def turns(table, seed, most=120):
    """Plays at random, and stops before each ask with the agent and its observation."""
    rng = Random(seed)
    table.reset(seed=seed)
    for agent in table.agent_iter(most):
        observation, _, terminated, _, _ = table.last()
        if terminated:
            return
        yield agent, observation
        table.step(rng.choice(np.flatnonzero(observation["action_mask"])))


# Any environment with an action mask gets these two, unless PettingZoo lists it as one of its own.
@pytest.mark.filterwarnings("error", "ignore:Observation space for each agent", "ignore:Observation is not a NumPy")
@every_table
def test_pettingzoo_s_own_tests_pass(options):
    api_test(env(**options), num_cycles=60)
    seed_test(lambda: env(**options), num_cycles=20)


@pytest.mark.parametrize("option", Rules.__struct_fields__)
def test_every_house_rule_is_played_and_observed(option):
    usual, changed = env(players=3), env(players=3, **{option: HOUSE_RULES[option]})
    for table in usual, changed:
        table.reset(seed=0)
        table.reset()
    assert getattr(changed.view("player_0").rules, option) == HOUSE_RULES[option]
    if option == "opener":
        assert (usual.agent_selection, changed.agent_selection) == ("player_1", "player_0")
    else:
        before, after = (unpack(table.last()[0]["observation"])["rules"] for table in (usual, changed))
        assert (before != after).sum() == 1


@every_table
def test_the_mask_is_the_legal_asks_and_the_adapter_sees_what_the_environment_shows(options):
    table, given = env(**options), []

    def policy(observation):
        given.append(observation)
        return observation["action_mask"].argmax()

    for agent, observation in turns(table, 1, most=40):
        view = table.view(agent)
        actions = np.flatnonzero(observation["action_mask"])
        assert sorted(ask_of(action, view) for action in actions) == sorted(view.legal_asks())
        assert action_of(as_strategy(policy)(view), view) == actions[0]
        assert all(np.array_equal(given[-1][key], observation[key]) for key in observation)
        assert not any(table.observe(other)["action_mask"].any() for other in table.agents if other != agent)
    assert given


@every_table
def test_an_observation_is_true_of_the_hands_and_unchanged_by_moving_hidden_cards(options):
    table = env(**options)
    for agent, observation in turns(table, 2, most=40):
        game, seat, seen = table.unwrapped._game, table.view(agent).seat, unpack(observation["observation"])
        for place in game.seats:
            hand = game.hands[(seat + place) % len(game.seats)]
            held = np.array(
                [sum(card.startswith(each) for card in hand) / (4 if len(each) == 1 else 1) for each in WANTED]
            )
            assert place or np.array_equal(seen["hand"], held)
            assert (seen["holds"][place] <= held).all()
            assert not (seen["lacks"][place] * held).any()

        hands, pond = game.hands, game.pond
        game.hands = [hand if other == seat else ["AS"] * len(hand) for other, hand in enumerate(hands)]
        game.pond = ["AS"] * len(pond)
        assert np.array_equal(table.observe(agent)["observation"], observation["observation"])
        game.hands, game.pond = hands, pond


def test_after_missed_events_nothing_is_claimed_about_the_hands():
    table = env()
    *_, (agent, _) = turns(table, 0, most=20)
    view = table.view(agent)
    assert unpack(observe(view)["observation"])["holds"].any()
    seen = unpack(observe(msgspec.structs.replace(view, history=view.history[9:]))["observation"])
    assert not seen["holds"].any()
    assert not seen["lacks"].any()


@pytest.mark.parametrize("players", [2, 4])
def test_the_rewards_go_to_the_winners_and_add_up_to_nothing(players):
    table, winner_counts = env(players=players, rules="little", render_mode="ansi"), set()
    for seed in range(20):
        assert all(not any(table.rewards.values()) for _ in turns(table, seed))
        winners, rewards = replay(table.record()).winners(), list(table.rewards.values())
        assert sum(rewards) == pytest.approx(0)
        assert [seat for seat, reward in enumerate(rewards) if reward == max(rewards)] == winners
        assert (max(rewards) == 1) == (len(winners) == 1)
        winner_counts.add(len(winners))
    assert winner_counts >= {1, 2}
    assert "Every book is made." in table.render()


def test_a_masked_action_is_refused_and_changes_nothing():
    table = env()
    table.reset(seed=0)
    for action in int(table.last()[0]["action_mask"].argmin()), -1, 10_000, None:
        with pytest.raises(ValueError, match=r"masked|can't be None"):
            table.step(action)
    assert table.record().moves == []


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"players": 7}, "not 7"),
        ({"rules": "poker"}, "not a preset"),
        ({"ranks": 3}, ">= 6"),
        ({"jokers": 2}, "jokers"),
    ],
)
def test_bad_options_get_a_clear_error(options, complaint):
    with pytest.raises(ValueError, match=complaint):
        env(**options)


def test_the_example_trains_and_then_plays_in_the_league_and_on_a_server(server, tmp_path):
    (tmp_path / "learner.py").write_text(examples("python")[0])
    programs = {"python": [sys.executable], "gofish": [sys.executable, ROOT / "manage.py"]}
    printed = []
    for line in examples("sh")[1].replace("http://127.0.0.1:9001", server.url).splitlines():
        program, *arguments = shlex.split(re.sub(r" \d000\b", " 20", line))
        options = {"cwd": tmp_path, "env": environment(data_dir=tmp_path / "data"), "timeout": PATIENCE_SECONDS}
        printed.append(subprocess.check_output([*programs[program], *arguments], text=True, **options))

    assert np.load(tmp_path / "weights.npy").all()
    assert re.search(r"learner .* 20 +0\n", printed[1])
    assert re.search(r"You have won [01] of 1\.\n$", printed[2])


@pytest.fixture
def one_seat():
    names = {}
    exec(examples("python")[1], names)
    return names["OneSeat"]


@pytest.mark.filterwarnings("error")
def test_the_gymnasium_wrapper_passes_gymnasium_s_checker_and_forfeits_an_illegal_ask(one_seat):
    seat = one_seat(players=2)
    check_env(seat, skip_render_check=True)
    seat.reset(seed=0)
    assert seat.step(seat.action_masks().argmin())[1:3] == (-1, True)


def test_the_gymnasium_wrapper_plays_whole_games_and_rewards_the_learner_s_result(one_seat):
    seat, rewards = one_seat(ranks=7), set()
    for seed in range(12):
        seat.reset(seed=seed)
        over = False
        while not over:
            _, reward, over, _, _ = seat.step(seat.action_masks().argmax())
        game = replay(seat.table.record())
        assert game.active is None
        assert reward == (1 if game.winners() == [0] else -1)
        rewards.add(reward)
    assert rewards == {1, -1}


def test_the_gymnasium_wrapper_deals_again_if_a_game_ends_before_the_learner_s_turn(one_seat):
    seat = one_seat(players=6, ranks=6, ends="first_out")
    for seed in 0, *[None] * 12:
        seat.reset(seed=seed)
        assert seat.action_masks().any()
