"""The primitives of continuous laws. Infinite and undefined moments have the values that SciPy gives them."""

from abc import abstractmethod
from dataclasses import dataclass

from lemmacheck.evaluation.exact.library.gamma_functions import (
    compute_digamma,
    compute_log_beta,
    compute_log_gamma,
    compute_rising_factorial,
)
from lemmacheck.evaluation.exact.library.incomplete_functions import compute_beta_tail, compute_gamma_tail
from lemmacheck.evaluation.exact.library.laws import (
    HALF_LINE,
    REAL_LINE,
    UNIT_INTERVAL,
    ContinuousLaw,
)
from lemmacheck.evaluation.exact.library.matrices import HALF
from lemmacheck.evaluation.exact.library.transcendental import (
    EXACT_ONE,
    EXACT_ZERO,
    INFINITY,
    NAN,
    apply_method,
    compute_exp,
    compute_expit,
    compute_expm1,
    compute_log,
    compute_log1p,
    compute_logit,
    compute_normal_cdf,
    compute_normal_log_cdf,
    compute_normal_quantile,
    compute_pi,
    compute_softplus,
    compute_xlog1py,
    compute_xlogy,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import to_ball


class SymmetricLaw(ContinuousLaw):
    """A law on the real line that is symmetric about 0."""

    @abstractmethod
    def _compute_lower_tail(self, x: Exact) -> Exact: ...

    def _compute_lower_quantile(self, p: Exact) -> Exact:
        return super()._compute_interior_quantile(p, is_upper=False)

    def get_support(self) -> tuple[Exact, Exact]:
        return REAL_LINE

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return self._compute_lower_tail(-x if is_upper else x)

    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact:
        return EXACT_ZERO if p == HALF else self._compute_lower_quantile(p) * (-1 if is_upper else 1)

    def compute_mean(self) -> Exact:
        return EXACT_ZERO


class Normal(SymmetricLaw):
    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return -(x * x + compute_log(2 * compute_pi())) / 2

    def _compute_lower_tail(self, x: Exact) -> Exact:
        return compute_normal_cdf(x)

    def compute_log_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_normal_log_cdf(-x if is_upper else x)

    def _compute_lower_quantile(self, p: Exact) -> Exact:
        return compute_normal_quantile(p)

    def compute_variance(self) -> Exact:
        return EXACT_ONE

    def compute_entropy(self) -> Exact:
        return (1 + compute_log(2 * compute_pi())) / 2


@dataclass
class StudentT(SymmetricLaw):
    df: Exact

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return (
            -(self.df + 1) / 2 * compute_log1p(x * x / self.df)
            - compute_log(self.df) / 2
            - compute_log_beta(self.df / 2, HALF)
        )

    def _compute_lower_tail(self, x: Exact) -> Exact:
        total = self.df + x * x
        tail = compute_beta_tail(self.df / 2, HALF, self.df / total, x * x / total, is_upper=False) / 2
        return tail if x < 0 else 1 - tail

    def compute_mean(self) -> Exact:
        return EXACT_ZERO if self.df > 1 else INFINITY

    def compute_variance(self) -> Exact:
        return self.df / (self.df - 2) if self.df > 2 else INFINITY if self.df > 1 else NAN

    def compute_entropy(self) -> Exact:
        half = self.df / 2
        return (half + HALF) * (compute_digamma(half + HALF) - compute_digamma(half)) - self.compute_log_density(
            EXACT_ZERO
        )


class Laplace(SymmetricLaw):
    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return compute_log(HALF) - abs(x)

    def _compute_lower_tail(self, x: Exact) -> Exact:
        return compute_exp(x) / 2 if x < 0 else 1 - compute_exp(-x) / 2

    def _compute_lower_quantile(self, p: Exact) -> Exact:
        return compute_log(2 * p)

    def compute_variance(self) -> Exact:
        return 2 * EXACT_ONE

    def compute_entropy(self) -> Exact:
        return 1 - compute_log(HALF)


class Logistic(SymmetricLaw):
    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return -compute_softplus(x) - compute_softplus(-x)

    def _compute_lower_tail(self, x: Exact) -> Exact:
        return compute_expit(x)

    def _compute_lower_quantile(self, p: Exact) -> Exact:
        return compute_logit(p)

    def compute_variance(self) -> Exact:
        return compute_pi() ** 2 / 3

    def compute_entropy(self) -> Exact:
        return 2 * EXACT_ONE


class Cauchy(SymmetricLaw):
    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return -compute_log(compute_pi() * (1 + x * x))

    def _compute_lower_tail(self, x: Exact) -> Exact:
        if to_ball(x.value) < -1:
            return apply_method("atan", -1 / x) / compute_pi()
        return HALF + apply_method("atan", x) / compute_pi()

    def _compute_lower_quantile(self, p: Exact) -> Exact:
        return -apply_method("cot_pi", p)

    def compute_mean(self) -> Exact:
        return NAN

    def compute_variance(self) -> Exact:
        return NAN

    def compute_entropy(self) -> Exact:
        return compute_log(4 * compute_pi())


@dataclass
class Gamma(ContinuousLaw):
    shape: Exact
    rate: Exact = EXACT_ONE

    def get_support(self) -> tuple[Exact, Exact]:
        return HALF_LINE

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        y = self.rate * x
        return compute_xlogy(self.shape - 1, y) - y - compute_log_gamma(self.shape) + compute_log(self.rate)

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_gamma_tail(self.shape, self.rate * x, is_upper)

    def compute_mean(self) -> Exact:
        return self.shape / self.rate

    def compute_variance(self) -> Exact:
        return self.shape / self.rate**2

    def compute_entropy(self) -> Exact:
        a = self.shape
        return a + compute_log_gamma(a) + (1 - a) * compute_digamma(a) - compute_log(self.rate)


@dataclass
class Chi(ContinuousLaw):
    df: Exact

    def get_support(self) -> tuple[Exact, Exact]:
        return HALF_LINE

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        half = self.df / 2
        return compute_xlogy(self.df - 1, x) - x * x / 2 + (half - 1) * compute_log(HALF) - compute_log_gamma(half)

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_gamma_tail(self.df / 2, x * x / 2, is_upper)

    def compute_mean(self) -> Exact:
        return compute_rising_factorial(self.df / 2, HALF) / HALF**HALF

    def compute_variance(self) -> Exact:
        return self.df - self.compute_mean() ** 2

    def compute_entropy(self) -> Exact:
        half = self.df / 2
        return compute_log_gamma(half) + (self.df + compute_log(HALF) - (self.df - 1) * compute_digamma(half)) / 2


@dataclass
class Beta(ContinuousLaw):
    a: Exact
    b: Exact

    def get_support(self) -> tuple[Exact, Exact]:
        return UNIT_INTERVAL

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return compute_xlogy(self.a - 1, x) + compute_xlog1py(self.b - 1, -x) - compute_log_beta(self.a, self.b)

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_beta_tail(self.a, self.b, x, 1 - x, is_upper)

    def compute_mean(self) -> Exact:
        return self.a / (self.a + self.b)

    def compute_variance(self) -> Exact:
        total = self.a + self.b
        return self.a * self.b / (total**2 * (total + 1))

    def compute_entropy(self) -> Exact:
        a, b = self.a, self.b
        return (
            compute_log_beta(a, b)
            - (a - 1) * compute_digamma(a)
            - (b - 1) * compute_digamma(b)
            + (a + b - 2) * compute_digamma(a + b)
        )


@dataclass
class FisherF(ContinuousLaw):
    dfn: Exact
    dfd: Exact

    def get_support(self) -> tuple[Exact, Exact]:
        return HALF_LINE

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        a, b = self.dfn / 2, self.dfd / 2
        return (
            compute_xlogy(a - 1, x)
            + a * compute_log(a / b)
            - (a + b) * compute_log1p(a * x / b)
            - compute_log_beta(a, b)
        )

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        total = self.dfn * x + self.dfd
        return compute_beta_tail(self.dfn / 2, self.dfd / 2, self.dfn * x / total, self.dfd / total, is_upper)

    def compute_mean(self) -> Exact:
        return self.dfd / (self.dfd - 2) if self.dfd > 2 else INFINITY

    def compute_variance(self) -> Exact:
        m, n = self.dfn, self.dfd
        return 2 * n**2 * (m + n - 2) / (m * (n - 2) ** 2 * (n - 4)) if n > 4 else INFINITY

    def compute_entropy(self) -> Exact:
        a, b = self.dfn / 2, self.dfd / 2
        digamma_terms = (1 - a) * compute_digamma(a) - (1 + b) * compute_digamma(b) + (a + b) * compute_digamma(a + b)
        return compute_log(b / a) + compute_log_beta(a, b) + digamma_terms


class Exponential(ContinuousLaw):
    def get_support(self) -> tuple[Exact, Exact]:
        return HALF_LINE

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return -x

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return compute_exp(-x) if is_upper else -compute_expm1(-x)

    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact:
        return -compute_log(p) if is_upper else -compute_log1p(-p)

    def compute_mean(self) -> Exact:
        return EXACT_ONE

    def compute_variance(self) -> Exact:
        return EXACT_ONE

    def compute_entropy(self) -> Exact:
        return EXACT_ONE


class Uniform(ContinuousLaw):
    def get_support(self) -> tuple[Exact, Exact]:
        return UNIT_INTERVAL

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return EXACT_ZERO

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return 1 - x if is_upper else x

    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact:
        return self._compute_interior_tail(p, is_upper)

    def compute_mean(self) -> Exact:
        return HALF

    def compute_variance(self) -> Exact:
        return EXACT_ONE / 12

    def compute_entropy(self) -> Exact:
        return EXACT_ZERO


@dataclass
class LogNormal(ContinuousLaw):
    s: Exact

    def get_support(self) -> tuple[Exact, Exact]:
        return HALF_LINE

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return Normal().compute_log_density(compute_log(x) / self.s) - compute_log(self.s * x) if x else -INFINITY

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return Normal().compute_tail(compute_log(x) / self.s, is_upper)

    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact:
        return compute_exp(self.s * Normal().compute_quantile(p, is_upper))

    def compute_mean(self) -> Exact:
        return compute_exp(self.s**2 / 2)

    def compute_variance(self) -> Exact:
        return compute_exp(self.s**2) * compute_expm1(self.s**2)

    def compute_entropy(self) -> Exact:
        return Normal().compute_entropy() + compute_log(self.s)


@dataclass
class Pareto(ContinuousLaw):
    b: Exact

    def get_support(self) -> tuple[Exact, Exact]:
        return EXACT_ONE, INFINITY

    def _compute_interior_log_density(self, x: Exact) -> Exact:
        return compute_log(self.b) - (self.b + 1) * compute_log(x)

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        return x**-self.b if is_upper else -compute_expm1(-self.b * compute_log(x))

    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact:
        return (p if is_upper else 1 - p) ** (-1 / self.b)

    def compute_mean(self) -> Exact:
        return self.b / (self.b - 1) if self.b > 1 else INFINITY

    def compute_variance(self) -> Exact:
        return self.b / ((self.b - 1) ** 2 * (self.b - 2)) if self.b > 2 else INFINITY

    def compute_entropy(self) -> Exact:
        return 1 + 1 / self.b - compute_log(self.b)
