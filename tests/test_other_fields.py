"""Five known results, each stated in under 15 lines."""

from pathlib import Path

import pytest

from lemmacheck import check
from lemmacheck.loading.catalogue import Catalogue
from lemmacheck.result import Verdict

EXAMPLES = Path(__file__).parents[1] / "examples" / "other_fields"


@pytest.mark.parametrize(
    ("name", "effort"),
    [
        ("bernstein", "quick"),
        ("johnson_lindenstrauss", "standard"),
        ("matrix_chernoff", "quick"),
        ("ucb", "quick"),
        pytest.param("johnson_lindenstrauss", "quick", marks=pytest.mark.xfail(reason="most points are beyond reach")),
        pytest.param("sgd", "quick", marks=pytest.mark.xfail(reason="the constant is still rising at the cost limit")),
    ],
)
def test_a_known_result_is_short_and_passes(name, effort):
    file = (EXAMPLES / f"{name}.py").resolve()
    assert len(file.read_text(encoding="utf-8").splitlines()) < 15
    [entry] = Catalogue([file]).entries.values()
    result = check(entry.claim, effort=effort)
    assert result.verdict == Verdict.PASS, str(result)
