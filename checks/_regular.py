"""Systems that meet Assumption 4 with C_rho above 1, and their second moments."""

import math
from functools import lru_cache

import numpy as np

from bounds import conditioning
from bounds.mixing import Real
from checks._systems import HEAVY_TAILED, STABLE, Family
from lemmacheck import Term, between
from lemmacheck.domains import integers, reals
from nlds import Gram, Link, Noise, System

ASSUMPTION_4 = "Assumption 4: two paths on the same noise stay within C_rho rho^t of their initial distance"

REGULAR = STABLE | {"c_rho": reals(1, 4)}
REGULAR_HEAVY_TAILED = HEAVY_TAILED | {"c_rho": REGULAR["c_rho"]}

UP_TO_UNIT_ROOT = "rho <= 1; the paper allows more, but rounding error hides an explosive path's minimum eigenvalue"

# Sections B and F.
REGULAR_PATHS = REGULAR | {
    "rho": reals(0, 1),
    "T": integers(1, None),
    "delta": reals(0, 0.5, exclude_min=True, exclude_max=True),
}


class RegularSystem(System):
    """A = D M D^-1, where M has norm rho and the diagonal matrix D has condition number c_rho.

    The link's slopes form a diagonal matrix, which commutes with D. So the system is (c_rho, rho)-regular for every
    link, although the norm of A may reach c_rho rho.
    """

    def __init__(self, d: int, rho: float, matrix: Family, link: Link, noise: Noise, c_rho: float = 1.0) -> None:
        scales = c_rho ** np.linspace(1, 0, d)
        super().__init__(scales[:, None] * matrix(d, rho) / scales, link, noise)
        self.rate, self.c_rho = rho, c_rho

    def burn_in(self, error: float = 1e-9) -> int:
        return math.ceil(math.log(error / self.c_rho) / math.log(self.rate)) if self.rate else 1


@lru_cache(maxsize=256)
def estimate_second_moment(d: int, rho: float, matrix: Family, link: Link, noise: Noise, c_rho: float = 1.0) -> Gram:
    """Return G and its error for the `RegularSystem` with these arguments.

    The seed is fixed, so that every batch at a point tests the same relation.
    """
    return RegularSystem(d, rho, matrix, link, noise, c_rho).gram(np.random.default_rng(0))


def bracket_mean(lower: Term, upper: Term, gram: Gram) -> Term:
    """Return an interval for a mean that depends on G, from its values `lower` and `upper` at the bounds of `gram`."""
    return lower + between(0, 1, miss=gram.miss) * (upper - lower) if gram.error else lower


def compute_printed_radius(system: RegularSystem, T: int, delta: float) -> Real:
    """Return the R of Lemmas 1 and 17 as printed, for `system`, horizon `T` and failure probability `delta`."""
    return conditioning.state_radius(T, delta, *_get_radius_arguments(system))


def compute_repaired_radius(system: RegularSystem, T: int, delta: float) -> Real:
    """Return the R with which Lemmas 1 and 17 hold, for `system`, horizon `T` and failure probability `delta`."""
    return conditioning.state_radius_repaired(T, delta, *_get_radius_arguments(system))


def _get_radius_arguments(system: RegularSystem) -> tuple[float, ...]:
    return system.d, system.rate, system.noise.variance, system.noise.c_eta, system.c_rho
