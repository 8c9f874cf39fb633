"""Keyed random streams. A key is the run's seed, the claim's id, and labels and indices that identify one use.

The labels seed the streams, so changing one changes the numbers of every report and breaks the replay of saved ones.
"""

import hashlib
import json
from typing import Any

import numpy as np

type StreamKey = tuple[int | str, ...]

_INITIAL_COUNTER = 13  # the value of SFC64's counter after seeding


def create_bit_generator(key: StreamKey) -> np.random.SFC64:
    """Return the bit generator for `key`, which is hashed because SeedSequence treats (42,) and (42, 0) as equal."""
    return np.random.SFC64(np.frombuffer(hashlib.sha256(json.dumps(key).encode()).digest(), "<u4"))


def create_generator(key: StreamKey) -> np.random.Generator:
    """Return a generator at the start of the stream `key`."""
    return np.random.Generator(create_bit_generator(key))


def count_drawn_words(rng: np.random.Generator) -> int:
    """Return the number of 64-bit words that `rng` has produced."""
    state: Any = rng.bit_generator.state
    return int(state["state"]["state"][3]) - _INITIAL_COUNTER


def _has_spawned(rng: np.random.Generator) -> bool:
    return bool(getattr(rng.bit_generator.seed_seq, "n_children_spawned", 0))


def is_unused(rng: np.random.Generator) -> bool:
    """Return whether `rng` has neither drawn a number nor spawned a generator."""
    return not count_drawn_words(rng) and not _has_spawned(rng)


class RewindableStream:
    """The stream `key` for repeated use. Restoring a generator's state is much cheaper than seeding a new one."""

    def __init__(self, key: StreamKey) -> None:
        self._key = key
        self._rng = create_generator(key)
        self._initial_state = self._rng.bit_generator.state

    def rewind(self) -> np.random.Generator:
        """Return a generator at the start of the stream. It invalidates the one returned before."""
        if _has_spawned(self._rng):  # the spawn counter is not part of the state
            self._rng = create_generator(self._key)
        self._rng.bit_generator.state = self._initial_state
        return self._rng
