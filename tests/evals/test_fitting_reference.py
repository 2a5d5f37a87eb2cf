"""The fit of `reference`."""

from random import Random

import numpy as np
import pytest

from mafiazoo.agents.reference import ReferenceAgent
from mafiazoo.agents.reference.cues import INDEX, Context
from mafiazoo.agents.reference.deals import KILLER, KINDS, PLAIN
from mafiazoo.agents.reference.listener import Listener, Network
from mafiazoo.agents.reference.model import Model
from mafiazoo.evals.exploit.families import HELD_OUT
from mafiazoo.evals.exploit.games import play_out
from mafiazoo.evals.fitting.reference import command, population
from mafiazoo.evals.fitting.reference.adam import Adam
from mafiazoo.evals.fitting.reference.listening import Ridges, lesson_of, loss_of
from mafiazoo.evals.fitting.reference.rounds import Fit, seated
from mafiazoo.evals.fitting.reference.schedules import SCHEDULES, Schedule
from mafiazoo.rules import Game, load_rules

NO_RIDGES = Ridges(0, 0, 0)


def small(rounds, games):
    return Schedule(rounds, 2, games, 4, (({}, 1),), silence=0, ridges=Ridges(1, 0.1, 0))


def played(rules, model, seed):
    with seated(model):
        return play_out(Game(rules, seed), {seat: ReferenceAgent(10 * seed + seat) for seat in rules.seats})


def test_adam_finds_the_least_of_a_bowl():
    point = np.zeros(2, np.float32)
    adam = Adam([point], floor=1e-4)
    for step in range(300):
        adam.step([np.float32([100, 1]) * (point - np.float32([1, -2]))], 0.1 * (1 - step / 300))
    assert point == pytest.approx([1, -2], abs=0.01)


def test_a_round_of_the_fit_learns_and_its_model_can_be_loaded(tmp_path, monkeypatch):
    monkeypatch.setitem(SCHEDULES, "mini", small(1, 80))
    fit = Fit.begin("mini")
    fit.play_round()
    assert (
        loss_of(fit.network, fit.lessons, NO_RIDGES)[0] < loss_of(Network.blank(), fit.lessons, NO_RIDGES)[0]
    )
    fit.model.save(tmp_path, "mini")
    model = Model.load(tmp_path, "mini")
    assert np.array_equal(model.listener.network.outputs, fit.network.outputs)
    assert model.tactics != Model.blank().tactics and set(model.tactics) == set(Model.blank().tactics)
    assert not set(HELD_OUT) & set(population.FAMILIES)


def test_the_fit_meets_what_its_searches_find_and_resumes_to_the_same_model(tmp_path, monkeypatch):
    monkeypatch.setitem(SCHEDULES, "mini", small(2, 20))
    whole, halves = tmp_path / "whole", tmp_path / "halves"
    command.main(["mini", "--out", str(whole)])
    command.main(["mini", "--out", str(halves), "--work", str(halves), "--rounds", "1"])
    assert Fit.begin("mini", halves).rounds == 1
    command.main(["mini", "--out", str(halves), "--work", str(halves)])
    kinds = {(find.strategy.kind, find.alone) for find in Fit.begin("mini", halves).finds}
    assert kinds == {("script", False), ("script", True), ("response", False)}
    one, other = (Model.load(folder, "mini") for folder in (whole, halves))
    assert one.tactics == other.tactics
    assert np.array_equal(one.listener.network.outputs, other.listener.network.outputs)
    assert ReferenceAgent.model is None


def test_with_the_ridge_on_links_a_liar_cannot_clear_a_partner_by_accusing_it():
    rules, blank = load_rules("finnish"), Model.blank()
    games = [played(rules, blank, seed) for seed in range(40)]
    lessons = [lesson_of(game, blank.start(rules), Random(0)) for game in games]
    votes = [Context(*cue[:-2].tolist()) for each in lessons for cue in each.cues if cue[0] == INDEX["vote"]]

    def link(ridge):
        adam = Adam(Network.blank(), floor=3e-3)
        for step in range(60):
            adam.step(loss_of(Network(*adam.arrays), lessons, Ridges(0, 0, ridge))[1], 0.01 - step / 6000)
        tables = np.array([*map(Listener(Network(*adam.arrays)).table, votes)]).reshape(
            -1, len(KINDS), len(KINDS)
        )
        return np.abs(tables[:, KILLER, KILLER] - tables[:, KILLER, PLAIN]).mean()

    assert link(6) < link(0) / 4


@pytest.mark.parametrize(("ruleset", "options"), [("finnish", {}), ("werewolf", {"preset": "five"})])
def test_the_fit_computes_what_the_listener_does_with_a_true_gradient(ruleset, options):
    rules, rng = load_rules(ruleset, **options), np.random.default_rng(0)
    network = Network(*(rng.normal(0, 0.1, each.shape).astype(np.float32) for each in Network.blank()))
    model = Model(network, Model.blank().tactics)
    game = played(rules, model, 2)
    lesson = lesson_of(game, model.start(rules), Random(0))
    table, heard, by_cues = model.start(rules), 0, {}
    for event in (event for event in game.events if event.public):
        later = table.after(event)
        by_cues[heard + len(table.closed.cues) - len(table.cues)] = table.closed
        heard, table = heard + len(later.cues) * (later is not table), later
        if event.kind == "speech":
            by_cues[heard] = table
    first = lesson._replace(
        cues=lesson.cues[: lesson.heard[0]], heard=lesson.heard[:1], possible=lesson.possible[:1]
    )
    expected = -np.log(by_cues[lesson.heard[0]].weights[lesson.deal])
    assert loss_of(network, [first], NO_RIDGES)[0] == pytest.approx(expected, abs=1e-3)

    for ridges in (NO_RIDGES, Ridges(1, 0, 0), Ridges(0, 1, 0), Ridges(0, 0, 1)):
        loss, gradient = loss_of(network, [lesson], ridges)
        nudged = Network(*(array + 1e-4 * slope for array, slope in zip(network, gradient, strict=True)))
        rise = loss_of(nudged, [lesson], ridges)[0] - loss
        assert rise == pytest.approx(1e-4 * sum((slope**2).sum() for slope in gradient), rel=0.1)
