"""Scores over several runs: each run's own, and their mean, in which every run weighs the same."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, product
from pathlib import Path
from typing import NamedTuple

from .figures import RANKED, Figures, Json, Samples, differences, sheet, unranked
from .folder import Folder, read_folder
from .groups import find_groups, group_warnings, pairs_within, rank_within
from .intervals import Deals, Sample, rounded
from .own import OwnScore, find_scores
from .rows import Result, Row
from .run import FORMAT, TAKEN, agents_rows, list_warnings
from .sources import list_sources, source_warnings
from .validation import validation

_SETTING = (
    "ruleset_version",
    "mode",
    "track",
    "side",
    "role",
    "positions",
    "speech_version",
    "forks",
    "probes",
)


class _Run(NamedTuple):
    folders: list[str]
    read: Folder
    agents: dict[str, list[Row]]
    yardsticks: dict[str, list[Row]]


def score_runs(
    folders: Mapping[str, Path], own: Iterable[str | OwnScore] = (), *, join: bool = True, workers: int = 1
) -> Json:
    """The content of a comparison's scores.json. With `join`, runs in the same setting count as one."""
    found = find_scores(own, TAKEN)
    read = {name: _within(name, read_folder(folder, found, workers)) for name, folder in folders.items()}
    runs: dict[str, _Run] = {}
    for names in _same_setting(read) if join else [[name] for name in read]:
        joined = _join([read[name] for name in names])
        runs[" + ".join(names)] = _Run(names, joined, *agents_rows(joined))
    results = [result for run in runs.values() for result in run.read.results]
    figures = Figures(Deals(result.deal for result in results), list(found))
    each = {name: _score_one(run, figures) for name, run in runs.items()}
    overall = _Overall(list(runs.values()), figures)
    names = list(dict.fromkeys(name for run in runs.values() for name in run.agents))
    beside = list(dict.fromkeys(name for run in runs.values() for name in run.yardsticks))
    agents = {name: overall.sheet(lambda run, name=name: run.agents.get(name)) for name in names}
    groups = find_groups({a: [row for run in runs.values() for row in run.agents.get(a, ())] for a in names})
    pairs = differences({pair: overall.paired(*pair, "agents") for pair in pairs_within(groups)})
    left_out = [name for name in names if any(name in held["unranked"] for held in each.values())]
    everything = [result for run in runs.values() for result in (*run.read.results, *run.read.yardsticks)]
    calls, tokens, cost = (sum(result.overhead[part] for result in everything) for part in range(3))
    tracks, sources = {result.track for result in results}, list_sources(r.sources for r in everything)
    return {
        "format": FORMAT,
        "mode": "comparison",
        "rulesets": sorted({result.ruleset for result in results}),
        "track": tracks.pop() if len(tracks) == 1 else "mixed",
        "run": None,
        "games": len(results),
        "deals": len(figures.deals.place),
        "own_scores": list(found),
        "validation": _validation(each),
        "agents": agents,
        "differences": pairs,
        "unranked": left_out,
        "groups": groups,
        "rankings": rank_within(groups, agents, pairs, (*RANKED, *found), left_out),
        "yardsticks": {
            name: overall.sheet(lambda run, name=name: run.yardsticks.get(name)) for name in beside
        },
        "against_yardsticks": differences(
            {pair: overall.paired(*pair, "yardsticks") for pair in product(names, beside)}
        ),
        "runs": each,
        "between_runs": [pair for name in names for pair in _between(name, runs, figures)],
        "overhead": {"calls": calls, "tokens": tokens, "cost": rounded(cost)},
        "sources": sources,
        "warnings": group_warnings(groups) + _warnings(each, names, pairs) + source_warnings(sources),
    }


class _Overall:
    """A score's mean over the runs that measure it for anybody. An agent that lacks it in one has none."""

    def __init__(self, runs: list[_Run], figures: Figures) -> None:
        self.runs, self.figures = runs, figures
        pooled = [figures.samples([row for rows in run.agents.values() for row in rows]) for run in runs]
        self.measured = {name: [place for place, run in enumerate(pooled) if run[name]] for name in pooled[0]}

    def sheet(self, rows_in: Callable[[_Run], list[Row] | None]) -> Json:
        rows = [rows_in(run) or [] for run in self.runs]
        games = sum(len({row.file for row in found}) for found in rows)
        return sheet(self._mean([self.figures.samples(found) for found in rows]), games)

    def paired(self, first: str, second: str, among: str) -> tuple[int, Samples]:
        rows = [(run.agents.get(first, []), getattr(run, among).get(second, [])) for run in self.runs]
        shared = set[str]().union(*({r.deal for r in one} & {r.deal for r in other} for one, other in rows))
        return len(shared), self._mean([self.figures.paired(*pair)[1] for pair in rows])

    def _mean(self, runs: Sequence[Samples]) -> Samples:
        means: Samples = {}
        for name, places in self.measured.items():
            samples = [sample for place in places if (sample := runs[place][name])]
            means[name] = Sample.mean(samples) if samples and len(samples) == len(places) else None
        return means


