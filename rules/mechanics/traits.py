"""Questions about the traits of moves, of players and of the public cast."""

from ..core import Intent, Knowledge, Rules, Table, Topic


def move_has(table: Table, intent: Intent, trait: str) -> bool:
    """Whether a move's ability has a trait."""
    return trait in table.rules.ability[intent.ability].traits


def known_to_have(known: Knowledge, seat: int, trait: str) -> bool:
    """Whether a player is known to hold a role with a trait."""
    role = known.role_of(seat)
    return bool(role) and trait in known.rules.role[role].traits


def count_dealt(rules: Rules, trait: str) -> int:
    """How many roles of the cast have a trait."""
    return sum(map(rules.cast.count, rules.with_trait.get(trait, ())))


def is_dealt(rules: Rules, topic: Topic) -> bool:
    """Whether a role of the cast has a move on a topic. That is public, so a call may depend on it."""
    abilities = (ability for role in rules.cast for ability in rules.role[role].abilities)
    return topic.id in rules.topic and any(topic in ability.when for ability in abilities)
