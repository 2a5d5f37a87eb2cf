"""Public speech, and the host's choice to execute a Mutant for it (CT-17)."""

from ..core import PASS, Ability, Act, Intent, Mark, Move, Table, Topic, night
from ..mechanics import lists, talk
from .execution import execute
from .options import ClocktowerOptions
from .players import MAD

MADNESS = Topic(
    "madness", "Did the last speaker try to convince others that they are the Mutant?", "CT-17", secret=True
)
SUSPECT = Mark.seats("madness_suspect", "{value} may have broken their madness.")


def give_floor(table: Table, seat: int, topic: Topic = talk.SPEECH) -> None:
    """One turn to speak, which the dead have too."""
    table.ask(topic, (seat,), _hear)


def _hear(table: Table, intents: list[Intent]) -> None:
    aloud = [intent for intent in intents if intent.verb == "say" and (intent.acts or intent.text)]
    table.push(*[(_weigh, intent) for intent in aloud])
    night.perform(table, intents)


def _weigh(table: Table, speech: Intent) -> None:
    rules, seat = table.rules, speech.actor
    mad_roles = [role for role in rules.cast if MAD in rules.role[role].traits]
    claimed = [role for role in mad_roles if Act("claim", (role,)) in speech.acts]
    if not (mad_roles and table.alive(seat) and (claimed or (speech.text and table.manual_host))):
        return
    # The host is called whoever spoke, if only idly, so that the call does not point at the Mutant.
    confessed = table.roles[seat] in claimed
    if confessed or (speech.text and table.has_trait(seat, MAD)):
        table.mark(None, SUSPECT, (seat,))
    strict = confessed and table.rng("madness", seat).random() < ClocktowerOptions.of(table).madness_rate
    table.consult(MADNESS, Move(EXECUTE.verb, (seat,)) if strict else PASS, _rule)


def _rule(table: Table, intents: list[Intent]) -> None:
    table.unmark(None, SUSPECT)
    night.perform(table, intents)


def _execute(table: Table, intent: Intent) -> None:
    execute(table, intent.target, "CT-17")


EXECUTE = Ability(
    "execute", "CT-17",
    "Execute X, the Mutant, for trying to convince others that they are the Mutant. This ends the day.",
    when=(MADNESS,), purpose="other", effect=_execute, aims=(lists.anyone_in(SUSPECT),),
)  # fmt: skip
