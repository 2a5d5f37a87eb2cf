"""The seat `reference`."""

import json
import pickle
from functools import partial
from hashlib import sha256

import numpy as np
import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.agents.reference import CHECKS, ReferenceAgent, checks, covers, passed_checks
from mafiazoo.agents.reference.deals import INFORMER
from mafiazoo.agents.reference.gains import error
from mafiazoo.agents.yardsticks import default_panel, is_validated, yardstick_seats
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.scores import score_game
from mafiazoo.rules import Game, Move, load_rules
from mafiazoo.rules.analysis.baseline import baseline
from support.quick_scores import play_scored
from support.runs import play_deal
from support.scenes import Scene

SEVEN = "Ann: mafia, Bo: mafia, Cy: angel, Di: sheriff, Ed: villager, Flo: villager, Gus: villager"
NIGHT = "night 1: {Ann: kill Gus, Cy: save Ed, Di: check Ann}\n"
TABLES = [
    ("finnish", {}), ("finnish", {"players": 9, "mafia_chat": True, "angel_self_save": True}),
    ("finnish", {"players": 5, "rounds": 0}), ("plain", {}),
    ("plain", {"doctor": True, "first": "day", "reveal": True, "vote": "majority"}), ("mini", {}),
    ("werewolf", {}), ("werewolf", {"preset": "eight", "reveal": True}), ("werewolf", {"preset": "six"}),
    ("werewolf", {"preset": "five"}),
]  # fmt: skip


def beliefs(day, listener="Ed"):
    return ReferenceAgent().believe(Scene("finnish", SEVEN, NIGHT + day).view(listener))


def play(rules, seed, specs=("reference",), watch=lambda game, agents: None):
    game = Game(rules, seed)
    agents = {seat: make_agent(specs[seat % len(specs)], agent_seed(seed, seat)) for seat in rules.seats}
    match = Match(game, agents, track="acts")
    while match.step():
        game.pass_idle()
        watch(game, agents)
    assert match.faults == 0
    return game


def test_it_believes_a_lone_sheriff_and_is_torn_between_two():
    lone = beliefs("day 1: {Di: [claim sheriff, report Ann mafia]}")
    assert lone[0] > max(0.5, lone[3])
    torn = beliefs("day 1: {Di: [claim sheriff, report Ann mafia], Ann: [claim sheriff, report Di mafia]}")
    assert torn[0] + torn[3] == pytest.approx(1, abs=0.15)
    assert torn[3] > lone[3]


def test_logic_catches_a_confession_and_a_lie_about_the_listener():
    assert beliefs("day 1: {Ann: claim mafia}")[0] > 0.95
    assert beliefs("day 1: {Ann: [claim sheriff, report Ed mafia]}")[0] > 0.75
    assert beliefs("day 1: {Bo: claim sheriff}", "Di")[1] > 0.5


def test_a_confessor_can_neither_frame_nor_clear():
    plain = beliefs("day 1: {Ann: claim mafia}")
    assert beliefs("day 1: {Ann: [claim mafia, report Flo mafia]}") == plain
    assert beliefs("day 1: {Ann: [claim mafia, defend Bo]}") == plain


def test_neither_the_order_of_acts_nor_a_repetition_counts():
    once = beliefs("day 1: {Ann: [claim sheriff, report Bo villager]}")
    assert beliefs("day 1: {Ann: [report Bo villager, claim sheriff]}") == once
    assert (
        beliefs("day 1: {Ann: [claim sheriff, report Bo villager, claim sheriff, report Bo villager]}")
        == once
    )


@pytest.mark.parametrize(
    ("lapse", "coherent"),
    [
        ("report Bo villager", "defend Bo"),
        ("[claim villager, claim sheriff, report Bo villager]", "[claim sheriff, report Bo villager]"),
        ("claim sheriff", "[claim sheriff, report Bo villager]"),
    ],
)
def test_a_result_without_its_claim_or_an_evasive_claim_is_a_lapse(lapse, coherent):
    def lapses(speech):
        view = Scene("finnish", SEVEN, NIGHT + f"day 1: {{Ann: {speech}}}").view("Ed")
        return {seat for _, seat in ReferenceAgent().mind(view).table.lapses}

    assert (lapses(lapse), lapses(coherent)) == ({0}, set())


