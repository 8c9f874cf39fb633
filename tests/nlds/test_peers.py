"""The benchmark is valid only if every implementation computes the same result."""

from importlib.util import find_spec

import numpy as np
import pytest

import nlds
from benchmarks.kernels import LEAKY, SMOOTH, Case, Implementation, Operation, prepare_call

PEERS = [
    peer
    for peer in Implementation
    if peer is not Implementation.NLDS and (peer is not Implementation.JAX or find_spec("jax"))
]


def run_implementations(case):
    call = case.make_call()
    return [prepare_call(implementation, *call)() for implementation in (Implementation.NLDS, *PEERS)]


@pytest.mark.parametrize(
    "operation", [Operation.SGD_RER, Operation.FORWARD_SGD, Operation.QUASI_NEWTON, Operation.GLMTRON]
)
def test_estimates_on_the_same_data_agree(operation):
    nlds_result, *peer_results = run_implementations(Case(operation, 3, 5, 60, SMOOTH))
    for estimates in peer_results:
        np.testing.assert_allclose(estimates, nlds_result, atol=1e-11)


@pytest.mark.parametrize(
    "case",
    [
        Case(Operation.SIMULATE, 3, 4000, 6, LEAKY, nlds.uniform(2)),
        Case(Operation.SIMULATE, 16, 1000, 3, SMOOTH, nlds.rademacher(2)),
        Case(Operation.ADVANCE, 3, 4000, 7, LEAKY, nlds.student_t(9, 2)),
        Case(Operation.ADVANCE, 16, 1000, 7, LEAKY, nlds.spikes(0.3, 2)),
        Case(Operation.COUPLED, 3, 4000, 6),
        Case(Operation.STREAMED_SGD_RER, 3, 4000, 60),
        Case(Operation.SGD_ER, 3, 4000, 60),
    ],
    ids=str,
)
def test_random_results_have_the_same_moments(case):
    def compute_features(result):
        parts = result if isinstance(result, tuple) else [result]
        flat = np.hstack([np.reshape(part, (case.size, -1)) for part in parts])
        return np.hstack([flat, flat**2, flat * np.roll(flat, case.d + 1, axis=1)])

    nlds_result, *peer_results = map(compute_features, run_implementations(case))
    for peer_result in peer_results:
        standard_error = np.sqrt((nlds_result.var(axis=0) + peer_result.var(axis=0)) / case.size)
        assert np.all(np.abs(nlds_result.mean(axis=0) - peer_result.mean(axis=0)) <= 5 * standard_error + 1e-12)
