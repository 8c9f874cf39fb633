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
STANDARD_EFFORT_IDS = {
    "false-alternative-premises",
    "false-below-the-floor",
    "nopass-random-walk-range",
    "false-sum-of-cubes",
    "false-fermat-pseudoprime",
    "false-isolated-integer-with-a-real",
}

with record_claims() as _claims:
    runpy.run_path(str(Path(__file__).with_name("search_cases.py")))


@pytest.mark.parametrize("claim", _claims, ids=lambda claim: claim.id)
def test_the_verdict_is_accepted(claim):
    result = check(claim, effort="standard" if claim.id in STANDARD_EFFORT_IDS else "quick")
    assert result.verdict in ACCEPTED_VERDICTS[claim.id.partition("-")[0]], result
    assert "still rising" not in result.reason or claim.id.startswith("nopass")
