"""The audit covers the whole paper, and its declarations are consistent.

The pytest plugin runs each claim, and accepts only a pass or a declared erratum that fails. With the pinned verdicts of
the relaxed claims, each statement thus has a claim that is decided.
"""

import graphlib
import re

import pytest

from lemmacheck.report.dependencies import find_consequences, get_statement_id
from lemmacheck.result import Verdict
from tests.checks._audit import (
    CLAIMS,
    EXPECTED_VERDICTS,
    REFERENCE,
    REFERENCE_RESULTS,
    RELAXED_VERDICTS,
    STUDIES,
    check_claim,
)

COUNTS = {"lemma": 22, "claim": 6, "proposition": 3, "theorem": 11}
STATEMENTS = [f"{kind}-{number}" for kind, count in COUNTS.items() for number in range(1, count + 1)]
EQUATIONS = [
    *(9, 10, 11, 12, 15, 20, 21, 27, 41, 44, 61, 64, 74, 94, 97, 98, 101, 103),
    *(109, 110, 112, 113, 114, 117, 119, 122, 125, 127, 128, 130, 136, 139, 153),
]
ERRATA = {
    "R lacks a constant": ["lemma-17/radius", "lemma-17", "lemma-1"],
    "not homogeneous in x": ["lemma-14/scale", "eq-127"],
    "the logarithm vanishes": ["lemma-14/logarithm", "eq-128", "eq-103"],
    "and so allows B = 1": [
        "lemma-15/sub-gaussian",
        "lemma-15/conditional",
        "claim-6",
        "theorem-10/decay",
        "theorem-11",
    ],
    "the resampled covariates are not bounded": ["lemma-7/shift", "eq-139", "lemma-8"],
    "misprints": ["eq-10", "eq-64", "eq-98", "eq-136", "lemma-10"],
}


def resolve_claim_ids(name):
    """Return the claim ids that `name` denotes in `uses=`: every part of a statement, or one part."""
    return [key for key in CLAIMS if name in (key, get_statement_id(key))]


@pytest.mark.parametrize("statement", [*STATEMENTS, *(f"eq-{number}" for number in EQUATIONS)])
def test_each_statement_has_a_claim_that_passes_at_quick_effort(statement):
    assert any(
        EXPECTED_VERDICTS[name] == Verdict.PASS and CLAIMS[name].min_effort == "quick"
        for name in resolve_claim_ids(statement)
    )


def test_each_claim_belongs_to_a_statement_or_a_study():
    known = {*STATEMENTS, *(f"eq-{number}" for number in EQUATIONS), *STUDIES}
    assert len(STATEMENTS) == 42
    assert set(map(get_statement_id, CLAIMS)) == known


def test_each_claim_is_stated_in_words_and_each_of_the_paper_in_latex():
    assert [name for name, claim in CLAIMS.items() if not claim.statement] == []
    assert [name for name, claim in CLAIMS.items() if not claim.latex and get_statement_id(name) != "experiment"] == []


def test_the_theorems_of_the_main_body_are_marked_as_reconstructed():
    for name in (name for number in range(1, 5) for name in resolve_claim_ids(f"theorem-{number}")):
        assert any(note.startswith("Reconstructed") for note in CLAIMS[name].notes), name


def test_the_declared_errata_are_the_expected_ones():
    declared = {name for name, claim in CLAIMS.items() if claim.erratum}
    assert declared == {name for names in ERRATA.values() for name in names}


@pytest.mark.parametrize("name", [name for name, claim in CLAIMS.items() if claim.erratum])
def test_an_erratum_has_two_sentences_and_a_repair(name):
    assert len(re.split(r"(?<=\.) (?=[A-Z])", CLAIMS[name].erratum)) == 2
    repairs = [claim for claim in CLAIMS.values() if claim.repairs == name]
    assert repairs
    assert not any(
        repair.erratum or repair.relaxes or get_statement_id(repair.id) != get_statement_id(name) for repair in repairs
    )


def test_only_errata_are_repaired():
    assert all(CLAIMS[claim.repairs].erratum for claim in CLAIMS.values() if claim.repairs)


def test_the_proof_graph_names_existing_claims_and_has_no_cycle():
    assert [(claim.id, name) for claim in CLAIMS.values() for name in claim.uses if not resolve_claim_ids(name)] == []
    graph = {claim.id: [part for name in claim.uses for part in resolve_claim_ids(name)] for claim in CLAIMS.values()}
    assert set(graphlib.TopologicalSorter(graph).static_order()) == set(CLAIMS)


def test_every_relaxed_verdict_is_pinned():
    assert {name for name, claim in CLAIMS.items() if claim.relaxes} == set(RELAXED_VERDICTS)


@pytest.mark.parametrize(("name", "verdict"), RELAXED_VERDICTS.items())
def test_the_verdict_outside_the_premises(name, verdict):
    result = check_claim(CLAIMS[name], alpha=1e-6 / len(CLAIMS))
    assert result.verdict == verdict, str(result)
    assert result.figures or get_statement_id(name) != "premise"


def test_the_reference_report_has_the_declared_verdicts():
    omitted = {name for name, claim in CLAIMS.items() if claim.min_effort != "quick"} - set(REFERENCE_RESULTS)
    verdicts = {name: result.verdict for name, result in REFERENCE_RESULTS.items()}
    assert verdicts == {name: verdict for name, verdict in EXPECTED_VERDICTS.items() if name not in omitted}


def test_the_repairs_support_theorems_1_to_3_and_all_else_that_depends_on_an_erratum():
    consequences_by_id = find_consequences(REFERENCE)
    assert {
        name: consequence.in_doubt for name, consequence in consequences_by_id.items() if consequence.in_doubt
    } == {}
    assert "theorem-1" in consequences_by_id["lemma-17/radius"].carried
    assert "theorem-3" in consequences_by_id["lemma-14/logarithm"].carried
    assert "theorem-3" in consequences_by_id["lemma-7/shift"].carried


def test_the_plugin_rejects_vacuous_and_inconclusive_claims(write_file, spawn_process):
    write_file(
        "checks/undecided.py",
        """
        from lemmacheck import between

        claim("trivial")(lambda rng, size: P(rng.random(size) < 0.5) <= 2)
        claim("undecided")(lambda: between(0, 2) <= 1)
        claim("undecided-erratum", erratum="It is false.")(lambda: between(0, 2) <= 1)
        """,
    )
    output, _ = spawn_process("pytest", "checks", "--lemmacheck-effort=quick").communicate()
    assert "3 failed" in output
    assert "vacuous" in output and "inconclusive" in output
