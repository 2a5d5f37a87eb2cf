"""The advice that bots follow makes sense."""

import pytest

from mafiazoo.agents.heuristic.advice import worth_of
from mafiazoo.evals.play.simulation import simulate
from mafiazoo.rules import load_rules
from mafiazoo.rules.checks import verbs_of
from support.paris import play

# Doc has claimed, and the vote is about to jail Mob. The town suspects Maf most, and then Cy.
DAY = "day 2: {Doc: [claim doctor, vote Mob], Ann: vote Mob, Bo: vote Mob, Cy: vote Maf, Jay: vote Bo}"
SUSPICION = {"Maf": 0.95, "Cy": 0.7, "Beggar": 0.7, "Provost": 0.7, "Captain": 0.7, "Reb": 0.3}


@pytest.fixture(scope="module")
def worth():
    scene = play(DAY)

    def rate(name, move):
        if move == "pass":
            return 0
        view, made = scene.view(name), scene.game.parse(move)
        ability = next(ability for ability in view.rules.ability.values() if ability.verb == made.verb)
        foe = [0.95 if view.side == "mafia" else SUSPICION.get(other, 0.05) for other in view.names]
        for friend in (view.seat, *(view.allies if view.side == "mafia" else ())):
            foe[friend] = 0
        rating = worth_of(ability)(view, made.args, foe)
        assert -1 <= rating <= 1
        return rating

    return rate


@pytest.mark.parametrize(
    ("name", "best_first"),
    [
        ("Maf", "shoot Doc Maf, shoot Ann Maf, shoot Captain Maf, pass, shoot Mob Maf"),
        ("Maf", "shoot Ann Maf, shoot Ann Mob"),
        ("Maf", "shoot Ann Maf, shoot Bo Maf"),
        ("Maf", "shoot Ann Maf, shoot Quasi Maf"),
        ("Maf", "pass, concede"),
        ("Jay", "check Maf, check Cy, check Ann, pass"),
        ("Reb", "borrow Ann, pass"),
        ("Captain", "last_shot Maf, last_shot Reb, pass, last_shot Ann"),
        ("Esme", "deflect Maf, deflect Reb, pass, deflect Ann"),
        ("Nurse", "inject Doc, inject Ann, inject Bo, pass, inject Cy"),
        ("Beggar", "isolate Doc, isolate Ann, pass, isolate Cy"),
        ("King", "visit Doc, visit Ann, visit Paq, pass, visit Cy"),
        ("Provost", "guard Doc, guard Ann, pass, guard Cy"),
        ("Henri", "witness Doc, witness Ann, pass, witness Henri"),
        ("Miller", "paralyse Cy, pass, paralyse Ann, paralyse Maf"),
        ("Miller", "pass, paralyse Miller"),
        ("Goat", "refuel Paq, pass, refuel Beggar"),
        ("Goat", "pass, refuel Quasi"),
        ("Goat", "pass, refuel Goat"),
        ("Claude", "order_vote Cy Maf, order_vote Ann Maf, pass, order_vote Maf Ann"),
        ("Claude", "order_use Provost Claude, pass, order_use Provost Ann"),
        ("Claude", "pass, order_use King Claude"),
        ("Claude", "pass, order_use Cy Claude"),
        ("Claude", "order_hold Beggar, pass, order_hold Paq"),
        ("Claude", "order_hold Captain, pass, order_hold Cy"),
        ("Paq", "double, pass"),
        ("Heir", "inherit, pass"),
        ("Paq", "pass, inherit"),
        ("Ann", "emote smile, pass"),
        # The same abilities in the Mafia's hands.
        ("Mob", "emote smile, pass"),
        ("Mob", "pass, inject Doc"),
        ("Mob", "guard Maf, pass, guard Doc"),
        ("Mob", "isolate Maf, pass, isolate Doc"),
        ("Mob", "visit Paq, pass, visit Ann"),
        ("Mob", "paralyse Maf, paralyse Ann, pass, paralyse Mob"),
    ],
)
def test_moves_are_rated_in_a_sensible_order(worth, name, best_first):
    ratings = [worth(name, move) for move in best_first.split(", ")]
    assert ratings == sorted(set(ratings), reverse=True)


def test_a_claim_that_was_taken_back_draws_no_shot():
    scene = play("{day 1: {Doc: claim doctor, Ann: claim doctor}, day 2: {Ann: claim citizen}}")
    view, foe = scene.view("Maf"), [1] * len(scene.players)
    shoot = worth_of(view.rules.ability["shoot"])
    doc, ann, bo = (shoot(view, (scene.seat(name), view.seat), foe) for name in ("Doc", "Ann", "Bo"))
    assert doc > ann == bo


def test_bots_use_every_ability_and_never_concede():
    rules = load_rules("notre-dame")
    games = [match.game for match in simulate(rules, "heuristic", 15, seed=1)]
    assert {move.verb for game in games for _, move in game.history} == verbs_of(rules) - {"concede"} | {
        "pass"
    }
    assert not any(game.outcome.truncated for game in games)
