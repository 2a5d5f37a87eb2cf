"""A run's deals, and the candidate's seat in each."""

from collections import Counter
from collections.abc import Hashable, Sequence
from hashlib import blake2b

from ...rules import Game, Rules, SetupError
from ...rules.core.errors import unknown
from ...rules.core.events import ABSENT

MOST_DRAWS = 500
"""How often a deal is drawn again in search of a side or role that only some deals have."""


def deal_seed(seed: int, deal: int, draw: int = 0) -> int:
    """The seed of a run's deal with this number."""
    key = f"deal/{seed}/{deal}" + (f"/{draw}" if draw else "")
    return int.from_bytes(blake2b(key.encode(), digest_size=6).digest())


def find_deal(rules: Rules, seed: int, deal: int, side: str | None, role: str | None) -> tuple[Game, int]:
    """The first draw of a deal in which a seat has this side and role, and that draw's number."""
    for what, wanted, known in ("side", side, rules.side), ("role", role, rules.role):
        if wanted and wanted not in known:
            raise SetupError(unknown(what, wanted, known))
    for draw in range(MOST_DRAWS):
        game = Game(rules, deal_seed(seed, deal, draw))
        if not (side or role) or any(map(game.alive, _holders(game, side, role))):
            return game, draw
    sought = " and ".join(f"the {what} {name}" for what, name in (("side", side), ("role", role)) if name)
    raise SetupError(f"no player starts with {sought} in {rules.id} with these options")


def candidate_seat(game: Game, deal: int, side: str | None = None, role: str | None = None) -> int:
    """Each card of the cast in turn, in an order that keeps sides and roles even in a short run too."""
    seats = _holders(game, side, role)
    cards = sorted((game.sides[seat], game.roles[seat]) for seat in seats)
    cards = [cards[index] for index in _spread(cards)]
    cards = [cards[index] for index in _spread([side for side, _ in cards])]
    holders = [seat for seat in seats if (game.sides[seat], game.roles[seat]) == cards[deal % len(cards)]]
    # A seat that dies before the first decision would have nothing to play.
    return game.rng("candidate").choice([seat for seat in holders if game.alive(seat)] or holders)


def _holders(game: Game, side: str | None, role: str | None) -> list[int]:
    taken = [seat for seat in game.rules.seats if game.roles[seat] and game.status[seat] != ABSENT]
    return [seat for seat in taken if side in (None, game.sides[seat]) and role in (None, game.roles[seat])]


def _spread(kinds: Sequence[Hashable]) -> list[int]:
    """The indexes, ordered so that each kind is spaced evenly and all kinds come early."""
    sizes, met = Counter(kinds), Counter[Hashable]()
    places: list[float] = []
    for kind in kinds:
        places.append(met[kind] / sizes[kind])
        met[kind] += 1
    return sorted(range(len(kinds)), key=places.__getitem__)
