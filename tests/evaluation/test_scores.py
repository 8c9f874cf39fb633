import math
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lemmacheck.evaluation.scoring import compute_scores
from lemmacheck.scores import Score, ScoreArray, ScoreStatus

SCORES = st.sampled_from([-700.0, -1.0, 0.0, 0.5]).map(Score) | st.sampled_from(list(ScoreStatus)[1:]).map(
    Score.from_status
)
SCORE_LISTS = st.lists(SCORES, min_size=1, max_size=8)


def to_score_array(scores):
    return ScoreArray(np.array([score.value for score in scores]), np.array([score.status for score in scores]))


@pytest.mark.parametrize(
    ("small", "large", "status", "is_violation"),
    [
        (1.0, 2.0, ScoreStatus.INFORMATIVE, False),
        (2.0, 1.0, ScoreStatus.INFORMATIVE, True),
        (-1e308, 0.0, ScoreStatus.INFORMATIVE, False),
        (math.inf, 1.0, ScoreStatus.INFORMATIVE, True),
        (0.0, 0.0, ScoreStatus.BOTH_ZERO, False),
        (1.0, math.inf, ScoreStatus.TRIVIAL, False),
        (-math.inf, 1.0, ScoreStatus.TRIVIAL, False),
        (math.nan, 1.0, ScoreStatus.UNRELIABLE, False),
        (math.nan, math.inf, ScoreStatus.UNRELIABLE, False),
    ],
)
def test_the_status_of_a_pair_of_sides(small, large, status, is_violation):
    with np.errstate(all="ignore"):
        scalar = compute_scores(small, large).get_score(0)
        in_array = compute_scores(np.array([1.0, small]), np.array([3.0, large])).get_score(1)
    assert scalar == in_array
    assert (scalar.status, scalar.is_violation) == (status, is_violation)


def test_any_value_ranks_above_every_status():
    statuses = [ScoreStatus.EXCLUDED, ScoreStatus.UNRELIABLE, ScoreStatus.TRIVIAL, ScoreStatus.BOTH_ZERO]
    ascending = [*map(Score.from_status, statuses), Score(-1e300), Score(0.1)]
    assert all(lower < higher for lower, higher in pairwise(ascending))


@given(SCORE_LISTS)
def test_an_array_ranks_like_a_list(scores):
    array, indices = to_score_array(scores), range(len(scores))
    assert array.argsort_descending().tolist() == sorted(indices, key=scores.__getitem__, reverse=True)
    assert array.argmax() == max(indices, key=scores.__getitem__)


@given(st.lists(st.tuples(SCORES, SCORES), min_size=1, max_size=8))
def test_arrays_compare_like_their_entries(pairs):
    first, second = map(to_score_array, zip(*pairs, strict=True))
    assert (first < second).tolist() == [a < b for a, b in pairs]
    assert [first.maximum(second).get_score(index) for index in range(len(pairs))] == list(map(max, pairs))
