"""Arguments and output that several commands share."""

import json
import os
import sys
from collections.abc import Generator
from contextlib import ExitStack, contextmanager, redirect_stdout, suppress
from typing import Annotated, Any, TextIO

import typer

RulesetName = Annotated[str, typer.Argument(metavar="RULESET", help="An id from `mafiazoo rulesets`.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Set a ruleset option.")
]
Seats = Annotated[
    str,
    typer.Option(
        help="Agents in seat order, with commas; the last fills the rest. Each is random, heuristic, bayes,"
        " reference, human, llm:MODEL[@BASE_URL], policy:PATH, policy:default, strategy:PATH or"
        " python:MODULE:CLASS."
    ),
]
OWN_PROCESS = "own process"
"""The context's object when nothing runs after the command."""
_results: list[TextIO] = []


@contextmanager
def _results_only(restore: bool) -> Generator[None]:
    """Whatever an agent, a plug-in or a program of theirs prints goes to standard error."""
    with ExitStack() as stack:
        results = sys.stdout
        if results is sys.__stdout__:
            results.flush()
            results = open(os.dup(1), "w", encoding="utf-8")  # noqa: SIM115
            stack.enter_context(suppress(BrokenPipeError))
            stack.enter_context(results)
            os.dup2(2, 1)
            if restore:
                stack.callback(os.dup2, results.fileno(), 1)
        _results.append(results)
        stack.callback(_results.pop)
        with redirect_stdout(sys.stderr):
            yield


def _keep_output_for_json(context: typer.Context, wanted: bool) -> bool:
    if wanted:
        context.with_resource(_results_only(restore=context.obj != OWN_PROCESS))
    return wanted


AsJson = Annotated[
    bool, typer.Option("--json", help="Print one JSON object.", callback=_keep_output_for_json)
]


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
    print(json.dumps(data, allow_nan=False), file=_results[-1] if _results else None, flush=True)
