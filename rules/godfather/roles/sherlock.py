"""Sherlock, who takes the role that he guesses (GF-4 to GF-8)."""

from ...core import Ability, Intent, Mark, Notice, Role, Table, Topic, aims, night, only
from ...mechanics import succession
from ..attacks import ANY_ROLE, IMMUNE_UNTIL, slaughter
from ..options import GodfatherOptions, times
from ..victory import SHERLOCK
from .mafia import convene

GUESSING = Topic("guess", "It is night, and Sherlock wakes first. You may guess a role.", "GF-4", secret=True)
GUESSES = Mark.count(
    "guesses", "You have {value:one guess|# guesses} left.", "holder", "You have no guess left."
)
BY_SHERLOCK = Notice("by_sherlock", "Inquiry: a slaughter was Sherlock's.")
WRONG_GUESS = Notice("wrong_guess", "Your guess is wrong: {target} is not {title}.")


def _guess(table: Table, intent: Intent) -> None:
    sherlock, target = intent.actor, intent.target
    if table.roles[target] != intent.word or not table.alive(target):
        night.block(table, intent, "GF-4", "the guess is wrong")
        table.notify(only(sherlock), WRONG_GUESS, target, value=intent.word)
        return
    table.reveal(target, only(sherlock))
    slaughter(table, target, sherlock, "GF-5", BY_SHERLOCK)
    table.explain("GF-5", "{actor} takes {target}'s role, {value}.", target, actor=sherlock, word=intent.word)
    succession.take_over(table, sherlock, succession.holdings(table, target))
    convene(table)


def role(options: GodfatherOptions) -> Role:
    guess = Ability(
        "guess", "GF-4",
        f"Guess X's role, once a night and {times(options.guesses)} in the game. If you are right, X is"
        " slaughtered and you take the role with its side and remaining uses, lose your guesses and immunity,"
        " and act in it tonight. If you are wrong, you are told.",
        when=(GUESSING,), purpose="harm", effect=_guess, aims=(aims.ANOTHER, ANY_ROLE), charges=GUESSES,
        phrase="{actor} chooses to guess that {target} is {title}.",
    )  # fmt: skip
    immune = f" Shots do not harm him up to night {options.immune_nights}; a vote or a slaughter can."
    return Role(
        "sherlock", SHERLOCK.id, "GF-4",
        "Plays alone, unless he guesses a player's role and takes it." + immune * bool(options.immune_nights),
        (guess,), starts={GUESSES: options.guesses, IMMUNE_UNTIL: options.immune_nights}, title="Sherlock",
    )  # fmt: skip
