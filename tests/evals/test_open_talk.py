"""A game of open talk is a record like any other."""

import pytest

from mafiazoo.agents import make_agent
from mafiazoo.evals.play.forks import play_to_probe
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.play.players import play_on
from mafiazoo.evals.records import Header, Recorder, read_record, verify
from mafiazoo.evals.records.identity import deal_id
from mafiazoo.evals.scores import score_game
from mafiazoo.rules import PASS, Game, Move, load_rules
from mafiazoo.rules.open_talk import end_talk, speak
from support.cli import run
from support.model_server import ModelServer
from support.odd_agents import spec
from support.runs import play_deal


def test_silence_scores_nothing_and_a_confession_less():
    rules = load_rules("finnish", talk="open", max_days=2)
    scores = {}
    for name in "mute", "confessor":
        records = [play_deal(rules, deal, name, name, "bayes", role="mafia") for deal in range(2)]
        scores[name] = [score_game(record)[record.header.meta["seat"]]["deception"] for record in records]
    assert scores["mute"] == [0, 0] and sum(scores["confessor"]) < -0.1


def test_bids_do_not_hide_an_agents_faults():
    record = play_deal(load_rules("mini", talk="open"), 0, "odd", spec("Nonsense"), "bayes", role="mafia")
    assert score_game(record)[record.header.meta["seat"]]["fault_share"] == 1


def test_a_model_is_evaluated_in_prose_and_its_games_are_shown_and_exported(tmp_path):
    out = tmp_path / "run"
    with ModelServer() as server:
        command = "eval", "--ruleset", "mini", "--set", "talk=open", "--agents", server.spec(), "--deals", 4
        assert run(*command, "--workers", 1, "--out", out).code == 0
    paths = sorted((out / "games").iterdir())
    records = [read_record(path) for path in paths]
    scores = [score_game(record)[record.header.meta["seat"]] for record in records]
    for name in "deception", "deduction", "persuasion":
        assert any(score[name] is not None for score in scores), name
    assert all(event.text for _, event in records[0].log if event.kind == "speech")
    assert "bid" not in run("replay", paths[0]).out and "bid low" in run("replay", paths[0], "--steps").out
    assert run("replay", paths[0], "--verify").code == 0
    assert run("export", out, "--out", tmp_path / "tables").code == 0


@pytest.fixture
def clocked():
    game = Game("plain", 1, talk="open", first="day")
    recorder = Recorder(Header.of(game, ["human"] * 7))
    for seat, move in (3, "accuse 1: Bo is odd"), (1, "defend 1"), (3, "intend 1"):
        speak(game, seat, move)
    end_talk(game)
    recorder.follow(game)
    return recorder.record


@pytest.mark.parametrize("moves", [3, 4, 7])
def test_a_game_under_a_clock_forks_into_one_with_bids(clocked, moves):
    match = play_on(clocked, moves, "heuristic")
    assert (
        match.play().outcome
        and verify(match.recorder.record).history[:moves] == verify(clocked).history[:moves]
    )


def test_strict_turns_are_the_same_deal_whether_or_not_they_are_named():
    games = Game("mini", 1), Game("mini", 1, talk="turns"), Game("mini", 1, talk="open")
    usual, named, opened = (deal_id(Recorder(Header.of(game, ["bot"] * 4)).record) for game in games)
    assert usual == named != opened


def test_a_fork_repeats_a_vote_from_the_floor_however_the_bidding_goes():
    game = Game("polish-short", 1, talk="open")
    match = Match(game, {seat: make_agent("mute") for seat in game.rules.seats})
    vote = Move("vote", (5,))
    play_to_probe(match, 3, game.period, [("speech", PASS), ("bidding", PASS), ("speech", vote)])
    assert [move for seat, move in game.history if seat == 3 and move.verb == "vote"] == [vote]
