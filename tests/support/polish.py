"""Polish scenarios in a line or two: `full("n1: Boss shoot Ann, Doctor heal Ann", Ann="civilian+vest")`.

Everyone whom a script names is cast, as `PLAYERS` has it unless a keyword says otherwise, and so are those in
`also`. Two idle bystanders keep any side from winning, unless `bare` is set.
"""

import re
from functools import partial

import pytest

from mafiazoo.rules import MafiazooError
from support.scenes import Scene, script

_NAMESAKES = (
    "Commissar Investigator Sergeant Mayor Judge Attorney Chaplain Doctor Journalist Healer Drunkard"
    " Courtesan Hitman Mugger Thug Maniac Ghoul Imp Horseman"
)
PLAYERS = {
    "Boss": "boss+red", "Recruiter": "recruiter+red", "Soldier": "soldier+red", "Rookie": "soldier+red",
    "Rival": "boss+green", "Scout": "recruiter+green", "Goon": "soldier+green",
    **{name: name.lower() for name in _NAMESAKES.split()},
    "Helsing": "van_helsing", "Lord": "vampire_lord", "Spirit": "house_spirit", "Wolf": "civilian+werewolf",
    "Mate": "mugger", "Brute": "thug", **dict.fromkeys(("Ann", "Bo", "Cy", "Di"), "civilian"),
}  # fmt: skip
_BYSTANDERS = {
    "polish-full": {"Yan": "house_spirit", "Zed": "van_helsing"},
    "polish-short": {"Yan": "maniac", "Zed": "mayor"},
    "polish-chile": {"Yan": "soldier+green", "Zed": "attorney"},
}


def _spell_out(ruleset, periods, also="", bare=False, **given):
    named = {*re.findall(r"\b[A-Z][a-z]+\b", " ".join([*periods, also])), *filter(str.istitle, given)}
    cast = {name: given.pop(name, role) for name, role in PLAYERS.items() if name in named}
    moves = {}
    for period in periods:
        when, _, lines = period.partition(":")
        listed = moves.setdefault(f"{'day' if when[0] == 'd' else 'night'} {when[1:]}", {})
        for line in filter(str.strip, lines.split(",")):
            name, move = line.split(maxsplit=1)
            listed.setdefault(name, []).append(move)
    options = {"rumour_rate": 0, "story_pay": 2} | ({"full_moon_rate": 0} if ruleset == "polish-full" else {})
    return (ruleset, cast | ({} if bare else _BYSTANDERS[ruleset]), moves), options | given


class PolishScene(Scene):
    def coins(self, *names):
        return [self.mark(name, "coins") for name in names]

    def having_mark(self, mark):
        return {name for name in self.players if self.mark(name, mark)}

    @property
    def sinners(self):
        return self.having_mark("sin")

    def verbs(self, period, name):
        return {move.split()[0] for move in self.offered(period, name)}

    def notices(self, name, *ids):
        """A player's notices of these kinds, as (names..., value)."""
        events = [event for event in self.view(name).events if event.kind == "notice" and event.word in ids]
        return [(*(self.game.names[s] for s in e.targets), *filter(None, [e.value])) for e in events]

    def knows(self, name, other):
        """The role and side of another, as far as a player has been told."""
        view = self.view(name)
        return view.role_of(self.seat(other)), view.side_of(self.seat(other))

    def is_now(self, name):
        return self.role(name), self.side(name)


def play(ruleset, *periods, **given):
    parts, options = _spell_out(ruleset, periods, **given)
    return PolishScene(*parts, **options)


def twin(*periods, ruleset="polish-full", **given):
    parts, options = _spell_out(ruleset, periods, **given)
    return script(*parts, **options)


full, short, chile = (partial(play, f"polish-{name}") for name in ("full", "short", "chile"))


def refused(rule):
    return pytest.raises(MafiazooError, match=f"breaks {rule}\\.")


def by_seed(variant, *periods, seeds=12, **given):
    """One script under several seeds, for what goes by lot."""
    return [variant(*periods, seed=seed, **given) for seed in range(seeds)]
