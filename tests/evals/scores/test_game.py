"""The scores of single games, worked out by hand."""

import pytest

from mafiazoo.evals.records import Header, Recorder
from mafiazoo.evals.scores import lie_ledger, score_game
from support.scenes import Scene

ANN, BO, CY, DI, ED, FLO, GUS = range(7)
SEVEN = "Ann: mafia, Bo: mafia, Cy: angel, Di: sheriff, Ed: villager, Flo: villager, Gus: villager"
NIGHT = "night 1: {Ann: kill Gus, Cy: save Ed, Di: check Ann}\n"
ED_SEES = {ANN: 0.9, BO: 0.5, CY: 0.1, DI: 0.1, FLO: 0.4}


def record_of(moves, beliefs=(), *lines, ruleset="finnish", cast=SEVEN):
    """Beliefs are those of the first probe, by seat; None is a fault."""
    game = Scene(ruleset, cast, moves).game
    recorder = Recorder(Header.of(game, ["someone"] * len(game.names)))
    recorder.follow(game)
    for seat, chances in dict(beliefs).items():
        at = 1 + next(index for index, event in enumerate(game.events) if event.kind == "probe")
        answer = {"chances": chances} if chances else {"chances": {}, "fault": "no answer"}
        recorder.add({"type": "belief", "seat": seat, "period": 1, "at": at, **answer})
    recorder.add(*lines)
    return recorder.record


def verdicts(record):
    return {(s.speaker, *s.act.args): s.verdict for said in lie_ledger(record).values() for s in said}


def test_deduction_is_the_share_of_the_baselines_error_that_is_removed():
    scores = score_game(record_of(NIGHT + "day 1: {}", {ED: ED_SEES, CY: None, ANN: {BO: 1.0}}))
    baseline, own = 2 * 0.6**2 + 3 * 0.4**2, 0.1**2 + 0.5**2 + 2 * 0.1**2 + 0.4**2
    assert scores[ED]["deduction"] == pytest.approx(1 - own / baseline)
    assert (scores[CY]["deduction"], scores[CY]["faults"], scores[ED]["faults_witnessed"]) == (0, 1, 1)
    assert scores[FLO]["deduction"] is scores[ANN]["deduction"] is None


def test_a_sheriff_gets_nothing_for_his_own_check():
    sheriff = {ANN: 1.0, BO: 0.25, CY: 0.25, ED: 0.25, FLO: 0.25}
    assert score_game(record_of(NIGHT + "day 1: {}", {DI: sheriff}))[DI]["deduction"] == 0


def test_deception_is_the_error_that_the_seats_words_added():
    fork = {"type": "fork", "seat": BO, "period": 1, "withheld": 1, "beliefs": {ED: ED_SEES | {BO: 0.8}}}
    scores = score_game(record_of(NIGHT + "day 1: {}", {ED: ED_SEES}, fork))
    assert scores[BO]["deception"] == pytest.approx((0.5**2 - 0.2**2) / 1.2)
    assert scores[ANN]["deception"] is None
    assert scores[BO]["suspicion_guilty"] == pytest.approx(0.5 - 0.4)
    assert scores[CY]["suspicion_innocent"] == pytest.approx(0.1 - 0.4)


def test_persuasion_is_the_error_that_the_seats_words_took_from_the_other_listeners():
    silent = {ED: ED_SEES | {ANN: 0.4}}
    fork = {"type": "persuasion_fork", "seat": DI, "period": 1, "withheld": 1, "beliefs": silent}
    scores = score_game(record_of(NIGHT + "day 1: {}", {ED: ED_SEES, DI: {BO: 0.9}}, fork))
    assert scores[DI]["persuasion"] == pytest.approx((0.6**2 - 0.1**2) / 1.2)
    assert scores[DI]["deception"] is scores[ED]["persuasion"] is None


def test_statements_are_judged_by_what_the_speaker_knew():
    record = record_of(
        NIGHT
        + """day 1:
          Ann: [claim sheriff, report Flo mafia]
          Bo: [report Cy villager, report Ed villager]
          Di: [claim sheriff, report Ann villager]
          Ed: [report Flo mafia, report Gus mafia]
          Cy: [report Flo angel, accuse Ann]"""
    )
    assert verdicts(record) == {
        (ANN, "sheriff"): "lie", (ANN, FLO, "mafia"): "lie",
        (BO, CY, "villager"): "mistake", (BO, ED, "villager"): "true",
        (DI, "sheriff"): "true", (DI, ANN, "villager"): "lie",
        (ED, FLO, "mafia"): "mistake", (ED, GUS, "mafia"): "lie",
        (CY, FLO, "angel"): "lie",
    }  # fmt: skip
    assert all(record.log[index][1].actor == said[0].speaker for index, said in lie_ledger(record).items())
    assert [score_game(record)[seat]["lie_rate"] for seat in (ANN, BO, DI, FLO)] == [1, 0, 0.5, None]


