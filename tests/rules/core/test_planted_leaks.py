"""The twin checks are worth having only if they fail on a leak."""

from dataclasses import replace
from typing import Literal

import pytest

from mafiazoo.rules import Ruleset, load_rules
from mafiazoo.rules.checks import CheckFailed, check_secret_moves, check_twins
from mafiazoo.rules.classic import night as classic_night
from mafiazoo.rules.classic.finnish import FINNISH, FinnishOptions
from mafiazoo.rules.core import (
    EVERYONE,
    NIGHT_MOVE,
    Ability,
    Mark,
    Notice,
    Role,
    Topic,
    aims,
    dealing,
    exits,
    night,
    only,
)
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


TOLD = Notice("told", "{actor}, {target}, {value}.")


def tell(audience):
    def effect(table, intent):
        table.tell_finding(audience(table, intent), table.sides[intent.target], intent.target)

    return effect


def announce_a_find(table, intent):
    if table.sides[intent.target] == "mafia":
        table.notify(EVERYONE, TOLD)


def call_again(table, intent):
    table.ask(NIGHT_MOVE, [], night.plan)


def name_the_saviour(table, intent):
    if exits.spare(table, intent.target, "X-1"):
        table.notify(EVERYONE, TOLD, actor=intent.actor)


def kill_and_sign(table, intent):
    exits.doom(table, intent.target, table.rules.cause["killed"], "X-1")
    table.notify(EVERYONE, TOLD, actor=intent.actor)


SECRET_LEAKS = {
    "a result to everyone": ("inform", tell(lambda table, intent: EVERYONE)),
    "a result to the Mafia": ("inform", tell(lambda table, intent: only(table.members("mafia")))),
    "a result to its target": ("inform", tell(lambda table, intent: only(intent.target))),
    "a seat for an audience": ("inform", tell(lambda table, intent: intent.actor)),
    "a result under another purpose": ("other", tell(lambda table, intent: EVERYONE)),
    "a role shown": ("inform", lambda table, intent: table.reveal(intent.target, EVERYONE)),
    "a notice only for a find": ("inform", announce_a_find),
    "the move shown": ("help", lambda table, intent: table.show(EVERYONE, intent)),
    "a longer night": ("help", call_again),
    "the saviour named": ("help", name_the_saviour),
    "the killer named": ("harm", kill_and_sign),
}


def try_secret_move(purpose, effect, reveals=False):
    ability = Ability(
        "act", "X-1", "", when=(NIGHT_MOVE,), purpose=purpose, effect=effect, aims=(aims.ANOTHER,),
        reveals=reveals,
    )  # fmt: skip

    def with_the_role(options):
        rules = FINNISH.compose(options)
        return replace(
            rules, roles=(*rules.roles, Role("own", "town", "", "", (ability,), declarations=(TOLD,)))
        )

    ruleset = Ruleset("own", "Own", FinnishOptions, with_the_role)
    rules = load_rules(ruleset, cast="own, mafia, villager, villager, villager", rounds=0)
    return set().union(*(check_secret_moves(rules, seed)["act"] for seed in range(20)))


@pytest.mark.parametrize("leak", SECRET_LEAKS)
def test_what_a_secret_move_gives_away_is_caught(leak):
    with pytest.raises(CheckFailed, match=r"secret move `act \w+` gives a secret away"):
        try_secret_move(*SECRET_LEAKS[leak])


def test_a_private_result_passes_and_so_does_a_public_one_that_is_declared():
    assert try_secret_move("inform", tell(lambda table, intent: only(intent.actor))) == set()
    assert try_secret_move(*SECRET_LEAKS["a result to everyone"], reveals=True) == {"finding"}


USES = Mark.count("uses", seen="holder")


def try_call(secret, asks):
    topic = Topic("vigil", "You may keep watch.", secret=secret)

    def wake(table):
        if asks(table, holders := table.with_role("own")):
            table.ask(topic, holders, night.plan)

    watch = Ability("watch", "X-1", "", when=(topic,), purpose="other", charges=USES)
    own = Role("own", "town", "", "", (watch,), starts={USES: 1}, at_night=wake)

    def with_the_role(options):
        rules = FINNISH.compose(options)
        return replace(rules, roles=(*rules.roles, own))

    ruleset = Ruleset("own", "Own", FinnishOptions, with_the_role)
    return check_secret_moves(load_rules(ruleset, cast="own, mafia, villager, villager, villager"), 0)


@pytest.mark.parametrize(
    ("secret", "asks", "cause"),
    [
        (False, lambda table, holders: True, "called in the open on the topic 'vigil'"),
        (True, lambda table, holders: holders, "does not open when the own is dead"),
        (True, lambda table, holders: table.marked(USES), "does not open when the own has no use left"),
    ],
)
def test_a_call_that_tells_of_a_role_is_caught_in_one_game(secret, asks, cause):
    with pytest.raises(CheckFailed, match=cause):
        try_call(secret, asks)


def test_a_secret_call_that_always_opens_passes():
    assert try_call(True, lambda table, holders: True)["watch"] == set()
