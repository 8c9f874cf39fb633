import pytest

from lemmacheck.report.outcome import get_exit_status, is_as_declared
from lemmacheck.result import ClaimResult, Report

DECLARATIONS = [{}, {"erratum": "why"}, {"relaxes": "a premise"}]
EXIT_STATUSES = {
    "pass": (0, 1, 0),
    "fail": (1, 0, 0),
    "error": (1, 1, 1),
    "inconclusive": (3, 3, 0),
    "vacuous": (3, 3, 0),
}


def make_report(*verdicts, partial=False, **declared):
    claims = tuple(ClaimResult(id=str(index), verdict=verdict, **declared) for index, verdict in enumerate(verdicts))
    return Report(seed=0, alpha=1e-6, effort="quick", claims=claims, partial=partial)


@pytest.mark.parametrize("verdict", EXIT_STATUSES)
def test_the_status_of_one_claim_follows_from_what_it_declared(verdict):
    reports = [make_report(verdict, **declared) for declared in DECLARATIONS]
    assert tuple(map(get_exit_status, reports)) == EXIT_STATUSES[verdict]
    assert [is_as_declared(report.claims[0]) for report in reports] == [
        status == 0 for status in EXIT_STATUSES[verdict]
    ]


def test_a_failure_takes_precedence_over_an_undecided_claim():
    assert get_exit_status(make_report("inconclusive", "fail", "pass")) == 1


def test_a_partial_or_empty_run_is_never_a_success():
    assert get_exit_status(make_report("pass", partial=True)) == 3
    assert get_exit_status(make_report(partial=True)) == 3
    assert get_exit_status(make_report("fail", partial=True)) == 1
    assert get_exit_status(make_report()) == 2
