"""Records as tidy CSV tables, and as chats and pairs for fine-tuning."""

from .tables import TABLES, as_cell
from .writing import CHATS, PAIRS, export

__all__ = ["CHATS", "PAIRS", "TABLES", "as_cell", "export"]
