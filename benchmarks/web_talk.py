"""Open talk at many web tables: the time from a message until all have it, without a flood and with one.

    python benchmarks/web_talk.py [--tables 50 --seconds 30 --think 1]

The server is a process of its own and syncs real records to disk. Each table has seven connected people, one
of whom writes every `--think` seconds on average. A message is timed until the last of the seven has it.
The peer is a bare WebSocket ping. Then the same is measured beside one more table, all of whose seats flood
from another process: the longest messages and drafts, as fast as they can, on a new connection whenever they
are cut off.
"""

import argparse
import asyncio
import itertools
import json
import multiprocessing
import tempfile
import time
from collections import Counter
from contextlib import AsyncExitStack, suppress
from random import Random

import numpy as np
import psutil
from web_tables import SPEECH, Load, Served
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

SETUP = {
    "ruleset": "plain",
    "options": {"talk": "open", "first": "day", "speeches": 10_000},
    "seats": [{}] * 7,
    "host_seat": 0,
    "pace": {"talk": 86_400},
}


async def seat_table(load, stack):
    """A table whose talk is open: its id, its tokens and its pages."""
    table, token = await asyncio.to_thread(load.server.create, **SETUP)
    host = await load.join(stack, table, token)
    tokens = [token, *(chair["token"] for chair in host.state["host"]["chairs"][1:])]
    pages = [host] + [await load.join(stack, table, guest) for guest in tokens[1:]]
    await host.socket.send('{"type": "start"}')
    for page in pages:
        await page.until(lambda state: state["decision"])
    return table, tokens, pages


async def keep_talking(load, pages, rng):
    for number, writer in enumerate(itertools.cycle(pages)):
        await asyncio.sleep(load.think * rng.uniform(0.1, 0.9))
        load.pings.append(await (await writer.socket.ping()))
        await asyncio.sleep(load.think * rng.uniform(0.1, 0.9))
        text = f"{SPEECH} {number}"
        message = {"type": "move", "id": 1, "turn": writer.state["decision"]["turn"], "verb": "say"}
        start = time.perf_counter()
        await writer.socket.send(json.dumps(message | {"text": text, "misheard": []}))
        for page in pages:
            await page.until(lambda state, text=text: state["lines"][-1].get("said") == text)
        load.moves.append(time.perf_counter() - start)


async def flood_from(address, token, answers):
    text, turn = (f"{SPEECH} " * 30)[:2000], 0
    while True:
        with suppress(ConnectionClosed):
            async with connect(address, proxy=None, open_timeout=60, max_size=None) as socket:
                await socket.send(json.dumps({"token": token}))
                for number in itertools.count():
                    message = {"turn": turn, "verb": "say", "text": f"{number} {text}"[:2000]}
                    for kind in ("read", "move"):
                        await socket.send(json.dumps(message | {"type": kind, "id": number}))
                    while (news := json.loads(await socket.recv())).get("id") != number:
                        turn = (news.get("decision") or {"turn": turn})["turn"]
                        answers[news.get("reason", "")] += "reason" in news
                    answers[news.get("reason", "delivered").partition(";")[0]] += 1


def flood(address, tokens, seconds):
    async def from_every_seat():
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await asyncio.gather(*(flood_from(address, token, answers) for token in tokens))

    answers = Counter()
    asyncio.run(from_every_seat())
    print("the flood's answers:", dict(+answers), flush=True)


async def report(name, load, seconds):
    server = psutil.Process(load.server.process.pid)
    load.moves.clear()
    load.pings.clear()
    before = sum(server.cpu_times()[:2])
    await asyncio.sleep(seconds)
    cpu = sum(server.cpu_times()[:2]) - before
    print(f"{name}: {len(load.moves):,} messages; server CPU {1000 * cpu / len(load.moves):.1f} ms for each")
    for what, times in (("message to the last page", load.moves), ("bare ping", load.pings)):
        middle, high, highest = 1000 * np.percentile(times, [50, 95, 99])
        print(f"  {what}: median {middle:.1f} ms, 95th percentile {high:.1f} ms, 99th {highest:.1f} ms")


async def measure(server, args):
    load = Load(server, args.think)
    async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
        async with AsyncExitStack() as others:
            flooded, tokens, _ = await seat_table(load, others)
        tables = [(await seat_table(load, stack))[2] for _ in range(args.tables)]
        tasks = [group.create_task(keep_talking(load, pages, Random(n))) for n, pages in enumerate(tables)]
        print(f"{args.tables} tables, {7 * args.tables} connections")
        await asyncio.sleep(2)
        await report("without a flood", load, args.seconds)
        address = f"ws://127.0.0.1:{server.port}/t/{flooded}/socket"
        spawn = multiprocessing.get_context("spawn")
        flooder = spawn.Process(target=flood, args=(address, tokens, args.seconds))
        flooder.start()
        await report("with a flood", load, args.seconds)
        await asyncio.to_thread(flooder.join)
        for task in tasks:
            task.cancel()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--think", type=float, default=1)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Served(folder) as server:
        asyncio.run(measure(server, args))


if __name__ == "__main__":
    main()
