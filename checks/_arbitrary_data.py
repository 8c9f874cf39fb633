"""Arbitrary data for the pathwise statements of Section C. Under normal noise every path is possible."""

import numpy as np

from checks._replay import ReplayRun, compute_squared_norm, split_buffers
from checks._replay_config import STEPS
from checks._systems import EXPANSIVE_LINKS, Array, Domains
from lemmacheck import assume
from lemmacheck.domains import integers, matrices, vectors
from nlds import Link

# `step` is gamma R, where R is the largest squared norm of a covariate.
ARBITRARY_DATA = Domains(
    d=integers(1, 3),
    states=integers(2, 7),
    B=integers(1, lambda states: states - 1),
    path=matrices("states", "d", -4, 4),
    truth=vectors("d", -1, 1),
    start=vectors("d", -2, 2),
    link=EXPANSIVE_LINKS,
    step=STEPS,
    cost=6e4,
)


def compute_max_squared_norm(X: Array) -> float:
    """Return R, the largest squared norm among the vectors `X`. Discard the point if R is too small to divide by."""
    R = float(compute_squared_norm(np.asarray(X, float)).max())
    assume(R > 1e-100)
    return R


def run_on_path(B: int, path: Array, truth: Array, start: Array, link: Link, step: float, **sizes: int) -> ReplayRun:
    """Run SGD-RER with gamma = `step` / R on `path`, split into buffers of `B` samples with no gap."""
    buffers = split_buffers(path[None], B)
    return ReplayRun(buffers, B, truth, link, step / compute_max_squared_norm(buffers[:, :, :-1]), start)
