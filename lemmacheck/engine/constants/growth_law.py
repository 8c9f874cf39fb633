"""The description of a growth rate in words."""

import numpy as np

from lemmacheck.engine.constants.config import CLASSIFIER_CONFIG
from lemmacheck.engine.constants.curve import Curve
from lemmacheck.engine.constants.growth_index import Variable

_EXPONENTS = np.geomspace(*CLASSIFIER_CONFIG.exponent_grid)


def _fit_power(log_bases: np.ndarray, scales: np.ndarray, errors: np.ndarray) -> tuple[float, float]:
    """Return the penalized loss and the exponent p of the best fit `scales` = a + b base**p, with or without a."""
    powers = np.exp(_EXPONENTS[:, None] * (log_bases - log_bases[-1])) / errors
    ones, targets, fits = 1 / errors, scales / errors, []
    for has_offset in (False, True):
        # Projecting out the offset leaves a fit through the origin.
        x, y = (array - has_offset * (array @ ones)[..., None] * ones / (ones @ ones) for array in (powers, targets))
        losses = ((y - x * (x @ y / (x * x).sum(axis=1))[:, None]) ** 2).sum(axis=1)
        index = np.nanargmin(losses)
        fits.append((float(losses[index]) + CLASSIFIER_CONFIG.parameter_penalty * has_offset, float(_EXPONENTS[index])))
    return min(fits)


def _fit_law(curve: Curve) -> tuple[Variable, float]:
    """Return the variable and the exponent of the power that fits the rising `curve` best."""
    config = CLASSIFIER_CONFIG
    early, late = map(float, np.diff(curve.log_scales[-3:]) / np.diff(curve.positions[-3:]))
    is_steep = curve.log_scales[-1] - curve.log_scales[-3] > config.min_steep_log_rise
    is_power = is_steep and abs(late / early - 1) < config.linear_tolerance  # whatever came before
    if is_power or curve.log_scales[-1] - curve.log_scales[0] > config.max_fitted_log_rise:
        return Variable.SIZE, late
    scales, lows, highs = (
        np.exp(x - curve.log_scales[-1]) for x in (curve.log_scales, curve.log_lows, curve.log_highs)
    )
    errors = (highs - lows) / 2 + config.model_error * np.minimum(scales, 1 - scales[0]) + 1e-30
    variables = list(Variable)[: 2 + (curve.positions[-1] >= config.min_log_log_position)]
    fits = {
        variable: _fit_power(variable.compute_log_values(curve.positions), scales, errors) for variable in variables
    }
    # A high power of a logarithm imitates a power of its argument.
    plausible = [item for item in variables if item is Variable.SIZE or fits[item][1] <= config.max_log_degree]
    variable = min(reversed(plausible), key=lambda item: fits[item][0])
    return variable, fits[variable][1]


def describe_growth_rate(curve: Curve, size: str) -> str | None:
    """Describe how the end of `curve` depends on `size`, as in "like log n". Return None unless it rises."""
    config = CLASSIFIER_CONFIG
    curve = curve.slice_points(curve.find_index(2), None)
    curve = curve.slice_points(
        int(max(np.flatnonzero(curve.log_scales[1:] <= curve.log_scales[:-1]) + 1, default=0)), None
    )
    curve = curve.slice_points(int(curve.log_scales[0] == -np.inf), None)
    if len(curve) < 3:
        return None
    local_exponents = np.diff(curve.log_scales) / np.diff(curve.positions)
    if local_exponents[-1] > max(
        config.superpolynomial_exponent, config.superpolynomial_ratio * np.median(local_exponents)
    ):
        return f"faster than any power of {size}"
    variable, exponent = _fit_law(curve)
    is_compound = "/" in size
    text = "log " * (variable - 1) + (f"log({size})" if is_compound else f"log {size}") if variable else size
    if abs(exponent - 1) < (config.log_linear_tolerance if variable else config.linear_tolerance):
        return f"like {text}"
    return f"like ({text})^{exponent:.2g}" if variable or is_compound else f"like {text}^{exponent:.2g}"
