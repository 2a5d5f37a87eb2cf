"""The ratings of version 1, where they differ from the present ones. None stands for no advice."""

from ....rules.core import Ability
from ...heuristic.advice import advice_on
from ...heuristic.advice.kinds import Worth
from . import others, polish

_CHANGED = {**others.CHANGED, "PL": polish.CHANGED, "PS": polish.CHANGED}


def worth_of(ability: Ability) -> Worth | None:
    changed = _CHANGED.get(ability.rule.partition("-")[0])
    if ability.worth or changed is None:
        return ability.worth
    return changed.get(ability.id, advice_on(ability.rule).worth.get(ability.id))
