"""What the report and the replay viewer share: one offline file, in which all outside text is escaped."""

from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined


@cache
def _templates() -> Environment:
    loader = FileSystemLoader(Path(__file__).parents[1], encoding="utf-8")
    return Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )


def render(template: str, **values: Any) -> str:
    """Fill a template, which is named from the folder `evals`."""
    return _templates().get_template(template).render(values)
