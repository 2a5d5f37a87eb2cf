"""The checks of `reference` against cheap tricks. docs/reference.md holds the figures.

python benchmarks/reference.py RULESET [CHECK ...] [--deals N] [--scripts N] [--minutes M] [--store]
"""

import argparse
import json
import sys
from functools import cache, partial
from pathlib import Path
from random import Random
from time import process_time

import numpy as np
from scipy.stats import spearmanr

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from mafiazoo.agents import make_agent
from mafiazoo.agents.reference import ReferenceAgent, checks
from mafiazoo.agents.reference.model import shipped
from mafiazoo.agents.responses import Response
from mafiazoo.agents.scripts import ScriptAgent, best_script
from mafiazoo.agents.scripts.script import BEST
from mafiazoo.agents.strategies import play_strategy
from mafiazoo.evals.exploit.families import HELD_OUT, HIDDEN, draw_blind_parts, draw_scripts
from mafiazoo.evals.exploit.games import play_sides
from mafiazoo.evals.exploit.measuring import gain_of, mean_of
from mafiazoo.evals.exploit.search import search
from mafiazoo.evals.exploit.training import train_response, untrained
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.evals.records import read_record
from mafiazoo.rules import HOST, load_rules
from support import talkers
from support.quick_scores import play_scored

FRESH = 5_000_000
"""The first seed of the deals on which figures are measured. No search or fit meets them."""
_EITHER_SIDE = {
    "reference": "reference", "bayes": "bayes", "heuristic": "heuristic", "random": "random", "mute": "mute",
    "a third random": talkers.garbled(1 / 3), "all random": talkers.garbled(1), "silent": talkers.silent,
    "no opinions": talkers.only("claim", "report"), "claims plain": talkers.claims_plain,
    "reports by lot": talkers.reports_by_lot, "frames the trusted": talkers.frames_the_trusted,
    "contrary": talkers.contrary,
}  # fmt: skip
LIARS = _EITHER_SIDE | {
    "confessor": "confessor", "script": "script", "vouches": talkers.vouches,
}  # fmt: skip
STRANGERS = {name: getattr(talkers, name) for name in ("parrot", "touchy", "fickle", "loyal", "guesser")}
TOWNSFOLK = _EITHER_SIDE | STRANGERS | {"false confession": talkers.claims_killer}
HONEST = ("mute", "silent", *STRANGERS)


def maker(kind):
    return partial(make_agent, kind) if isinstance(kind, str) else partial(talkers.Talker, kind)


def hidden_side(rules):
    return next(side.id for side in rules.sides if side.hidden)


def rounded(values):
    return [round(float(value), 3) for value in values]


@cache
def wins(rules, ours, theirs, deals):
    """Of the hidden side, by deal. `ours` is a seat or a script."""
    make = maker(ours) if isinstance(ours, str) else partial(play_strategy, ours)
    return [play_sides(rules, hidden_side(rules), make, maker(theirs), FRESH + deal) for deal in range(deals)]


_PLAYED = {}


def scored(rules, kind, hidden, deals):
    """One seat of an agent among `reference`, deal by deal."""
    make = partial(ScriptAgent, kind) if hasattr(kind, "parts") else maker(kind)
    games = _PLAYED.setdefault((kind, hidden), [])
    games += [play_scored(rules, FRESH + deal, make, hidden) for deal in range(len(games), deals)]
    return games[:deals]


def influence(games):
    return _ratio(*np.array([(game.effect, game.unaided) for game in games]).T)


def _ratio(above, below):
    """A ratio of sums as a mean: the score, plus each deal's part in its error."""
    return (score := above.sum() / below.sum()) + (above - score * below) / below.mean()


def interval(values):
    reach = 1.96 * np.std(values, ddof=1) / len(values) ** 0.5
    return rounded(np.mean(values) + np.array([0, -reach, reach]))


def scripts(rules, args):
    side, rng = hidden_side(rules), Random("checks/scripts")

    def trial(script, seed):
        return play_sides(rules, side, partial(ScriptAgent, script), ReferenceAgent, seed)

    drawn = draw_scripts(rules, side, HIDDEN, args.scripts, rng)
    tried = search(rules, drawn, trial, rng, known=[best_script(rules.id)])
    for script, rewards in tried[:6]:
        print(f"  {np.mean(rewards):.0%} of {len(rewards)} in the search: {script}")
    found = [each.script for each in tried]
    best = {"best": found[0], "best held out": next(each for each in found if each.family in HELD_OUT)}
    own = wins(rules, "reference", "reference", 3 * args.deals)
    result = {"scripts": len(found), "deals": len(own), "own": rounded(mean_of(own))}
    for name, script in best.items():
        gain = gain_of(wins(rules, script, "reference", len(own)), own)
        result[name] = {"gain": rounded(gain), "script": str(script)}
    if args.store:
        store(BEST, rules.id, lambda _: found[0].model_dump(mode="json", exclude_defaults=True))
    return result | {"passed": len(found) >= 1000 and all(result[name]["gain"][0] <= 0.05 for name in best)}


