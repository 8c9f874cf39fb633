"""Filter claims by effort, pin their parameters, and suggest a name for a mistyped one."""

import difflib
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from lemmacheck.errors import UsageError
from lemmacheck.settings import EFFORTS
lazy from lemmacheck.claims import Claim

# Limits that keep a suggestion to a line or two.
MAX_SUGGESTIONS = 5
MAX_LISTED_NAMES = 20


def runs_at_effort(claim: Claim, effort: str) -> bool:
    """Return whether `effort` is at least the `min_effort` of `claim`."""
    efforts = list(EFFORTS)
    return claim.min_effort not in efforts[efforts.index(effort) + 1 :]


def pin_claim(claim: Claim, pins: Mapping[str, Any]) -> Claim:
    """Return `claim` with those `pins` applied that name one of its parameters."""
    applicable = {name: value for name, value in pins.items() if name in claim.domains}
    return claim.pinned(**applicable) if applicable else claim


def pin_claims(claims: Sequence[Claim], pins: Mapping[str, Any]) -> list[Claim]:
    """Apply `pins` to `claims`. Raise UsageError for a pin that applies to none."""
    parameters = sorted({name for claim in claims for name in claim.domains})
    for name in pins:
        if name not in parameters:
            raise UsageError(
                f"--set {name}: no selected claim has this parameter.{format_suggestion(name, parameters)}"
            )
    return [pin_claim(claim, pins) for claim in claims]


def format_suggestion(requested: str, valid_names: Iterable[str]) -> str:
    """Return a sentence, with a leading space, that offers the `valid_names` similar to `requested`; or ""."""
    names = list(valid_names)
    normalized = requested.strip().lower().replace("_", "-").replace(" ", "-")
    matches = [name for name in names if normalized and normalized in name.lower().replace("_", "-")]
    if matches := matches[:MAX_SUGGESTIONS] or difflib.get_close_matches(normalized, names):
        return f" Did you mean {' or '.join(matches)}?"
    if 0 < len(names) <= MAX_LISTED_NAMES:
        return f" There {'is' if len(names) == 1 else 'are'}: {', '.join(names)}."
    return ""
