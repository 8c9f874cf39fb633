"""The premises of a claim as a `PremiseModel`."""

import contextlib
import math
from collections.abc import Callable, Sequence

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.space import Layout
from lemmacheck.engine.premises.runtime import ConstraintRuntime, EqualityTest
from lemmacheck.errors import ClaimError
from lemmacheck.evaluation.backends.base import Backend
from lemmacheck.evaluation.backends.plain import PlainBackend
from lemmacheck.evaluation.backends.recording import RecordingBackend
from lemmacheck.evaluation.comparison import compare_sides
from lemmacheck.evaluation.cost_model import COST_CONFIG
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.profile import ClaimKind
from lemmacheck.evaluation.recordings import Recording
from lemmacheck.search.config import PREMISE_CONFIG
from lemmacheck.search.premises.model import Constraints, PremiseModel
from lemmacheck.search.premises.projection import project_row


class ClaimPremiseModel(PremiseModel):
    """Calls the claim of `evaluator` on its fewest replicates, and passes each cost to `charge_budget`."""

    def __init__(self, evaluator: ClaimEvaluator, charge_budget: Callable[[float], None] = lambda cost: None) -> None:
        self._evaluator, self._charge_budget = evaluator, charge_budget
        self._runtime, self._relaxed_backend = ConstraintRuntime(evaluator.claim), PlainBackend(evaluator.claim)
        self._relaxed_backend.function = self._runtime.resolve_callable(evaluator.claim.function)
        self._recording_backend = RecordingBackend(evaluator.claim)

    @property
    def backend(self) -> Backend:
        """The fastest backend that rejects a point which only lies within the tolerance of an equality premise."""
        return self._recording_backend if self._runtime.has_closeness_test else self._evaluator.backend

    def reset_constraints(self, rng: np.random.Generator) -> None:
        """Forget the constraints, so that another alternative of a premise can be followed."""
        self._runtime.reset_requirements(rng)

    def _create_call(self, values: Values | None) -> Call | None:
        """Return a call at the parameter `values` and charge it, or None if it exceeds the cost limit."""
        evaluator, cost_model = self._evaluator, self._evaluator.cost_model
        cost = math.inf if values is None else cost_model.evaluate_rule(values)
        if values is None or cost > COST_CONFIG.cheapest_point_multiple * cost_model.limit:
            return None
        size = cost_model.min_batch_size if evaluator.claim.takes_size else 1
        self._charge_budget(PREMISE_CONFIG.call_cost + cost * size / COST_CONFIG.call_work)
        return Call(values, evaluator.profile.derive_stream("premises"), size)

    def _evaluate_call(self, call: Call) -> Constraints | None:
        runtime, recording, sides = self._runtime, Recording(), None
        runtime.start_call(recording)
        relation = None
        # Any exception is to be expected outside the premises, and inside them the objective reports it.
        with runtime.record_into(recording, inverts_nan_comparisons=False), contextlib.suppress(Exception):
            relation = self._evaluator.evaluate_call(call, self._relaxed_backend)
        self._charge_budget(PREMISE_CONFIG.operation_cost * runtime.operation_count)
        if relation is not None and self._evaluator.profile.kind is not ClaimKind.SAMPLED:
            with contextlib.suppress(ArithmeticError, ValueError, ClaimError):
                sides = compare_sides(relation, call.size if self._evaluator.claim.takes_size else None)
        margins = np.concatenate([[], *(item.values for item in runtime.margins)])
        is_equality = np.repeat(
            [item.is_equality for item in runtime.margins], [len(item.values) for item in runtime.margins]
        )
        if not np.isfinite(margins).all():
            return None
        are_satisfied = not runtime.is_violated
        return Constraints(
            margins, is_equality.astype(bool), are_satisfied, *(sides[:2] if sides else (math.nan, math.nan))
        )

    def _learn_constraints(self, values: Values | None) -> Constraints | None:
        """Repeat the call at the parameter `values` for as long as it reveals a new constraint."""
        for _ in range(PREMISE_CONFIG.max_new_constraint_count):
            if (call := self._create_call(values)) is None:
                return None
            required_count = len(self._runtime.required_results)
            constraints = self._evaluate_call(call)
            if len(self._runtime.required_results) == required_count:
                return constraints
        return None

    def evaluate_constraints(self, layout: Layout, vectors: np.ndarray) -> Sequence[Constraints | None]:
        return [self._learn_constraints(values) for values in layout.decode(vectors)]

    def accepts_row(self, layout: Layout, vector: np.ndarray) -> bool:
        """The plain backend must accept the row too, since verification uses it, and its `==` has no tolerance."""
        call, evaluator = self._create_call(layout.decode(vector[None])[0]), self._evaluator
        backends = dict.fromkeys([evaluator.backend, self.backend])
        try:
            return call is not None and all(evaluator.evaluate_call(call, backend) is not None for backend in backends)
        except Exception:
            return True  # verification distinguishes an error from an overflow

    def evaluate_equalities(self, values: Values) -> tuple[list[EqualityTest], float]:
        """Return the tests for equal floats that precede a premise at the parameter `values`, and small - large."""
        self._runtime.start_call(Recording())  # an expensive point is not called, and must have no tests
        constraints = self._learn_constraints(values)
        return self._runtime.premise_equalities, constraints.small - constraints.large if constraints else math.nan


def project_points(evaluator: ClaimEvaluator, points: Sequence[Point], rng: np.random.Generator) -> list[Point]:
    """Return the projections of `points` onto the premises. It stops after a few consecutive failures."""
    model, projections, failure_count = ClaimPremiseModel(evaluator), list[Point](), 0
    for point in points:
        model.reset_constraints(rng)
        layout = evaluator.space.create_layout(point)
        row = project_row(model, layout, layout.pack(point), rng)
        projections += [] if row is None else [layout.unpack(row)]
        failure_count = failure_count + 1 if row is None else 0
        if failure_count >= PREMISE_CONFIG.max_projection_failure_count:
            break
    return projections
