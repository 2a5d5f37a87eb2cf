"""Games with model seats on the mock server."""

import json

from mafiazoo.agents import Journal, agent_seed, make_agent
from mafiazoo.rules import Game

CAST = ["sheriff", "mafia", "angel", "villager", "villager", "mafia", "villager"]


def model(server, journal=None, seed=0, **settings):
    return make_agent(server.spec(), seed, journal, {"backoff": 0} | settings)


def table(server, game, journals=None, **settings):
    """A model in every seat."""
    journals = journals or [Journal() for _ in game.names]
    return {seat: model(server, j, agent_seed(0, seat), **settings) for seat, j in enumerate(journals)}


def sheriff_at_night(**options):
    """Ann's view on the first night of `finnish`. She must check somebody."""
    return Game("finnish", 1, deal=CAST, **options).view(0)


def first_speech(**options):
    """A game of `finnish` in which Gus is dead, and Ann has the floor."""
    game = Game("finnish", 1, deal=CAST, **options)
    for seat, move in ((0, "check 1"), (1, "kill 6"), (2, "save 0"), (5, "kill 6")):
        game.submit(seat, move)
        game.pass_idle()
    for seat in game.waiting:
        game.submit(seat, "pass")
    return game


def says(**fields):
    """A scripted reply."""
    return {"content": json.dumps(fields)}


def text_of(messages, *roles):
    return "\n".join(message["content"] for message in messages if not roles or message["role"] in roles)
