import sys
from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, RulesetName, Seats, Settings, print_json, read_settings


def command(
    ruleset: RulesetName,
    seats: Seats = "heuristic",
    seed: Annotated[int | None, typer.Option(help="Fixes the deal and the lots.")] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Record here, or go on with the game recorded here.")
    ] = None,
    host: Annotated[
        str | None, typer.Option(help="The seat that makes the host's choices; by default they go by lot.")
    ] = None,
    config: Annotated[
        Path | None,
        typer.Option(help="A config with named agents for --seats and --host, a reader or a voice."),
    ] = None,
    probes: Annotated[bool, typer.Option("--probes", help="Ask each seat for its beliefs daily.")] = False,
    settings: Settings = None,
    as_json: AsJson = False,
    track: Annotated[
        str | None,
        typer.Option(help="prose, acts or text; prose if a person or a model plays."),
    ] = None,
) -> None:
    """Play and narrate one game."""
    from ...evals.play.players import enlist_table, find_player, open_match
    from ...evals.play.tracks import read_track
    from ...rules import load_rules
    from ..narration import narrate_match

    rules, named = load_rules(ruleset, **read_settings(settings)), {}
    reader = voice = None
    if config:
        from ...evals.tournament import read_config

        read = read_config(config)
        named = read.named()
        reader, voice = read.interpreters(named)
    players = enlist_table(seats, len(rules.seats), named)
    chair = find_player(host, named) if host else None
    match = open_match(
        rules,
        players,
        chair,
        seed,
        out,
        probes=probes,
        track=read_track(track) if track else None,
        reader=reader,
        voice=voice,
    )
    game = match.game
    if game.history:
        print(f"mafiazoo: {out} holds {'all' if game.outcome else 'the start'} of this game", file=sys.stderr)
    narrate_match(match, quiet=as_json)
    assert game.outcome
    if as_json:
        print_json({"winners": game.outcome.winners, "faults": match.faults, "seed": game.seed})
