import pytest

from mafiazoo.agents import watchdog
from mafiazoo.agents.llm import ModelError
from mafiazoo.evals.records import verify
from mafiazoo.evals.scores import score_run
from mafiazoo.evals.tournament import RunError, estimate
from mafiazoo.rules import HOST
from support.model_server import TRANSPORT, ModelServer
from support.odd_agents import spec
from support.tournaments import model, plan_of, play, records, results

PRICES = {"price_in": 2, "price_out": 10}


@pytest.fixture
def server():
    with ModelServer() as server:
        yield server


def tokens(server):
    return server.counts["prompt_tokens"] + server.counts["completion_tokens"]


def test_a_model_is_left_to_its_timeout_and_not_reported_as_stuck(server, tmp_path, monkeypatch):
    slow = []

    class Watched(dict):
        def __setitem__(self, thread, call):
            slow.append(call[-1])

    monkeypatch.setattr(watchdog, "_busy", Watched())
    play(tmp_path, agents=model(server), deals=1)
    assert server.counts["replies"] and slow and not any(slow)


@pytest.mark.parametrize("deals", [12, pytest.param(200, marks=pytest.mark.full)])
def test_a_failing_server_loses_no_game_and_faults_are_exact(tmp_path, deals):
    ruleset = "mini" if deals < 200 else "finnish"
    with ModelServer(failing=0.3) as server:
        meter = play(
            tmp_path, ruleset=ruleset, agents=model(server, attempts=2), panel="heuristic", deals=deals
        )
    counts, scores = server.counts, score_run(tmp_path)["agents"]["m"]
    assert meter.finished == scores["games"] == deals
    assert meter.faults == scores["faults"] == counts["faults"]
    assert meter.spent.calls == scores["calls"] == counts["replies"] and not counts["repeats"]
    assert counts["transport_failures"] and counts["bad_replies"]
    assert all(verify(record).outcome for record in records(tmp_path))
    if deals == 200:
        assert counts["faults"] and all(counts[way] for way in server.ways)


def test_a_probe_costs_one_call_and_a_fork_none_of_the_candidates(tmp_path, server):
    play(tmp_path, agents=model(server), panel="heuristic")
    # Two speeches and a vote in each game. The Mafia member and the Detective know all, and are not probed.
    assert (server.counts["replies"], server.counts["probes"]) == (4 * 3 + 2, 2)
    assert any(line["type"] == "fork" and line["withheld"] for r in records(tmp_path) for line in r.extras)


@pytest.mark.parametrize("cap", ["max_tokens", "max_cost"])
def test_a_cap_stops_the_run_and_raising_it_buys_nothing_twice(tmp_path, server, cap):
    keys = {"agents": model(server, **PRICES), "deals": 8}
    limit = {"max_tokens": 8000, "max_cost": 0.02}[cap]
    meter = play(tmp_path, **keys, **{cap: limit})
    bills = [call for record in records(tmp_path) for _, call in record.calls]
    sizes = [
        call.cost if cap == "max_cost" else call.prompt_tokens + call.completion_tokens for call in bills
    ]
    assert cap in meter.stopped and meter.finished < 8
    assert limit <= sum(sizes) < limit + 3 * max(sizes)
    assert play(tmp_path, **keys, **{cap: limit}).spent.calls == server.counts["replies"] == len(bills)
    meter = play(tmp_path, **keys)
    assert (meter.finished, meter.spent.tokens, server.counts["replies"]) == (8, tokens(server), 8 * 3 + 4)
    bill = 2 * server.counts["prompt_tokens"] + 10 * server.counts["completion_tokens"]
    assert meter.spent.cost == pytest.approx(bill / 1e6)


