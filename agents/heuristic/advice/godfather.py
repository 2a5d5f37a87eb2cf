"""Advice for `godfather`."""

from collections.abc import Sequence
from statistics import fmean

from ....rules.core import DEAD, Args, Knowledge, View
from ....rules.core.events import Event
from ....rules.godfather.discussion import MAFIA_OUT
from ....rules.godfather.options import GodfatherOptions
from ....rules.godfather.roles.mafia import PURCHASE_TRIED
from ....rules.godfather.roles.sherlock import WRONG_GUESS
from ....rules.godfather.roles.town import PLAIN
from ....rules.godfather.trial import FIRST_VOTE, VOTED_AGAINST
from ....rules.godfather.victory import MAFIA, SHERLOCK, TOWN
from .clues import clues, events_of, is_gone, supposed_role, tried
from .kinds import Advice, Inferences, Results, Worth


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


def fresh_guess(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """Not one that is known to be wrong."""
    seat, role = int(args[0]), str(args[1])
    missed = seat in tried(known, "guess") and (WRONG_GUESS.id, role) in clues(known).news
    return -1 if missed or is_gone(known, role) else guess(known, args, foe)


def buy(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    seat = int(args[0])
    if claim := supposed_role(known, seat):
        return 1 if PLAIN in known.rules.role[claim].traits else -1
    return 0.8 * foe[seat]


def inquire(known: Knowledge, _args: Args, _foe: Sequence[float]) -> float:
    """The count tells more once several are out. The Mafia ask too, since all see who does."""
    counted = _inquiry(events_of(known)).tally
    return (
        len(set(known.with_status(DEAD)).difference(counted[0] if counted else ())) / len(known.status) - 0.2
    )


def _inquiry(events: Sequence[Event]) -> Inferences:
    """The last answer, with who was out when it was given. A purchase works about half of the time."""
    out, count, purchases = set[int](), None, 0
    for event in events:
        if event.kind == "status":
            out = out | {event.target} if event.word == DEAD else out - {event.target}
        elif event.kind == "notice" and event.word == MAFIA_OUT.id:
            count = out, event.value
        elif event.kind == "notice" and event.word == PURCHASE_TRIED.id:
            purchases += 1
    return Inferences(tally=count, converts=purchases / 2)


def _unnamed(view: View) -> tuple[int, ...]:
    """Day 0 has no vote, and more than two names would send half the table to their defence."""
    voting = bool(view.decision and view.decision.topic == FIRST_VOTE.id)
    return view.living if not view.number or (voting and len(view.own(VOTED_AGAINST)) > 1) else ()


def condemn(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """A defender who has come to look better than the average player is spared."""
    return foe[int(args[0])] - 0.85 * fmean(foe[seat] for seat in known.others)


def expose(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    """The one use is kept for a suspect, but not for long, since Kane may be shot."""
    seat = int(args[0])
    return -1 if known.side_of(seat) or not foe[seat] else foe[seat] - 0.55 + 0.1 * known.number


def revive(known: Knowledge, args: Args, foe: Sequence[float]) -> float:
    return 0.2 + 0.03 * known.number - foe[int(args[0])]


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
    "guess": fresh_guess,
    "buy": buy,
    "inquire": inquire,
    "second_vote": condemn,
    "expose": expose,
    "revive": revive,
    "beautiful_mind": beautiful_mind,
    "handshake": handshake,
}
ADVICE = Advice(
    WORTH,
    results={"kane": Results("not_mafia")},
    # Whoever names a role can be slaughtered, by the Godfather or by Sherlock.
    hunted=("kane",),
    claims_late=True,
    disowns=True,
    immune=_unnamed,
    infer=_inquiry,
)
