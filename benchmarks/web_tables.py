"""Many web tables at once: the time from a move to its update, over loopback.

    python benchmarks/web_tables.py [--tables 50 --seconds 60 --think 1]

The server is a process of its own and syncs real records to disk. Each table is a game of `finnish` with
seven connected people, one of whom moves every `--think` seconds on average; a table that ends is replaced.
An open move is timed until the last of the seven has its update, a secret one until its maker has. Beside
them, `--slow` more tables of models wait 5 seconds for each reply. The peer is a bare WebSocket ping.
"""

import argparse
import asyncio
import json
import os
import sys
import tempfile
import time
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from random import Random

import numpy as np
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.model_server import ModelServer
from support.serving import Served
from support.tables import draw_move

SPEECH = "I have listened to all of you, and I do not believe the story that was told this morning."


class Page:
    def __init__(self, socket):
        self.socket, self.state, self.heard = socket, {}, asyncio.Event()
        self.listening = asyncio.create_task(self.listen())

    async def listen(self):
        with suppress(ConnectionClosed):
            while True:
                news = json.loads(await self.receive())
                # A secret call may close while a move is on its way; any other refusal is a fault.
                assert "reason" not in news or "already been made" in news["reason"], news
                self.state |= news
                self.heard.set()

    async def receive(self):
        """As a browser's page does, it pings after three quiet seconds."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(3):
                    return await self.socket.recv()
            await self.socket.send('{"type": "ping"}')

    async def until(self, wanted):
        while not wanted(self.state):
            self.heard.clear()
            async with asyncio.timeout(60):
                await self.heard.wait()


class Load:
    def __init__(self, server, think):
        self.server, self.think = server, think
        self.moves, self.pings = [], []
        self.connected = self.games = 0

    async def join(self, stack, table, token):
        address = f"ws://127.0.0.1:{self.server.port}/t/{table}/socket"
        page = Page(await stack.enter_async_context(connect(address, proxy=None, open_timeout=60)))
        await page.socket.send(json.dumps({"token": token}))
        await page.until(lambda state: "game" in state)
        return page

    async def host(self, stack, **setup):
        pace = {"turn": 600, "secret": 5, "bot": 0}
        table, token = await asyncio.to_thread(self.server.create, ruleset="finnish", pace=pace, **setup)
        return table, await self.join(stack, table, token)

    async def keep_models(self):
        while True:
            async with AsyncExitStack() as stack:
                _, host = await self.host(stack, seats=[{"agent": "slow"}] * 7)
                await host.socket.send('{"type": "start"}')
                while not host.state["ending"]:
                    await asyncio.sleep(1)

    async def keep_people(self, rng):
        while True:
            async with AsyncExitStack() as stack:
                table, host = await self.host(stack, seats=[{}] * 7, host_seat=0)
                tokens = [chair["token"] for chair in host.state["host"]["chairs"][1:]]
                pages = [host] + [await self.join(stack, table, token) for token in tokens]
                self.connected += len(pages)
                await host.socket.send('{"type": "start"}')
                while not host.state["ending"]:
                    pause = self.think * rng.uniform(0.1, 0.9)
                    await asyncio.sleep(pause)
                    self.pings.append(await (await host.socket.ping()))
                    await asyncio.sleep(pause)
                    if asked := [page for page in pages if page.state["decision"]]:
                        await self.move(rng.choice(asked), pages, rng)
                self.connected -= len(pages)
                self.games += 1

    async def move(self, mover, pages, rng):
        seat, clock = mover.state["me"]["seat"], mover.state["clock"]

        def shown(state):
            if not state["clock"] or state["clock"]["batch"] > clock["batch"]:
                return True
            waiting = state["decision"] if clock["secret"] else seat in state["waiting"]
            return state["clock"]["batch"] == clock["batch"] and not waiting

        message = json.dumps(draw_move(mover.state["decision"], rng, SPEECH) | {"id": 1, "misheard": []})
        start = time.perf_counter()
        await mover.socket.send(message)
        for page in [mover] if clock["secret"] else pages:
            await page.until(shown)
        self.moves.append(time.perf_counter() - start)


async def measure(server, args):
    load = Load(server, args.think)
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(load.keep_models()) for _ in range(args.slow)]
        tasks += [group.create_task(load.keep_people(Random(table))) for table in range(args.tables)]
        while load.connected < 7 * args.tables:
            await asyncio.sleep(0.1)
        load.moves.clear()
        load.pings.clear()
        await asyncio.sleep(args.seconds)
        for task in tasks:
            task.cancel()
    return load


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=1)
    parser.add_argument("--slow", type=int, default=2)
    args = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        ModelServer(latency=5) as model,
        Served(folder, "--offer", f"slow={model.spec()}") as server,
    ):
        load = asyncio.run(measure(server, args))
    moves, pings = (1000 * np.array(times) for times in (load.moves, load.pings))
    print(
        f"{args.tables} tables, {7 * args.tables} connections, {len(moves):,} moves in {args.seconds:g} s,"
        f" {load.games} games ended, {model.counts['requests']} slow model calls"
    )
    for name, times in (("move to update", moves), ("bare ping", pings)):
        middle, high, highest = np.percentile(times, [50, 95, 99])
        print(f"{name}: median {middle:.1f} ms, 95th percentile {high:.1f} ms, 99th {highest:.1f} ms")
    print(f"95th percentiles, move to ping: {np.percentile(moves, 95) / np.percentile(pings, 95):.1f} times")
    print(f"server CPU, start-up included: {os.times().children_user + os.times().children_system:.1f} s")


if __name__ == "__main__":
    main()
