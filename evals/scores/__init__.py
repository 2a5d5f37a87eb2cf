"""Scores of deception and deduction, from records alone. docs/scores.md defines each of them."""

from .game import lie_ledger, score_game
from .ledger import Statement
from .own import OwnScore
from .run import FORMAT, check_scores, score_records, score_run

__all__ = [
    "FORMAT", "OwnScore", "Statement", "check_scores", "lie_ledger", "score_game", "score_records",
    "score_run",
]  # fmt: skip
