from concurrent.futures import ThreadPoolExecutor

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


@pytest.mark.full
def test_a_real_overflow_with_nothing_to_trim_stops_the_run(local_model):
    game = Game("mini", seed=1)
    game.pass_idle()
    agent = make_agent(f"llm:smollm2@{local_model}", settings=BRIEF | {"persona": "Be calm. " * 4000})
    with pytest.raises(ModelError, match="do not fit the context of smollm2"):
        agent.act(game.view(game.waiting[0]))


@pytest.mark.full
def test_requests_that_fill_a_shared_context_together_are_not_trimmed_but_wait(caplog):
    game = Game("mini", seed=1)
    game.pass_idle()
    view = game.view(game.waiting[0])
    # Each prompt fits, and no two share a start.
    personas = [
        {"templates": {"system": f"{word} " * 130, "news": ""}} for word in ("one", "two", "red", "old")
    ]
    with server.serve(context=512) as url, ThreadPoolExecutor(4) as pool:
        agents = [make_agent(f"llm:smollm2@{url}", settings=BRIEF | persona) for persona in personas]
        replies = list(pool.map(lambda agent: agent.act(view), agents))
    calls = [call for agent in agents for call in agent.journal.calls]
    assert not any(reply.fault for reply in replies)
    assert any(call.transport_failures for call in calls) and "share one context" in caplog.text
    assert {(call.cut, call.cap, call.format) for call in calls} == {(0, 2048, "schema")}


def test_a_machine_without_micromamba_is_told_so(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "CACHE", tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(RuntimeError, match="needs micromamba on PATH"):
        server.install()
