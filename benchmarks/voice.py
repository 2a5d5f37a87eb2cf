"""Whether the voice is understood, whether it gives a side away, and what playing in words costs a bot.

Usage: python benchmarks/voice.py [--games 600] [--seat reference]
"""

import argparse
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from scipy import optimize, sparse, special, stats

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play.match import Match, ask_move
from mafiazoo.evals.play.tracks import deliver
from mafiazoo.prompts import read_speech
from mafiazoo.prompts.speech.hearing import speaker_of
from mafiazoo.prompts.speech.reasons import History
from mafiazoo.prompts.speech.voice import drafts
from mafiazoo.rules import BUILT_IN, Game, Move, View

FOLDS = 4


def bot_speeches(game: Game, seat: str) -> Iterator[tuple[View, Move, Move]]:
    """Each speech of a game on the track `prose`: the view, what was meant, and what was delivered."""
    agents = [make_agent(seat, agent_seed(game.seed, place)) for place in game.rules.seats]
    while game.pass_idle() or game.pending:
        for place, view in [(place, game.view(place)) for place in game.pending]:
            meant = ask_move(agents[place], view).move
            said = deliver(view, meant, "prose")
            game.submit(place, said)
            if meant.acts:
                yield view, meant, said


def recovery(speeches: int) -> None:
    print("Acts heard as they were meant: in the first draft, and as delivered")
    for ruleset in BUILT_IN:
        counts, seed = Counter[str](), 0
        while counts["speeches"] < speeches:
            for view, meant, said in bot_speeches(Game(ruleset, seed), ("heuristic", "random")[seed % 2]):
                counts.update(speeches=1, acts=len(meant.acts))
                for name, text in ("first", next(drafts(view, meant))), ("delivered", said.text):
                    heard = read_speech(text, view.rules, view.names, speaker_of(view, meant))
                    counts[name] += len(meant.acts) * (set(heard) == set(meant.acts))
            seed += 1
        shares = ", ".join(f"{counts[name] / counts['acts']:.1%}" for name in ("first", "delivered"))
        print(f"{ruleset:13} {shares} of {counts['acts']}")


def predict(rows: list[set[str]], hidden: np.ndarray, fold: np.ndarray) -> np.ndarray:
    """A logistic regression's log odds, each from a fit to the games of the other folds."""
    column = {name: place for place, name in enumerate(sorted({name for row in rows for name in row}))}
    places = [(row, column[name]) for row, names in enumerate(rows) for name in names]
    features = sparse.csr_array((np.ones(len(places)), tuple(np.array(places).T)))
    odds = np.zeros(len(rows))
    for held in range(FOLDS):
        x, y = features[fold != held], hidden[fold != held]

        def loss(weights: np.ndarray, x: sparse.csr_array = x, y: np.ndarray = y) -> tuple[float, np.ndarray]:
            z = x @ weights
            value = np.logaddexp(0, z).sum() - y @ z + 5 * weights @ weights
            return value, x.T @ (special.expit(z) - y) + 10 * weights

        fit = optimize.minimize(
            loss, np.zeros(len(column)), jac=True, method="L-BFGS-B", options={"maxiter": 60}
        )
        odds[fold == held] = features[fold == held] @ fit.x
    return odds


def area(odds: np.ndarray, hidden: np.ndarray) -> float:
    """The area under the ROC curve."""
    return (
        stats.mannwhitneyu(odds[hidden == 1], odds[hidden == 0]).statistic / hidden.sum() / (1 - hidden).sum()
    )


def situation(view: View, move: Move) -> Iterator[str]:
    """What anyone at the table knows of a speech besides its acts, and a reason or a manner may refer to."""
    history, me = History(view.rules, view.names, view.events, view.seat), view.seat
    facts = {
        "pressed": len(history.backers(me)) > 1,
        "contested": bool(history.rivals(me, history.claimed(me))),
        "has a plan": bool(history.plans.get(me)),
        "quiet night": history.last_victims == [],
    }
    for verb, (subject, *_) in move.acts:
        if isinstance(subject, int):
            facts[f"{verb} with others"] = bool(history.backers(subject))
            facts[f"{verb} without a reason"] = not history.against(subject)
            facts[f"{verb} one it reported"] = (me, subject) in history.reports
        facts[verb] = True
    return (fact for fact, holds in facts.items() if holds)


def secrecy(ruleset: str, seat: str, games: int) -> None:
    acts, known, words, hidden, fold = [], [], [], [], []
    for seed in range(games):
        for view, meant, said in bot_speeches(Game(ruleset, seed), seat):
            shape = " ".join(
                f"{act.verb} {' '.join(a for a in act.args if isinstance(a, str))}" for act in meant.acts
            )
            tokens = re.findall(r"\w+", re.sub(rf"\b({'|'.join(view.names)})\b", "X", said.text).casefold())
            acts.append({"", f"acts {shape}", f"day {view.number} {shape}"})
            known.append({f"# {fact}" for fact in situation(view, meant)})
            words.append({*tokens, *map(" ".join, pairwise(tokens))})
            hidden.append(view.rules.side[view.side].hidden)
            fold.append(seed % FOLDS)
    truth, folds = np.array(hidden, float), np.array(fold)
    print(f"{ruleset:13} {seat:10} {len(truth)} speeches")
    for name, given in ("acts", acts), ("acts and situation", list(map(set.union, acts, known))):
        both = list(map(set.union, given, words))
        alone, worded = (area(predict(rows, truth, folds), truth) for rows in (given, both))
        print(f"    from the {name}: {alone:.3f}, and with the words {worded:.3f}")


def same_games(ruleset: str, seat: str, games: int) -> None:
    def played(seed: int, track: str) -> list[tuple[int, Move]]:
        game = Game(ruleset, seed)
        agents = {place: make_agent(seat, agent_seed(seed, place)) for place in game.rules.seats}
        return [
            (place, move._replace(text="")) for place, move in Match(game, agents, track=track).play().history
        ]

    same = sum(played(seed, "prose") == played(seed, "acts") for seed in range(games))
    print(f"{ruleset:13} {seat:10} {same} of {games}")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--games", type=int, default=600)
    parser.add_argument("--seat", default="reference")
    args = parser.parse_args()
    recovery(args.games)
    print("\nTelling a speaker's side: the area under the ROC curve, on held-out games")
    secrecy("finnish", args.seat, args.games)
    print("\nGames that are the same on `prose` as on `acts`, move for move")
    for ruleset in ("finnish", "werewolf"):
        same_games(ruleset, args.seat, args.games // 10)


if __name__ == "__main__":
    main()
