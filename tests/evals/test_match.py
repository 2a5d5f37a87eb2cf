import threading
from collections import Counter

import numpy as np
import pytest

from mafiazoo.agents import Agent, Belief, Reply, Unavailable, agent_seed, make_agent
from mafiazoo.evals.play.asking import AgentError
from mafiazoo.evals.play.match import Match, ask_all, ask_belief, ask_move
from mafiazoo.evals.records import Header, Recorder
from mafiazoo.rules import BUILT_IN, PASS, Act, Game, Move
from support.odd_agents import spec


class Says(Agent):
    def __init__(self, answer):
        super().__init__()
        self.answer = answer

    def act(self, view):
        return self.answer

    believe = act


@pytest.fixture
def view():
    game = Game("mini", 1)
    return game.view(game.waiting[0])


def match_of(game, kind, **more):
    agents = {seat: make_agent(kind, agent_seed(game.seed, seat)) for seat in game.rules.seats}
    return Match(game, agents, Recorder(Header.of(game, [kind] * len(agents))), **more)


@pytest.mark.parametrize(
    "answer",
    [
        None, 3, b"pass", ["pass"], object(), "", "dance", "vote 99", "say \ud800", Move(7), Move("say", [1]),
        Move("vote", ([],)), Move("say", text=None), Move("say", acts=["accuse 1"]),
        Move("say", acts=(("x",),)), Move("say", acts=(Act("accuse", None),)), Move("skip"), Reply(None),
    ],
    ids=lambda answer: type(answer).__name__,
)  # fmt: skip
def test_nonsense_is_a_fault_and_a_pass(view, answer):
    move, fault = ask_move(Says(answer), view)
    assert move == PASS
    assert fault.encode() and "0x" not in fault


def test_numpy_numbers_are_numbers(view):
    other = view.others[0]
    assert not ask_move(Says(Move("say", acts=(Act("accuse", (np.int64(other),)),))), view).fault
    given = {np.int64(seat): np.float32(0.25) for seat in range(4)}
    assert ask_belief(Says(given), view) == Belief(dict.fromkeys(view.others, 0.25))


@pytest.mark.parametrize(
    "chance", [-0.1, 1.5, float("nan"), float("inf"), 10**400, "0.5", None, [0.5]], ids=type
)
def test_an_unusable_chance_is_a_fault(view, chance):
    belief = ask_belief(Says(dict.fromkeys(view.others, 0.5) | {view.others[1]: chance}), view)
    assert belief.chances == {} and f"seat {view.others[1]}" in belief.fault


@pytest.mark.parametrize("answer", [{}, [0.5, 0.5], 0.5, "Ann", Belief({0: 0.5}, "timed out")])
def test_an_unusable_belief_is_a_fault(view, answer):
    belief = ask_belief(Says(answer), view)
    assert belief.chances == {} and belief.fault


def test_every_fault_is_counted_and_recorded():
    match = match_of(Game("mini", 1), spec("Nonsense"), probes=True)
    match.play()
    # Three survivors speak twice, are probed once and vote once.
    assert match.faults == match.recorder.record.faults == 3 * 4


@pytest.mark.parametrize(("name", "raised"), [("Raises", "KeyError: 'tactic'"), ("Exits", "SystemExit")])
def test_an_agent_that_raises_is_named_with_its_line(name, raised):
    match = match_of(Game("mini", 1), spec(name))
    with pytest.raises(
        AgentError, match=rf"{name} in seat \d, on day 1, raised {raised}.*odd_agents.py, line"
    ):
        match.play()
    assert match.game.history == []


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_probing_changes_no_move_and_asks_each_seat_once_a_day(ruleset):
    probed, plain = (match_of(Game(ruleset, 2, max_days=2), "heuristic", probes=on) for on in (True, False))
    assert probed.play().log == plain.play().log
    assert probed.game.history == plain.game.history
    record = probed.recorder.record
    assert set(Counter((probe.seat, probe.period) for probe in record.probes).values()) == {1}
    assert not plain.recorder.record.probes
    assert all(record.view(probe.seat, probe.at).alive and not probe.fault for probe in record.probes)


def test_a_probe_that_was_cut_short_asks_only_those_who_are_left():
    match, asked = match_of(Game("finnish", 1), "heuristic", probes=True), []

    def believe(view):
        asked.append((view.seat, view.period))
        if len(asked) == 3:
            raise Unavailable
        return dict.fromkeys(view.others, 0.5)

    for agent in match.agents.values():
        agent.believe = believe
    with pytest.raises(Unavailable):
        match.play()
    recorder = Recorder.from_bytes(match.recorder.drain())
    Match(recorder.resume(), match.agents, recorder, probes=True).play()
    assert [seat for seat, count in Counter(asked).items() if count > 1] == [asked[2]]
    assert len(recorder.record.probes) == len(asked) - 1


@pytest.mark.parametrize(("track", "heard"), [("acts", ""), ("text", "trust me")])
def test_free_text_is_delivered_only_on_the_text_track(track, heard):
    game = Game("mini", 1)
    said = Move("say", acts=(Act("claim", ("villager",)),), text="trust me")
    Match(game, dict.fromkeys(range(4), Says(said)), track=track).step()
    assert (game.events[-1].acts, game.events[-1].text) == (said.acts, heard)


def test_slow_seats_are_asked_side_by_side_and_all_are_awaited(view):
    together, failed, answered = threading.Barrier(3, timeout=30), threading.Event(), []
    agents = {seat: Says(seat) for seat in range(3)}
    for agent in agents.values():
        agent.slow = True

    def question(agent, _):
        together.wait()
        if agent.answer == 0:
            failed.set()
            raise Unavailable
        failed.wait()
        answered.append(agent.answer)

    with pytest.raises(Unavailable):
        list(ask_all(question, agents, dict.fromkeys(agents, view)))
    assert sorted(answered) == [1, 2]
