"""Watson, Leon, Kane and Constantine (GF-13 to GF-16)."""

from ...core import ALIVE, DEAD, EVERYONE, NIGHT_MOVE, Intent, Knowledge, Table, aims, exits, only
from ...core.declarations import Ability, Aim, Cause, Mark, Notice, Role
from ..attacks import GONE_FOR_GOOD, LEFT, SAVES, SHOT, VESTS
from ..options import GodfatherOptions, times
from ..victory import MAFIA, NOT_MAFIA, TOWN

PLAIN = "plain"
"""The trait of roles that can be bought."""

SELF_SAVES = Mark.count(
    "self_saves",
    "You can still save yourself {value:once|# times}.",
    "holder",
    "You can no longer save yourself.",
)
SHOTS = Mark.count("shots", "You have {value:one shot|# shots} left.", "holder", "You have no shot left.")
EXPOSURES = Mark.count(
    "exposures", "You have {value:one exposure|# exposures} left.", "holder", "You have no exposure left."
)
REVIVALS = Mark.count(
    "revivals", "You have {value:one revival|# revivals} left.", "holder", "You have no revival left."
)
FATED = Mark.count("fated")
"""The night on which a Kane who has exposed a Mafia member dies."""
EXPOSED = Notice("exposed", "Kane has exposed {target}.")
REVIVED = Cause("revived", "{target} is brought back into the game.", ALIVE)


def _savable(known: Knowledge) -> tuple[int, ...]:
    return known.living if known.own(SELF_SAVES) else known.others


def _save(table: Table, intent: Intent) -> None:
    if intent.target == intent.actor:
        table.spend(intent.actor, SELF_SAVES)


def _revivable(known: Knowledge) -> list[int]:
    return [seat for seat in known.with_status(DEAD) if seat not in known.get(None, GONE_FOR_GOOD)]


def _no_slaughter_undone(known: Knowledge) -> str:
    return "By GF-8 no slaughter is undone." * bool(known.get(None, GONE_FOR_GOOD))


def claim_fated(table: Table) -> None:
    for seat in table.living:
        if table.get(seat, FATED) == table.number:
            exits.doom(table, seat, LEFT, "GF-15", how="the price of the exposure")


def announce_exposures(table: Table) -> None:
    """In the morning, when it is known who has lived through the night."""
    exposures = [visit for visit in table.visits if visit.ability == "expose"]
    for visit in sorted(exposures, key=lambda visit: visit.target):
        kane, target = visit.actor, visit.target
        if not (table.alive(kane) and table.alive(target)):
            table.explain("GF-15", "{actor} or {target} has died, so the use is kept.", target, actor=kane)
            table.add(kane, EXPOSURES)
        elif table.sides[target] == MAFIA.id:
            table.notify(EVERYONE, EXPOSED, target)
            table.reveal(target, EVERYONE, role=False)
            table.mark(kane, FATED, table.number + 1)
        else:
            table.tell_finding(only(kane), NOT_MAFIA.id, target)


def announce_revivals(table: Table) -> None:
    for seat in sorted({visit.target for visit in table.visits if visit.ability == "revive"}):
        exits.set_status(table, seat, REVIVED)


def roles(options: GodfatherOptions) -> tuple[Role, ...]:
    save = Ability(
        "save", "GF-13",
        f"Tonight's shots on X are stopped, but not a slaughter. Yourself: {times(options.self_saves)} in the"
        " game.",
        when=(NIGHT_MOVE,), purpose="help", effect=_save, aims=(Aim(_savable),), traits=frozenset({SAVES}),
    )  # fmt: skip
    shoot = Ability(
        "shoot", "GF-14",
        f"Shoot X, {times(options.leon_shots)} in the game. If X is of the town, X lives and you die, beyond"
        " saving. Sherlock causes no such backfire.",
        when=(NIGHT_MOVE,), purpose="harm", aims=(aims.ANOTHER,), id="snipe", charges=SHOTS,
        traits=frozenset({SHOT}),
    )  # fmt: skip
    expose = Ability(
        "expose", "GF-15",
        f"If X is Mafia, the morning says so, X stays in, and you die the next night, beyond saving. A miss"
        f" announces nothing. Use it {times(options.exposures)}; if you or X die tonight, you keep the use.",
        when=(NIGHT_MOVE,), purpose="inform", aims=(aims.ANOTHER,), charges=EXPOSURES, reveals=True,
    )  # fmt: skip
    revive = Ability(
        "revive", "GF-16",
        f"Bring X back in the morning, {times(options.revivals)} in the game, with the uses that X had left."
        " X may be of any side, but not slaughtered, shown to the table, or gone by Face Off.",
        when=(NIGHT_MOVE,), purpose="help", aims=(Aim(_revivable),), charges=REVIVALS,
        limit=_no_slaughter_undone,
    )  # fmt: skip
    vest = f" A vest stops a shot {times(options.leon_vests)}; a save spares it." * bool(options.leon_vests)
    return (
        Role(
            "watson", TOWN.id, "GF-13", "Saves one player from shots each night.", (save,),
            starts={SELF_SAVES: options.self_saves}, title="Watson",
        ),
        Role(
            "leon", TOWN.id, "GF-14", f"Shoots at night, and dies if he shoots the town.{vest}", (shoot,),
            starts={SHOTS: options.leon_shots, VESTS: options.leon_vests}, title="Leon",
        ),
        Role(
            "kane", TOWN.id, "GF-15", "Can expose a Mafia member, at the price of his life.", (expose,),
            starts={EXPOSURES: options.exposures}, title="Kane",
        ),
        Role(
            "constantine", TOWN.id, "GF-16", "Can bring a player back.", (revive,),
            starts={REVIVALS: options.revivals}, title="Constantine",
        ),
        Role("citizen", TOWN.id, "GF-1", "Has no power, and can be bought.", traits=frozenset({PLAIN})),
    )  # fmt: skip
