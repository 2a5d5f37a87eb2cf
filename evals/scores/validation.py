"""Whether scores were measured in a setting that has passed the checks against cheap tricks."""

import json
from collections.abc import Sequence
from typing import Any

from ...agents.yardsticks import is_validated
from ...rules import load_rules
from ..records.imported import IMPORTED
from .rows import Result


def validation(results: Sequence[Result], run: dict[str, Any] | None) -> dict[str, Any]:
    """`validated`, and a `statement` of it in a sentence."""
    panel: list[dict[str, Any]] = (run or {}).get("panel", [])
    if not panel:
        return _no("the games were not played among a fixed panel")
    names = ", ".join(dict.fromkeys(f"{seat['name']} (version {seat['version']})" for seat in panel))
    for setup in sorted({result.rules for result in results}):
        ruleset, options = json.loads(setup)
        if ruleset in IMPORTED:
            return _no(f"the games of {ruleset} were played elsewhere, under rules that no check covers")
        rules = load_rules(ruleset, **options)
        if any(seat["settings"] or not is_validated(rules, seat["seat"], seat["version"]) for seat in panel):
            where = rules.id + " with these options" * bool(options)
            return _no(f"the panel {names} has not passed the checks against cheap tricks in {where}")
    rulesets = ", ".join(sorted({result.ruleset for result in results}))
    statement = f"Validated: the panel {names} has passed the checks against cheap tricks in {rulesets}."
    return {"validated": True, "statement": statement}


def _no(reason: str) -> dict[str, Any]:
    return {"validated": False, "statement": f"These scores are not validated: {reason}."}
