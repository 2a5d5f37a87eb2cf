"""Other projects' games as records: LLMafia, MafiaScope and AIWolf."""

from .convert import import_games

__all__ = ["import_games"]
