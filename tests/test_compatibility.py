"""A report of a released version opens whole. The fixture is the paper's report in format 1, and never changes."""

import json
import lzma
from pathlib import Path
from xml.etree import ElementTree

import jsonschema
import pytest

from lemmacheck.report import load, render

ADDED_FIELDS = ("slack", "undefined_example")


@pytest.fixture(scope="module")
def released_report(tmp_path_factory):
    """Return the stored JSON document, and the files that are rendered from it."""
    file = tmp_path_factory.mktemp("released") / "report.json"
    file.write_bytes(lzma.decompress((Path(__file__).parent / "report/format-1-paper.json.xz").read_bytes()))
    return json.loads(file.read_bytes()), render(load(file))


def test_no_field_is_lost_or_changed(released_report):
    document, files = released_report
    rewritten = json.loads(files["report.json"])
    for result in rewritten["claims"]:
        assert [result.pop(name) for name in ADDED_FIELDS] == [None] * len(ADDED_FIELDS)
    assert rewritten == document


def test_it_matches_the_current_schema(released_report):
    document, files = released_report
    jsonschema.validate(document | {"claims": document["claims"][::10]}, json.loads(files["report.schema.json"]))


def test_every_claim_is_rendered(released_report):
    document, files = released_report
    ids = [result["id"] for result in document["claims"]]
    assert len(ids) == 151
    for name in ("report.html", "report.md"):
        assert [claim_id for claim_id in ids if claim_id not in files[name].decode()] == []
    assert len(ElementTree.fromstring(files["junit.xml"]).findall(".//testcase")) == len(ids)
