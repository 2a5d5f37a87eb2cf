"""`finnish` in a room: the calls of FI-6, the Sheriff's signs, and the slips in the bucket."""

from ..core import NIGHT_MOVE
from ..core.guide import Call, Cue, Guide, Sign
from ..mechanics import talk
from . import notes, trial
from .options import FinnishOptions

_CALLS = (
    Call("Mafia", "Without a sound, point at one victim.", roles=("mafia",), topic=NIGHT_MOVE, team=True),
    Call("Angel", "Point at the player whom you save.", roles=("angel",), topic=NIGHT_MOVE),
    Call("Sheriff", "Point at the player whom you check.", roles=("sheriff",), topic=NIGHT_MOVE),
)
_CUES = (
    Cue(talk.SPEECH, "speech", "Speech", "{actor}, you have {value}.", seconds=45),
    Cue(
        trial.NOMINATION, "slips", "Suspects",
        "Write two other living players on a slip, and sign it. Fold it and drop it in the bucket. Only I"
        " will read it.",
        note="Take the slips out one by one. Tell nobody what they say, or how the count stands.",
    ),
    Cue(
        trial.DEFENCE, "speech", "Defence",
        "{actor}, defend yourself. You have {value}, and nobody interrupts.", seconds=15,
    ),
    Cue(
        trial.VERDICT, "hands", "Verdict", "Hands up high if {target} should die.",
        opening="{targets} are accused, and one of them dies. You have one vote. A hand that stays down is"
        " a vote against the second.",
        note="Each accused votes against the other.",
    ),
)  # fmt: skip
_SIGNS = (
    Sign("mafia", "gun", "Point two fingers of one hand sideways, with the thumb up and the others curled."),
    Sign("angel", "wings", "Raise both hands, palms out. Hook the thumbs together and spread the fingers."),
    Sign("villager", "t", "Hold one hand flat, palm down. Stand the other under it, as for a time-out."),
)
_CARDS = {"mafia": "a jack", "angel": "an ace", "sheriff": "a king", "villager": "any other card"}


def guide(options: FinnishOptions) -> Guide:
    customs = (
        "I call the Angel and the Sheriff every night, alive or dead.",
        "Nobody's role is shown when they die, and the dead take no further part.",
        *["By day you may pass written notes. Whoever gets one decides whether to show it."] * options.notes,
    )
    return Guide(
        calls=_CALLS, cues=_CUES, discussion=(talk.SPEECH, notes.NOTES), free=True, customs=customs,
        signs=_SIGNS, cards=_CARDS,
    )  # fmt: skip
