"""The Mafia: one team move a night, and the Matador's block (GF-9 to GF-12)."""

from ...core import DEAD, EVERYONE, NIGHT_MOVE, Intent, Knowledge, Table, aims, night, only
from ...core.declarations import Ability, Mark, Notice, Role, Topic
from ...mechanics import lists
from ..attacks import ANY_ROLE, SHOT, VESTS, slaughter
from ..cards import CUFFED
from ..options import GodfatherOptions, times
from ..victory import MAFIA, NOT_MAFIA
from .town import PLAIN

TEAM_MOVE = Topic("team_move", "Pick the Mafia's one team move for tonight.", "GF-9", secret=True)
PURCHASES = Mark.count(
    "purchases", "You have {value:one purchase|# purchases} left.", "holder", "You have no purchase left."
)
MAY_BUY = Mark.count("may_buy", seen="holder")
"""Tells whoever picks the team move that Saul is ready."""
BEREAVED = Mark.count("bereaved")
"""A Mafia member has left."""
BLOCKED = Mark.count("blocked", "{target} is blocked by the Matador, and has no power tonight.", "holder")
LAST_BLOCKED = Mark.seats("last_blocked", seen="holder")
BY_GODFATHER = Notice("by_godfather", "Inquiry: a slaughter was the Godfather's.")
PURCHASE_TRIED = Notice("purchase_tried", "The Mafia are trying a purchase tonight.")
PURCHASE_LOST = Notice("purchase_lost", "{target} cannot be bought, and the purchase is lost.")
NO_PURCHASE = Notice("no_purchase", "Saul is blocked, so no purchase is tried.")


def convene(table: Table) -> None:
    """The living Mafia see who is awake with them, and who no longer is."""
    team = table.members(MAFIA.id)
    for member in team:
        known = table.known[member]
        for seat in table.living:
            if seat in team:
                if known.role_of(seat) != table.roles[seat]:
                    table.reveal(seat, only(member))
            elif known.side_of(seat) == MAFIA.id:
                table.emit(only(member), "forget", None, (seat,))
                table.tell_finding(only(member), NOT_MAFIA.id, seat)


def note_losses(table: Table) -> None:
    """Called at nightfall, since a member who is slaughtered tonight leaves only in the morning."""
    if any(pair == (MAFIA.id, DEAD) for pair in zip(table.sides, table.status, strict=True)):
        table.mark(None, BEREAVED)


def call_team(table: Table) -> None:
    # The roles are declared in the order of succession, with a user's own last.
    succession = list(table.rules.role)
    picker = sorted(table.members(MAFIA.id), key=lambda seat: succession.index(table.roles[seat]))[:1]
    if picker and table.get(None, BEREAVED) and _buyers(table):
        table.mark(picker[0], MAY_BUY, lasts=0)
    table.ask(TEAM_MOVE, picker, _tell_team)


def _tell_team(table: Table, intents: list[Intent]) -> None:
    for intent in intents:
        table.show(only(table.members(MAFIA.id)), intent)
    night.plan(table, intents)


def _buyers(table: Table) -> list[int]:
    able = [seat for seat in table.marked(PURCHASES) if table.alive(seat) and not table.get(seat, BLOCKED)]
    return [seat for seat in able if seat not in table.get(None, CUFFED)]


def _may_buy(known: Knowledge) -> bool:
    return bool(known.own(MAY_BUY))


def _sense(table: Table, intent: Intent) -> None:
    target = intent.target
    if table.roles[target] != intent.word or not table.alive(target):
        night.block(table, intent, "GF-10", "{target} does not hold that role")
        return
    slaughter(table, target, intent.actor, "GF-10", BY_GODFATHER)
    _disarm(table, target, "GF-3", "{actor} is slaughtered")


