"""Render a `Report` in every format, and load one from `report.json`."""

# Lazy, because `import lemmacheck` imports this package.
lazy from lemmacheck.report.data import load
lazy from lemmacheck.report.formats import render

__all__ = ["load", "render"]
