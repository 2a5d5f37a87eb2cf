"""The ruleset, and its rules as players read them."""

from ..core import DAY, Passage, Rules, Ruleset, declared_in
from ..mechanics import talk
from . import (
    ballot,
    characters,
    ending,
    holding,
    last_shot,
    messages,
    periods,
    screens,
    seating,
    speech,
    statuses,
)
from .seating import NotreDameOptions


def _passages(options: NotreDameOptions) -> tuple[Passage, ...]:
    missed = {"remove": "is removed from the game", "warn": "is warned"}[options.missed_vote]
    check = (
        "The check comes before isolation, visits, deflection and guarding, so tonight's do not touch it."
        if options.jailer_first
        else "In this game the check is put off until after step 10, so it can be stopped or turned: an"
        " isolated or visited player gives no result, and a guarded one gives the Jailer's own status."
    )
    return (
        Passage(
            "Characters and statuses",
            "Every player has a character, known to all, and a secret status, which is the player's role"
            " and decides the side. They are dealt independently. A player is free, jailed or dead; only"
            " the free speak, vote, act or can be named. A character's ability has two charges unless it is"
            " passive. It may be used once in a day or night, or declined, and a blocked use still costs"
            " its charge.",
        ),
        Passage(
            "Day",
            f"Play begins with day 1. Rounds of speeches: {options.rounds}. Then all vote at once, in the"
            f" open; whoever misses the vote {missed}. Then the abilities that work by day may be used, in"
            " secret.",
        ),
        Passage(
            "Night",
            "The Mafia confer. Every free player may send a status move and an ability, before the vote is"
            " counted. They resolve in this order: 1 Quasimodo's skin, 2 borrow, 3 the count, in which most"
            " votes is jailed and a tie jails nobody, 4 the last shot of a jailed Phoebus, 5 check, 6"
            " isolate, 7 paralyse, 8 visit, 9 deflect, 10 guard, 11 orders, 12 double, 13 inherit, 14"
            " inject, 15 refuel, 16 heal, 17 shoot, 18 the last shot of a killed Phoebus, 19 intercept, 20"
            " witness. A step affects only later ones, a player who is jailed or killed makes no later"
            f" move, and a move is turned at most once by each player. {check}",
        ),
        Passage(
            "Morning",
            "The host gives the final count, and the status of everyone jailed or shot. The status of the"
            " Nurse's patient stays hidden. Each player hears in private whether the ability went"
            " unblocked, the charges left, any restriction for the day and the result of a check. You may"
            f" retell the host's private messages, but speech that repeats {speech.QUOTE_LENGTH} words"
            " running from one is refused. After any amnesty the wins are checked, the Rebel's first. With"
            " nobody free the game is drawn.",
        ),
    )


def _compose(options: NotreDameOptions) -> Rules:
    return Rules(
        cast=options.cast or seating.usual_cast(options.players),
        sides=(statuses.TOWN, statuses.MAFIA, statuses.REBEL),
        roles=(*statuses.STATUSES, *characters.CHARACTERS),
        passages=_passages(options),
        day=periods.day,
        night=periods.nightfall,
        judge=ending.judge,
        first=(DAY, 1),
        common=(speech.SAY, speech.EMOTE, ballot.VOTE, speech.CONFER, ending.CONCEDE),
        declarations=(
            *declared_in(holding, screens, ballot, statuses, last_shot, characters, messages, ending),
            talk.FIRST_SPEAKER,
        ),
        extra_words=tuple(speech.FACES),
        order=periods.order(options.jailer_first),
        night_filters=(screens.maker_can_act, screens.travel),
        extra_roles=holding.held_by,
        on_exit=ending.release_followers,
        deal=seating.deal,
        seat=seating.seat,
    )


NOTRE_DAME = Ruleset("notre-dame", "Notre-Dame", NotreDameOptions, _compose, seating.options_from_deal)
