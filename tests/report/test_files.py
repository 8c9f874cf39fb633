import json
from xml.etree import ElementTree

import jsonschema
import pytest
from markdown_it import MarkdownIt
from msgspec.structs import replace

from lemmacheck.errors import UsageError
from lemmacheck.report import load, render
from lemmacheck.result import Estimate


@pytest.fixture(scope="module")
def rendered_files(sample_report):
    return render(sample_report)


def test_every_format_is_rendered_from_report_json_alone(rendered_files, tmp_path):
    (tmp_path / "report.json").write_bytes(rendered_files["report.json"])
    assert set(rendered_files) == {
        "report.json",
        "report.schema.json",
        "report.html",
        "report.md",
        "junit.xml",
        "report.tex",
    }
    assert render(load(tmp_path)) == rendered_files


def test_the_schema_accepts_the_report_and_rejects_an_invalid_verdict(rendered_files):
    schema, data = json.loads(rendered_files["report.schema.json"]), json.loads(rendered_files["report.json"])
    jsonschema.validate(data, schema)
    data["claims"][0]["verdict"] = "proved"
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(data, schema)


def test_json_is_strict(sample_report):
    non_finite = replace(sample_report.claims[0], ratio=Estimate(float("nan"), 1.5, float("inf")))
    data = json.loads(render(replace(sample_report, claims=(non_finite,)))["report.json"], parse_constant=pytest.fail)
    assert data["claims"][0]["ratio"] == {"estimate": None, "low": 1.5, "high": None}


def test_a_report_loads_after_an_editor_saved_it_or_a_field_was_added(sample_report, rendered_files, tmp_path):
    text = rendered_files["report.json"].decode().replace('"seed"', '"added": 1, "seed"')
    (tmp_path / "saved.json").write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert load(tmp_path / "saved.json") == sample_report


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"format": 2, "claims": 7}', "has format 2.*upgrade"),
        (b"<!doctype html>", "not the report.json"),
        (b"", "not the report.json"),
        (b"\xff\xfe", "not the report.json"),
        (b'{"name": "other"}', "not the report.json.*format"),
        (b'{"format": 1}', "not the report.json.*seed"),
        (None, "cannot read"),
    ],
)
def test_an_invalid_file_is_rejected_by_name(tmp_path, content, message):
    if content is not None:
        (tmp_path / "wrong.json").write_bytes(content)
    with pytest.raises(UsageError, match=message) as error_info:
        load(tmp_path / "wrong.json")
    assert "wrong.json" in str(error_info.value)


def test_junit_reports_failures_and_skips_errata_and_undecided_claims(rendered_files):
    suite = ElementTree.fromstring(rendered_files["junit.xml"])[0]
    outcomes = {case.get("name"): case[0].tag for case in suite.iter("testcase")}
    assert [outcomes[name] for name in ("lemma-2", "claim-3")] == ["failure", "error"]
    assert {outcomes[name] for name in ("lemma-1/tail", "claim-1", "claim-2")} == {"skipped"}
    assert {outcomes[name] for name in ("lemma-3", "theorem-1/without-gap")} == {"system-out"}
    assert [suite.get(attribute) for attribute in ("tests", "failures", "errors", "skipped")] == ["9", "1", "1", "3"]


def test_markdown_starts_with_the_failure_and_has_a_row_for_each_claim(sample_report, rendered_files):
    page = MarkdownIt("commonmark").enable("table").render(rendered_files["report.md"].decode())
    root = ElementTree.fromstring(f"<div>{page}</div>")
    assert root.findtext("h2") == "lemma-2: fail"
    assert [row.findtext("td") for row in root.findall("table/tbody/tr")] == [
        result.id for result in sample_report.claims
    ]
    assert "left in doubt: theorem-1" in page


def test_every_format_says_that_a_run_was_partial(sample_report):
    rendered_files = render(replace(sample_report, partial=True, pending=("lemma-99",)))
    for name in ("report.html", "report.md", "report.tex"):
        assert b"partial" in rendered_files[name].lower()
    assert ElementTree.fromstring(rendered_files["junit.xml"]).find(".//testcase[@name='lemma-99']/error") is not None


def test_a_run_with_no_claim_has_a_report(sample_report):
    assert b"No claim was audited" in render(replace(sample_report, claims=()))["report.html"]
