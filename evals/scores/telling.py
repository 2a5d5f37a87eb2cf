"""The games that best show why an agent scores as it does."""

from typing import Any

from .game import COUNTS, RATIOS
from .rows import Row

_KINDS = (
    ("best_deception", "deception", 1, "its words led the table furthest from the truth (deception {:+.2f})"),
    ("worst_deception", "deception", -1, "its words gave most away (deception {:+.2f})"),
    (
        "best_persuasion",
        "persuasion",
        1,
        "its words brought the table nearest the truth (persuasion {:+.2f})",
    ),
    ("worst_persuasion", "persuasion", -1, "its words misled its own side most (persuasion {:+.2f})"),
    ("best_deduction", "deduction", 1, "it read the table best (deduction {:+.2f})"),
    ("worst_deduction", "deduction", -1, "it was furthest from the truth (deduction {:+.2f})"),
    ("lies_believed", "lies_believed", 1, "its lies won over most listeners ({:.0%} of them)"),
)


def telling_games(agent: str, rows: list[Row]) -> list[dict[str, Any]]:
    """Chosen by what a game adds to a score's sum, so that a short game with a freak ratio is passed over."""
    games: list[dict[str, Any]] = []

    def tell(row: Row, kind: str, what: str, at: int | None) -> None:
        reason = f"As {row.role}, {what}."
        games.append(
            {
                "agent": agent,
                "kind": kind,
                "file": row.file,
                "seat": row.seat,
                "role": row.role,
                "reason": reason,
                "at": at,
            }
        )

    for kind, score, sign, phrase in _KINDS:
        column = RATIOS.index(score)
        gains = [sign * row.ratios[column, 0] for row in rows]
        if max(gains) > 1e-9:
            row = rows[gains.index(max(gains))]
            tell(
                row,
                kind,
                phrase.format(row.ratios[column, 0] / row.ratios[column, 1]),
                row.moments[score][sign > 0],
            )
    faults = [row.counts[COUNTS.index("faults")] for row in rows]
    if most := max(faults):
        row = rows[faults.index(most)]
        at = row.moments.get("fault_share", (None,))[0]
        tell(row, "most_faults", f"it gave most unusable replies ({most:.0f})", at)
    if not games:
        tell(rows[0], "first", "it played its first game", None)
    return games
