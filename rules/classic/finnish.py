"""Table Mafia with an Angel, notes and a trial of two suspects."""

from ..compat import keep_old_names
from ..core import Passage, Rules, Ruleset, Table, declared_in
from ..mechanics import floor, talk
from . import night, notes, trial
from .guide import guide
from .options import FinnishOptions
from .roles import town
from .roles.mafia import mafia
from .ruleset import causes, compose
from .setup import fill_cast


def _night(table: Table) -> None:
    night.begin(table)
    if FinnishOptions.of(table).mafia_chat:
        talk.team_talk(table, [table.members("mafia")])


def _day(table: Table) -> None:
    order, passing = talk.speaking_order(table, table.living), FinnishOptions.of(table).notes
    table.push(*floor.discussion(table, order, before=[notes.pass_notes] * passing), trial.nominate)


def _passages(options: FinnishOptions) -> tuple[Passage, ...]:
    chat = "may first talk in private" if options.mafia_chat else "cannot talk"
    note = "may pass one private note, then " * options.notes
    in_turns = f"Rounds of talk: {options.rounds}. In each, everyone {note}speaks in turn."
    speeches = floor.describe(options, in_turns, "pass a private note" * options.notes)
    return (
        Passage(
            "Secrets", "Roles are secret and are never shown, even in death. Anybody may claim any role."
        ),
        Passage(
            "Night",
            f"Play begins at night. The Mafia, who {chat}, pick a victim; the Angel protects a player; the"
            " Sheriff checks one. The morning names the victim, or after a save says only that the night"
            " was quiet.",
        ),
        Passage(
            "Day",
            f"{speeches}"
            " Then everyone secretly names two suspects. The two most named defend themselves in 40"
            " words, and an open vote kills one of them. A tie is voted once more, then goes by lot. The"
            " dead take no further part, but share their side's result.",
        ),
    )


def _compose(options: FinnishOptions) -> Rules:
    members = options.mafia or (options.players + 1) // 4
    cast = options.cast or fill_cast(options.players, members, "angel", "sheriff")
    roles = (mafia("FI-3"), town.angel(options.angel_self_save), town.SHERIFF, town.villager("FI-1"))
    say, chat = talk.say("FI-8", talk.SPEECH, trial.DEFENCE), [talk.confer("FI-3")] * options.mafia_chat
    note = floor.on_the_floor(notes.NOTE, options, notes.NOTES)
    return compose(
        options, *causes(cast, roles), *declared_in(trial, *[notes] * options.notes), talk.FIRST_SPEAKER,
        talk.PASSED_WORD,
        cast=cast,
        roles=roles,
        passages=_passages(options),
        day=_day,
        night=_night,
        common=(say, *[note, notes.SHOW_NOTE] * options.notes, trial.NOMINATE, trial.VOTE, *chat),
        accused=trial.accused,
        guide=guide(options),
    )  # fmt: skip


FINNISH = Ruleset("finnish", "Finnish table Mafia", FinnishOptions, _compose, killers="mafia")

keep_old_names(__name__)
