"""Fits the weights with which the reader judges a long speech, and writes them into its package.

Usage: python benchmarks/reader/fit.py GAMES

It reads the development speeches alone. Run it again after a change to the reader's rules.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np
from corpus import DEVELOPMENT, Speech, labelled, points, rules_for, speeches
from scipy import optimize, sparse, special

from mafiazoo.prompts.speech import evidence
from mafiazoo.prompts.speech.reader import ENOUGH_ODDS, SHORT_SPEECH, gather

FOLDS = 6
FEWEST_GAMES = 5
"""A feature of fewer games is one player's habit."""
PENALTY = 5
SUMMARY_SCALE = 2
"""The rules' own findings are penalised less than single words."""
SMALLEST_WEIGHT = 5


class Example(NamedTuple):
    speech: Speech
    features: set[str]
    truth: tuple[bool, bool, bool]


def examples(games: Path) -> list[Example]:
    found: list[Example] = []
    for speech, _, acts in labelled(speeches(games), DEVELOPMENT):
        true = points(acts)
        _, heard = gather(speech.text, rules_for(speech), speech.names, speech.speaker)
        found += [
            Example(
                speech, features, (("against", seat) in true, ("defend", seat) in true, seat == speech.vote)
            )
            for seat, features in heard.features().items()
        ]
    return found


def regress(features: sparse.csr_array, truth: np.ndarray) -> np.ndarray:
    transposed = features.T.tocsr()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = features @ weights
        value = np.logaddexp(0, odds).sum() - truth @ odds + PENALTY * weights @ weights / 2
        return value, transposed @ (special.expit(odds) - truth) + PENALTY * weights

    return optimize.minimize(loss, np.zeros(features.shape[1]), jac=True, method="L-BFGS-B").x


def cross_validate(rows: list[Example], features: sparse.csr_array, truth: np.ndarray) -> None:
    games = list(dict.fromkeys(row.speech.game for row in rows))
    fold = np.array([games.index(row.speech.game) % FOLDS for row in rows])
    long = np.array([len(row.speech.text) > SHORT_SPEECH for row in rows])
    for column, name in enumerate(("against", "defend")):
        true, heard = truth[:, column], np.zeros(len(rows))
        for held in range(FOLDS):
            weights = regress(features[fold != held], true[fold != held])
            heard[fold == held] = features[fold == held] @ weights > ENOUGH_ODDS
        f1 = 2 * heard[long] @ true[long] / (heard[long].sum() + true[long].sum())
        print(f"{name}: F1 {f1:.3f} in long speeches of games left out of the fit")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("games", type=Path)
    rows = examples(parser.parse_args().games)
    seen: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        for name in row.features:
            seen[name].add(row.speech.game)
    names = sorted(name for name, games in seen.items() if len(games) >= FEWEST_GAMES)
    scale = np.array([SUMMARY_SCALE if name.startswith(evidence.SUMMARY) else 1 for name in names])
    column = {name: place for place, name in enumerate(names)}
    cells = np.array(
        [(at, column[name]) for at, row in enumerate(rows) for name in row.features & column.keys()]
    )
    features = sparse.csr_array((scale[cells[:, 1]].astype(float), tuple(cells.T)), (len(rows), len(names)))
    truth = np.array([row.truth for row in rows], float)
    cross_validate(rows, features, truth)
    weights = np.array([regress(features, column) * scale for column in truth.T]).T
    lines = [
        f"{json.dumps(name)}: {row}"
        for name, row in zip(names, np.rint(100 * weights).astype(int).tolist(), strict=True)
        if max(map(abs, row)) >= SMALLEST_WEIGHT
    ]
    Path(evidence.__file__).with_name("weights.json").write_text("{\n" + ",\n".join(lines) + "\n}\n", "utf-8")
    print(f"{len(lines)} features, from {len(rows)} players in {len({row.speech for row in rows})} speeches")


if __name__ == "__main__":
    main()
