"""Real processes that are killed: the runner itself, and a worker of a Dask cluster."""

import signal
import subprocess
import threading
import time
from contextlib import ExitStack
from random import Random

import pytest

from mafiazoo.evals.play.processes import process_pool
from mafiazoo.evals.records import read_record, verify
from mafiazoo.evals.tournament import RunError
from mafiazoo.rules import BUILT_IN
from support.model_server import ModelServer
from support.tournaments import files, model, play, records, results, start, start_eval, untrained_policy

pytestmark = pytest.mark.full


def wait_until(condition, process=None):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        assert not process or process.poll() is None, process.stderr.read()
        time.sleep(0.002)


def count(out):
    return sum(1 for _ in (out / "games").glob("*"))


def bought(out):
    return sum(data.count(b'"type":"call"') for data in files(out).values())


def test_twenty_kills_give_the_scores_of_an_unbroken_run(tmp_path):
    rng, out = Random(1), tmp_path / "killed"
    with ModelServer(failing=0.3, latency=0.01) as server:
        agents = model(server) | {"bot": "heuristic"}
        keys = {"ruleset": "finnish", "agents": agents, "panel": "heuristic", "deals": 42, "concurrency": 4}
        for _ in range(20):
            target = server.counts["requests"] + rng.randrange(1, 20)
            with start_eval(tmp_path / "run.json", **keys, out=out) as process:
                wait_until(lambda target=target: server.counts["requests"] >= target, process)
                time.sleep(rng.random() * 0.02)
                process.kill()
        assert bought(out) > 0 and count(out) < 2 * 42
        recorded, sold = bought(out), server.counts["replies"]
        spent = play(out, **keys).spent
        # Only a reply that was in flight at a kill, and so never recorded, is bought again.
        assert spent.calls - recorded == server.counts["replies"] - sold and sold - recorded <= 20 * 4
        with ModelServer(failing=0.3) as fresh:
            whole = play(tmp_path / "whole", **keys | {"agents": agents | model(fresh)}).spent
    assert spent == whole and results(out) == results(tmp_path / "whole")


def test_killing_a_bot_run_with_workers_changes_no_byte(tmp_path):
    out, keys = tmp_path / "killed", {"agents": "random,heuristic", "panel": "heuristic", "deals": 400}
    for target in (30, 200):
        with start_eval(tmp_path / "run.json", **keys, workers=2, out=out) as process:
            wait_until(lambda target=target: count(out) >= target, process)
            process.kill()
            # The workers hold this pipe too, so it closes only when they have followed the runner.
            process.communicate(timeout=60)
    play(out, **keys, workers=3)
    play(tmp_path / "whole", **keys)
    assert files(out) == files(tmp_path / "whole")


def test_ctrl_c_keeps_the_replies_in_flight(tmp_path):
    with ModelServer(latency=0.5) as server:
        keys = {"agents": model(server, concurrency=2), "deals": 50, "out": tmp_path}
        with start_eval(tmp_path / "config.json", **keys) as process:
            wait_until(lambda: server.counts["requests"] >= 4, process)
            process.send_signal(signal.SIGINT)
            assert "the same command goes on" in process.communicate(timeout=60)[1]
    assert process.returncode == 130 and bought(tmp_path) == server.counts["replies"] < 12


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers on loopback, each worker in a folder of its own."""
    from distributed import Client, LocalCluster

    def work(number):
        (home := tmp_path / f"worker-{number}").mkdir()
        options = ["--host", "127.0.0.1", "--no-nanny", "--no-dashboard", "--nthreads", 2]
        options += ["--dashboard-address", "127.0.0.1:0", "--local-directory", home]
        command = ["-m", "distributed.cli.dask_worker", scheduler.scheduler_address, *options]
        worker = stack.enter_context(start(*command, cwd=home, stderr=subprocess.DEVNULL))
        stack.callback(worker.kill)
        return worker

    local = {
        "host": "127.0.0.1",
        "dashboard_address": "127.0.0.1:0",
        "scheduler_kwargs": {"dashboard": False},
    }
    with ExitStack() as stack:
        scheduler = stack.enter_context(LocalCluster(n_workers=0, protocol="tcp", processes=False, **local))
        workers = [work(0), work(1)]
        with Client(scheduler, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield scheduler.scheduler_address, workers


def test_a_cluster_finishes_a_run_though_a_worker_is_killed(tmp_path, cluster, monkeypatch):
    address, (victim, _) = cluster
    monkeypatch.chdir(tmp_path)
    # The workers cannot see this path.
    untrained_policy("finnish").save(tmp_path / "own.npz")
    with ModelServer(failing=0.3, latency=0.01) as server:
        agents = model(server) | {"bot": "heuristic", "net": "policy:own.npz"}
        keys = {"ruleset": "finnish", "agents": agents, "panel": "heuristic", "deals": 14, "patience": 30}
        keys["concurrency"] = 4
        killer = threading.Thread(
            target=lambda: (wait_until(lambda: server.counts["replies"] > 40), victim.kill())
        )
        killer.start()
        meter = play(tmp_path / "there", **keys, cluster=address)
        killer.join()
        assert meter.finished == 42 and victim.wait(10) != 0
        # The dead worker may have held a reply, not yet fetched, of each game in play.
        assert server.counts["replies"] - meter.spent.calls == server.counts["repeats"] <= keys["concurrency"]
    with ModelServer(failing=0.3) as fresh:
        play(tmp_path / "here", **keys | {"agents": agents | model(fresh)})
    here, there = files(tmp_path / "here"), files(tmp_path / "there")
    assert all(here[name] == there[name] for name in here if "-m-" not in name)
    assert results(tmp_path / "there") == results(tmp_path / "here")
    assert all(record.sealed for record in records(tmp_path / "there"))


def test_a_cluster_without_workers_is_reported(tmp_path, cluster):
    address, workers = cluster
    for worker in workers:
        worker.kill()
        worker.wait()
    with pytest.raises(RunError, match="the cluster has no workers"):
        play(tmp_path / "run", cluster=address, patience=0)


def test_a_profiler_cannot_freeze_a_worker():
    script = """
