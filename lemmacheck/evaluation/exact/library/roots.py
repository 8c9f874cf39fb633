"""Enclosures of the roots of polynomials, with multiplicities."""

from typing import Any

import numpy as np
from flint import acb, acb_mat, acb_poly, arb, ctx

from lemmacheck.evaluation.exact.context import CONTEXT
from lemmacheck.evaluation.exact.library.matrices import build_array, charge_arithmetic, to_float_array
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.scalars import ZERO, normalize_scalar

INITIAL_SPREAD = 2.0**-40  # relative; it makes the initial approximations of a multiple root distinct
SHORT_COEFFICIENT_BITS = 256  # up to which the roots of an integer polynomial are always cheap to isolate
MAX_ISOLATION_BITS = 1024


def _can_isolate_roots(polynomial: Any) -> bool:
    """Return whether flint isolates the roots at a bounded precision. Its own search for one has no limit."""
    if polynomial.numer().height_bits() <= SHORT_COEFFICIENT_BITS:
        return True
    charge_arithmetic(50 * polynomial.degree() ** 2)
    with ctx.workprec(MAX_ISOLATION_BITS):
        try:
            acb_poly(polynomial.coeffs()).roots(maxprec=MAX_ISOLATION_BITS)
        except ValueError:
            return False
    return True


def _find_irreducible_roots(polynomial: Any) -> list[Exact]:
    if (degree := polynomial.degree()) == 1:
        return list(build_array([-polynomial[0] / polynomial[1]]))
    charge_arithmetic(degree**3 + 10 * degree**2)
    if _can_isolate_roots(polynomial):
        return list(build_array(root for root, _ in polynomial.complex_roots()))
    return find_ball_polynomial_roots(polynomial.coeffs(), is_real=True)


def find_rational_polynomial_roots(polynomial: Any) -> list[Exact]:
    """Return the roots of the `fmpq_poly`. A rational root is exact, and a multiple root repeats one object."""
    charge_arithmetic(20 + 5 * polynomial.degree() ** 2, polynomial.numer().height_bits() + ctx.prec)
    roots = []
    for factor, multiplicity in polynomial.factor()[1]:
        roots += [root for root in _find_irreducible_roots(factor) for _ in range(multiplicity)]
    return roots


def _compute_corrections(polynomial: acb_poly, points: list[acb]) -> list[acb]:
    """Return the Weierstrass correction of each of `points`, for the monic `polynomial`."""
    charge_arithmetic(len(points) ** 2 + 5)
    corrections = []
    for point in points:
        denominator = acb(1)
        for other in points:
            if other is not point:
                denominator *= point - other
        corrections.append(polynomial(point) / denominator)
    return corrections


def merge_overlapping_balls(balls: list[Any]) -> list[Any]:
    """Replace each of `balls` by one object that encloses its connected component."""
    components: list[tuple[Any, list[int]]] = []
    for index, hull in enumerate(balls):
        members = [index]
        while overlapping := [position for position, (other, _) in enumerate(components) if other.overlaps(hull)]:
            other, other_members = components.pop(overlapping[0])
            hull, members = hull.union(other), members + other_members
        components.append((hull, members))
    hulls = {index: hull for hull, members in components for index in members}
    return [hulls[index] for index in range(len(balls))]


def to_root_list(enclosures: list[acb], is_self_conjugate: bool) -> list[Exact]:
    """Return the roots in `enclosures`, as real numbers where `is_self_conjugate` and they meet the real axis."""
    roots = []
    for enclosure in enclosures:
        is_real = is_self_conjugate and enclosure.imag.contains(0)
        # A root is real if its conjugate can be no other root.
        if is_real and sum(map(enclosure.conjugate().overlaps, enclosures)) > 1:
            CONTEXT.has_assumption = True
        # A copy, since the roots of a cluster need not be equal.
        roots.append(Exact(normalize_scalar(enclosure.real if is_real else acb(enclosure))))
    return roots


def find_ball_polynomial_roots(coefficients: list[Any], is_real: bool) -> list[Exact]:
    """Return the roots of the polynomial with the ascending ball `coefficients`, by the Durand-Kerner iteration."""
    zero_count = next(index for index, coefficient in enumerate(coefficients) if not acb(coefficient).is_zero())
    monic = [acb(coefficient) / coefficients[-1] for coefficient in coefficients[zero_count:-1]]
    if not (degree := len(monic)):
        return [Exact(ZERO)] * zero_count
    charge_arithmetic(10 * degree**3)
    polynomial, companion = acb_poly([*monic, 1]), acb_mat(degree, degree)
    for index in range(degree):
        companion[index, degree - 1] = -monic[index].mid()
        if index:
            companion[index, index - 1] = 1
    floor = polynomial.root_bound().mid() * INITIAL_SPREAD
    points = [
        (point + (abs(point) + floor) * INITIAL_SPREAD * acb(0, index + 1).exp()).mid()
        for index, point in enumerate(companion.eig(algorithm="approx"))
    ]
    corrections = _compute_corrections(polynomial, points)
    for _ in range(2 * ctx.prec):  # the convergence to a multiple root is linear
        updated = [z if step.contains(0) else (z - step).mid() for z, step in zip(points, corrections, strict=True)]
        if updated == points:
            break
        points, corrections = updated, _compute_corrections(polynomial, updated)
    # By Gershgorin's theorem, a connected union of k of these discs contains k roots.
    radii = [arb(0, (degree * step).abs_upper()) for step in corrections]
    discs = [point + acb(radius, radius) for point, radius in zip(points, radii, strict=True)]
    return to_root_list(merge_overlapping_balls(discs), is_real) + [Exact(ZERO)] * zero_count


def order_like_reference(roots: list[Exact], reference: np.ndarray) -> np.ndarray:
    """Return `roots` in the order of their float approximations `reference`, matching the nearest pairs first."""
    ordered = np.array(roots, object)
    distances = abs(reference[:, None] - to_float_array(ordered))
    for _ in roots:
        position, index = divmod(int(distances.argmin()), len(roots))
        ordered[position] = roots[index]
        distances[position] = distances[:, index] = np.inf
    return ordered
