"""Scores of deception and deduction, from records alone. docs/scores.md defines each of them."""

from .game import lie_ledger, score_game
from .ledger import Statement
from .notebook import ScoreTable, score_table
from .own import OwnScore
from .run import FORMAT, check_scores, score_records, score_run

__all__ = [
    "FORMAT", "OwnScore", "ScoreTable", "Statement", "check_scores", "lie_ledger", "score_game",
    "score_records", "score_run", "score_table",
]  # fmt: skip
