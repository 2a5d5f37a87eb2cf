"""A model's part in a record, as conversations and as pairs of prompt and completion."""

from collections.abc import Iterator

from ...agents.llm import chats
from ...agents.llm.history import lost_versions
from ..records import Record
from .selection import agent_of, reward_of
from .tables import Row


def chat_rows(record: Record, seat: int) -> list[Row] | None:
    """The seat's conversations as they were sent, or None if its prompts cannot be rebuilt.

    A reply has the `weight` 1 where it first occurs, if it was usable. A chat with no such reply is left out.
    """
    view, entry = record.view(seat), record.header.entry(agent_of(record, seat))
    calls = [call for caller, call in record.calls if caller == seat]
    settings = entry.settings if entry.seat.casefold().startswith("llm") else {}
    if lost_versions(calls, settings):
        return None
    about: Row = {"ruleset": record.header.ruleset, "seat": seat, "agent": entry.name}
    about |= {"role": view.role, "side": view.side, "prompt_version": calls[0].prompt_version}
    about["reward"] = reward_of(record, seat)
    rows: list[Row] = []
    for chat in chats(view, calls, settings):
        messages: list[Row] = [dict(message) for message in chat.messages]
        replies = [message for message in messages if message["role"] == "assistant"]
        weights = [0] * (len(replies) - len(chat.calls)) + [int(not call.problem) for call in chat.calls]
        for reply, weight in zip(replies, weights, strict=True):
            reply["weight"] = weight
        if any(weights):
            # An empty reply always ends its chat, since later prompts show a note in its place.
            kept = messages if messages[-1]["content"] else messages[:-2]
            rows.append(about | {"purpose": chat.purpose, "messages": kept})
    return rows


def pair_rows(chat: Row) -> Iterator[Row]:
    """Each reply of a chat that is to be learned, with all that precedes it. TRL reads no `weight`."""
    about = {key: value for key, value in chat.items() if key != "messages"}
    plain = [{"role": message["role"], "content": message["content"]} for message in chat["messages"]]
    for place, message in enumerate(chat["messages"]):
        if message.get("weight"):
            yield about | {"prompt": plain[:place], "completion": [plain[place]]}
