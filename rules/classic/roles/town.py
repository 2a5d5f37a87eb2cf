"""The roles of the town."""

from ...core import NIGHT_MOVE, Ability, Intent, Mark, Role, Table, aims, only
from ...core.declarations import INFORMED
from ...mechanics import lists, team_kill

LAST_SAVED = Mark.seats("last_saved", seen="holder")


def villager(rule: str) -> Role:
    return Role("villager", "town", rule, "Has no night move. Talks, reasons and votes.")


def _save(table: Table, intent: Intent) -> None:
    lists.note_target(table, intent, LAST_SAVED)
    team_kill.save(table, intent)


def angel(self_save: bool) -> Role:
    limit = "You may pick yourself, but never" if self_save else "Never yourself, and never"
    save = Ability(
        "save", "FI-4", f"X cannot be killed tonight. {limit} the same player on two nights running.",
        when=(NIGHT_MOVE,), purpose="help", effect=_save, compulsory=True,
        aims=(lists.not_in(LAST_SAVED, aims.ANYONE if self_save else aims.ANOTHER),),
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

SAVE = Ability(
    "save", "RF-2", "X, who may be yourself, cannot be killed tonight.",
    when=(NIGHT_MOVE,), purpose="help", effect=team_kill.save, aims=(aims.ANYONE,),
)  # fmt: skip
DOCTOR = Role("doctor", "town", "RF-2", "May protect one player each night.", (SAVE,))

DETECTIVE = Role(
    "detective", "town", "RF-7", "Learns in the night who the Mafia member is.", traits=frozenset({INFORMED})
)