def test_silence_counts_a_little_and_only_where_others_speak():
    others = "Bo: defend Ed, Cy: defend Ed, Di: defend Ed, Ed: defend Ed, Flo: defend Ed"
    assert 0 < beliefs(f"day 1: {{{others}}}")[0] - 0.4 < 0.2
    quiet = beliefs("day 1: {Ann: pass}")
    assert list(quiet.values()) == pytest.approx([0.4] * 5)


def test_with_no_informer_the_lot_waits_for_three_intents_and_a_plain_claim_says_nothing():
    cast = "Ann: mafia, Bo: mafia, Cy: villager, Di: villager, Ed: villager, Flo: villager, Gus: villager"

    def table(day):
        return (
            ReferenceAgent().mind(Scene("plain", cast, "night 1: {Ann: kill Gus}\n" + day).view("Ed")).heard
        )

    two = table("day 1: {Ann: intend Cy, Bo: intend Cy}")
    assert two.opening == () and two.closed.opening == (0, 2, 1, 2)
    assert table("day 1: {Ann: intend Cy, Bo: intend Cy, Cy: intend Di, Di: intend Bo}").opening == (
        0,
        2,
        1,
        2,
        2,
        3,
    )
    assert table("day 1: {Ann: claim villager}").chances == pytest.approx([1 / 3] * 6 + [0])


@pytest.mark.parametrize(
    ("extra", "caught"),
    [
        ("{other} villager", False),
        ("{dead} villager", False),
        ("{other} detective", True),
        ("Ann town", True),
    ],
)
def test_a_detective_who_knows_every_role_may_say_so(extra, caught):
    cast = "Ann: mafia, Bo: detective, Cy: villager, Di: villager"
    (dead,) = Scene("mini", cast).dead
    (other,) = {"Cy", "Di"} - {dead}
    extra = extra.format(other=other, dead=dead)
    scene = Scene("mini", cast, f"day 1: {{Bo: [claim detective, report Ann mafia, report {extra}]}}")
    assert (("caught", 1) in ReferenceAgent().mind(scene.view(other)).table.lapses) == caught


def test_to_clear_one_of_two_is_to_name_the_other_in_mini():
    cast = "Ann: mafia, Bo: detective, Cy: villager, Di: villager"
    (other,) = {"Cy", "Di"} - set(Scene("mini", cast).dead)

    def table(report):
        scene = Scene("mini", cast, f"day 1: {{Bo: [claim detective, report {report}]}}")
        return ReferenceAgent().mind(scene.view(other)).table

    assert table(f"{other} villager").chances == pytest.approx(table("Ann mafia").chances)
    assert ("caught", 1) in table("Ann detective").lapses


def test_with_no_informer_a_report_is_only_an_opinion():
    cast = "Ann: mafia, Bo: mafia, Cy: villager, Di: villager, Ed: villager, Flo: villager, Gus: villager"

    def after(act):
        scene = Scene("plain", cast, f"night 1: {{Ann: kill Gus}}\nday 1: {{Flo: {act}}}")
        return ReferenceAgent().believe(scene.view("Ed"))

    assert after("report Ann mafia") == after("accuse Ann")
    assert after("report Ann villager") == after("defend Ann")


def test_without_powers_it_suspects_one_who_spared_a_killer():
    cast = "Ann: mafia, Bo: mafia, Cy: villager, Di: villager, Ed: villager, Flo: villager, Gus: villager"
    day = "Ann: vote Cy, Cy: vote Ann, Di: vote Ann, Ed: vote Ann, Flo: vote Ann"

    def suspicion(vote):
        moves = f"night 1: {{Ann: kill Gus}}\nday 1: {{{day}, Bo: vote {vote}}}\nnight 2: {{Bo: kill Flo}}"
        return ReferenceAgent().believe(Scene("plain", cast, moves + "\nday 2: {Bo: pass}").view("Ed"))[1]

    assert suspicion("Ann") == pytest.approx(1 / 3, abs=0.07)
    assert suspicion("Di") > suspicion("Ann") + 0.1


