"""Intervals and ties, on planted numbers. benchmarks/intervals.py measures them on played games."""

from itertools import product
from math import comb

import numpy as np
import pytest
from scipy.stats import binomtest, multinomial, ttest_1samp, ttest_ind

from mafiazoo.evals.scores.intervals import Sample, clear_differences, ratio


def mean_of(values, scale="open"):
    return ratio(np.array(values, float), np.ones(len(values)), scale)


def lead(deals, first, second):
    """The difference in win rate, where so many deals are won by the first agent alone, and by the second."""
    one, other = [1] * first + [0] * (deals - first), [0] * (deals - second) + [1] * second
    return Sample.sum([(1, mean_of(one, "share")), (-1, mean_of(other, "share"))])


def bounds(sample):
    return sample.estimate()["low"], sample.estimate()["high"]


@pytest.mark.parametrize("wins", [0, 3, 10])
def test_a_win_rate_gets_wilsons_interval(wins):
    expected = binomtest(wins, 10).proportion_ci(method="wilson")
    assert bounds(mean_of([1] * wins + [0] * (10 - wins), "share")) == pytest.approx(
        tuple(expected), abs=1e-5
    )


def test_a_mean_without_skew_gets_students_interval():
    values = [1, 2, 4, 6, 7, 4]
    assert bounds(mean_of(values)) == pytest.approx(
        tuple(ttest_1samp(values, 0).confidence_interval()), abs=1e-4
    )


@pytest.mark.parametrize("scale", ["share", "points", "open"])
@pytest.mark.parametrize("deals", [1, 4])
def test_no_interval_is_given_below_five_deals(scale, deals):
    assert bounds(mean_of([1, 0, 1, 0][:deals], scale)) == (None, None)


@pytest.mark.parametrize("deals", [10, 30, 500])
def test_deals_that_all_agree_leave_room_for_one_that_does_not(deals):
    assert mean_of([0.3] * deals, "points").interval() == pytest.approx(
        (0.3 - 2 / deals, 0.3 + 2 / deals), abs=1e-4
    )
    assert bounds(mean_of([0.3] * deals)) == bounds(mean_of([0] * deals, "points")) == (None, None)


@pytest.mark.parametrize("scale", ["ballots", "points", "open"])
@pytest.mark.parametrize("apart", [0, 4, 5])
def test_two_agents_that_did_alike_in_all_but_four_deals_have_no_interval(scale, apart):
    one = np.random.default_rng(0).normal(size=40)
    other = one + (np.arange(40) < apart)
    difference = Sample.sum([(1, mean_of(one, scale)), (-1, mean_of(other, scale))])
    assert (difference.interval() is None) == (apart < 5)


def test_a_constant_lead_is_a_difference_even_without_an_interval():
    assert mean_of([1] * 30).differs(0.05) and mean_of([1] * 8, "points").differs(0.05)
    assert not mean_of([0] * 30).differs(0.05) and not mean_of([0.1] * 8, "points").differs(0.05)


@pytest.mark.parametrize("deals", [5, 9, 10, 19, 20])
def test_a_score_that_moves_in_coarse_steps_has_no_interval_and_is_still_ranked(deals):
    ballots, points = (mean_of([0.5] + [1] * (deals - 1), scale) for scale in ("ballots", "points"))
    for sample, fewest in (lead(deals, deals - 1, 0), 20), (ballots, 20), (points, 10):
        assert (sample.interval() is None) == (deals < fewest)
        assert sample.differs(0.05) == (deals > 5)


def test_a_mean_over_runs_gets_welchs_interval_and_counts_a_shared_deal_once():
    first, second, ones = np.array([1.0, 2, 4, 6, 7, 4]), np.array([0.0, 3, 4, 5, 8, 4]), np.ones(6)
    apart = [
        ratio(np.r_[first, 0 * ones], np.r_[ones, 0 * ones], "open"),
        ratio(np.r_[0 * ones, second], np.r_[0 * ones, ones], "open"),
    ]
    welch = ttest_ind(first / 2, -second / 2, equal_var=False).confidence_interval()
    assert Sample.mean(apart).interval() == pytest.approx(tuple(welch))
    assert Sample.mean(apart).deals == 12
    shared = Sample.mean([mean_of(first), mean_of(first)])
    assert shared.interval() == pytest.approx(mean_of(first).interval()) and shared.deals == 6


@pytest.mark.parametrize("deals", [5, 7, 12, 40])
@pytest.mark.parametrize("shape", ["even", "skewed"])
def test_intervals_cover_a_planted_ratio_at_every_size(deals, shape):
    rng, covered = np.random.default_rng(deals), 0
    for _ in range(500):
        below = rng.uniform(2, 9, deals)
        noise = rng.normal(size=deals) if shape == "even" else 1 - rng.gamma(2, 0.5, deals)
        low, high = ratio(below * (0.2 + 0.5 * noise), below, "points").interval()
        covered += low <= 0.2 <= high
    assert 0.9 <= covered / 500 <= 0.98


@pytest.mark.parametrize("deals", [20, 30, 50])
def test_a_difference_of_win_rates_is_covered_however_seldom_the_agents_differ(deals):
    """Exactly, over every number of deals that only the first agent wins, and only the second."""
    counts = np.array([(first, second) for first in range(deals + 1) for second in range(deals + 1 - first)])
    low, high = np.array([lead(deals, first, second).interval() for first, second in counts]).T
    outcomes = np.c_[counts, deals - counts.sum(1)]
    for first, second in ((0.02, 0), (0.05, 0.01), (0.15, 0.03), (0.2, 0.2), (0.3, 0.1), (0.5, 0.2)):
        chances = multinomial.pmf(outcomes, deals, [first, second, 1 - first - second])
        covered = chances[(low <= first - second) & (first - second <= high)].sum()
        # Where they differ in under four deals, any interval that holds 90% holds nearly always.
        assert covered >= 0.9 and (covered <= 0.98 or (first + second) * deals < 4)


@pytest.mark.parametrize("deals", [6, 7, 10])
@pytest.mark.parametrize("miss", [0.05, 0.05 / 6])
def test_two_equal_agents_seldom_differ_in_a_few_wins(deals, miss):
    """Exactly, over every outcome of two agents who each win half of their games."""
    wrong = 0
    for first, second in product(range(deals + 1), repeat=2):
        if (neither := deals - first - second) >= 0:
            chance = comb(deals, first) * comb(deals - first, second) * 2**neither / 4**deals
            wrong += chance * lead(deals, first, second).differs(miss)
    assert wrong < miss + 0.01


def test_among_many_equal_agents_few_studies_find_any_difference():
    rng, corrected, uncorrected = np.random.default_rng(0), 0, 0
    for _ in range(100):
        agents = [mean_of(rng.normal(size=30)) for _ in range(6)]
        pairs = [Sample.sum([(1, a), (-1, b)]) for n, a in enumerate(agents) for b in agents[:n]]
        corrected += any(clear_differences(pairs))
        uncorrected += any(pair.differs(0.05) for pair in pairs)
    assert corrected <= 8 and uncorrected >= 20


def test_a_clear_difference_makes_room_for_the_next():
    noise = np.random.default_rng(0).normal(size=40)
    noise = np.concatenate([noise, -noise]) / noise.std() / 0.9
    slight = mean_of(noise + 2.1 * mean_of(noise).error)
    assert clear_differences([slight, mean_of(noise)]) == [False, False]
    assert clear_differences([slight, mean_of(noise + 5)]) == [True, True]
