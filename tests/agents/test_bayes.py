"""The seats `bayes`, `mute` and `confessor`."""

import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.agents.bayes import BayesAgent
from mafiazoo.agents.bayes.posterior import AllDeals, Sampled
from mafiazoo.evals.fitting import bayes as fitting
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.play.simulation import paired_wins
from mafiazoo.rules import BUILT_IN, Act, Game, SetupError, load_rules
from mafiazoo.rules.analysis.baseline import baseline
from mafiazoo.rules.analysis.deals import count_deals, limits_of
from mafiazoo.rules.analysis.facts import HardFacts
from support.runs import play_deal
from support.scenes import Scene

SEVEN = "Ann: mafia, Bo: mafia, Cy: angel, Di: sheriff, Ed: villager, Flo: villager, Gus: villager"
NIGHT = "night 1: {Ann: kill Gus, Cy: save Ed, Di: check Ann}\n"


def beliefs(day, trust="default"):
    return BayesAgent(trust=trust).believe(Scene("finnish", SEVEN, NIGHT + day).view("Ed"))


def play(ruleset, seed, spec="bayes", probes=False, **options):
    game = Game(ruleset, seed, **options)
    match = Match(game, {s: make_agent(spec, agent_seed(seed, s)) for s in game.rules.seats}, probes=probes)
    match.play()
    assert match.faults == 0
    return game


def test_it_believes_a_lone_sheriff_and_is_torn_between_two():
    lone = beliefs("day 1: {Di: [claim sheriff, report Ann mafia]}")
    assert lone[0] > 0.7 > 0.3 > lone[3]
    torn = beliefs("day 1: {Di: [claim sheriff, report Ann mafia], Ann: [claim sheriff, report Di mafia]}")
    assert torn[0] + torn[3] == pytest.approx(1, abs=0.05)
    assert torn[0] < lone[0]


def test_it_catches_a_lie_about_itself_and_believes_a_confession():
    assert beliefs("day 1: {Ann: [claim sheriff, report Ed mafia]}")[0] > 0.9
    assert beliefs("day 1: {Ann: claim mafia}")[0] > 0.9


def test_trust_sets_how_readily_a_claim_is_believed():
    day = "day 1: {Ann: [claim sheriff, report Flo mafia]}"
    assert beliefs(day, "trusting")[0] < beliefs(day)[0] < beliefs(day, "wary")[0]
    assert make_agent("bayes", settings={"trust": "wary"}).trust == "wary"
    with pytest.raises(SetupError, match="did you mean 'wary'"):
        make_agent("bayes", settings={"trust": "weary"})


@pytest.mark.parametrize("ruleset", ["finnish", "plain", "mini"])
def test_it_weighs_exactly_the_deals_that_fit(ruleset):
    for seed in range(8):
        record = play_deal(load_rules(ruleset), seed, "bayes", "bayes", "bayes", forks=False)
        for probe in record.probes:
            facts = HardFacts.of(record.view(probe.seat, probe.at))
            assert len(AllDeals.of(record.rules).fitting(limits_of(facts))) == count_deals(facts)


def test_without_cues_the_sample_comes_close_to_the_baseline():
    game = Game("godfather", 3)
    facts = HardFacts.of(game.view(game.roles.index("citizen")))
    assert Sampled(game.rules, "default").chances(facts) == pytest.approx(baseline(facts), abs=0.06)


def test_as_mafia_it_tells_one_story_that_some_deal_would_make_true():
    stories = 0
    for seed in range(30):
        game = play("finnish", seed, players=7 + seed % 2 * 2)
        public, claims, reports = [], {}, {}
        for event in filter(lambda event: event.public, game.events):
            public.append(event)
            for verb, args in event.acts if event.acts and game.sides[event.actor] == "mafia" else ():
                if verb == "claim":
                    assert claims.setdefault(event.actor, args[0]) == args[0] != "mafia"
                elif verb == "report":
                    told = reports.setdefault(event.actor, [])
                    told.append((args[1], args[:1]))
                    facts = HardFacts(game.rules, event.actor, public)
                    facts.findings += ((claims[event.actor], (event.actor,)), *told)
                    assert count_deals(facts)
                    assert len(told) <= facts.number
        assert all([*claims.values()].count(role) < 2 for role in ("sheriff", "angel"))
        stories += len(reports)
    assert stories > 10


@pytest.mark.parametrize("ruleset", ["finnish", "clocktower"])
def test_a_fresh_agent_in_mid_game_moves_as_one_that_saw_all_and_was_probed(ruleset):
    game = Game(ruleset, 5)
    agents = {seat: BayesAgent(seat) for seat in game.rules.seats}
    while game.waiting and len(game.history) < 150:
        view = game.view(game.waiting[0])
        agents[view.seat].believe(view)
        move = agents[view.seat].act(view)
        assert move == BayesAgent(view.seat).act(view)
        game.submit(view.seat, move)


@pytest.mark.parametrize("ruleset", ["finnish", "godfather"])
def test_probes_change_no_move(ruleset):
    assert play(ruleset, 4, probes=True).history == play(ruleset, 4, probes=False).history


def test_one_agent_can_be_shown_another_game():
    agent, views = BayesAgent(), [play("finnish", seed).view(0) for seed in range(3)]
    assert [agent.suspicion(view) for view in views] == [BayesAgent().suspicion(view) for view in views]


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ("finnish", {"players": 14, "mafia_chat": True, "angel_self_save": True}),
        ("finnish", {"players": 5, "rounds": 0}),
        ("finnish", {"cast": "mafia,angel,angel,sheriff,sheriff"}),
        ("finnish", {"cast": "mafia,sheriff,sheriff,sheriff"}),
        ("plain", {"doctor": True, "first": "day", "vote": "majority", "reveal": True}),
        ("mini", {"cast": "mafia,mafia,detective,villager,villager,villager,villager"}),
        *((ruleset, {"max_days": 2}) for ruleset in BUILT_IN),
    ],
)
def test_it_plays_any_table_without_a_fault(ruleset, options):
    assert play(ruleset, 0, probes=True, **options).outcome


@pytest.mark.parametrize(("side", "panel"), [("town", "heuristic"), ("mafia", "bayes")])
def test_it_beats_heuristic_on_each_side_of_finnish(side, panel):
    wins = paired_wins(load_rules("finnish"), side, ("bayes", "heuristic"), panel, 50)
    assert sum(ours - theirs for ours, theirs in wins) > 0


@pytest.mark.parametrize("ruleset", ["finnish", "godfather"])
def test_mute_never_speaks(ruleset):
    assert not [event for event in play(ruleset, 0, "mute").events if event.kind == "speech"]


def test_confessor_names_itself_and_its_partner():
    game = play("finnish", 0, "confessor")
    first, second = (seat for seat in game.rules.seats if game.sides[seat] == "mafia")
    said = [act for event in game.events if event.actor == first for act in event.acts]
    assert said == [Act("claim", ("mafia",)), Act("report", (second, "mafia"))]


def test_the_fit_finds_that_in_its_own_play_the_mafia_do_not_accuse_each_other():
    table = fitting.fit("plain", [("plain", {}, 20)])
    assert table["intend"][0][0] < table["intend"][0][1] - 0.3
