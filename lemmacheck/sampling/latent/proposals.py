"""Distributions of the latents other than the standard normal, each with its exact density ratio to it."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
from scipy import special

from lemmacheck.sampling.config import PROPOSAL_CONFIG

_LOG_NORMAL_CONSTANT = math.log(2 * math.pi) / 2
_MIN_EXPANDED_SCALE = 1e-3  # below this, expanding the square in a normal density cancels too many digits
_BINS_PER_UNIT, _BINNED_RANGE = 8, 4
BIN_COUNT = 2 * _BINS_PER_UNIT * _BINNED_RANGE + 2
_BIN_LEVELS = special.ndtr(np.r_[-np.inf, np.linspace(-_BINNED_RANGE, _BINNED_RANGE, BIN_COUNT - 1), np.inf])
BIN_MASSES = np.diff(_BIN_LEVELS)


def compute_log_sum(log_terms: np.ndarray, axis: int = 0) -> np.ndarray:
    """Like SciPy's `logsumexp`, which has too much overhead to run on every draw."""
    peak = np.maximum(log_terms.max(axis=axis, keepdims=True), -1e300)
    with np.errstate(divide="ignore"):
        return np.log(np.exp(log_terms - peak).sum(axis=axis)) + peak.squeeze(axis)


def find_bins(latents: np.ndarray) -> np.ndarray:
    return np.clip(latents * _BINS_PER_UNIT + BIN_COUNT // 2, 0, BIN_COUNT - 1).astype(np.intp)


class Proposal(ABC):
    @abstractmethod
    def draw_latents(self, rng: np.random.Generator, count: int) -> np.ndarray:
        """Return `count` independent rows."""

    @abstractmethod
    def compute_log_ratio(self, latents: np.ndarray, squares: np.ndarray) -> np.ndarray:
        """Return the log of this density over the standard normal one at each row of `latents` with `squares`."""

    def reflect(self) -> Self:
        """Return the distribution of the negated latents. A symmetric one is its own reflection."""
        return self


@dataclass(frozen=True, eq=False)
class Normal(Proposal):
    """Independent normal latents."""

    mean: np.ndarray
    scale: np.ndarray

    @classmethod
    def from_scale(cls, dimension: int, scale: float = 1.0) -> Self:
        return cls(np.zeros(dimension), np.full(dimension, scale))

    def draw_latents(self, rng: np.random.Generator, count: int) -> np.ndarray:
        latents = rng.standard_normal((count, len(self.mean)))
        latents *= self.scale
        latents += self.mean
        return latents

    @cached_property
    def _coefficients(self) -> tuple[np.ndarray, np.ndarray, float]:
        precision = self.scale**-2
        constant = -(self.mean**2 @ precision) / 2 - np.log(self.scale).sum()
        return (1 - precision) / 2, self.mean * precision, constant

    def compute_log_ratio(self, latents: np.ndarray, squares: np.ndarray) -> np.ndarray:
        if self.scale.min() < _MIN_EXPANDED_SCALE:
            return (squares - ((latents - self.mean) / self.scale) ** 2).sum(axis=1) / 2 - np.log(self.scale).sum()
        quadratic, linear, constant = self._coefficients
        return np.dot(squares, quadratic) + np.dot(latents, linear) + constant

    def reflect(self) -> Self:
        return replace(self, mean=-self.mean)

    def widen(self) -> Self:
        """Return this distribution with no scale below 1, whose weights have all moments."""
        return replace(self, scale=np.maximum(self.scale, 1.0))


@dataclass(frozen=True, eq=False)
class SingleShift(Proposal):
    """One latent among `columns`, chosen at random, has mean `shift`: a maximum, or one jump of a heavy-tailed sum."""

    dimension: int
    columns: np.ndarray
    shift: float

    def draw_latents(self, rng: np.random.Generator, count: int) -> np.ndarray:
        latents = rng.standard_normal((count, self.dimension))
        latents[np.arange(count), rng.choice(self.columns, count)] += self.shift
        return latents

    def compute_log_ratio(self, latents: np.ndarray, squares: np.ndarray) -> np.ndarray:
        log_sum = compute_log_sum(self.shift * latents[:, self.columns], axis=1)
        return log_sum - self.shift**2 / 2 - math.log(len(self.columns))

    def reflect(self) -> Self:
        return replace(self, shift=-self.shift)


@dataclass(frozen=True, eq=False)
class Shell(Proposal):
    """The latents in `columns` have a uniform direction, and a norm that is |`radius` + a standard normal|."""

    dimension: int
    columns: np.ndarray
    radius: float

    def draw_latents(self, rng: np.random.Generator, count: int) -> np.ndarray:
        latents = rng.standard_normal((count, self.dimension))
        factors = rng.normal(self.radius, 1, count) / np.linalg.norm(latents[:, self.columns], axis=1)
        latents[:, self.columns] *= factors[:, None]
        return latents

    def compute_log_ratio(self, latents: np.ndarray, squares: np.ndarray) -> np.ndarray:
        norms, count = np.sqrt(squares[:, self.columns].sum(axis=1)), len(self.columns)
        log_density = (
            np.logaddexp(norms * self.radius, -norms * self.radius) - self.radius**2 / 2 - _LOG_NORMAL_CONSTANT
        )
        log_chi_density = special.xlogy(count - 1, norms) - (count / 2 - 1) * math.log(2) - math.lgamma(count / 2)
        return log_density - log_chi_density  # both lack the factor exp(-norms**2 / 2)


@dataclass(frozen=True, eq=False)
class AxisSweep(Proposal):
    """The coordinate along one random axis is uniform within `radius`.

    The axes are the unit rows of `directions`, or without them the coordinate axes.
    """

    dimension: int
    radius: float
    directions: np.ndarray | None = None

    def draw_latents(self, rng: np.random.Generator, count: int) -> np.ndarray:
        latents, positions = rng.standard_normal((count, self.dimension)), rng.uniform(-self.radius, self.radius, count)
        if self.directions is None:
            latents[np.arange(count), rng.integers(self.dimension, size=count)] = positions
            return latents
        directions = self.directions[rng.integers(len(self.directions), size=count)]
        return latents + (positions - np.vecdot(latents, directions))[:, None] * directions

    def compute_log_ratio(self, latents: np.ndarray, squares: np.ndarray) -> np.ndarray:
        squares = squares if self.directions is None else (latents @ self.directions.T) ** 2
        log_sum = compute_log_sum(np.where(squares <= self.radius**2, squares / 2, -np.inf), axis=1)
        return log_sum + _LOG_NORMAL_CONSTANT - math.log(2 * self.radius * squares.shape[1])


@dataclass(frozen=True, eq=False)
class BinnedTilt(Proposal):
    """Independent latents whose density ratio is constant on each bin, and common to each of `blocks`.

    It approximates the exponential tilt of a sum of any one function of the latents, such as a sign.
    """

    blocks: np.ndarray  # the block of each latent
    log_ratios: np.ndarray  # one row per block, one column per bin

    @classmethod
    def from_exponents(cls, blocks: np.ndarray, exponents: np.ndarray) -> Self:
        return cls(blocks, exponents - compute_log_sum(exponents + np.log(BIN_MASSES), axis=1)[:, None])

    def draw_latents(self, rng: np.random.Generator, count: int) -> np.ndarray:
        levels = np.cumsum(BIN_MASSES * np.exp(self.log_ratios), axis=1)
        levels = np.column_stack([np.zeros(len(levels)), levels / levels[:, -1:]])
        offsets = np.arange(len(levels))[:, None]  # they join the distribution functions of all blocks into one
        uniforms = rng.random((count, len(self.blocks))) + self.blocks
        latents = np.interp(uniforms, (levels + offsets).ravel(), (_BIN_LEVELS + offsets).ravel()) - self.blocks
        return special.ndtri(np.clip(latents, 2.0**-64, 1 - 2.0**-53, out=latents))

    def compute_log_ratio(self, latents: np.ndarray, squares: np.ndarray) -> np.ndarray:
        return self.log_ratios.take(find_bins(latents) + BIN_COUNT * self.blocks).sum(axis=1)

    def reflect(self) -> Self:
        return replace(self, log_ratios=self.log_ratios[:, ::-1].copy())


@dataclass(frozen=True, eq=False)
class Mixture(Proposal):
    """Each row comes from one of `components`, with the probabilities `fractions`."""

    components: tuple[Proposal, ...]
    fractions: np.ndarray

    @classmethod
    def from_weighted(cls, parts: Iterable[tuple[Proposal, float]]) -> Self:
        """Mix the proposals in `parts` in proportion to the numbers that they are paired with."""
        components, weights = zip(*parts, strict=True)
        return cls(components, np.array(weights) / sum(weights))

    @property
    def max_weight(self) -> float:
        """The largest likelihood ratio, allowing for rounding, if the first component is the standard normal."""
        return (1 + 1e-9) / self.fractions[0]

    def draw_latents(self, rng: np.random.Generator, count: int) -> np.ndarray:
        """The rows are ordered by component, so they are independent only as a set."""
        counts = zip(self.components, rng.multinomial(count, self.fractions), strict=True)
        return np.concatenate([component.draw_latents(rng, count) for component, count in counts if count])

    def compute_log_ratio(self, latents: np.ndarray, squares: np.ndarray) -> np.ndarray:
        log_ratios = np.array([component.compute_log_ratio(latents, squares) for component in self.components])
        return compute_log_sum(log_ratios + np.log(self.fractions)[:, None])


def compute_log_weights(proposal: Proposal, latents: np.ndarray) -> np.ndarray:
    """Return the log likelihood ratio of the standard normal to `proposal` at each row of `latents`."""
    return -proposal.compute_log_ratio(latents, latents * latents)


def create_exploration(blocks: np.ndarray) -> Mixture:
    """Return a proposal that reaches the tails of each latent, of the sum of each of `blocks`, and of the norm."""
    config, dimension = PROPOSAL_CONFIG, len(blocks)
    scales = config.wide_scales + config.narrow_scales * (dimension > 1)
    parts: list[tuple[Proposal, float]] = [(Normal.from_scale(dimension, scale), 1 / len(scales)) for scale in scales]
    parts.append((AxisSweep(dimension, config.coordinate_radius), 1.0))
    if dimension > 1:
        masks = [blocks == block for block in np.flatnonzero(np.bincount(blocks) > 1)[: config.max_diagonal_count]]
        masks += [np.ones(dimension, bool)] * bool(blocks.any())
        directions = np.array([mask / math.sqrt(mask.sum()) for mask in masks])
        radius = min(config.coordinate_radius * math.sqrt(dimension), config.diagonal_radius)
        parts.append((AxisSweep(dimension, radius, directions), 1.0))
    return Mixture.from_weighted(parts)


def create_defensive_mixture(blocks: np.ndarray, fitted: Proposal | None = None) -> Mixture:
    """Mix the standard normal, which comes first and bounds the weights, with the exploration and `fitted`."""
    config = PROPOSAL_CONFIG
    parts: list[tuple[Proposal, float]] = [(Normal.from_scale(len(blocks)), config.defensive_fraction)]
    parts.append((create_exploration(blocks), config.exploration_fraction))
    if fitted is not None:
        parts.append((fitted, 1 - config.defensive_fraction - config.exploration_fraction))
    return Mixture.from_weighted(parts)
