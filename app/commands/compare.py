from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, print_json


def command(
    runs: Annotated[list[Path], typer.Argument(metavar="RUN...", help="Runs, suites or folders of records.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for the report.")],
    score: Annotated[
        list[str] | None, typer.Option(metavar="MODULE:NAME", help="Add a score of your own.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Write one report over several finished runs."""
    from ...evals.play.processes import cores
    from ...evals.tournament import compare
    from ..progress import show_scores

    scores = compare(runs, out, score or (), workers=cores())
    if as_json:
        print_json(scores)
    else:
        show_scores(scores, out)
