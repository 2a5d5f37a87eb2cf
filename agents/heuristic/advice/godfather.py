"""Advice for `godfather`."""

from collections.abc import Sequence

from ....rules.core import DEAD, Args, Knowledge
from ....rules.godfather.options import GodfatherOptions
from ....rules.godfather.roles.town import PLAIN
from ....rules.godfather.victory import MAFIA, SHERLOCK, TOWN
from .clues import supposed_role
from .kinds import Advice, Worth


def guess(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    rules = known.rules
    seat, role = int(args[0]), rules.role[str(args[1])]
    peers = [other for other in rules.cast if rules.role[other].side == role.side]
    if role.side == SHERLOCK.id or role.id not in peers:
        return -1
    side = foe[seat] if role.side == MAFIA.id else 1 - foe[seat]
    claim = supposed_role(known, seat) if role.side == TOWN.id else ""
    chance = side * (claim == role.id if claim else peers.count(role.id) / len(peers))
    # While he is immune he can afford to wait for a claim.
    return chance - (0.5 if known.number < GodfatherOptions.of(known).immune_nights else 0.2)


def buy(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    if claim := supposed_role(known, seat):
        return 1 if PLAIN in known.rules.role[claim].traits else -1
    return 0.8 * foe[seat]


def inquire(known: Knowledge, _args: Args, _foe: Sequence[float]) -> float:
    """The count tells the town more once several are out, and tells the Mafia nothing."""
    return -1 if known.side == MAFIA.id else len(known.with_status(DEAD)) / len(known.status) - 0.3


def beautiful_mind(known: Knowledge, args: Args, _foe: Sequence[float]) -> float:
    seat = int(args[0])
    if side := known.side_of(seat):
        return 1 if side == SHERLOCK.id else -1
    claim = supposed_role(known, seat)
    return 0.3 if not claim else 0.9 if known.rules.role[claim].side == SHERLOCK.id else 0.1


def handshake(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """Sherlock seeks the Mafia's hand, and everyone else the town's."""
    seat = int(args[0])
    if known.side == SHERLOCK.id:
        return foe[seat]
    return -1 if known.side_of(seat) == SHERLOCK.id else 1 - foe[seat]


WORTH: dict[str, Worth] = {
    "guess": guess,
    "buy": buy,
    "inquire": inquire,
    "beautiful_mind": beautiful_mind,
    "handshake": handshake,
}
ADVICE = Advice(WORTH)
