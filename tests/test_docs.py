"""The Python examples in the docs run, and their claims get the verdicts that they state.

The blocks of a page run in order, as one file. A claim's verdict must be as declared, unless a comment such as
`# verdict: fail` is on the line of its id or of its `def`.
"""

import re
import runpy
from importlib import import_module
from pathlib import Path

import pytest

from lemmacheck import check
from lemmacheck.claims import record_claims
from lemmacheck.report.outcome import is_as_declared
from lemmacheck.settings import EFFORTS

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "reports/README.md", *sorted(ROOT.glob("docs/*.md"))]


def extract_python(page):
    return "\n\n".join(re.findall(r"^```python\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE))


def get_documented_verdict(claim):
    lines = [line for line in claim.source.code.splitlines() if f'"{claim.id}"' in line or line.startswith("def ")]
    return next(iter(re.findall(r"# verdict: (\w+)", "\n".join(lines))), None)


@pytest.mark.parametrize("page", list(filter(extract_python, PAGES)), ids=lambda page: page.name)
def test_the_examples_of_a_page_give_the_documented_verdicts(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    script = tmp_path / "example.py"
    script.write_text(extract_python(page), encoding="utf-8")
    with record_claims() as claims:
        namespace = runpy.run_path(str(script))
    for name, function in namespace.items():
        if name.startswith("test_"):
            function()
    mismatches = []
    for claim in claims:
        result, documented = check(claim, effort="quick"), get_documented_verdict(claim)
        if documented == "fail" and result.verdict == "pass":
            result = check(claim)  # the pages describe the default effort
        if not (result.verdict == documented if documented else is_as_declared(result)):
            mismatches.append(str(result))
    assert not mismatches, "\n\n".join(mismatches)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_resolve(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor and target.suffix == ".md":
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("module", ["lemmacheck", "lemmacheck.domains"])
def test_the_reference_has_every_public_name(module):
    reference = (ROOT / "docs/claims.md").read_text(encoding="utf-8")
    assert [name for name in import_module(module).__all__ if not re.search(rf"`{name}\b", reference)] == []


@pytest.mark.parametrize("name", EFFORTS)
def test_the_reference_has_the_budget_of_each_effort(name):
    reference = (ROOT / "docs/claims.md").read_text(encoding="utf-8")
    tolerance, samples, work = re.search(rf"^\| `{name}` \| (.*)% \| (.*) \| (.*) \|", reference, re.MULTILINE).groups()
    effort = EFFORTS[name]
    documented = float(tolerance) / 100, int(samples.replace(",", "")), float(work)
    assert documented == (effort.tolerance, effort.sample_budget, effort.work_budget)


def test_the_page_on_reports_has_every_field():
    page = (ROOT / "docs/report.md").read_text(encoding="utf-8")
    records = vars(import_module("lemmacheck.result")).values()
    fields = {field for record in records for field in getattr(record, "__struct_fields__", ())}
    assert {field for field in fields if f"`{field}`" not in page} == set()
