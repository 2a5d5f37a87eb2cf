import numpy as np
import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.play.simulation import paired_wins, play_unrecorded
from mafiazoo.rules import BUILT_IN, Act, Game, load_rules
from mafiazoo.rules.referee import referee
from support.scenes import script

DEAL = ["mafia", "angel", "sheriff", "villager", "villager", "villager", "mafia"]


def until(game, topic, seat):
    while not (game.topic.id == topic and seat in game.waiting):
        game.skip(game.waiting[0])
    return game


def speech(game, seat, seed=0):
    return make_agent("heuristic", seed).act(until(game, "speech", seat).view(seat))


def checked(target):
    game = Game("finnish", 1, deal=DEAL)
    game.submit(2, f"check {target}")
    return game


@pytest.mark.parametrize("side", ["town", "mafia"])
def test_it_beats_random_on_paired_deals(side):
    wins = np.array(paired_wins(load_rules("finnish"), side, ("heuristic", "random"), "heuristic", 60))
    gain = wins[:, 0] - wins[:, 1]
    assert gain.mean() - 2 * gain.std(ddof=1) / np.sqrt(len(gain)) > 0


def test_the_sheriff_shares_a_guilty_result_and_sits_on_a_single_clean_one():
    assert speech(checked(6), 2).acts == (Act("claim", ("sheriff",)), Act("report", (6, "mafia")))
    assert all(act.verb not in ("claim", "report") for act in speech(checked(3), 2).acts)


def test_the_town_follows_an_uncontested_sheriff():
    game = until(checked(6), "speech", 2)
    game.submit(2, "claim sheriff; report 6 mafia")
    villager = make_agent("heuristic")
    view = until(game, "nomination", 3).view(3)
    assert 6 in villager.act(view).args
    chances = villager.believe(view)
    assert (max(chances, key=chances.get), min(chances, key=chances.get)) == (6, 2)
    assert sum(chances.values()) == pytest.approx(2, abs=0.01)


def test_an_exposed_mafia_member_claims_to_be_the_sheriff():
    game = until(checked(6), "speech", 2)
    game.submit(2, "claim sheriff; report 6 mafia")
    lie = (Act("claim", ("sheriff",)), Act("report", (2, "mafia")))
    assert sum(speech(game, 6, agent_seed(seed, 6)).acts == lie for seed in range(20)) >= 14


def test_the_mafia_kill_a_claimed_sheriff_and_the_angel_saves_him():
    game = until(checked(3), "speech", 2)
    game.submit(2, "claim sheriff; report 3 villager")
    until(game, "night", 0)
    assert [str(make_agent("heuristic").act(game.view(seat))) for seat in (0, 1)] == ["kill 2", "save 2"]


def test_a_false_report_about_oneself_exposes_its_maker():
    game = until(Game("finnish", 1, deal=DEAL), "speech", 0)
    game.submit(0, "claim sheriff; report 3 mafia")
    assert make_agent("heuristic").believe(game.view(3))[0] > 0.7


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_it_plays_every_ruleset_without_a_fault(ruleset):
    rules = load_rules(ruleset)
    match = play_unrecorded(rules, ["heuristic"] * len(rules.seats), 1)
    assert (match.faults, match.game.outcome.truncated) == (0, False)


def test_a_bot_that_takes_over_in_mid_game_plays_as_one_that_was_there():
    def bots():
        return {seat: make_agent("heuristic", agent_seed(4, seat)) for seat in range(7)}

    whole, game = Match(Game("finnish", 4), bots()).play(), Game("finnish", 4)
    while Match(game, bots()).step():
        pass
    assert game.log == whole.log


def test_a_successor_claims_the_role_that_it_was_dealt():
    cast = "Bo: boss, Cy: commissar, Di: investigator, Ed: civilian, Fay: civilian, Gus: civilian"
    mob = dict.fromkeys(("Bo", "Ed", "Fay", "Gus"), "intend Di")
    moves = {"night 1": {"Bo": "shoot Cy"}, "night 2": {"Bo": "shoot Cy"}, "day 3": mob}
    speeches = []

    def watch(game):
        if game.number == 3 and game.waiting == (2,):
            speeches.append(make_agent("heuristic").act(game.view(2)))

    assert referee(script("polish-full", cast, moves, rounds=2), watch).players["Di"]["role"] == "commissar"
    assert {act.args for move in speeches for act in move.acts if act.verb == "claim"} == {("investigator",)}
