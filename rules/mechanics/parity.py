"""The usual win: the town removes all of a hidden team, or the team becomes as many as all the others."""

from ..core import SetupError, Table, dealing


def judge(table: Table, members: int, town: str, team: str) -> list[str] | None:
    """The side that has won, when this many members of the team live."""
    if members == 0:
        return [town]
    return [team] if 2 * members >= len(table.living) else None


def require_minority(members: int, players: int, name: str = "Mafia") -> None:
    """Refuse a cast with which the game would be over before it starts."""
    if members < 1:
        raise SetupError(f"the cast is impossible: it has no {name}")
    if 2 * members >= players:
        raise SetupError(f"the cast is impossible: {members} {name} among {players} players have already won")


def deal(table: Table, team: str) -> list[str]:
    """Shuffle a cast in which the side `team` is a minority."""
    rules = table.rules
    require_minority(sum(rules.role[role].side == team for role in rules.cast), len(rules.cast))
    return dealing.shuffle(table)
