"""Theorem 3 inside its own regime, which only thorough effort runs in full."""

from dataclasses import replace

import numpy as np

import lemmacheck
import nlds
from bounds import regime
from checks import sgd_rer
from lemmacheck.domains.base import Fixed
from lemmacheck.result import Verdict


def test_theorem_3_runs_at_the_minimum_horizon_of_its_regime():
    fixed = {name: domain.value for name, domain in sgd_rer.check_regime_error.domains.items()}
    B, u, R, _ = fixed.pop("tuning")(**fixed)
    T = fixed["N"] * (B + u)
    assert T == regime.least_horizon(1, 0.1, 1)
    assert fixed["N"] - 3 >= np.log(T) / (regime.largest_step(B, R, 1) * B)


def test_theorem_3_is_decided_in_one_pass_over_its_stream(monkeypatch):
    sizes, stream = [], nlds.System.stream

    def record_stream(system, rng, size, steps, start=None):
        # The test of the rows passes a subclass of Generator, which ends the call at its first draw.
        sizes.extend([size] if start == "stationary" and type(rng) is np.random.Generator else [])
        return stream(system, rng, size, steps, start)

    monkeypatch.setattr(nlds.System, "stream", record_stream)
    full_claim = sgd_rer.check_regime_error
    # A short horizon with the cost of the full one.
    full_cost = full_claim.cost(**{name: domain.value for name, domain in full_claim.domains.items()})
    short_claim = replace(full_claim, domains={**full_claim.domains, "N": Fixed(200)}, cost=full_cost)
    result = lemmacheck.check(short_claim, effort="thorough")
    assert (result.verdict, result.samples) == (Verdict.PASS, 64)
    assert sum(sizes) <= 64 + full_claim.min_batch  # profiling the claim takes one more batch
