import numpy as np
import pytest

import nlds


@pytest.fixture
def seeded_rng():
    return np.random.default_rng(2021)


@pytest.fixture
def make_system():
    """Return a factory of systems with a dense asymmetric A, so that the tests detect a transposed A."""

    def build_system(d, link=None, noise=None, rho=0.8):
        A = np.random.default_rng(d).standard_normal((d, d))
        return nlds.System(rho / np.linalg.norm(A, 2) * A, link or nlds.leaky_relu(0.3), noise or nlds.gaussian())

    return build_system
