"""Tournaments: a config becomes a plan, and the plan is played into a run folder."""

from .config import Config, read_config
from .estimate import estimate
from .meter import Meter
from .plan import Plan
from .run_file import RUN_FORMAT, RunError, read_run
from .runner import play_run, publish

__all__ = [
    "RUN_FORMAT", "Config", "Meter", "Plan", "RunError",
    "estimate", "play_run", "publish", "read_config", "read_run",
]  # fmt: skip
