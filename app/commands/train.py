import math
import os
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..arguments import AsJson, RulesetName, Settings, print_json, read_settings

if TYPE_CHECKING:
    from ...agents.training.progress import Budget, Progress

DEFAULT_MINUTES = 10
SELF_PLAY = 0.5


def command(
    ruleset: RulesetName,
    out: Annotated[Path, typer.Option(help="The policy's file. The run is kept in OUT.run.")] = Path(
        "policy.npz"
    ),
    minutes: Annotated[
        float | None,
        typer.Option(help=f"How long to train in all; {DEFAULT_MINUTES} unless --steps is given."),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(min=1, help="How many tokens to learn from in all. Such a run can be repeated."),
    ] = None,
    bots: Annotated[
        str | None,
        typer.Option(
            help="The bots to train against, with commas; by default bayes, and cheap where it plays."
        ),
    ] = None,
    teacher: Annotated[
        str | None,
        typer.Option(help="The bot to imitate at first, or none; by default cheap, or else bayes."),
    ] = None,
    self_play: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help=f"The share of games against itself, its past and exploiters; {SELF_PLAY} by default.",
        ),
    ] = None,
    processes: Annotated[int, typer.Option(min=1, max=128, help="How many processes play the games.")] = 1,
    threads: Annotated[int, typer.Option(min=1, max=256, help="How many threads torch uses.")] = 1,
    seed: int = 0,
    settings: Settings = None,
    as_json: AsJson = False,
    device: Annotated[str, typer.Option(help="Where torch works, such as cpu or cuda:1.")] = "auto",
    imitation: Annotated[
        float | None,
        typer.Option(
            min=0,
            max=1,
            help="The share of the run that imitates the teacher; 0.1 for cheap or a policy, or else 0.6.",
        ),
    ] = None,
) -> None:
    """Train a policy in all seats, against bots, its own past and exploiters. Run it again to resume."""
    # NumPy reads this as it loads. Its products here are so small that more threads only wait for each other.
    os.environ.setdefault("OMP_NUM_THREADS", "1")
    from ...agents import make_agent
    from ...agents.training import progress
    from ...rules import SetupError, load_rules

    rules = load_rules(ruleset, **read_settings(settings))
    if minutes is not None and not 0 < minutes < math.inf:
        raise SetupError(f"--minutes is a number above 0, not {minutes}")
    if not out.name or out.is_dir():
        raise SetupError(f"--out names the policy's file, but {out} is a folder")
    chosen: dict[str, Any] = {}
    for name, share in (("self_play", self_play), ("imitation", imitation)):
        if share is not None:
            if math.isnan(share):
                raise SetupError(f"--{name.replace('_', '-')} is a number from 0 to 1")
            chosen[name] = share
    if bots is not None:
        chosen["bots"] = tuple(spec.strip() for spec in bots.split(","))
    if teacher is not None:
        chosen["teacher"] = "" if teacher.casefold() == "none" else teacher
    for spec in [*chosen.get("bots", ()), *filter(None, [chosen.get("teacher")])]:
        if spec.casefold() == "human" or make_agent(spec).slow:
            raise SetupError(f"{spec} is too slow to train with; choose a bot or a policy")
    minutes = DEFAULT_MINUTES if minutes is None and steps is None else minutes
    budget, folder = progress.Budget(minutes, steps), progress.folder_of(out)

    import torch
    from filelock import FileLock, Timeout

    from ...agents.training import league, model, trainer

    torch.set_num_threads(threads)
    model.find_device(device)
    # A run keeps the defaults that it began with.
    quick, stored = league.default_bot(rules), trainer.read_checkpoint(folder)
    is_quick = league.batched_player(chosen.get("teacher", quick))
    defaults: dict[str, Any] = {
        "imitation": progress.WARM_START if is_quick else progress.SLOW_WARM_START,
        "bots": tuple(dict.fromkeys((quick, "bayes"))),
        "teacher": quick,
        "self_play": SELF_PLAY,
    }
    defaults = stored[1].settings.model_dump(include=set(defaults)) if stored else defaults
    if stored and stored[1].shipped_policy == 1 and "bots" in chosen:
        chosen["bots"] = tuple(dict.fromkeys(chosen["bots"]))  # the first release dropped repeats
    fixed = progress.Settings(
        ruleset=rules.ruleset.source, options=rules.options.given(), seed=seed, **defaults | chosen
    )
    given = {
        "minutes": minutes, "steps": steps, "bots": ",".join(fixed.bots), "teacher": fixed.teacher or "none",
        "imitation": fixed.imitation, "self-play": fixed.self_play, "seed": seed, "out": out.name,
    }  # fmt: skip
    words = [f"--{key}={value}" for key, value in given.items() if value is not None]
    words += [f"--set={setting}" for setting in settings or ()]
    line = shlex.join(["mafiazoo", "train", fixed.ruleset, *words])
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=0), _Display(budget) as display:
            run = trainer.Trainer(
                rules,
                fixed,
                budget,
                out,
                processes=processes,
                command=line,
                report=display.show,
                device=device,
            )
            done = run.train()
    except Timeout:
        raise SetupError(f"another process is training {out}") from None
    except KeyboardInterrupt:
        typer.echo("Stopped. Run the same command to resume.", err=True)
        raise typer.Exit(130) from None
    if as_json:
        totals = done.model_dump(include={"seconds", "cpu_seconds", "steps", "games"})
        rates = {"win_rate": _rates(done), "by_side": {side: _rates(done, side) for side in rules.side}}
        print_json({"policy": str(out), "curve": str(folder / "curve.png"), **totals, **rates})
    else:
        print(f"{_describe(done)}, in {done.seconds / 60:.1f} minutes ({done.cpu_seconds / 60:.1f} of CPU).")
        print(f"The learning curve is {folder / 'curve.png'}. Seat the policy as policy:{out}")


def _rates(progress: "Progress", side: str = "") -> dict[str, float]:
    names = dict.fromkeys(point.opponents for point in progress.curve)
    rates = {name: progress.recent(name, side=side) for name in names}
    return {name: rate for name, rate in rates.items() if rate is not None}


def _describe(progress: "Progress") -> str:
    rates = _rates(progress)
    shown = [name for name in rates if name in progress.settings.bots] or rates
    wins = [f"{rates[name]:.0%} against {name}" for name in shown]
    doing = f"winning {' and '.join(wins)}" if wins else f"{progress.teacher_games:,} games imitated"
    return f"{progress.steps:,} steps, {doing}"


class _Display:
    """A bar on a terminal, and elsewhere a line for each twentieth of the run."""

    def __init__(self, budget: "Budget") -> None:
        from rich import progress
        from rich.console import Console

        self.budget, self.shown = budget, 0.0
        console = Console(stderr=True)
        columns = (
            progress.BarColumn(20),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.description}", markup=False),
        )
        self.bar = progress.Progress(
            *columns, console=console, transient=True, disable=not console.is_terminal
        )
        self.task = self.bar.add_task("Starting", total=1)

    def __enter__(self) -> "_Display":
        self.bar.start()
        return self

    def __exit__(self, *_: object) -> None:
        if not self.bar.disable:
            self.bar.stop()

    def show(self, progress: "Progress") -> None:
        spent = min(1, self.budget.spent(progress))
        marks = 20 if self.bar.disable else 1000
        if int(spent * marks) > int(self.shown * marks):
            self.shown = spent
            self.bar.update(self.task, completed=spent, description=_describe(progress))
            if self.bar.disable:
                typer.echo(f"{spent:4.0%}  {_describe(progress)}", err=True)
