"""Every claim of the paper's audit, with its result in the reference report."""

from dataclasses import replace
from functools import wraps
from pathlib import Path

import lemmacheck
from lemmacheck.domains.base import Fixed
from lemmacheck.loading.catalogue import Catalogue
from lemmacheck.loading.targets import iter_python_files
from lemmacheck.report import load
from lemmacheck.result import Verdict

ROOT = Path(__file__).resolve().parents[2]
_CATALOGUE = Catalogue(list(iter_python_files(ROOT / "checks")))
assert not _CATALOGUE.import_failures, [result.reason for result in _CATALOGUE.import_failures.values()]

IMPORTER = _CATALOGUE.importers[ROOT]
CLAIMS = {name: entry.claim for name, entry in _CATALOGUE.entries.items()}
REFERENCE = load(ROOT / "reports" / "report.json")
REFERENCE_RESULTS = {result.id: result for result in REFERENCE.claims}
STUDIES = ("experiment", "premise", "rate")  # the claims that are not statements of the appendix

# The verdicts outside a statement's premises, which the pytest plugin does not check.
RELAXED_VERDICTS = {
    "claim-1/long-run": Verdict.PASS,
    "claim-2": Verdict.PASS,
    "claim-3": Verdict.PASS,
    "claim-4": Verdict.PASS,
    "claim-5/long-run": Verdict.PASS,
    "lemma-22": Verdict.PASS,
    "proposition-1/long-run": Verdict.PASS,
    "proposition-3/long-run": Verdict.PASS,
    "theorem-3/long-run": Verdict.PASS,
    "theorem-5/long-run": Verdict.PASS,
    "theorem-6/long-run": Verdict.PASS,
    "theorem-7/long-run": Verdict.PASS,
    "premise/quasi-newton/unit-root": Verdict.PASS,
    "premise/quasi-newton/explosive": Verdict.FAIL,
    "premise/quasi-newton/expansiveness": Verdict.FAIL,
    "premise/quasi-newton/step-size": Verdict.FAIL,
    "premise/sgd-rer/unit-root": Verdict.PASS,
    "premise/sgd-rer/expansiveness": Verdict.FAIL,
    "premise/sgd-rer/step-size": Verdict.FAIL,
    "premise/sgd-rer/gap": Verdict.FAIL,
    "premise/sgd-rer/reversal": Verdict.FAIL,
}
EXPECTED_VERDICTS = {
    name: RELAXED_VERDICTS.get(name, Verdict.FAIL if claim.erratum else Verdict.PASS) for name, claim in CLAIMS.items()
}
PASSING = [name for name, verdict in EXPECTED_VERDICTS.items() if verdict == Verdict.PASS]

# Theorem 3 takes 1.5e9 steps in its regime. Its function is the same on fewer buffers.
DOMAIN_OVERRIDES = {"theorem-3": {"N": Fixed(200)}}


def check_claim(claim, effort="quick", alpha=1e-3):
    """Audit `claim`, which is from the catalogue or is a modified copy of one that is."""
    with IMPORTER.activate():
        return lemmacheck.check(claim, effort=effort, alpha=alpha)


def get_claim_and_result(name):
    """Return the passing claim with id `name` and its result, from the reference report or else from a new run."""
    claim = replace(CLAIMS[name], domains={**CLAIMS[name].domains, **DOMAIN_OVERRIDES.get(name, {})})
    result = (
        REFERENCE_RESULTS[name] if name in REFERENCE_RESULTS and name not in DOMAIN_OVERRIDES else check_claim(claim)
    )
    assert result.verdict == Verdict.PASS, str(result)
    return claim, result


def pin_parameters(claim, values, free=()):
    """Return `claim` with its parameters fixed at `values`, in the report's format, except those named in `free`."""
    names = [name for name, domain in claim.domains.items() if not isinstance(domain, Fixed) and name not in free]
    return claim.pinned(**{name: values[name] for name in names if name in values})


def wrap_claim(claim, wrapper):
    """Return `claim` with each call of its function replaced by `wrapper(function, **arguments)`."""

    @wraps(claim.function)
    def call_wrapper(**arguments):
        return wrapper(claim.function, **arguments)

    return replace(claim, function=call_wrapper)
