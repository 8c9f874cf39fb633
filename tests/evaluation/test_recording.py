import numba
import numpy as np
import pytest

from lemmacheck import P, claim
from lemmacheck.errors import NotANumberError
from lemmacheck.evaluation.backends.base import Arguments
from lemmacheck.evaluation.backends.recording import RecordingBackend
from lemmacheck.evaluation.faults import create_fault

SIZE = 50


def record_call(statement, **values):
    with np.errstate(all="ignore"):
        return next(RecordingBackend(statement).evaluate_batch([Arguments(values, np.random.default_rng(0), SIZE)]))


def record_event(create_event):
    """Return the outcome of a claim on the probability of `create_event` of a normal matrix, and that matrix."""
    statement = claim("event")(lambda rng, size: P(create_event(rng.standard_normal((size, 3)))) <= 1)
    return record_call(statement), np.random.default_rng(0).standard_normal((SIZE, 3))


def accumulate_union(z):
    has_crossed = np.zeros(len(z), bool)
    for column in z.T:
        has_crossed |= column >= 1
    return has_crossed


@pytest.mark.parametrize(
    ("create_event", "compute_expected"),
    [
        (lambda z: z[:, 0] >= 1, lambda z: z[:, 0] - 1),
        (lambda z: ~(z[:, 0] < z[:, 1]), lambda z: z[:, 0] - z[:, 1]),
        (lambda z: (z[:, 0] > 0) & (z[:, 1] < 1), lambda z: np.minimum(z[:, 0], 1 - z[:, 1])),
        (lambda z: np.logical_or(z[:, 0] > 0, z[:, 1] < -1), lambda z: np.maximum(z[:, 0], -1 - z[:, 1])),
        (lambda z: (z <= 1).all(axis=1), lambda z: 1 - z.max(axis=1)),
        (lambda z: np.any(z > 1, 1), lambda z: z.max(axis=1) - 1),
        (accumulate_union, lambda z: z.max(axis=1) - 1),
    ],
)
def test_the_margin_follows_the_event(create_event, compute_expected):
    outcome, z = record_event(create_event)
    event = outcome.get_relation().left.samples
    np.testing.assert_array_equal(event, create_event(z))
    np.testing.assert_allclose(outcome.recording.compute_margin(event), compute_expected(z))


def test_an_event_that_was_modified_has_no_margin():
    def create_event(z):
        event = z[:, 0] > 0
        event[::2] = True
        return event

    outcome, _ = record_event(create_event)
    assert outcome.recording.compute_margin(outcome.get_relation().left.samples) is None


@pytest.mark.parametrize(
    ("create_event", "expected"),
    [
        (lambda z: (abs(z) / abs(z).sum(1, keepdims=True)).sum(1) <= 1, True),
        (lambda z: (abs(z) / abs(z).sum(1, keepdims=True)).sum(1) < 1, False),
        (lambda z: np.sqrt(abs(z[:, 0])) ** 2 == abs(z[:, 0]), True),
        (lambda z: 2 ** (60 + (z > -1).sum(1) * 2) > 0, True),
        (lambda z: np.prod(np.full(z.shape, 10**7 + 1) * 3, axis=1) > 2e22, True),
    ],
)
def test_ties_and_wraparound_do_not_decide_an_event(create_event, expected):
    outcome, z = record_event(create_event)
    assert not np.all(create_event(z) == expected)
    assert np.all(outcome.get_relation().left.samples == expected)


def test_a_nan_that_decides_an_event_is_an_error_at_its_origin():
    @claim("root")
    def check_root(rng, size):
        z = rng.standard_normal(size)
        root = np.sqrt(z)
        return P(root + 1 > 2) <= 0.5

    error = record_call(check_root).error
    assert isinstance(error, NotANumberError)
    assert create_fault(error, check_root).line == check_root.source.line + 3


@pytest.mark.parametrize(
    "function",
    [
        lambda rng, size: P(((z := rng.standard_normal(size)) > 0) & (np.log(z) > 0)) <= 1,
        lambda rng, size: P(np.where((z := rng.standard_normal(size)) > 0, np.log(z) > 0, True)) <= 1,
        lambda rng, size: P(np.log(z := rng.standard_normal(size)) > 0, given=z > 0) <= 1,
    ],
)
def test_a_masked_nan_is_no_error(function):
    assert record_call(claim("masked")(function)).get_relation() is not None


def test_code_that_cannot_run_rewritten_runs_as_written():
    @claim("compiled")
    def check_compiled(rng, size):
        return P(numba.njit(lambda x: x * 2)(rng.random(size)) > 1) <= 1

    outcome = record_call(check_compiled)
    np.testing.assert_array_equal(outcome.get_relation().left.samples, np.random.default_rng(0).random(SIZE) > 0.5)
    assert outcome.recording is None
