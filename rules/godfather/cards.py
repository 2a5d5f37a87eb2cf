"""The last-move cards, which a player who is voted out draws before leaving (GF-24 to GF-29)."""

from collections import Counter
from dataclasses import replace
from functools import partial

from ..core import EVERYONE, Intent, Knowledge, Table, aims, check_win, night, only
from ..core.declarations import Ability, Cause, Mark, Notice, Topic
from ..mechanics import deaths, lists, succession
from .attacks import GONE_FOR_GOOD, IMMUNE_UNTIL
from .discussion import SILENCED
from .options import GodfatherOptions
from .victory import SHERLOCK

LAST_MOVE = Topic("last_move", "You are voted out. Play the last-move card that you have drawn.", "GF-24")
CARD = Mark.word("card", "{target} is voted out, and draws the last-move card {value}.", "table")
DRAWN = Mark.data("drawn_cards")
CUFFED = Mark.seats("cuffed", seen="table")

FACES_TRADED = Notice("faces_traded", "{actor} secretly trades roles with a living player.")
STAYS = Notice("stays", "{target} stays in the game.")
VOTED_OUT = Cause("voted_out", "{target} leaves the game by the vote.")
UNMASKED = Cause("unmasked", "{target} is Sherlock, and leaves for good.", reveals=True)


def vote_out(table: Table, leaver: int) -> None:
    table.push(check_win)
    drawn = table.get(None, DRAWN)
    deck = sorted((Counter[str](GodfatherOptions.of(table).cards) - Counter[str](drawn)).elements())
    if not deck:
        _leave(table, leaver)
        return
    card = table.rng("card").choice(deck)
    lists.append(table, None, DRAWN, card)
    table.mark(leaver, CARD, card, lasts=0)
    if card == BEAUTIFUL_MIND.id and table.sides[leaver] == SHERLOCK.id:
        table.explain("GF-28", "{target} is Sherlock, and loses his immunity.", leaver)
        table.reveal(leaver, EVERYONE)
        table.unmark(leaver, IMMUNE_UNTIL)
        table.notify(EVERYONE, STAYS, leaver)
        lists.include(table, None, GONE_FOR_GOOD, leaver)
    else:
        table.ask(LAST_MOVE, (leaver,), _play, leaver)


def _play(table: Table, intents: list[Intent], leaver: int) -> None:
    present = len(table.living)
    night.perform(table, intents)
    # The one card that leaves nothing to choose works even if its move is skipped.
    if table.get(leaver, CARD) == IDENTITY_REVEAL.id:
        table.reveal(leaver, EVERYONE)
        lists.include(table, None, GONE_FOR_GOOD, leaver)
    if len(table.living) < present:
        table.notify(EVERYONE, STAYS, leaver)
    else:
        _leave(table, leaver)


def _leave(table: Table, leaver: int) -> None:
    deaths.remove(table, leaver, VOTED_OUT, "GF-20")


def _face_off(table: Table, intent: Intent) -> None:
    leaver, other = intent.actor, intent.target
    table.notify(EVERYONE, FACES_TRADED, actor=leaver)
    table.explain("GF-25", "{actor} and {target} trade roles.", other, actor=leaver)
    given, taken = succession.holdings(table, leaver), succession.holdings(table, other)
    succession.take_over(table, leaver, taken)
    succession.take_over(table, other, given)
    table.reveal(leaver, only(other))
    table.reveal(other, only(leaver))
    lists.include(table, None, GONE_FOR_GOOD, leaver)


def _silence(table: Table, intent: Intent) -> None:
    table.mark(None, SILENCED, tuple(sorted(intent.targets)), lasts=2)


def _beautiful_mind(table: Table, intent: Intent) -> None:
    if table.sides[intent.target] == SHERLOCK.id:
        deaths.remove(table, intent.target, UNMASKED, "GF-28", by=intent.actor)
        lists.include(table, None, GONE_FOR_GOOD, intent.target)
    else:
        night.block(table, intent, "GF-28", "{target} is not Sherlock")


def _handcuffs(table: Table, intent: Intent) -> None:
    table.explain("GF-29", "{target} has no power tonight.", intent.target)
    table.mark(None, CUFFED, intent.targets, lasts=1)


def _holds(card: str, known: Knowledge) -> bool:
    return known.own(CARD) == card


def _may_silence(players: int, known: Knowledge) -> bool:
    # The leaver counts as out.
    half_out = 2 * len(known.others) <= len(known.status)
    return _holds("silence", known) and players == (1 if half_out else 2)


_last_move = partial(Ability, when=(LAST_MOVE,), compulsory=True, seen="table")

FACE_OFF = _last_move(
    "face_off", "GF-25",
    "A last-move card: secretly trade roles with X, a living player, and leave for good in X's role. Side and"
    " remaining uses travel with the role, and you win or lose with your new side.",
    purpose="other", effect=_face_off, aims=(replace(aims.ANOTHER, at="friend"),),
    ready=partial(_holds, "face_off"), seen="maker", reveals=True,
    phrase="{actor} trades roles with {target}.",
)  # fmt: skip
IDENTITY_REVEAL = _last_move(
    "identity_reveal", "GF-26", "A last-move card: your role is announced.",
    purpose="other", ready=partial(_holds, "identity_reveal"), phrase="{actor} shows their role.",
)  # fmt: skip
SILENCE = _last_move(
    "silence", "GF-27", "A last-move card: X and Y cannot speak tomorrow, even in defence, but still vote.",
    purpose="hinder", effect=_silence, aims=(aims.ANOTHER, aims.ANOTHER), unordered=True,
    ready=partial(_may_silence, 2), phrase="{actor} silences {targets} for tomorrow.",
)  # fmt: skip
SILENCE_ONE = replace(
    SILENCE, id="silence_one", aims=(aims.ANOTHER,), unordered=False, ready=partial(_may_silence, 1),
    text="The silence card once half the table is out, you included: only X cannot speak tomorrow.",
)  # fmt: skip
BEAUTIFUL_MIND = _last_move(
    "beautiful_mind", "GF-28",
    "A last-move card: if X is Sherlock, still independent, X leaves for good and you stay. If Sherlock draws"
    " it, he is shown, stays, and loses his immunity.",
    purpose="other", effect=_beautiful_mind, aims=(aims.ANOTHER,), ready=partial(_holds, "beautiful_mind"),
    phrase="{actor} names {target} as Sherlock.",
)  # fmt: skip
HANDCUFFS = _last_move(
    "handcuffs", "GF-29", "A last-move card: X has no power tonight. The Mafia's shot is not affected.",
    purpose="hinder", effect=_handcuffs, aims=(aims.ANOTHER,), ready=partial(_holds, "handcuffs"),
    phrase="{actor} handcuffs {target} for tonight.",
)  # fmt: skip
MOVES = (FACE_OFF, IDENTITY_REVEAL, SILENCE, SILENCE_ONE, BEAUTIFUL_MIND, HANDCUFFS)
