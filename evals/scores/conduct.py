"""What the table saw a seat say and do, as features that name no player."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Container, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from ...rules import Event
from ...rules.core.events import ALIVE, DAY
from ..records import Record

_WORD = re.compile(r"\w+(?:['\u2019]\w+)?|[?!]")


class Conduct(NamedTuple):
    days: int
    """How many days it took part in, which tells something of its side whatever it does."""
    features: NDArray[np.uint32]
    """Hashes of its words, word pairs, acts and votes."""


def read_conduct(record: Record, seats: Collection[int], skipped: Container[int] = ()) -> dict[int, Conduct]:
    """From the public events but the `skipped`, while each seat holds the side that it was dealt."""
    seen = _Observer(record.header.names)
    days: defaultdict[int, set[int]] = defaultdict(set)
    sides: dict[int, str] = {}
    turned, out = set[int](), set[int]()
    for index, (_, event) in enumerate(record.log):
        if event.kind == "side" and sides.setdefault(event.targets[0], event.word) != event.word:
            turned.add(event.targets[0])
        elif event.kind == "status":
            (out.discard if event.word == ALIVE else out.add)(event.targets[0])
        elif (
            event.public and event.actor is not None and event.kind in ("speech", "ballot", "move", "notice")
        ):
            counts = index not in skipped and event.actor in seats and event.actor not in turned
            seen.see(event, counts)
            if index not in skipped and record.rules.period(event.period)[0] == DAY:
                for seat in seats:
                    if seat not in turned and (seat not in out or seat == event.actor):
                        days[seat].add(event.period)
    hashes = {seat: {crc32(ascii(f).encode()) for f in seen.features(seat, days[seat])} for seat in seats}
    return {seat: Conduct(len(days[seat]), np.array(sorted(hashes[seat]), np.uint32)) for seat in seats}


class _Observer:
    """Describes a move's target only by what that player and the actor have done in public."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = tuple(name.casefold() for name in names)
        self.found: defaultdict[int, set[str]] = defaultdict(set)
        self.aimed: defaultdict[tuple[int, int], set[str]] = defaultdict(set)
        self.claims: dict[int, str] = {}
        self.spoke: set[tuple[int, int]] = set()
        self.ballots: defaultdict[tuple[int, str], list[tuple[int, int, bool]]] = defaultdict(list)

    def see(self, event: Event, counts: bool) -> None:
        assert event.actor is not None
        actor, features = event.actor, [event.word]
        for verb, args in [*event.acts, (event.word, event.targets)]:
            said = " ".join([verb, *(arg for arg in args if isinstance(arg, str))])
            features += [verb, said]
            if verb == "claim":
                features += [f"{said} after another"] * (
                    said in self.claims.values() and actor not in self.claims
                )
                self.claims[actor] = said
            for target in (arg for arg in args if isinstance(arg, int)):
                features += [f"{said} / own {earlier}" for earlier in self.aimed[actor, target]]
                features += [f"{said} / its {earlier}" for earlier in self.aimed[target, actor]]
                features.append(
                    f"{said} / {'self' if target == actor else self.claims.get(target, 'no claim')}"
                )
                self.aimed[actor, target].add(said)
        if event.kind == "speech":
            self.spoke.add((actor, event.period))
        elif event.kind == "ballot":
            self.ballots[event.period, event.word] += [(actor, target, counts) for target in event.targets]
        if counts:
            self.found[actor].update(features, self._words(event.text, actor))

    def features(self, seat: int, days: set[int]) -> set[str]:
        found = self.found[seat] | {"silent" for day in days if (seat, day) not in self.spoke}
        for (_, verb), ballots in self.ballots.items():
            others = Counter(target for voter, target, _ in ballots if voter != seat)
            most = max(others.values(), default=0)
            own = [target for voter, target, counts in ballots if voter == seat and counts]
            found |= {f"{verb} {'with' if others[target] == most else 'against'} most" for target in own}
        return found

    def _words(self, text: str, actor: int) -> list[str]:
        own = self.names[actor]
        masked = _names(self.names).sub(
            lambda name: " SELF " if name[0] == own else " NAME ", text.casefold()
        )
        words = _WORD.findall(masked)
        pairs = [f"{first} {second}" for first, second in pairwise(words)]
        return [f"'{word}" for word in (*words, *pairs, f"length {len(words).bit_length()}")] if words else []


@lru_cache(maxsize=64)
def _names(names: tuple[str, ...]) -> re.Pattern[str]:
    longest_first = sorted(names, key=len, reverse=True)
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
