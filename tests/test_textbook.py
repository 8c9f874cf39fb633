"""A quick subset of the textbook benchmark: every fifth statement of each field, and its false version."""

import runpy
from pathlib import Path

import pytest

from benchmarks.textbook_verdicts import EXPECTED_VERDICTS
from lemmacheck import check
from lemmacheck.claims import record_claims

KNOWN_MISSES = {
    "true/poisson-conditioning": pytest.mark.xfail(reason="the condition is too rare at most points"),
    "true/hedge-regret": pytest.mark.xfail(reason="the ratio is still rising at the last horizon"),
}


def list_selected_claims():
    for file in sorted((Path(__file__).parents[1] / "benchmarks/textbook").glob("*.py")):
        with record_claims() as claims:
            runpy.run_path(str(file))
        names = list(dict.fromkeys(claim.id.partition("/")[2] for claim in claims))[4::5]
        for claim in claims:
            if claim.id.partition("/")[2] in names:
                yield pytest.param(claim, id=claim.id, marks=KNOWN_MISSES.get(claim.id, ()))


@pytest.mark.parametrize("claim", list(list_selected_claims()))
def test_the_verdict_matches_the_label(claim):
    result = check(claim, effort="quick")
    assert result.verdict == EXPECTED_VERDICTS[claim.id.partition("/")[0]], result
