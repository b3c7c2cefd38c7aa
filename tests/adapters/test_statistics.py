"""The statistics against values that are reached by other methods."""

import itertools
import math
import random
import statistics

import pytest

from heterodox.adapters.match.flags.run import read_flags
from heterodox.adapters.match.openings.book import RandomBook
from heterodox.adapters.match.results.standings import Standings
from heterodox.adapters.match.settings import Sprt
from heterodox.adapters.match.statistics import elo_of, estimate, log_likelihood_ratio, score_of, sprt_bounds

SPRT = Sprt(0, 10, 0.05, 0.05)


def test_elo_scale():
    assert [elo_of(score) for score in (0, 1 / 11, 0.5, 0.75, 1)] == pytest.approx(
        [-math.inf, -400, 0, 190.8485, math.inf]
    )


def test_estimate_worked_on_paper():
    # 100 pairs: the mean is 57.5 / 100, the mean square 39.375 / 100, and so the standard error 0.025125.
    found = estimate([5, 15, 35, 35, 10])
    assert (found.elo, found.low, found.high) == pytest.approx((52.51, 17.91, 88.18), abs=0.01)
    assert found.superiority == pytest.approx(0.99858, abs=1e-5)


@pytest.mark.parametrize("pairs", [[1, 0, 3, 2, 0], [40, 300, 500, 280, 30], [0, 0, 0, 1, 9]])
def test_estimate_against_the_standard_library(pairs):
    sample = [place / 4 for place, count in enumerate(pairs) for _ in range(count)]
    mean = statistics.NormalDist(statistics.fmean(sample), statistics.pstdev(sample) / math.sqrt(len(sample)))
    found = estimate(pairs)
    assert (score_of(found.low), found.superiority) == pytest.approx((mean.inv_cdf(0.025), 1 - mean.cdf(0.5)))


def test_too_few_results():
    assert estimate([0] * 5) is None
    assert estimate([0, 0, 4, 0, 0])[:4] == (0, -math.inf, math.inf, 0.5)
    assert log_likelihood_ratio([0] * 5, SPRT) == 0


def test_one_won_pair_is_no_certainty():
    found = [estimate(pairs).superiority for pairs in ([0, 0, 0, 0, 1], [0, 0, 0, 4, 0], [9, 0, 0, 0, 0])]
    assert found == pytest.approx([statistics.NormalDist().cdf(deviations) for deviations in (1, 2, -3)])


def test_with_two_outcomes_the_ratio_is_walds():
    p = score_of(10)
    assert sprt_bounds(SPRT) == pytest.approx((-math.log(19), math.log(19)))
    walds = 70 * math.log(p / 0.5) + 50 * math.log((1 - p) / 0.5)
    assert log_likelihood_ratio([50, 0, 0, 0, 70], SPRT) == pytest.approx(walds, abs=1e-3)


def test_with_many_pairs_the_ratio_is_the_normal_one():
    pairs, p = [500, 2400, 4000, 2550, 550], score_of(10)
    sample = [place / 4 for place, count in enumerate(pairs) for _ in range(count)]
    normal = len(sample) * (p - 0.5) * (2 * statistics.fmean(sample) - p - 0.5) / (2 * statistics.pvariance(sample))
    assert log_likelihood_ratio(pairs, SPRT) == pytest.approx(normal, rel=0.01)


@pytest.mark.parametrize(("elo", "wrong"), [(0, 1), (100, -1)])
def test_the_sequential_test_keeps_its_error_rates(elo, wrong):
    rng, sprt, errors = random.Random(1), Sprt(0, 100, 0.1, 0.1), 0
    for _ in range(200):
        pairs = [0] * 5
        while abs(ratio := log_likelihood_ratio(pairs, sprt)) < math.log(9):
            pairs[sum(rng.random() < score_of(elo) for _ in range(4))] += 1
        errors += ratio * wrong > 0
    assert 4 <= errors <= 30


def test_standings_pair_games_that_end_in_any_order():
    match = read_flags(["-each", "depth=1", "-games", "5"]).match
    results = {1: "1-0", 2: "1/2-1/2", 3: "0-1", 4: "1-0", 5: "1-0"}
    for order in itertools.permutations(results):
        standings = Standings(match, RandomBook(match))
        for number in order:
            standings.add(match.game(number), results[number], "normal", f"\n\n1. a3 {results[number]}")
        first, second = standings.summary()["engines"]
        assert (first["pentanomial"], second["pentanomial"]) == ([1, 0, 0, 1, 0], [0, 1, 0, 0, 1])
        assert first["white"] == {"wins": 2, "draws": 0, "losses": 1, "score": 2 / 3}


@pytest.mark.parametrize("counts", [[500, 2400, 4000, 2550, 550], [3000, 14000, 3150]])
def test_with_many_results_the_normalized_ratio_is_the_normal_one(counts):
    sample = [place / (len(counts) - 1) for place, count in enumerate(counts) for _ in range(count)]
    lead = (statistics.fmean(sample) - 0.5) / statistics.pstdev(sample)
    bound = 5 * math.log(10) / 800 * math.sqrt(2 if len(counts) == 5 else 1)
    normal = len(sample) * bound * (2 * lead - bound) / 2
    assert log_likelihood_ratio(counts, Sprt(0, 5, 0.05, 0.05, "normalized")) == pytest.approx(normal, rel=0.01)


def test_the_normalized_ratio_against_a_search_of_all_distributions():
    counts, lead = [7, 12, 11], 100 * math.log(10) / 800

    def likeliest(lead):
        best = -math.inf
        for step in range(1, 2000):
            decisive = step / 2000
            margin = lead * math.sqrt(decisive / (1 + lead**2))  # wins less losses, for that lead
            shares = (decisive - margin) / 2, 1 - decisive, (decisive + margin) / 2
            if min(shares) > 0:
                best = max(best, sum(n * math.log(share) for n, share in zip(counts, shares, strict=True)))
        return best

    found = log_likelihood_ratio(counts, Sprt(0, 100, 0.05, 0.05, "normalized"))
    assert found == pytest.approx(likeliest(lead) - likeliest(0), abs=1e-4)


def test_the_normalized_ratio_is_finite_in_every_corner():
    for counts in filter(any, itertools.product((0, 50), repeat=5)):
        for bounds in ((0, 5), (-999, 999)):
            assert math.isfinite(log_likelihood_ratio(counts, Sprt(*bounds, 0.05, 0.05, "normalized")))
