"""Who is told what: the room's announcements, and each player's private news."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from ....rules import Event, Rules, View
from ....rules.core.events import ABSENT, ALIVE, DAY, NIGHT
from ....rules.core.guide import Sign
from ....rules.text.narration import label, narrate_all
from ....rules.text.titles import role_title
from ..setup import Json
from ..transcript import Transcript
from ..wording import NAMES, sentence
from .hosting import Hosting
from .steps import Button, Step, Steps, counts, listed, say

SHOULDER = "Touch the shoulder of {targets}, and show:"
ASIDE = "Take {targets} aside, and show:"
AWAKE = "Show {targets}, without a word:"


def sentences(events: Sequence[Event], rules: Rules) -> list[str]:
    """One for each event, or an empty one if it adds nothing."""
    lines = narrate_all(events, rules, NAMES)
    return [sentence(event, rules, line) for event, line in zip(events, lines, strict=True)]


# In public


def announce(host: Hosting, otherwise: str = "") -> Steps[None]:
    """Have the host read out all that has become public, up to nightfall.

    The shared screen gets it only afterwards, so that a wrong tap can be undone before it shows anything.
    """
    log = host.game.log
    end = next((place for place in range(host.said, len(log)) if is_nightfall(log[place][1])), len(log))
    events = [event for _, event in log[host.said : end] if event.public]
    words = spoken(host, events) or [otherwise] * bool(otherwise)
    if words or host.eyes_closed:
        waking = ["Everyone, open your eyes."] * host.eyes_closed
        votes = Counter(event.target for event in events if event.kind == "ballot")
        lines = [*map(say, waking + words), *counts(dict(votes.most_common()))]
        yield Step("announce", "Announce", lines, [Button("next", "I have said it")])
        host.eyes_closed = False
        publish(host, end, words)
    host.said = end
    for seat in [event.target for event in events if event.kind == "status" and event.word == ALIVE]:
        if lines := tell(host, [seat], ASIDE, end):
            yield Step(f"arrival {seat}", "In private", lines)


def is_nightfall(event: Event) -> bool:
    return event.kind == "period" and event.word == NIGHT


def publish(host: Hosting, end: int, words: list[str]) -> None:
    host.said = end
    if words:
        host.announced.append((host.rules.period_name(host.game.log[end - 1][1].period), words))


def spoken(host: Hosting, events: Iterable[Event]) -> list[str]:
    """Public events in words, less what the room has seen for itself."""
    rules = host.rules
    told = [event for event in events if not _plain_to_see(host, event)]
    words: dict[object, str] = {}
    for place, (event, text) in enumerate(zip(told, sentences(told, rules), strict=True)):
        if text:
            # A mark that changes several times is told as it ends up.
            words[(event.word, event.targets) if event.kind == "mark" else place] = text
        if event.kind == "period" and event.word == DAY:
            for mark, phrase in host.guide.reminders.items():
                if seats := [seat for seat in host.game.table.get(None, mark) if host.game.alive(seat)]:
                    words[mark.id] = host.fill(phrase, targets=seats)
    return list(words.values())


def _plain_to_see(host: Hosting, event: Event) -> bool:
    if event.kind == "move":
        cues = [host.cues.get(topic.id) for topic in host.rules.ability[event.word].when]
        return any(cue and cue.how in ("hands", "speech") for cue in cues)
    return event.kind == "ballot" or (event.kind == "status" and event.word == ABSENT and not host.said)


# In private


def _news(host: Hosting, seat: int, until: int) -> list[Event]:
    """What a player has yet to be told. Their own moves, and the uses that those spend, are no news."""
    rules = host.rules
    uses = {mark.id for role in rules.roles for mark in role.starts}
    return [
        event
        for to, event in host.game.log[host.heard[seat] : until]
        if to >> seat & 1 and not event.public
        if event.kind not in ("move", "ballot", "speech")
        and not (event.kind == "mark" and event.word in uses)
    ]


def has_new_role(host: Hosting, seat: int, until: int) -> bool:
    return any(event.kind in ("role", "side") and event.target == seat for event in _news(host, seat, until))


def tell(
    host: Hosting, seats: Collection[int], how: str, until: int, *, together: bool = False
) -> list[Json]:
    """The lines that give these players their news up to a place in the log, which then counts as told.

    Those who are awake `together` are shown at once what concerns them all.
    """
    audiences: dict[Event, list[int]] = {}
    lines: list[Json] = []
    alike = len({host.game.roles[seat] for seat in seats}) == 1
    for seat in seats:
        events = _news(host, seat, until)
        if has_new_role(host, seat, until):
            card = describe_card(host.view(seat, until))
            others = [event for event in events if event.kind not in ("role", "side")]
            lines.append(_telling(host, [seat], how, others) | {"card": card})
        elif together:
            for event in events:
                own = [event.target] if event.kind in ("role", "side") and event.target in seats else []
                if not (own and alike):  # they can see one another
                    audiences.setdefault(event, own).append(seat)
        else:
            lines.append(_telling(host, [seat], how, events))
        host.heard[seat] = max(host.heard[seat], until)
    groups: dict[tuple[int, ...], list[Event]] = {}
    for event, audience in audiences.items():
        groups.setdefault(tuple(sorted(set(audience))), []).append(event)
    lines += [_telling(host, audience, how, events) for audience, events in groups.items()]
    return [line for line in lines if line["texts"] or "card" in line]


def telling(seats: Sequence[int], how: str, texts: Iterable[str]) -> Json:
    return {
        "kind": "tell",
        "seats": seats,
        "text": how.format(targets=listed(seats)),
        "texts": list(filter(None, texts)),
    }


def _telling(host: Hosting, seats: Sequence[int], how: str, events: Sequence[Event]) -> Json:
    texts = sentences(events, host.rules)
    found = {
        event.word if event.kind == "finding" else ""
        for event, text in zip(events, texts, strict=True)
        if text
    }
    signs = [{"sign": describe_sign(sign)} for sign in host.guide.signs if {sign.finding} == found]
    return telling(seats, how, texts) | (signs[0] if signs else {})


def role_name(role: str, rules: Rules) -> str:
    """Such as `Devil's Advocate`."""
    return re.sub("^(the|an?) ", "", role_title(role, rules))


def describe_sign(sign: Sign) -> Json:
    return {"name": sign.name, "text": sign.text, "means": label(sign.finding)}


def describe_card(view: View) -> Json | None:
    """A player's role, and whom they know to be with them."""
    transcript, present = Transcript(), View.copy_of(view)
    present.events = ()  # a card needs no story
    transcript.follow(present)
    allies = [[seat, view.role_of(seat)] for seat in view.allies]
    return transcript.card and transcript.card | {"seat": view.seat, "allies": allies}
