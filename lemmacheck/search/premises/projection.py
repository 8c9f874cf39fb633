"""The projection of a point onto the premises, by Newton steps on their constraints."""

import itertools
from collections.abc import Iterator

import numpy as np
lazy from scipy.optimize import nnls

from lemmacheck.domains.scalars import Integers
from lemmacheck.domains.space import Layout
from lemmacheck.search.config import PREMISE_CONFIG
from lemmacheck.search.premises.model import Constraints, PremiseModel


def _solve_least_distance(matrix: np.ndarray, bounds: np.ndarray) -> np.ndarray | None:
    """Return the shortest x with `matrix @ x >= bounds`, or None if there is none (Lawson and Hanson's reduction)."""
    system, target = np.vstack([matrix.T, bounds]), np.append(np.zeros(matrix.shape[1]), 1.0)
    try:
        residual = system @ nnls(system, target)[0] - target
    except RuntimeError:  # it reached its iteration limit
        return None
    return -residual[:-1] / residual[-1] if residual[-1] < -(PREMISE_CONFIG.max_step_multiple**-2) else None


def _compute_newton_step(
    layout: Layout, vector: np.ndarray, constraints: Constraints, jacobian: np.ndarray
) -> np.ndarray:
    """Return the shortest step in the continuous coordinates that satisfies the linearized `constraints`."""
    config, is_free = PREMISE_CONFIG, layout.continuous_mask
    norms = np.linalg.norm(jacobian, axis=1)
    is_used = norms > 0
    normals, is_equality = jacobian[is_used] / norms[is_used, None], constraints.is_equality[is_used]
    distances = -constraints.margins[is_used] / norms[is_used]
    unit = np.abs(constraints.residuals[is_used] / norms[is_used]).max(initial=0.0) + config.min_overshoot
    # Aiming inside an inequality makes the iteration finite.
    distances += ~is_equality * (config.relative_overshoot * unit + config.min_overshoot)
    identity = np.eye(jacobian.shape[1])
    matrix = np.vstack([normals, -normals[is_equality], identity, -identity])
    bounds = np.concatenate(
        [distances, -distances[is_equality], (layout.lower_bounds - vector)[is_free], (vector - 1)[is_free]]
    )
    step = _solve_least_distance(matrix, np.maximum(bounds / unit, -config.max_step_multiple))
    if step is not None:
        return unit * step
    is_violated = is_equality | (distances > 0)
    return np.linalg.lstsq(normals[is_violated], distances[is_violated], rcond=1 / config.max_step_multiple)[0]


def _iter_continuous_moves(
    model: PremiseModel, layout: Layout, vector: np.ndarray, constraints: Constraints
) -> Iterator[np.ndarray]:
    if layout.continuous_mask.any():
        step, jacobian = np.zeros(layout.width), model.estimate_jacobian(layout, vector, constraints)[:-2]
        step[layout.continuous_mask] = _compute_newton_step(layout, vector, constraints, jacobian)
        for multiple in PREMISE_CONFIG.step_multiples if step.any() else ():
            yield layout.clip_rows(vector + multiple * step)


def _iter_integer_moves(
    model: PremiseModel, layout: Layout, vector: np.ndarray, constraints: Constraints, rng: np.random.Generator
) -> Iterator[np.ndarray]:
    """Yield `vector` after a secant step in one integer parameter, which solves a linear equation or a congruence."""
    domains = layout.space.domains
    integers = [(name, domain) for name in layout.blocks if isinstance(domain := domains[name], Integers)]
    values = layout.decode(vector[None])[0] if integers else None
    if values is None:
        return

    def move_integer(name: str, domain: Integers, shift: int) -> np.ndarray:
        moved = vector.copy()
        moved[layout.blocks[name][0]] = domain.find_coordinate(values[name] + shift, values)
        return moved

    for name, domain in (integers[index] for index in rng.permutation(len(integers))):
        shift = 1 if domain.contains(values[name] + 1, values) else -1
        neighbor_vector = move_integer(name, domain, shift)
        neighbor = model.evaluate_row(layout, neighbor_vector)
        if neighbor and len(neighbor.margins) == len(constraints.margins):
            slopes = (neighbor.margins - constraints.margins) * (constraints.residuals != 0)
            if np.isfinite(multiple := -(slopes @ constraints.residuals) / (slopes @ slopes)):
                yield move_integer(name, domain, shift * round(multiple))
        yield neighbor_vector


def _is_closer(new: Constraints, old: Constraints) -> bool:
    """Return whether `new` is progress from `old`. More constraints mean that an earlier premise has been passed."""
    if len(new.margins) != len(old.margins):
        return len(new.margins) > len(old.margins)
    return bool(np.linalg.norm(new.residuals) < PREMISE_CONFIG.max_residual_ratio * np.linalg.norm(old.residuals))


def _vary_last_digits(
    model: PremiseModel, layout: Layout, vector: np.ndarray, rng: np.random.Generator
) -> np.ndarray | None:
    """Return an accepted row next to `vector`, since `==` on floats depends on how each operation rounds."""
    shifts = rng.integers(-2, 3, (PREMISE_CONFIG.rounding_attempt_count, layout.width)) * layout.continuous_mask
    rows = layout.clip_rows(vector + shifts * np.spacing(vector))
    return next((row for row in rows if model.accepts_row(layout, row)), None)


def _find_closer_row(
    model: PremiseModel, layout: Layout, vector: np.ndarray, constraints: Constraints, rng: np.random.Generator
) -> tuple[np.ndarray, Constraints] | None:
    moves = itertools.chain(
        _iter_continuous_moves(model, layout, vector, constraints),
        _iter_integer_moves(model, layout, vector, constraints, rng),
    )
    for moved in moves if len(constraints.margins) else ():
        new = model.evaluate_row(layout, moved)
        if new and (_is_closer(new, constraints) or new.are_satisfied > constraints.are_satisfied):
            return moved, new
    return None


def project_row(model: PremiseModel, layout: Layout, vector: np.ndarray, rng: np.random.Generator) -> np.ndarray | None:
    """Return a row of `layout` near `vector` that `model` accepts, or None if the iteration stalls."""
    if (constraints := model.evaluate_row(layout, vector)) is None:
        return None
    accepted_row = None
    for _ in range(PREMISE_CONFIG.max_projection_step_count):
        if constraints.are_satisfied and model.accepts_row(layout, vector):
            if accepted_row is not None or not constraints.residuals.any():
                return vector
            accepted_row = vector  # one more step takes its equalities to rounding error
        if (closer := _find_closer_row(model, layout, vector, constraints, rng)) is None:
            break
        vector, constraints = closer
    if accepted_row is None and constraints.are_satisfied:
        return _vary_last_digits(model, layout, vector, rng)
    return accepted_row
