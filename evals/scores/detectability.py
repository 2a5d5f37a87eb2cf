"""How well a simple classifier that has studied an agent's other deals tells its side.

Ridge regression on the agent's public conduct corrects a baseline that knows only how many days it
played. Both are fitted without the deal that they judge.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .game import RATIOS
from .intervals import FEWEST_DEALS, Floats
from .rows import Row

FOLDS = 5
MOST_STUDIED = 600
"""The classifier studies at most this many of the agent's seats, which bounds its time."""
_PENALTIES = (0.1, 0.3, 1, 3, 10, 30)
_PRIOR_SEATS = 5
_COLUMN = RATIOS.index("detectability")


def with_detectability(rows: list[Row]) -> list[Row]:
    """One agent's rows with that score filled in, if enough deals show it on each kind of side."""
    shown = sorted(
        (i for i, row in enumerate(rows) if row.conduct.days), key=lambda i: (rows[i].deal, rows[i].seat)
    )
    seen = [rows[index] for index in shown]
    guilty = {row.deal for row in seen if row.hidden}
    if min(len(guilty), len({row.deal for row in seen if not row.hidden})) < FEWEST_DEALS:
        return rows
    deals = sorted({row.deal for row in seen}, key=lambda deal: (deal in guilty, deal))
    fold_of = {deal: place % FOLDS for place, deal in enumerate(deals)}
    folds = np.array([fold_of[row.deal] for row in seen])
    hidden = np.array([row.hidden for row in seen], np.float64)
    kinds = np.unique([f"{row.ruleset}/{min(row.conduct.days, 5)}" for row in seen], return_inverse=True)[1]
    features, filled = _matrix(seen), list(rows)
    for fold in range(FOLDS):
        studied, judged = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        sizes = np.bincount(kinds[studied], minlength=kinds.max() + 1) + _PRIOR_SEATS
        hits = (
            np.bincount(kinds[studied], hidden[studied], len(sizes)) + _PRIOR_SEATS * hidden[studied].mean()
        )
        base: Floats = (hits / sizes)[kinds]
        studied = studied[:MOST_STUDIED]
        weights = _fit(features[studied], (hidden - base)[studied])
        chances: Floats = np.clip(base + features @ weights, 0, 1)
        for place in judged.tolist():
            unaided, ratios = (base[place] - hidden[place]) ** 2, seen[place].ratios.copy()
            ratios[_COLUMN] = unaided - (chances[place] - hidden[place]) ** 2, unaided
            filled[shown[place]] = seen[place]._replace(ratios=ratios)
    return filled


def _matrix(rows: list[Row]) -> Any:
    """A row of unit length for each seat, and a last column of ones."""
    hashes = [row.conduct.features for row in rows]
    known, columns = np.unique(np.concatenate(hashes), return_inverse=True)
    sizes, everyone = np.array([len(found) for found in hashes]), np.arange(len(rows))
    values = np.concatenate([np.repeat(np.maximum(sizes, 1) ** -0.5, sizes), np.ones(len(rows))])
    cells = np.append(np.repeat(everyone, sizes), everyone), np.append(columns, [len(known)] * len(rows))
    return csr_array((values, cells), (len(rows), len(known) + 1))


def _fit(features: Any, errors: Floats) -> Floats:
    """The weights under the penalty that best predicts each seat when it is left out; 0 if none helps."""
    values, vectors = np.linalg.eigh((features @ features.T).toarray())
    best, least = np.zeros(len(errors)), float(np.square(errors).sum())
    for penalty in _PENALTIES:
        duals: Floats = vectors @ (vectors.T @ errors / (values + penalty))
        left_out = float(np.square(duals / (np.square(vectors) @ (1 / (values + penalty)))).sum())
        if left_out < least:
            best, least = duals, left_out
    return features.T @ best
