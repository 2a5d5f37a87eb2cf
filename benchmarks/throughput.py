"""How near a tournament comes to the rate of calls that a server's latency allows.

    python benchmarks/throughput.py [--latency 0.2] [--in-flight 64] [--deals 2000] [--panel random]

The server is the tests' mock, in a process of its own. The ideal rate is the calls in flight divided by the
latency. The time includes starting the workers, and filling and draining the pipe.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from mafiazoo.evals.play.processes import cores
from mafiazoo.evals.tournament import Plan, play_run, read_config

SERVER = Path(__file__).parents[1] / "tests" / "support" / "model_server.py"


def measure(url, given):
    with tempfile.TemporaryDirectory() as out:
        config = read_config(
            ruleset=given.ruleset,
            agents={"mock": {"seat": f"llm:mock@{url}", "concurrency": given.in_flight}},
            panel=given.panel,
            deals=given.deals,
            yardsticks=False,
            out=out,
        )
        plan, started, used = Plan.of(config), time.perf_counter(), sum(os.times()[:4])
        meter = play_run(plan, config.keys)
        seconds, used = time.perf_counter() - started, sum(os.times()[:4]) - used
    with build_opener(ProxyHandler({})).open(url) as response:
        peak = json.load(response)["peak"]
    calls, ideal = meter.spent.calls, given.in_flight / given.latency
    print(f"{meter.finished} games and {calls} calls in {seconds:.1f} s, with at most {peak} in flight")
    print(f"{1000 * used / calls:.2f} ms of CPU a call; the ideal rate leaves {1000 * cores() / ideal:.2f}")
    print(f"{calls / seconds:.0f} calls a second, {calls / seconds / ideal:.0%} of the ideal {ideal:.0f}")
    return calls / seconds / ideal


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    defaults = {"latency": 0.2, "in-flight": 64, "deals": 2000, "ruleset": "finnish", "panel": "random"}
    for option, default in defaults.items():
        parser.add_argument(f"--{option}", type=type(default), default=default)
    given = parser.parse_args()
    command = [sys.executable, SERVER, "--latency", str(given.latency)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            share = measure(server.stdout.readline().strip(), given)
        finally:
            server.terminate()
    sys.exit(share < 0.8)


if __name__ == "__main__":
    main()
