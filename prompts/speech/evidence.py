"""Weighs all that a long speech says of each player.

Such a speech goes back and forth, and no one phrase settles it. So what the rules found and the words around
each player are the features of a logistic regression. `benchmarks/reader/fit.py` fits its weights.
"""

import json
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .cues import NEGATIONS, stem
from .opinions import Opinions
from .statements import Statement, seats_of

SUMMARY = "#"
"""Begins each feature that sums up a speech, and is not a word of it."""
_NEGATED_WORDS = 4


def _steps(name: str, *steps: float) -> Callable[[float], list[str]]:
    """A number as features: one for each step that it reaches."""
    names = [f"{SUMMARY}{name} {step}" for step in steps]
    return lambda value: names[: bisect_right(steps, value)]


_TOTAL_AGAINST = _steps("total against", 0.25, 0.55, 0.85, 1.3, 2, 3, 4.5)
_TOTAL_FOR = _steps("total for", 0.25, 0.55, 0.85, 1.3, 2)
_MOST_AGAINST = _steps("most against", 0.55, 0.9, 1.3, 2.5)
_MOST_FOR = _steps("most for", 0.55, 0.9, 1.3)
_SHARE = _steps("share of the worst total", 0.25, 0.5, 0.75, 1)
_CLAUSES = _steps("clauses", 1, 2, 4)
_PLAYERS = _steps("players named", 1, 2, 5)


class Odds(NamedTuple):
    """The log odds that the speech accuses a player, defends one, and is followed by a vote against one."""

    accuse: float
    defend: float
    vote: float


class Evidence:
    def __init__(self, opinions: Opinions) -> None:
        self.opinions = opinions
        self._words: defaultdict[str, set[str]] = defaultdict(set)
        """By the symbol of a player or a list of players."""
        self._clauses: Counter[str] = Counter()

    def read(self, said: Statement) -> None:
        """Call it after the rules have read the statement."""
        topic = self.opinions.pronouns.topic * said.on_topic
        if said.conditional or not (topic or "@" in said.line):
            return
        stems = list(map(stem, said.words))
        padded = ["^", "^", *stems, "$", "$"]
        for place in [place for place, word in enumerate(stems) if word == "@"]:
            first, before, _, after, last = padded[place : place + 5]
            self._words[said.words[place]].update(
                (f"{before} _", f"{first} {before} _", f"_ {after}", f"_ {after} {last}")
            )
        if topic:
            self._clauses[topic] += 1
            self._words[topic].update(
                stems if NEGATIONS.isdisjoint(said.words) else _negated(said.words, stems)
            )

    def features(self) -> dict[int, set[str]]:
        """Of each player who is spoken of, the speaker aside."""
        found: defaultdict[int, set[str]] = defaultdict(set)
        clauses: Counter[int] = Counter()
        for symbol, words in self._words.items():
            for seat in (seats := seats_of(symbol)):
                found[seat] |= words
                found[seat].add(f"in a list of {len(seats)}")
                clauses[seat] += self._clauses[symbol]
        found.pop(self.opinions.speaker, None)
        for seat, features in found.items():
            features.update(self._summary(seat), _CLAUSES(clauses[seat]), _PLAYERS(len(found)))
        return found

    def _summary(self, seat: int) -> Iterator[str]:
        opinions = self.opinions
        total = opinions.favour[seat]
        worst = min(favour for other, favour in opinions.favour.items() if other != opinions.speaker)
        own = [weight for other, weight in opinions.weights if other == seat] or [0]
        blamed = [other for other, weight in opinions.weights if weight <= -1.2]
        suspects = {other for other, weight in opinions.weights if weight <= -2.5} | opinions.votes.keys()
        yield from (*_TOTAL_AGAINST(-total), *_TOTAL_FOR(total), *_SHARE(total / worst if worst < 0 else 0))
        yield from (*_MOST_AGAINST(-min(own)), *_MOST_FOR(max(own)))
        facts = {
            "gone": seat in opinions.gone,
            "voted": seat in opinions.votes,
            "another is the suspect": suspects and seat not in suspects,
            "blamed last": blamed[-1:] == [seat],
            "ends against": own[-1] < 0,
            "ends for": own[-1] > 0,
        }
        yield from (SUMMARY + fact for fact, holds in facts.items() if holds)

    def odds(self) -> dict[int, Odds]:
        weights = _weights()
        rows = {seat: filter(None, map(weights.get, found)) for seat, found in self.features().items()}
        return {seat: Odds(*(sum(part) / 100 for part in zip(*rows[seat], strict=True))) for seat in rows}


def _negated(words: list[str], stems: list[str]) -> list[str]:
    marked = stems.copy()
    for start in [place + 1 for place, word in enumerate(words) if word in NEGATIONS]:
        marked[start : start + _NEGATED_WORDS] = [
            f"not {word}" for word in stems[start : start + _NEGATED_WORDS]
        ]
    return marked


@cache
def _weights() -> dict[str, list[int]]:
    """In hundredths, so that a sum does not depend on its order."""
    return json.loads(Path(__file__).with_name("weights.json").read_text("utf-8"))
