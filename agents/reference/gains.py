"""What a speech would gain a hidden side, if the table listens as `reference` does."""

from collections.abc import Sequence

import numpy as np

from ...rules import Act
from .choosing import Features
from .deals import Deals, Floats
from .mind import Mind


def error(deals: Deals, teams: Floats, living: Sequence[int], hidden: Floats) -> Floats:
    """How wrong the honest players in play are about the others, for each row of chances of the teams.

    It is the mean Brier score of listeners who know the table's beliefs and their own innocence, and
    1 where each is as wrong as a coin. `hidden` is each seat's true chance of being on a hidden side.
    """
    in_play = np.zeros(len(hidden))
    in_play[list(living)] = 1
    innocent = 1 - deals.teams
    joint = (teams[:, None, :] * innocent.T) @ deals.teams
    beliefs = joint / np.maximum(teams @ innocent, 1e-12)[:, :, None]
    counted = np.outer(in_play * (1 - hidden), in_play) * (1 - np.eye(len(hidden)))
    return 4 * ((beliefs - hidden) ** 2 * counted).sum(axis=(1, 2)) / max(counted.sum(), 1e-12)


def gains(mind: Mind, speeches: Sequence[Sequence[Act]]) -> list[Features]:
    """How much better for the seat's side each speech would leave the table's beliefs than the first one."""
    deals, living = mind.deals, list(mind.table.living)
    teams, hidden = mind.table.foresee(mind.seat, speeches), mind.weights() @ deals.hidden
    chances, friends = (teams @ deals.teams)[:, living], hidden[living]
    odds = np.exp(10 * chances)
    danger = odds @ friends / odds.sum(axis=1)
    rated = np.array([-4 * danger, -8 * chances @ friends, 8 * error(deals, teams, living, hidden)]).T
    return [dict(zip(("safety", "trust", "error"), row, strict=True)) for row in (rated - rated[0]).tolist()]
