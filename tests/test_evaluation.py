import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from kindof.evaluation.bootstrap import interval, p_value, resampled
from kindof.evaluation.grid import mark_tuned
from kindof.evaluation.metrics import average_precision, summary
from kindof.evaluation.suite.tasks import (
    DRAWS,
    FITTED_SHARE,
    graded_correlation,
    preferred_direction,
    thresholded_accuracy,
)

NAN = float("nan")
RANKINGS = st.lists(
    st.tuples(st.sampled_from([0.0, 1.0, 2.5, -3.0, NAN]), st.booleans()), min_size=1, max_size=40
)


def metrics(scores, positive, k=100, weights=None):
    return [
        values[0]
        for values in average_precision(np.array(scores, float), np.array(positive, bool), weights, k)
    ]


def test_average_precision_worked_out_on_paper():
    assert metrics([4, 3, 2, 1], [1, 0, 1, 0]) == pytest.approx([(1 + 2 / 3) / 2, (1 + 2 / 3) / 2, 1 / 2])
    assert metrics([4, 3, 2, 1], [1, 0, 0, 1], k=2) == pytest.approx([1, (1 + 2 / 4) / 2, 1 / 2])
    assert metrics([4, 3, 2], [0, 0, 1], k=2) == pytest.approx([0, 1 / 3, 0])


def test_a_tie_across_rank_k_enters_with_the_share_that_fits():
    # Two of four tied places fit, so one of their two hits does, at a precision of 2/3.
    assert metrics([9, 5, 5, 5, 5], [1, 1, 1, 0, 0], k=3) == pytest.approx(
        [(1 + 2 / 3) / 2, (1 + 2 * 3 / 5) / 3, 2 / 3]
    )


def test_a_pair_without_a_score_ranks_last_and_stays_in():
    found = summary(np.array([NAN, -5, 2]), np.array([True, False, True]))
    assert [found[name] for name in ("ap_at_all", "coverage", "chance")] == pytest.approx(
        [(1 + 2 / 3) / 2, 2 / 3, 2 / 3]
    )


@given(RANKINGS.filter(lambda rows: any(label for _, label in rows)), st.randoms())
def test_ap_is_scikit_learns_in_any_row_order(rows, draw):
    scores, positive = zip(*rows, strict=True)
    found = metrics(scores, positive, k=5)
    assert found[1] == pytest.approx(average_precision_score(positive, np.nan_to_num(scores, nan=-9)))
    assert metrics(*zip(*draw.sample(rows, len(rows)), strict=True), k=5) == found


@given(RANKINGS, st.integers(0, 99))
def test_a_weight_is_a_repeated_row(rows, seed):
    scores, positive = map(np.array, zip(*rows, strict=True))
    weights = np.random.default_rng(seed).integers(1, 4, len(rows))
    expected = metrics(scores.repeat(weights), positive.repeat(weights), k=5)
    np.testing.assert_allclose(metrics(scores, positive, 5, weights[None]), expected)


def test_the_bootstrap_tells_a_better_ranking_from_an_equal_one():
    draw = np.random.default_rng(0)
    positive = draw.random(400) < 0.5
    good, poor = positive + draw.normal(0, 0.5, 400), draw.random(400)
    first, second, same = resampled([good, poor, good], positive, np.arange(400), 199, 0)[:, 1]
    low, high = interval(first)
    assert low < metrics(good, positive)[1] < high < low + 0.15
    assert (p_value(first, second), p_value(first, same)) == (0.01, 1)


def test_the_bootstrap_draws_concepts_so_repeating_their_pairs_adds_no_certainty():
    draw = np.random.default_rng(0)
    positive, scores, x = draw.random(60) < 0.5, draw.random(60), np.arange(60)
    once = resampled([scores], positive, x, 99, 0)[0, 1]
    np.testing.assert_allclose(
        resampled([scores.repeat(9)], positive.repeat(9), x.repeat(9), 99, 0)[0, 1], once
    )
    assert once.std() > 0.03


def test_hyper_parameters_are_chosen_on_val_only():
    grid = pd.DataFrame(
        {
            "split": ["val", "val", "test", "test"],
            "params": ["a", "b", "a", "b"],
            "ap_at_all": [0.1, 0.2, 0.9, 0.3],
        }
    )
    same = dict.fromkeys(["dataset", "versus", "measure", "context", "weighting"], "x")
    tuned = mark_tuned(grid.assign(ap_at_100=1 - grid["ap_at_all"], **same))
    assert tuned["tuned_for_ap_at_all"].tolist() == [False, True, False, True]
    assert tuned["tuned_for_ap_at_100"].tolist() == [True, False, True, False]


def test_the_tasks_of_the_2018_benchmark():
    assert preferred_direction(np.array([2, 1, 1, NAN]), np.array([1, 1, 2, 0])) == 1 / 4
    assert graded_correlation(
        np.array([1, NAN, 9]), np.array([1, 2, 3]), np.array([4, 5, NAN, 6])
    ) == pytest.approx(1)
    gold = np.tile([1, 0, -1], 400)
    assert thresholded_accuracy(
        np.abs(gold).astype(float), np.where(gold < 0, -1, 1), gold, 0
    ) == pytest.approx(1, abs=0.01)


@given(st.lists(st.tuples(st.sampled_from([0, 1, 2, NAN]), st.sampled_from([1, -1]), st.integers(-1, 1))))
@settings(max_examples=25)
def test_each_draw_takes_the_lowest_of_its_best_thresholds(rows):
    strength, direction, gold = np.array(rows * 12, float).reshape(-1, 3).T
    found = thresholded_accuracy(strength, direction, gold, seed=3)
    strength, direction, gold = (column[~np.isnan(strength)] for column in (strength, direction, gold))
    accuracies = []
    for fitted in np.random.default_rng(3).random((DRAWS, len(gold))) < FITTED_SHARE:
        right = {at: ((strength >= at) == (gold != 0))[fitted].sum() for at in np.unique(strength[fitted])}
        if right:
            accuracies.append(np.mean((direction * (strength >= max(right, key=right.get)) == gold)[~fitted]))
    assert found == pytest.approx(np.mean(accuracies) if accuracies else NAN, nan_ok=True)
