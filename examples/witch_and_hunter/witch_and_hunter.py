"""A Witch and a Hunter for `finnish` or `plain`, and the ruleset `village`, which deals both."""

from dataclasses import replace

from mafiazoo.rules.classic.finnish import FINNISH, FinnishOptions
from mafiazoo.rules.core import EVERYONE, NIGHT_MOVE, Ids, Intent, Rules, Ruleset, Table, aims, exits, night
from mafiazoo.rules.core.declarations import Ability, Cause, Exit, Mark, Role, Topic

ELIXIR = Mark.count("elixir", "{target} has an elixir.", "holder")
VIAL = Mark.count("vial", "{target} has a vial of poison.", "holder")
SHOT = Cause("shot", "{target} falls to the Hunter's last shot.")
LAST_SHOT = Topic("last_shot", "You are dying, and may take one player with you.")


def heal(table: Table, intent: Intent) -> None:
    exits.spare(table, intent.target, "WH-1", by=intent.actor)


def poison(table: Table, intent: Intent) -> None:
    # The morning announces it like any other death in the night.
    exits.doom(table, intent.target, table.rules.cause["killed"], "WH-2", by=intent.actor, how="poison")


def shoot(table: Table, intent: Intent) -> None:
    exits.remove(table, intent.target, SHOT, "WH-3", by=intent.actor)


def offer_last_shot(table: Table, seat: int) -> None:
    table.reveal(seat, EVERYONE)
    table.ask(LAST_SHOT, [seat], night.perform)


def on_death(table: Table, leaver: Exit) -> None:
    table.push((offer_last_shot, leaver.seat))


HEAL = Ability(
    "heal", "WH-1", "Once a game: X, who may be yourself, does not die tonight.",
    when=(NIGHT_MOVE,), purpose="help", effect=heal, aims=(aims.ANYONE,), charges=ELIXIR,
)  # fmt: skip
POISON = Ability(
    "poison", "WH-2", "Once a game: X dies tonight, and the Angel cannot help.",
    when=(NIGHT_MOVE,), purpose="harm", effect=poison, aims=(aims.ANOTHER,), charges=VIAL,
)  # fmt: skip
SHOOT = Ability(
    "shoot", "WH-3", "As you die: X dies too.",
    when=(LAST_SHOT,), purpose="harm", effect=shoot, aims=(aims.ANOTHER,), seen="table",
)  # fmt: skip

WITCH = Role(
    "witch", "town", "WH-1", "Has an elixir and a poison.", (HEAL, POISON), starts={ELIXIR: 1, VIAL: 1}
)
HUNTER = Role(
    "hunter", "town", "WH-3", "Is shown on dying, and may shoot.", (SHOOT,),
    on_exit=on_death, declarations=(SHOT,),
)  # fmt: skip


class VillageOptions(FinnishOptions):
    cast: Ids | None = ("mafia", "mafia", "sheriff", "witch", "hunter", "villager", "villager")


def compose(options: VillageOptions) -> Rules:
    rules = FINNISH.compose(options)
    return replace(rules, roles=(*rules.roles, WITCH, HUNTER))


VILLAGE = Ruleset("village", "Finnish Mafia with a Witch and a Hunter", VillageOptions, compose)
