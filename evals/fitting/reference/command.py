"""The command line of the fit."""

import argparse
from pathlib import Path
from time import process_time

from ....agents.reference.model import FOLDER, Model
from .rounds import SCHEDULES, Fit


def main(args: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "python -m mafiazoo.evals.fitting reference", description="Fit `reference`."
    )
    parser.add_argument("rulesets", nargs="*", metavar="RULESET", help=f"by default {', '.join(SCHEDULES)}")
    parser.add_argument("--rounds", type=int, help="stop after this round, and not the schedule's last")
    parser.add_argument("--work", type=Path, help="a folder of your own that keeps the fit, to go on from")
    parser.add_argument("--out", type=Path, default=FOLDER, help="by default the package's own folder")
    given = parser.parse_args(args)
    if strangers := set(given.rulesets) - set(SCHEDULES):
        parser.error(f"there is no ruleset {min(strangers)!r}; choose from {', '.join(SCHEDULES)}")
    given.out.mkdir(parents=True, exist_ok=True)
    for ruleset in given.rulesets or SCHEDULES:
        fit, schedule = Fit.begin(ruleset, given.work), SCHEDULES[ruleset]
        if schedule.after and not fit.rounds:
            folder = given.out if (given.out / f"{schedule.after}.npz").exists() else FOLDER
            fit.network = Model.load(folder, schedule.after).listener.network
        while fit.rounds < (schedule.rounds if given.rounds is None else given.rounds):
            print(f"{fit.play_round(schedule)} ({process_time():.0f} s)", flush=True)
            if given.work:
                fit.store(given.work)
        fit.finish(schedule)
        fit.model.save(given.out, ruleset)
