"""The seat `llm:MODEL@BASE_URL`: a language model behind any OpenAI-compatible server."""

from ...prompts import estimate_tokens
from ..base import Unavailable
from .agent import ModelAgent
from .errors import ModelError
from .memory import Chat, chats
from .rehearsal import Rehearsal
from .settings import OPERATIONAL, Settings

__all__ = [
    "OPERATIONAL",
    "Chat", "ModelAgent", "ModelError", "Rehearsal", "Settings", "Unavailable", "chats", "estimate_tokens",
]  # fmt: skip