def _score_one(run: _Run, figures: Figures) -> Json:
    agents = {name: figures.scores(rows) for name, rows in run.agents.items()}
    groups = find_groups(run.agents)
    pairs = differences(
        {(a, b): figures.paired(run.agents[a], run.agents[b]) for a, b in pairs_within(groups)}
    )
    return {
        "folders": run.folders,
        "run": run.read.run,
        "rulesets": sorted({result.ruleset for result in run.read.results}),
        "validation": validation(run.read.results, run.read.run),
        "agents": agents,
        "differences": pairs,
        "unranked": unranked(agents),
        "rankings": rank_within(groups, agents, pairs, (*RANKED, *figures.own), unranked(agents)),
        "yardsticks": {name: figures.scores(rows) for name, rows in run.yardsticks.items()},
        "warnings": list_warnings(run.read, agents),
    }


def _between(agent: str, runs: dict[str, _Run], figures: Figures) -> list[Json]:
    """The agent's differences between each two runs that share deals, such as those of two prompts."""
    played = {name: run.agents[agent] for name, run in runs.items() if agent in run.agents}
    pairs = {(a, b): figures.paired(played[a], played[b]) for a, b in combinations(played, 2)}
    return [{"agent": agent} | pair for pair in differences({key: p for key, p in pairs.items() if p[0]})]


def _within(name: str, folder: Folder) -> Folder:
    """The folder, with its name before each of its rows' files, since other runs use the same names."""

    def named(results: list[Result]) -> list[Result]:
        return [r._replace(rows=[row._replace(file=f"{name}/{row.file}") for row in r.rows]) for r in results]

    return folder._replace(results=named(folder.results), yardsticks=named(folder.yardsticks))


def _same_setting(folders: dict[str, Folder]) -> list[list[str]]:
    """Groups of runs that differ only in their deals or in which candidates they have."""

    def setting(folder: Folder) -> object:
        run = folder.run or {}
        seats = [*run["panel"], *(run.get(key) for key in ("host", "reader", "voice"))]
        rules = {result.rules for result in folder.results}
        return rules, [run.get(key) for key in _SETTING], [seat and seat["decisive"] for seat in seats]

    def agree(one: Folder, other: Folder) -> bool:
        if not (one.run and other.run and one.run["mode"] == "panel") or setting(one) != setting(other):
            return False
        ours, theirs = _identities(one), _identities(other)
        return all(ours[name] == theirs[name] for name in ours.keys() & theirs.keys())

    groups: list[list[str]] = []
    for name, folder in folders.items():
        fitting = (group for group in groups if all(agree(folder, folders[other]) for other in group))
        if group := next(fitting, None):
            group.append(name)
        else:
            groups.append([name])
    return groups


def _identities(folder: Folder) -> dict[str, object]:
    """What each candidate is: its settings, and the served model or the code that stood behind its name."""
    behind = {source for result in folder.results for source in result.sources}
    return {
        name: (entry["decisive"], {s for s in behind if s[0] == name and s[1] in ("model", "code")})
        for name, entry in (folder.run or {})["agents"].items()
        if any(row.agent == name for result in folder.results for row in result.rows)
    }


def _join(folders: list[Folder]) -> Folder:
    def key(result: Result) -> object:
        """A bot's game is the same in each run. A model may play a deal in two ways, and both count."""
        return result.deal, result.number, *((r.agent, r.seat, r.ratios.tobytes()) for r in result.rows)

    def once(results: Iterable[Result]) -> list[Result]:
        return list({key(result): result for result in results}.values())

    if len(folders) == 1:
        return folders[0]
    runs = [folder.run or {} for folder in folders]
    seats = {
        key: {k: v for run in runs for k, v in run.get(key, {}).items()} for key in ("agents", "yardsticks")
    }
    return Folder(
        run=runs[0] | seats,
        results=once(result for folder in folders for result in folder.results),
        yardsticks=once(result for folder in folders for result in folder.yardsticks),
        unfinished=[file for folder in folders for file in folder.unfinished],
        skipped=[left for folder in folders for left in folder.skipped],
    )


def _validation(runs: Json) -> Json:
    failed = [name for name, run in runs.items() if not run["validation"]["validated"]]
    statement = "Validated: the panel of every run has passed the checks against cheap tricks."
    if failed:
        statement = f"The overall scores are not validated, since those of {', '.join(failed)} are not."
    return {"validated": not failed, "statement": statement}


def _warnings(runs: Json, agents: list[str], pairs: list[Json]) -> list[str]:
    warnings = [f"{name}: {warning}" for name, run in runs.items() for warning in run["warnings"]]
    for agent in agents:
        if missed := [name for name, run in runs.items() if agent not in run["agents"]]:
            warnings.append(f"{agent} did not play in {', '.join(missed)}, so it lacks overall scores.")
    apart = [f"{pair['first']} and {pair['second']}" for pair in pairs if not pair["deals"]]
    if apart:
        warnings.append(f"These share no deal, and cannot be told apart: {'; '.join(apart[:5])}.")
    return warnings
