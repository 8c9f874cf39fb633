"""A sampled claim at one point and any constant scale, on common random numbers."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lemmacheck.domains.base import Values
from lemmacheck.domains.point import Point
from lemmacheck.errors import NotANumberError
from lemmacheck.evaluation.evaluator import Call, ClaimEvaluator
from lemmacheck.evaluation.faults import attribute_errors_to
from lemmacheck.random_streams import StreamKey
from lemmacheck.sampling.batches import SamplingConfig, create_sampling_config, draw_batches
from lemmacheck.sampling.margin import MarginEstimator
from lemmacheck.sampling.relation_summary import RelationSummary, summarize_relation


class Measurement(NamedTuple):
    """Measure a scale on `stream`, with `budget_fraction` of a point's budget and at least `min_sample_count` samples.

    An approximate interval has a radius of two standard errors. Otherwise its alpha is the false acceptance rate.
    """

    stream: StreamKey
    budget_fraction: float
    min_sample_count: int = 0
    is_approximate: bool = True


class SampleCache:
    """Reuses the samples of one draw at `point` for every scale, since a constant often changes only the bound."""

    def __init__(self, evaluator: ClaimEvaluator, point: Point, measurement: Measurement) -> None:
        self._evaluator, self._measurement = evaluator, measurement
        self._values = evaluator.space.decode_point(point.with_pins(evaluator.space.get_constant_pins(1.0))) or {}
        self._config: SamplingConfig | None = None
        self._summaries: dict[float, RelationSummary] = {}

    def _get_values(self, scale: float) -> Values:
        return {**self._values, **self._evaluator.space.get_constant_pins(scale)}

    def _draw_summary(self, scale: float) -> RelationSummary | None:
        if scale in self._summaries:
            return self._summaries[scale]
        evaluator, values = self._evaluator, self._get_values(scale)
        stream, budget_fraction, min_sample_count, _ = self._measurement
        if not self._summaries or self._config is None or evaluator.profile.has_tail:
            self._config = replace(
                create_sampling_config(evaluator, values, stream, budget_fraction), pairs_sides=False
            )
        batch_sizes = self._config.get_batch_sizes(max(self._config.sample_budget, min_sample_count))
        summary = draw_batches(evaluator, values, self._config, (), batch_sizes)
        if summary is not None:
            self._summaries[scale] = summary
        return summary

    def draw_margin(self, scale: float) -> MarginEstimator | None:
        """Return the margin from a full draw at `scale`, or None if a premise is false."""
        summary = self._draw_summary(scale)
        return None if summary is None else MarginEstimator(summary)

    def get_cached_margin(self, scale: float) -> MarginEstimator | None:
        """Combine the known numbers at `scale` with the first draw's samples, which `has_same_samples` must confirm."""
        evaluator = self._evaluator
        if not self._summaries or not evaluator.claim.takes_size:
            return self.draw_margin(scale)
        first = next(iter(self._summaries.values()))
        call = Call(self._get_values(scale), self._measurement.stream, evaluator.cost_model.min_batch_size)
        relation = evaluator.evaluate_call(call)
        if relation is None:
            return None
        placeholder = next(tally for tally in first.tallies if tally.is_random)
        with attribute_errors_to(call.values):
            summary = summarize_relation(relation, call.size, lambda _: placeholder, pairs_sides=False)
        if (summary.left, summary.right) != (first.left, first.right):
            return self.draw_margin(scale)
        pairs = zip(first.tallies, summary.tallies, strict=True)
        return MarginEstimator(replace(first, tallies=tuple(old if old.is_random else new for old, new in pairs)))

    def has_same_samples(self, scale: float) -> bool:
        """Return whether the samples at `scale` equal those of the first draw."""
        first = next(iter(self._summaries.values()))
        try:
            other = self._draw_summary(scale)
        except OverflowError, NotANumberError:
            return False  # the first draw had neither, so the samples depend on `scale`
        if other is None or (other.left, other.right) != (first.left, first.right):
            return False
        return all(
            np.array_equal(a.estimate_approximate_interval(), b.estimate_approximate_interval(), equal_nan=True)
            for a, b in zip(first.tallies, other.tallies, strict=True)
            if a.is_random
        )
