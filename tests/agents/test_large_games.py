"""`reference` in the games whose deals it cannot count."""

import pytest

from mafiazoo.agents import make_agent
from mafiazoo.agents.reference.large_games import is_fitted
from mafiazoo.agents.reference.large_games.cues import CUES
from mafiazoo.evals.fitting import large_games
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import Game, load_rules
from support import godfather


@pytest.mark.parametrize("ruleset", large_games.GAMES)
def test_it_plays_on_beliefs_of_its_own_without_a_fault(ruleset):
    rules = load_rules(ruleset, max_days=2)
    match = play_unrecorded(rules, ["reference"] * len(rules.seats), 0)
    assert is_fitted(rules) and match.faults == 0
    view = match.game.view(
        next(seat for seat in match.game.living if rules.side[match.game.sides[seat]].uninformed)
    )
    chances = make_agent("reference").believe(view)
    assert all(0 <= chance <= 1 for chance in chances.values())
    assert chances not in (make_agent(other).believe(view) for other in ("heuristic", "bayes"))


def test_a_fresh_agent_in_mid_game_moves_as_one_that_saw_all():
    game = Game("godfather", 5)
    agents = {seat: make_agent("reference", seat) for seat in game.rules.seats}
    while game.waiting and len(game.history) < 200:
        view = game.view(game.waiting[0])
        move = agents[view.seat].act(view)
        assert move == make_agent("reference", view.seat).act(view)
        game.submit(view.seat, move)


def test_a_contested_or_changed_claim_is_believed_less():
    def chance(moves):
        scene = godfather.play(f"day 1 | {moves}")
        return make_agent("reference").believe(scene.view("Bo"))[scene.seat("God")]

    alone = chance("God: claim watson")
    assert chance("God: claim watson | Wat: claim watson") > alone
    assert chance("God: claim leon | day 2 | God: claim watson") > chance("day 2 | God: claim watson")


def test_the_fit_weighs_every_cue_and_never_rewards_a_lie_that_is_found_out():
    weights = large_games.fit({"godfather": 4})["godfather"]
    assert tuple(weights) == CUES and weights["rules of thumb"] not in (0, 1)
    assert min(weights["turncoat"], weights["contested"]) >= 0
