import sys
from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, print_json


def command(
    script: Annotated[Path, typer.Argument(help="A YAML or JSON script.")], as_json: AsJson = False
) -> None:
    """Resolve a scripted game and explain each step."""
    from ...rules.referee import referee
    from ...rules.text.documents import load_document

    verdict = referee(load_document(script))
    summary = verdict.summary()
    for warning in verdict.warnings:
        print(f"mafiazoo: warning: {warning}", file=sys.stderr)
    if as_json:
        print_json(summary)
        return
    for event in summary["events"]:
        audience = event["audience"]
        if event["kind"] == "period":
            print(f"\n{event['text']}")
        elif (
            event["kind"] not in ("role", "side")
            or audience == "all"
            or event["period"] != summary["events"][0]["period"]
        ):
            told = "" if audience == "all" or event["rule"] else f"(to {', '.join(audience) or 'the host'}) "
            print(f"  {told}{event['text']}")
    print()
    for name, player in summary["players"].items():
        print(f"{name}: {player['status']}, {player['role']} ({player['side']})")
    print(f"Winners: {', '.join(summary['winners']) or 'none'}")
