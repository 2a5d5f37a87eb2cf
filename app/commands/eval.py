import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..arguments import AsJson, Settings, print_json, read_settings

if TYPE_CHECKING:
    from ...evals.tournament import Config


def command(
    config: Annotated[
        Path | None, typer.Argument(help="A YAML or TOML file; flags override its keys.")
    ] = None,
    ruleset: Annotated[
        str | None, typer.Option(help="An id from `mafiazoo rulesets`; several, with commas, make a suite.")
    ] = None,
    agents: Annotated[
        str | None, typer.Option(help="The candidates, with commas: seats, or names from the config.")
    ] = None,
    deals: Annotated[int | None, typer.Option(help="Games for each candidate; 100 by default.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fixes every deal; 0 by default.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="The run's folder.")] = None,
    panel: Annotated[
        str | None, typer.Option(help="Who fills the other seats; reference by default, where it plays.")
    ] = None,
    track: Annotated[
        str | None,
        typer.Option(help="prose (words alone), acts or text (both); prose if a candidate is a model."),
    ] = None,
    mode: Annotated[str | None, typer.Option(help="panel, or round-robin for side against side.")] = None,
    host: Annotated[str | None, typer.Option(help="The seat that makes the host's choices.")] = None,
    settings: Settings = None,
    probes: Annotated[bool | None, typer.Option(help="Ask for beliefs daily; on by default.")] = None,
    forks: Annotated[bool | None, typer.Option(help="Measure deception; on by default.")] = None,
    own: Annotated[
        list[str] | None, typer.Option("--score", metavar="MODULE:NAME", help="Add a score of your own.")
    ] = None,
    max_tokens: Annotated[int | None, typer.Option(help="Stop when the folder has used this many.")] = None,
    max_cost: Annotated[float | None, typer.Option(help="Stop when the folder has cost this much.")] = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes for bot games; one a core by default.")
    ] = None,
    concurrency: Annotated[int | None, typer.Option(help="Games with models at once; 8 by default.")] = None,
    cluster: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")
    ] = None,
    patience: Annotated[
        float | None, typer.Option(help="Seconds to wait for a silent server; 300 by default.")
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Estimate calls, tokens and cost.")] = False,
    as_json: AsJson = False,
    side: Annotated[
        str | None, typer.Option(help="Only deals in which the candidate is on this side.")
    ] = None,
    role: Annotated[str | None, typer.Option(help="Only deals in which the candidate has this role.")] = None,
    positions: Annotated[
        str | None,
        typer.Option(metavar="PACK", help="Play these positions, a file or a shipped pack's name."),
    ] = None,
    persuasion: Annotated[bool | None, typer.Option(help="Measure persuasion; on by default.")] = None,
    yardsticks: Annotated[
        bool | None, typer.Option(help="Play the yardsticks too; on by default unless the panel is paid.")
    ] = None,
    unscored_probes: Annotated[
        bool | None, typer.Option(help="Also pay for beliefs that no score uses; off by default.")
    ] = None,
) -> None:
    """Run a tournament or a suite, or go on with one."""
    from ...evals.tournament import Plan, estimate, read_config, suite_configs
    from ...evals.tournament.estimate import add_estimates
    from ..progress import show_estimate

    read = read_config(
        config, ruleset=ruleset, options=read_settings(settings), agents=agents, deals=deals, seed=seed,
        out=out, panel=panel, track=track, mode=mode, host=host, probes=probes, forks=forks,
        max_tokens=max_tokens, max_cost=max_cost, workers=workers, concurrency=concurrency, cluster=cluster,
        patience=patience, scores=own or None, side=side, role=role, positions=positions,
        persuasion=persuasion, yardsticks=yardsticks, unscored_probes=unscored_probes,
    )  # fmt: skip
    if not dry_run:
        _play(read, as_json)
    elif runs := suite_configs(read):
        plans = {name: Plan.of(run) for name, run in runs.items()}
        estimates = {name: estimate(plan, runs[name].keys.out) for name, plan in plans.items()}
        (print_json if as_json else show_estimate)(add_estimates(estimates))
    else:
        (print_json if as_json else show_estimate)(estimate(Plan.of(read), read.keys.out))


def _play(config: "Config", as_json: bool) -> None:
    from ...evals.play.processes import cores
    from ...evals.tournament import Meter, Plan, play_run, play_suite, publish, suite_configs
    from ..narration import UNFINISHED
    from ..progress import RunProgress, show_scores

    keys, workers = config.keys, config.keys.workers or cores()
    scores: dict[str, Any] = {"agents": {}}

    def score(meter: Meter) -> None:
        if meter.finished + meter.beyond:
            progress.say("Scoring")
            scores.update(publish(meter.folder, workers, keys.scores))

    try:
        # What an agent prints must not end up among the results.
        with redirect_stdout(sys.stderr), RunProgress() as progress:
            if suite_configs(config):
                overall, meters = play_suite(
                    config, lambda name, meter: progress.update(meter, name), workers
                )
                scores.update(overall or {})
            else:
                meters = {"": play_run(Plan.of(config), keys, progress.update, score)}
    except KeyboardInterrupt:
        print("mafiazoo: interrupted; the same command goes on from here", file=sys.stderr)
        raise typer.Exit(130) from None
    for name, meter in meters.items():
        progress.close(meter, name)
    if as_json:
        print_json(scores)
    elif scores["agents"] and keys.out:
        show_scores(scores, keys.out)
    if any(meter.finished < meter.games and not meter.stopped for meter in meters.values()):
        raise typer.Exit(UNFINISHED)
