"""Table Mafia with an Angel, notes and a trial of two suspects."""

from pydantic import Field

from ..core import (
    Ability,
    Aim,
    Intent,
    Knowledge,
    Mark,
    Options,
    Passage,
    Role,
    Rules,
    Ruleset,
    Slot,
    Step,
    Table,
    aims,
    declared_in,
    only,
)
from ..mechanics import talk
from . import basics, notes, trial
from .basics import NIGHT_MOVE

LAST_SAVED = Mark.seats("last_saved", seen="holder")


class FinnishOptions(Options):
    players: int = Field(default=7, ge=5, le=20, description="The size of the table.")
    mafia: int | None = Field(
        default=None, ge=1, description="How many Mafia; by default (players + 1) // 4."
    )
    rounds: int = Field(default=2, ge=0, le=20, description="Rounds of notes and speeches each day.")
    mafia_chat: bool = Field(default=False, description="The Mafia may talk at night.")
    angel_self_save: bool = Field(default=False, description="The Angel may save the Angel.")


def _savable(known: Knowledge) -> list[int]:
    seats = known.living if known.rules.options.angel_self_save else known.others
    return [seat for seat in seats if seat not in known.own(LAST_SAVED)]


def _save(table: Table, intent: Intent) -> None:
    table.mark(intent.actor, LAST_SAVED, intent.targets, lasts=2)
    basics.save(table, intent)


def _angel(self_save: bool) -> Role:
    limit = "You may pick yourself, but never" if self_save else "Never yourself, and never"
    save = Ability(
        "save", "FI-4", f"X cannot be killed tonight. {limit} the same player on two nights running.",
        when=(NIGHT_MOVE,), purpose="help", effect=_save, aims=(Aim(_savable),), compulsory=True,
    )  # fmt: skip
    return Role(
        "angel", "town", "FI-4", "Protects one player each night.", (save,), declarations=(LAST_SAVED,)
    )


def _check(table: Table, intent: Intent) -> None:
    role, side = table.roles[intent.target], table.sides[intent.target]
    answer = "mafia" if side == "mafia" else role if role in ("angel", "villager") else "town"
    table.tell_finding(only(intent.actor), answer, intent.target)


CHECK = Ability(
    "check", "FI-5", "You alone learn whether X, another living player, is mafia, angel or villager.",
    when=(NIGHT_MOVE,), purpose="inform", effect=_check, aims=(aims.ANOTHER,), compulsory=True,
)  # fmt: skip
SHERIFF = Role("sheriff", "town", "FI-5", "Learns one player's role each night.", (CHECK,))


def _night(table: Table) -> None:
    table.push(basics.call_night)
    if table.rules.options.mafia_chat:
        talk.team_talk(table, [table.members("mafia")])


def _day(table: Table) -> None:
    speeches = [(talk.give_floor, seat) for seat in talk.speaking_order(table, table.living)]
    one_round: list[Step] = [notes.pass_notes, *speeches]
    table.push(*one_round * table.rules.options.rounds, trial.nominate)


def _passages(options: FinnishOptions) -> tuple[Passage, ...]:
    chat = "may first talk in private" if options.mafia_chat else "cannot talk"
    return (
        Passage(
            "Secrets", "Roles are secret and are never shown, even in death. Anybody may claim any role."
        ),
        Passage(
            "Night",
            f"Play begins at night. The Mafia, who {chat}, pick a victim; the Angel protects a player; the"
            " Sheriff checks one. The morning names the victim, or after a save says only that the night"
            " was quiet.",
        ),
        Passage(
            "Day",
            f"Rounds of talk: {options.rounds}. In each, everyone may pass one private note, then speaks in"
            " turn. Then everyone secretly names two suspects. The two most named defend themselves in 40"
            " words, and an open vote kills one of them. A tie is voted once more, then goes by lot. The"
            " dead take no further part, but share their side's result.",
        ),
    )


def _compose(options: FinnishOptions) -> Rules:
    mafia = options.mafia or (options.players + 1) // 4
    chat = (talk.confer("FI-3"),) if options.mafia_chat else ()
    cast = options.cast or basics.fill_cast(options.players, mafia, "angel", "sheriff")
    roles = (basics.mafia("FI-3"), _angel(options.angel_self_save), SHERIFF, basics.villager("FI-1"))
    declared = (*declared_in(basics, notes, trial), talk.FIRST_SPEAKER, talk.PASSED_WORD)
    return Rules(
        cast=cast,
        sides=basics.SIDES,
        roles=roles,
        passages=_passages(options),
        day=_day,
        night=_night,
        judge=basics.judge,
        common=(
            talk.say("FI-8", talk.SPEECH, trial.DEFENCE), notes.NOTE, notes.SHOW_NOTE, trial.NOMINATE,
            trial.VOTE, *chat,
        ),
        declarations=(*basics.causes(cast, roles), *declared),
        order=(Slot("kill"), Slot("save"), Slot("check"), Slot("*")),
        deal=basics.deal,
        accused=trial.accused,
    )  # fmt: skip


FINNISH = Ruleset("finnish", "Finnish table Mafia", FinnishOptions, _compose, killers="mafia")
