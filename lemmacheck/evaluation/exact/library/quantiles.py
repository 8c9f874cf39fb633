"""The inversion of monotone tail functions."""

from collections.abc import Callable

from flint import arb, ctx

from lemmacheck.evaluation.exact.context import UnsupportedError
from lemmacheck.evaluation.exact.library.refinement import charge_special_function
from lemmacheck.evaluation.exact.library.transcendental import wrap_ball
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import to_ball

MAX_DOUBLING_COUNT = 64
OPERATIONS_PER_STEP = 30
RADIUS_GROWTH_FACTOR = 16


def _find_bracket(function: Callable[[arb], arb]) -> tuple[arb, arb]:
    """Return two points between which the increasing `function` changes its sign."""
    is_negative = function(arb(0)).mid() < 0
    inner, outer = arb(0), arb(1 if is_negative else -1)
    for _ in range(MAX_DOUBLING_COUNT):
        if (function(outer).mid() < 0) != is_negative:
            return (inner, outer) if is_negative else (outer, inner)
        inner, outer = outer, 2 * outer
    raise UnsupportedError("a quantile cannot be bracketed")


def _enclose_root(function: Callable[[arb], arb]) -> arb:
    """Return a ball that contains the root of the increasing `function`, by secant steps and bisection."""
    low, high = _find_bracket(function)
    previous, previous_value, point = low, function(low), high
    steps = [arb.pos_inf()] * 2
    radius = (abs(low) + abs(high)) * arb(2) ** (8 - ctx.prec)
    for _ in range(3 * ctx.prec):
        if (value := function(point)).contains(0) or steps[-1] < radius:
            break
        low, high = (point, high) if value < 0 else (low, point)
        candidate = (point - value.mid() * (point - previous) / (value - previous_value).mid()).mid()
        if not (low <= candidate <= high and 2 * abs(candidate - point) < steps[-2]):
            candidate = ((low + high) / 2).mid()
        steps.append(abs(candidate - point).mid())
        previous, previous_value, point = point, value, candidate
    while radius < 1:
        if function((point - radius).lower()) < 0 < function((point + radius).upper()):
            return arb(point, 2 * radius)
        radius *= RADIUS_GROWTH_FACTOR
    raise UnsupportedError("a quantile cannot be enclosed")


def invert_continuous_tail(
    compute_tail: Callable[[Exact], Exact], probability: Exact, is_upper: bool, transform: Callable[[arb], arb]
) -> Exact:
    """Return x with `compute_tail(x)` = `probability`. The increasing `transform` maps the real line to the support."""
    target = to_ball(probability.value).log()

    def compute_excess(point: arb) -> arb:
        charge_special_function(OPERATIONS_PER_STEP)
        excess = to_ball(compute_tail(wrap_ball(transform(point))).value).log() - target
        if not excess.is_finite():
            raise UnsupportedError("a tail probability has no relative accuracy")
        return -excess if is_upper else excess

    return wrap_ball(transform(_enclose_root(compute_excess)))


def find_first_integer(is_reached: Callable[[int], bool], start: int, estimate: int) -> int:
    """Return the least integer from `start` at which the monotone predicate `is_reached` holds."""

    def evaluate_predicate(integer: int) -> bool:
        charge_special_function(OPERATIONS_PER_STEP)
        return integer >= start and is_reached(integer)

    is_above, step = evaluate_predicate(estimate), 1
    while evaluate_predicate(other := estimate + (-step if is_above else step)) == is_above:
        estimate, step = other, 2 * step
    low, high = sorted((estimate, other))
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if evaluate_predicate(middle) else (middle, high)
    return high
