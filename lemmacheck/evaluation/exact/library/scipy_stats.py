"""The signatures of `scipy.stats`: the methods of its laws, frozen or not, and `entropy`."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from inspect import Parameter, Signature
from typing import Any

import numpy as np
lazy from scipy import stats

from lemmacheck.evaluation.exact.context import UnsupportedError
from lemmacheck.evaluation.exact.conversion import to_exact
from lemmacheck.evaluation.exact.library import continuous_laws, discrete_laws
from lemmacheck.evaluation.exact.library.laws import Law
from lemmacheck.evaluation.exact.library.matrices import HALF, compute_square_root, to_real_array
from lemmacheck.evaluation.exact.library.refinement import vectorize_special_function
from lemmacheck.evaluation.exact.library.transcendental import (
    EXACT_ONE,
    NAN,
    compute_entropy_term,
    compute_log,
    compute_relative_entropy_term,
    is_finite,
)
from lemmacheck.evaluation.exact.number import Exact
from lemmacheck.evaluation.exact.registry import register_implementation

OPERATIONS_PER_ENTRY = 40

# Each of SciPy's laws, and the function from its shape parameters to the exact law.
LAWS: dict[Any, Callable[..., Law]] = {
    stats.norm: continuous_laws.Normal,
    stats.t: continuous_laws.StudentT,
    stats.chi2: lambda df: continuous_laws.Gamma(df / 2, HALF),
    stats.chi: continuous_laws.Chi,
    stats.gamma: continuous_laws.Gamma,
    stats.beta: continuous_laws.Beta,
    stats.expon: continuous_laws.Exponential,
    stats.laplace: continuous_laws.Laplace,
    stats.uniform: continuous_laws.Uniform,
    stats.lognorm: continuous_laws.LogNormal,
    stats.logistic: continuous_laws.Logistic,
    stats.cauchy: continuous_laws.Cauchy,
    stats.pareto: continuous_laws.Pareto,
    stats.f: continuous_laws.FisherF,
    stats.binom: discrete_laws.Binomial,
    stats.bernoulli: partial(discrete_laws.Binomial, EXACT_ONE),
    stats.poisson: discrete_laws.Poisson,
    stats.geom: discrete_laws.Geometric,
    stats.nbinom: discrete_laws.NegativeBinomial,
    stats.hypergeom: discrete_laws.Hypergeometric,
}
_LAWS_BY_TYPE = {type(library_law): library_law for library_law in LAWS}  # a frozen law holds a new instance

# The methods of a point x, as functions of the law, (x - loc) / scale, and the scale.
_POINT_METHODS: dict[str, Callable[[Law, Exact, Exact], Exact]] = {
    **dict.fromkeys(["pdf", "pmf"], lambda law, z, scale: law.compute_density(z) / scale),
    **dict.fromkeys(["logpdf", "logpmf"], lambda law, z, scale: law.compute_log_density(z) - compute_log(scale)),
    "cdf": lambda law, z, scale: law.compute_tail(z, is_upper=False),
    "sf": lambda law, z, scale: law.compute_tail(z, is_upper=True),
    "logcdf": lambda law, z, scale: law.compute_log_tail(z, is_upper=False),
    "logsf": lambda law, z, scale: law.compute_log_tail(z, is_upper=True),
}
_QUANTILE_METHODS = ("ppf", "isf")
_ARGUMENT_NAMES = {"x", "k", "q", "confidence"}  # of the first argument of a method
# The methods without an argument, as functions of the law, the location and the scale.
_SUMMARY_METHODS: dict[str, Callable[[Law, Exact, Exact], Exact]] = {
    "mean": lambda law, loc, scale: loc + scale * law.compute_mean(),
    "median": lambda law, loc, scale: loc + scale * law.compute_quantile(HALF, is_upper=False),
    "var": lambda law, loc, scale: scale * scale * law.compute_variance(),
    "std": lambda law, loc, scale: scale * compute_square_root(law.compute_variance()),
    "entropy": lambda law, loc, scale: law.compute_entropy() + compute_log(scale),
}


def list_method_names(library_law: Any) -> list[str]:
    names = [*_POINT_METHODS, *_QUANTILE_METHODS, *_SUMMARY_METHODS, "interval"]
    return [name for name in names if hasattr(library_law, name)]


@cache
def _build_signature(library_law: Any) -> Signature:
    """Return the signature of the parameters of `library_law`."""
    defaults = dict.fromkeys((library_law.shapes or "").replace(",", " ").split(), Parameter.empty)
    options = {"loc": 0, "scale": 1} if hasattr(library_law, "pdf") else {"loc": 0}
    return Signature(
        [Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, default=x) for name, x in (defaults | options).items()]
    )


@dataclass(frozen=True, eq=False)
class FrozenLaw:
    """One of SciPy's laws with its parameters, which may be `Exact` numbers or arrays."""

    library_law: Any
    loc: Any
    scale: Any
    shapes: tuple[Any, ...]

    def __getattr__(self, name: str) -> Callable[..., Any]:
        if name.startswith("_") or name not in list_method_names(self.library_law):
            raise AttributeError(f"an exact law has no attribute {name!r}")
        return LawMethod(self, name).__call__


