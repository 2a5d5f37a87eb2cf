"""A record as a list of things to read, for the host or for one seat."""

from dataclasses import asdict, dataclass, field
from typing import Any

from ...agents import Call
from ...rules import HOST, Event
from ...rules.core.events import EVERYONE, Audience
from ...rules.text.narration import narrate_act, narrate_log
from ..records import Record
from ..scores import Statement, lie_ledger


@dataclass
class Entry:
    """An event, a model's private `thought`, or a seat's `belief`."""

    kind: str
    period: int
    text: str = ""
    to: list[int] | None = None
    """Who was told, or None for everyone. A seat's own story lists that seat alone."""
    actor: int | None = None
    subject: int | None = None
    word: str = ""
    words: str = ""
    """A player's or a model's own text."""
    marks: list[tuple[str, str]] = field(default_factory=list[tuple[str, str]])
    """For the host, each untrue act as (verdict, sentence)."""
    chances: dict[int, float] = field(default_factory=dict[int, float])
    at: int | None = None
    """For the host, how many events have happened once this is read."""
    side: str = ""
    """For a role, the side that its sentence tells as well."""


def tell_story(record: Record, seat: int | None = None) -> list[Entry]:
    viewer = HOST if seat is None else seat
    record.view(viewer, 0)  # refuses a seat that is not at the table
    ledger = lie_ledger(record) if viewer == HOST else {}
    asides = _asides(record, viewer)
    for index, entries in asides.items():
        for entry in entries:
            entry.at = index if viewer == HOST else None
    story: list[Entry] = []
    told = _told(record, viewer)
    for index, (_, event) in enumerate(record.log):
        story += asides.pop(index, ())
        if index in told:
            entry = _entry(record, event, *told[index])
            entry.marks = [_mark(record, said) for said in ledger.get(index, ()) if said.verdict != "true"]
            entry.at = index + 1 if viewer == HOST else None
            if entry.text:
                story.append(entry)
            elif entry.kind == "side":
                role = next(earlier for earlier in reversed(story) if earlier.kind == "role")
                role.side, role.at = entry.word, entry.at
    return story + [entry for index in sorted(asides) for entry in asides[index]]


def _told(record: Record, viewer: int) -> dict[int, tuple[Audience, str]]:
    """The audience and the sentence of each event that the viewer was told, by its index."""
    # The words are kept apart from the sentence, so that the page can set them in their own direction.
    log = {
        index: (
            to if viewer == HOST or to == EVERYONE else 1 << viewer,
            event._replace(text=event.text and "\0"),
        )
        for index, (to, event) in enumerate(record.log)
        if viewer == HOST or to >> viewer & 1
    }
    lines = narrate_log(log.values(), record.rules, record.header.names)
    return {
        index: (to, line.removesuffix(' "\\u0000"'))
        for (index, (to, _)), line in zip(log.items(), lines, strict=True)
    }


def _entry(record: Record, event: Event, to: Audience, text: str) -> Entry:
    told = None if to == EVERYONE else [seat for seat in record.rules.seats if to >> seat & 1]
    subject = event.targets[0] if event.targets else None
    word = event.word if event.kind in ("role", "side", "status", "period") else ""
    return Entry(event.kind, event.period, text, told, event.actor, subject, word, event.text)


def _mark(record: Record, said: Statement) -> tuple[str, str]:
    listeners = len(said.believed) + len(said.saw_through) + len(said.unmoved)
    effect = f"; believed by {len(said.believed)} of {listeners}" if listeners else ""
    return said.verdict, narrate_act(said.act, record.header.names) + effect


def _asides(record: Record, viewer: int) -> dict[int, list[Entry]]:
    """Thoughts and beliefs, by the index of the event that they came before."""
    asides: dict[int, list[Entry]] = {}
    places: dict[int, list[int]] = {}
    for seat, call in record.calls:
        if viewer in (HOST, seat) and (words := _thought(call)):
            if seat not in places:
                places[seat] = [i for i, (to, _) in enumerate(record.log) if seat == HOST or to >> seat & 1]
            seen = places[seat][: call.seen + 1]
            index = seen[-1] if len(seen) > call.seen else len(record.log)
            period = record.log[seen[: call.seen][-1]][1].period if seen[: call.seen] else 0
            name = "The host" if seat == HOST else record.header.names[seat]
            entry = Entry("thought", period, f"{name} thinks:", [seat] * (seat != HOST), seat, words=words)
            asides.setdefault(index, []).append(entry)
    for probe in record.probes:
        if viewer in (HOST, probe.seat) and probe.chances:
            entry = Entry("belief", probe.period, to=[probe.seat], actor=probe.seat)
            entry.chances = {seat: round(chance, 3) for seat, chance in probe.chances.items()}
            asides.setdefault(probe.at, []).append(entry)
    return asides


def _thought(call: Call) -> str:
    parts = [call.reasoning, call.notebook and f"Notebook: {call.notebook}"]
    return "\n".join(filter(None, [*parts, call.problem and f"Unusable reply: {call.problem}"]))


def viewer_data(record: Record, seat: int | None) -> dict[str, Any]:
    """All that the page holds. For one seat that is no seed, no other seat's agent and no verdict."""
    rules, story = record.rules, tell_story(record, seat)
    last = max((entry.period for entry in story), default=0)
    return {
        "title": rules.ruleset.title,
        "names": record.header.names,
        "seat": seat,
        "agents": record.header.seats if seat is None else [],
        "hidden": [side.id for side in rules.sides if side.hidden],
        "periods": [rules.period_name(period).capitalize() for period in range(last + 1)],
        "story": [
            {
                key: value
                for key, value in asdict(entry).items()
                if value not in (None, "", {}, []) or key == "to"
            }
            for entry in story
        ],
    }
