"""Prints pip constraints that hold each dependency, the web extra's too, to its lowest version."""

import tomllib
from pathlib import Path

if __name__ == "__main__":
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))["project"]
    for requirement in (*project["dependencies"], *project["optional-dependencies"]["web"]):
        name, _, lowest = requirement.partition(">=")
        assert lowest, f"{name} has no lowest version"
        print(f"{name.partition('[')[0]}=={lowest.partition(',')[0]}")
