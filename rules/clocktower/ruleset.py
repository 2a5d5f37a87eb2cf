"""The course of a night and of a day, and the rules as players read them."""

from ..core import (
    EVERYONE,
    NIGHT_MOVE,
    Intent,
    Notice,
    Passage,
    Rules,
    Ruleset,
    Slot,
    Step,
    Table,
    Topic,
    check_win,
    declared_in,
    exits,
    night,
)
from ..mechanics import talk
from . import basics, execution, exile, madness, nominations, roles, seating, travellers
from .basics import TURN, seated
from .seating import ClocktowerOptions

WHISPERS = Topic("whispers", "You may whisper to one player.", "CT-26")
QUIET_NIGHT = Notice("quiet_night", "Nobody died in the night.")


def _night(table: Table) -> None:
    table.push((_wake, False), night.resolve, _dawn, check_win, travellers.come_and_go)


def _wake(table: Table, after_demon: bool) -> None:
    """The night has two calls, so that the Demon's victim does not wake for a later turn."""
    seats = [seat for seat in table.living if _wakes_after_demon(table, seat) == after_demon]
    table.ask(NIGHT_MOVE, seats, night.plan)


def _wakes_after_demon(table: Table, seat: int) -> bool:
    rank = table.rules.rank
    abilities = table.rules.role[table.roles[seat]].abilities
    return all(rank.get(it.slot, rank["*"]) > rank["kill"] for it in abilities if NIGHT_MOVE in it.when)


def _only_the_living(table: Table, intent: Intent) -> Intent | None:
    return intent if table.alive(intent.actor) else night.block(table, intent, "CT-1", "{actor} is dead")


def _dawn(table: Table) -> None:
    exits.settle(table)
    if not table.unannounced:
        table.notify(EVERYONE, QUIET_NIGHT)
    exits.announce(table)


def _day(table: Table) -> None:
    order = tuple(talk.speaking_order(table, seated(table)))
    one_round: list[Step] = [_whisper, *[(madness.give_floor, seat) for seat in order]]
    table.push(*one_round * table.rules.options.rounds, (_offer_turn, order, 0, False), execution.dusk)


def _whisper(table: Table) -> None:
    table.ask(WHISPERS, seated(table), night.perform)


def _offer_turn(table: Table, order: tuple[int, ...], place: int, moved: bool) -> None:
    """Turns go round the table until a whole round has gone by without a move."""
    if place < len(order):
        table.ask(TURN, (order[place],), _take_turn, order, place, moved)
    elif moved:
        table.push((_offer_turn, order, 0, False))


def _take_turn(table: Table, intents: list[Intent], order: tuple[int, ...], place: int, moved: bool) -> None:
    table.push((_offer_turn, order, place + 1, moved or any(intent.made for intent in intents)))
    night.perform(table, intents)


SAY = talk.say("CT-3", talk.SPEECH, nominations.ACCUSATION, basics.DEFENCE)
WHISPER = talk.private_word(
    "whisper", "CT-26", "Whisper to another player, alive or dead. The table sees to whom, not the words.",
    WHISPERS, aim=basics.OTHER_PLAYER,
)  # fmt: skip
ORDER = (
    Slot("boost"), Slot("guard"), Slot("shield"), Slot("kill", (_wake, True)), Slot("watch"), Slot("*"),
    Slot("examine", roles.examine),
)  # fmt: skip


def _passages(options: ClocktowerOptions) -> tuple[Passage, ...]:
    visits = "".join(
        f" A {visit.role} arrives on day {visit.arrives}"
        + (f" and leaves on day {visit.leaves}." if visit.leaves else ".")
        for visit in options.timetable
    )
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
            f"Rounds of talk: {options.rounds}. In each, everyone may whisper, then speaks in turn. Then"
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
    modules = (basics, execution, exile, madness, nominations, roles, seating, travellers)
    return Rules(
        cast=cast,
        sides=(basics.GOOD, basics.EVIL),
        roles=(*roles.ROLES, *[roles.RESERVED] * (roles.RESERVED.id in cast)),
        passages=_passages(options),
        day=_day,
        night=_night,
        judge=basics.judge,
        common=(SAY, WHISPER, nominations.NOMINATE, nominations.VOTE, exile.EXILE, exile.SUPPORT, roles.DUEL),
        host=(madness.EXECUTE, travellers.SEAT, travellers.RELEASE),
        declarations=(*declared_in(*modules), QUIET_NIGHT, talk.FIRST_SPEAKER, talk.PASSED_WORD),
        extra_words=(travellers.BY_LOT,),
        order=ORDER,
        night_filters=(_only_the_living,),
        deal=seating.deal,
        seat=seating.seat_players,
        censored=seating.without_sides(options),
    )


CLOCKTOWER = Ruleset(
    "clocktower",
    "Clocktower: death, execution and exile",
    ClocktowerOptions,
    _compose,
    seating.options_from_deal,
)
