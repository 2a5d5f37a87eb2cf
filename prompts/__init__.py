"""A seat's view as a conversation, and a model's reply back into a move or beliefs."""

from .conversation import Attempt, Conversation, Exchange, Prompt, prompt_for
from .replies import Answer, BadReply, read_answer, read_beliefs, read_choice
from .schemas import Schema, belief_schema, move_schema
from .speech import hear, read_speech, speak
from .style import PROMPT_VERSION, Style
from .tokens import Message, estimate_tokens

__all__ = [
    "PROMPT_VERSION",
    "Answer",
    "Attempt",
    "BadReply",
    "Conversation",
    "Exchange",
    "Message",
    "Prompt",
    "Schema",
    "Style",
    "belief_schema",
    "estimate_tokens",
    "hear",
    "move_schema",
    "prompt_for",
    "read_answer",
    "read_beliefs",
    "read_choice",
    "read_speech",
    "speak",
]  # fmt: skip
