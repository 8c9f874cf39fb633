"""The first calls of a claim, which determine its kind and its limits, and check its use of randomness."""

import pickle
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.domains.ranges import Range
from lemmacheck.engine.config import PROFILING_CONFIG, STRATEGY_CONFIG
from lemmacheck.engine.premises.model import project_points
from lemmacheck.engine.search_limits import compute_implied_cost, compute_limits
from lemmacheck.errors import ClaimError
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.evaluation.float_errors import is_numerical_error
from lemmacheck.evaluation.profile import ClaimKind, ClaimProfile
from lemmacheck.evaluation.scoring import RELATIVE_FLOOR
from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Mean, Tail, Term
from lemmacheck.figures import record_figures
from lemmacheck.pointwise.certification import UnsupportedError, compare_exactly, exceeds_floats
from lemmacheck.random_streams import create_generator
from lemmacheck.result import Figure
from lemmacheck.sampling.batches import USE_RNG_REMEDY
from lemmacheck.search.initial_design import create_design, enumerate_points


def _get_arrays(relation: Relation | None) -> list[Any]:
    names = ("samples", "value", "low", "high", "given", "weights")
    return (
        [getattr(leaf, name, None) for leaf in relation.get_leaves() for name in names] if relation is not None else []
    )


def _are_equal(first: list[Any], second: list[Any]) -> bool:
    pairs = ((np.asarray(a, float), np.asarray(b, float)) for a, b in zip(first, second, strict=False) if a is not None)
    return len(first) == len(second) and all(
        a.shape == b.shape and np.allclose(a, b, RELATIVE_FLOOR, 0, equal_nan=True) for a, b in pairs
    )


def _has_repeated_samples(first: Term, second: Term) -> bool:
    """Return whether the terms `first` and `second` have equal samples that are too varied to be equal by chance."""
    if not (isinstance(first, Mean) and isinstance(second, Mean) and first.samples.ndim and first.samples.size):
        return False
    if not np.array_equal(first.samples, second.samples):
        return False
    mode_count = np.unique(first.samples, axis=0, return_counts=True)[1].max()
    return bool(len(first.samples) - mode_count >= PROFILING_CONFIG.min_varied_sample_count)


def _get_call_size(evaluator: ClaimEvaluator, values: Values) -> int:
    if not evaluator.claim.takes_size:
        return 1
    size = int(PROFILING_CONFIG.call_work / evaluator.cost_model.estimate_cost(values).replicate_work)
    return max(evaluator.cost_model.min_batch_size, min(PROFILING_CONFIG.max_call_size, size))


def _call_and_check_randomness(evaluator: ClaimEvaluator, values: Values, figures: list[Figure]) -> Relation | None:
    """Return the relation at the parameter `values`, and fill `figures` if it is empty.

    Raise ClaimError if repeated calls show a source of randomness other than `rng`.
    """
    call = Call(values, evaluator.profile.derive_stream("probe", 0), _get_call_size(evaluator, values))
    with record_figures() as recorded_figures:
        relation = evaluator.evaluate_call(call)
    figures[:] = figures or recorded_figures
    if relation is None or evaluator.cost_model.evaluate_rule(values) * call.size > PROFILING_CONFIG.max_repeated_work:
        return relation
    global_state = pickle.dumps(np.random.get_state())  # noqa: NPY002
    repeated_relation = evaluator.evaluate_call(call)
    try:
        is_reproducible = _are_equal(_get_arrays(relation), _get_arrays(repeated_relation))
    except TypeError, ValueError, OverflowError:
        return relation  # a side that is not a number gets its own message later
    if not is_reproducible or global_state != pickle.dumps(np.random.get_state()):  # noqa: NPY002
        raise ClaimError(f"two calls on the same stream differ, so no result could be replayed; {USE_RNG_REMEDY}")
    if evaluator.claim.takes_rng:
        other = evaluator.evaluate_call(call._replace(stream=evaluator.profile.derive_stream("probe", 1)))
        if other is not None and any(
            map(_has_repeated_samples, relation.get_leaves(), other.get_leaves(), strict=False)
        ):
            raise ClaimError(f"the samples repeat from one batch to the next; {USE_RNG_REMEDY}")
    return relation