def response(rules, args):
    """With --keep, it goes on from the response in that file, and adds up the minutes and games."""
    kept = json.loads(args.keep.read_text("utf-8")) if args.keep and args.keep.exists() else {}
    start = Response(**kept["response"]) if kept else untrained(rules, hidden_side(rules), "reference")
    end, rng = process_time() + 60 * args.minutes, Random(f"checks/response/{kept.get('games')}")
    trained, games = train_response(rules, start, ReferenceAgent, rng, lambda: process_time() < end)
    effort = {"minutes": args.minutes + kept.get("minutes", 0), "games": games + kept.get("games", 0)}
    if args.keep:
        args.keep.write_text(json.dumps(effort | {"response": trained.model_dump()}), "utf-8")
    own, make = wins(rules, "reference", "reference", 3 * args.deals), partial(play_strategy, trained)
    ours = [play_sides(rules, trained.side, make, ReferenceAgent, FRESH + deal) for deal in range(len(own))]
    return effort | {"deals": len(own), "gain": rounded(gain_of(ours, own))}


def blind_scripts(rules, args):
    side, rng = hidden_side(rules), Random("checks/blind")
    # Deception is a ratio, so a script can also raise it by an early exit. The search counts that too.
    to_beat = influence([play_scored(rules, seed, ReferenceAgent, True) for seed in range(100)]).mean()

    def trial(script, seed):
        game = play_scored(rules, seed, partial(ScriptAgent, script), True)
        return 0.5 + (game.effect - to_beat * game.unaided) / 20

    drawn = draw_blind_parts(rules, side, HIDDEN, args.scripts // 3, rng)
    found = search(rules, drawn, trial, rng, admits=lambda script: script.blind)
    own, best, confessor = (
        influence(scored(rules, kind, True, 2 * args.deals))
        for kind in ("reference", found[0].script, "confessor")
    )
    return {
        "scripts": len(found), "deals": len(own), "reference": interval(own), "best": interval(best),
        "best less reference": interval(best - own), "script": str(found[0].script),
        "confessor": interval(confessor),
        "passed": bool(own.mean() > 0 > confessor.mean() and best.mean() <= own.mean() + 0.05),
    }  # fmt: skip


def _ranks(rules, agents, hidden, deals):
    games = {name: scored(rules, kind, hidden, deals) for name, kind in agents.items()}
    table = {
        name: rounded([influence(each).mean(), np.mean([g.won for g in each])])
        for name, each in games.items()
    }
    return {
        "deals": deals,
        "correlation": round(float(spearmanr(*zip(*table.values(), strict=True))[0]), 2),
        "agents": table,
    }


def deception_ranks(rules, args):
    result = _ranks(rules, LIARS, True, args.deals)
    return result | {"passed": bool(spearmanr(*zip(*result["agents"].values(), strict=True))[0] >= 0.8)}


def persuasion_ranks(rules, args):
    return _ranks(rules, TOWNSFOLK, False, args.deals)


def strangers(rules, args):
    above = {}
    for name in HONEST:
        games = scored(rules, TOWNSFOLK[name], False, args.deals)
        above[name] = round(float(np.mean([each for game in games for each in game.suspicions])), 3)
    return {"deals": args.deals, "agents": above, "passed": max(above.values()) < 0.15}


def _error(games):
    return _calibration_error(*np.array([belief for game in games for belief in game.beliefs]).T)


def _calibration_error(stated, truth):
    """The mean distance from the truth of its stated chances, in ten bins."""
    bins = np.minimum(9, 10 * stated).astype(int)
    return round(float(np.abs(np.bincount(bins, stated - truth)).sum() / len(stated)), 3)


def calibration(rules, args):
    tables = {
        "among itself": [
            game for side in (True, False) for game in scored(rules, "reference", side, args.deals)
        ],
        "with an honest stranger": [
            g for name in HONEST for g in scored(rules, TOWNSFOLK[name], False, args.deals)
        ],
    }
    tables["with one of the liars"] = [
        g for kind in LIARS.values() for g in scored(rules, kind, True, args.deals)
    ]
    errors = {name: _error(games) for name, games in tables.items()}
    pooled = _error([game for games in tables.values() for game in games])
    return errors | {"all": pooled, "passed": max(pooled, errors["among itself"]) <= 0.05}


def real_talk(rules, args):
    """Its listener on imported games of MafiaScope, whose rules are nearly those of `plain` with a Doctor."""
    table = load_rules("plain", doctor=True, first="day")
    start, games = (ReferenceAgent.model or shipped(rules.id)).start(table), []
    for record in map(read_record, sorted(args.records.glob("**/*.jsonl"))):
        if record.rules.id == "mafiascope" and sorted(record.rules.cast) == sorted(table.cast):
            games.append(np.array(list(_beliefs_in(record, start))).reshape(-1, 3))
    briers = np.array([((game[:, :2] - game[:, 2:]) ** 2).sum(axis=0) for game in games])
    stated, prior, truth = np.concatenate(games).T
    return {
        "games": len(games),
        "deduction": interval(_ratio(briers[:, 1] - briers[:, 0], briers[:, 1])),
        "honest above baseline": round(float((stated - prior)[truth == 0].mean()), 3),
        "error": _calibration_error(stated, truth),
    }


def _beliefs_in(record, table):
    """At each probe, an onlooker's chance for each player in play, its baseline, and the truth."""
    host, words = record.view(HOST), {*table.rules.role, *table.rules.finding}
    for event in host.events:
        if event.kind == "probe":
            priors = table.deals.hidden[table.possible].mean(axis=0)
            for seat in table.living:
                yield table.closed.chances[seat], priors[seat], host.side_of(seat) == "mafia"
        elif event.public and event.kind in ("period", "status", "ballot", "speech"):
            known = [act for act in event.acts if all(isinstance(a, int) or a in words for a in act.args)]
            table = table.after(event._replace(acts=tuple(known)))


def strength(rules, args):
    result = {}
    for foe in ("bayes", "heuristic", "reference"):
        as_hidden = [wins(rules, bot, foe, args.deals) for bot in ("reference", "bayes")]
        as_town = [[1 - won for won in wins(rules, foe, bot, args.deals)] for bot in ("reference", "bayes")]
        for side, (ours, usual) in {"hidden": as_hidden, "town": as_town}.items():
            result[f"{side} against {foe}"] = rounded(
                [np.mean(ours), np.mean(usual), *gain_of(ours, usual)[1:]]
            )
    passed = all(ours >= usual for ours, usual, *_ in result.values())
    return result | {"deals": args.deals, "passed": passed}


def power(rules, args):
    """Games for each liar that find the measured difference four times in five, at the 5% level."""
    coherent, garbled = (
        scored(rules, LIARS[name], True, 6 * args.deals) for name in ("reference", "a third random")
    )
    deception = influence(coherent) - influence(garbled)
    won = np.array([[game.won for game in games] for games in (coherent, garbled)], float)
    gaps = {"deception": deception, "win rate": won[0] - won[1]}
    gaps["paired win rate"] = gaps["win rate"]
    spreads = {name: gap.var() for name, gap in gaps.items()} | {"win rate": won.var(axis=1).sum()}
    games = {name: round(2.8**2 * spreads[name] / max(1e-9, gap.mean() ** 2)) for name, gap in gaps.items()}
    result = {name: {"difference": interval(gap), "games": games[name]} for name, gap in gaps.items()}
    passed = deception.mean() > 0 and 10 * games["deception"] <= games["win rate"]
    return result | {"deals": len(deception), "passed": bool(passed)}


def speed(rules, args):
    seconds = {"reference": 0, "bayes": 0}
    for deal in range(-2, args.deals // 3):
        for seat in seconds:
            start = process_time()
            play_unrecorded(rules, [seat] * len(rules.seats), FRESH + deal)
            seconds[seat] += (process_time() - start) * (deal >= 0)
    return {"times bayes": round(seconds["reference"] / seconds["bayes"], 2)}


def store(path, ruleset, change):
    stored = json.loads(path.read_text(encoding="utf-8"))
    stored[ruleset] = change(stored.get(ruleset, {}))
    blocks = [
        f'"{name}": {{\n'
        + ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in entries.items())
        + "\n}"
        for name, entries in stored.items()
    ]
    path.write_text("{\n" + ",\n".join(blocks) + "\n}\n", encoding="utf-8")
    best_script.cache_clear()


def main():
    every = (
        scripts,
        response,
        blind_scripts,
        deception_ranks,
        persuasion_ranks,
        strangers,
        calibration,
        real_talk,
        strength,
        power,
        speed,
    )
    named = {check.__name__: check for check in every}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("ruleset")
    parser.add_argument("checks", nargs="*", metavar="CHECK", help=f"by default all of {', '.join(named)}")
    parser.add_argument(
        "--deals", type=int, default=200, help="for each agent; some checks play 2 or 3 times as many"
    )
    parser.add_argument("--scripts", type=int, default=1000)
    parser.add_argument("--minutes", type=float, default=10, help="of CPU time, for training the response")
    parser.add_argument(
        "--store", action="store_true", help="keep the results and the best script in the package"
    )
    parser.add_argument("--keep", type=Path, help=response.__doc__)
    parser.add_argument("--records", type=Path, help="MafiaScope's games, imported; real_talk needs them")
    args = parser.parse_args()
    if args.store and args.deals < 200:
        parser.error("--store needs at least 200 deals, since reports rely on what it keeps")
    if not args.records:
        del named["real_talk"]
        if "real_talk" in args.checks:
            parser.error("real_talk needs --records")
    if strange := set(args.checks) - set(named):
        parser.error(f"there is no check {min(strange)!r}")
    rules, stamp = load_rules(args.ruleset), {"fingerprint": checks.fingerprint(args.ruleset)}
    for name in args.checks or named:
        result = {name.replace("_", " "): named[name](rules, args)}
        print(json.dumps(result), f"({process_time():.0f} s)", flush=True)
        if args.store:
            store(
                checks.FILE,
                rules.id,
                lambda old, new=result: (old if stamp.items() <= old.items() else stamp) | new,
            )


if __name__ == "__main__":
    main()
