"""The course of a day, and the handshake that decides a game of three (GF-31)."""

from ..core import EVERYONE, Ability, Intent, Notice, Table, Topic, aims
from . import discussion, trial
from .options import GodfatherOptions
from .victory import MAFIA, SHERLOCK, TOWN

HANDS = Topic("handshake", "Three are left. Offer your hand to one player, or pass.", "GF-31", ballot=True)
SHAKEN = Notice("shaken", "{targets} shake hands.")
NO_HANDSHAKE = Notice("no_handshake", "No two hands meet.")


def begin(table: Table) -> None:
    if table.number == 0:
        discussion.speeches(table, discussion.INTRODUCTION)
        return
    shake = (_offer_hands, GodfatherOptions.of(table).handshake_rounds)
    table.push(discussion.offer_inquiry, discussion.discuss, shake if len(table.living) == 3 else trial.begin)


def _offer_hands(table: Table, rounds: int) -> None:
    table.ask(HANDS, table.living, _compare, rounds - 1)


def _compare(table: Table, intents: list[Intent], rounds: int) -> None:
    offers = {intent.actor: intent.target for intent in intents if intent.made}
    if pair := [seat for seat, other in offers.items() if offers.get(other) == seat]:
        table.notify(EVERYONE, SHAKEN, *pair)
        winner = _winner({table.sides[seat] for seat in pair})
        table.explain("GF-31", "The handshake of {targets} gives the game to {value}.", *pair, word=winner)
        table.finish([winner])
        return
    table.notify(EVERYONE, NO_HANDSHAKE)
    if rounds:
        table.push(*[discussion.speeches] * min(1, GodfatherOptions.of(table).rounds), (_offer_hands, rounds))
    else:
        table.push(trial.begin)


def _winner(sides: set[str]) -> str:
    if MAFIA.id not in sides:
        return TOWN.id
    return MAFIA.id if TOWN.id in sides else SHERLOCK.id


HANDSHAKE = Ability(
    "handshake", "GF-31",
    "With three alive: offer X your hand. If X offers you theirs, the game ends. Town with Mafia: the Mafia"
    " win. Sherlock with Mafia: Sherlock wins. Any other pair: the town wins.",
    when=(HANDS,), purpose="other", aims=(aims.ANOTHER,), seen="table",
    phrase="{actor} offers {target} a hand.",
)  # fmt: skip
