"""The Vampire Lord and his Ghouls (PL-42 to PL-44)."""

from ...core import DEAD, Ability, Aim, Intent, Knowledge, Mark, Role, Table, aims, exits, night, only
from ...mechanics import lists
from .. import attacks, count, health, moves, recruiting, teams
from ..seats import ALSO, DEMONS, SIN, has
from ..traits import HIGH_RANK, NEVER_TURNS, TURNED, UNDEAD, VAMPIRE, WILFUL

FAMILIAR = "familiar"
"""Confers with the demon who locks him in or turns him, and can then no longer be recruited."""
FASTING_LIMIT = 2

FED = Mark.count("fed")
HUNGER = Mark.count("hunger", "{target} has gone a night without blood, and dies after another.", "holder")
HELD = Mark.seats("held", seen="holder")
"""The Ghouls whose votes the Lord has dealt with today."""


def _bite(table: Table, intent: Intent) -> None:
    if intent.target == intent.actor:
        night.block(table, intent, "PL-42", "a vampire never bites himself")
    elif attacks.taint(table, attacks.blow_of(table, intent, attacks.BITE)):
        table.mark(intent.actor, FED, lasts=0)


def raise_ghouls(table: Table) -> None:
    """Turn those who carry a Lord's bites from two nights."""
    for seat in table.marked(attacks.AILMENTS):
        bites = [
            ailment
            for ailment in table.get(seat, attacks.AILMENTS)
            if ailment.kind == attacks.BITE and table.has_trait(ailment.by, count.SIRE)
        ]
        twice = len({bite.night for bite in bites}) > 1
        if twice and not has(table, seat, NEVER_TURNS) and not health.is_dying(table, seat):
            table.explain("PL-42", "{target} is bitten twice, and turns.", seat)
            table.unmark(seat, attacks.AILMENTS)
            table.mark(seat, FED, lasts=0)
            turn(table, seat)
            claim(table, bites[-1].by, seat)


def turn(table: Table, seat: int) -> None:
    table.mark(seat, ALSO, (table.roles[seat], *table.get(seat, ALSO)))
    table.assign(seat, GHOUL.id, DEMONS)
    table.mark(seat, SIN)


def claim(table: Table, lord: int, ghoul: int) -> None:
    """The Lord knows his Ghoul, who does not know him unless it was the Imp."""
    if has(table, ghoul, FAMILIAR):
        befriend(table, lord, ghoul)
    else:
        table.reveal(ghoul, only(lord))


def befriend(table: Table, demon: int, familiar: int) -> None:
    table.mark(familiar, recruiting.ALOOF)
    teams.let_confide(table, demon, familiar)


def starve_ghouls(table: Table) -> None:
    for seat, status in enumerate(table.status):
        if status != DEAD and table.has_trait(seat, TURNED):
            hunger = 0 if table.get(seat, FED) else table.get(seat, HUNGER) + 1
            if hunger < FASTING_LIMIT:
                table.mark(seat, HUNGER, hunger)
            else:
                exits.doom(table, seat, attacks.DIED, "PL-44", how="hunger")


def _thralls(known: Knowledge) -> list[int]:
    voters = known.get(None, count.VOTERS)
    return [seat for seat in voters if known.role_of(seat) == GHOUL.id and seat not in known.own(HELD)]


def _hold(table: Table, intent: Intent) -> None:
    ghoul, *target = intent.targets
    lists.append(table, intent.actor, HELD, ghoul, lasts=0)
    if target:
        count.change_vote(table, intent, ghoul, to=target[0])
    else:
        count.change_vote(table, intent, ghoul, times=0)


BITE = moves.night_move(
    "bite", "PL-42",
    "Poison X, who dies the next night without an antidote. If you bite X again that night and there is no"
    " cure, X becomes a Ghoul instead.",
    "harm", _bite, aims.ANOTHER,
)  # fmt: skip
THIRST = moves.night_move(
    "bite", "PL-44",
    "Poison X. Your bite never turns. After two nights without biting someone living, you die.",
    "harm", _bite, aims.ANOTHER, id="thirst", traits=(moves.CRIME,),
)  # fmt: skip
STEER = Ability(
    "steer", "PL-42", "After the vote closes, secretly move the Ghoul X's vote to Y.",
    when=(count.COUNT,), purpose="other", effect=_hold, aims=(Aim(_thralls), aims.ANYONE), distinct=True,
    phrase="{actor} chooses to move {target}'s vote to {other}.",
)  # fmt: skip
MUTE = Ability(
    "mute", "PL-42", "After the vote closes, secretly cancel the Ghoul X's vote.",
    when=(count.COUNT,), purpose="other", effect=_hold, aims=(Aim(_thralls),),
    phrase="{actor} chooses to cancel {target}'s vote.",
)  # fmt: skip

_MORTALITY = "Dies only to Van Helsing, three stakes, or a hunt by a whole clan or the police."
LORD = Role(
    "vampire_lord", DEMONS, "PL-42", f"Bites to poison, and twice to make a Ghoul. {_MORTALITY}",
    (BITE, STEER, MUTE), traits=frozenset({VAMPIRE, UNDEAD, HIGH_RANK, WILFUL, count.SIRE}), starts={SIN: 1},
)  # fmt: skip
GHOUL = Role(
    "ghoul", DEMONS, "PL-44",
    "A turned player, whose team is not told. Bites, or makes his old move with chance one half. Dies like"
    " the Lord, whom he does not know, or of hunger.",
    (THIRST,), traits=frozenset({VAMPIRE, UNDEAD, TURNED}), starts={SIN: 1},
)  # fmt: skip
