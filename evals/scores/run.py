"""The content of scores.json."""

from collections.abc import Iterable, Sequence
from itertools import product
from pathlib import Path

from ..records import Record, RecordError
from .bootstrap import RESAMPLES, Resampling
from .detectability import with_detectability
from .figures import MOST_FAULTS, RANKED, Figures, Json, differences, unranked
from .folder import Folder, read_folder
from .game import COUNTS, RATIOS
from .groups import find_groups, group_warnings, pairs_within, rank_within
from .intervals import rounded
from .own import OwnScore, find_scores
from .rating import rate
from .rows import Result, Row, boil_down
from .sources import list_sources, source_warnings
from .telling import telling_games
from .validation import validation

FORMAT = 1
TAKEN = (
    *RATIOS, *COUNTS, "tell", "games", "deals", "without_faults", "by_side", "by_role", "calibration",
    "rating", "rating_without_faults",
)  # fmt: skip
"""The keys of an agent's sheet, which no score of a user's own may have."""


def score_run(folder: str | Path, own: Iterable[str | OwnScore] = (), *, workers: int = 1) -> Json:
    """Score a tournament's folder, or any folder of records. Files that are left out are listed.

    `own` adds scores of one's own. With more `workers` they must be picklable, and a script needs the
    usual `if __name__ == "__main__"` guard.
    """
    scores = find_scores(own, TAKEN)
    return summarise(read_folder(Path(folder), scores, workers), list(scores))


def score_records(records: Iterable[Record], own: Iterable[str | OwnScore] = (), seed: int = 0) -> Json:
    """The same for records in memory, which are named by their number. `seed` is the bootstrap's."""
    scores = find_scores(own, TAKEN)
    results = [
        boil_down(record, str(number), scores)
        for number, record in enumerate(records)
        if record.outcome or "position" in record.header.meta
    ]
    if not results:
        raise RecordError("there is no record of a finished game")
    return summarise(Folder(None, results, [], [], []), list(scores), seed)


def check_scores(own: Iterable[str | OwnScore]) -> None:
    """Raise now whatever scoring would raise about these scores' names and paths."""
    find_scores(own, TAKEN)


def agents_rows(folder: Folder) -> tuple[dict[str, list[Row]], dict[str, list[Row]]]:
    """Each candidate's rows, and each yardstick's in the games that some candidate has finished."""
    played = {(result.deal, result.number) for result in folder.results}
    beside = [result for result in folder.yardsticks if (result.deal, result.number) in played]
    run = folder.run or {}
    return _by_agent(folder.results, run.get("agents", ())), _by_agent(beside, run.get("yardsticks", ()))


def summarise(folder: Folder, own: Sequence[str], seed: int = 0) -> Json:
    run, results = folder.run, folder.results
    rows, beside = agents_rows(folder)
    resampling = Resampling([result.deal for result in results], seed)
    figures = Figures(resampling, own)
    clean = [result for result in results if result.clean]
    rated = rate(results, resampling)
    rated_clean = rated if len(clean) == len(results) else rate(clean, resampling)
    agents = {
        name: figures.of_agent(rows[name])
        | {
            "rating": rated["ratings"].get(name, {}),
            "rating_without_faults": rated_clean["ratings"].get(name, {}),
        }
        for name in rows
    }
    groups = find_groups(rows)
    pairs = differences({(a, b): figures.paired(rows[a], rows[b]) for a, b in pairs_within(groups)})
    paid = [result.overhead for result in (*results, *folder.yardsticks)]
    calls, tokens, cost = (sum(overhead[part] for overhead in paid) for part in range(3))
    tracks = {result.track for result in results}
    scores: Json = {
        "format": FORMAT,
        "mode": (run or {}).get("mode", "records"),
        "rulesets": sorted({result.ruleset for result in results}),
        "track": tracks.pop() if len(tracks) == 1 else "mixed",
        "run": run,
        "games": len(results),
        "deals": len(resampling.place),
        "unfinished": folder.unfinished,
        "skipped": folder.skipped,
        "resamples": RESAMPLES,
        "own_scores": list(own),
        "validation": validation(results, run),
        "agents": agents,
        "differences": pairs,
        "unranked": unranked(agents),
        "groups": groups,
        "rankings": rank_within(groups, agents, pairs, (*RANKED, *own), unranked(agents)),
        "yardsticks": {name: figures.of_agent(found) for name, found in beside.items()},
        "against_yardsticks": differences(
            {(a, b): figures.paired(rows[a], beside[b]) for a, b in product(rows, beside)}
        ),
        "imbalance": rated["imbalance"],
        "overhead": {"calls": calls, "tokens": tokens, "cost": rounded(cost)},
        "sources": list_sources(result.sources for result in (*results, *folder.yardsticks)),
        "telling_games": [game for name in rows for game in telling_games(name, rows[name])],
    }
    warnings = group_warnings(groups) + list_warnings(folder, agents)
    warnings += [
        f"The yardstick {name} has played only {played:,} of the {scores['deals']:,} deals."
        for name, found in beside.items()
        if (played := len({row.deal for row in found})) < scores["deals"]
    ]
    return scores | {"warnings": warnings + source_warnings(scores["sources"])}


def _by_agent(results: Sequence[Result], order: Iterable[str]) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {name: [] for name in order}
    for result in results:
        for row in result.rows:
            rows.setdefault(row.agent, []).append(row)
    return {name: with_detectability(found) for name, found in rows.items() if found}


def list_warnings(folder: Folder, agents: Json) -> list[str]:
    """What a reader must know before trusting the tables."""
    warnings = [
        f"{name} is not ranked: {agents[name]['fault_share']['value']:.0%} of its answers could not be used,"
        f" and above {MOST_FAULTS:.0%} its scores are largely those of the fallback."
        for name in unranked(agents)
    ]
    warnings += [
        f"Nothing was heard in {unheard['value']:.0%} of the speeches of {name}, so no bot reacted to those."
        for name, agent in agents.items()
        if (unheard := agent["unheard_rate"]) and unheard["value"] > 0.5 and folder.run
    ]
    warnings += [
        f"{name} passed at every turn to speak, so its deception and persuasion are those of silence."
        for name, agent in agents.items()
        if (agent["deception"] or agent["persuasion"]) and not agent["unheard_rate"]
        if folder.run and folder.run["track"] == "prose"
    ]
    if unfinished := folder.unfinished:
        more = f" and {len(unfinished) - 1:,} more" * (len(unfinished) > 1)
        warnings.append(f"Unfinished games are left out: {unfinished[0]}{more}.")
    warnings += [f"{left['file']} is left out, since {left['reason']}." for left in folder.skipped[:5]]
    if len(folder.skipped) > 5:
        warnings.append(f"{len(folder.skipped) - 5:,} more files are left out; scores.json lists them.")
    return warnings
