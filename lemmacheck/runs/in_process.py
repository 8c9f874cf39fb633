"""Audit one claim from Python, in this process."""

from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from lemmacheck.claims import Claim
from lemmacheck.engine.audit import audit_claim
from lemmacheck.errors import UsageError
from lemmacheck.loading.targets import find_audit_root
from lemmacheck.plan import run_plan
from lemmacheck.result import ClaimResult
from lemmacheck.runs.paths import relativize_paths
from lemmacheck.settings import Settings


def check(
    claim: Claim,
    /,
    *,
    effort: str = Settings.effort,
    seed: int = Settings.seed,
    alpha: float = Settings.alpha,
    **pins: Any,
) -> ClaimResult:
    """Audit `claim` and return its result. `pins` fix parameters, as in `check(hoeffding, n=100)`.

    The numbers are those of `lemmacheck run` on this claim alone, with the same `effort`, `seed` and `alpha`.
    A false claim returns a result and raises nothing.
    """
    if not isinstance(claim, Claim):
        raise UsageError(f"check takes a function decorated with @claim(...), not {claim!r}")
    return audit_in_process(claim.pinned(**pins) if pins else claim, Settings(effort, seed, alpha), alpha)


def audit_in_process(claim: Claim, settings: Settings, allocated_alpha: float) -> ClaimResult:
    """Audit `claim` under `settings`, with the error budget `allocated_alpha`."""
    # One BLAS thread, as in a worker, since rounding depends on the thread count.
    with threadpool_limits(1):
        result = run_plan(audit_claim(claim, settings, allocated_alpha), claim)
    return relativize_paths(result, [find_audit_root(Path(claim.source.file))])
