"""The rules as players read them, written from the very declarations that are played."""

from collections import Counter
from collections.abc import Collection

from ..core.declarations import Ability, Role
from ..core.ruleset import Rules
from .narration import label


def describe_ability(ability: Ability) -> str:
    """A move's form and its text."""
    return f"`{ability.form}`: {ability.text}"


def describe_role(role: Role, *, brief: bool = False) -> str:
    """A role as a list item, with its moves unless `brief`."""
    heading = f"{role.id} ({label(role.side)})" if role.side else role.id
    moves = [] if brief else [f"  - {describe_ability(ability)}" for ability in role.abilities]
    return "\n".join([f"- {heading}: {role.text}", *moves])


def describe_rules(rules: Rules, *, in_full: Collection[str] | None = None) -> str:
    """The whole game. If `in_full` is given, other roles are described without their moves."""
    cast = ", ".join(f"{count} {role}" for role, count in sorted(Counter(rules.cast).items()))
    sections = [
        f"# {rules.ruleset.title}\n{len(rules.cast)} seats: {cast}."
        f" If nobody has won by the end of day {rules.max_days}, nobody wins.",
        *(f"## {passage.title}\n{passage.text}" for passage in rules.passages),
        "## Sides\n" + "\n".join(f"- {side.id}: {side.goal}" for side in rules.sides),
        "## Roles\n"
        + "\n".join(
            describe_role(role, brief=in_full is not None and role.id not in in_full) for role in rules.roles
        ),
        "## Common moves\n" + "\n".join(f"- {describe_ability(ability)}" for ability in rules.common),
    ]
    return "\n\n".join(sections)
