"""What a move is worth to a bot, from -1 to 1 with a pass at 0. `foe` is each seat's chance of being one."""

from collections.abc import Sequence

from ..core import DEAD, Args, Knowledge
from ..core.hearsay import supposed_role
from .basics import MAFIA, PLAIN, SHERLOCK, TOWN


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
    return chance - (0.5 if known.number < rules.options.immune_nights else 0.2)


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
