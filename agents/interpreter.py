"""Who turns words into acts, and acts into words, for a whole table."""

from ..prompts import hear, speak
from ..rules import Move, View
from .base import Agent

READER, VOICE = -2, -3
"""Their places among a match's agents, beside the seats and the host."""


class Interpreter(Agent):
    """The built-in reader and voice. A model that stands in for either is a subclass."""

    def hear(self, view: View, move: Move) -> Move:
        """The move with the acts that its text makes."""
        return hear(view, move)

    def speak(self, view: View, move: Move, reader: "Interpreter") -> Move:
        """The move with words for its acts, in which `reader` hears them."""
        return speak(view, move)


BUILT_IN = Interpreter()
