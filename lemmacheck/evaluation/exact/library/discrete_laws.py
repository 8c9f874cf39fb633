"""The primitives of discrete laws."""

from dataclasses import dataclass

from lemmacheck.evaluation.exact.library.gamma_functions import (
    compute_binomial,
    compute_reciprocal_gamma,
)
from lemmacheck.evaluation.exact.library.incomplete_functions import compute_beta_tail, compute_gamma_tail
from lemmacheck.evaluation.exact.library.laws import (
    HALF_LINE,
    DiscreteLaw,
    is_integer,
)
from lemmacheck.evaluation.exact.library.transcendental import (
    EXACT_ONE,
    EXACT_ZERO,
    INFINITY,
    NAN,
    compute_entropy_term,
    compute_exp,
    compute_xlog1py,
)
from lemmacheck.evaluation.exact.number import Exact


@dataclass
class Binomial(DiscreteLaw):
    n: Exact
    p: Exact

    def is_valid(self) -> bool:
        return self.n >= 0 and is_integer(self.n) and 0 <= self.p <= 1

    def get_support(self) -> tuple[Exact, Exact]:
        return EXACT_ZERO, self.n

    def _compute_interior_mass(self, k: Exact) -> Exact:
        return compute_binomial(self.n, k) * self.p**k * (1 - self.p) ** (self.n - k)

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_beta_tail(x + 1, self.n - x, self.p, 1 - self.p, not is_upper)

    def compute_mean(self) -> Exact:
        return self.n * self.p

    def compute_variance(self) -> Exact:
        return self.n * self.p * (1 - self.p)


@dataclass
class Poisson(DiscreteLaw):
    mu: Exact

    def is_valid(self) -> bool:
        return self.mu >= 0

    def get_support(self) -> tuple[Exact, Exact]:
        return HALF_LINE

    def _compute_interior_mass(self, k: Exact) -> Exact:
        return self.mu**k * compute_exp(-self.mu) * compute_reciprocal_gamma(k + 1)

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_gamma_tail(x + 1, self.mu, not is_upper)

    def compute_mean(self) -> Exact:
        return self.mu

    def compute_variance(self) -> Exact:
        return self.mu


@dataclass
class Geometric(DiscreteLaw):
    p: Exact

    def is_valid(self) -> bool:
        return 0 < self.p <= 1

    def get_support(self) -> tuple[Exact, Exact]:
        return EXACT_ONE, INFINITY

    def _compute_interior_mass(self, k: Exact) -> Exact:
        return self.p * (1 - self.p) ** (k - 1)

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return (1 - self.p) ** x if is_upper else 1 - (1 - self.p) ** x

    def compute_mean(self) -> Exact:
        return 1 / self.p

    def compute_variance(self) -> Exact:
        return (1 - self.p) / self.p**2

    def compute_entropy(self) -> Exact:
        return (compute_entropy_term(self.p) - compute_xlog1py(1 - self.p, -self.p)) / self.p


@dataclass
class NegativeBinomial(DiscreteLaw):
    n: Exact
    p: Exact

    def is_valid(self) -> bool:
        return self.n > 0 and 0 < self.p <= 1

    def get_support(self) -> tuple[Exact, Exact]:
        return HALF_LINE

    def _compute_interior_mass(self, k: Exact) -> Exact:
        return compute_binomial(k + self.n - 1, k) * self.p**self.n * (1 - self.p) ** k

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_beta_tail(self.n, x + 1, self.p, 1 - self.p, is_upper)

    def compute_mean(self) -> Exact:
        return self.n * (1 - self.p) / self.p

    def compute_variance(self) -> Exact:
        return self.compute_mean() / self.p


@dataclass
class Hypergeometric(DiscreteLaw):
    population_size: Exact
    success_count: Exact
    draw_count: Exact

    def is_valid(self) -> bool:
        is_in_range = all(is_integer(count) and 0 <= count <= self.population_size for count in vars(self).values())
        return is_in_range and self.population_size > 0

    def get_support(self) -> tuple[Exact, Exact]:
        low = max(EXACT_ZERO, self.draw_count + self.success_count - self.population_size)
        return low, min(self.draw_count, self.success_count)

    def _compute_interior_mass(self, k: Exact) -> Exact:
        failures = compute_binomial(self.population_size - self.success_count, self.draw_count - k)
        return (
            compute_binomial(self.success_count, k) * failures / compute_binomial(self.population_size, self.draw_count)
        )

    def compute_mean(self) -> Exact:
        return self.draw_count * self.success_count / self.population_size

    def compute_variance(self) -> Exact:
        size = self.population_size
        numerator = self.compute_mean() * (size - self.success_count) * (size - self.draw_count)
        return numerator / (size * (size - 1)) if size > 1 else NAN
