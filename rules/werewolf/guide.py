"""`werewolf` in a room: the night's calls, the vote by pointing, and the Mayor's election."""

from ..core import NIGHT_MOVE
from ..core.guide import THUMB_DOWN, THUMB_UP, Call, Cue, Guide, Sign
from ..mechanics import deaths, talk
from . import day, mayor
from .roles import town

_CALLS = (
    Call(
        "Werewolves", "Agree by signs, and point at one victim.", roles=("werewolf",), topic=NIGHT_MOVE,
        team=True,
    ),
    Call("Doctor", "Point at whom you save, or shake your head.", roles=("doctor",), topic=NIGHT_MOVE),
    Call("Seer", "Point at the player whom you check.", roles=("seer",), topic=NIGHT_MOVE),
    Call(
        "Witch",
        "If you still have your heal, I show you the victim. Nod to heal, point at a player to poison, or"
        " shake your head.",
        roles=("witch",), topic=town.POTIONS,
    ),
    Call(
        "Medium", "If somebody was voted out today, I show you what they were.", roles=("medium",),
        first_night=2,
    ),
)  # fmt: skip
_CUES = (
    Cue(
        mayor.STANDING, "hands", "Candidates",
        "Hands up if you stand for Mayor. The Mayor's vote counts one and a half.",
        otherwise="Nobody stands, so there is no Mayor.",
    ),
    Cue(mayor.CAMPAIGN, "speech", "Campaign", "{actor}, make your case in {value}.", seconds=30),
    Cue(
        mayor.ELECTION, "hands", "Election", "Hands up for {target} as Mayor.",
        opening="You have one vote. A hand that stays down is a vote for the last candidate.",
    ),
    Cue(mayor.SUCCESSION, "move", "The next Mayor", "{actor}, you were the Mayor. Appoint the next one."),
    Cue(talk.SPEECH, "speech", "Speech", "{actor}, you have {value}.", seconds=45),
    Cue(
        day.BALLOT, "pointing", "Vote",
        "On three, point at the player who should die, or at the floor for nobody. Hold it while I count.",
    ),
    Cue(day.LAST_WORDS, "speech", "Last words", "{actor}, you have {value} for your last words.", seconds=30),
    Cue(
        deaths.ON_DEATH, "move", "A last shot",
        "{targets}: I show you whether you have a last shot. If you have, you may take it now.",
    ),
)  # fmt: skip

GUIDE = Guide(
    calls=_CALLS,
    cues=_CUES,
    discussion=(talk.SPEECH,),
    customs=("I call every role every night, alive or dead. The dead take no further part.",),
    signs=(Sign(town.HUMAN.id, *THUMB_UP), Sign("werewolf", *THUMB_DOWN)),
)
