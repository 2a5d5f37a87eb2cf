"""`polish-short`: one clan and no demons, at a table of 14."""

from dataclasses import replace

from ..core import Passage, Role, Rules, Ruleset
from . import attacks, count, day, health, night, orders, passages, ruleset
from .options import ShortOptions
from .roles import mafia, medics, nightlife, officials, police, press, street
from .seats import RED
from .versions import EARLIER, VERSION

CAST = """
    boss recruiter soldier commissar sergeant mayor chaplain doctor journalist drunkard courtesan mugger
    mugger maniac
"""
PRICES = {"doctor": 2, "drunkard": 2, "courtesan": 2}
GOALS = {
    "town": ("red", "maniac", "thugs"),
    "red": ("police", "mayor", "maniac", "thugs"),
    "maniac": ("police", "red", "mayor", "thugs"),
    "thugs": ("police", "red", "mayor", "maniac"),
}
ORDER = ruleset.rows(
    "mayor", "chaplain", ("cover", "covers"), ("boss", "boss's search"), "commissar", "drunkard", "courtesan",
    ("recruiter", "recruiting"), "sergeant", ("soldier", "the clan's shot and poison"), "maniac", "mugger",
    "thug", ("interrogate", "interrogation"), ("*", ""), ("release", "releases"), "doctor", "journalist",
)  # fmt: skip
_CLAN = Passage(
    "The clan",
    f"The Mafia are one clan, red. {ruleset.CLAN_LIFE} A wounded player, of any side, makes no night move.",
)


def _roles() -> list[Role]:
    arms = replace(mafia.SHOOT, slot="soldier"), mafia.POISON
    arrest = police.search("sergeant", "PS-4", "If X is a Mugger, jail him. If X is a Thug, shoot him.")
    seduce = nightlife.seduce(
        "High are the Boss, Commissar, Mayor and Doctor. It fails on the Chaplain. It is a sin, and as an"
        " agent you tell the clan what you learn.",
        nightlife.fall_into_sin,
    )
    return [
        mafia.boss(*arms, mafia.SEARCH),
        mafia.recruiter(*arms, mafia.recruit("The Drunkard and the Courtesan are won at once as agents.")),
        mafia.soldier(*arms),
        mafia.accomplice(*arms),
        police.commissar(police.interrogate(public=False, informers=False)),
        police.sergeant(arrest, seeks=[police.SEEKS_MUGGER]),
        officials.mayor(officials.taxing(officials.direct("the Boss and the Chaplain")), deputy=False),
        officials.chaplain(
            "The Maniac's and the Muggers' first attacks on him only absolve them; the next ones work.",
            traits=[attacks.ABSOLVES],
        ),
        medics.doctor(*medics.bandages(two=True)),
        press.journalist(),
        nightlife.drunkard(nightlife.drink(always_learns=True), nightlife.SPIKE, clans=[RED]),
        nightlife.courtesan(seduce, clans=[RED]),
        mafia.civilian("Has no night move, but may be recruited."),
        street.mugger("X's coins", street.take_coins),
        street.THUG,
        street.MANIAC,
    ]


def _compose(options: ShortOptions) -> Rules:
    late = "after the orders"
    return ruleset.compose(
        options,
        usual_cast=ruleset.fill(options.players, CAST),
        lots=(),
        roles=_roles(),
        common=(day.vote(late), orders.order(PRICES), orders.order_spike(PRICES, "drunkard")),
        modules=(),
        goals=GOALS,
        order=ORDER,
        day_steps=(
            *ruleset.TALK, *ruleset.TRADE, (day.late_window, 1.0), count.close_vote,
            (day.give_penalties, options.silence_penalty),
        ),
        night_steps=(
            *ruleset.NIGHTFALL, (night.call_moves, health.WOUNDED.id), health.treat, *ruleset.REPORT,
            *ruleset.REGROUPING, nightlife.tell_the_clan,
        ),
        passages=(ruleset.daytime(options, late, options.silence_penalty), _CLAN, passages.SHORT_POLICE),
        closing=(passages.SHORT_TERMS, passages.ONE_CLAN_WINS),
    )  # fmt: skip


POLISH_SHORT = Ruleset(
    "polish-short", "Polish Mafia, the short rules", ShortOptions, _compose, version=VERSION, earlier=EARLIER
)
