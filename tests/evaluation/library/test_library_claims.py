"""Library calls reach their exact implementations from the source of a claim."""

import numpy as np
import pytest
from scipy import linalg, special, stats

from lemmacheck import always, claim
from lemmacheck.domains import reals
from lemmacheck.pointwise.certification import compare_exactly

SHIFTED_NORMAL = stats.norm(1, 2)
FUNCTIONS = [
    lambda x: np.linalg.eigh(np.array([[2, x], [x, 1]])).eigenvalues[-1],
    lambda x: np.linalg.norm(np.linalg.inv([[1, x], [0, 3]]), np.inf),
    lambda x: np.linalg.matrix_rank(np.outer([1, x], [x, 2])),
    lambda x: np.trace(linalg.expm(x * np.ones((2, 2)))),
    lambda x: np.abs(np.roots([1, x, 1, 2])).max(),
    lambda x: special.softmax(np.array([x, 1, 2]))[0] + special.comb(10, 3, exact=True),
    lambda x: stats.binom.pmf(np.arange(4), 9, x).sum(),
    lambda x: stats.norm(0, x).cdf(1) + stats.t(df=3).ppf(x),
    lambda x: SHIFTED_NORMAL.sf(x),
    lambda x: stats.entropy([x, 1 - x], base=2),
]


@pytest.mark.parametrize("function", FUNCTIONS)
def test_a_claim_is_certified_through_library_calls(function, make_evaluator):
    @claim("library-call", x=reals(0.1, 0.9))
    def bound_is_zero(x):
        return always(function(x)) <= 0

    comparison = compare_exactly(make_evaluator(bound_is_zero), {"x": 0.25})
    assert comparison.is_violation
    assert comparison.is_certified
    assert float(comparison.small) == pytest.approx(function(0.25))
