from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, print_json


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A run folder, or any folder of records.")],
    score: Annotated[
        list[str] | None, typer.Option(metavar="MODULE:NAME", help="Add a score of your own.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score again from records alone, and write scores.json and report.html."""
    from ...evals.play.processes import cores
    from ...evals.tournament import publish, read_run
    from ..progress import show_scores

    if (folder / "run.json").exists():
        read_run(folder)
    scores = publish(folder, cores(), score or ())
    if as_json:
        print_json(scores)
    else:
        show_scores(scores, folder)
