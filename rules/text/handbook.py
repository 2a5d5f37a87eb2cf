"""The rules as players read them, written from the very declarations that are played."""

from collections import Counter
from collections.abc import Collection

from ..core.declarations import Ability, Role
from ..core.ruleset import Rules
from .titles import label


def describe_ability(ability: Ability) -> str:
    """A move's form and its text."""
    return f"`{ability.form}`: {ability.text}"


def describe_role(role: Role, *, brief: bool = False, told: Collection[str] = ()) -> str:
    """A role as a list item, with its moves unless `brief`. Those that are `told` go without their text."""
    heading = f"{role.id} ({label(role.side)})" if role.side else role.id
    moves = [f"`{it.form}`: as above." if it.id in told else describe_ability(it) for it in role.abilities]
    return "\n  - ".join([f"- {heading}: {role.text}", *([] if brief else moves)])


def describe_rules(rules: Rules, *, in_full: Collection[str] | None = None) -> str:
    """The whole game. If `in_full` is given, other roles are described without their moves."""
    cast = ", ".join(f"{count} {role}" for role, count in sorted(Counter(rules.cast).items()))
    roles, told = list[str](), set[str]()
    for role in rules.roles:
        brief = in_full is not None and role.id not in in_full
        roles.append(describe_role(role, brief=brief, told=told))
        told.update(ability.id for ability in role.abilities if not brief)
    sections = [
        f"# {rules.ruleset.title}\n{len(rules.cast)} seats: {cast}."
        f" If nobody has won by the end of day {rules.max_days}, nobody wins.",
        *(f"## {passage.title}\n{passage.text}" for passage in rules.passages),
        "## Sides\n" + "\n".join(f"- {side.id}: {side.goal}" for side in rules.sides),
        "## Roles\n" + "\n".join(roles),
        "## Common moves\n" + "\n".join(f"- {describe_ability(ability)}" for ability in rules.common),
    ]
    return "\n\n".join(sections)
