"""Tournaments: a config becomes a plan, and the plan is played into a run folder."""

from .config import Config, read_config
from .estimate import estimate
from .meter import Meter
from .plan import Plan
from .publishing import compare, publish, runs_within
from .run_file import RUN_FORMAT, RunError, read_run
from .runner import play_run
from .suite import play_suite, suite_configs

__all__ = [
    "RUN_FORMAT", "Config", "Meter", "Plan", "RunError",
    "compare", "estimate", "play_run", "play_suite", "publish", "read_config", "read_run",
    "runs_within", "suite_configs",
]  # fmt: skip