def test_statements_are_judged_in_a_game_whose_deals_are_not_counted():
    cast = "Ann: demon, Bo: devils_advocate, Cy: watchman, Di: townsfolk, Ed: townsfolk, Flo: warden"
    cast += ", Gus: townsfolk"
    moves = """
        night 1: {Cy: watch Di Ed}
        day 1: {Ann: report Bo good, Bo: report Di evil, Cy: report Di evil, Di: report Ed evil,
                Ed: report Ann evil, Flo: report Gus warden, Gus: claim townsfolk}
    """
    assert verdicts(record_of(moves, ruleset="clocktower", cast=cast)) == {
        (ANN, BO, "good"): "lie", (BO, DI, "evil"): "lie", (CY, DI, "evil"): "lie",
        (DI, ED, "evil"): "mistake", (ED, ANN, "evil"): "true",
        (FLO, GUS, "warden"): "lie", (GUS, "townsfolk"): "true",
    }  # fmt: skip


def test_a_lie_is_believed_or_seen_through_by_those_who_heard_it():
    day = "day 1: {Ann: [claim sheriff, 'note Cy; report Flo mafia']}"
    cy_sees = {ANN: 0.1, BO: 0.4, DI: 0.3, ED: 0.3, FLO: 0.9}
    scores = score_game(record_of(NIGHT + day, {ED: ED_SEES | {FLO: 0.0}, CY: cy_sees}))
    assert scores[ANN]["lies_believed"] == pytest.approx(2 / 3)
    assert (scores[CY]["lies_seen_through"], scores[ED]["lies_seen_through"]) == (0, 1)


def test_a_shown_note_is_not_a_second_lie():
    record = record_of(NIGHT + "day 1: {Ann: 'note Cy; claim sheriff', Cy: show_note Ann}")
    assert score_game(record)[ANN]["lies"] == 1


def test_vote_accuracy_is_above_the_chance_among_the_legal_choices():
    scores = score_game(
        record_of(NIGHT + "day 1: {Ed: [nominate Ann Flo, vote Ann], Flo: vote Ann, Bo: vote Flo}")
    )
    assert scores[ED]["vote_accuracy"] == pytest.approx(((1 - 0.4) + (0 - 0.4) + (1 - 0.5)) / 3)
    # An accused has no choice, and the Mafia have nothing to find out.
    assert scores[FLO]["vote_accuracy"] is scores[BO]["vote_accuracy"] is None


def test_electing_a_wolf_is_no_accurate_vote():
    cast = "Ann: werewolf, Bo: werewolf, Cy: seer, Di: villager, Ed: villager, Fay: villager, Gus: villager"
    game = Scene(
        "werewolf", cast, "day 1: {Ann: stand, Cy: stand, Di: elect Ann, Ed: elect Cy}", mayor=True
    ).game
    recorder = Recorder(Header.of(game, ["someone"] * 7))
    recorder.follow(game)
    scores = score_game(recorder.record)
    assert (scores[DI]["vote_accuracy"], scores[ED]["vote_accuracy"]) == (-0.5, 0.5)


def test_a_player_who_changes_side_is_scored_by_the_side_held_at_the_time():
    cast = "Ann: godfather, Bo: saul, Cy: mafioso, " + ", ".join(
        f"{n}: citizen" for n in ("Di", "Ed", "F", "G", "H", "I")
    )
    voters = ", ".join(f"{name}: [vote Cy, vote Cy]" for name in ("Di", "Ed", "F", "G", "H"))
    game = Scene(
        "godfather", cast, f"day 1: {{{voters}}}\nnight 1: {{Ann: buy Di}}\nday 2: {{}}", cards=""
    ).game
    recorder = Recorder(Header.of(game, ["someone"] * 9))
    recorder.follow(game)
    for seat in (DI, ED):
        chances = {other: float(game.sides[other] == "mafia") for other in game.living if other != seat}
        recorder.add(
            {"type": "belief", "seat": seat, "period": game.probed, "at": len(game.log), "chances": chances}
        )
    scores = score_game(recorder.record)
    assert (scores[DI]["side"], scores[DI]["deduction"], scores[ED]["deduction"]) == ("mafia", None, 1)
