"""`polish-short`: one clan and no demons, at a table of 14."""

from dataclasses import replace

from pydantic import Field

from ..core import Passage, Role, Rules, Ruleset
from . import (
    attacks,
    compose,
    count,
    day,
    dusk,
    health,
    mafia,
    medics,
    nightlife,
    officials,
    orders,
    police,
    press,
    street,
    victory,
)
from .seats import RED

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
ORDER = compose.rows(
    "mayor", "chaplain", ("cover", "covers"), ("boss", "boss's search"), "commissar", "drunkard", "courtesan",
    ("recruiter", "recruiting"), "sergeant", ("soldier", "the clan's shot and poison"), "maniac", "mugger",
    "thug",
    ("interrogate", "interrogation"), ("*", ""), ("release", "releases"), "doctor", "journalist",
)  # fmt: skip
_CLAN = Passage(
    "The clan",
    f"The Mafia are one clan, red. {compose.CLAN_LIFE} A wounded player, of any side, makes no night move.",
)


class ShortOptions(compose.PolishOptions):
    players: int = Field(default=14, ge=14, le=20, description="The size of the table.")
    silence_penalty: bool = Field(default=True, description="Passing every turn to speak costs a vote.")


def _roles() -> list[Role]:
    arms = replace(mafia.SHOOT, slot="soldier"), mafia.POISON
    arrest = police.search(
        "sergeant", "PS-4", "If X is a Mugger, jail him. If X is a Thug, shoot him.", "thug", base=0.1
    )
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
        police.commissar(police.interrogate(public=False)),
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
    return compose.compose(
        options,
        usual_cast=compose.fill(options.players, CAST),
        lots=(),
        roles=_roles(),
        common=(day.vote(late), orders.order(PRICES), orders.order_spike(PRICES, "drunkard")),
        modules=(),
        goals=GOALS,
        order=ORDER,
        day=(
            *compose.TALK, *compose.TRADE, (day.late_window, 1.0), count.close_vote,
            (day.give_penalties, options.silence_penalty),
        ),
        night=(
            *compose.NIGHTFALL, (dusk.call_moves, health.WOUNDED.id), health.treat, *compose.REPORT,
            *compose.REGROUPING, nightlife.tell_the_clan, victory.check_win,
        ),
        passages=(compose.daytime(options, late, options.silence_penalty), _CLAN),
    )  # fmt: skip


POLISH_SHORT = Ruleset("polish-short", "Polish Mafia, the short rules", ShortOptions, _compose)
