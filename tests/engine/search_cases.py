"""Claims about integers, premises, far values and strict relations. The prefix of an id gives its expected verdict."""

import math

import numpy as np
from scipy import special

from lemmacheck import E, P, always, assume, claim
from lemmacheck.domains import integers, matrices, reals, vectors

POSITIVE_REALS = reals(0, None, exclude_min=True)


@claim("false-fermat-pseudoprime", n=integers(2, None))
def check_fermat_pseudoprime(n):
    """False at 29341 = 13 * 37 * 61, the first pseudoprime to all of these bases."""
    assume(all(pow(base, n - 1, n) == 1 for base in (2, 3, 5, 7, 11)))
    return always(sum(n % k == 0 for k in range(2, math.isqrt(n) + 1))) <= 0


@claim("false-pell-equation", y=integers(1, None))
def check_pell_equation(y):
    """29 y^2 + 1 is a square at y = 1820."""
    return always(29 * y * y + 1 - math.isqrt(29 * y * y + 1) ** 2) >= 1


@claim("false-sum-of-cubes", a=integers(1, 500), b=integers(1, lambda a: a))
def check_sum_of_cubes(a, b):
    """87539319 = 436^3 + 167^3."""
    return always(int(a**3 + b**3 == 87539319)) <= 0


@claim("true-gcd-of-squares", a=integers(-300, 300), b=integers(1, 300))
def check_gcd_of_squares(a, b):
    return always(math.gcd(a * a, b * b)) == math.gcd(a, b) ** 2


@claim("true-factorial-bound", n=integers(1, 8000))
def check_factorial_bound(n):
    return always(math.log(math.factorial(n))) <= n * math.log(n)


@claim("true-product-on-a-line", x=reals(0, 1), y=reals(0, 1))
def check_product_on_a_line(x, y):
    assume(np.isclose(x + y, 1))
    return always(x * y) <= 0.25


@claim("false-product-on-a-line", x=reals(0, 1), y=reals(0, 1))
def check_product_on_a_steeper_line(x, y):
    """The maximum is 1/12."""
    assume(x + 3 * y == 1)
    return always(x * y) <= 0.083


@claim("true-sum-at-unit-product", x=vectors(3, 0.01, 20))
def check_sum_at_unit_product(x):
    assume(math.isclose(x.prod(), 1))
    return always(x.sum()) >= 3


@claim("false-two-equalities", x=vectors(4, -1, 1))
def check_two_equalities(x):
    """The maximum is sqrt(3) / 2 = 0.866."""
    assume(np.isclose(x.sum(), 0))
    assume(np.isclose(x @ x, 1))
    return always(x[0]) <= 0.86


@claim("true-two-equalities", x=vectors(4, -1, 1))
def check_samuelson(x):
    assume(np.isclose(x.sum(), 0) and np.isclose(x @ x, 1))
    return always(x[0]) <= math.sqrt(3) / 2


@claim("true-orthogonal-trace", Q=matrices(2, 2, -1, 1))
def check_orthogonal_trace(Q):
    assume(np.allclose(Q.T @ Q, np.eye(2)))
    return always(Q[0, 0] + Q[1, 0]) <= math.sqrt(2)


@claim("false-divisible", n=integers(1, 10**9), x=reals(0, 1))
def check_divisible(n, x):
    assume(n % 10007 == 5003)
    return always(x * n) <= 9e8


@claim("false-small-ball", x=vectors(6, -1, 1))
def check_small_ball(x):
    """The maximum is 1.8 + 0.05 sqrt(6) = 1.922."""
    assume(np.linalg.norm(x - 0.3) <= 0.05)
    return always(x.sum()) <= 1.91


@claim("true-sorted-increments", x=vectors(10, 0, 1))
def check_sorted_increments(x):
    assume((np.diff(x) >= 0.08).all())
    return always(x.sum()) <= 6.4


@claim("false-sampled-equality", a=reals(0, 2), b=reals(0, 2))
def check_sampled_equality(rng, size, a, b):
    """The variance is 1, and the fourth moment is 2.4 at a = b."""
    assume(np.isclose(a * a + b * b, 3))
    return E((a * rng.uniform(-1, 1, size) + b * rng.uniform(-1, 1, size)) ** 4) <= 2.2


@claim("false-logarithm-versus-root", x=reals(1, None))
def check_logarithm_versus_root(x):
    """False from about 10^287."""
    return always(x**0.01) <= 100 + np.log(x)


@claim("false-small-delta", delta=reals(0, 1, exclude_min=True))
def check_small_delta(delta):
    return always(np.sqrt(2 * np.log(1 / delta))) <= 50


@claim("nopass-triple-logarithm", n=integers(16, None))
def check_triple_logarithm(n):
    return always(math.log(math.log(math.log(n)))) <= 3


@claim("nopass-harmonic-sum", n=integers(1, None))
def check_harmonic_sum(n):
    return always(np.sum(1 / np.arange(1, n + 1))) <= 25


@claim("true-basel-sum", n=integers(1, None))
def check_basel_sum(n):
    return always(np.sum(1.0 / np.arange(1, n + 1) ** 2)) <= np.pi**2 / 6


@claim("true-compound-interest", n=integers(1, None))
def check_compound_interest(n):
    return always((1 + 1 / n) ** n) <= math.e


@claim("true-stirling", x=POSITIVE_REALS)
def check_stirling(x):
    return always(special.gammaln(x + 1)) >= x * np.log(x) - x + np.log(2 * np.pi * x) / 2