@dataclass(frozen=True, eq=False)
class LawMethod:
    """The method `name` of `frozen_law`. It is its own exact implementation."""

    frozen_law: FrozenLaw
    name: str

    def _evaluate_entry(self, x: Exact, loc: Exact, scale: Exact, *shapes: Exact) -> Exact:
        if not all(map(is_finite, (loc, scale, *shapes))):
            raise UnsupportedError("a law has an infinite parameter")
        law = LAWS[self.frozen_law.library_law](*shapes)
        if not (scale > 0 and law.is_valid()):
            return NAN
        if self.name in _POINT_METHODS:
            return _POINT_METHODS[self.name](law, (x - loc) / scale, scale)
        if self.name in _QUANTILE_METHODS:
            return loc + scale * law.compute_quantile(x, is_upper=self.name == "isf")
        return _SUMMARY_METHODS[self.name](law, loc, scale)

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        law = self.frozen_law
        if options.keys() - _ARGUMENT_NAMES or len(arguments) + len(options) != (self.name not in _SUMMARY_METHODS):
            raise TypeError(f"invalid arguments for the method {self.name!r} of a law")
        x = [*arguments, *options.values(), 0][0]
        if self.name != "interval":
            return vectorize_special_function(self._evaluate_entry, OPERATIONS_PER_ENTRY)(
                x, law.loc, law.scale, *law.shapes
            )
        if np.any((confidence := to_exact(x)) < 0) or np.any(confidence > 1):
            raise ValueError("the confidence of an interval must be between 0 and 1")
        return law.ppf((1 - confidence) / 2), law.isf((1 - confidence) / 2)


def freeze_law(library_law: Any, /, *arguments: Any, **options: Any) -> FrozenLaw:
    bound = _build_signature(library_law).bind(*arguments, **options)
    bound.apply_defaults()
    parameters = bound.arguments
    return FrozenLaw(library_law, parameters.pop("loc"), parameters.pop("scale", 1), tuple(parameters.values()))


def _call_unfrozen_method(library_law: Any, name: str, /, *arguments: Any, **options: Any) -> Any:
    point_options = {key: options.pop(key) for key in _ARGUMENT_NAMES & options.keys()}
    point_count = int(name not in _SUMMARY_METHODS and not point_options)
    method = LawMethod(freeze_law(library_law, *arguments[point_count:], **options), name)
    return method(*arguments[:point_count], **point_options)


def _bind_frozen_method(name: str, frozen_law: Any) -> LawMethod | None:
    if (library_law := _LAWS_BY_TYPE.get(type(frozen_law.dist))) is None:
        return None
    return LawMethod(freeze_law(library_law, *frozen_law.args, **frozen_law.kwds), name)


for _law in LAWS:
    register_implementation(_law, _law.freeze)(partial(freeze_law, _law))
    for _name in list_method_names(_law):
        register_implementation(getattr(_law, _name))(partial(_call_unfrozen_method, _law, _name))
for _frozen_law in (stats.norm(), stats.poisson(1)):
    for _name in list_method_names(_frozen_law.dist):
        register_implementation((type(_frozen_law), _name))(partial(_bind_frozen_method, _name))
register_implementation((LawMethod, "__call__"))(lambda method: method)


@register_implementation(stats.entropy)
def compute_entropy(pk: Any, qk: Any = None, base: Any = None, axis: Any = 0, *, keepdims: bool = False) -> Any:
    if base is not None and base <= 0:
        raise ValueError(f"base must be positive, got {base}")
    compute_terms = vectorize_special_function(compute_entropy_term if qk is None else compute_relative_entropy_term)
    weights = np.broadcast_arrays(*(np.atleast_1d(to_real_array(x)) for x in (pk, qk) if x is not None))
    total = compute_terms(*(x / x.sum(axis, keepdims=True) for x in weights)).sum(axis, keepdims=keepdims)
    return total if base is None else total / compute_log(to_exact(base))
