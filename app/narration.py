"""A match played at the terminal."""

import sys
import tempfile
from contextlib import redirect_stdout
from pathlib import Path

import typer

from ..agents import Unavailable
from ..agents.human import HumanAgent
from ..evals.play.match import Match
from ..evals.records.redaction import redact
from ..rules.text.narration import addressee, narrate_log

UNFINISHED = 3
"""The exit code of a command that left games parked."""


def narrate_match(match: Match, *, quiet: bool = False) -> None:
    """Play to the end. With a person at the table, only that seat's own view is shown."""
    game = match.game
    people = {seat: agent for seat, agent in match.agents.items() if isinstance(agent, HumanAgent)}
    told, going = 0, True
    while going:
        try:
            # What an agent prints must not end up in the narration, or in JSON.
            with redirect_stdout(sys.stderr):
                going = match.step()
        except Unavailable as error:
            _park(match, error)
        if not people and not quiet:
            log = game.log[told:]
            for (to, event), line in zip(log, narrate_log(log, game.rules, game.names), strict=True):
                if line:
                    indent = "" if event.public else "    "
                    print(indent + addressee(to, event, game.names) + line, flush=True)
            told = len(game.log)
    for seat, person in people.items():
        person.catch_up(game.view(seat))
        if game.outcome and (reward := game.outcome.reward(seat)):
            print(f"{game.names[seat]}, you have {'won' if reward > 0 else 'lost'}.", file=sys.stderr)
    if not quiet:
        print("Roles: " + ", ".join(f"{n} {r}" for n, r in zip(game.names, game.roles, strict=True) if r))
        if match.faults:
            print(f"Faults: {match.faults} (unusable answers, for which a fallback was played)")


def _park(match: Match, error: Unavailable) -> None:
    recorder, advice = match.recorder, "Try again later."
    if recorder and not recorder.path and (recorder.record.calls or recorder.record.moves):
        recorder.path = Path(tempfile.mkdtemp(prefix="mafiazoo-"), "game.jsonl")
        recorder.flush()
    if recorder and recorder.path:
        advice = f"To go on from here, run `mafiazoo play` with the same seats and --out {recorder.path}"
    reason = "".join(letter if letter.isprintable() else " " for letter in redact(str(error)))
    print(f"mafiazoo: the game is parked, and no move was made: {reason}\n{advice}", file=sys.stderr)
    raise typer.Exit(UNFINISHED)
