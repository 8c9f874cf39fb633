"""Random numbers from 32 SFC64 generators (Doty-Humphrey's, as in NumPy), one in each SIMD lane.

Every distribution is sampled by a transform without rejection, so control flow never diverges between lanes.
"""

import math
from collections.abc import Callable
from enum import StrEnum, auto
from typing import NamedTuple

from nlds.kernels.compiler import jit_kernel
from nlds.kernels.functions import compute_cos, compute_expm1, compute_log_fraction, compute_sin, float_to_bits
from nlds.kernels.registers import get_interleaved_width
from nlds.kernels.vectors import Value, Variable, View, emit_if, emit_loop, emit_select, emit_sqrt, make_constant

LANE_COUNT = 32  # fixed, so that the draws are the same on every processor
STATE_WORD_COUNT = 3 * LANE_COUNT + 1  # the words a, b and c of each lane, and their common counter
WARM_UP_ROUNDS = 12  # outputs discarded after seeding, as in NumPy
DRAW_PADDING = 8 * LANE_COUNT  # the elements that `draw_noise` may write beyond the requested count


class NoiseFamily(StrEnum):
    """A noise distribution up to its parameters. Each value is the name of its constructor in `nlds`."""

    GAUSSIAN = auto()
    RADEMACHER = auto()
    UNIFORM = auto()
    STUDENT_T = auto()
    SPIKES = auto()


class _LaneGenerators:
    """The SFC64 generators in `state`, loaded into registers, and warmed up if `is_new`."""

    def __init__(self, state: View, is_new: Value) -> None:
        self.state = state
        self.words = [Variable(state.at(k * LANE_COUNT).load(LANE_COUNT)) for k in range(3)]
        self.counter = Variable(emit_select(is_new, 1, state.at(3 * LANE_COUNT).load()))
        for _ in emit_loop(emit_select(is_new, make_constant(WARM_UP_ROUNDS), 0)):
            self.draw_word()

    def draw_word(self) -> Value:
        a, b, c = (word.value for word in self.words)
        result = a + b + self.counter.value
        self.counter.value += 1
        updated = b ^ (b >> 11), c + (c << 3), ((c << 24) | (c >> 40)) + result
        for word, value in zip(self.words, updated, strict=True):
            word.value = value
        return result

    def save_state(self) -> None:
        for k, word in enumerate([*self.words, self.counter]):
            self.state.at(k * LANE_COUNT).store(word.value)


def _to_centered_uniform(word: Value) -> Value:
    """Return a uniform number in (-½, ½), symmetric about 0, from the top 52 bits of `word`."""
    return ((word >> 12) | float_to_bits(1.0)).from_bits() - 1.5 + 2.0**-53


def _apply_sign(magnitude: Value, word: Value, bit: int = 0) -> Value:
    """Return `magnitude`, negated if bit number `bit` of `word` is set."""
    return (magnitude.to_bits() ^ ((word >> bit) << 63)).from_bits()


def _to_polar(words: list[Value]) -> tuple[Value, Value]:
    """Return -2 log of a 64-bit uniform number, and an angle in (-π/2, π/2). Bit 0 of `words[1]` is not used."""
    return compute_log_fraction(words[0] | 1, -2), _to_centered_uniform(words[1]) * math.pi


def _sample_gaussian(words: list[Value], sigma: Value, _: Value) -> list[Value]:
    """Apply the transform of Box and Muller (1958). The radius is at most 9.4 `sigma`, which omits a mass of 5e-20."""
    radius_squared, angle = _to_polar(words)
    radius = _apply_sign(emit_sqrt(radius_squared) * sigma, words[1])
    return [radius * compute_cos(angle), radius * compute_sin(angle)]


def _sample_student_t(words: list[Value], sigma: Value, nu: Value) -> list[Value]:
    """Apply the polar method of Bailey (1994), with `nu` degrees of freedom.

    It returns one coordinate of a bivariate spherical t distribution. The other is not independent, and is discarded.
    """
    radius_squared, angle = _to_polar(words)
    radius = emit_sqrt(compute_expm1(radius_squared * (make_constant(1.0) / nu)))
    return [radius * (sigma * emit_sqrt(nu - 2)) * compute_sin(angle)]


def _sample_rademacher(words: list[Value], sigma: Value, _: Value) -> list[Value]:
    return [_apply_sign(sigma, words[0], bit) for bit in range(4)]


def _sample_uniform(words: list[Value], sigma: Value, _: Value) -> list[Value]:
    return [_to_centered_uniform(words[0]) * (sigma * math.sqrt(12))]


def _sample_spikes(words: list[Value], sigma: Value, probability: Value) -> list[Value]:
    is_spike = (words[0] >> 2) < (probability * 2.0**62).to_integer()
    return [emit_select(is_spike, _apply_sign(sigma / emit_sqrt(probability), words[0]), 0)]


class _Sampler(NamedTuple):
    """A transform that maps `word_count` random words to `output_count` numbers, per lane and round."""

    transform: Callable[[list[Value], Value, Value], list[Value]]
    word_count: int
    output_count: int


_SAMPLERS = {
    NoiseFamily.GAUSSIAN: _Sampler(_sample_gaussian, word_count=2, output_count=2),
    NoiseFamily.STUDENT_T: _Sampler(_sample_student_t, word_count=2, output_count=1),
    NoiseFamily.RADEMACHER: _Sampler(_sample_rademacher, word_count=1, output_count=4),
    NoiseFamily.UNIFORM: _Sampler(_sample_uniform, word_count=1, output_count=1),
    NoiseFamily.SPIKES: _Sampler(_sample_spikes, word_count=1, output_count=1),
}


@jit_kernel
def draw_noise(
    state: View, output: View, drawn_count: Value, count: Value, sigma: Value, parameter: Value, *, family: NoiseFamily
) -> Value:
    """Write the `count` numbers that follow the first `drawn_count` to `output`, and return their start index in it.

    `state` is saved before the last, partly consumed round, which the next call regenerates. The sequence is therefore
    independent of how it is split into calls.
    """
    transform, word_count, output_count = _SAMPLERS[family]
    round_size, width = output_count * LANE_COUNT, get_interleaved_width()

    def store_vectors(position: Value, vectors: list[Value]) -> None:
        for k, vector in enumerate(vectors):
            output.at(position + k * LANE_COUNT).store(vector)

    generators = _LaneGenerators(state, is_new=drawn_count <= 0)
    start_index = drawn_count % round_size
    for position in emit_loop(start_index + count + 1, step=round_size):
        with emit_if(position + round_size > start_index + count):
            generators.save_state()
        words = [generators.draw_word() for _ in range(word_count)]
        if word_count == 1:
            store_vectors(position, transform(words, sigma, parameter))
        else:  # a long formula needs the registers, so the words are staged in memory
            store_vectors(position, words)
            for lane in emit_loop(position + LANE_COUNT, start=position, step=width):
                words = [output.at(lane + k * LANE_COUNT).load(width).to_bits() for k in range(word_count)]
                store_vectors(lane, transform(words, sigma, parameter))
    return start_index
