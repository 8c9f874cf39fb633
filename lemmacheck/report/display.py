"""The display methods of `ClaimResult`. Each renderer is imported on its first call."""

from lemmacheck.renderers import DisplayFormat, register_renderer
lazy from lemmacheck.report.html import render_fragment
lazy from lemmacheck.report.terminal import render_details
lazy from lemmacheck.report.text import describe_result


def register_display_methods() -> None:
    """Connect `str()`, Rich and Jupyter to the text, terminal and HTML renderers."""
    register_renderer(DisplayFormat.TEXT, lambda result: describe_result(result))
    register_renderer(DisplayFormat.RICH, lambda result: render_details(result))
    register_renderer(DisplayFormat.HTML, lambda result: render_fragment(result))
