import runpy
from pathlib import Path
from unittest import mock

import numpy as np
import pytest

from lemmacheck.evaluation.exact import library
from lemmacheck.evaluation.exact.context import use_exact_context
from lemmacheck.evaluation.exact.conversion import to_claim_value
from lemmacheck.evaluation.exact.library.lookup import find_implementation
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import IMPLEMENTATIONS
from lemmacheck.evaluation.exact.scalars import to_ball

PRECISION = 192
MAX_OPERATION_COUNT = 10**7


def evaluate_exactly(function, *arguments, **options):
    with use_exact_context(PRECISION, MAX_OPERATION_COUNT):
        return to_claim_value(find_implementation(function)(*arguments, **options))


def assert_close(actual, expected, rtol, atol):
    if isinstance(expected, tuple):
        assert getattr(actual, "_fields", None) == getattr(expected, "_fields", None) or type(expected) is tuple
        for actual_item, expected_item in zip(actual, expected, strict=True):
            assert_close(actual_item, expected_item, rtol, atol)
        return
    actual = np.asarray(actual)
    assert actual.shape == np.shape(expected)
    if actual.size:
        assert (actual.dtype.kind in "iu") == (np.asarray(expected).dtype.kind in "iu")
    values = [entry.value if type(entry) is Exact else entry.item() for entry in actual.flat]
    balls = [to_ball(value) for value in values if type(value) is not float]
    assert all(ball.rad() <= 10 * rtol * (1 + abs(ball)) for ball in balls)
    midpoints = [value if type(value) is float else complex(to_ball(value)) for value in values]
    np.testing.assert_allclose(np.array(midpoints, complex), np.ravel(expected).astype(complex), rtol, atol)


@pytest.fixture(scope="session")
def call_exactly():
    """Calls the exact implementation of `function` in a new context."""
    return evaluate_exactly


@pytest.fixture(scope="session")
def compare_with_floats():
    """Asserts that the exact implementation of `function` has the shapes, integer types and values of `function`."""

    def compare_with_floats(function, *arguments, tolerances=(1e-7, 1e-8), **options):
        with np.errstate(all="ignore"):
            expected = function(*arguments, **options)
        assert_close(evaluate_exactly(function, *arguments, **options), expected, *tolerances)

    return compare_with_floats


@pytest.fixture
def exact_context():
    with use_exact_context(PRECISION, MAX_OPERATION_COUNT) as context:
        yield context


@pytest.fixture(scope="session")
def list_registered_functions():
    """Returns the library functions that the modules `module_names` register, by executing them with a new table."""

    def list_registered_functions(*module_names):
        find_implementation(object)  # the modules that they import must have registered already
        with mock.patch.dict(IMPLEMENTATIONS, clear=True):
            for name in module_names:
                runpy.run_path(Path(library.__file__).with_name(f"{name}.py"))
            return set(IMPLEMENTATIONS)

    return list_registered_functions
