import random
from math import comb, sqrt

import pytest

from features.compare.statistics import bootstrap_interval, compare_pairs, sign_test


def test_wins_draws_and_losses_are_counted_by_pair():
    paired = compare_pairs([1, 0.1 + 0.2, 0, 1], [0, 0.3, 0.5, 0])
    assert (paired.wins, paired.draws, paired.losses, paired.difference) == (2, 1, 1, 0.375)


@pytest.mark.parametrize("scores", [[], [1], [0.2, 0.9, 0.4]])
def test_equal_scores_are_no_clear_difference(scores):
    paired = compare_pairs(scores, scores)
    assert (paired.low, paired.high, paired.p_value, paired.verdict) == (0, 0, 1, "no clear difference")


@pytest.mark.parametrize(
    ("wins", "verdict"), [(1, "no clear difference"), (5, "no clear difference"), (6, "better")]
)
def test_a_few_wins_prove_nothing_even_with_no_losses(wins, verdict):
    assert compare_pairs([1] * wins, [0] * wins).verdict == verdict


def test_many_tiny_wins_and_a_few_great_losses_are_not_better():
    assert compare_pairs([0.51] * 20 + [0] * 3, [0.5] * 23).verdict != "better"


def test_a_small_steady_gain_shows_through_a_wide_spread_because_it_is_paired():
    chance = random.Random(0)
    before = [chance.random() for _ in range(30)]
    after = [score + chance.uniform(0, 0.02) for score in before]
    assert (compare_pairs(after, before).verdict, compare_pairs(before, after).verdict) == ("better", "worse")
    assert compare_pairs(after[::-1], before[::-1]) == compare_pairs(after, before)


def test_the_interval_agrees_with_the_normal_one_on_a_large_sample():
    half = 1.96 * sqrt(0.3 * 0.7 / 400)
    assert bootstrap_interval([1] * 120 + [0] * 280) == pytest.approx((0.3 - half, 0.3 + half), abs=0.005)


def test_chance_alone_is_rarely_called_a_difference():
    chance = random.Random(0)
    trials = ([[float(chance.random() < 0.3) for _ in range(25)] for _ in "ab"] for _ in range(100))
    assert sum(compare_pairs(a, b).verdict != "no clear difference" for a, b in trials) <= 5


def test_the_sign_test_is_the_binomial_tail_at_any_size():
    assert sign_test(9, 3) == sign_test(3, 9) == 2 * sum(comb(12, k) for k in range(4)) / 2**12
    assert sign_test(5100, 4900) == pytest.approx(0.0466, abs=0.001)


def test_lists_of_different_lengths_are_refused():
    with pytest.raises(ValueError, match="shorter"):
        compare_pairs([1, 2], [1])