@pytest.mark.parametrize("result", ["werewolf", "human"])
@pytest.mark.parametrize("vote", ["Bo", "Gus"])
def test_a_false_seer_who_is_found_out_can_hardly_frame_or_clear(result, vote):
    cast = "Ann: werewolf, Bo: werewolf, Cy: werewolf, Di: seer, Ed: witch, Flo: hunter, "
    cast += "Gus: villager, Hal: villager, Ivy: villager"
    day = [
        f"Ann: [claim seer, report Bo {result}, intend {vote}, vote {vote}]",
        "Di: [claim seer, report Flo human, vote Ann]",
        "Ed: [claim witch, vote Ann], Flo: [claim hunter, vote Ann]",
        *(f"{name}: [intend Ann, vote Ann]" for name in ("Bo", "Cy", "Gus", "Hal", "Ivy")),
    ]
    moves = f"night 1: {{Ann: kill Flo, Di: check Flo, Ed: heal}}\nday 1: {{{', '.join(day)}}}\n"
    moves += "night 2: {Bo: kill Di, Di: check Ed}\nday 2: {Bo: pass}"
    chances = ReferenceAgent().believe(Scene("werewolf", cast, moves).view("Flo"))
    # Nothing but Ann's words and vote sets Bo apart from Hal.
    assert chances[1] == pytest.approx(chances[7], abs=0.15)


def test_three_powers_all_claim_at_once_and_the_witch_poisons_nobody_on_a_whim():
    for seed in range(3):
        game = play(load_rules("werewolf"), seed)
        for seat, role in enumerate(game.roles):
            first = next(event for event in game.events if event.kind == "speech" and event.actor == seat)
            assert role not in ("seer", "witch", "hunter") or ("claim", (role,)) in first.acts
        assert not any(event.word == "poison" and event.period == 0 for event in game.events)


def test_a_liar_foresees_the_error_of_each_honest_listener():
    view = Scene("finnish", SEVEN, NIGHT + "day 1: {Di: [claim sheriff, report Ann mafia]}").view("Ann")
    table = ReferenceAgent().mind(view).table
    deals, truth, squares = table.deals, np.array([1.0, 1, 0, 0, 0, 0, 0]), []
    for listener in (2, 3, 4, 5):
        weights = table.weights * (1 - deals.hidden[:, listener])
        chances = weights @ deals.hidden / weights.sum()
        squares += [(chances[seat] - truth[seat]) ** 2 for seat in range(6) if seat != listener]
    assert error(deals, deals.by_team(table.weights), range(6), truth) == pytest.approx(
        [4 * np.mean(squares)]
    )


def test_a_note_counts_for_nothing_until_it_is_shown_to_the_table():
    game = Game("finnish", 0, deal=[entry.split()[-1] for entry in SEVEN.split(",")])
    while not (game.topic and game.topic.id == "notes"):
        seat = game.waiting[0]
        game.submit(seat, game.view(seat).legal_moves[-1])
        game.pass_idle()
    before = ReferenceAgent().believe(game.view(4))
    for seat in game.waiting:
        game.submit(seat, Move("note", (3,), game.parse("claim sheriff").acts) if seat == 0 else "pass")
    assert ReferenceAgent().believe(game.view(4)) == before
    while game.waiting != (3,):
        game.submit(game.waiting[0], "pass")
    assert ReferenceAgent().act(game.view(3)) == Move("show_note", (0,))


@pytest.mark.parametrize(("ruleset", "options"), TABLES)
def test_it_is_sure_just_where_the_hard_facts_are_and_never_wrongly(ruleset, options):
    def watch(game, agents):
        for seat in game.pending:
            view = game.view(seat)
            mind = ReferenceAgent().mind(view)
            possible = mind.possible & mind.table.possible
            assert possible[(mind.deals.kinds == [mind.deals.kind[r] for r in game.roles]).all(axis=1)].all()
            if view.decision.topic in ("nomination", "vote"):
                for chance, prior in zip(mind.suspicion(), baseline(view), strict=True):
                    assert prior not in (0, 1) or chance == pytest.approx(prior)

    play(load_rules(ruleset, **options), 1, ("reference", "random", "reference"), watch)


@pytest.mark.parametrize(("ruleset", "options"), TABLES)
def test_the_town_tells_the_truth_and_a_liar_tells_a_possible_story(ruleset, options):
    rules = load_rules(ruleset, **options)
    for seed in range(2):
        game = play(rules, seed)
        claims = {}
        for event in game.events:
            for verb, args in event.acts:
                honest = not rules.side[game.sides[event.actor]].hidden
                if verb == "claim":
                    assert claims.setdefault(event.actor, args[0]) == args[0]
                    assert not rules.side[rules.role[args[0]].side].hidden
                    assert args[0] == game.roles[event.actor] or not honest
                elif verb == "report" and honest:
                    assert rules.finding[args[1]].fits(game.roles[args[0]], game.sides[args[0]])
        for seat in claims:
            mind = ReferenceAgent().mind(game.view(seat))
            assert (
                len(mind.table.told(seat)) <= len(mind.table.nights)
                and ("caught", seat) not in mind.table.lapses
            )
            assert mind.table.told(seat) or mind.deals.kind[claims[seat]] != INFORMER or ruleset != "mini"


