"""docs/findings.md agrees with the claims and with the reference report."""

import re

from lemmacheck.report.dependencies import get_statement_id
from tests.checks._audit import CLAIMS, REFERENCE_RESULTS
from tests.checks._findings import PAGE, update_tables

TEXT = PAGE.read_text(encoding="utf-8")
MENTIONED_IDS = set(re.findall(r"`((?:lemma|claim|proposition|theorem|eq)-\d[\w/-]*|(?:premise|rate)/[\w/-]+)`", TEXT))


def test_the_measured_values_are_those_of_the_reference_report():
    assert TEXT == update_tables(TEXT), "run python -m tests.checks._findings, and read the page again"


def test_the_page_names_only_existing_claims():
    assert MENTIONED_IDS - set(CLAIMS) == set()


def test_the_page_has_every_erratum_and_every_study_of_a_premise_or_rate():
    expected = {
        name for name, claim in CLAIMS.items() if claim.erratum or get_statement_id(name) in ("premise", "rate")
    }
    assert expected - MENTIONED_IDS == set()


def test_the_reported_horizon_of_lemma_17_covers_its_exact_requirement():
    # The sparse noise needs 88 at delta = 0.1, which plain sampling resolves.
    assert REFERENCE_RESULTS["lemma-17/repaired"].constants["C_3"].estimate >= 88
