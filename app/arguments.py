"""Arguments and output that several commands share."""

import json
from typing import Annotated, Any

import typer

RulesetName = Annotated[str, typer.Argument(metavar="RULESET", help="An id from `mafiazoo rulesets`.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Set a ruleset option.")
]
Seats = Annotated[
    str,
    typer.Option(
        help="Agents in seat order, with commas; the last fills the rest. Each is random, heuristic, bayes,"
        " human, llm:MODEL[@BASE_URL], policy:PATH, policy:default or python:MODULE:CLASS."
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def read_settings(settings: list[str] | None) -> dict[str, Any]:
    from ..rules import SetupError

    options: dict[str, Any] = {}
    for setting in settings or ():
        key, equals, value = (part.strip() for part in setting.partition("="))
        if not equals or not key:
            raise SetupError(f"--set takes KEY=VALUE, not {setting!r}")
        if key.casefold() in options:
            raise SetupError(f"the option {key} is set twice")
        options[key.casefold()] = value
    return options


def print_json(data: Any) -> None:
    print(json.dumps(data, allow_nan=False))
