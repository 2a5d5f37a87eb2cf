"""What a speaker says around its acts. None of it makes an act.

Each seat keeps one manner for the whole game, so that a table has characters. It goes by the seat's number,
and so tells nothing of a side. `{x}` is the player in question.
"""

from typing import NamedTuple

from .sentences import lines


class Manner(NamedTuple):
    death: tuple[str, ...]
    """Opens a day after a night in which `{x}` died."""
    no_death: tuple[str, ...]
    few_left: tuple[str, ...]
    """`{x}` is how many are in play."""
    answer: tuple[str, ...]
    """To `{x}`, who has just asked the table something."""
    hunch: tuple[str, ...]
    """In place of a reason."""
    unheard: tuple[str, ...]
    """To a suspect who has yet to speak."""
    heard: tuple[str, ...]
    """To one who has spoken."""


BLUNT = Manner(
    lines("{x} is dead, so less talk. | We lost {x}. No speeches, just names. | Somebody will pay for {x}."),
    lines("No body this morning. Don't get comfortable. | All still here, so let's get on with it."),
    lines("Just {x} of us left. No more mistakes. | We're down to {x}, so I'll be short."),
    lines("You want an answer, {x}? Here it is. | Fair question, {x}."),
    lines("It has to be somebody. | I don't need a speech to make up my mind. | Call it instinct."),
    lines("Speak up, {x}. | Your turn, {x}. Make it count. | Give me a better name, {x}."),
    lines("I heard you, {x}, and it wasn't enough. | Got anything else, {x}? | Do better, {x}."),
)
ANXIOUS = Manner(
    lines("Poor {x}. It could have been any of us. | I can't believe {x} is gone. | Oh no, we've lost {x}."),
    lines("Everybody woke up! I was so worried. | All of us, still here. I hope that lasts."),
    lines("Only {x} of us now, and I hate it. | There are just {x} of us. Please, let's get this right."),
    lines("I wish I knew, {x}. | I've been asking myself the same, {x}."),
    lines("I could be wrong, and I hate this part. | It's only a feeling. | I have so little to go on."),
    lines("Please say something, {x}. | I'd love to be talked out of it, {x}. | No hard feelings, {x}?"),
    lines("Sorry, {x}, I did listen. | Can you tell us a bit more, {x}? | I hope I don't regret this, {x}."),
)
WRY = Manner(
    lines("So {x} won't be at breakfast. | Lovely morning, unless you're {x}. | {x} still owed me money."),
    lines("A whole night and no funeral. How dull. | Nobody died? Somebody is losing their touch."),
    lines("So, {x} of us. It's getting cosy in here. | And then there were {x}."),
    lines("Funny you should ask, {x}. | Ah, {x} has the easy questions today."),
    lines("My evidence is a coin that I flipped. | Yes, that's my whole case. | Evidence can come later."),
    lines("Any last words, {x}? | Go on, {x}, charm me. | Nothing personal, {x}. Yet."),
    lines("Lovely speech, though, {x}. | Care to try that again, {x}? | Nothing personal, {x}."),
)
CAREFUL = Manner(
    lines(
        "Who gains from losing {x}? | {x} is dead, and that is our one new fact. | Why {x}, of all people?"
    ),
    lines("There was no death, which is a fact in itself. | A night without a victim. Let's use it."),
    lines("With {x} left, every vote counts. | Count the table: {x} players. We have little room."),
    lines("A good question, {x}. | I'll answer that, {x}."),
    lines("I have no proof, but a name gets people talking. | It's a start. | Watch who joins in."),
    lines("Who would you pick, {x}, and why? | I want to hear from {x} before we settle it."),
    lines("Walk us through your thinking, {x}. | What would change your mind, {x}?"),
)
MANNERS = (BLUNT, ANXIOUS, WRY, CAREFUL)
