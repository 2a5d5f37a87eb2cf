"""The twin checks are worth having only if they fail on a leak."""

from dataclasses import replace
from typing import Literal

import pytest

from mafiazoo.rules import Ruleset, load_rules
from mafiazoo.rules.checks import CheckFailed, check_twins
from mafiazoo.rules.classic import night as classic_night
from mafiazoo.rules.classic.finnish import FINNISH, FinnishOptions
from mafiazoo.rules.core import EVERYONE, dealing, night
from support.lenses import LENSES


def announce_the_sheriff(table):
    table.notify(EVERYONE, classic_night.QUIET_NIGHT, table.roles.index("sheriff"))


def list_players_in_role_order(table):
    table.notify(EVERYONE, classic_night.QUIET_NIGHT, *sorted(table.living, key=table.roles.__getitem__))


def call_only_those_awake(table):
    table.ask(night.NIGHT_MOVE, table.living, night.plan)
    table.pending = {seat: decision for seat, decision in table.pending.items() if not decision.idle}


def take_longer_for_one_deal(table):
    if table.roles.index("angel") % 2:
        table.ask(night.NIGHT_MOVE, [], night.plan)


def drop_the_mafia_from_the_ballot(table):
    for known in table.known:
        known.living = tuple(
            seat for seat in known.living if table.sides[seat] != "mafia" or seat == known.seat
        )


LEAKS = [announce_the_sheriff, list_players_in_role_order, call_only_those_awake, take_longer_for_one_deal,
         drop_the_mafia_from_the_ballot]  # fmt: skip


class LeakyOptions(FinnishOptions):
    leak: Literal[0, 1, 2, 3, 4] | None = None


def leaky_night(table):
    table.push(LEAKS[table.rules.options.leak], classic_night.begin)


def compose(options):
    rules = FINNISH.compose(options)
    return rules if options.leak is None else replace(rules, night=leaky_night)


LEAKY = Ruleset("leaky", "Leaky", LeakyOptions, compose, dealing.options_from_deal)


@pytest.mark.parametrize("leak", range(len(LEAKS)), ids=[leak.__name__ for leak in LEAKS])
def test_a_leak_in_the_rules_is_caught(leak):
    with pytest.raises(CheckFailed, match="can tell the twins apart"):
        for seed in range(20):
            check_twins(load_rules(LEAKY, leak=leak), seed, LENSES)


@pytest.mark.parametrize(
    "lens",
    [lambda game, seat: game.roles[0], lambda game, seat: [to for to, _ in game.log]],
    ids=["a role", "audiences"],
)
def test_a_leak_in_what_is_derived_for_a_seat_is_caught(lens):
    with pytest.raises(CheckFailed, match="by the feature"):
        for seed in range(20):
            check_twins(load_rules("finnish"), seed, {"feature": lens})
