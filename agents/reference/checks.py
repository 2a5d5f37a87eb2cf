"""Which checks against cheap tricks `reference` has passed, as benchmarks/reference.py stored them."""

import json
from functools import cache
from hashlib import blake2b
from typing import Any

from ...rules import Rules
from .agent import ReferenceAgent
from .deals import covers
from .model import FOLDER

CHECKS = {
    "scripts": "no scripted team wins over 5 points more than its own hidden side",
    "blind scripts": "it deceives more than silence and confession, and no blind script 0.05 more than it",
    "deception ranks": "deception has a rank correlation of 0.8 with winning on the hidden side",
    "strangers": "honest strangers are suspected less than 0.15 above the baseline",
    "calibration": "its stated chances are within 5 points of the truth",
    "strength": "each of its sides does at least as well as that of bayes",
    "power": "deception tells two liars apart in a tenth of the games that the win rate needs",
}
"""What each check asks."""
FILE = FOLDER / "checks.json"


@cache
def fingerprint(ruleset: str) -> str:
    """A digest of what was learnt for a ruleset, so that no check outlives a new fit or a new version."""
    tactics = json.loads((FOLDER / f"{ruleset}.json").read_text(encoding="utf-8"))
    learnt = (FOLDER / f"{ruleset}.npz").read_bytes() + json.dumps([tactics, ReferenceAgent.version]).encode()
    return blake2b(learnt, digest_size=8).hexdigest()


@cache
def _stored() -> dict[str, Any]:
    return json.loads(FILE.read_text(encoding="utf-8"))


def passed_checks(rules: Rules) -> dict[str, bool]:
    """Whether each check was passed under these rules. One that was not run there is left out.

    They are run with a ruleset's default options, and say nothing of any others.
    """
    if not covers(rules) or rules.options.model_dump() != rules.ruleset.options().model_dump():
        return {}
    stored = _stored().get(rules.id, {})
    if stored.get("fingerprint") != fingerprint(rules.id):
        return {}
    return {name: stored[name]["passed"] for name in CHECKS if name in stored}