@claim("true-slow-limit", x=reals(3, None))
def check_slow_limit(x):
    return always(np.log(np.log(x))) <= 1 + np.log(np.log(x))


@claim("true-mean-absolute-sum", n=integers(1, None))
def check_mean_absolute_sum(rng, size, n):
    """The ratio rises to 1 along the even n, by the central limit theorem."""
    return E(abs(rng.binomial(2 * n, 0.5, size) - n)) <= np.sqrt(n / np.pi)


@claim("nofail-fourth-moment", n=integers(1, None), cost=lambda n: n)
def check_fourth_moment(rng, size, n):
    """The ratio rises to 1, and a fourth moment converges too slowly to confirm that at large n."""
    return E(rng.uniform(-1, 1, (size, n)).sum(axis=1) ** 4) <= n * n / 3


@claim("nopass-gaussian-maximum", n=integers(1, None), cost=lambda n: n)
def check_gaussian_maximum(rng, size, n):
    """The mean is 4.86 at a million terms."""
    return E(rng.standard_normal((size, n)).max(axis=1)) <= 4.6


@claim("nopass-random-walk-range", n=integers(1, None), cost=lambda n: 4 * n)
def check_random_walk_range(rng, size, n):
    """By the law of the iterated logarithm, the probability tends to 1."""
    walk = rng.standard_normal((size, n)).cumsum(axis=1)
    return P((abs(walk) >= 2 * np.sqrt(np.arange(1, n + 1))).any(axis=1)) <= 0.75


@claim("false-strict-square", x=reals(-2, 5))
def check_strict_square(x):
    return always(x * x + 9) > 6 * x


@claim("false-strict-at-a-third", x=reals(0, 1))
def check_strict_at_a_third(x):
    return always((3 * x - 1) ** 2) > 0


@claim("false-strict-integer", n=integers(1, 5000))
def check_strict_integer(n):
    return always((n - 3217) ** 2) > 0


@claim("true-strict-exponential", x=POSITIVE_REALS)
def check_strict_exponential(x):
    return always(1 - np.exp(-x)) < 1


@claim("true-strict-logarithm", x=POSITIVE_REALS)
def check_strict_logarithm(x):
    return always(np.log(1 + x)) < x


@claim("false-below-the-floor", x=reals(0, 3))
def check_below_the_floor(x):
    """The maximum is 1 / e = 0.36787944117144."""
    return always(x * np.exp(-x)) <= 0.36787944117


@claim("false-isolated-integer-with-a-real", n=integers(1000, 100_000), x=reals(0, 1))
def check_isolated_integer_with_a_real(n, x):
    return always(x * (pow(2, n - 1, n * n) == 1)) <= 0.01


@claim("false-alternative-premises", x=reals(-5, 5), y=reals(-5, 5))
def check_alternative_premises(x, y):
    """Only the second alternative has a counterexample."""
    assume(np.isclose(x + y, 1.3) or np.isclose(x * y, 7.1))
    return always(x + y) <= 6


@claim("true-guarded-series", ratio=reals(0, 30))
def check_guarded_series(ratio):
    """The loop does not terminate outside the premise."""
    assume(ratio < 0.9)
    total, term = 0.0, 1.0
    while term > 1e-12:
        total, term = total + term, term * ratio
    return always(total) <= 10


@claim("true-pythagoras", x=vectors(2), y=vectors(2))
def check_pythagoras(x, y):
    assume(np.isclose(x @ y, 0))
    return always((x + y) @ (x + y)) == x @ x + y @ y


@claim("true-unit-circle", x=reals(0, 1), y=reals(0, 1))
def check_unit_circle(x, y):
    assume(x * x + y * y == 1)
    return always(y) <= np.sqrt(1 - x * x)


@claim("true-geometric-sum", n=integers(1, None), ratio=reals(0.999, 0.99999))
def check_geometric_sum(n, ratio):
    return always(np.sum(ratio ** np.arange(n))) <= 1 / (1 - ratio)


@claim("true-rounded-exclusive-bound", x=reals(1 / 3, 1, exclude_min=True))
def check_rounded_exclusive_bound(x):
    return always(3 * x) > 1


@claim("false-both-large", x=reals(1, None), y=reals(1, None))
def check_both_large(x, y):
    return always(min(math.log(x), math.log(y))) <= 50


@claim("false-dilogarithm", x=reals(1, None))
def check_dilogarithm(x):
    """The left side grows like log(x)^2 / 2."""
    return always(-special.spence(x)) <= 1000


@claim("false-logarithm-of-a-norm", x=vectors(2))
def check_logarithm_of_a_norm(x):
    return always(np.log(1 + x @ x)) <= 40


@claim("false-between-two-probes", x=reals(1, None))
def check_between_two_probes(x):
    """The maximum is 100 / e = 36.79, at x = e^100."""
    return always(np.log(x) / x**0.01) <= 36.7


@claim("false-strict-means", x=reals(0.2, 3), y=reals(0.5, 7))
def check_strict_means(x, y):
    return always((x + y) / 2) > np.sqrt(x * y)


@claim("true-strict-power", n=integers(1, None))
def check_strict_power(n):
    return always(1 - 0.5**n) < 1


@claim("false-beyond-overflow", n=integers(1, 2000))
def check_beyond_overflow(n):
    """False from n = 1001, and floats overflow from n = 710."""
    return always(math.exp(n) * n) <= 1000 * math.exp(n)
