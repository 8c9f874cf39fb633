"""Sampled violations that rounding causes: in a mean, or in a tie such as |a @ signs| <= norm(a) at equal weights."""

import contextlib
import warnings
from typing import Any

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.evaluation.backends.base import Backend
from lemmacheck.evaluation.backends.perturbed import PerturbedBackend, find_exact_parameters, perturb_values
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.expressions.quantities import to_real_array
from lemmacheck.expressions.relations import Relation
from lemmacheck.expressions.terms import Between, Known, Mean, Operation, Term
from lemmacheck.intervals.arithmetic import Interval, propagate_intervals
from lemmacheck.random_streams import create_generator
from lemmacheck.sampling.batches import draw_approximate_summary
from lemmacheck.sampling.calls import get_means
from lemmacheck.sampling.config import TEST_CONFIG
from lemmacheck.sampling.draws import SamplingConfig, draw_relation, get_recording_backend
from lemmacheck.sampling.latent.model import LatentModel
from lemmacheck.sampling.latent.proposals import compute_log_weights
from lemmacheck.sampling.margin import MarginEstimator
from lemmacheck.sampling.relation_summary import reshape_samples
from lemmacheck.sampling.weighted_tallies import compute_deviations
from lemmacheck.scores import Score

SCORE_DIGITS = 9  # scores that agree to this many decimals count as equal


def _estimate_score(evaluator: ClaimEvaluator, values: Values, work: float) -> Score | None:
    with contextlib.suppress(Exception), warnings.catch_warnings(action="ignore"):
        summary, _ = draw_approximate_summary(evaluator, values, evaluator.profile.derive_stream("ties"), work)
        if summary is not None:
            value, status = MarginEstimator(summary).compute_scores().max()
            return Score(round(value, SCORE_DIGITS), status)
    return None


def _draw_sample_arrays(
    evaluator: ClaimEvaluator, backend: Backend, call: Call
) -> tuple[Relation, list[np.ndarray]] | None:
    """Return the relation from `call`, and the samples of each of its means with 0 where they are excluded."""
    with contextlib.suppress(ArithmeticError, ValueError), warnings.catch_warnings(action="ignore"):
        if (relation := draw_relation(evaluator, backend, call, create_generator(call.stream))) is not None:
            return relation, [compute_deviations(reshape_samples(mean, call.size), 0.0) for mean in get_means(relation)]
    return None


def _estimate_sample_error(samples: np.ndarray, perturbed: np.ndarray) -> np.ndarray:
    """Return the mean change from `samples` to `perturbed` in each column where it is rounding error, and else 0.

    Samples that are mere rounding error change entirely, but so do those of a chaotic simulation. Only the former
    also change their magnitude, or their frequency of exact zeros.
    """
    config, change = TEST_CONFIG, np.abs(perturbed - samples).mean(axis=0)
    is_rounding = change <= config.max_stable_change * np.abs(samples).mean(axis=0)
    for differences in (np.abs(perturbed) - np.abs(samples), 1.0 * (perturbed == 0) - (samples == 0)):
        unit_differences = differences / np.abs(differences).max(axis=0)
        standard_error = unit_differences.std(axis=0) / np.sqrt(len(samples))
        is_rounding |= np.abs(unit_differences.mean(axis=0)) > config.rounding_standard_errors * standard_error
    return np.where(is_rounding & np.isfinite(change), change, 0.0)


