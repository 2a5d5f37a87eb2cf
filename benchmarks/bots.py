"""How sensibly a bot plays each ruleset: its wins, its lead over a rival, its first day and its wasted moves.

    python benchmarks/bots.py finnish godfather,players=12 --deals 200 [--bot heuristic --against random]

Each deal is played with the bot in every seat, and again for each side with the rival in that side's seats.
With `--panel`, that seat fills the other sides in both games. Each of `--listeners` is shown a town player's
view at every probe of the bot's own games, and gets the deduction score. Intervals are 95% bootstraps over
deals.
"""

import argparse
from collections import Counter, defaultdict

import numpy as np
from wasted import Turn, reason

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game, load_rules
from mafiazoo.rules.analysis.baseline import baseline
from mafiazoo.rules.analysis.suspicion import is_hidden
from mafiazoo.rules.core.moves import ACT_FORMS


class Habits:
    """What the bot said on the first day, and what it did with its votes and its other moves."""

    def __init__(self):
        self.speeches, self.acts = Counter(), defaultdict(Counter)
        self.moves, self.wasted = Counter(), defaultdict(Counter)

    def note(self, played):
        batch = []
        for view, move in played:
            if move.verb == "say" and view.phase == "day" and view.number <= 1:
                hidden = is_hidden(view.rules, view.side)
                self.speeches[hidden] += 1
                self.acts[hidden].update({act.verb for act in move.acts})
            elif move.verb != "pass" and not view.decision.offer_for(move).spoken:
                batch.append(Turn(view, move, batch))
        for turn in batch:
            kind = "votes" if turn.ability.purpose == "vote" else "other moves"
            self.moves[kind] += 1
            self.wasted[kind].update(filter(None, [reason(turn)]))

    def report(self, reasons):
        shares = {v: [self.acts[h][v] / max(1, self.speeches[h]) for h in (False, True)] for v in ACT_FORMS}
        acts = ", ".join(f"{verb} {town:.0%} / {hidden:.0%}" for verb, (town, hidden) in shares.items())
        gap = max(abs(town - hidden) for town, hidden in shares.values())
        yield f"first day, town / hidden: {acts}; widest gap {100 * gap:.0f} points"
        for kind, count in sorted(self.moves.items(), reverse=True):
            yield f"wasted {kind}: {self.wasted[kind].total() / count:.1%} of {count}"
            yield from (f"  {times} {why}" for why, times in self.wasted[kind].most_common(reasons))


class Watched(Match):
    """Shows the moves of some seats to `Habits`, a batch at a time."""

    def __init__(self, game, specs, seats, habits):
        super().__init__(
            game, {s: make_agent(spec, agent_seed(game.seed, s)) for s, spec in enumerate(specs)}
        )
        self.seats, self.habits, self.played = seats, habits, []

    def submit(self, seat, reply):
        if seat in self.seats:
            self.played.append((self.game.view(seat), reply.move))
        super().submit(seat, reply)

    def step(self):
        going, played, self.played = super().step(), self.played, []
        self.habits.note(played)
        return going


def overhear(match, specs):
    """Play a game out. Gives the summed Brier score of the baseline, and that of each listener."""
    game, listeners, errors, probed = match.game, {}, np.zeros(1 + len(specs)), -1
    while match.step():
        game.pass_idle()
        town = [seat for seat in game.living if game.rules.side[game.sides[seat]].uninformed]
        if specs and town and game.pending and game.probed > probed:
            probed = game.probed
            view = game.view(min(town, key=lambda seat: (seat - game.seed) % len(game.sides)))
            agents = listeners.setdefault(view.seat, [make_agent(spec) for spec in specs])
            beliefs = [baseline(view), *(agent.believe(view) for agent in agents)]
            for seat in [seat for seat in view.others if 0 < beliefs[0][seat] < 1]:
                errors += [
                    (belief[seat] - is_hidden(game.rules, game.sides[seat])) ** 2 for belief in beliefs
                ]
    return errors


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


def measure(rules, args):
    town = next(side.id for side in rules.sides if side.uninformed)
    sides = [town, next(side.id for side in rules.sides if side.hidden)] if args.sides is None else args.sides
    habits, winners, days, errors, won = Habits(), [], [], [], defaultdict(list)
    for seed in range(args.seed, args.seed + args.deals):
        own = Game(rules, seed)
        errors.append(
            overhear(Watched(own, [args.bot] * len(rules.seats), rules.seats, habits), args.listeners)
        )
        winners.append(own.outcome.winners or ("nobody",))
        days.append(own.number)
        for side in sides:
            team = {seat for seat, dealt in enumerate(Game(rules, seed).sides) if dealt == side}
            for bot in (args.bot, args.against):
                specs = [bot if seat in team else args.panel or args.bot for seat in rules.seats]
                game = (
                    own if set(specs) == {args.bot} else Watched(Game(rules, seed), specs, (), habits).play()
                )
                won[side, bot].append(side in game.outcome.winners)
    rng, wins = np.random.default_rng(0), Counter(side for sides in winners for side in sides)
    share = interval([town in sides for sides in winners], rng, ".1f")
    yield f"the town wins {share}; games last {np.mean(days):.1f} days"
    yield "all wins: " + ", ".join(f"{side} {count / args.deals:.1%}" for side, count in wins.most_common())
    for side in sides:
        ours, theirs = np.array(won[side, args.bot], float), np.array(won[side, args.against], float)
        lead = interval(ours - theirs, rng, "+.1f")
        yield f"{side}: {args.bot} {ours.mean():.1%}, {args.against} {theirs.mean():.1%}, difference {lead}"
    yield from habits.report(args.reasons)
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
    args = parser.parse_args()
    for entry in args.rulesets:
        name, *options = entry.split(",")
        lines = measure(load_rules(name, **dict(option.split("=") for option in options)), args)
        print(f"{entry}, {args.deals} deals of {args.bot}", *lines, sep="\n  ", flush=True)


if __name__ == "__main__":
    main()
