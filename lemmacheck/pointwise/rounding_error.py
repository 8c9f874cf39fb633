"""The sides at a point without rounding error: exact ones, or else floats that perturbation confirms."""

import itertools
import math

from lemmacheck.domains.base import Values
from lemmacheck.domains.scalars import Integers
from lemmacheck.evaluation.comparison import Comparison, compare_sides
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator, Finding
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.evaluation.float_errors import FloatError, detect_float_errors, is_numerical_error, is_undefined_error
from lemmacheck.evaluation.scoring import ABSOLUTE_FLOOR
from lemmacheck.evaluation.undefined_points import classify_exception as classify_by_neighbors
from lemmacheck.evaluation.undefined_points import list_approaching_values, locate_nan
from lemmacheck.evaluation.unusable_points import RoundingArtifactError, UndefinedPointError, UnusablePointError
from lemmacheck.expressions.relations import Relation
from lemmacheck.pointwise.certification import UnsupportedError, compare_within_budget, exceeds_floats
from lemmacheck.pointwise.config import POINTWISE_CONFIG
from lemmacheck.pointwise.perturbation import check_by_perturbation, iter_perturbed_relations
from lemmacheck.scores import Score, ScoreStatus
lazy from lemmacheck.evaluation.exact.comparison import ExactComparison

__all__ = ["RoundingArtifactError", "check_rounding_error", "classify_exception", "compute_float_score"]

type _FloatResult = tuple[Relation, Comparison] | Exception


def compute_float_score(evaluator: ClaimEvaluator, call: Call) -> tuple[Score, Comparison | None]:
    """Return the score and the comparison from `call` in floating point, without a check for rounding error."""
    try:
        finding = evaluator.compare_call(call)
    except Exception as error:
        classify_exception(evaluator, call, error)
        return Score.from_status(ScoreStatus.UNRELIABLE), None
    return (
        (finding.comparison.score, finding.comparison) if finding else (Score.from_status(ScoreStatus.EXCLUDED), None)
    )


def _is_defined_without_rounding(evaluator: ClaimEvaluator, call: Call) -> bool:
    try:
        exact = compare_within_budget(evaluator, call.values, seems_to_hold=False)
    except UnsupportedError:
        repeat_count = max(POINTWISE_CONFIG.deterministic_repeat_counts)
        for relation in itertools.islice(iter_perturbed_relations(evaluator, call), repeat_count):
            try:
                if relation is not None and compare_sides(relation) is not None:
                    return True
            except ArithmeticError, ValueError:
                continue
        return False
    return exact is None or not exact.has_undefined_operation


def classify_exception(evaluator: ClaimEvaluator, call: Call, error: Exception) -> UnusablePointError:
    """Return why `error` makes the point of `call` unusable. Raise `error` again if the claim is at fault."""
    if exceeds_floats(call.values):
        return UnusablePointError("beyond floating point: a parameter is too large or too small")
    try:
        return classify_by_neighbors(evaluator, call, error)
    except Exception:
        if is_undefined_error(error) and _is_defined_without_rounding(evaluator, call):
            return RoundingArtifactError("rounding made a side undefined")
        locate_nan(evaluator, call, error)
        raise


def _create_finding(exact: ExactComparison) -> Finding:
    comparison, note = exact.to_comparison(), None
    if comparison.is_scaled:
        sides = (exact.small, exact.large)[:: 1 if exact.is_small_left else -1]
        note = "the sides are " + " and ".join(side.str(6, radius=False) for side in sides)
    elif comparison.exact_score is not None:
        note = (
            "the sides are equal" if exact.margin == 0 else f"the sides differ by {exact.margin.str(3, radius=False)}"
        )
    return Finding(comparison, exact.symbol, exact.is_violation, note)


def _is_violated(evaluator: ClaimEvaluator, call: Call) -> bool:
    try:
        exact = compare_within_budget(evaluator, call.values, seems_to_hold=False)
    except UnsupportedError:
        try:
            finding = None if exceeds_floats(call.values) else evaluator.compare_call(call)
        except ArithmeticError, ValueError:
            return False
        return finding is not None and finding.comparison.score.is_violation
    return exact is not None and exact.is_violation


def _require_violation_nearby(evaluator: ClaimEvaluator, call: Call) -> None:
    """Raise UndefinedPointError if the violation of `call`, which divides by 0, does not extend to points around it."""
    nearby_calls = [call._replace(values=values) for values in list_approaching_values(evaluator, call.values)]
    if nearby_calls and not any(_is_violated(evaluator, nearby_call) for nearby_call in nearby_calls):
        raise UndefinedPointError


