"""`polish-chile`: two clans at war, a District Attorney and no demons, at a table of 20."""

from functools import partial

from ..core import Role, Rules, Ruleset
from . import count, day, health, night, orders, passages, recruiting, ruleset
from .options import ChileOptions
from .roles import hitman, mafia, medics, nightlife, officials, police, press, street
from .seats import CLANS, GREEN, RED
from .versions import EARLIER, VERSION

CAST = """
    boss+red recruiter+red boss+green recruiter+green commissar investigator mayor attorney chaplain
    doctor journalist drunkard courtesan hitman mugger mugger
"""
PRICES = {"doctor": 2, "drunkard": 2, "courtesan": 2, "police": 2}
TARGETS = ("mayor", "attorney", "chaplain", "commissar", "journalist", "boss")
GOALS = {
    "town": (*CLANS, "thugs"),
    "red": ("green", "police", "attorney", "thugs"),
    "green": ("red", "police", "attorney", "thugs"),
    "thugs": ("police", *CLANS, "mayor", "attorney"),
    "dark_mayor": ("police", "attorney", "thugs"),
    "hitman": (*CLANS, "thugs"),
}
ORDER = ruleset.rows(
    ("jail", "attorney's jailing"), "mayor", "chaplain", ("cover", "covers"), "boss", "commissar", "drunkard",
    "courtesan", "recruiter", "investigator", "mugger", "thug", "hitman", "sergeant", "soldier",
    ("attorney", "attorney's search"), "civilian", ("*", ""), ("release", "releases"), "doctor", "journalist",
)  # fmt: skip


def _roles() -> list[Role]:
    recruit = mafia.recruit("Red wins over the Drunkard at once as an agent, and green the Courtesan.")
    seduce = nightlife.seduce(
        "High are a Boss, the Commissar, Mayor, Attorney and Doctor. It fails on the Chaplain. From then on"
        " tonight only the Hitman can reach you or X.",
        partial(nightlife.admit_only, hitman.FOR_HIRE),
    )
    return [
        mafia.boss(mafia.SHOOT, mafia.lawful(mafia.SEARCH)),
        mafia.recruiter(mafia.SHOOT, mafia.lawful(recruit)),
        mafia.soldier(mafia.SHOOT, mafia.POISON),
        mafia.accomplice(mafia.POISON),
        police.commissar(police.RECRUIT),
        police.investigator(police.interrogate(public=False)),
        police.sergeant(police.SERGEANT_SEARCH),
        officials.mayor(officials.direct("a Boss and the Chaplain"), officials.PISTOL, deputy=True),
        officials.magistrate("attorney", "PC-5", officials.SEEK_BOSS, restless=False),
        officials.chaplain("The Muggers' first attack on him ends in a confession."),
        medics.doctor(*medics.bandages(two=True, steadying=True)),
        press.journalist(),
        nightlife.drunkard(nightlife.drink(always_learns=False), clans=[RED]),
        nightlife.courtesan(seduce, clans=[GREEN]),
        hitman.hitman(TARGETS),
        mafia.civilian("A bootlegger. Has one item, and may buy a place in a clan.", mafia.BUY_CARD),
        street.mugger("an item of X's, or if there is none X's coins", street.take_an_item),
        street.THUG,
    ]


def _compose(options: ChileOptions) -> Rules:
    late = "at full weight"
    return ruleset.compose(
        options,
        usual_cast=ruleset.fill(options.players, CAST),
        lots=("vest", "mayors_card", "diploma", "venom"),
        roles=_roles(),
        common=(day.vote(late), orders.order(PRICES), hitman.contract(TARGETS), recruiting.JOIN),
        modules=(hitman,),
        goals=GOALS,
        order=ORDER,
        day_steps=(
            *ruleset.TALK, (day.late_window, 1.0), *ruleset.TRADE, count.close_vote,
            (day.give_penalties, True),
        ),
        night_steps=(
            hitman.take_contracts, *ruleset.NIGHTFALL, night.call_moves, health.treat, *ruleset.REPORT,
            hitman.announce_success, *ruleset.REGROUPING,
        ),
        passages=(ruleset.daytime(options, late, silence=True), ruleset.TWO_CLANS, passages.CHILE_POLICE),
        closing=(passages.CHILE_TERMS, passages.TWO_CLANS_WIN),
    )  # fmt: skip


POLISH_CHILE = Ruleset(
    "polish-chile",
    "Polish Mafia, as played in Chile",
    ChileOptions,
    _compose,
    version=VERSION,
    earlier=EARLIER,
)
