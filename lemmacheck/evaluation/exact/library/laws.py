"""Probability laws at location 0 and scale 1. A law defines a few primitives, from which the rest follows."""

from abc import ABC, abstractmethod
from functools import partial

from flint import arb, fmpq

from lemmacheck.evaluation.exact.context import UnsupportedError
from lemmacheck.evaluation.exact.library.quantiles import find_first_integer, invert_continuous_tail
from lemmacheck.evaluation.exact.library.refinement import DEFAULT_OPERATION_COUNT, charge_special_function
from lemmacheck.evaluation.exact.library.transcendental import (
    EXACT_ONE,
    EXACT_ZERO,
    INFINITY,
    NAN,
    compute_entropy_term,
    compute_exp,
    compute_log,
    compute_log1p,
    is_finite,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import floor_scalar, to_ball

REAL_LINE, HALF_LINE, UNIT_INTERVAL = (-INFINITY, INFINITY), (EXACT_ZERO, INFINITY), (EXACT_ZERO, EXACT_ONE)


class Law(ABC):
    """A subclass is a dataclass of its shape parameters. Its `_interior` methods need not handle boundary cases."""

    def is_valid(self) -> bool:
        return all(parameter > 0 for parameter in vars(self).values())

    @abstractmethod
    def get_support(self) -> tuple[Exact, Exact]: ...

    @abstractmethod
    def compute_density(self, x: Exact) -> Exact: ...

    @abstractmethod
    def compute_log_density(self, x: Exact) -> Exact: ...

    @abstractmethod
    def compute_tail(self, x: Exact, is_upper: bool) -> Exact:
        """Return P(X > x) if `is_upper`, else P(X <= x)."""

    @abstractmethod
    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact: ...

    @abstractmethod
    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact: ...

    @abstractmethod
    def compute_mean(self) -> Exact: ...

    @abstractmethod
    def compute_variance(self) -> Exact: ...

    @abstractmethod
    def compute_entropy(self) -> Exact: ...

    def _is_in_support(self, x: Exact) -> bool:
        low, high = self.get_support()
        return is_finite(x) and low <= x <= high

    def compute_log_tail(self, x: Exact, is_upper: bool) -> Exact:
        if to_ball((tail := self.compute_tail(x, is_upper)).value) > 0.5:
            return compute_log1p(-self.compute_tail(x, not is_upper))
        return compute_log(tail)

    def _get_extreme_quantiles(self) -> tuple[Exact, Exact]:
        return self.get_support()

    def compute_quantile(self, p: Exact, is_upper: bool) -> Exact:
        """Return the point where the upper or the lower tail is `p`."""
        if to_ball(p.value) > 0.5:
            p, is_upper = 1 - p, not is_upper
        if p > 0:
            return self._compute_interior_quantile(p, is_upper)
        return NAN if p else self._get_extreme_quantiles()[is_upper]


class ContinuousLaw(Law):
    @abstractmethod
    def _compute_interior_log_density(self, x: Exact) -> Exact: ...

    def compute_log_density(self, x: Exact) -> Exact:
        return self._compute_interior_log_density(x) if self._is_in_support(x) else -INFINITY

    def compute_density(self, x: Exact) -> Exact:
        return compute_exp(self.compute_log_density(x))

    def compute_tail(self, x: Exact, is_upper: bool) -> Exact:
        low, high = self.get_support()
        if low < x < high:
            return self._compute_interior_tail(x, is_upper)
        return EXACT_ONE if (x <= low) == is_upper else EXACT_ZERO

    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact:
        def transform_to_support(point: arb) -> arb:
            if is_finite(high):
                return low.value + (high - low).value / (1 + (-point).exp())
            return low.value + point.exp() if is_finite(low) else point.sinh()

        low, high = self.get_support()
        return invert_continuous_tail(partial(self.compute_tail, is_upper=is_upper), p, is_upper, transform_to_support)


def to_exact_integer(integer: int) -> Exact:
    return Exact(fmpq(integer))


def is_integer(x: Exact) -> bool:
    return x == floor_scalar(x.value)


class DiscreteLaw(Law):
    """A law on an interval of integers that is bounded below."""

    @abstractmethod
    def _compute_interior_mass(self, k: Exact) -> Exact: ...

    def compute_density(self, x: Exact) -> Exact:
        return self._compute_interior_mass(x // 1) if self._is_in_support(x) and is_integer(x) else EXACT_ZERO

    def compute_log_density(self, x: Exact) -> Exact:
        return compute_log(self.compute_density(x))

    def compute_tail(self, x: Exact, is_upper: bool) -> Exact:
        low, high = self.get_support()
        if low <= x < high:
            return self._compute_interior_tail(x // 1, is_upper)
        return EXACT_ONE if (x < low) == is_upper else EXACT_ZERO

    def _get_extreme_quantiles(self) -> tuple[Exact, Exact]:
        low, high = self.get_support()
        return low - 1, high

    def _compute_interior_quantile(self, p: Exact, is_upper: bool) -> Exact:
        def is_reached(k: int) -> bool:
            tail = self.compute_tail(to_exact_integer(k), is_upper)
            if not is_finite(tail):
                raise UnsupportedError("a tail probability has no accuracy")
            return tail <= p if is_upper else tail >= p

        start, mean = floor_scalar(self.get_support()[0].value), to_ball(self.compute_mean().value)
        return to_exact_integer(find_first_integer(is_reached, start, floor_scalar(mean.mid().floor())))

    def _list_masses(self, low: Exact, high: Exact) -> list[Exact]:
        if not is_finite(high):
            raise UnsupportedError("a sum over an infinite support has no closed form")
        start, stop = floor_scalar(low.value), floor_scalar(high.value) + 1
        charge_special_function(2 * DEFAULT_OPERATION_COUNT * min(stop - start, 2**64))
        return [self._compute_interior_mass(to_exact_integer(k)) for k in range(start, stop)]

    def _compute_interior_tail(self, x: Exact, is_upper: bool) -> Exact:
        low, high = self.get_support()
        return sum(self._list_masses(x + 1, high) if is_upper else self._list_masses(low, x), EXACT_ZERO)

    def compute_entropy(self) -> Exact:
        return sum(map(compute_entropy_term, self._list_masses(*self.get_support())), EXACT_ZERO)
