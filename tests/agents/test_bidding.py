"""When agents ask for the floor in open talk, and what that can tell."""

import io
from collections import Counter
from types import SimpleNamespace

import pytest

from mafiazoo.agents import Agent, Journal, agent_seed, make_agent
from mafiazoo.agents.bidding import usual_bid
from mafiazoo.agents.random_agent import RandomAgent
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import read_record, verify
from mafiazoo.rules import BUILT_IN, PASS, Act, Game, Move
from mafiazoo.rules.open_talk import floor_is_free, speak, speaking_view
from support.cli import run
from support.model_seats import CAST, model, table
from support.model_server import ModelServer

LOW, HIGH = Move("bid", ("low",)), Move("bid", ("high",))
BOTS = ["heuristic", "bayes", "reference", "policy:default"]


def morning(deal=CAST, check="check 1", **options):
    """Day 1 of `finnish`, with all alive. Ann is the Sheriff unless the deal says otherwise."""
    game = Game("finnish", 1, deal=deal, talk="open", **options)
    while not floor_is_free(game):
        for seat in game.waiting:
            game.submit(seat, check) if game.pending[seat].offer_for(game.parse(check)) else game.skip(seat)
    return game


def bots(game, spec):
    return {seat: make_agent(spec, agent_seed(game.seed, seat)) for seat in game.rules.seats}


@pytest.mark.parametrize(
    ("speech", "bid"),
    [
        ("say: nice weather", PASS),
        ("accuse 3", PASS),
        ("defend 0: Ann seems fine", PASS),
        ("say: we are planning a vote", PASS),
        ("accuse 0", HIGH),
        ("intend 0", HIGH),
        ("report 0 mafia", HIGH),
        ("say: ann, speak up", HIGH),
        ("accuse 3: do you agree, Ann?", HIGH),
        ("report 0 villager", LOW),
        ("claim angel", LOW),
        ("say: who has a result", LOW),
        ("say: Bo, what do you know?", PASS),
        ("note 0: psst", LOW),
    ],
)
def test_after_its_first_speech_a_seat_bids_when_addressed_or_on_news(speech, bid):
    game = morning()
    assert game.names[:2] == ("Ann", "Bo") and usual_bid(game.view(0)) == LOW
    speak(game, 0, "say: good morning")
    speak(game, 2, speech)
    assert usual_bid(game.view(0)) == bid
    speak(game, 0, "pass")
    assert usual_bid(game.view(0)) == PASS


def test_a_seat_that_passed_a_note_has_yet_to_speak():
    game = morning()
    speak(game, 0, "note 2: psst")
    assert usual_bid(game.view(0)) == LOW


def test_a_slow_agent_answers_what_was_said_while_it_thought():
    game = morning()
    seen = len(game.view(0).events)
    speak(game, 2, "accuse 0")
    speak(game, 0, "say: good morning")
    assert (usual_bid(game.view(0)), usual_bid(game.view(0), seen)) == (PASS, HIGH)


@pytest.mark.parametrize(("taunt", "most"), [("accuse 0", 8), ("say: who is the Sheriff?", 3)])
def test_nobody_can_make_a_model_flood_or_pay_for_a_bid(taunt, most):
    game, journal = morning(speeches=100), Journal()
    with ModelServer() as server:
        agent = model(server, journal)
        for _ in range(20):
            speak(game, 2, taunt)
            if agent.act(game.view(0)) != PASS:
                speak(game, 0, agent.act(speaking_view(game.view(0))).move)
    assert server.counts["requests"] == len(journal.calls) == most


@pytest.mark.parametrize("spec", BOTS[:3])
def test_a_bot_with_nothing_new_still_answers_and_tells_no_secret(spec):
    game, bot = morning(speeches=20), make_agent(spec, 1)

    def answer(speech):
        speak(game, 2, speech)
        speak(game, 3, move := bot.act(speaking_view(game.view(3))))
        return move

    assert any(answer("say: well") == PASS for _ in range(15))
    assert answer("accuse 3").acts
    said = {act for event in game.events if event.actor == 3 for act in event.acts}
    again = answer(f"say: {game.names[3]}, whom do you suspect?").acts
    assert again and {act for act in again if act.verb in ("claim", "report")} <= said
    assert make_agent("mute").act(speaking_view(game.view(3))) == PASS


def bids_in_twins(spec):
    """Each game's bids, to the same words. In one Ann has caught Bo; in the other most roles differ."""
    games = (
        morning(),
        morning(["mafia", "villager", "villager", "sheriff", "mafia", "angel", "villager"], "check 6"),
    )
    tables, speakers, bids = [bots(game, spec) for game in games], bots(games[0], "heuristic"), ([], [])
    while bids[0] == bids[1] and games[0].topic.id in ("bidding", "speech"):
        if floor_is_free(games[0]):
            for game, agents, made in zip(games, tables, bids, strict=True):
                for seat in game.waiting:
                    made.append((seat, agents[seat].act(game.view(seat))))
                    game.submit(*made[-1])
        else:
            (seat,) = games[0].waiting
            move = speakers[seat].act(games[0].view(seat))
            for game in games:
                game.submit(seat, move)
    return bids