def measure_rounding_error(evaluator: ClaimEvaluator, values: Values, config: SamplingConfig) -> Any:
    """Return a bound on the rounding error of the margin at the parameter `values`, for each column.

    It compares replicates on common random numbers, with and without random rounding.
    """
    tuning = TEST_CONFIG
    size = min(config.batch_size, config.sample_budget // tuning.rounding_budget_divisor, tuning.rounding_sample_count)
    call = Call(values, (*config.stream, "rounding"), max(size, evaluator.cost_model.min_batch_size))
    rng = create_generator((*call.stream, "noise"))
    backend, exact_names = PerturbedBackend(evaluator.claim, rng), find_exact_parameters(evaluator.space, values)
    baseline = None if config.tail_methods else _draw_sample_arrays(evaluator, get_recording_backend(evaluator), call)
    if baseline is None:
        return 0.0
    relation, arrays = baseline
    errors = [np.zeros(array.shape[1]) for array in arrays]
    for _ in range(tuning.rounding_repeat_count):
        repeat = _draw_sample_arrays(evaluator, backend, call._replace(values=perturb_values(values, rng, exact_names)))
        if repeat and [array.shape for array in repeat[1]] == [array.shape for array in arrays]:
            changes = map(_estimate_sample_error, arrays, repeat[1], strict=True)
            errors = list(map(np.maximum, errors, changes, strict=True))
    radii = iter(tuning.rounding_error_multiple * error for error in errors)

    def enclose_term(term: Term) -> Interval:
        if isinstance(term, Operation):
            return propagate_intervals(term.name, *map(enclose_term, term.operands))
        if not isinstance(term, Mean):
            assert isinstance(term, Known | Between)
            value = to_real_array(term.value if isinstance(term, Known) else term.low, "a side").ravel()
            return Interval(value, value)
        mean, radius = reshape_samples(term, call.size), next(radii)
        fraction = 1.0 if mean.given is None else mean.given.mean(axis=0)
        total = compute_deviations(mean, 0.0).mean(axis=0)
        return Interval((total - radius) / fraction, (total + radius) / fraction)

    return np.nan_to_num(enclose_term(relation.left - relation.right).radius, posinf=0.0)


def is_tail_rounded(evaluator: ClaimEvaluator, values: Values, config: SamplingConfig) -> bool:
    """Return whether random rounding changes much of a weighted estimate, as it does that of P(tanh(Z) >= 1)."""
    tuning, weighting, stream = TEST_CONFIG, config.weighting, (*config.stream, "rounding")
    assert weighting is not None
    if weighting.is_rounded:
        return True
    size = min(config.batch_size, tuning.rounding_sample_count)
    rng = create_generator((*stream, "noise"))
    latents = weighting.proposal.draw_latents(rng, size)
    weights = np.exp(compute_log_weights(weighting.proposal, latents))[:, None]

    def draw_values(backend: Backend) -> list[np.ndarray]:
        rows = LatentModel(evaluator, backend, values, weighting.layout, stream).evaluate_rows(latents)
        return [compute_deviations(reshape_samples(mean, size), 0.0) for mean in get_means(rows.relation)]

    arrays, backend = draw_values(get_recording_backend(evaluator)), PerturbedBackend(evaluator.claim, rng)
    for _ in range(tuning.rounding_repeat_count):
        for array, perturbed in zip(arrays, draw_values(backend), strict=True):
            deviations = np.abs(array - np.median(array[weights[:, 0] >= min(1.0, weights.max())], axis=0))
            change = (weights * np.abs(perturbed - array)).sum(axis=0)
            if np.any(change > tuning.max_changed_fraction * (weights * deviations).sum(axis=0)):
                return True
    return False


def depends_on_ties(evaluator: ClaimEvaluator, values: Values, score: float, work: float, repeat_count: int) -> bool:
    """Return whether other rounding errors undo the violation with `score` at the parameter `values`.

    Each of the `repeat_count` repeats spends `work`, on common random numbers.
    """
    if evaluator.profile.has_tail:
        return False
    rng = create_generator(evaluator.profile.derive_stream("noise"))
    perturbed_evaluator = ClaimEvaluator(evaluator.claim, evaluator.profile, PerturbedBackend(evaluator.claim, rng))
    exact_names = find_exact_parameters(evaluator.space, values)
    # The search rounds ties as floats do, and verification takes them for equalities. Either may cause a violation.
    recording_evaluator = ClaimEvaluator(evaluator.claim, evaluator.profile, get_recording_backend(evaluator))
    baseline = max(
        filter(None, (_estimate_score(x, values, work) for x in (evaluator, recording_evaluator))), default=None
    )
    repeats = (
        _estimate_score(perturbed_evaluator, perturb_values(values, rng, exact_names), work)
        for _ in range(repeat_count)
    )
    scores = [repeat for repeat in repeats if repeat is not None]
    if baseline is None or not baseline.is_informative or not scores:
        return False
    # Ties resolve in only a few ways. Scores that all differ come from a chaotic simulation, and are sampling noise.
    return min(scores).value <= min(0.0, baseline.value - min(score, 1.0) / 2) and len(set(scores)) < len(scores)
