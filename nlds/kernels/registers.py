"""The vector registers of Numba's target processor. They determine the loop shapes, never the random draws."""

from functools import cache

lazy from numba.core import codegen, config

# Enough to hide the latency of a long formula. With more, LLVM runs out of registers and serializes the chains.
_INTERLEAVED_REGISTER_COUNT = 4


@cache
def get_register_width() -> int:
    """Return the number of floats in one register: 8 with AVX-512, 4 with AVX, and 2 with NEON or SSE2."""
    configured_features = getattr(config, "CPU_FEATURES", None)
    features = (codegen.get_host_cpu_features() if configured_features is None else configured_features).split(",")
    return 8 if "+avx512f" in features else 4 if "+avx" in features else 2


def get_interleaved_width() -> int:
    """Return the number of lanes on which a long formula is evaluated at once."""
    return _INTERLEAVED_REGISTER_COUNT * get_register_width()


def get_register_capacity() -> int:
    """Return the number of floats that a loop can keep in registers, with half of them reserved for operands."""
    return 128 if get_register_width() == 8 else 32
