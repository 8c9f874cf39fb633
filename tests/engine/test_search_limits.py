import math

import numpy as np
import pytest

from lemmacheck import always, claim
from lemmacheck.domains import integers


def state_with_loop(n):
    total = 0.0
    for _ in range(n):
        total += 0.5
    return always(total) <= n


@pytest.mark.parametrize(
    ("tested_claim", "max_limit"),
    [
        (claim("overflow", n=integers(1, None))(lambda n: always(np.arange(n).sum()) <= float(n) ** n), 2**17),
        (claim("factorial", n=integers(1, None))(lambda n: always(math.factorial(n)) >= n), 2**13),
        (
            claim("comb", n=integers(1, None), k=integers(0, lambda n: n))(lambda n, k: always(math.comb(n, k)) >= 1),
            2**18,
        ),
        (claim("loop", n=integers(1, None), cost=lambda n: n)(state_with_loop), 2**13),
    ],
    ids=lambda value: getattr(value, "id", None),
)
def test_the_search_stops_before_a_call_is_slow(make_evaluator, tested_claim, max_limit):
    assert 2**10 <= make_evaluator(tested_claim).profile.search_limits["n"] <= max_limit
