"""A game as a chat, for fine-tuning a language model on what `eval` measures."""

from .env import ChatEnv, ChatError, ChatStep, chat_env

__all__ = ["ChatEnv", "ChatError", "ChatStep", "chat_env"]
