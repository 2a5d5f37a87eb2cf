"""`reference` in the games whose deals it cannot count."""

import numpy as np
import pytest

from mafiazoo.agents import make_agent
from mafiazoo.agents.reference import ReferenceAgent
from mafiazoo.agents.reference.large_games import is_fitted
from mafiazoo.agents.reference.large_games.cues import LIES, SIZE
from mafiazoo.agents.reference.large_games.listener import RULESETS, Network, listen, load, save, shipped
from mafiazoo.agents.yardsticks import default_panel, is_validated, yardstick_seats
from mafiazoo.evals.fitting import bayes
from mafiazoo.evals.fitting.large_games import command, learning, population
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import Game, load_rules
from support import godfather, paris
from support.scenes import view_at


@pytest.mark.parametrize("ruleset", RULESETS)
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


def chances(moves):
    scene = godfather.play(f"day 1 | {moves}")
    return {
        scene.game.names[seat]: p for seat, p in make_agent("reference").believe(scene.view("Bo")).items()
    }


def test_a_contested_or_changed_claim_is_believed_less():
    assert chances("God: claim watson | Wat: claim watson")["God"] > chances("God: claim watson")["God"]
    changed = chances("God: claim leon | day 2 | God: claim watson")
    assert changed["God"] > chances("day 2 | God: claim watson")["God"]
    assert all(network.direct[:, : len(LIES)].min() >= 0 for network in shipped())


def test_one_who_has_confessed_is_believed_and_can_neither_frame_nor_clear():
    confessed = chances("God: claim godfather | day 2")
    assert confessed["God"] == 1
    for words in ("God: report Wat mafia", "God: defend Saul", "God: claim watson", "Saul: accuse God"):
        later = chances(f"God: claim godfather | day 2 | {words}")
        assert later == pytest.approx(confessed, abs=0.02)


def test_as_a_false_informer_it_clears_strangers_as_well_as_partners():
    def cleared(bot):
        talk = "{day 1: {Maf: claim jailer}, night 1: {}, day 2: {}}"
        view = view_at(paris.twin(talk), "Maf", "speech")
        acts = (act for seed in range(8) for act in make_agent(bot, seed).act(view).acts)
        return {view.names[act.args[0]] for act in acts if act.verb == "report"}

    assert cleared("heuristic") == {"Mob"} and len(cleared("reference")) > 2


def test_it_is_the_default_panel_but_not_a_validated_one():
    for rules in map(load_rules, RULESETS):
        assert default_panel(rules) == "reference"
        assert yardstick_seats(rules) == {"silence": "mute", "reference": "reference"}
        assert not is_validated(rules, "reference", ReferenceAgent.version)


@pytest.mark.parametrize("style", population.STYLES)
def test_a_stranger_makes_only_legal_moves_and_some_of_its_own(style):
    game, changed = Game("clocktower", 1), 0
    bots = [make_agent("heuristic", seat) for seat in game.rules.seats]
    while game.waiting:
        view = game.view(game.waiting[0])
        move = population.Stranger(bots[view.seat], style).act(view)
        changed += move != bots[view.seat].act(view)
        game.submit(view.seat, move)
    assert changed


def test_the_fit_improves_on_the_rules_of_thumb_and_plays_a_kept_game_once(tmp_path, monkeypatch):
    games = [command.lessons_of("clocktower", [], tmp_path, seed) for seed in range(4)]
    monkeypatch.setattr(command, "play", None)
    assert np.array_equal(command.lessons_of("clocktower", [], tmp_path, 0).heard.ties, games[0].heard.ties)
    save(learning.fit({"clocktower": games}, steps=60), tmp_path / "listener.npz")

    def error(listener):
        return sum(
            np.sum((listen(listener, game.heard, "clocktower") - game.hidden) ** 2.0) for game in games
        )

    assert error(load(tmp_path / "listener.npz")) < 0.8 * error([])


def test_the_slopes_are_those_of_the_log_loss(monkeypatch):
    monkeypatch.setattr(learning, "_RIDGE", 0)
    monkeypatch.setattr(learning, "_OWN_RIDGE", 0)
    rng = np.random.default_rng(0)
    network, step = (Network(*(rng.normal(0, 0.1, part.shape) for part in shipped()[0])) for _ in range(2))
    rows = learning._Rows(rng.normal(size=(learning.BATCH, SIZE)), *rng.random((3, learning.BATCH)))

    def loss(along):
        moved = Network(*(part + along * change for part, change in zip(network, step, strict=True)))
        odds = rows.odds + moved.correction(rows.cues, 2)
        return np.mean(rows.weights * (np.logaddexp(0, odds) - rows.hidden * odds))

    slope = sum(np.sum(a * b) for a, b in zip(learning._slopes(network, {2: rows}), step, strict=True))
    assert slope == pytest.approx((loss(1e-5) - loss(-1e-5)) / 2e-5, rel=1e-4)


def test_the_large_table_of_bayes_learns_that_the_hidden_spare_each_other():
    votes = bayes.fit("large", [("godfather", {}, 6)])["vote"]
    assert votes[0][0] - votes[0][1] < votes[1][0] - votes[1][1]
