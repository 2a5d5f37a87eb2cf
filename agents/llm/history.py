"""A seat's journal, read back as its conversation."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ...prompts import Attempt, Conversation, Exchange, Message
from ...rules import View
from ..journal import Call
from .settings import Settings
from .stored_prompts import StoredPrompts


class History(NamedTuple):
    """All that bears on one question: the calls of earlier moves by turn, and the replies so far."""

    question: Call
    """The question, as a call that has no reply yet."""
    past: list[list[Call]]
    attempts: list[Call]
    discarded: list[Call]
    """Replies to this question that failed through no fault of the model's."""

    @staticmethod
    def of(question: Call, calls: Iterable[Call], conversation: Conversation) -> "History":
        """Probes and the calls of other timelines are no part of the past."""
        turns: dict[int, list[Call]] = {}
        attempts: list[Call] = []
        discarded: list[Call] = []
        for call in calls:
            if call.seen > question.seen or call.digest != conversation.transcript.digest(call.seen):
                continue
            if _key(call) == _key(question):
                (discarded if call.discarded else attempts).append(call)
            elif call.purpose == "move" and call.turn < question.turn and not call.discarded:
                # If the host stepped in while a turn was open, the turn was asked afresh.
                same = [old for old in turns.get(call.turn, ()) if _key(old) == _key(call)]
                turns[call.turn] = [*same, call]
        return History(question, [turns[turn] for turn in sorted(turns)], attempts, discarded)

    @property
    def calls(self) -> list[Call]:
        return [call for turn in (*self.past, self.attempts) for call in turn]

    @property
    def cut(self) -> int:
        return max((call.cut for call in self.calls), default=0)

    @property
    def exchanges(self) -> list[Exchange]:
        return [*(_exchange(turn[0], turn) for turn in self.past), _exchange(self.question, self.attempts)]


class Chat(NamedTuple):
    """Messages that end with a reply. `calls` are those whose prompt was exactly what precedes them."""

    purpose: str
    messages: list[Message]
    calls: list[Call]
    """They are the last `len(calls)` assistant messages. Any before them are only context."""


def chats(view: View, calls: Sequence[Call], settings: Mapping[str, Any] | None = None) -> list[Chat]:
    """A seat's conversations, from its last view: one for each stretch between trims, and one a probe.

    A call that holds no prompt has it rebuilt from the view and the settings, in its own version's words.
    """
    style = Settings.read(settings or {}).as_of(calls[0].prompt_version if calls else "")
    conversation, stored = Conversation(view, style), StoredPrompts()
    stored.read(calls)
    if lost := lost_versions(calls, settings):
        message = f"prompts of version {lost[0]} are rebuilt in the words of {style.prompt_version}"
        warnings.warn(message, stacklevel=2)
    found: list[Chat] = []
    latest: dict[object, int] = {}
    for index, call in enumerate(calls):
        if (
            call.discarded
            or call.seen > len(view.events)
            or call.digest != conversation.transcript.digest(call.seen)
        ):
            continue
        prompt = stored.prompt(call) or conversation.messages(
            History.of(call, calls[:index], conversation).exchanges, call.cut
        )
        chat = Chat(call.purpose, [*prompt, Message(role="assistant", content=call.reply)], [call])
        strand = call.purpose == "belief" and call.seen
        before = found[latest[strand]] if strand in latest else None
        if before and prompt[: len(before.messages)] == before.messages:
            found[latest[strand]] = chat._replace(calls=[*before.calls, call])
        else:
            latest[strand] = len(found)
            found.append(chat)
    return found


def lost_versions(calls: Sequence[Call], settings: Mapping[str, Any] | None = None) -> list[str]:
    """The versions of those prompts that are not stored, and that the settings cannot rebuild."""
    versions = [call.prompt_version for call in calls if not call.prompt]
    rebuilt = Settings.read(settings or {}).as_of(versions[0]).prompt_version if versions else ""
    return sorted(set(versions) - {rebuilt})


def _key(call: Call) -> tuple[str, int, int, str]:
    # A probe is due at an event. Whether the seat has moved since then does not make it a new one.
    return call.purpose, call.turn if call.topic else 0, call.seen, call.topic


def _exchange(asked: Call, calls: Sequence[Call]) -> Exchange:
    attempts = tuple(Attempt(call.reply, call.problem) for call in calls)
    notebook = next((call.notebook for call in reversed(calls) if call.notebook), "")
    return Exchange(asked.seen, asked.topic, attempts, notebook)
