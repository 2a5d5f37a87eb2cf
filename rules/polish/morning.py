"""What the night's deeds do to those who did them (PL-59), and the morning report (PL-8)."""

from ..core import DEAD, EVERYONE, Exit, Intent, Mark, Notice, Table, exits
from ..mechanics import deaths, lists
from ..mechanics.traits import move_has
from . import attacks, health, money, moves, reach, teams, versions
from .items import VENOM, use
from .options import PolishOptions
from .seats import DARK_MAYOR, POLICE, SIN, TEAM, TEAMMATES, TOWN, appoint, change_side, has, held, in_clan
from .traits import OUTLAW

CORRUPTIBLE = "corruptible"
"""Becomes the Dark Mayor by killing a town player."""

RUMOURS = Notice("rumours", "There is talk of these moves in the night: {value}.")
QUIET_NIGHT = Notice("quiet_night", "Nobody died in the night, and nobody was jailed.")
KILLERS = Mark.seats("killers")
LAST_VISITS = Mark.data("last_visits")
"""Who visited whom on the night before."""
BLOODED = Mark.count("blooded")
"""Has made himself an outlaw."""


def note_crime(table: Table, intent: Intent) -> Intent:
    """The filter that counts a clan member's crime, whether or not it succeeds."""
    if move_has(table, intent, moves.CRIME):
        commit_crime(table, intent.actor)
    return intent


def commit_crime(table: Table, seat: int) -> None:
    if in_clan(table, seat):
        table.add(seat, teams.CRIMES)
        table.mark(seat, SIN)


def lay_blame(table: Table) -> None:
    deaths = [leaver for leaver in table.doomed if leaver.cause.status == DEAD]
    # Sides are read first, since a Mayor may turn dark on the night on which he is killed.
    sides = list(table.sides)
    for death in deaths:
        if death.by is not None:
            lists.append(table, death.seat, KILLERS, death.by, lasts=0)
            _use_venom(table, death, death.by)
            _judge_killer(table, death, death.by, sides[death.seat])


def _use_venom(table: Table, death: Exit, killer: int) -> None:
    armed = in_clan(table, killer) or table.get(killer, TEAM) == POLICE
    prone = death.how in (attacks.KNIFE, attacks.CLAWS) or (death.how == attacks.SHOT and armed)
    if prone and use(table, death.seat, VENOM):
        attacks.infect(table, killer, death.seat, "PL-52")


def _judge_killer(table: Table, death: Exit, killer: int, side: str) -> None:
    victim = death.seat
    if death.how in (attacks.POISON, attacks.BITE, attacks.METHANOL, attacks.CLAWS):
        return
    fair_game = in_clan(table, victim) or has(table, victim, OUTLAW) or table.get(victim, BLOODED)
    if death.how == attacks.KNIFE or (table.get(killer, TEAM) == POLICE and not fair_game):
        table.mark(killer, SIN)
    if side == TOWN == table.sides[killer] and has(table, killer, CORRUPTIBLE):
        _turn_dark(table, killer)


def _turn_dark(table: Table, mayor: int) -> None:
    if table.get(mayor, TEAM):
        appoint(table, mayor, next(role.id for role in held(table, mayor) if CORRUPTIBLE in role.traits))
        table.unmark(mayor, TEAM)
        table.unmark(mayor, TEAMMATES)
    change_side(table, mayor, DARK_MAYOR)
    table.mark(mayor, SIN)
    table.explain("PL-24", "{target} has killed a town player, and becomes the Dark Mayor.", mayor)


def report(table: Table) -> None:
    exits.settle(table)
    moves.give_results(table)
    deaths.announce(table, QUIET_NIGHT)
    health.tell_the_sick(table)
    money.name_the_drinkers(table)
    _spread_rumours(table)
    # A move on oneself, such as a prisoner's with his own card, is no visit.
    visits = [
        visit[:2] for visit in reach.outings(table) if visit.guest != visit.host or versions.is_first(table)
    ]
    table.mark(None, LAST_VISITS, tuple(visits))


def _spread_rumours(table: Table) -> None:
    rng, rate = table.rng("rumours"), PolishOptions.of(table).rumour_rate
    verbs = sorted(visit.verb for visit in table.visits if visit.verb != money.BAR.verb)
    # A rumour of these would tell how a prisoner left jail, and the lack of one would show the Werewolf.
    unheard = {visit.verb for visit in table.visits if _frees(table, visit) and not versions.is_first(table)}
    if heard := tuple(verb for verb in verbs if rng.random() < rate and verb not in unheard):
        table.notify(EVERYONE, RUMOURS, value=heard)


def _frees(table: Table, visit: Intent) -> bool:
    return table.rules.ability[visit.ability].slot == "release"
