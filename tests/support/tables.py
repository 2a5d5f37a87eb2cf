"""Web tables without sockets or real time, and guests who know only what they are sent."""

import heapq
import itertools
import json
from collections import deque
from datetime import datetime
from random import Random
from types import SimpleNamespace

from mafiazoo.app.web.config import Config
from mafiazoo.app.web.messages import MESSAGE
from mafiazoo.app.web.registry import TableRegistry
from mafiazoo.app.web.setup import Setup

TURN, SECRET = 60, 20


def utc(text):
    """Such as `2026-03-28 20:00`, in seconds since 1970."""
    return datetime.fromisoformat(f"{text}Z").timestamp()


class Clockwork:
    """A scheduler whose time moves only in `wait`.

    While `stalled`, agents' work stays undone, and while `writes` is a list, the disk's waits there.
    """

    glance = 3600

    def __init__(self, begun=0.0):
        self.begun = begun
        self.time, self.stalled, self.writes = 0.0, False, None
        self.alarms, self.jobs, self.order = [], deque(), itertools.count()

    def now(self):
        return self.time

    def wall(self):
        return self.begun + self.time

    def later(self, seconds, call):
        alarm = [self.time + max(seconds, 1e-9), next(self.order), call]
        heapq.heappush(self.alarms, alarm)
        return SimpleNamespace(cancel=lambda: alarm.__setitem__(2, lambda: None))

    def work(self, job, done):
        self.jobs.append((job, done))

    def write(self, job, done):
        if self.writes is None:
            done(job())
        else:
            self.writes.append(lambda: done(job()))

    def from_threads(self, call):
        return call

    def wait(self, seconds=0):
        end = self.time + seconds
        while True:
            if self.jobs and not self.stalled:
                job, done = self.jobs.popleft()
                done(job())
            elif self.alarms and self.alarms[0][0] <= end:
                self.time, _, call = heapq.heappop(self.alarms)
                call()
            else:
                self.time = end
                return


class Guest:
    """One page. `heard` has every message with its time, and `state` what they add up to."""

    def __init__(self, table, token="", page=""):
        self.table, self.token = table, token
        self.heard, self.state, self.lines, self.closed = [], {}, [], False
        self.client = table.join(token, self._hear, page)

    def __getitem__(self, part):
        return self.state[part]

    def _hear(self, message):
        if message is None:
            self.closed = True
            return
        message = json.loads(json.dumps(message, allow_nan=False))
        self.heard.append((round(self.table.scheduler.time, 3), message))
        if message["type"] == "state":
            self.state, self.lines = {}, []
        self.state |= message
        self.lines += message.get("lines", [])

    def send(self, type, **fields):
        self.table.receive(self.client, MESSAGE.validate_json(json.dumps({"type": type, **fields})))
        self.table.scheduler.wait()

    def move(self, verb, *args, **more):
        self.send("move", turn=self["decision"]["turn"], verb=verb, args=args, **more)

    def send_ahead(self, slot, verb, *args, **more):
        self.send("move", turn=0, call=self.due(slot)["call"], slot=slot, verb=verb, args=args, **more)

    def due(self, slot):
        return next(due for due in self["ahead"] if due["slot"] == slot)

    def leave(self):
        self.table.leave(self.client)


class Party:
    """A table with its host, a spectator, and a guest in each seat for people."""

    def __init__(
        self, folder, ruleset="finnish", seats=("human",) * 7, *, config=None, start=True, begun=0.0, **setup
    ):
        self.folder, self.config = folder, config or Config(seed=1)
        self.clock = Clockwork(begun)
        self.tables = TableRegistry(folder, self.config, self.clock)
        seats = [{"agent": seat} if isinstance(seat, str) else seat for seat in seats]
        setup = {"pace": {"turn": TURN, "secret": SECRET, "bot": 0}} | setup
        self.table, token = self.tables.create(Setup(ruleset=ruleset, seats=seats, **setup))
        self.host, self.spectator = Guest(self.table, token), Guest(self.table)
        guests = [
            Guest(self.table, chair["token"]) for chair in self.host["host"]["chairs"] if chair["token"]
        ]
        self.guests = {guest["me"]["seat"]: guest for guest in (*guests, self.host) if guest["me"]}
        if start:
            self.host.send("start")

    @property
    def game(self):
        return self.table.game

    @property
    def record(self):
        return self.table.recorder.record

    @property
    def path(self):
        return self.folder / "games" / self.table.saved.record

    def restart(self, *, rejoin=True, down=0):
        """A new server on the same folder, `down` seconds later; the old one's time never moves again."""
        self.clock = Clockwork(self.clock.wall() + down)
        self.tables = TableRegistry(self.folder, self.config, self.clock)
        self.tables.resume()
        self.table = self.tables.find(self.table.saved.id)
        if rejoin:
            self.host, self.spectator = Guest(self.table, self.host.token), Guest(self.table)
            self.guests = {seat: Guest(self.table, guest.token) for seat, guest in self.guests.items()}
            self.clock.wait()

    def play_until_asked(self, seat, topic, rng=None):
        """Returns that seat's guest, with a decision on this topic."""
        guest = self.guests[seat]
        self.play(rng or Random(0), lambda game: guest["decision"] and game.topic.id == topic)
        assert not self.game.outcome, f"seat {seat} is never asked for {topic}"
        return guest

    def play(self, rng, until=lambda game: False, text=lambda seat: ""):
        """The guests make moves by lot. When none has one to make, a second passes."""
        while not (self.game.outcome or until(self.game)):
            asked = [seat for seat, guest in self.guests.items() if guest["decision"]]
            if asked:
                seat = rng.choice(asked)
                self.guests[seat].send(**draw_move(self.guests[seat]["decision"], rng, text(seat)))
            else:
                self.clock.wait(1)
        self.clock.wait()


def draw_move(decision, rng, text=""):
    """A legal move's message, from nothing but the decision that a page is sent."""
    offer = rng.choice(decision["offers"])
    move = {"type": "move", "turn": decision["turn"], "verb": offer["verb"], "args": _draw_args(offer, rng)}
    move |= {key: decision[key] for key in ("call", "slot") if key in decision}
    if offer["spoken"]:
        acts = [
            [act["verb"], _draw_args(act, rng)]
            for act in rng.sample(decision["acts"], bool(decision["acts"]))
        ]
        move |= {"acts": acts, "text": text}
    return move


def _draw_args(offer, rng):
    while True:
        args = [rng.choice(choices) for choices in offer["choices"]]
        if args not in offer["barred"] and not (offer["distinct"] and len(set(args)) < len(args)):
            return args