@pytest.mark.parametrize("spec", [*BOTS, "script", "llm:unused@http://127.0.0.1:9/v1"])
def test_in_twin_games_everyone_asks_for_the_floor_at_the_same_moments(spec):
    ours, theirs = bids_in_twins(spec)
    assert ours == theirs and {move for _, move in ours} == {LOW, HIGH, PASS}


class Eager:
    """It hurries to the floor with a result. Its `bid` is all that is ever asked for."""

    def act(self, view):
        raise AssertionError

    def bid(self, view):
        return HIGH if any(e.kind == "finding" and e.word == "mafia" for e in view.events) else LOW


def test_the_twins_catch_a_planted_leak():
    ours, theirs = bids_in_twins(f"python:{__name__}:Eager")
    assert ours != theirs


@pytest.mark.parametrize(
    "ruleset", [name for name in BUILT_IN if name not in ("polish-full", "polish-chile")]
)
def test_bots_talk_in_every_ruleset_and_are_ready_before_the_budget_ends(ruleset):
    game = Game(ruleset, 3, talk="open", speeches=50, max_days=2)
    match = Match(game, bots(game, "heuristic"))
    match.play()
    floors = Counter((e.period, e.target) for e in game.events if e.word == "speeches" and e.value)
    assert not match.faults and 1 < max(floors.values()) <= 8
    assert any(event.kind == "speech" and event.public for event in game.events)


def test_models_pay_only_for_the_floor():
    game, journals = Game("mini", 1, talk="open"), [Journal() for _ in range(4)]
    with ModelServer() as server:
        match = Match(game, table(server, game, journals), track="text")
        match.play()
    topics = [Counter(call.topic for call in journal.calls) for journal in journals]
    assert not match.faults and all(set(asked) <= {"speech", "vote"} for asked in topics)
    assert sorted(1 <= asked["speech"] <= 4 for asked in topics) == [False, True, True, True]


def test_at_the_terminal_typed_words_ask_for_the_floor_and_enter_listens(tmp_path, monkeypatch):
    game = Game("mini", 1)
    seats = ["heuristic"] * 4
    me, other = game.living[:2]
    seats[me] = "human"
    lines = ["", f"I think {game.names[other]} is lying", "yes", *[""] * 12, f"vote {game.names[other]}"]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines) + "\n"))
    path = tmp_path / "game.jsonl"
    result = run("play", "mini", "--seed", 1, "--set", "talk=open", "--seats", ",".join(seats), "--out", path)
    assert result.code == 0 and "The talk is open, and you may speak 4 times" in result.err
    speeches = [event for event in verify(read_record(path)).events if event.kind == "speech"]
    assert [event.acts for event in speeches if event.actor == me] == [(Act("accuse", (other,)),)]
    assert speeches[0].actor != me


def test_a_polish_seat_that_has_spoken_asks_for_the_floor_again_so_as_to_vote():
    game = Game("polish-short", 1, talk="open")
    while not floor_is_free(game):
        game.skip(game.waiting[0])
    speak(game, 0, "say: good morning")
    assert usual_bid(game.view(0)) == LOW
    speak(game, 0, "vote 1")
    speak(game, 2, "say: good morning")
    speak(game, 2, "pass")
    assert usual_bid(game.view(2)) == PASS


@pytest.mark.parametrize(("seat", "answer"), [(1, PASS), (3, Move("say", acts=(Act("defend", (3,)),)))])
def test_the_confessor_denies_an_accusation_only_when_it_is_innocent(seat, answer):
    game, bot = morning(speeches=20), make_agent("confessor")
    while (move := bot.act(speaking_view(game.view(seat)))) != PASS:
        speak(game, seat, move)
    speak(game, 2, f"accuse {seat}")
    moves = []
    for _ in range(3):
        speak(game, seat, move := bot.act(speaking_view(game.view(seat))))
        speak(game, 2, f"accuse {seat}")
        moves.append(move)
    assert (game.sides[1], game.sides[3]) == ("mafia", "town")
    assert answer in moves and (seat == 3 or set(moves) == {PASS})


def test_users_own_classes_are_asked_for_bids_only_by_bid():
    class FirstMove:
        def act(self, view):
            return view.legal_moves[0]

    class Mixed(FirstMove, Agent):
        def bid(self, view):
            return PASS

    class Loud(RandomAgent):
        def bid(self, view):
            return HIGH

    view = morning().view(0)
    assert Mixed().act(view) == PASS and Loud().act(view) == HIGH
    assert Loud().act(speaking_view(view)) != HIGH
    assert Mixed().act(SimpleNamespace(legal_moves=["a stub"])) == "a stub"
