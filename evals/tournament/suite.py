"""A suite: one config whose candidates play several runs, under one set of caps and in one report."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, cast

from ...rules import SetupError
from ...rules.core.errors import unknown
from ...rules.core.options import as_id
from ..records import Spend
from .config import Config, validate_keys
from .folder import RunFolder
from .meter import Meter
from .plan import Plan
from .publishing import compare, publish
from .run_file import GAMES, YARDSTICKS, RunError, stored_run
from .runner import play_run

RUN_KEYS = (
    "ruleset", "options", "cast", "mode", "panel", "host", "track", "reader", "voice", "deals", "seed",
    "side", "role", "positions", "probes", "forks", "persuasion", "yardsticks", "settings",
)  # fmt: skip
"""What one run of a suite may set for itself."""
_RESERVED = (GAMES, YARDSTICKS, "plots", "tables", "replays", "report.html", "scores.json", "comparison.json")


def suite_configs(config: Config) -> dict[str, Config]:
    """The config of each run by its name, which is also its folder's. Empty if this is not a suite."""
    keys = config.keys
    rulesets = [name.strip() for name in (keys.ruleset or "").split(",")]
    if keys.suite is None and len(rulesets) < 2:
        return {}
    with config.at("suite" if keys.suite is not None else "ruleset"):
        if keys.suite is not None and (len(rulesets) > 1 or not keys.suite):
            raise SetupError("a suite names one or more runs, each with its own ruleset")
        listed = {re.sub(r"[^\w.-]", "_", name.casefold()): {"ruleset": name} for name in rulesets}
        if len(listed) < len(rulesets):
            raise SetupError("a ruleset is listed twice")
    return {name: _one_run(config, name, given) for name, given in (keys.suite or listed).items()}


def _one_run(config: Config, name: str, given: Any) -> Config:
    with config.at("suite", name):
        if not re.fullmatch(r"\w[\w.-]{0,63}", name) or name.casefold() in _RESERVED:
            raise SetupError(f"{name[:80]!r} cannot name a run's folder; use letters, digits, - and _")
        if not isinstance(given, dict | None):
            raise SetupError(f"the run {name} is a mapping of keys, such as `ruleset: mini`")
        own = {
            as_id(key): value for key, value in cast(dict[str, Any], given or {}).items() if value is not None
        }
        if stray := [key for key in own if key not in RUN_KEYS]:
            raise SetupError(unknown("key", stray[0], RUN_KEYS))
        if not all(isinstance(own.get(key, {}), dict) for key in ("settings", "options")):
            raise SetupError("a run's options and settings are mappings")
        settings, shared = own.pop("settings", {}), config.keys.model_dump(exclude_unset=True)
        if config.keys.suite is not None:
            own = {key: value for key, value in own.items() if key not in config.flags or key == "options"}
        options = [config.keys.options, {as_id(key): value for key, value in own.get("options", {}).items()}]
        flagged = {k: v for k, v in config.keys.options.items() if v != config.written.options.get(k)}
        own["options"] = options[0] | options[1] | (flagged if "options" in config.flags else {})
        if own.get("positions"):
            shared = {key: value for key, value in shared.items() if key not in ("ruleset", "cast", "host")}
            own["options"] = options[1]
        keys = validate_keys(
            shared | own | {"suite": None, "out": config.keys.out and config.keys.out / name}
        )
    written = (
        frozenset(map(as_id, cast(dict[str, Any], given or {}))) if config.keys.suite else frozenset[str]()
    )
    return replace(config, keys=keys, run_name=name, run_keys=written, model_settings=settings)


def play_suite(
    config: Config, watch: Callable[[str, Meter], None] | None = None, workers: int = 1
) -> tuple[dict[str, Any] | None, dict[str, Meter]]:
    """Check every run, play each, and write one report. Gives its scores, if any game has ended."""
    keys, configs = config.keys, suite_configs(config)
    if keys.out is None:
        raise RunError("no folder is given; use --out or a config's key `out`")
    if stored_run(keys.out):
        raise RunError(f"{keys.out} holds a single run, not a suite; choose another folder")
    plans, meters = {name: Plan.of(each) for name, each in configs.items()}, dict[str, Meter]()
    folders = {name: RunFolder(keys.out / name) for name in plans}
    for name, folder in folders.items():
        folder.check()
        folder.extended(folder.resumed(plans[name]))

    def score(meter: Meter) -> None:
        if meter.finished + meter.beyond:
            publish(meter.folder, workers, keys.scores)

    for name, plan in plans.items():
        spent = Spend()
        for other in plans.keys() - {name} if (keys.max_tokens, keys.max_cost) != (None, None) else ():
            for records in (GAMES, YARDSTICKS):
                spent = spent.plus(RunFolder(keys.out / other, records).survey()[1].spent)
        meters[name] = play_run(plan, configs[name].keys, watch and partial(watch, name), score, spent)
    played = {name: meter.folder for name, meter in meters.items() if meter.finished + meter.beyond}
    return compare(played, keys.out, keys.scores, workers=workers) if played else None, meters