def _buy(table: Table, intent: Intent) -> None:
    target, team, buyers = intent.target, only(table.members(MAFIA.id)), _buyers(table)
    if not buyers:
        night.block(table, intent, "GF-11", "Saul is blocked")
        table.notify(team, NO_PURCHASE)
        return
    table.spend(buyers[0], PURCHASES)
    table.notify(EVERYONE, PURCHASE_TRIED)
    if table.alive(target) and table.has_trait(target, PLAIN):
        table.explain("GF-11", "{target} is bought.", target)
        table.assign(target, MAFIOSO.id, MAFIA.id)
        convene(table)
    else:
        night.block(table, intent, "GF-11", "{target} is not a plain Citizen")
        table.notify(team, PURCHASE_LOST, target)


def _block(table: Table, intent: Intent) -> None:
    lists.note_target(table, intent, LAST_BLOCKED)
    table.mark(intent.target, BLOCKED, lasts=0)
    _disarm(table, intent.target, "GF-12", "{actor} is blocked")


def _disarm(table: Table, seat: int, rule: str, reason: str) -> None:
    """A player's own power fails and spends no use. What they picked for the team goes ahead."""
    for intent in night.planned_by(table, seat):
        if intent.ability not in (SHOOT.id, "buy"):
            night.block(table, intent, rule, reason)
            night.replan(table, intent, None)


SHOOT = Ability(
    "shoot", "GF-9",
    "The Mafia's team move: X, any living player, is shot. No block stops it. The team move is picked by the"
    " first who is alive of Godfather, Matador, Saul and Mafioso.",
    when=(TEAM_MOVE,), purpose="harm", aims=(aims.ANYONE,), slot="team", compulsory=True, seen="effect",
    traits=frozenset({SHOT}), phrase="{actor} picks the team move: shoot {target}.",
)  # fmt: skip
SENSE = Ability(
    "sense", "GF-10",
    "The team move, in place of the shot, if you are not blocked: if X has this role, X is slaughtered."
    " Otherwise nothing happens.",
    when=(TEAM_MOVE,), purpose="harm", effect=_sense, aims=(aims.ANOTHER, ANY_ROLE), slot="team",
    ready=lists.unlisted(CUFFED), seen="effect",
    phrase="{actor} picks the team move: sense that {target} is {title}.",
)  # fmt: skip
BLOCK = Ability(
    "block", "GF-12",
    "On top of the team move: X's power fails tonight. X is told, spends no use and keeps a vest. Never the"
    " same player on two nights running.",
    when=(NIGHT_MOVE,), purpose="hinder", effect=_block, aims=(lists.not_in(LAST_BLOCKED, aims.ANOTHER),),
)  # fmt: skip
MAFIOSO = Role("mafioso", MAFIA.id, "GF-9", "A Mafia member with no power of their own.")


def buy(options: GodfatherOptions) -> Ability:
    return Ability(
        "buy", "GF-11",
        f"The Mafia's team move, in place of the shot, {times(options.purchases)} in the game, after a member"
        " has left and while Saul is alive and unblocked. A plain Citizen X becomes a Mafioso at once; on"
        " anyone else the purchase is lost. The table hears of the attempt, not of the result.",
        when=(TEAM_MOVE,), purpose="recruit", effect=_buy, aims=(aims.ANOTHER,), slot="team", ready=_may_buy,
        seen="effect", phrase="{actor} picks the team move: buy {target}.",
    )  # fmt: skip


def roles(options: GodfatherOptions) -> tuple[Role, ...]:
    vest = f" A vest stops a shot of Leon's {times(options.godfather_vests)}." * bool(options.godfather_vests)
    return (
        Role(
            "godfather", MAFIA.id, "GF-10", f"Picks the team move, and has the sixth sense.{vest}", (SENSE,),
            starts={VESTS: options.godfather_vests},
        ),
        Role(
            "matador", MAFIA.id, "GF-12", "Blocks one player's power each night.", (BLOCK,),
            declarations=(LAST_BLOCKED,),
        ),
        Role(
            "saul", MAFIA.id, "GF-11", "Lets the team buy a plain Citizen.",
            starts={PURCHASES: options.purchases}, title="Saul",
        ),
        MAFIOSO,
    )  # fmt: skip
