"""`godfather` in a room: the calls in the order of GF-3, and the votes by show of hands."""

from ..core import NIGHT_MOVE
from ..core.guide import THUMB_UP, Call, Cue, Guide, Sign
from ..mechanics import talk, voting
from . import cards, day, discussion, trial
from .roles import mafia
from .roles.sherlock import GUESSING
from .victory import MAFIA, NOT_MAFIA

_CALLS = (
    Call("Sherlock", "Let me see who you are.", roles=("sherlock",), first_night=0, last_night=0),
    Call(
        "Mafia", "See who is with you, and plan by signs.", side=MAFIA.id, team=True, first_night=0,
        last_night=0, seconds=30,
    ),
    Call(
        "Sherlock",
        "To guess, point at a player, and then at a role on my phone. Otherwise shake your head.",
        roles=("sherlock",), topic=GUESSING,
    ),
    Call(
        "Mafia",
        "Your leader picks one move. Show one finger to shoot, two for the sixth sense, or three to buy. Then"
        " point at a player, and for the sixth sense at a role on my phone.",
        side=MAFIA.id, topic=mafia.TEAM_MOVE, team=True,
    ),
    Call("Matador", "Point at whom you block, or shake your head.", roles=("matador",), topic=NIGHT_MOVE),
    Call("Watson", "Point at whom you save, or shake your head.", roles=("watson",), topic=NIGHT_MOVE),
    Call("Leon", "Point at whom you shoot, or shake your head.", roles=("leon",), topic=NIGHT_MOVE),
    Call("Kane", "Point at whom you try to expose, or shake your head.", roles=("kane",), topic=NIGHT_MOVE),
    Call(
        "Constantine", "Point at whom you bring back, or shake your head.", roles=("constantine",),
        topic=NIGHT_MOVE,
    ),
)  # fmt: skip
_CUES = (
    Cue(
        discussion.INTRODUCTION, "speech", "Introduction", "{actor}, introduce yourself in {value}.",
        seconds=20,
    ),
    Cue(
        discussion.INQUIRY, "hands", "Status inquiry",
        "Hands up if you want me to tell how many of each side are out.", needed=voting.majority,
        otherwise="There is no inquiry today.",
    ),
    Cue(
        discussion.CHALLENGES, "hands", "Challenges",
        "Hands up if you ask for a challenge: a short extra turn, which any speaker may give you.",
    ),
    Cue(
        talk.SPEECH, "speech", "Speech", "{actor}, you have {value}.", seconds=60,
        note="Before speaking, they may grant one challenge to a player who has asked for it.",
    ),
    Cue(discussion.EXTRA_TURN, "speech", "Challenge", "{actor}, your challenge: {value}.", seconds=20),
    Cue(
        trial.FIRST_VOTE, "hands", "First vote", "Hands up to send {target} to their defence.",
        opening="I call each of you in turn. You may vote against as many others as you like.",
        needed=trial.threshold, several=True,
    ),
    Cue(trial.DEFENCE, "speech", "Defence", "{actor}, defend yourself. You have {value}.", seconds=60),
    Cue(
        trial.SECOND_VOTE, "hands", "Second vote", "Hands up if {target} should leave.",
        opening="You may vote once, or not at all. Defenders do not vote.", needed=trial.VERDICT.needed,
    ),
    Cue(cards.LAST_MOVE, "move", "Last move", "{actor}, play your card. {value}"),
    Cue(
        day.HANDS, "pointing", "Handshake",
        "On three, hold out your hand to one player, or to nobody. If two hands meet, the game ends: town"
        " with Mafia is a win for the Mafia, Sherlock with Mafia for Sherlock, and any other pair for the"
        " town.",
    ),
)  # fmt: skip

GUIDE = Guide(
    calls=_CALLS,
    cues=_CUES,
    discussion=(talk.SPEECH, discussion.CHALLENGES),
    customs=(
        "I call every role every night, even if its player is out.",
        "Roles can change hands, and are not shown on leaving. Those who are out keep silent, and close their"
        " eyes at night too, since they may come back.",
        "A right guess at a role, by Sherlock or by the Godfather's sixth sense, slaughters that player."
        " Nothing saves them, and they cannot come back.",
    ),
    signs=(Sign(NOT_MAFIA.id, *THUMB_UP),),
    walks=True,
    night_notices=(mafia.PURCHASE_TRIED,),
    reminders={discussion.SILENCED: "{targets} may not speak today, even in defence, but may vote."},
)
