"""Private notes, which their receiver may show (FI-9, FI-10)."""

from dataclasses import replace

from ..core import EVERYONE, Ability, Intent, Mark, Table, Topic, night
from ..mechanics import lists, talk
from .options import FinnishOptions

NOTES = Topic("notes", "You may pass one private note.", "FI-9")
UNSHOWN = Mark.seats("unshown_notes", seen="holder")
POCKET = Mark.data("pocket")
"""The latest note from each sender."""


def _pass_note(table: Table, intent: Intent) -> None:
    talk.aside(table, intent)
    receiver = intent.target
    notes = [note for note in table.get(receiver, POCKET) if note.actor != intent.actor]
    table.mark(receiver, POCKET, (*notes, intent))
    lists.include(table, receiver, UNSHOWN, intent.actor)


def _show_note(table: Table, intent: Intent) -> None:
    shower, sender = intent.actor, intent.target
    note = next(note for note in table.get(shower, POCKET) if note.actor == sender)
    table.speak(EVERYONE, note._replace(ability=SHOW_NOTE.id))
    lists.exclude(table, shower, UNSHOWN, sender)
    if not FinnishOptions.of(table).open_talk:
        table.push((talk.give_floor, shower))


NOTE = replace(
    talk.private_word(
        "note", "FI-9", "Pass a private note to another living player. The table sees to whom.", NOTES
    ),
    effect=_pass_note,
)
SHOW_NOTE = Ability(
    "show_note", "FI-10", "Show everyone your latest note from X. You may still speak afterwards.",
    when=(talk.SPEECH,), purpose="talk", effect=_show_note, aims=(lists.own(UNSHOWN, at="foe"),),
    seen="effect", phrase="{target} shows the note in which {actor} wrote",
)  # fmt: skip


def pass_notes(table: Table) -> None:
    table.ask(NOTES, table.living, night.perform)