def _iter_probe_batches(
    evaluator: ClaimEvaluator, unbounded_names: list[str]
) -> Iterator[tuple[ClaimEvaluator, list[Point]]]:
    """Yield points and an evaluator that decodes them: designs of growing range, and then their projections."""
    rng, batches = create_generator(evaluator.profile.derive_stream("probe")), []
    for search_limit, constant_scale, point_count in PROFILING_CONFIG.attempts:
        profile = replace(evaluator.profile, search_limits=dict.fromkeys(unbounded_names, search_limit))
        limited = ClaimEvaluator(evaluator.claim, profile)
        pins = limited.space.get_constant_pins(constant_scale)
        batches.append(
            (limited, create_design(limited.space, limited.cost_model.clamp_to_cost_limit, pins, rng, point_count))
        )
        yield batches[-1]
    for limited, points in batches:
        yield limited, project_points(limited, points[::-1][: 2 * PROFILING_CONFIG.point_count], rng)


def _is_defined_exactly(evaluator: ClaimEvaluator, values: Values) -> bool:
    """Return whether exact arithmetic gives a relation at the parameter `values`, where floats raised."""
    try:
        exact = compare_exactly(evaluator, values)
    except UnsupportedError:
        return False
    return exact is not None and not exact.has_undefined_operation


def _find_admissible_points(
    evaluator: ClaimEvaluator, unbounded_names: list[str], figures: list[Figure]
) -> tuple[list[tuple[Point, Relation | None]], ClaimProfile]:
    """Return a few cheap points that satisfy the premises, with their relations in floats, and their profile."""
    admissible: list[tuple[Point, Relation | None]] = []
    last_error: Exception | None = None
    for limited, points in _iter_probe_batches(evaluator, unbounded_names):
        space, cost_model = limited.space, limited.cost_model
        rows = [(point, values) for point in points if (values := space.decode_point(point)) is not None]
        for point, values in sorted(rows, key=lambda row: cost_model.evaluate_rule(row[1])):
            try:
                with attribute_errors_to(values):
                    relation = _call_and_check_randomness(limited, values, figures)
            except Exception as error:
                if not is_numerical_error(error) and not exceeds_floats(values):
                    raise
                last_error, relation = error, None
                if not _is_defined_exactly(limited, values):
                    continue
            else:
                if relation is None:
                    continue
            pins = {name: values[name] for name in unbounded_names if name in values}
            admissible.append((point.with_pins(pins), relation))
            if len(admissible) >= PROFILING_CONFIG.point_count or cost_model.evaluate_rule(values) > cost_model.limit:
                break
        if admissible:
            return admissible, limited.profile
    if last_error:
        raise last_error
    return [], evaluator.profile


def profile_claim(evaluator: ClaimEvaluator) -> ClaimProfile | None:
    """Return the profile of the claim of `evaluator`, or None if no point was found that satisfies its premises."""
    evaluator.claim.validate()
    space = evaluator.space
    unbounded_domains = {
        name: domain
        for name in space.open_range_names
        if isinstance(domain := space.domains[name], Range) and domain.is_unbounded
    }
    figures: list[Figure] = []
    admissible, profile = _find_admissible_points(evaluator, list(unbounded_domains), figures)
    if not admissible:
        return None
    leaves = [leaf for _, relation in admissible if relation is not None for leaf in relation.get_leaves()]
    if any(isinstance(leaf, Mean | Tail) for leaf in leaves):
        profile = replace(profile, kind=ClaimKind.SAMPLED, has_tail=any(isinstance(leaf, Tail) for leaf in leaves))
    evaluator, (point, _) = ClaimEvaluator(evaluator.claim, profile), admissible[0]
    limits = {name: compute_limits(evaluator, point, name, domain) for name, domain in unbounded_domains.items()}
    max_point_count = STRATEGY_CONFIG.enumeration_multiple * evaluator.budget.evaluation_budget
    return replace(
        profile,
        is_enumerable=enumerate_points(evaluator.space, space.get_constant_pins(1.0), max_point_count) is not None,
        figures=tuple(figures),
        search_limits={name: limit.search_limit for name, limit in limits.items()},
        sweep_limits={name: limit.sweep_limit for name, limit in limits.items()},
        step_rates={name: limit.step_rate for name, limit in limits.items() if limit.step_rate},
        implied_cost=compute_implied_cost(evaluator, limits),
    )
