"""Whether scores were measured in a setting that has passed the checks against cheap tricks."""

import json
from collections.abc import Sequence
from typing import Any

from ...agents.reference import CHECKS, ReferenceAgent, passed_checks
from ...agents.yardsticks import is_validated
from ...rules import Rules, load_rules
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
            return _no(f"the panel {names} {_shortfall(rules, panel, where)}")
    rulesets = ", ".join(sorted({result.ruleset for result in results}))
    statement = f"Validated: the panel {names} has passed the checks against cheap tricks in {rulesets}."
    if run and run.get("positions"):
        statement += " They were run on whole games, and not on positions."
    if run and run.get("track") == "prose":
        statement += " They were run on typed acts; in words a score also depends on what the reader hears."
    return {"validated": True, "statement": statement}


def _shortfall(rules: Rules, panel: Sequence[dict[str, Any]], where: str) -> str:
    if all(seat["seat"] == "reference" and not seat["settings"] for seat in panel):
        if any(str(seat["version"]) != str(ReferenceAgent.version) for seat in panel):
            return f"is not version {ReferenceAgent.version}, the only one that is checked"
        passed = passed_checks(rules)
        if passed.keys() == CHECKS.keys():
            missed = "; ".join(CHECKS[name] for name in CHECKS if not passed[name])
            return (
                f"has passed {sum(passed.values())} of {len(CHECKS)} checks in {where}, but not that {missed}"
            )
    return f"has not passed the checks against cheap tricks in {where}"


def _no(reason: str) -> dict[str, Any]:
    return {"validated": False, "statement": f"These scores are not validated: {reason}."}