def test_a_model_panel_resumes_inside_its_forks(tmp_path, server):
    keys = {"agents": "heuristic", "panel": model(server)["m"], "deals": 1}
    whole = play(tmp_path / "whole", **keys).spent
    assert any(line["type"] == "fork_call" for line in records(tmp_path / "whole")[0].extras)
    for share in (0.3, 0.75, 0.9, 2):
        meter = play(tmp_path / "pieces", **keys, max_tokens=int(share * whole.tokens))
    assert meter.spent == whole and server.counts["replies"] == 2 * whole.calls
    assert results(tmp_path / "pieces") == results(tmp_path / "whole")


def test_an_outage_parks_games_until_the_server_is_back(tmp_path):
    with ModelServer(script=["ok"] * 3 + ["server_error"] * 4) as server:
        meter = play(tmp_path, agents=model(server, attempts=1))
    assert (meter.finished, meter.faults, server.counts["repeats"]) == (4, 0, 0)


def test_a_dead_server_makes_no_move_and_holds_up_no_other_agent(tmp_path):
    with ModelServer(failing=1, ways=TRANSPORT) as server:
        keys = {"agents": model(server, attempts=2) | {"bot": "random"}}
        meter = play(tmp_path, **keys, patience=0)
        assert (meter.finished, meter.faults, list(meter.outages)) == (4, 0, [("m",)])
        server.failing = 0
        assert play(tmp_path, **keys).finished == 8


def test_a_wrong_key_stops_the_run_at_once_and_is_written_nowhere(tmp_path, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-wrong-0123456789")
    with ModelServer(key="sk-right-0123456789", failing=0.3) as server:
        with pytest.raises(ModelError) as caught:
            play(tmp_path, agents=model(server, concurrency=1), deals=50)
        assert server.counts["requests"] <= 8 and "0123456789" not in str(caught.value)
        monkeypatch.setenv("OPENAI_API_KEY", "sk-right-0123456789")
        # An agent that has bought nothing can still be put right.
        assert play(tmp_path, agents=model(server, temperature=1), deals=2).finished == 2
    assert not any(b"0123456789" in path.read_bytes() for path in tmp_path.rglob("*.json*"))


def test_prices_and_a_local_port_may_change_but_sampling_may_not(tmp_path, server):
    play(tmp_path, agents=model(server), deals=1)
    moved = model(server, **PRICES, timeout=9)
    moved["m"]["seat"] = moved["m"]["seat"].replace(server.url.split("/")[2], "127.0.0.1:9")
    assert play(tmp_path, agents=moved, deals=1).finished == 1
    with pytest.raises(RunError, match=r"agents\.m\.temperature was unset and is now 0\.2"):
        play(tmp_path, agents=model(server, temperature=0.2), deals=1)


def test_games_run_side_by_side_within_the_endpoints_limit(tmp_path):
    with ModelServer(latency=0.02, gathers=3) as server:
        play(tmp_path, agents=model(server, concurrency=3), deals=6)
    assert server.peak == 3


def test_a_model_can_be_the_host(tmp_path, server):
    keys = {"ruleset": "clocktower", "options": {"max_days": 1}, "panel": spec("Talker"), "track": "text"}
    assert play(tmp_path, **keys, host=model(server)["m"], deals=2).spent.calls
    for record in records(tmp_path):
        assert [seat for seat, _ in record.calls] == [seat for seat, *_ in record.moves if seat == HOST]
        assert record.header.manual_host and verify(record).outcome


def test_a_dry_run_sends_nothing_and_comes_near(tmp_path, server):
    keys = {"agents": model(server, **PRICES) | {"bot": "random"}, "deals": 4}
    guess = estimate(plan_of(**keys), tmp_path / "run")
    assert not server.counts and not (tmp_path / "run").exists()
    spent = play(tmp_path / "run", **keys).spent
    assert (guess["games"], guess["calls"], list(guess["models"])) == (8, spent.calls, ["m"])
    # The mock's replies are shorter than a model's.
    assert 1 <= guess["prompt_tokens"] / server.counts["prompt_tokens"] < 2 and guess["cost"] > spent.cost
    assert estimate(plan_of(**keys | {"deals": 6}), tmp_path / "run")["calls"] == pytest.approx(
        2 * 3.5, abs=1
    )
