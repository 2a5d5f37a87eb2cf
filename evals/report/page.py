"""Writes the page, with its plots as SVG files and a replay of each telling game beside it."""

from base64 import b64encode
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..pages import render
from ..records import read_record
from ..viewer import replay_html
from . import plots, tables
from .tables import Json


def write_report(folder: str | Path, scores: Json) -> Path:
    """`scores` is the content of scores.json. Returns the page's path."""
    folder = Path(folder)
    drawn = plots.draw_all(scores, tables.order(scores))
    _write_all(folder / "plots", {f"{name}.svg": svg for name, svg in drawn.items()})
    files = {game["file"]: f"{Path(game['file']).stem}.html" for game in scores["telling_games"]}
    _write_all(
        folder / "replays", {page: replay_html(read_record(folder / file)) for file, page in files.items()}
    )
    run: Any = scores["run"] or {}
    page = render(
        "report/report.html",
        scores=scores,
        panel=list(
            dict.fromkeys(f"{seat['name']} (version {seat['version']})" for seat in run.get("panel", ()))
        ),
        settings=tables.settings(run),
        tables=tables.build_all(scores),
        plots={
            name: f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
            for name, svg in drawn.items()
        },
        games=[game | {"page": f"replays/{quote(files[game['file']])}"} for game in scores["telling_games"]],
    )
    path = folder / "report.html"
    path.write_text(page, "utf-8", "replace")
    return path


def _write_all(folder: Path, files: dict[str, str]) -> None:
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8", "replace")
