"""Prompts as the journal keeps them: each as the start of an earlier one, and the messages that are new."""

import json
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import Literal

from ...prompts import Message
from ..journal import Call, StoredPrompt


class StoredPrompts:
    """Reads and writes the prompts of one seat's calls, with no template and no narration."""

    def __init__(self) -> None:
        self._chats: dict[str, list[Message]] = {}

    def read(self, calls: Iterable[Call]) -> None:
        """Take in calls, in the order in which they were made."""
        for call in calls:
            stored = call.prompt
            if stored and stored.id not in self._chats and (not stored.base or stored.base in self._chats):
                kept = self._chats.get(stored.base, [])[: stored.kept]
                added = (Message(role=role, content=content) for role, content in stored.added)
                self._chats[stored.id] = [*kept, *added, Message(role="assistant", content=call.reply)]

    def prompt(self, call: Call) -> list[Message] | None:
        """What was sent, or None if the call holds no prompt or builds on one that was not read."""
        chat = self._chats.get(call.prompt.id) if call.prompt else None
        return chat and chat[:-1]

    def write(self, messages: Sequence[Message], reply: str, earlier: Iterable[Call]) -> StoredPrompt:
        """The messages, as an addition to whichever of the earlier calls shares most with them."""
        bases = [call.prompt.id for call in earlier if call.prompt and call.prompt.id in self._chats]
        kept, base = max(((_shared(self._chats[base], messages), base) for base in bases), default=(0, ""))
        base = base if kept else ""
        added: tuple[tuple[Literal["system", "user", "assistant"], str], ...] = tuple(
            (message["role"], message["content"]) for message in messages[kept:]
        )
        digest = blake2b(json.dumps([base, kept, added, reply]).encode(), digest_size=8)
        return StoredPrompt(id=digest.hexdigest(), base=base, kept=kept, added=added)


def _shared(old: Sequence[Message], new: Sequence[Message]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((place for place, (was, now) in pairs if was != now), min(len(old), len(new)))
