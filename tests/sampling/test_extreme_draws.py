"""Random pointwise claims that only draws from a far tail violate."""

import numpy as np
import pytest

from lemmacheck import always, check, claim
from lemmacheck.domains import integers
from lemmacheck.engine.audit import replay_point
from lemmacheck.plan import run_plan
from lemmacheck.result import Status, Verdict
from lemmacheck.settings import Settings

WEIGHTS = np.cos(np.arange(50) ** 2)
FALSE_RELATIONS = {
    "a normal tail": lambda rng, size, n: always(rng.normal(size=size)) <= n / 4,
    "a tiny probability": lambda rng, size, n: always(1.0 * (rng.random(size) < 2.0**-n)) <= 0.5,
    "all heads": lambda rng, size, n: always(rng.integers(0, 2, (size, n)).sum(axis=1)) <= n - 1,
    "a pattern": lambda rng, size, n: (
        always(rng.choice([-1, 1], (size, n)) @ WEIGHTS[:n]) <= 0.95 * np.abs(WEIGHTS[:n]).sum()
    ),
    "one replicate per call": lambda rng, n: always(rng.normal()) <= 7,
}


@pytest.mark.parametrize("name", FALSE_RELATIONS)
def test_an_unlikely_violation_is_found_and_replays(name):
    false_claim = claim("unlikely", n=integers(45, 50))(FALSE_RELATIONS[name])
    result = check(false_claim)
    assert result.verdict == Verdict.FAIL
    for witness in (result.worst, result.simplest):
        replayed = run_plan(replay_point(false_claim, Settings(), witness), false_claim)
        assert (replayed.status, replayed.left) == (Status.VIOLATED, witness.left)


@pytest.mark.parametrize(
    "relation",
    [
        lambda rng, size: always(np.linalg.matrix_rank(rng.random((size, 3, 2)))) == 2,
        lambda rng, size: (
            always(np.log(1 / (1 + np.exp(-(x := rng.normal(0, 2, size)))) / (1 - 1 / (1 + np.exp(-x))))) == x
        ),
        lambda rng, size: always(1.0 * (rng.random(size) == rng.random(size))) <= 0,
        lambda rng, size: always(np.log(np.exp(x := rng.normal(0, 30, (size, 3))).sum(axis=1))) >= x.max(axis=1),
    ],
)
def test_floating_point_in_a_far_tail_violates_nothing(relation):
    assert check(claim("true")(relation)).verdict == Verdict.PASS