import gc, sys, threading, distributed
from mafiazoo.evals.tournament.pools import _shield_profiler
_shield_profiler()
def look(threshold):
    gc.collect(0)
    gc.set_threshold(threshold)
    cycle = [threading.local()]
    cycle.append(cycle)
    del cycle
    sys._current_frames()
for threshold in range(1, 30):
    look(threshold)
"""
    with start("-c", script) as process:
        try:
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_an_absent_scheduler_is_reported(tmp_path, monkeypatch):
    monkeypatch.setattr("mafiazoo.evals.tournament.pools.CONNECT_SECONDS", 0.2)
    with pytest.raises(RunError, match=r"cannot reach a Dask scheduler at tcp://127\.0\.0\.1:9"):
        play(tmp_path, cluster="tcp://127.0.0.1:9")


def test_several_processes_share_the_limits_the_cap_and_a_fatal_error(tmp_path):
    with ModelServer(failing=0.3, latency=0.02) as server:
        keys = {"agents": model(server, concurrency=4), "panel": "heuristic", "deals": 30}
        meter = play(tmp_path / "shared", **keys, workers=2, max_tokens=30_000)
        assert "max_tokens" in meter.stopped and 30_000 <= meter.spent.tokens < 36_000
        server.script = ["no_credit"]
        with pytest.raises(RunError, match=r"credit|402"):
            play(tmp_path / "shared", **keys, workers=2)
        meter = play(tmp_path / "shared", **keys, workers=2)
        assert (meter.finished, meter.faults) == (30, server.counts["faults"]) and server.peak <= 4
        assert meter.spent.calls == server.counts["replies"] and not server.counts["repeats"]
        play(tmp_path / "alone", **keys)
    assert results(tmp_path / "shared") == results(tmp_path / "alone")


def test_every_ruleset_is_the_same_on_a_cluster(tmp_path, cluster):
    for ruleset in BUILT_IN:
        keys = {
            "ruleset": ruleset,
            "agents": "heuristic",
            "panel": "bayes",
            "options": {"max_days": 2},
            "deals": 2,
        }
        play(tmp_path / ruleset / "here", **keys)
        play(tmp_path / ruleset / "there", **keys, cluster=cluster[0])
        assert files(tmp_path / ruleset / "here") == files(tmp_path / ruleset / "there"), ruleset


def test_workers_may_read_the_records_of_a_ruleset_that_the_runner_has_loaded(tmp_path, monkeypatch):
    (tmp_path / "own_rules.py").write_text("from mafiazoo.rules.classic.mini import MINI", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    play(tmp_path / "run", ruleset="own_rules:MINI", deals=1)
    with process_pool(1) as pool:
        assert pool.submit(verify, read_record(next(tmp_path.glob("run/games/*")))).result().outcome
