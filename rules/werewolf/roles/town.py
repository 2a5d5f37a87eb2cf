"""The roles of the town (WW-3 to WW-5, WW-7, WW-9)."""

from ...core import EVERYONE, NIGHT_MOVE, Intent, Table, aims, exits, night, only
from ...core.declarations import INFORMED, Ability, Exit, Finding, Mark, Notice, Role, Topic
from ...mechanics import deaths, lists, team_kill
from ..day import VOTED_OUT

VILLAGER = Role("villager", "town", "WW-1", "Has no night move. Talks, reasons and votes.")

# The Seer and the Medium

HUMAN = Finding("human", roles=("werewolf",), opposite=True)


def _tell_nature(table: Table, learner: int, seat: int) -> None:
    table.tell_finding(only(learner), "werewolf" if table.roles[seat] == "werewolf" else HUMAN.id, seat)


def _check(table: Table, intent: Intent) -> None:
    _tell_nature(table, intent.actor, intent.target)


def _hear_the_dead(table: Table) -> None:
    for medium in table.with_role("medium"):
        for seat in table.get(None, VOTED_OUT):
            _tell_nature(table, medium, seat)


CHECK = Ability(
    "check", "WW-3", "You alone learn whether X, another living player, is werewolf or human.",
    when=(NIGHT_MOVE,), purpose="inform", effect=_check, aims=(aims.ANOTHER,), compulsory=True,
)  # fmt: skip
SEER = Role("seer", "town", "WW-3", "Checks one player each night.", (CHECK,), declarations=(HUMAN,))
MEDIUM = Role(
    "medium", "town", "WW-9", "Learns each night whether the player voted out that day was a Werewolf.",
    traits=frozenset({INFORMED}), at_night=_hear_the_dead,
)  # fmt: skip

# The Doctor

LAST_SAVED = Mark.seats("last_saved", seen="holder")


def _save(table: Table, intent: Intent) -> None:
    lists.note_target(table, intent, LAST_SAVED)
    team_kill.save(table, intent)


SAVE = Ability(
    "save", "WW-4",
    "X, who may be yourself, survives the Werewolves tonight, but not poison. Never the same player on two"
    " nights running.",
    when=(NIGHT_MOVE,), purpose="help", effect=_save, aims=(lists.not_in(LAST_SAVED, aims.ANYONE),),
)  # fmt: skip
DOCTOR = Role(
    "doctor", "town", "WW-4", "May save one player each night.", (SAVE,), declarations=(LAST_SAVED,)
)

# The Witch

POTIONS = Topic("potions", "The Werewolves have chosen. You may use one potion.", "WW-5", secret=True)
HEALS = Mark.count("heals", "{target} has a healing potion.", "holder", "The healing potion is used.")
POISONS = Mark.count("poisons", "{target} has a poison.", "holder", "The poison is used.")
VICTIM = Mark.seats("victim", seen="holder")
ATTACKED = Notice("attacked", "The victim tonight is {target}.", implies=HUMAN.id)
POISONED = Mark.count("poisoned")


def _wake_witch(table: Table) -> None:
    witches = table.with_role("witch")
    for witch in witches:
        for victim in team_kill.victims(table) if table.get(witch, HEALS) else ():
            table.notify(only(witch), ATTACKED, victim)
            table.mark(witch, VICTIM, (victim,), lasts=0)
    table.ask(POTIONS, witches, night.plan)


def _heal(table: Table, intent: Intent) -> None:
    for victim in table.get(intent.actor, VICTIM):
        exits.spare(table, victim, "WW-5", by=intent.actor, how=team_kill.KILL)


def _poison(table: Table, intent: Intent) -> None:
    table.mark(intent.target, POISONED)
    exits.doom(
        table, intent.target, table.rules.cause[team_kill.KILLED], "WW-5", by=intent.actor, how="poison"
    )


HEAL = Ability(
    "heal", "WW-5", "Once a game: the Werewolves' victim, even if it is you, survives them tonight.",
    when=(POTIONS,), purpose="help", effect=_heal, charges=HEALS, ready=lambda known: bool(known.own(VICTIM)),
    phrase="{actor} chooses to use the healing potion.",
)  # fmt: skip
POISON = Ability(
    "poison", "WW-5", "Once a game: X, another living player, dies tonight.",
    when=(POTIONS,), purpose="harm", effect=_poison, aims=(aims.ANOTHER,), charges=POISONS,
)  # fmt: skip
WITCH = Role(
    "witch", "town", "WW-5",
    "Has one heal and one poison, at most one a night. While she has the heal, she is told the victim.",
    (HEAL, POISON), starts={HEALS: 1, POISONS: 1}, at_night=_wake_witch,
    declarations=(VICTIM, ATTACKED, POISONED),
)  # fmt: skip

# The Hunter

BULLET = Mark.count("bullet", seen="holder")


def _load(table: Table, leaver: Exit) -> None:
    if leaver.cause.id != "shot" and not table.get(leaver.seat, POISONED):
        table.mark(leaver.seat, BULLET, lasts=0)


def _shoot(table: Table, intent: Intent) -> None:
    table.reveal(intent.actor, EVERYONE)
    deaths.remove(table, intent.target, table.rules.cause["shot"], "WW-7", by=intent.actor)


SHOOT = Ability(
    "shoot", "WW-7", "When the Werewolves or a vote kill you, not poison: show your role, and X dies too.",
    when=(deaths.ON_DEATH,), purpose="harm", effect=_shoot, aims=(aims.ANOTHER,), charges=BULLET,
    seen="table", phrase="{actor} shoots {target}.",
)  # fmt: skip
HUNTER = Role(
    "hunter", "town", "WW-7", "May shoot a player on dying, or hold fire and stay unknown.", (SHOOT,),
    on_exit=_load,
)  # fmt: skip
