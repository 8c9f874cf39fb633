from pathlib import Path

import pytest

from lemmacheck.report import load


@pytest.fixture(scope="session")
def sample_report():
    """A report in format 1 with every verdict. It is never regenerated: old reports must stay readable."""
    return load(Path(__file__).with_name("format-1.json"))
