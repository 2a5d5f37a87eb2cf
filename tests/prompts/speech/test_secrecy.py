"""A classifier tries to tell a bot's side from its wording."""

import re
from collections import Counter, defaultdict
from math import log

import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game

SEEDS = range(1000, 1080)
pytestmark = pytest.mark.full


@pytest.fixture(scope="module")
def speeches():
    """For each game: each speech's acts without their players, its words, and whether the Mafia spoke."""
    games = []
    for seed in SEEDS:
        game = Game("finnish", seed)
        agents = {seat: make_agent("bayes", agent_seed(seed, seat)) for seat in game.rules.seats}
        games.append([])
        for seat, move in Match(game, agents, track="prose").play().history:
            shape = tuple((act.verb, *(arg for arg in act.args if isinstance(arg, str))) for act in move.acts)
            words = set(re.findall(r"[\w']+", move.text)) - set(game.names)
            games[-1] += [(shape, words, game.sides[seat] == "mafia")] * bool(shape)
    return games


def share_told_apart(games):
    """Naive Bayes, fitted to half of the games. In the others: how often it ranks a speech of the Mafia's
    above one of the town's with the same acts."""
    counts = Counter(
        (shape, word, mafia) for game in games[::2] for shape, words, mafia in game for word in (*words, "")
    )

    def rate(shape, word, mafia):
        usual = (counts[shape, word, True] + counts[shape, word, False] + 1) / (
            counts[shape, "", True] + counts[shape, "", False] + 2
        )
        return (counts[shape, word, mafia] + 5 * usual) / (counts[shape, "", mafia] + 5)

    scores = defaultdict(lambda: ([], []))
    for shape, words, mafia in (speech for game in games[1::2] for speech in game):
        scores[shape][mafia].append(
            sum(log(rate(shape, word, True) / rate(shape, word, False)) for word in sorted(words))
        )
    pairs = [(m > t) + (m == t) / 2 for town, mafia in scores.values() for m in mafia for t in town]
    return sum(pairs) / len(pairs)


def test_wording_does_not_tell_the_side(speeches):
    assert share_told_apart(speeches) < 0.56


def test_the_classifier_finds_a_planted_habit(speeches):
    planted = [
        [(shape, words | {"honestly"} if mafia else words, mafia) for shape, words, mafia in game]
        for game in speeches
    ]
    assert share_told_apart(planted) > 0.7
