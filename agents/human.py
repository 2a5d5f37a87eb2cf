"""The seat `human`: a person at the terminal."""

import sys

from ..rules import MafiazooError, Move, MoveError, View, describe_rules, narrate
from ..rules.text.legality import read_legal_move
from ..rules.text.narration import describe_decision, describe_table
from .base import Agent


class HumanAgent(Agent):
    """Talks on standard error, which leaves standard output to `--json`."""

    reads_text = True
    shown = 0

    def act(self, view: View) -> Move:
        assert view.decision
        self.catch_up(view)
        _tell(f"\n{describe_table(view)}\n{describe_decision(view.decision, view.rules, view.names)}")
        while True:
            print(f"{view.names[view.seat]}> ", end="", file=sys.stderr, flush=True)
            line = sys.stdin.readline()
            if not line:
                raise MafiazooError("the input ended before the game did")
            match line.strip().casefold():
                case "":
                    pass
                case "rules":
                    _tell(describe_rules(view.rules))
                case "history" | "help" | "?":
                    _tell(str(view))
                case _:
                    try:
                        return read_legal_move(view, line)
                    except MoveError as error:
                        _tell(str(error))

    def catch_up(self, view: View) -> None:
        """Show what has happened since the last time."""
        if not self.shown:
            _tell(f"You are {view.names[view.seat]}. Type a move, `rules` or `history`.")
        for event in view.events[self.shown :]:
            if line := narrate(event, view.rules, view.names):
                _tell(line if event.public else f"(private) {line}")
        self.shown = len(view.events)


def _tell(text: str) -> None:
    print(text, file=sys.stderr, flush=True)
