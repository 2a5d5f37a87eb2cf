"""The ruleset, and its rules as players read them."""

from ..core import DAY, Passage, Rules, Ruleset, declared_in
from ..mechanics import floor, talk
from . import abilities, ballot, day, filters, messages, night, setup, speech, victory
from .options import NotreDameOptions
from .roles import characters, last_shot, mafia, rebel, town

ORDER = (
    "the Rebel's borrowing; the count, in which most votes is jailed and a tie jails nobody; the last shot of"
    " a jailed Phoebus; the Jailer's check; Clopin; Jehan; Louis; Esmeralda; Tristan; Frollo; Paquette;"
    " Torterue; Fleur-de-Lys; Djali; the Doctor's healing; the Mafia's shot; the last shot of a killed"
    " Phoebus; Gringoire; the Cousin. The borrowing, the check, the healing and the Mafia's shot are the"
    " status moves. A move affects only later ones"
)
LATE_CHECK = "is put off until after Tristan's guard"


def _passages(options: NotreDameOptions) -> tuple[Passage, ...]:
    missed = {"remove": "is removed from the game", "warn": "is warned"}[options.missed_vote]
    check = (
        "The check comes before isolation, visits, deflection and guarding, so tonight's do not touch it."
        if options.jailer_first
        else f"In this game the check {LATE_CHECK}, so it can be stopped or turned: an"
        " isolated or visited player gives no result, and a guarded one gives the Jailer's own status."
    )
    speeches = floor.describe(options, f"Rounds of speeches: {options.rounds}.")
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
            f"Play begins with day 1. {speeches} Then all vote at once, in the"
            f" open; whoever misses the vote {missed}. Then the abilities that work by day may be used, in"
            " secret.",
        ),
        Passage(
            "Night",
            "The Mafia confer. Every free player may send a status move and an ability, before the vote is"
            f" counted. They resolve in this order: {ORDER}, a player who is jailed or killed makes no later"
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
    modules = (abilities, ballot, characters, filters, last_shot, mafia, messages, rebel, town, victory)
    rules = Rules(
        cast=options.cast or setup.usual_cast(options.players),
        sides=(victory.TOWN, victory.MAFIA, victory.REBEL),
        roles=(mafia.MAFIOSO, town.JAILER, town.DOCTOR, rebel.LEADER, town.CITIZEN, *characters.CHARACTERS),
        passages=_passages(options),
        day=day.begin,
        night=night.begin,
        judge=victory.judge,
        winning_seats=victory.winning_seats,
        first=(DAY, 1),
        common=(speech.SAY, speech.EMOTE, ballot.VOTE, speech.CONFER, victory.CONCEDE),
        declarations=(*declared_in(*modules), talk.FIRST_SPEAKER),
        extra_words=tuple(speech.FACES),
        order=night.order(options.jailer_first),
        night_filters=(filters.maker_can_act, filters.travel),
        extra_roles=abilities.EXTRA_ROLES.known,
        on_exit=rebel.release_followers,
        deal=setup.deal,
        seat=setup.seat,
    )
    return floor.with_open_talk(rules, options)


NOTRE_DAME = Ruleset("notre-dame", "Notre-Dame", NotreDameOptions, _compose, setup.options_from_deal)
