"""The search detects each fault injected into the model. The pytest plugin checks that each claim passes without it."""

import pytest

from lemmacheck.result import Verdict
from tests.checks import _faults
from tests.checks._audit import CLAIMS, check_claim


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        (_faults.disable_reversal, "eq-21"),
        (_faults.disable_reversal, "premise/sgd-rer/control"),
        (_faults.decouple_noise, "lemma-3"),
        (_faults.decouple_noise, "lemma-4"),
        (_faults.transpose_matrix, "eq-94"),
        (_faults.transpose_matrix, "eq-10/repaired"),
        (_faults.transpose_matrix, "eq-11"),
        (_faults.disable_resampling, "eq-74"),
    ],
)
def test_a_fault_in_the_model_fails_a_claim(fault, name):
    with _faults.inject_fault(fault):
        result = check_claim(CLAIMS[name])
    assert result.verdict == Verdict.FAIL, str(result)
