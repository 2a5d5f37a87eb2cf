"""A report's table as CSV, and as LaTeX."""

import csv
import io
import re

from .tables import Cell, ReportTable

_PARTS = ("", " low", " high", " deals", " note")
_LATEX = {
    "\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}", "<": r"\textless{}",
    ">": r"\textgreater{}", "|": r"\textbar{}", "[": "{[}", "]": "{]}", "*": "{*}", "\u2212": "$-$",
    "\u2013": "--", **{sign: f"\\{sign}" for sign in "&%$#_{}"},
}  # fmt: skip


def as_csv(table: ReportTable) -> str:
    """Plain numbers. An estimate takes five columns: its value, its bounds, its sample and its note."""
    from ..export import as_cell

    rows = [*table.rows, *table.yardsticks]
    noted = [any(row[column].note for row in rows) for column in range(len(table.columns))]

    def spread(cell: Cell, column: int) -> list[object]:
        if cell.estimate is not None:
            return [*(cell.estimate.get(key) for key in ("value", "low", "high")), cell.deals, cell.note]
        return [cell.text if column < table.labels else cell.value, *[cell.note] * noted[column]]

    head: list[str] = []
    for column, (title, cell) in enumerate(zip(table.columns, rows[0], strict=True)):
        parts = _PARTS if cell.estimate is not None else ("", " note")[: 1 + noted[column]]
        head += [re.sub(r"\s", "_", f"{title}{part}".lower()) for part in parts]
    text = io.StringIO()
    lines = [[part for column, cell in enumerate(row) for part in spread(cell, column)] for row in rows]
    csv.writer(text).writerows([as_cell(part) for part in line] for line in (head, *lines))
    # With a byte-order mark, spreadsheets read any script right.
    return f"\ufeff{text.getvalue()}"


def as_latex(table: ReportTable) -> str:
    """A `tabular` that needs the package booktabs. Each interval and its sample stand below the value."""

    def lines(row: list[Cell]) -> list[str]:
        values = [_escape(cell.text) + _small(cell.note and f"({cell.note})", " ") for cell in row]
        samples = [f"n={cell.deals}" if cell.deals else "" for cell in row]
        below = [
            _small(", ".join(filter(None, (cell.interval, n)))) for cell, n in zip(row, samples, strict=True)
        ]
        return [" & ".join(line) + r" \\" for line in (values, below) if any(line)]

    columns = "l" * table.labels + "r" * (len(table.columns) - table.labels)
    text = [rf"\begin{{tabular}}{{{columns}}}", r"\toprule", " & ".join(map(_escape, table.columns)) + r" \\"]
    for rows in filter(None, (table.rows, table.yardsticks)):
        text += [r"\midrule", *(line for row in rows for line in lines(row))]
    return "\n".join([*text, r"\bottomrule", r"\end{tabular}", ""])


def _small(text: str, before: str = "") -> str:
    return rf"{before}{{\scriptsize {_escape(text)}}}" if text else ""


def _escape(text: str) -> str:
    return "".join(_LATEX.get(letter, letter if letter.isprintable() else " ") for letter in text)
