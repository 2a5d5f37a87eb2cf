"""The command line of the fit."""

import argparse
from math import inf
from pathlib import Path
from time import process_time

from ....agents.reference.model import FOLDER
from .rounds import Fit
from .schedules import SCHEDULES


def main(args: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "python -m mafiazoo.evals.fitting reference", description="Fit `reference`."
    )
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help=f"by default {', '.join(SCHEDULES)}")
    parser.add_argument(
        "--rounds", type=int, default=inf, help="stop after this round, if the schedule has more"
    )
    parser.add_argument(
        "--work", type=Path, help="a folder of your own that keeps the fit and its schedule, to go on from"
    )
    parser.add_argument("--out", type=Path, default=FOLDER, help="by default the package's own folder")
    given = parser.parse_args(args)
    if strangers := set(given.rulesets) - set(SCHEDULES):
        parser.error(f"there is no ruleset {min(strangers)!r}; choose from {', '.join(SCHEDULES)}")
    given.out.mkdir(parents=True, exist_ok=True)
    for ruleset in given.rulesets or SCHEDULES:
        fit = Fit.begin(ruleset, given.work)
        while fit.rounds < min(fit.schedule.rounds, given.rounds):
            print(f"{fit.play_round()} ({process_time():.0f} s)", flush=True)
            if given.work:
                fit.store(given.work)
        fit.finish()
        fit.model.save(given.out, ruleset)
