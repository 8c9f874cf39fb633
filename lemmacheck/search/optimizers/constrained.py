"""Optimizers that stay within premises which reject most points."""

import contextlib
import warnings
from collections.abc import Callable
from functools import lru_cache

import numpy as np
lazy from scipy import linalg, optimize

from lemmacheck.scores import Score, ScoreStatus
from lemmacheck.search.config import PREMISE_CONFIG
from lemmacheck.search.mutations import mutate_rows
from lemmacheck.search.optimizer_run import OptimizerRun
from lemmacheck.search.optimizers.evolution import is_improvement
from lemmacheck.search.premises.model import Constraints, PremiseModel
from lemmacheck.search.premises.projection import project_row


class _NewConstraintError(Exception):
    """The model has learned a constraint that the problem lacks."""


class _ConstrainedProblem:
    """The ratio of the sides, or with `uses_margin` their difference, subject to the `constraints` at `start`."""

    def __init__(
        self, run: OptimizerRun, model: PremiseModel, start: np.ndarray, constraints: Constraints, uses_margin: bool
    ) -> None:
        self._run, self._model, self._layout, self._constraints = run, model, run.layout, constraints
        self.vector = start  # the latest iterate
        self._uses_ratio = constraints.large > 0 and not uses_margin
        self._margin_unit = abs(constraints.small) + abs(constraints.large) or 1.0
        # The solver asks for the target and for each kind of constraint separately.
        self._get_constraints = lru_cache(4)(self._evaluate_constraints)
        self._get_jacobian = lru_cache(1)(self._estimate_jacobian)

    def _to_vector(self, position: bytes) -> np.ndarray:
        vector = self.vector.copy()
        vector[self._layout.continuous_mask] = np.nan_to_num(np.frombuffer(position))
        return self._layout.clip_rows(vector)

    def _evaluate_constraints(self, position: bytes) -> Constraints:
        """Return the constraints at `position`. Where they are unknown, the solver gets values that repel it."""
        self._run.check_budget()
        constraints, count = (
            self._model.evaluate_row(self._layout, self._to_vector(position)),
            len(self._constraints.margins),
        )
        if constraints and len(constraints.margins) > count:
            raise _NewConstraintError
        if constraints and len(constraints.margins) == count:
            return constraints
        return self._constraints._replace(small=np.nan)

    def _estimate_jacobian(self, position: bytes) -> np.ndarray:
        self.vector = self._to_vector(position)
        return self._model.estimate_jacobian(self._layout, self.vector, self._get_constraints(position))

    def _compute_loss(self, position: np.ndarray) -> float:
        *_, small, large = self._get_constraints(position.tobytes())
        ratio = small / large if large > 0 else np.nan
        loss = -ratio if self._uses_ratio else (large - small) / self._margin_unit
        return float(loss) if np.isfinite(loss) else PREMISE_CONFIG.undefined_loss

    def _compute_gradient(self, position: np.ndarray) -> np.ndarray:
        *_, small, large = self._get_constraints(position.tobytes())
        small_gradient, large_gradient = self._get_jacobian(position.tobytes())[-2:]
        if not self._uses_ratio:
            return (large_gradient - small_gradient) / self._margin_unit
        return np.nan_to_num((large_gradient * small / np.float64(large) - small_gradient) / large)

    def _create_solver_constraint(
        self, kind: str, indices: np.ndarray, norms: np.ndarray
    ) -> dict[str, str | Callable[..., np.ndarray]]:
        return {
            "type": kind,
            "fun": lambda position: self._get_constraints(position.tobytes()).margins[indices] / norms[indices],
            "jac": lambda position: self._get_jacobian(position.tobytes())[indices] / norms[indices, None],
        }

    def solve(self) -> None:
        """Move `vector` toward a local maximum, by sequential quadratic programming."""
        config, is_free, is_equality = PREMISE_CONFIG, self._layout.continuous_mask, self._constraints.is_equality
        start = self.vector[is_free]
        jacobian = self._get_jacobian(start.tobytes())[:-2]
        norms = np.linalg.norm(jacobian, axis=1)
        equalities = np.flatnonzero(is_equality & (norms > 0))
        if len(equalities) > 1:  # the solver requires independent equalities, and a symmetric matrix repeats some
            triangle, order = linalg.qr(jacobian[equalities].T / norms[equalities], mode="r", pivoting=True)
            equalities = equalities[order[: np.count_nonzero(abs(triangle.diagonal()) > config.rank_tolerance)]]
        norms = np.where(norms > 0, norms, 1.0)
        groups = {"eq": equalities, "ineq": np.flatnonzero(~is_equality)}
        with warnings.catch_warnings(action="ignore"):
            result = optimize.minimize(
                self._compute_loss,
                start,
                method="SLSQP",
                jac=self._compute_gradient,
                bounds=optimize.Bounds(self._layout.lower_bounds[is_free], 1.0),
                constraints=[self._create_solver_constraint(k, rows, norms) for k, rows in groups.items() if len(rows)],
                options={"maxiter": self._get_max_step_count(), "ftol": config.loss_tolerance},
            )
        self.vector = self._to_vector(result.x.tobytes())

    def _get_max_step_count(self) -> int:
        """Return the steps that half of the remaining budget covers, so that the result can still be projected."""
        step_cost = self._run.objective.mean_cost * (self._layout.width + PREMISE_CONFIG.line_search_call_count)
        return int(np.clip(self._run.remaining_budget / 2 / step_cost, 1, PREMISE_CONFIG.max_solver_step_count))


def _project_and_evaluate(
    run: OptimizerRun, model: PremiseModel, vector: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, Score]:
    """Return the projection of `vector` and its score, or `vector` as excluded."""
    run.check_budget()
    if (row := project_row(model, run.layout, vector, rng)) is None:
        return vector, Score.from_status(ScoreStatus.EXCLUDED)
    return row, run.evaluate_rows(row[None], records_ranges=True).scores.get_score(0)


def maximize_within_premises(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Project one of `starts` onto the premises, and maximize over the continuous coordinates within them."""
    if (model := run.objective.create_premise_model(rng)) is None:
        return False
    # A start that satisfies thin premises by itself is usually degenerate, so the order of `starts` is ignored.
    vector, uses_margin = starts[rng.integers(len(starts))], rng.random() < PREMISE_CONFIG.margin_probability
    for _ in range(PREMISE_CONFIG.max_solver_run_count):
        vector, score = _project_and_evaluate(run, model, vector, rng)
        constraints = None if score.status is ScoreStatus.EXCLUDED else model.evaluate_row(run.layout, vector)
        if constraints is None or not np.isfinite(constraints[-2:]).all():
            return False
        problem = _ConstrainedProblem(run, model, vector, constraints, uses_margin)
        with contextlib.suppress(_NewConstraintError):
            problem.solve()
            break
        vector = problem.vector
    _project_and_evaluate(run, model, problem.vector, rng)
    return True


def evolve_within_premises(run: OptimizerRun, starts: np.ndarray, rng: np.random.Generator) -> bool:
    """Mutate the best row so far, from `starts[0]`, and project each mutant back onto the premises."""
    if (model := run.objective.create_premise_model(rng)) is None:
        return False
    (parent, best), stall_count = _project_and_evaluate(run, model, starts[0], rng), 0
    while stall_count < PREMISE_CONFIG.max_stall_count:
        row, score = _project_and_evaluate(run, model, mutate_rows(run.layout, parent[None], 1, rng)[0], rng)
        stall_count = 0 if is_improvement(score, best) else stall_count + 1
        if score >= best:
            parent, best = row, score
    return best.status is not ScoreStatus.EXCLUDED
