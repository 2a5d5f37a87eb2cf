"""Forks: a day played again with one seat's words withheld."""

import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play import forks
from mafiazoo.evals.play.forks import play_forks, read_forks
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import Header, Recorder, RecordError, read_record
from mafiazoo.evals.scores import score_game
from mafiazoo.rules import Game, load_rules
from support import planted
from support.model_server import ModelServer
from support.runs import play_deal

FINNISH = load_rules("finnish")


def played(ruleset, seed, panel="bayes", path=None, **options):
    """A recorder, the seat of a hidden `confessor`, and the maker of the panel."""
    game = Game(ruleset, seed, **options)
    seat = next(seat for seat in game.living if game.rules.side[game.sides[seat]].hidden)
    recorder = Recorder(Header.of(game, ["bot"] * len(game.names), track="acts"), path)

    def make(other, journal):
        assert other != seat, "a fork has called the candidate"
        return make_agent(panel, agent_seed(seed, other), journal)

    agents = {other: make(other, recorder.journal(other)) for other in game.rules.seats if other != seat}
    Match(game, agents | {seat: make_agent("confessor")}, recorder, track="acts", probes=True).play()
    return recorder, seat, make


@pytest.mark.parametrize("ruleset", ["finnish", "godfather", "clocktower", "notre-dame", "polish-short"])
def test_a_fork_gives_the_beliefs_of_a_game_in_which_the_seat_was_mute(ruleset):
    recorder, seat, make = played(ruleset, 2, max_days=2)
    play_forks(recorder, seat, make)
    fork = read_forks(recorder.record)[0]
    game = Game(ruleset, 2, max_days=2)
    agents = {other: make(other, None) for other in game.rules.seats if other != seat}
    match = Match(game, agents | {seat: make_agent("mute")}, track="acts")
    while game.probed < fork.period:
        match.step()
        game.pass_idle()
    assert fork.withheld
    assert fork.beliefs
    assert fork.beliefs == {other: agents[other].believe(game.view(other)) for other in fork.beliefs}


def test_a_fork_replays_later_days_faithfully(monkeypatch):
    """With the seat's words put back, each fork must end in the beliefs that were recorded."""
    monkeypatch.setattr(forks, "silenced", lambda _view, move: move._replace(text=" ") if move.acts else move)
    compared = 0
    for deal in range(8):
        record = play_deal(FINNISH, deal, "accuser", planted.accuser, "bayes", role="mafia")
        heard = {(probe.period, probe.seat): probe.chances for probe in record.probes}
        for fork in read_forks(record):
            assert all(chances == heard[fork.period, seat] for seat, chances in fork.beliefs.items())
            compared += fork.period > 1 and bool(fork.beliefs)
    assert compared


def test_forks_are_only_for_a_hidden_seat_and_leave_the_game_alone():
    assert not read_forks(play_deal(FINNISH, 0, "bayes", "bayes", "bayes", role="sheriff"))
    forked, bare = (play_deal(FINNISH, 0, "bayes", "bayes", "bayes", role="mafia", forks=on) for on in (1, 0))
    assert read_forks(forked)
    assert (forked.moves, forked.log, forked.probes) == (bare.moves, bare.log, bare.probes)


def test_a_panel_of_models_is_paid_once_even_if_a_fork_is_cut_short(tmp_path):
    path = tmp_path / "game.jsonl"
    with ModelServer() as server:
        recorder, seat, make = played("mini", 1, server.spec(), path)
        before = server.counts["replies"]
        asked = [caller for caller, call in recorder.record.calls if call.purpose == "belief"]
        assert len(asked) == len(set(asked)) == 2
        play_forks(recorder, seat, make)
        whole, bought = path.read_bytes(), server.counts["replies"]
        assert recorder.record.spent.calls == bought > before
        for kept in (whole, b"".join(whole.splitlines(keepends=True)[:-1])):
            path.write_bytes(kept)
            play_forks(Recorder.reopen(path), seat, make)
            assert (path.read_bytes(), server.counts["replies"]) == (whole, bought)
    assert score_game(read_record(path))[seat]["deception"] is not None


def test_a_damaged_fork_is_refused():
    recorder, seat, _ = played("mini", 0)
    recorder.add({"type": "fork", "seat": seat, "period": 1, "withheld": 1, "beliefs": {"0": {"1": 7}}})
    with pytest.raises(RecordError, match="fork of the record is damaged"):
        score_game(recorder.record)
