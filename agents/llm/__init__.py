"""The seat `llm:MODEL@BASE_URL`: a language model behind any OpenAI-compatible server."""

from ...prompts import estimate_tokens
from ..base import Unavailable
from .agent import ModelAgent
from .dry_run import DryRunAgent
from .errors import ModelError
from .history import Chat, chats
from .settings import OPERATIONAL, Settings

Rehearsal = DryRunAgent
__all__ = [
    "OPERATIONAL",
    "Chat", "DryRunAgent", "ModelAgent", "ModelError", "Rehearsal", "Settings", "Unavailable",
    "chats", "estimate_tokens",
]  # fmt: skip
