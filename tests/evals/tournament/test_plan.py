from collections import Counter

import pytest

from mafiazoo.evals.tournament.plan import Job
from mafiazoo.rules import BUILT_IN, Game
from support.tournaments import plan_of

MODEL = "llm:m@http://127.0.0.1:9/v1"


def dealt(plan, name="random"):
    for deal in range(plan.deals):
        header, _, game = plan.set_table(Job(deal, (name,)))
        yield game, header.meta["seat"]


def test_candidates_meet_the_same_deals_in_the_same_seats():
    plan = plan_of(ruleset="finnish", agents="random,heuristic", deals=9)
    for deal in range(9):
        one, other = (plan.set_table(Job(deal, (name,)))[0] for name in plan.agents)
        seat = one.meta["seat"]
        assert (one.seed, seat) == (other.seed, other.meta["seat"])
        assert other.seats == ["heuristic" if place == seat else "random" for place in range(7)]


def test_the_seed_and_the_number_fix_a_deal():
    seeds = [game.seed for seed in (0, 1) for game, _ in dealt(plan_of(seed=seed, deals=20))]
    assert len(set(seeds)) == 40
    assert seeds[:5] == [game.seed for game, _ in dealt(plan_of(deals=5, agents="heuristic"), "heuristic")]


def test_roles_are_cycled_and_seats_favour_none():
    taken = list(dealt(plan_of(ruleset="finnish", deals=140)))
    roles = [game.roles[seat] for game, seat in taken]
    for start in range(0, 140, 7):
        assert Counter(roles[start : start + 7]) == {"mafia": 2, "angel": 1, "sheriff": 1, "villager": 3}
    assert {game.sides[seat] for game, seat in taken[:2]} == {"mafia", "town"}
    # Always the first Villager would sit low at the table.
    assert 2.3 < sum(seat for game, seat in taken if game.roles[seat] == "villager") / 60 < 3.7


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_candidate_always_has_a_part_to_play(ruleset):
    taken = list(dealt(plan_of(ruleset=ruleset, deals=8)))
    assert all(game.alive(seat) and game.roles[seat] for game, seat in taken)
    assert len({game.sides[seat] for game, seat in taken}) > 1


def test_a_round_robin_sets_each_agent_against_each_other_on_both_sides():
    plan = plan_of(ruleset="finnish", mode="Round Robin", agents="random,heuristic,mute", panel=None, deals=1)
    headers = [plan.set_table(job)[0] for job in plan.jobs(plan.lineups)]
    assert len({(header.meta["sides"]["town"], header.meta["sides"]["mafia"]) for header in headers}) == 6
    for header in headers:
        assert header.seats == [header.meta["sides"][side] for side in Game("finnish", header.seed).sides]
    assert not plan.forks


def test_the_default_panel_is_reference():
    assert [player.name for player in plan_of(panel=None).panel] == ["reference"]


def test_the_track_is_text_only_when_the_panel_can_read():
    assert plan_of(panel=f"random,{MODEL}").track == "text"
    assert plan_of(panel=MODEL, track="acts").track == "acts"
    plan = plan_of(agents=MODEL, track="acts")
    assert plan.track == "acts" and plan.agents[MODEL].settings == {"free_text": False}


def test_file_names_differ_on_any_file_system():
    names = [Job(0, (name,)).file for name in ("a", "A", "../a", "а", "б", "x" * 200, "x" * 199)]
    assert len({name.casefold() for name in names}) == 7
    assert all(name.isascii() and "/" not in name and len(name) < 60 for name in names)
