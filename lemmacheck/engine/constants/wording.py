"""The sentences that state what the sweeps of a claim found, and what they could not have found."""

import math
from collections.abc import Iterable
from fractions import Fraction

from lemmacheck.domains.exact_numbers import Number, format_rounded
from lemmacheck.domains.ranges import Range
from lemmacheck.domains.scalars import Choice
from lemmacheck.domains.space import Space, get_scale_name
from lemmacheck.engine.constants.config import GROWTH_CONFIG
from lemmacheck.engine.constants.curve import Curve, StopReason
from lemmacheck.engine.constants.directions import LimitText
from lemmacheck.engine.constants.estimate import ConstantEstimate
from lemmacheck.engine.constants.growth_law import describe_growth_rate
from lemmacheck.engine.constants.held_parameters import get_held_names
from lemmacheck.engine.constants.logarithms import MAX_FLOAT_LOG, compute_exact_exp, compute_log
from lemmacheck.result import Estimate, Growth, Trend


def join_names(names: Iterable[str], conjunction: str = "and") -> str:
    *others, last = dict.fromkeys(names)
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _format_exp(log_value: float) -> str:
    return format_rounded(compute_exact_exp(log_value, 3) if log_value > -math.inf else Fraction(0))


def _describe_condition(texts: list[LimitText]) -> str:
    return " and ".join(f"{text.parameter} → {text.limit}" for text in texts)


def _describe_law(space: Space, texts: list[LimitText], trend: Trend, curve: Curve) -> str:
    subject = " or ".join(f"1/{name}" if constant.is_small else name for name, constant in space.constants.items())
    condition, size = _describe_condition(texts), texts[0].size
    if curve.stop_reason is StopReason.PREMISE:
        return f"the premises exclude {condition}"
    if len(curve) < 3:
        return f"{subject} could not be followed as {condition}"
    extent = f"{size} = {_format_exp(curve.positions[-1])}"
    if trend is Trend.SETTLES:
        return f"{subject} stays bounded as {condition}, followed to {extent}"
    rate = describe_growth_rate(curve, size)
    if trend is Trend.GROWS:
        return f"{subject} grows {rate} as {condition}, followed to {extent}"
    first = curve.find_index(2)
    return (
        f"as {condition}, {subject} {f'rises {rate}' if rate else 'goes'} from {_format_exp(curve.log_scales[first])} "
        f"at {size} = {_format_exp(curve.positions[first])} to {_format_exp(curve.log_scales[-1])} at {extent}, "
        f"where the sweep ended at {curve.stop_reason.value}"
    )


def create_growth(
    space: Space,
    texts: list[LimitText],
    trend: Trend,
    curve: Curve,
    rows: list[tuple[Number, ConstantEstimate]],
    error_message: str | None,
) -> Growth:
    """Return the record of a sweep. Of `rows`, the swept values with their estimates, it keeps what floats can hold."""
    plotted: dict[float, ConstantEstimate] = {}
    for value, estimate in rows:
        is_float = abs(compute_log(max(value, -value))) < MAX_FLOAT_LOG and estimate.scale < math.inf
        if is_float and repr(float(value)).removesuffix(".0") != texts[0].limit:  # a float may round to the limit
            plotted[float(value)] = estimate
    law = _describe_law(space, texts, trend, curve)
    return Growth(
        parameter=", ".join(text.parameter for text in texts),
        toward=", ".join(text.limit for text in texts),
        trend=trend,
        law=f"{law} (at some grid points the claim raised {error_message})" if error_message else law,
        positions=tuple(plotted),
        needed=tuple(Estimate.of(item.scale, item.low, item.high) for item in plotted.values()),
    )


def _would_show_factor(growth: Growth, curve: Curve) -> bool:
    """Return whether `curve` ends near a positive limit, so that one more unbounded factor would have made it rise."""
    if growth.trend is not Trend.SETTLES or curve.stop_reason is StopReason.PREMISE:
        return False
    log_min_scale = curve.log_highs[curve.find_index(1)] - math.log(GROWTH_CONFIG.max_tight_decrease)
    return bool(curve.log_lows[-1] > log_min_scale)


def describe_tested_parameters(space: Space, sweeps: list[tuple[Growth, Curve, list[LimitText]]]) -> str:
    """Return sentences on the parameters in which `sweeps` would have shown a missing factor, and on the others."""
    singles = [(growth, curve, texts[0]) for growth, curve, texts in sweeps if len(texts) == 1]
    tested, reasons = [], dict[str, list[str]]()
    for growth, curve, text in singles:
        condition = _describe_condition([text])
        if _would_show_factor(growth, curve):
            tested.append(f"as {condition} (to {text.size} = {_format_exp(curve.positions[-1])})")
        elif curve.stop_reason is StopReason.PREMISE:
            reasons.setdefault("which the premises exclude", []).append(f"as {condition}")
        else:
            reason = "where the bound has slack" if growth.trend is Trend.SETTLES else "where the trend is unclear"
            reasons.setdefault(reason, []).append(f"as {condition}")
    swept_names, held_names = {text.parameter.partition("[")[0] for *_, text in singles}, get_held_names(space)
    for name, domain in space.domains.items():
        if name in held_names:
            reasons.setdefault("on which a constant may depend", []).append(f"in {name}")
        elif (
            name in space.declared and not isinstance(domain, Choice) and not swept_names & {name, get_scale_name(name)}
        ):
            reason = "whose domain has no open limit" if isinstance(domain, Range) else "which has no limit to sweep"
            reasons.setdefault(reason, []).append(f"in {name}")
    sentences = [f"A missing factor would have been seen {join_names(tested)}."] if tested else []
    if reasons:
        untested = "; ".join(f"{join_names(items, 'or')}, {reason}" for reason, items in reasons.items())
        sentences.append(f"{'It' if tested else 'A missing factor'} would not have been seen {untested}.")
    return " ".join(sentences)


def describe_joint_values(scale: float, tightened_names: Iterable[str]) -> str:
    """Return a sentence on how the values of several constants relate to their joint `scale`."""
    if not (names := list(tightened_names)):
        return "The constants' values are joint; none was found to admit a much tighter value alone."
    return f"The constants' joint scale is {scale:.3g}, from which {join_names(names)} could be tightened alone."
