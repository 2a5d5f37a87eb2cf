from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, print_json


def command(
    source: Annotated[
        Path, typer.Argument(help="A game of LLMafia, MafiaScope or AIWolf, or a folder of them.")
    ],
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where to write the records.")],
    as_json: AsJson = False,
) -> None:
    """Turn other projects' games into records."""
    from ...evals.importers import import_games
    from ...rules import MafiazooError
    from ...rules.text.narration import quote

    done = import_games(source, out)
    skipped = [f"Skipped {quote(game['file'])}: {quote(game['reason'])[1:-1]}" for game in done["skipped"]]
    if not done["games"]:
        raise MafiazooError("\n".join(["no game could be imported", *skipped]))
    if as_json:
        print_json(done)
        return
    wins = done["wins"]
    summary = f"Wrote {done['games']:,} games with {done['speeches']:,} speeches to {out / 'games'}."
    print(*skipped, f"{summary} The town won {wins['town']:,} and the Mafia {wins['mafia']:,}.", sep="\n")
