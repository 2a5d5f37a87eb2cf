from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, print_json


def command(
    records: Annotated[
        list[Path], typer.Argument(metavar="RECORDS", help="Records, their folders, or suites.")
    ],
    out: Annotated[Path, typer.Option(metavar="PACK", help="The pack's file; compressed if it ends in .gz.")],
    per_game: Annotated[int, typer.Option(min=1, help="The most positions to take from one game.")] = 3,
    most: Annotated[int | None, typer.Option(min=1, help="The most positions in all.")] = None,
    seed: Annotated[int, typer.Option(help="Fixes which moments are drawn.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Freeze telling moments of recorded games into a pack, for `eval --positions`."""
    from ...evals.positions import freeze
    from ...evals.records.files import read_records
    from ...evals.tournament import runs_within

    sources = [run for source in records for run in runs_within(source).values()]
    games = (record for source in sources for record in read_records(source))
    pack = freeze(
        games, out.name.removesuffix(".gz").removesuffix(".jsonl"), per_game=per_game, most=most, seed=seed
    )
    pack.save(out)
    by_score = dict(Counter(position.score for position in pack.positions))
    if as_json:
        counts = {"positions": len(pack.positions), "games": len(pack.games), "by_score": by_score}
        print_json(counts | {"digest": pack.digest, "out": str(out)})
    else:
        kinds = ", ".join(f"{count:,} for {score}" for score, count in by_score.items())
        games = f"{len(pack.games):,} game" + "s" * (len(pack.games) > 1)
        print(f"{out} holds the positions of {games}: {kinds}.")
