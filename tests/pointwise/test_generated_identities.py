"""True identities and inequalities, generated so that floats cancel, overflow, underflow or change their dtype."""

import importlib.util

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lemmacheck import check

# Each is positive for positive x and y, and n >= 1.
ATOMS = ["x", "y", "n", "0.1", "(1 / 3)", "x**n", "np.exp(-n * x)", "np.exp(n * y)", "2.0**-n", "np.log1p(x)"]
ATOMS += ["np.arange(1, n + 1).prod()", "(np.arange(n + 1) ** 12).sum()", "np.float32(x)", "np.float16(y + 1)"]
COMBINATIONS = ["({} + {})", "({} * {})", "({} / {})", "np.hypot({}, {})", "np.maximum({}, {})"]
# Each holds for all positive a and b.
RELATIONS = [
    "always((a + b) - b) == a",
    "always((a + b) ** 2 - a**2 - b**2) == 2 * a * b",
    "always((a - b) * (a + b) + b * b - a * a) == 0",
    "always(np.log(a * b)) == np.log(a) + np.log(b)",
    "always(np.sqrt(a + b) - np.sqrt(a)) == b / (np.sqrt(a + b) + np.sqrt(a))",
    "always(a * b / b) >= a",
    "always(np.log(1 + a)) >= a / (1 + a)",
    "always(1 - np.exp(-a)) <= a",
    "always(a * a - 2 * a * b + b * b) >= 0",
    "always(np.array([a + b, b]) - b) >= np.array([a, 0])",
    "always(np.exp(-a) * np.exp(a)) == 1",
    "always(a + b) > a",
]
TEMPLATE = """\
import numpy as np
from scipy import special
from lemmacheck import always, claim
from lemmacheck.domains import integers, reals

@claim("generated", x=reals(0, {high}, exclude_min=True), y=reals(1e-3, 10), n=integers(1, {max_size}))
def state_generated(x, y, n):
    {prelude}
    a, b = {a}, {b}
    return {relation}
"""
expressions = st.recursive(
    st.sampled_from(ATOMS),
    lambda children: st.builds(str.format, st.sampled_from(COMBINATIONS), children, children),
    max_leaves=3,
)


@pytest.mark.parametrize("prelude", ["pass", "special.kelvin(1.0)"], ids=["exact", "perturbed"])
@settings(max_examples=25)
@given(
    a=expressions,
    b=expressions,
    relation=st.sampled_from(RELATIONS),
    high=st.sampled_from([1e-8, 1, 1e3]),
    max_size=st.sampled_from([30, 400]),
)
def test_no_true_statement_fails(tmp_path_factory, prelude, **fields):
    file = tmp_path_factory.mktemp("generated") / "generated.py"
    file.write_text(TEMPLATE.format(prelude=prelude, **fields))
    specification = importlib.util.spec_from_file_location("generated", file)
    specification.loader.exec_module(module := importlib.util.module_from_spec(specification))
    result = check(module.state_generated, effort="quick")
    assert result.verdict in ("pass", "inconclusive"), result
