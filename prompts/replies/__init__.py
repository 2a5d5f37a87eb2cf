"""From a model's reply to a move or to beliefs. A reply is read as its writer meant it, or refused."""

from .answer import Answer, BadReply, valid_unicode
from .beliefs import read_beliefs
from .moves import read_choice
from .objects import is_one_object
from .thoughts import split_thought
from .unwrapping import read_answer

__all__ = [
    "Answer", "BadReply",
    "is_one_object", "read_answer", "read_beliefs", "read_choice", "split_thought", "valid_unicode",
]  # fmt: skip
