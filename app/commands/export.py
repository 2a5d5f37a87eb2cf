from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, print_json


def command(
    source: Annotated[Path, typer.Argument(help="A run, a suite, a folder of records, or one record.")],
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Where to write; by default `export` in the source.")
    ] = None,
    agent: Annotated[str | None, typer.Option(help="Only the seats of the agent with this name.")] = None,
    side: Annotated[str | None, typer.Option(help="Only the seats that end on this side.")] = None,
    result: Annotated[str | None, typer.Option(help="Only the seats that have won, lost or drawn.")] = None,
    as_json: AsJson = False,
) -> None:
    """Write games as CSV tables, and models' chats and pairs as JSONL for fine-tuning."""
    from ...evals.export import export

    out = out or (source / "export" if source.is_dir() else Path(f"{source.with_suffix('')}-export"))
    done = export(source, out, agent=agent, side=side, result=result)
    if as_json:
        print_json(done)
        return
    for name, rows in done["rows"].items():
        print(f"{Path(done['out'], name)}: {rows:,} rows")
    if done["unfinished"]:
        print(f"Left out {done['unfinished']:,} unfinished games.")
    if done["skipped"]:
        print(f"Left out {done['skipped']:,} copies and records of other runs.")
    if seats := done["other_prompts"]:
        print(
            f"Left out the chats of {seats:,} seats: their prompts are neither stored nor of a known version."
        )
