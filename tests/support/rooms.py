"""Rooms without sockets or real time, and a host who knows only what the page is sent."""

import json
import re

from mafiazoo.app.web.config import Config
from mafiazoo.app.web.room.messages import MESSAGE
from mafiazoo.app.web.room.registry import RoomRegistry
from mafiazoo.app.web.room.setup import RoomSetup
from mafiazoo.evals.records import read_record
from mafiazoo.rules import load_rules
from mafiazoo.rules.text.names import DEFAULT_NAMES
from support.tables import Clockwork, Guest, draw_move

ANN, BO, CY, DI, ED, FAY, GUS, HAL, IDA, JO, KAI = range(11)
FINNISH = "mafia mafia angel sheriff villager villager villager"
GODFATHER = "godfather matador saul watson leon kane constantine citizen citizen citizen sherlock"
CLOCKTOWER = "demon devils_advocate mutant watchman warden coroner duellist alderman"
WEREWOLF = "werewolf werewolf seer witch hunter doctor medium villager villager"


def named(text):
    return re.sub("\ue000(\\d+)\ue001", lambda found: DEFAULT_NAMES[int(found[1])], text)


class Page(Guest):
    def send(self, type, **fields):
        self.table.receive(self.client, MESSAGE.validate_json(json.dumps({"type": type, **fields})))


class Evening:
    """A room with its host and its shared screen. A `cast` is entered from real cards.

    Each entry takes a second, and `steps` has each step that was answered.
    """

    def __init__(self, folder, ruleset="finnish", cast=None, *, seed=1, options=(), **setup):
        options = dict(options) | ({"cast": sorted(cast.split())} if cast else {})
        names = DEFAULT_NAMES[: len(load_rules(ruleset, **options).seats)]
        setup = {"names": names, "deal": "cards" if cast else "phones"} | setup
        self.folder, self.config, self.clock, self.steps = folder, Config(seed=seed), Clockwork(), []
        rooms = RoomRegistry(folder, self.config, self.clock)
        self.room, token = rooms.create(RoomSetup(ruleset=ruleset, options=options, **setup))
        self.host, self.screen = Page(self.room, token), Page(self.room)
        if cast:
            self.go()
            for role in cast.split():
                self.go(role)

    def restart(self):
        self.room = RoomRegistry(self.folder, self.config, self.clock).find(self.room.saved.id)
        self.host, self.screen = Page(self.room, self.host.token), Page(self.room)

    def phone(self, seat):
        return Page(self.room, self.host["host"]["links"][seat]["token"])

    @property
    def step(self):
        return self.host["host"]["step"]

    @property
    def game(self):
        return self.room.script.host.game

    @property
    def path(self):
        return self.folder / "games" / self.room.saved.record

    @property
    def record(self):
        return read_record(self.path)

    def lines(self, kind):
        return [line for line in self.step["lines"] if line["kind"] == kind]

    def text(self, kind="say"):
        return " ".join(named(line["text"]) for line in self.lines(kind))

    def told(self):
        """By seat, what this step shows to players."""
        return {seat: line for line in self.lines("tell") for seat in line["seats"]}

    def control(self, type):
        self.host.send(type, revision=self.host["host"]["revision"])

    def enter(self, kind="answer", **answer):
        step = self.step
        self.clock.wait(1)
        entry = {"kind": kind, "step": step["key"], "answer": answer}
        self.host.send("move", revision=self.host["host"]["revision"], entry=entry)
        self.steps.append(step)
        return self

    def go(self, button=None):
        return self.enter(button=button or self.step["buttons"][0]["id"])

    def hands(self, *seats):
        return self.enter(button="next", hands=seats)

    def move(self, seat, verb, *args):
        return self.enter(seat=seat, verb=verb, args=args)

    def until(self, key):
        """Go on, with no moves and no hands, to the step whose key begins so."""
        while not self.step["key"].startswith(key):
            self.go()
        return self

    def play(self, rng, until=lambda step: False):
        """Answer by lot."""
        while self.step and not until(self.step):
            self.enter(**draw_answer(self.step, rng))
        return self


def draw_answer(step, rng):
    buttons = [button["id"] for button in step["buttons"] if button["look"] != "secret" or rng.random() < 0.1]
    if step["choices"] and (not buttons or rng.random() < 0.7):
        seat, offers = rng.choice(step["choices"])
        move = draw_move({"offers": offers, "turn": 0}, rng)
        return {"seat": seat, "verb": move["verb"], "args": move["args"]}
    may = step["hands"]["may"] if step["hands"] else []
    return {"button": rng.choice(buttons), "hands": [seat for seat in may if rng.random() < 0.45]}
