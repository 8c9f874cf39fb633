"""Complete audits of the claims in closed_form_claims.py."""

import runpy
from pathlib import Path

import pytest

from lemmacheck import check
from lemmacheck.claims import record_claims
from lemmacheck.result import Verdict

ACCEPTED_VERDICTS = {"true": {Verdict.PASS}, "false": {Verdict.FAIL}, "nofail": {Verdict.PASS, Verdict.INCONCLUSIVE}}

with record_claims() as CLAIMS:
    runpy.run_path(str(Path(__file__).with_name("closed_form_claims.py")))


@pytest.mark.parametrize("tested_claim", CLAIMS, ids=lambda tested_claim: tested_claim.id)
def test_a_claim_gets_the_verdict_that_its_id_names(tested_claim):
    assert check(tested_claim, effort="quick").verdict in ACCEPTED_VERDICTS[tested_claim.id.partition("-")[0]]
