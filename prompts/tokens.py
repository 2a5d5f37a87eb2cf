"""Chat messages, and their size without a tokenizer."""

from collections.abc import Iterable
from math import ceil
from typing import Literal, TypedDict

BYTES_PER_TOKEN = 3.3
"""Low for English prose, since prompts are full of names. Counting bytes weighs other scripts more."""
TOKENS_PER_MESSAGE = 5


class Message(TypedDict):
    role: Literal["system", "user", "assistant"]
    content: str


def estimate_tokens(prompt: str | Iterable[Message]) -> int:
    if isinstance(prompt, str):
        return ceil(len(prompt.encode(errors="replace")) / BYTES_PER_TOKEN)
    return sum(TOKENS_PER_MESSAGE + estimate_tokens(message["content"]) for message in prompt)
