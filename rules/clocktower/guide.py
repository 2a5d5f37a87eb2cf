"""`clocktower` in a room: the calls in the order of CT-19, open nominations, and the Mutant's madness."""

from math import ceil

from ..core import NIGHT_MOVE, Table
from ..core.guide import THUMB_DOWN, THUMB_UP, Call, Cue, Guide, Sign
from ..mechanics import talk
from . import day, exile, nominations
from .options import ClocktowerOptions
from .players import DEFENCE, TURN, seated
from .victory import EVIL, GOOD


def _to_be_due(table: Table) -> int:
    return max(ceil(len(table.living) / 2), table.get(None, nominations.BEST_COUNT) + 1)


def _to_exile(table: Table) -> int:
    return ceil(len(seated(table)) / 2)


_CALLS = (
    Call(
        "Demon and minions", "See who is with you.", roles=("demon", "devils_advocate", "henchman"),
        team=True, last_night=1,
    ),
    Call(
        "Herald", "Point at whose vote counts twice tomorrow, or shake your head.", roles=("herald",),
        topic=NIGHT_MOVE, public=True,
    ),
    Call("Warden", "Point at whom you guard, or shake your head.", roles=("warden",), topic=NIGHT_MOVE),
    Call(
        "Devil's Advocate", "Point at whom you shield from execution.", roles=("devils_advocate",),
        topic=NIGHT_MOVE,
    ),
    Call(
        "Demon", "Point at whom you kill, or shake your head.", roles=("demon",), topic=NIGHT_MOVE,
        first_night=2,
    ),
    Call("Watchman", "Point at two players, or shake your head.", roles=("watchman",), topic=NIGHT_MOVE),
    Call(
        "Coroner", "If somebody died by execution today, I show you their side.", roles=("coroner",),
        first_night=2,
    ),
)  # fmt: skip
_CUES = (
    Cue(talk.SPEECH, "speech", "Speech", "{actor}, you have {value}.", seconds=45),
    Cue(
        TURN, "floor", "Nominations", "Does anybody nominate, call for an exile, or duel?",
        note="When nobody does, go on. Whoever is due is then executed.",
    ),
    Cue(nominations.ACCUSATION, "speech", "Accusation", "{actor}, give your reasons in {value}.", seconds=30),
    Cue(DEFENCE, "speech", "Defence", "{actor}, defend yourself. You have {value}.", seconds=30),
    Cue(
        nominations.HAND, "hands", "Vote",
        "Hands up to execute {target}. I count round the table, and end with {target}.", needed=_to_be_due,
        note="A dead player's hand spends their last vote. Votes that count twice are added for you.",
    ),
    Cue(
        exile.EXILE_VOTE, "hands", "Exile", "Hands up to exile {target}. The dead keep their last vote.",
        needed=_to_exile,
    ),
)  # fmt: skip


def guide(options: ClocktowerOptions) -> Guide:
    customs = (
        "I call every secret role every night, alive or dead. The dead close their eyes too, and never wake.",
        "The dead still talk, and have one last vote for the rest of the game. They cannot nominate.",
        "The living may nominate once a day, and anybody alive may try one duel in the game. A Traveller is"
        " not executed but exiled, which anybody may call for.",
        *["By day you may step aside in pairs and whisper."] * options.whispers,
    )
    madness = (
        "If {actor} tries to convince others of being the Mutant, you may execute them. That ends the day."
    )
    return Guide(
        calls=_CALLS, cues=_CUES, discussion=(talk.SPEECH, day.WHISPERS), free=True, customs=customs,
        signs=(Sign(GOOD.id, *THUMB_UP), Sign(EVIL.id, *THUMB_DOWN)), claims={"mutant": madness},
    )  # fmt: skip