def _is_contradicted(evaluator: ClaimEvaluator, call: Call, relation: Relation, plain: Comparison) -> bool:
    """Return whether floats show reliably that `relation` holds, so that a backend has misread the claim."""
    if plain.entry_index is not None or not -math.inf < plain.score.value < -POINTWISE_CONFIG.max_disagreement:
        return False
    try:
        check_by_perturbation(evaluator, call, relation, plain)
    except RoundingArtifactError:
        return False
    return not detect_float_errors(evaluator, call)


def _check_floats(evaluator: ClaimEvaluator, call: Call, relation: Relation, plain: Comparison, reason: str) -> Finding:
    """Check `plain`, the worst entry of `relation`. `reason` says why exact arithmetic did not decide it."""
    if not plain.score.is_informative:
        return Finding(plain, relation.symbol)
    if plain.score.is_violation and (0 in plain[:2] or math.inf in map(abs, plain[:2])):
        float_errors = detect_float_errors(evaluator, call)
        if FloatError.OVERFLOW in float_errors:
            raise UnusablePointError("beyond floating point: the numbers overflow")
        if FloatError.DIVISION_BY_ZERO in float_errors:
            _require_violation_nearby(evaluator, call)
    comparison = check_by_perturbation(evaluator, call, relation, plain)
    is_explained = comparison.score.is_violation and not evaluator.claim.takes_rng and not comparison.uncertainty
    return Finding(comparison, relation.symbol, note=f"not certified, since {reason}" if is_explained else None)


def _exceeds_size_limit(evaluator: ClaimEvaluator, values: Values) -> bool:
    """Return whether an integer among `values` is far beyond the size at which a plain call becomes slow."""
    for name, limit in evaluator.profile.sweep_limits.items():
        if isinstance(domain := evaluator.space.domains[name], Integers):
            low, high = domain.get_exact_bounds(values)
            if abs(values[name] - min(max(0, low), high)) > POINTWISE_CONFIG.max_size_multiple * limit:
                return True
    return False


def _compare_floats(evaluator: ClaimEvaluator, call: Call) -> _FloatResult | None:
    """Return the relation from `call` and its worst entry, a numerical exception, or None if a premise is false."""
    if exceeds_floats(call.values):  # NumPy fails on such values, or allocates without limit
        return OverflowError("a parameter is too large or too small")
    if not evaluator.claim.takes_rng and _exceeds_size_limit(evaluator, call.values):
        return OverflowError("a size is too large")
    try:
        if (relation := evaluator.evaluate_call(call)) is None:
            return None
        with attribute_errors_to(call.values):
            comparison = compare_sides(relation, call.size if evaluator.claim.takes_size else None)
    except Exception as error:
        if not is_numerical_error(error):
            raise
        return error
    return comparison and (relation, comparison)


def _accept_exact(evaluator: ClaimEvaluator, call: Call, exact: ExactComparison, floats: _FloatResult) -> Finding:
    """Return the finding for `exact`. Raise UnsupportedError if it leaves the decision to `floats`."""
    if isinstance(floats, Exception) and exact.has_undefined_operation:
        raise UnsupportedError("an operation is undefined")
    if not exact.is_violation and not exact.is_accurate:
        if not abs(exact.margin) < ABSOLUTE_FLOOR:
            raise RoundingArtifactError("the sides are equal within the precision of the evaluation")
        return Finding(Comparison(0.0, 0.0), exact.symbol)
    if exact.is_violation:
        if not exact.is_certified:
            raise UnsupportedError("a value that was computed in floats, or a tie between irrational numbers, entered")
        if not isinstance(floats, Exception) and _is_contradicted(evaluator, call, *floats):
            raise UnsupportedError("floats contradict it")
        if exact.has_undefined_operation:
            _require_violation_nearby(evaluator, call)
    return _create_finding(exact)


def check_rounding_error(evaluator: ClaimEvaluator, call: Call) -> Finding | None:
    """Return the finding from `call`, or None if a premise is false. Raise UnusablePointError if there are no sides."""
    if (floats := _compare_floats(evaluator, call)) is None:
        return None
    seems_to_hold = not isinstance(floats, Exception) and floats[1].score.is_satisfied
    try:
        exact = compare_within_budget(evaluator, call.values, seems_to_hold)
        return exact and _accept_exact(evaluator, call, exact, floats)
    except UnsupportedError as error:
        reason = str(error)
    if isinstance(floats, Exception):
        raise classify_exception(evaluator, call, floats) from None
    return _check_floats(evaluator, call, *floats, reason)
