"""Faults to inject into the model, and the claims that need an injected fault to show that they can fail."""

import importlib
from contextlib import contextmanager
from dataclasses import replace

import numpy as np
import pytest

import nlds
from tests.checks._audit import IMPORTER


def _import_audit_module(name):
    """Return the catalogue's copy of the audit's module `name`."""
    with IMPORTER.activate():
        return importlib.import_module(name)


def disable_reversal(patch):
    patch.setattr(nlds, "sgd_rer", nlds.forward_sgd)


def reverse_forward_sgd(patch):
    patch.setattr(nlds, "forward_sgd", lambda *data, **step: nlds.sgd_rer(*data, **step, buffer=100, gap=10))


def shrink_sgd_step(patch):
    original = nlds.sgd_rer
    patch.setattr(
        nlds, "sgd_rer", lambda *data, step_size, **options: original(*data, step_size=step_size / 1000, **options)
    )


def truncate_newton_iterations(patch):
    original = nlds.quasi_newton
    patch.setattr(
        nlds, "quasi_newton", lambda X, link, step_size=0.25, iterations=None: original(X, link, step_size, 1)
    )


def inflate_newton_step(patch):
    original = nlds.quasi_newton
    patch.setattr(
        nlds, "quasi_newton", lambda X, link, step_size, iterations: original(X, link, 8 * step_size, iterations)
    )


def inflate_glmtron_step(patch):
    original = nlds.glmtron
    patch.setattr(nlds, "glmtron", lambda X, link, step_size, iterations: original(X, link, 10 * step_size, iterations))


def shrink_noise(patch):
    original = nlds.Noise.sample
    patch.setattr(nlds.Noise, "sample", lambda *arguments: original(*arguments) / 100)


def inflate_second_moment(patch):
    original = nlds.System.gram

    def inflate_gram(*arguments):
        G = original(*arguments)
        return replace(G, matrix=1e6 * G.matrix, least_eigenvalue=tuple(1e6 * np.array(G.least_eigenvalue)))

    patch.setattr(nlds.System, "gram", inflate_gram)


def decouple_noise(patch):
    original = nlds.System.coupled
    patch.setattr(
        nlds.System, "coupled", lambda *sizes: replace(original(*sizes), restarted=original(*sizes).restarted)
    )


def transpose_matrix(patch):
    original = nlds.System.drive
    patch.setattr(nlds.System, "drive", lambda s, *noise: original(nlds.System(s.A.T, s.link, s.noise), *noise))


def disable_resampling(patch):
    patch.setattr(_import_audit_module("checks._replay").ReplayRun, "resample_noise", lambda run, *arguments: run)


# These events can have probability near 1, and these exponents are nearly exact, so there is no ratio to raise.
FAULTS = {
    "claim-6/repaired": inflate_second_moment,
    "eq-64/repaired": inflate_second_moment,
    "lemma-15/sub-gaussian-repaired": inflate_second_moment,
    "lemma-15/conditional-repaired": inflate_second_moment,
    "lemma-15/heavy-tailed": inflate_second_moment,
    "lemma-2": inflate_second_moment,
    "eq-110": shrink_noise,
    "lemma-1/repaired": shrink_noise,
    "lemma-17/repaired": shrink_noise,
    "theorem-1": shrink_noise,
    "experiment/section-7/streaming": disable_reversal,
    "experiment/section-7/offline": truncate_newton_iterations,
    "experiment/appendix-a/buffer": disable_reversal,
    "experiment/appendix-a/glmtron-step": inflate_glmtron_step,
    "experiment/appendix-a/heavy-tails": disable_reversal,
    "experiment/appendix-a/heavy-tails-glmtron": inflate_glmtron_step,
    "premise/quasi-newton/control": inflate_newton_step,
    "premise/quasi-newton/unit-root": truncate_newton_iterations,
    "premise/sgd-rer/control": disable_reversal,
    "premise/sgd-rer/unit-root": shrink_sgd_step,
    "rate/quasi-newton-horizon": truncate_newton_iterations,
    "rate/quasi-newton-dimension": truncate_newton_iterations,
    "rate/sgd-rer-horizon": disable_reversal,
    "rate/sgd-rer-dimension": shrink_sgd_step,
    "rate/forward-sgd-bias": reverse_forward_sgd,
}


@contextmanager
def inject_fault(fault):
    """Apply `fault`, a function of a `pytest.MonkeyPatch`, for the duration of the block."""
    estimate_second_moment = _import_audit_module("checks._regular").estimate_second_moment
    # A cached G would leak between the original and the faulty model.
    estimate_second_moment.cache_clear()
    try:
        with pytest.MonkeyPatch.context() as patch:
            fault(patch)
            yield
    finally:
        estimate_second_moment.cache_clear()
