"""The seat `llm:MODEL@BASE_URL`: a language model behind any OpenAI-compatible server."""

from ...prompts import estimate_tokens
from ...rules.compat import keep_old_names
from ..base import Unavailable
from .agent import ModelAgent
from .dry_run import DryRunAgent
from .errors import ModelError
from .history import Chat, chats
from .settings import OPERATIONAL, Settings

__all__ = [
    "OPERATIONAL",
    "Chat", "DryRunAgent", "ModelAgent", "ModelError", "Settings", "Unavailable",
    "chats", "estimate_tokens",
]  # fmt: skip

keep_old_names(__name__)
