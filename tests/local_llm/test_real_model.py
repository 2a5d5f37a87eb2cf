from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from local_llm import server
from mafiazoo.agents import Journal, agent_seed, make_agent
from mafiazoo.agents.llm import ModelError
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game

BRIEF = {"max_chars": 20, "temperature": 0, "timeout": 900}


@pytest.mark.full
def test_a_real_model_plays_every_seat_of_mini_and_the_game_resumes_unpaid(local_model):
    def play(url, journals):
        game = Game("mini", seed=1)
        agents = {
            seat: make_agent(f"llm:smollm2@{url}", agent_seed(1, seat), journal, BRIEF)
            for seat, journal in enumerate(journals)
        }
        match = Match(game, agents, probes=True)
        return match.play(), match.faults

    journals = [Journal() for _ in range(4)]
    game, faults = play(local_model, journals)
    calls = [call for journal in journals for call in journal.calls]

    assert game.outcome.winners
    assert faults == 0
    # Three players live to the day. Each speaks twice, is probed and votes.
    assert (
        sorted(call.topic for call in calls if not call.problem) == [""] * 3 + ["speech"] * 6 + ["vote"] * 3
    )
    assert all(call.format == "schema" and not call.estimated and not call.truncated for call in calls)
    assert sum(call.cached_tokens for call in calls) > sum(call.prompt_tokens for call in calls) / 2

    assert {call.model for call in calls} == {"smollm2-135M"} and all(call.fingerprint for call in calls)

    again, _ = play(local_model, journals)
    assert again.history == game.history
    assert sum(len(journal.calls) for journal in journals) == len(calls)


@pytest.fixture(scope="module")
def small_context():
    """llama.cpp with its default slots, which share 512 tokens."""
    with server.serve(context=512, default_slots=True) as url:
        yield f"llm:smollm2@{url}"


def asked_to_vote(spec, system):
    """A model seat's calls for one vote. Its prompt has little but this system message."""
    game = Game("mini", seed=1, rounds=0)
    game.pass_idle()
    short = {"templates": {"system": system, "seat": "", "news": ""}, "max_chars": 10}
    agent = make_agent(spec, settings=BRIEF | short)
    assert not agent.act(game.view(game.waiting[0])).fault
    return agent.journal.calls


@pytest.mark.full
def test_a_real_overflow_with_nothing_to_trim_stops_the_run(small_context):
    with pytest.raises(ModelError, match="do not fit the context of smollm2"):
        asked_to_vote(small_context, "Be calm. " * 400)


@pytest.mark.full
def test_requests_that_only_together_fill_the_context_are_no_overflow(small_context, caplog):
    systems = [f"{word} " * 100 for word in ("one", "two", "red", "old")]
    with ThreadPoolExecutor(4) as pool:
        calls = [call for calls in pool.map(partial(asked_to_vote, small_context), systems) for call in calls]
    assert any(call.transport_failures for call in calls) and "share one context" in caplog.text
    assert {(call.cut, call.cap, call.format) for call in calls} == {(0, 2048, "schema")}


def test_a_machine_without_micromamba_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RuntimeError, match="needs micromamba on PATH"):
        server.install()
