"""JUnit XML, for the test view of a CI service."""

from xml.etree import ElementTree

from lemmacheck.report import wording
from lemmacheck.report.outcome import Outcome, get_outcome
from lemmacheck.report.text import describe_result
from lemmacheck.result import Report

# A declared erratum is skipped, which is how pytest writes an expected failure.
_TAG_BY_OUTCOME = {
    Outcome.FAIL: "failure",
    Outcome.UNREFUTED: "failure",
    Outcome.ERROR: "error",
    Outcome.ERRATUM: "skipped",
    Outcome.INCONCLUSIVE: "skipped",
    Outcome.VACUOUS: "skipped",
}


def render_junit(report: Report) -> str:
    suites = ElementTree.Element("testsuites")
    suite = ElementTree.SubElement(suites, "testsuite", name=report.title or "lemmacheck")
    properties = ElementTree.SubElement(suite, "properties")
    for name, value in {"effort": report.effort, "seed": report.seed, "alpha": report.alpha, **report.versions}.items():
        ElementTree.SubElement(properties, "property", name=name, value=str(value))
    for result in report.claims:
        case = ElementTree.SubElement(suite, "testcase", name=result.id, classname="lemmacheck")
        if result.source:
            case.attrib.update(classname=result.source.file, file=result.source.file, line=str(result.source.line))
        element = ElementTree.SubElement(case, _TAG_BY_OUTCOME.get(get_outcome(result), "system-out"))
        element.text = describe_result(result, "report.json")
        if get_outcome(result) in _TAG_BY_OUTCOME:
            element.attrib.update(
                type=wording.format_verdict(result), message=wording.collapse_whitespace(wording.format_reason(result))
            )
    for claim_id in report.pending:
        case = ElementTree.SubElement(suite, "testcase", name=claim_id, classname="lemmacheck")
        ElementTree.SubElement(
            case, "error", type="unfinished", message="The run was stopped before this claim finished."
        )
    for attribute, path in (
        ("tests", "testcase"),
        ("failures", "*/failure"),
        ("errors", "*/error"),
        ("skipped", "*/skipped"),
    ):
        suite.set(attribute, str(len(suite.findall(path))))
    ElementTree.indent(suites)
    body = wording.escape_unprintable(ElementTree.tostring(suites, encoding="unicode"))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{body}\n'
