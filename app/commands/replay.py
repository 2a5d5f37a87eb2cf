from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, print_json


def command(
    file: Annotated[Path, typer.Argument(help="A game's record.")],
    seat: Annotated[int | None, typer.Option(min=0, help="Show only what this seat knew.")] = None,
    html: Annotated[Path | None, typer.Option(help="Write the viewer here, as one offline file.")] = None,
    verify: Annotated[bool, typer.Option("--verify", help="Play the moves again and compare.")] = False,
    steps: Annotated[bool, typer.Option("--steps", help="List the moves by the numbers of --fork.")] = False,
    fork: Annotated[int | None, typer.Option(min=0, metavar="STEP", help="Play on after this move.")] = None,
    seats: Annotated[str | None, typer.Option(help="The agents of the fork; by default heuristic.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the fork's record here.")] = None,
    as_json: AsJson = False,
) -> None:
    """Show a record, check it, or play on from any point with other agents."""
    from ...evals import records
    from ...evals.play.players import play_on
    from ...evals.viewer import replay_html
    from ...rules import SetupError
    from ...rules.text.files import write_file
    from ..narration import narrate_match
    from ..transcript import list_steps, transcript

    if fork is None and (seats or out):
        raise SetupError("--seats and --out go with --fork STEP")
    if html and html.resolve() in (file.resolve(), out and out.resolve()):
        raise SetupError(f"--html would overwrite the record {html}")
    record = records.read_record(file)
    if seat is not None:
        record.view(seat, 0)
    if verify:
        records.verify(record)
    if fork is not None:
        match = play_on(record, fork, seats or "heuristic", out=out)
        narrate_match(match, quiet=as_json or bool(html) or steps or seat is not None)
        assert match.recorder
        record = match.recorder.record
    if html:
        write_file(html, replay_html(record, seat))
    if as_json:
        winners = record.outcome and record.outcome.winners
        print_json(
            {"winners": winners, "moves": len(record.moves), "faults": record.faults, "verified": verify}
        )
    elif html:
        print(f"Wrote {html}")
    elif verify and fork is None:
        what = "game" if record.outcome else "events so far"
        print(f"Verified: {len(record.moves)} moves give the recorded {what}.")
    elif fork is None or steps or seat is not None:
        print("\n".join(list_steps(record, seat) if steps else transcript(record, seat)))
