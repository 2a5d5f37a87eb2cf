"""How sensibly a bot plays each ruleset: its wins, its lead over a rival, its first day and its wasted moves.

    python benchmarks/bots.py finnish godfather,players=12 --deals 200 [--bot heuristic --against random]

Each deal is played with the bot in every seat, and again for each side with the rival in that side's seats.
With `--panel`, that seat fills the other sides in both games. Each of `--listeners` is shown a town player's
view at every probe of the bot's own games, and gets the deduction score. Intervals are 95% bootstraps over
deals. `--work` keeps the games, so that none is played twice; empty that folder when a bot changes.
"""

import argparse
import pickle
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path

import numpy as np
from wasted import Turn, reason

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game, load_rules
from mafiazoo.rules.analysis.baseline import baseline
from mafiazoo.rules.analysis.suspicion import is_hidden
from mafiazoo.rules.core.moves import ACT_FORMS


class Watched(Match):
    """Counts the first day's acts and the wasted moves, and keeps a town player's view at each probe."""

    def __init__(self, game, agents):
        super().__init__(game, agents)
        self.habits, self.probes, self.played, self.probed = Counter(), [], [], -1

    def submit(self, seat, reply):
        self.played.append((self.game.view(seat), reply.move))
        super().submit(seat, reply)

    def step(self):
        going, game = super().step(), self.game
        self.count_habits()
        game.pass_idle()
        town = [seat for seat in game.living if game.rules.side[game.sides[seat]].uninformed]
        if town and game.pending and game.probed > self.probed:
            self.probed = game.probed
            view = game.view(min(town, key=lambda seat: (seat - game.seed) % len(game.sides)))
            self.probes.append((view, [is_hidden(game.rules, side) for side in game.sides]))
        return going

    def count_habits(self):
        batch, played, self.played = [], self.played, []
        for view, move in played:
            if move.verb == "say" and view.phase == "day" and view.number <= 1:
                hidden = is_hidden(view.rules, view.side)
                self.habits.update((verb, hidden) for verb in {"say", *(act.verb for act in move.acts)})
            elif move.verb != "pass" and not view.decision.offer_for(move).spoken:
                batch.append(Turn(view, move, batch))
        for turn in batch:
            self.habits["votes" if turn.ability.purpose == "vote" else "other moves", reason(turn)] += 1
            self.habits["late", True] += turn.view.decision.topic == "late_ballot"


@cache
def rules_of(entry):
    name, *options = entry.split(",")
    return load_rules(name, **dict(option.split("=") for option in options))


@cache
def play(entry, specs, seed, work):
    """The winners, the days, and of a game among one bot also its habits and its probes."""
    path = work and work / blake2b(repr((entry, specs, seed)).encode(), digest_size=10).hexdigest()
    if path and path.exists():
        return pickle.loads(path.read_bytes())
    agents = {seat: make_agent(spec, agent_seed(seed, seat)) for seat, spec in enumerate(specs)}
    match = (Watched if len(set(specs)) == 1 else Match)(Game(rules_of(entry), seed), agents)
    game = match.play()
    result = game.outcome.winners, game.number, getattr(match, "habits", None), getattr(match, "probes", None)
    if path:
        path.with_suffix(".part").write_bytes(pickle.dumps(result))
        path.with_suffix(".part").replace(path)
    return result


def errors_of(probes, specs):
    """The summed Brier score of the baseline, and that of each listener."""
    listeners, errors = {}, np.zeros(1 + len(specs))
    for view, hidden in probes if specs else ():
        agents = listeners.setdefault(view.seat, [make_agent(spec) for spec in specs])
        beliefs = [baseline(view), *(agent.believe(view) for agent in agents)]
        for seat in [seat for seat in view.others if 0 < beliefs[0][seat] < 1]:
            errors += [(belief[seat] - hidden[seat]) ** 2 for belief in beliefs]
    return errors


def play_deal(entry, sides, args, seed):
    """The bot's own game, and for each side whether the bot and the rival won it."""
    play.cache_clear()
    dealt = Game(rules_of(entry), seed).sides

    def wins(side, bot):
        specs = tuple(bot if own == side else args.panel or args.bot for own in dealt)
        return side in play(entry, specs, seed, args.work)[0]

    winners, days, habits, probes = play(entry, (args.bot,) * len(dealt), seed, args.work)
    won = [[wins(side, bot) for bot in (args.bot, args.against)] for side in sides]
    return winners or ("nobody",), days, habits, errors_of(probes, args.listeners), won


