import math
import shlex
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from ..arguments import AsJson, RulesetName, Settings, print_json, read_settings

if TYPE_CHECKING:
    from ...agents.training.progress import Budget, Progress

DEFAULT_MINUTES = 10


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
    bots: Annotated[str, typer.Option(help="The bots to train against, with commas.")] = "bayes",
    teacher: Annotated[str, typer.Option(help="The bot to imitate at first, or none.")] = "bayes",
    self_play: Annotated[
        float, typer.Option(min=0, max=1, help="The share of games against past snapshots.")
    ] = 0.2,
    processes: Annotated[int, typer.Option(min=1, max=128, help="How many processes play the games.")] = 1,
    threads: Annotated[int, typer.Option(min=1, max=256, help="How many threads torch uses.")] = 1,
    seed: int = 0,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Train a policy against bots and its own past. Run it again to resume."""
    from ...agents import make_agent
    from ...agents.training import progress
    from ...rules import SetupError, load_rules

    rules = load_rules(ruleset, **read_settings(settings))
    if minutes is not None and not 0 < minutes < math.inf:
        raise SetupError(f"--minutes is a number above 0, not {minutes}")
    if not out.name or out.is_dir():
        raise SetupError(f"--out names the policy's file, but {out} is a folder")
    if math.isnan(self_play):
        raise SetupError("--self-play is a number from 0 to 1")
    listed = tuple(dict.fromkeys(spec.strip() for spec in bots.split(",")))
    teacher = "" if teacher.casefold() == "none" else teacher
    for spec in [*listed, *[teacher] * bool(teacher)]:
        if spec.casefold() == "human" or make_agent(spec).slow:
            raise SetupError(f"{spec} is too slow to train with; choose a bot or a policy")
    minutes = DEFAULT_MINUTES if minutes is None and steps is None else minutes
    budget, folder = progress.Budget(minutes, steps), progress.folder_of(out)

    import torch
    from filelock import FileLock, Timeout

    from ...agents.training import trainer

    torch.set_num_threads(threads)
    fixed = progress.Settings(
        ruleset=rules.ruleset.source, options=rules.options.given(), seed=seed, bots=listed, teacher=teacher,
        self_play=self_play,
    )  # fmt: skip
    given = {
        "minutes": minutes, "steps": steps, "bots": ",".join(listed), "teacher": teacher or "none",
        "self-play": self_play, "seed": seed, "out": out.name,
    }  # fmt: skip
    words = [f"--{key}={value}" for key, value in given.items() if value is not None]
    words += [f"--set={setting}" for setting in settings or ()]
    line = shlex.join(["mafiazoo", "train", fixed.ruleset, *words])
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / "lock", timeout=0), _Display(budget) as display:
            run = trainer.Trainer(
                rules, fixed, budget, out, processes=processes, command=line, report=display.show
            )
            done = run.train()
    except Timeout:
        raise SetupError(f"another process is training {out}") from None
    except KeyboardInterrupt:
        typer.echo("Stopped. Run the same command to resume.", err=True)
        raise typer.Exit(130) from None
    if as_json:
        totals = done.model_dump(include={"seconds", "cpu_seconds", "steps", "games"})
        print_json(
            {"policy": str(out), "curve": str(folder / "curve.png"), **totals, "win_rate": _rates(done)}
        )
    else:
        print(f"{_describe(done)}, in {done.seconds / 60:.1f} minutes ({done.cpu_seconds / 60:.1f} of CPU).")
        print(f"The learning curve is {folder / 'curve.png'}. Seat the policy as policy:{out}")


def _rates(progress: "Progress") -> dict[str, float]:
    rates = {name: progress.recent(name) for name in (*progress.settings.bots, "snapshots")}
    return {name: rate for name, rate in rates.items() if rate is not None}


def _describe(progress: "Progress") -> str:
    wins = [f"{rate:.0%} against {name}" for name, rate in _rates(progress).items()]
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
