"""The words that each version of the prompts has for the rules and the events."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..rules import Event, Rules
from ..rules.compat import wording as first
from ..rules.text import handbook, narration


class Wording(NamedTuple):
    narrate_all: Callable[[Sequence[Event], Rules, Sequence[str]], list[str]]
    describe_rules: Callable[..., str]
    describe_role: Callable[..., str]
    reword: Callable[[str], str]
    """Gives an ability's text in this version's words."""
    names_addressees: bool
    """Whether the host reads who was told each private line."""
    full_rules: int
    """Rules longer than this many tokens, or than a quarter of the budget, give other roles in brief."""


TODAY = Wording(narration.narrate_all, handbook.describe_rules, handbook.describe_role, str, True, 6000)
EARLIER = {
    1: Wording(first.narrate_all, first.describe_rules, first.describe_role, first.reword, False, 3000)
}
