"""Dealing: the clans, the Civilians' items and the Werewolf by lot, and a table set up from any deal."""

from collections import Counter
from collections.abc import Sequence

from ..core import DealEntry, SetupError, Table, dealing
from ..core.errors import unknown
from ..mechanics import lists
from . import count, recruiting, teams
from .items import ITEMS
from .options import PolishOptions
from .roles import vampires
from .seats import ALSO, CLANS, MUGGERS, POLICE, TOWN, has, having, office
from .traits import LEADER, NEVER_TURNS, TURNED, UNDEAD, WOLF


def draw(items: Sequence[str], usual: Sequence[str], table: Table) -> list[str]:
    """Each seat's entry. What the cast leaves open is drawn: the Civilians' items, and the Werewolf."""
    rules = table.rules
    given = zip(rules.cast, PolishOptions.of(table).cast or usual, strict=True)
    entries = sorted([role, *DealEntry.parse(entry).additions] for role, entry in given)
    _share_out_clans(table, entries)
    _check_cast(table, entries)
    table.rng("deal").shuffle(entries)
    rng = table.rng("additions")
    commoners = [entry for entry in entries if recruiting.COMMONER in rules.role[entry[0]].traits]
    hired = [entry for entry in entries if entry[0] == "hitman"]
    for entry in commoners + hired * getattr(PolishOptions.of(table), "hitman_from_civilians", False):
        if items and not set(entry) & set(ITEMS):
            entry.append(rng.choice(items))
    suspects = commoners + [entry for entry in entries if set(entry) & set(CLANS)]
    for wolf in [role.id for role in rules.roles if WOLF in role.traits]:
        if suspects and not any(wolf in entry for entry in entries):
            rng.choice(suspects).append(wolf)
    return ["+".join(entry) for entry in entries]


def _share_out_clans(table: Table, entries: list[list[str]]) -> None:
    """A clan role with no clan named goes to the clan that has fewest of that role."""
    clans = [clan for clan in CLANS if clan in table.rules.side]
    taken = Counter((entry[0], clan) for entry in entries for clan in clans if clan in entry)
    for entry in entries:
        role = table.rules.role.get(entry[0])
        if role and role.side in CLANS and not set(entry) & set(CLANS):
            clan = min(clans, key=lambda clan, role=entry[0]: taken[role, clan])
            taken[entry[0], clan] += 1
            entry.append(clan)


def _check_cast(table: Table, entries: list[list[str]]) -> None:
    roles = table.rules.role
    sides = Counter(
        next((word for word in entry if word in CLANS), roles[entry[0]].side) for entry in entries
    )
    leaders = Counter(word for entry in entries if LEADER in roles[entry[0]].traits for word in entry[1:])
    if len(sides) < 2:
        raise SetupError("the cast is impossible: all of its roles are on one side")
    for clan in CLANS:
        if sides[clan] > teams.CLAN_SIZE or leaders[clan] > 1:
            raise SetupError(f"the cast is impossible: the clan {clan} has one Boss and at most four members")
    if sum(POLICE in roles[entry[0]].traits for entry in entries) > teams.POLICE_SIZE:
        raise SetupError("the cast is impossible: the police are at most two")


def seat_players(table: Table, deal: Sequence[str]) -> None:
    entries = [list(DealEntry.parse(entry).ids) for entry in deal]
    _share_out_clans(table, entries)
    for seat, (role, *additions) in enumerate(entries):
        _seat(table, seat, role, additions)
    for lord in having(table, count.SIRE):
        for ghoul in table.with_trait(TURNED):
            vampires.claim(table, lord, ghoul)
    teams.regroup(table)


def _seat(table: Table, seat: int, role: str, additions: list[str]) -> None:
    rules = table.rules
    if role not in rules.role:
        raise SetupError(unknown("role", role, rules.role))
    if not rules.role[role].side:
        raise SetupError(f"{role!r} is an addition, written as in `civilian+{role}`")
    clans = [clan for clan in additions if clan in CLANS and clan in rules.side]
    if len(clans) > 1 or (clans and not _may_join(table, role)):
        raise SetupError(f"the addition {clans[-1]!r} does not fit this {role}")
    dealing.give_role(table, seat, role, *clans)
    for team in (*clans, *(team for team in (POLICE, MUGGERS) if table.has_trait(seat, team))):
        teams.enrol(table, seat, team)
    if clans and table.has_trait(seat, recruiting.VOLUNTEER):
        lists.append(table, seat, ALSO, recruiting.ACCOMPLICE)
    for addition in additions:
        if addition not in clans:
            _add(table, seat, addition)


def _may_join(table: Table, id: str) -> bool:
    role = table.rules.role[id]
    seeks = any(ability.id == "seek_boss" for ability in role.abilities)
    return role.side in CLANS or recruiting.VOLUNTEER in role.traits or seeks


def _add(table: Table, seat: int, addition: str) -> None:
    rules = table.rules
    items = [item for item in ITEMS if item in rules.mark]
    secrets = {role.id: role for role in rules.roles if role.traits & {WOLF, TURNED}}
    if addition in items:
        table.add(seat, rules.mark[addition])
    elif addition not in secrets:
        raise SetupError(
            unknown("addition", addition, [*items, *secrets, *(c for c in CLANS if c in rules.side)])
        )
    elif (
        WOLF in secrets[addition].traits
        and table.sides[seat] in (TOWN, *CLANS)
        and not has(table, seat, WOLF)
    ):
        lists.append(table, seat, ALSO, addition)
    elif TURNED in secrets[addition].traits and not (
        has(table, seat, NEVER_TURNS) or has(table, seat, UNDEAD)
    ):
        vampires.turn(table, seat)
    else:
        raise SetupError(f"the addition {addition!r} does not fit this {office(table, seat)}")
