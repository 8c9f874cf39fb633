"""Each case gets a verdict that the prefix of its id accepts."""

import runpy
from pathlib import Path

import pytest

from lemmacheck import check
from lemmacheck.claims import record_claims

ACCEPTED_VERDICTS = {
    "true": {"pass"},
    "false": {"fail"},
    "nofail": {"pass", "inconclusive"},
    "nopass": {"fail", "inconclusive"},
}
KNOWN_MISSES = {"false-policy-error": pytest.mark.xfail(reason="the search ends at trivial equalities")}

with record_claims() as _claims:
    for _name in ("verdicts", "premises", "lecture_notes", "polynomials"):
        runpy.run_path(str(Path(__file__).with_name(f"{_name}.py")))
CLAIMS = {claim.id: claim for claim in _claims}


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("claim_id", [pytest.param(key, marks=KNOWN_MISSES.get(key, ())) for key in CLAIMS])
def test_the_verdict_is_accepted(claim_id, seed):
    result = check(CLAIMS[claim_id], seed=seed)
    if "nan-event" in claim_id:
        assert result.verdict == "error" and "NaN" in result.reason
        assert "np.sqrt" in Path(__file__).with_name("verdicts.py").read_text().splitlines()[result.error.line - 1]
    else:
        assert result.verdict in ACCEPTED_VERDICTS[claim_id.partition("-")[0]], result
    if result.verdict == "pass" and result.ratio:
        assert result.ratio.estimate <= 1


@pytest.mark.parametrize("seed", range(3))
def test_a_lost_factor_fails_at_quick_effort(seed):
    assert check(CLAIMS["false-hoeffding-factor"], effort="quick", seed=seed).verdict == "fail"


def test_a_certain_event_has_a_small_ratio_and_a_large_slack():
    result = check(CLAIMS["true-loose-bound"], effort="quick")
    assert result.ratio.estimate < 0.01 and 1e6 <= result.slack < 2e6


def test_singular_points_are_counted_and_shown():
    result = check(CLAIMS["true-singular-boundary"], effort="quick")
    assert result.counts["undefined"] > 0 and 0 in result.undefined_example["p"]
