from typing import Annotated

import typer

from ..arguments import AsJson, RulesetName, Seats, Settings, print_json, read_settings


def command(
    ruleset: RulesetName,
    games: Annotated[int, typer.Option(min=1)] = 1000,
    seats: Seats = "heuristic",
    seed: int = 0,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Play many games for balance figures."""
    from rich.console import Console
    from rich.progress import track

    from ...evals.play.simulation import Balance, simulate
    from ...rules import load_rules

    rules = load_rules(ruleset, **read_settings(settings))
    balance = Balance(rules)
    console = Console(stderr=True)
    played = simulate(rules, seats, games, seed)
    for match in track(
        played, "Playing", games, console=console, transient=True, disable=not console.is_terminal
    ):
        balance.add(match)
    if as_json:
        print_json(balance.summary())
    else:
        print(balance)
