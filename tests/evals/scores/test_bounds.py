import pytest
from scipy.stats import binomtest

from mafiazoo.evals.scores.bootstrap import with_doubt


@pytest.mark.parametrize("wins", [0, 10])
def test_an_unbroken_run_of_results_still_leaves_doubt(wins):
    rate = with_doubt(dict.fromkeys(("value", "low", "high"), wins / 10), 10)
    assert (rate["low"], rate["high"]) == pytest.approx(tuple(binomtest(wins, 10).proportion_ci()), abs=1e-5)


def test_any_other_rate_keeps_its_bootstrap_interval():
    rate = {"value": 0.5, "low": 0.2, "high": 0.8}
    assert with_doubt(rate, 10) == rate
