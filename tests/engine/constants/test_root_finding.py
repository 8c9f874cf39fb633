import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lemmacheck.engine.constants.root_finding import RootFinder


@given(root=st.floats(1e-9, 1e100), power=st.floats(0.1, 10), initial_scale=st.floats(1e-6, 1e6))
def test_roots_are_found_from_any_initial_scale(root, power, initial_scale):
    finder = RootFinder(lambda log_scale: power * (math.log(root) - log_scale), math.log(initial_scale), 1e-8)
    assert math.exp(finder.find_root(float).satisfied) == pytest.approx(root, rel=2e-8)
