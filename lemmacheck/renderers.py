"""The registry of display methods. It is not in `result`, so that `import lemmacheck` does not import msgspec."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Any


class DisplayFormat(Enum):
    """The formats in which a `ClaimResult` displays itself."""

    TEXT = auto()
    RICH = auto()
    HTML = auto()


RENDERERS: dict[DisplayFormat, Callable[[Any], Any]] = {}


def register_renderer(display_format: DisplayFormat, renderer: Callable[[Any], Any]) -> None:
    """Make every `ClaimResult` display itself in `display_format` through `renderer`."""
    RENDERERS[display_format] = renderer