def describe(habits, reasons):
    shares = {verb: [habits[verb, h] / max(1, habits["say", h]) for h in (False, True)] for verb in ACT_FORMS}
    acts = ", ".join(f"{verb} {town:.0%} / {hidden:.0%}" for verb, (town, hidden) in shares.items())
    gap = max(abs(town - hidden) for town, hidden in shares.values())
    yield f"first day, town / hidden: {acts}; widest gap {100 * gap:.0f} points"
    for kind in ("votes", "other moves"):
        wasted = Counter({why: times for (of, why), times in habits.items() if of == kind and why})
        if count := wasted.total() + habits[kind, ""]:
            yield f"wasted {kind}: {wasted.total() / count:.1%} of {count}"
            yield from (f"  {times} {why}" for why, times in wasted.most_common(reasons))
            if kind == "votes" and habits["late", True]:
                yield f"late votes: {habits['late', True] / count:.0%}"


def deductions(errors, specs, rng):
    drawn = errors[rng.integers(len(errors), size=(2000, len(errors)))].sum(axis=1)
    scores, spread = 1 - errors.sum(axis=0)[1:] / errors[:, 0].sum(), 1 - drawn[:, 1:] / drawn[:, :1]
    for place, spec in enumerate(specs):
        line = "deduction of {}: {:+.3f} ({:+.3f} to {:+.3f})"
        yield line.format(spec, scores[place], *np.percentile(spread[:, place], [2.5, 97.5])) + (
            "; {} leads by {:+.3f} to {:+.3f}".format(
                specs[0], *np.percentile(spread[:, 0] - spread[:, place], [2.5, 97.5])
            )
            * bool(place)
        )


def interval(values, rng, form):
    low, high = np.percentile(rng.choice(values, (2000, len(values))).mean(axis=1), [2.5, 97.5])
    return f"{100 * np.mean(values):{form}} ({100 * low:{form}} to {100 * high:{form}})"


def measure(entry, args, pool):
    rules = rules_of(entry)
    town = next(side.id for side in rules.sides if side.uninformed)
    sides = [town, next(side.id for side in rules.sides if side.hidden)] if args.sides is None else args.sides
    deals = pool.map(partial(play_deal, entry, sides, args), range(args.seed, args.seed + args.deals))
    winners, days, habits, errors, won = zip(*deals, strict=True)
    rng, wins = np.random.default_rng(0), Counter(side for sides in winners for side in sides)
    share = interval([town in sides for sides in winners], rng, ".1f")
    yield f"the town wins {share}; games last {np.mean(days):.1f} days"
    yield "all wins: " + ", ".join(f"{side} {count / args.deals:.1%}" for side, count in wins.most_common())
    for place, side in enumerate(sides):
        ours, theirs = np.array([deal[place] for deal in won], float).T
        lead = interval(ours - theirs, rng, "+.1f")
        yield f"{side}: {args.bot} {ours.mean():.1%}, {args.against} {theirs.mean():.1%}, difference {lead}"
    yield from describe(sum(habits, Counter()), args.reasons)
    yield from deductions(np.array(errors), args.listeners, rng) if args.listeners else ()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rulesets", nargs="+", help="each with any options after commas")
    parser.add_argument("--deals", type=int, default=300)
    parser.add_argument("--seed", type=int, default=0, help="of the first deal")
    parser.add_argument("--bot", default="heuristic")
    parser.add_argument("--against", default="random")
    parser.add_argument("--panel", help="by default the bot")
    parser.add_argument("--sides", nargs="*", help="by default the town and the first hidden side")
    parser.add_argument("--listeners", nargs="*", default=[])
    parser.add_argument("--reasons", type=int, default=3, help="how many kinds of wasted move to list")
    parser.add_argument("--workers", type=int, help="by default one for each core")
    parser.add_argument("--work", type=Path, help="a folder of your own that keeps the games")
    args = parser.parse_args()
    if args.work:
        args.work.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(args.workers) as pool:
        for entry in args.rulesets:
            lines = measure(entry, args, pool)
            print(f"{entry}, {args.deals} deals of {args.bot}", *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
