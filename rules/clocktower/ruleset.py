"""The ruleset, and its rules as players read them."""

from ..compat import keep_old_names
from ..core import Passage, Rules, Ruleset, declared_in
from ..mechanics import floor, talk
from . import arrivals, day, execution, exile, madness, night, nominations, players, setup, victory
from .guide import guide
from .options import ClocktowerOptions, without_sides
from .roles import ROLES, good
from .roles.travellers import RESERVED


def _passages(options: ClocktowerOptions) -> tuple[Passage, ...]:
    visits = "".join(
        f" A {visit.role} arrives on day {visit.arrives}"
        + (f" and leaves on day {visit.leaves}." if visit.leaves else ".")
        for visit in options.timetable
    )
    whisper = "may whisper, then " * options.whispers
    in_turns = f"Rounds of talk: {options.rounds}. In each, everyone {whisper}speaks in turn."
    speeches = floor.describe(options, in_turns, "whisper" * options.whispers)
    return (
        Passage(
            "Death",
            "Roles are secret and are never shown, even in death. Anybody may claim any role. Death ends a"
            " player's ability and its lasting effects at once. Night deaths are announced in the morning,"
            " without their cause. The dead still talk and have one last vote, cannot nominate, and share"
            " their side's result.",
        ),
        Passage(
            "Night",
            "Play begins with night 1. The order is Herald, Warden, Devil's Advocate, Demon, Watchman,"
            " Coroner. A player who is killed before their turn does not wake.",
        ),
        Passage(
            "Day",
            f"{speeches} Then"
            " turns go round the table in which a player may nominate, call for an exile or duel, until all"
            " pass in one round. On a nomination the accuser and the nominee speak, then hands go round in"
            " the open, the nominee's last, and the count is announced.",
        ),
        Passage(
            "Execution",
            "A nominee is due for execution with votes from at least half the number of living players, and"
            " more than any other nominee that day. If the best count is tied nobody is due, and a later"
            " nominee must beat it. A vote counts twice at most. Whoever is due when nominations close is"
            " executed. An executed player need not die. Any execution ends the day.",
        ),
        Passage(
            "Travellers",
            "Travellers arrive and leave at dawn. Their role is public and their side secret; an evil one"
            " learns the Demon. They nominate and vote, but cannot be nominated. Instead half of all players,"
            " living and dead, can exile one, who dies at once. Exile is no execution, does not end the day,"
            f" and is touched by no ability.{visits}",
        ),
    )


def _compose(options: ClocktowerOptions) -> Rules:
    cast = tuple(entry.role for entry in options.entries)
    modules = (arrivals, execution, exile, good, madness, night, nominations, players, setup)
    talking = (day.SAY, *[floor.on_the_floor(day.WHISPER, options, day.WHISPERS)] * options.whispers)
    rules = Rules(
        cast=cast,
        sides=(victory.GOOD, victory.EVIL),
        roles=(*ROLES, *[RESERVED] * (RESERVED.id in cast)),
        passages=_passages(options),
        day=day.begin,
        night=night.begin,
        judge=victory.judge,
        common=(*talking, nominations.NOMINATE, nominations.VOTE, exile.EXILE, exile.SUPPORT, good.DUEL),
        host=(madness.EXECUTE, arrivals.SEAT, arrivals.RELEASE),
        declarations=(*declared_in(*modules), talk.FIRST_SPEAKER, talk.PASSED_WORD),
        extra_words=(arrivals.BY_LOT,),
        order=night.ORDER,
        night_filters=(night.only_the_living,),
        deal=setup.deal,
        seat=setup.seat_players,
        censored=without_sides(options),
        accused=day.accused,
        guide=guide(options),
    )
    return floor.with_open_talk(rules, options)


CLOCKTOWER = Ruleset(
    "clocktower",
    "Clocktower: death, execution and exile",
    ClocktowerOptions,
    _compose,
    setup.options_from_deal,
)

keep_old_names(__name__)
