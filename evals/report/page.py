"""Writes the page, and beside it its tables, its plots and a replay of each telling game."""

from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ...rules.text.files import write_file
from ..pages import render
from ..records import read_record
from ..viewer import replay_html
from . import plots, tables
from .table_files import as_csv, as_latex
from .tables import Json


def write_report(folder: str | Path, scores: Json) -> Path:
    """`scores` is the content of scores.json, of a run or of a comparison. Returns the page's path."""
    folder = Path(folder)
    built, drawn = tables.build_all(scores), plots.draw_all(scores, tables.order(scores))
    _write_all(folder / "plots", {f"{name}.svg": svg for name, svg in drawn.items()})
    forms = {"csv": as_csv, "tex": as_latex}
    files = {
        f"{name}.{suffix}": write(table) for name, table in built.items() for suffix, write in forms.items()
    }
    for outdated in [folder / "tables" / f"{name}.{suffix}" for name in tables.NAMES for suffix in forms]:
        if outdated.name not in files:
            outdated.unlink(missing_ok=True)
    _write_all(folder / "tables", files)
    games: list[Json] = scores.get("telling_games", [])
    pages = {game["file"]: f"{Path(game['file']).stem}.html" for game in games}
    _write_all(
        folder / "replays", {page: replay_html(read_record(folder / file)) for file, page in pages.items()}
    )
    run: Any = scores["run"] or {}
    page = render(
        "report/report.html",
        scores={"warnings": [], "validation": None, "yardsticks": {}} | scores,
        run=run,
        positions=tables.is_of_positions(scores),
        panel=list(
            dict.fromkeys(f"{seat['name']} (version {seat['version']})" for seat in run.get("panel", ()))
        ),
        settings=tables.settings(run),
        tables=built,
        shown=tables.measured(scores),
        ordered_by=tables.TITLES[tables.ordered_by(scores)].lower(),
        plots={
            name: f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
            for name, svg in drawn.items()
        },
        games=[game | {"page": f"replays/{quote(pages[game['file']])}{_moment(game)}"} for game in games],
    )
    write_file(folder / "report.html", page)
    return folder / "report.html"


def _moment(game: Json) -> str:
    return f"#seat={game['seat']}" + ("" if game.get("at") is None else f"&at={game['at']}")


def _write_all(folder: Path, files: dict[str, str]) -> None:
    if files:
        folder.mkdir(exist_ok=True)
    for name, text in files.items():
        write_file(folder / name, text)
