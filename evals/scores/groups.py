"""Agents that share no ruleset, as in imported games, are ranked apart."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations

from .figures import Json, rankings
from .rows import Row


def find_groups(rows: Mapping[str, Sequence[Row]]) -> list[Json]:
    """The agents that can be compared: those whom the rulesets that they played link to one another."""
    played = {name: {row.ruleset for row in found} for name, found in rows.items()}
    linked: list[set[str]] = []
    for rulesets in played.values():
        joined = rulesets.union(*(other for other in linked if other & rulesets))
        linked = [*(other for other in linked if not other & rulesets), joined]
    return [
        {"rulesets": sorted(rulesets), "agents": [name for name in rows if played[name] & rulesets]}
        for rulesets in sorted(linked, key=min)
    ]


def pairs_within(groups: list[Json]) -> list[tuple[str, str]]:
    return [pair for group in groups for pair in combinations(group["agents"], 2)]


def rank_within(
    groups: list[Json], agents: Json, pairs: list[Json], names: Sequence[str], left_out: Collection[str]
) -> Json:
    """Each score's ranking, group by group."""
    ranked = [rankings({a: agents[a] for a in group["agents"]}, pairs, names, left_out) for group in groups]
    return {name: [place for held in ranked for place in held[name]] for name in names}


def group_warnings(groups: list[Json]) -> list[str]:
    apart = "Agents that share no ruleset are ranked apart, and their scores do not compare."
    return [apart] * (len(groups) > 1)
