import numpy as np
import pytest

from mafiazoo.envs import env
from mafiazoo.rules import Game, IllegalMove, MalformedMove, SetupError
from support.tokens import frozen, play_aec, token

DEAL = ["mafia", "angel", "sheriff", "villager", "villager"]


def dealt(deal=DEAL, options=None, **settings):
    game = Game("finnish", 0, deal=deal, **options or {})
    table = env(game.rules, **settings)
    table.reset(options={"game": game})
    return table


def legal(table):
    return np.flatnonzero(table.last()[0]["action_mask"]).tolist()


def test_a_seed_deals_the_same_game_as_the_engine_and_begins_a_series():
    one, other = env("finnish"), env("finnish")
    for table in (one, other):
        table.reset(seed=7)
        assert table.game.roles == Game("finnish", 7).roles
        table.reset()
    assert one.game.seed == other.game.seed != 7


def test_nothing_survives_a_reset():
    used, fresh = env("finnish", shaping=1), env("finnish", shaping=1)
    play_aec(used, 0, steps=41)
    for table in (used, fresh):
        table.reset(seed=1)
    assert play_aec(used, 1, steps=60) == play_aec(fresh, 1, steps=60)


def test_masks_at_night():
    table, masks = dealt(), []
    for _ in DEAL:
        masks.append(legal(table))
        table.step(masks[-1][0])
    rest = [token(table, "pass")]
    assert masks == [[1, 2, 3, 4], [0, 2, 3, 4], [0, 1, 3, 4], rest, rest]


def test_the_order_of_turns_shows_neither_roles_nor_the_length_of_a_note():
    def turns(deal, moves):
        table, seen = dealt(deal), []
        for move in moves:
            mover, tokens = table.agent_selection, iter(move)
            while table.agent_selection == mover:
                seen.append(mover)
                table.step(token(table, next(tokens, "pass")))
        return seen

    wordy = [1, "report", 2, "mafia", "report", 3, "town"]
    first = turns(DEAL, [[4], [3], [0], [], [], wordy, []])
    assert first == turns(
        ["villager", "villager", "sheriff", "mafia", "angel"], [[], [], [0], [4], [1], [], [2]]
    )
    assert first[4:] == ["player_4", *["player_0"] * 7, *["player_1"] * 7]


def test_without_decoys_every_step_is_a_choice():
    table = env("finnish", decoys=False)
    table.reset(seed=0)
    while not table.game.outcome:
        assert len(legal(table)) > 1
        table.step(legal(table)[0])


def test_the_dead_stay_and_all_end_together_with_their_sides_reward():
    table = dealt(options={"rounds": 0}, decoys=False)
    for move in [
        "kill 4",
        "save 3",
        "check 0",
        "nominate 1 2",
        "nominate 0 2",
        "nominate 0 1",
        "nominate 0 2",
    ]:
        table.step_text(move)
        assert len(table.agents) == 5 and not any([*table.terminations.values(), *table.rewards.values()])
    for move in ["pass", "pass", "vote 0", "vote 0"]:
        table.step_text(move)
    assert all(table.terminations.values())
    assert [reward for *_, reward in play_aec(table, 0)] == [-1, 1, 1, 1, 1]
    for call in (table.last, lambda: table.step(None), lambda: table.step_text("pass")):
        with pytest.raises(IllegalMove, match="the game is over"):
            call()


def test_the_last_day_truncates():
    table = env("plain", players=9, max_days=1, mafia=2, first="day")
    table.reset(seed=0)
    while not table.game.outcome:
        table.step(legal(table)[0])
    assert all(table.truncations.values()) and not any(
        [*table.terminations.values(), *table.rewards.values()]
    )
    with pytest.raises(IllegalMove, match="step with None"):
        table.step(0)


@pytest.mark.parametrize("action", [0, 99, -1, None, "kill 2", 2.0, True, [1, 2], np.array([1, 2])], ids=repr)
def test_an_illegal_action_names_the_legal_ones_and_changes_nothing(action):
    table = dealt()
    before = frozen(table.last()[0])
    with pytest.raises(IllegalMove, match=r"player_0's mask; choose from 1 \(player_1\), 2"):
        table.step(action)
    assert (table.agent_selection, frozen(table.last()[0]), table.game.history) == ("player_0", before, [])


@pytest.mark.parametrize("action", [2, np.int64(2), np.uint8(2), np.array(2), np.array([2])], ids=repr)
def test_numpy_integers_are_actions(action):
    table = dealt()
    table.step(action)
    assert repr(table.game.history[0][1].args) == "(2,)"


def test_a_lenient_environment_forfeits():
    table = dealt(illegal="forfeit")
    table.step(0)
    assert table.game.history[0][1].verb == "forfeit"


def test_free_text_goes_through_the_text_methods_alone():
    tables = [dealt(decoys=False, render_mode="ansi") for _ in range(2)]
    for table, words in zip(tables, ("meet me at dusk", "something else"), strict=True):
        for move in ["kill 4", "save 3", "check 0", f"note 1: {words}", "pass", "pass", "pass"]:
            table.step_text(move)
        table.step_text("say accuse 2: I never trusted Cy")
    table = tables[0]
    assert "meet me at dusk" in table.text_view("player_1")
    assert "meet me at dusk" not in table.text_view("player_2") + table.render()
    assert "I never trusted Cy" in table.text_view("player_2") and "I never trusted Cy" in table.render()
    assert frozen(table.observe("player_1")) == frozen(tables[1].observe("player_1"))
    assert not any(table.infos.values())


def test_a_refused_text_move_keeps_the_tokens_so_far():
    table = dealt(decoys=False)
    for action in (4, 3, 0, 1):
        table.step(action)
    before = frozen(table.last()[0])
    for move, error in (("vote 2", IllegalMove), ("dance", MalformedMove)):
        with pytest.raises(error):
            table.step_text(move)
    assert frozen(table.last()[0]) == before


def test_human_rendering_prints_each_public_line_once(capsys):
    table = dealt(render_mode="human", decoys=False)
    for move in ["kill 4", "save 3", "check 0", *["pass"] * 4, "say: hi\x1b[2J"]:
        table.step_text(move)
    shown = capsys.readouterr().out
    assert shown.count("Ed was killed") == 1 and "\x1b" not in shown and "mafia" not in shown


def test_a_rotated_seat_sees_itself_first_wherever_it_sits():
    seen = []
    for shift in (0, 2):
        table = dealt(np.roll(DEAL, shift).tolist(), rotate=True, decoys=False)
        while table.game.period == 0:
            table.step({"mafia": 3, "angel": 1, "sheriff": 3}[table.view(table.agent_selection).role])
        assert table.game.status[(3 + shift) % 5] == "dead"
        seen.append(table.features(table.observe(f"player_{2 + shift}")["observation"]))
        assert seen[-1]["seat"].argmax() == 0 and seen[-1]["finding"].any(1).argmax() == 3
    assert all(np.array_equal(seen[0][name], seen[1][name]) for name in seen[0])


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"ruleset": "finish"}, "did you mean 'finnish'"),
        ({"playres": 7}, "unknown option 'playres'"),
        ({"players": 5, "mafia": 3}, "impossible"),
        ({"render_mode": "rgb_array"}, "render_mode"),
        ({"illegal": "ignore"}, "illegal is"),
        ({"shaping": "yes"}, "shaping is"),
    ],
)
def test_bad_settings(settings, cause):
    with pytest.raises(SetupError, match=cause):
        env(**settings)


def test_an_unknown_agent():
    with pytest.raises(SetupError, match="unknown agent 'player_9'"):
        env().observe("player_9")
