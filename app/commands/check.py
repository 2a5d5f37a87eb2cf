from typing import Annotated

import typer

from ..arguments import AsJson, RulesetName, Settings, print_json, read_settings


def command(
    ruleset: RulesetName,
    games: Annotated[int, typer.Option(min=1, help="Games for each check.")] = 30,
    seed: int = 0,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Check a ruleset or a cast: invariants, secrets, the env, bots and replay. Exits 1 if any fails."""
    from ...evals.play.inspection import inspect_rules
    from ...rules import Game, load_rules

    # An impossible cast is bad input, not a failed check.
    rules = Game(load_rules(ruleset, **read_settings(settings)), seed).rules
    results = list(inspect_rules(rules, range(seed, seed + games)))
    passed = all(result.passed for result in results)
    if as_json:
        print_json({"passed": passed, "checks": [result._asdict() for result in results]})
    else:
        for result in results:
            print(f"{'ok' if result.passed else 'FAILED':7}{result.name}: {result.detail}")
        for gap in (gap for result in results for gap in result.not_covered):
            print(f"Not covered: {gap}.")
    if not passed:
        raise typer.Exit(1)
