"""`polish-full`: two clans, the police, demons and a Werewolf at a table of 27."""

from dataclasses import replace
from functools import partial

from ..core import Passage, Role, Rules, Ruleset
from . import attacks, count, day, health, night, orders, passages, recruiting, ruleset
from .items import CROSS
from .options import FullOptions
from .roles import (
    demons,
    hitman,
    mafia,
    medics,
    nightlife,
    officials,
    police,
    press,
    street,
    vampires,
    werewolf,
)
from .seats import CLANS, GREEN, RED
from .stakes import GROUP_HUNT, STAKE
from .traits import OUTLAW, VAMPIRE
from .versions import EARLIER, VERSION

CAST = """
    boss+red recruiter+red boss+green recruiter+green commissar investigator mayor judge chaplain doctor
    journalist healer van_helsing drunkard courtesan hitman mugger mugger maniac vampire_lord house_spirit
    imp horseman
"""
PRICES = {"doctor": 2, "healer": 1, "drunkard": 2, "courtesan": 2, "police": 2}
TARGETS = ("mayor", "chaplain", "commissar", "journalist", "boss")
_LAWLESS = ("police", "demons", "maniac", "thugs")
GOALS = {
    "town": (*CLANS, "demons", "maniac", "thugs"),
    "red": _LAWLESS,
    "green": _LAWLESS,
    "demons": ("chaplain", *CLANS, "police", "van_helsing"),
    "maniac": ("police", *CLANS, "demons", "mayor", "thugs"),
    "thugs": ("police", *CLANS, "demons", "mayor", "maniac"),
    "dark_mayor": _LAWLESS,
    "hitman": ("demons", "thugs"),
}
ORDER = ruleset.rows(
    ("jail", "judge's jailing"), "mayor", "imp", "house_spirit", "chaplain", ("cover", "covers"),
    "van_helsing", "boss", "commissar", "healer", "drunkard", "courtesan", "vampire_lord", "recruiter",
    "werewolf", "investigator", "maniac", "mugger", "thug", "hitman", "sergeant", "soldier", "ghoul",
    "horseman", "civilian", ("*", ""), ("stake", "stakes"), ("release", "releases"), "doctor", "journalist",
)  # fmt: skip


def _roles() -> list[Role]:
    recruit = mafia.recruit(
        "Red wins over the Drunkard at once as an agent, green the Courtesan, and the first to ask wins the"
        " Imp."
    )
    direct = officials.direct("a Boss, the Lord, the Horseman, the House Spirit, the Chaplain and the Healer")
    chaplain = officials.chaplain(
        "The Maniac's and the Muggers' first attacks on him end in a confession. Has a cross; never turns.",
        STAKE,
        blessing="Tonight no vampire can bite X, and the Werewolf cannot kill X. ",
    )
    seduce = nightlife.seduce(
        "High are a Boss, the Commissar, Mayor, Judge, Doctor and Lord. It fails on the Chaplain, Healer,"
        " House Spirit and Horseman. A vampire poisons you. From then on tonight only vampires can reach"
        " you or X.",
        partial(nightlife.admit_only, VAMPIRE),
    )
    return [
        mafia.boss(mafia.SHOOT, mafia.SEARCH),
        mafia.recruiter(mafia.SHOOT, recruit, STAKE),
        mafia.soldier(mafia.SHOOT, mafia.POISON, STAKE),
        mafia.accomplice(mafia.POISON),
        police.commissar(police.RECRUIT),
        police.investigator(police.interrogate(public=True), STAKE),
        police.sergeant(police.SERGEANT_SEARCH, STAKE),
        officials.mayor(direct, officials.PISTOL, officials.SEEK_BOSS, STAKE, deputy=True),
        officials.magistrate("judge", "PL-25", STAKE, restless=True),
        replace(chaplain, starts={attacks.GRACE: 1, CROSS: 1}),
        medics.doctor(*medics.bandages(), STAKE),
        press.journalist(STAKE),
        medics.healer(STAKE),
        demons.VAN_HELSING,
        nightlife.drunkard(nightlife.drink(always_learns=False), STAKE, clans=[RED]),
        nightlife.courtesan(seduce, STAKE, clans=[GREEN]),
        hitman.hitman(TARGETS, STAKE, traits=[OUTLAW]),
        mafia.civilian("Has one item. May stake, or buy a place in a clan.", STAKE, mafia.BUY_CARD),
        street.mugger("X's coins", street.take_coins),
        street.THUG,
        street.MANIAC,
        vampires.LORD,
        vampires.GHOUL,
        demons.HOUSE_SPIRIT,
        demons.IMP,
        demons.HORSEMAN,
        werewolf.WEREWOLF,
    ]


def _compose(options: FullOptions) -> Rules:
    late = "at half weight"
    return ruleset.compose(
        options,
        usual_cast=ruleset.fill(options.players, CAST),
        lots=("vest", "cross", "mayors_card", "diploma", "venom"),
        roles=_roles(),
        common=(
            day.vote(late), orders.order(PRICES), hitman.contract(TARGETS), recruiting.JOIN, GROUP_HUNT,
            demons.DELAY,
        ),
        modules=(hitman, vampires, demons, werewolf),
        goals=GOALS,
        order=ORDER,
        day_steps=(
            *ruleset.TALK, (day.late_window, 0.5), *ruleset.TRADE, orders.deliver, count.close_vote,
            (day.give_penalties, True), werewolf.toss_for_the_moon,
        ),
        night_steps=(
            hitman.take_contracts, *ruleset.NIGHTFALL, werewolf.change_shape,
            (night.call_moves, demons.MOVED_BY_DAY.id), health.treat, vampires.raise_ghouls,
            vampires.starve_ghouls,
            *ruleset.REPORT, hitman.announce_success, werewolf.break_out, *ruleset.REGROUPING,
        ),
        passages=(
            ruleset.daytime(options, late, silence=True), ruleset.TWO_CLANS, passages.FULL_POLICE,
            Passage(
                "Demons",
                "The demons start as strangers. Each day ends with a public toss for a full moon, with chance"
                f" {options.full_moon_rate:g}. Vampires are sinful. A trap foils the first hostile move and"
                " names its maker, before a siren is spent; a cross stops a bite.",
            ),
            passages.STAKES,
        ),
        closing=(passages.FULL_TERMS, passages.TWO_CLANS_WIN),
    )  # fmt: skip


POLISH_FULL = Ruleset(
    "polish-full", "Polish Mafia, the full rules", FullOptions, _compose, version=VERSION, earlier=EARLIER
)