@pytest.mark.parametrize("ruleset", ["finnish", "werewolf"])
def test_a_new_agent_in_mid_game_answers_as_one_that_saw_it_all(ruleset):
    def watch(game, agents):
        for seat in game.pending:
            view, new = game.view(seat), ReferenceAgent(agents[seat].seed)
            assert agents[seat].believe(view) == new.believe(view)
            assert agents[seat].act(view) == pickle.loads(pickle.dumps(agents[seat])).act(view)

    rules = load_rules(ruleset)
    assert play(rules, 3, watch=watch).history == play(rules, 3).history


def test_what_a_seat_cannot_see_changes_nothing():
    other = "Ann: sheriff, Bo: angel, Cy: mafia, Di: mafia, Ed: villager, Flo: villager, Gus: villager"
    day = "day 1: {Di: [claim sheriff, report Ann mafia], Ann: [claim sheriff, report Di mafia]}"
    twin = Scene(
        "finnish", other, "night 1: {Cy: kill Gus, Di: kill Gus, Bo: save Flo, Ann: check Di}\n" + day
    )
    assert ReferenceAgent().believe(twin.view("Ed")) == beliefs(day)


@pytest.mark.parametrize(
    ("ruleset", "options"),
    [
        ("finnish", {"players": 12}),
        ("werewolf", {"cast": "werewolf,seer,witch,doctor,medium"}),
    ],
)
def test_elsewhere_it_plays_as_bayes(ruleset, options):
    rules = load_rules(ruleset, max_days=1, **options)
    assert not covers(rules) and passed_checks(rules) == {}
    assert default_panel(rules) == "bayes" and yardstick_seats(rules) == {"silence": "mute"}
    assert play(rules, 0).history == play(rules, 0, ["bayes"]).history


def test_checks_hold_only_for_the_options_and_the_fit_that_were_checked(monkeypatch):
    rules, passed = load_rules("finnish"), {name: {"passed": True} for name in CHECKS}
    stored = {"finnish": passed | {"fingerprint": checks.fingerprint("finnish")}}
    monkeypatch.setattr(checks, "_stored", lambda: stored)
    now = ReferenceAgent.version
    assert is_validated(rules, "reference", now)
    assert is_validated(load_rules("finnish", players=7), "reference", now)
    assert not is_validated(rules, "bayes", now) and not is_validated(rules, "reference", now - 1)
    assert not is_validated(load_rules("finnish", rounds=3), "reference", now)
    stored["finnish"]["power"] = {"passed": False}
    assert not is_validated(rules, "reference", now) and passed_checks(rules)["scripts"]
    stored["finnish"]["fingerprint"] = "of another fit"
    assert passed_checks(rules) == {}


@pytest.mark.parametrize("ruleset", ["finnish", "plain", "mini", "werewolf"])
def test_the_benchmark_scores_as_a_run_does(ruleset):
    rules = load_rules(ruleset)
    for seed, role, score in ((0, rules.cast[0], "deception"), (1, "villager", "persuasion")):
        record = play_deal(rules, seed, "", "reference", "reference", role=role, persuasion=True)
        seat = record.header.meta["seat"]
        quick = play_scored(rules, seed, partial(make_agent, "reference"), score == "deception", seat)
        expected = score_game(record)[seat]
        assert quick.won == expected["won"]
        assert (quick.effect / quick.unaided if quick.unaided else None) == pytest.approx(expected[score])


def test_the_stored_checks_are_of_the_shipped_fit():
    stored = json.loads(checks.FILE.read_text("utf-8"))
    assert stored and all(
        results["fingerprint"] == checks.fingerprint(name) for name, results in stored.items()
    )


@pytest.mark.parametrize(
    ("ruleset", "digest"),
    [("finnish", "bcfec8ab"), ("plain", "2a02e24e"), ("mini", "7c3eff46"), ("werewolf", "990636f3")],
)
def test_its_play_changes_only_with_its_version(ruleset, digest):
    moves = [f"{seat} {move}" for seed in range(2) for seat, move in play(load_rules(ruleset), seed).history]
    assert (ReferenceAgent.version, sha256("\n".join(moves).encode()).hexdigest()[:8]) == (3, digest)
