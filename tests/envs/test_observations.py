"""The observations of `-v1`, and the forms that an observation can take."""

import gymnasium
import numpy as np
import pettingzoo
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test
from pettingzoo.utils import OrderEnforcingWrapper

from mafiazoo.envs import env, parallel_env, single_seat_env, vector_env
from mafiazoo.envs.encoding.history import KINDS, EventTable
from mafiazoo.rules import BUILT_IN, SetupError
from support.tokens import pick

pytestmark = pytest.mark.filterwarnings("ignore:(Observation|Action mask|The (maximum|minimum) observation)")


def after(moves, ruleset="plain", **settings):
    """A table of `plain` at which seats 0, 1, 2 and so on have spoken, round after round."""
    options = {"first": "day", "players": 3, "rounds": 3} if ruleset == "plain" else {}
    table = env(ruleset, **options, **{"version": 1, **settings})
    table.reset(seed=0)
    for move in moves:
        table.step_text(move)
    return table


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("intend 1", "intend 2"),
        ("accuse 1", "accuse 2"),
        ("accuse 1", "defend 1"),
        ("report 1 mafia", "report 1 town"),
    ],
)
def test_v1_tells_the_order_of_a_speakers_acts_where_v0_does_not(first, second):
    for version in (0, 1):
        one, other = (
            after([a, "pass", "pass", b], version=version).observe("player_1")["observation"]
            for a, b in ((first, second), (second, first))
        )
        assert np.array_equal(one, other) == (version == 0)


def test_the_latest_is_one_and_each_later_entry_halves_it():
    table = after(["claim villager; intend 1", "claim villager", "pass", "intend 2"])
    seen = table.features(table.observe("player_1")["observation"])
    assert seen["stance_order"][2, 0].tolist() == [0, 0.5, 1]
    assert seen["claim_order"].tolist() == [0.5, 1, 0] and seen["speaker_order"].tolist() == [1, 0.5, 0]


def test_silent_rounds_differ():
    table, seen = after([], "mini"), {}
    for _ in range(6):
        agent = table.agent_selection
        seen.setdefault(agent, []).append((table.last()[0]["observation"], table.information_state(agent)))
        table.step_text("pass")
    for (first, first_key), (last, last_key) in seen.values():
        assert [table.features(one)["round"].argmax() for one in (first, last)] == [0, 1]
        assert first_key != last_key


def test_the_round_begins_again_in_each_period():
    table = env("plain", version=1, players=5, mafia=1, first="day", vote="majority")
    table.reset(seed=0)
    for move in ["pass"] * 5 + [f"vote {(seat + 1) % 5}" for seat in range(5)]:
        table.step_text(move)
    assert table.game.phase == "night" and table.features(table.last()[0]["observation"])["round"][0] == 1


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_v1_begins_with_v0_and_its_compact_form_is_the_same_to_a_byte(ruleset):
    forms = ({}, {"version": 1}, {"version": 1, "dtype": np.uint8, "events": 40})
    tables, rng = [env(ruleset, decoys=False, **form) for form in forms], np.random.default_rng(0)
    for table in tables:
        table.reset(seed=1)
    for agent in tables[0].agent_iter(120):
        old, new, compact = (table.observe(agent) for table in tables)
        assert np.array_equal(new["observation"][: len(old["observation"])], old["observation"])
        assert np.abs(compact["observation"] / 255 - new["observation"]).max() < 0.002
        assert compact in tables[2].observation_space(agent)
        if tables[0].game.outcome:
            break
        action = pick(old, rng)
        for table in tables:
            table.step(action)


def test_events_are_rows_of_what_the_seat_was_told():
    table = after(["claim villager; report 2 mafia"], events=7)
    words, role = EventTable.of(table.rules).words, table.game.roles[1]
    rows = [
        (KINDS[kind], *rest, words[word]) for kind, _, *rest, word, _ in table.observe("player_1")["events"]
    ]
    assert rows == [
        ("", 0, 0, 0, ""),
        ("role", 0, 0, 2, role),
        ("side", 0, 0, 2, table.game.sides[1]),
        ("period", 1, 0, 0, "day"),
        ("speech", 1, 1, 0, "say"),
        ("claim", 1, 1, 0, "villager"),
        ("report", 1, 1, 3, "mafia"),
    ]
    turned = after(["claim villager; report 2 mafia"], events=1, rotate=True).observe("player_1")["events"]
    assert turned[0, 3:5].tolist() == [3, 2]


def test_the_information_state_holds_just_what_the_seat_knows():
    def key(moves):
        return after(moves).information_state("player_1")

    assert key(["accuse 1: Look at him."]) == key(["accuse 1: Other words."]) != key(["accuse 2"])
    # The same events, but the seat has passed before the speech in one game, and after it in the other.
    assert key(["accuse 1", "pass", "pass", "pass"]) != key(["pass", "pass", "pass", "accuse 1"])
    table, keys = env("plain", players=3, first="day"), {}
    for seed in range(30):
        table.reset(seed=seed)
        keys.setdefault(table.game.roles[0], set()).add(
            (table.information_state("player_0"), *table.game.roles)
        )
    assert len(keys["villager"]) == 2 and len({key for key, *_ in keys["villager"]}) == 1


@pytest.mark.parametrize("form", [{"events": 5, "dtype": "uint8"}, {"flat": True}])
def test_the_libraries_accept_every_form(form):
    api_test(pettingzoo.make("aec", "mafiazoo/mini-v1", **form), 100)
    lenient = {"illegal": "forfeit", **form}
    parallel_api_test(pettingzoo.make("parallel", "mafiazoo/mini-v1", **lenient), 100)
    check_env(gymnasium.make("mafiazoo/mini-v1", opponents="random", **lenient), skip_render_check=True)


def test_a_flat_observation_ends_with_its_mask():
    observations, infos = parallel_env("mini", flat=True, rotate=True).reset(seed=0)
    plain, _ = parallel_env("mini", rotate=True).reset(seed=0)
    for agent, seen in plain.items():
        assert observations[agent].tolist() == [*seen["observation"], *seen["action_mask"]]
        assert np.array_equal(infos[agent]["action_mask"], seen["action_mask"])


def test_the_mask_of_a_flat_observation_reaches_a_wrappers_info():
    table = OrderEnforcingWrapper(env("mini", flat=True))
    table.reset(seed=0)
    table.unwrapped.step_text("pass")
    for _ in table.agent_iter():
        seen, _, over, _, info = table.last()
        assert info["action_mask"].tolist() == seen[table.unwrapped.layout.size :].tolist()
        table.step(None if over else info["action_mask"].nonzero()[0][-1])


@pytest.mark.full
def test_supersuit_wraps_the_flat_form_and_its_unseeded_copies_deal_other_games():
    import supersuit

    table = supersuit.frame_stack_v1(parallel_env("finnish", version=1, flat=True, illegal="forfeit"), 2)
    games = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(table), 6)
    observations, _ = games.reset()
    assert len({game.tobytes() for game in observations.reshape(6, -1)}) > 1
    assert games.step(np.zeros(42, int))[0].shape == observations.shape


@pytest.mark.parametrize(
    "make",
    [
        lambda: env(flat=True, events=1),
        lambda: single_seat_env(flat=True, truth=True),
        lambda: vector_env(flat=True),
    ],
)
def test_what_does_not_fit_a_flat_observation_is_refused(make):
    with pytest.raises(SetupError, match="flat"):
        make()
