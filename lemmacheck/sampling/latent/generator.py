"""A `Generator` whose draws with a replicate axis are functions of given latent normals, one row per replicate."""

import inspect
import math
from collections.abc import Callable
from typing import Any, NamedTuple, NoReturn

import numpy as np

from lemmacheck.sampling.config import LATENT_CONFIG
from lemmacheck.sampling.latent.laws import LAWS, Law

# NumPy computes these from `standard_normal`, as it does `choice` from `random` and `integers`.
_COMPOSITE_METHODS = frozenset({"multivariate_normal"})


class OpaqueGeneratorError(Exception):
    """The claim obtains random numbers in a way that the engine cannot follow."""


class Draw(NamedTuple):
    """One call of a method of the generator."""

    method: str
    shape: tuple[int, ...]
    replicate_axis: int | None
    latent_count: int = 0  # per replicate; 0 for a plain draw
    work: float = 0.0  # per replicate


class LatentGenerator(np.random.Generator):
    """Takes the columns of `latents` in order, and after the last one standard normals from `bit_generator`.

    An axis whose length is a multiple of the number of rows is the replicate axis. With `is_single`, the call is one
    replicate, and every draw belongs to it. With `avoids_rounding`, latents are moved into the range in which the
    value is precise, which changes the distribution but not the support.
    """

    def __init__(
        self,
        bit_generator: np.random.BitGenerator,
        latents: np.ndarray,
        is_single: bool = False,
        avoids_rounding: bool = False,
    ) -> None:
        super().__init__(bit_generator)
        self._plain = np.random.Generator(bit_generator)
        self._latents, self._is_single, self._avoids_rounding = latents, is_single, avoids_rounding
        self.draws: list[Draw] = []
        self.used_latent_count = 0
        self.is_opaque = False
        self.is_rounded = np.zeros(len(latents), bool)  # the rows with a latent outside its law's precise range

    def _refuse_call(self, reason: str) -> NoReturn:
        self.is_opaque = True  # the claim may catch the exception
        raise OpaqueGeneratorError(reason)

    @property
    def bit_generator(self) -> NoReturn:
        self._refuse_call("the claim uses the bit generator")

    def spawn(self, n_children: int) -> NoReturn:
        self._refuse_call("the claim spawns generators")

    def _find_replicate_axis(self, shape: tuple[int, ...]) -> int | None:
        if self._is_single:
            return 0
        row_count = len(self._latents)
        if row_count in shape:
            return shape.index(row_count)
        return next((axis for axis, length in enumerate(shape) if length and not length % row_count), None)

    def _take_latents(self, shape: tuple[int, ...], axis: int, precise_range: tuple[float, float]) -> np.ndarray:
        """Return the next columns in `shape`, with the rows along `axis`."""
        row_count, dimension = self._latents.shape
        start, count = self.used_latent_count, math.prod(shape) // row_count
        self.used_latent_count += count
        if dimension and self.used_latent_count > LATENT_CONFIG.max_dimension_multiple * (dimension + 1):
            self._refuse_call("the number of draws grows with the latents")
        latents = self._latents[:, start : start + count]
        if missing_count := count - latents.shape[1]:
            latents = np.hstack([latents, self._plain.standard_normal((row_count, missing_count))])
        low, high = precise_range
        if count and high < math.inf and not low <= latents.min() <= latents.max() <= high:
            is_outside = (latents < low) | (latents > high)
            if self._avoids_rounding:
                latents = np.where(is_outside, np.clip(latents, low, high) - np.fmod(latents, 1), latents)
            else:
                self.is_rounded |= is_outside.any(axis=1)
        if not axis:
            return latents.reshape(shape)
        return np.moveaxis(latents.reshape(shape[axis], *shape[:axis], *shape[axis + 1 :]), 0, axis)

    def _draw_plain(self, method: str, *args: Any, **kwargs: Any) -> Any:
        result = getattr(self._plain, method)(*args, **kwargs)
        shape = np.shape(args[0] if result is None and args else result)
        axis = self._find_replicate_axis(shape)
        if axis is not None and not self._is_single and method in ("choice", "permutation", "permuted", "shuffle"):
            self.is_opaque = True  # sampling without replacement may couple the rows, though only weakly
        self.draws.append(Draw(method, shape, axis))
        return result

    def _draw_law(self, method: str, law: Law, names: tuple[str, ...], args: tuple[Any, ...], kwargs: Any) -> Any:
        if len(self.draws) >= LATENT_CONFIG.max_draw_count:
            self._refuse_call("the claim calls rng too often")
        parameters = dict(zip((*names, "size", "dtype"), args, strict=False)) | kwargs
        size, dtype = parameters.pop("size", None), parameters.pop("dtype", None)
        options = {"endpoint": parameters.pop("endpoint")} if "endpoint" in parameters else {}
        if len(args) > len(names) + 2 or not parameters.keys() <= set(names):
            return self._draw_plain(method, *args, **kwargs)
        parameters = {name: np.asarray(value) for name, value in parameters.items() if value is not None}
        vector_shape = parameters[law.vector_parameter].shape[-1:] if law.vector_parameter else ()
        if size is None:
            shape = np.broadcast_shapes(
                *(array.shape[: -1 if name == law.vector_parameter else None] for name, array in parameters.items())
            )
        else:
            shape = tuple(map(int, np.ravel(size)))
        axis = self._find_replicate_axis(shape)
        if axis is None:
            return self._draw_plain(method, *args, **kwargs)
        shape, start = shape + vector_shape, self.used_latent_count
        latents = [self._take_latents(shape, axis, law.precise_range) for _ in range(law.latent_count)]
        work = (any(array.ndim for array in parameters.values()) and law.array_work) or law.work
        count = self.used_latent_count - start
        self.draws.append(Draw(method, shape, axis, count, work * count))
        with np.errstate(all="ignore"):  # the claim's own floating-point exceptions are examined
            result = np.asarray(law.transform(*latents, **parameters, **options), dtype, order="C")
        if result.ndim or size is not None:
            return result
        return result[()] if method == "integers" else result.item()

    def choice(
        self, a: Any, size: Any = None, replace: bool = True, p: Any = None, axis: int = 0, shuffle: bool = True
    ) -> Any:
        if not replace:
            return self._draw_plain("choice", a, size, replace, p, axis, shuffle)
        if p is None or size is None:
            return super().choice(a, size, replace, p, axis, shuffle)
        # Only the lower tail of a uniform value resolves a tiny probability, so the rare options come first.
        p = np.asarray(p, float)
        order = np.argsort(np.minimum(p, LATENT_CONFIG.max_plain_choice_mass), kind="stable")
        options = order if np.ndim(a) == 0 else np.take(a, order, axis)
        return super().choice(options, size, replace, p[order], axis, shuffle)

    def permuted(self, x: Any, *, axis: int | None = None, out: Any = None) -> Any:
        x = np.asarray(x)
        replicate_axis = self._find_replicate_axis(x.shape)
        if self._is_single or axis is None or out is not None or replicate_axis in (None, axis % x.ndim):
            return self._draw_plain("permuted", x, axis=axis, out=out)
        return np.take_along_axis(x, self.standard_normal(x.shape).argsort(axis=axis), axis)


def _create_method(method: str) -> Callable[..., Any]:
    if method not in LAWS:
        return lambda self, *args, **kwargs: self._draw_plain(method, *args, **kwargs)
    law = LAWS[method]
    parameters = list(inspect.signature(law.transform).parameters.values())[law.latent_count :]
    names = tuple(parameter.name for parameter in parameters if parameter.kind is not parameter.KEYWORD_ONLY)
    return lambda self, *args, **kwargs: self._draw_law(method, law, names, args, kwargs)


for _method in vars(np.random.Generator).keys() - vars(LatentGenerator).keys() - _COMPOSITE_METHODS:
    if not _method.startswith("_"):
        setattr(LatentGenerator, _method, _create_method(_method))
