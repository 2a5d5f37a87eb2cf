import numpy as np
import pytest

from mafiazoo.envs import parallel_env
from mafiazoo.envs.rllib import RLlibEnv
from mafiazoo.rules import BUILT_IN, Game, IllegalMove, SetupError
from support.tokens import frozen, pick, token

NIGHT = {"player_0": 4, "player_1": 3, "player_2": 0}


@pytest.fixture
def table():
    game = Game("finnish", 0, deal=["mafia", "angel", "sheriff", "villager", "villager"])
    table = parallel_env(game.rules)
    table.reset(options={"game": game})
    return table


def test_a_night_is_one_step_and_idle_agents_are_ignored(table):
    observations, rewards, terminated, truncated, infos = table.step(NIGHT | {"player_3": 0})
    assert table.game.status == ["alive"] * 4 + ["dead"]
    assert list(observations) == table.agents == table.possible_agents
    assert not any([*rewards.values(), *terminated.values(), *truncated.values(), *infos.values()])
    assert np.flatnonzero(observations["player_4"]["action_mask"]).tolist() == [token(table, "pass")]


def test_a_refused_batch_changes_nothing(table):
    before = [frozen(table.observe(agent)) for agent in table.agents]
    for call, actions, error, cause in (
        (table.step, NIGHT | {"player_2": 2}, IllegalMove, "player_2's mask"),
        (table.step, {"player_0": 4}, IllegalMove, "no action for player_1, player_2"),
        (table.step, NIGHT | {"Ann": 1}, SetupError, "unknown agent"),
        (
            table.step_text,
            {"player_0": "kill 4", "player_1": "save 3", "player_2": "check 2"},
            IllegalMove,
            "FI-5",
        ),
    ):
        with pytest.raises(error, match=cause):
            call(actions)
    assert [frozen(table.observe(agent)) for agent in table.agents] == before
    assert not table.game.history


def test_whole_moves_play_any_batch_in_one_step(table):
    table.step_text({"player_0": "kill 4", "player_1": "save 3", "player_2": "check 0"})
    notes = dict.fromkeys(table.agents[:4], "pass") | {"player_2": "note 1; report 0 mafia: trust me"}
    table.step_text(notes)
    assert table.game.topic.id == "speech"
    assert ["trust me" in table.text_view(agent) for agent in table.agents] == [
        False,
        True,
        True,
        False,
        False,
    ]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_secret_batch_takes_as_many_steps_whether_or_not_anyone_acts(ruleset):
    lengths = {}
    for keen in (False, True):
        table, rng = parallel_env(ruleset, max_days=1 + (ruleset != "polish-full")), np.random.default_rng(0)
        seen, _ = table.reset(seed=keen + 0)
        stop = token(table, "pass")
        while table.agents:
            topic, batch, steps = table.game.topic, table.game.batch, 0
            acts = keen and (topic.secret or topic.id in ("notes", "whispers"))
            while table.agents and table.game.batch == batch:
                actions = {
                    a: stop if s["action_mask"][stop] and not acts else pick(s, rng) for a, s in seen.items()
                }
                seen, steps = table.step(actions)[0], steps + 1
            if topic.secret or topic.id in ("notes", "whispers"):
                lengths.setdefault(topic.id, set()).add(steps)
    assert all(len(found) == 1 for found in lengths.values())
    assert lengths or ruleset == "mini"


def test_rllib_observes_those_who_must_act_and_pays_everyone_at_the_end():
    table, rng = RLlibEnv({"ruleset": "finnish", "players": 5}), np.random.default_rng(0)
    seen, _ = table.reset(seed=0)
    table.step(dict.fromkeys(seen, token(table.table, "claim")))
    assert {move.verb for _, move in table.table.game.history} == {"forfeit"}
    seen, _ = table.reset(seed=0)
    assert sorted(table.table.view(agent).role for agent in seen) == ["angel", "mafia", "sheriff"]
    terminated = {"__all__": False}
    while not terminated["__all__"]:
        for agent, observation in seen.items():
            assert observation in table.observation_spaces[agent] and observation["action_mask"].sum() > 1
        seen, rewards, terminated, truncated, _ = table.step({a: pick(s, rng) for a, s in seen.items()})
    assert list(seen) == table.possible_agents and not any(truncated.values())
    assert sorted(rewards.values()) in ([-1, 1, 1, 1, 1], [-1, -1, -1, -1, 1])
    with pytest.raises(IllegalMove, match="call reset"):
        table.step({})


def test_rllib_declares_the_format_that_it_gives_or_refuses_it():
    table = RLlibEnv({"ruleset": "mini", "version": 1, "dtype": "uint8"})
    seen, _ = table.reset(seed=0)
    assert seen and all(observation in table.observation_spaces[agent] for agent, observation in seen.items())
    for form in ({"events": 4}, {"flat": True}):
        with pytest.raises(SetupError, match="no events and no flat form"):
            RLlibEnv(form)
