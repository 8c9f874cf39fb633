import shutil

import pytest
from msgspec.structs import replace

from lemmacheck.report import html


@pytest.fixture(scope="module")
def chromium_browser():
    playwright = pytest.importorskip("playwright.sync_api", reason="playwright is not installed")
    executable = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if executable is None:
        pytest.skip("no Chromium or Chrome is on PATH")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=executable)


@pytest.fixture
def open_report(chromium_browser, tmp_path):
    """Opens a report with no network, and afterwards fails on any console error or request."""
    context = chromium_browser.new_context(offline=True, viewport={"width": 1280, "height": 800})
    page, file = context.new_page(), tmp_path / "report.html"
    problems = []
    page.on("console", lambda message: problems.append(message.text))
    page.on("pageerror", problems.append)
    page.on("request", lambda request: request.url == file.as_uri() or problems.append(request.url))

    def open_report(report):
        file.write_text(html.render_html(report), encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_report
    context.close()
    assert problems == []


def list_visible_claims(page):
    return page.locator(".claim:not([hidden]) > summary strong").all_inner_texts()


def test_the_first_screen_says_what_failed_and_what_follows(open_report, sample_report):
    page = open_report(sample_report)
    assert page.inner_text("h1") == "2 of 9 claims failed"
    assert "Left in doubt: theorem-1" in page.inner_text(".failure-summary")
    first = page.locator(".finding").first
    assert "lemma-2" in first.inner_text()
    assert first.bounding_box()["y"] + first.bounding_box()["height"] < 800


def test_filter_and_search(open_report, sample_report):
    page = open_report(sample_report)
    page.select_option("[name=outcome]", "pass")
    assert list_visible_claims(page) == ["lemma-1/tail-repaired", "lemma-3", "theorem-1"]
    page.fill("[name=query]", " THEOREM ")
    assert list_visible_claims(page) == ["theorem-1"]
    assert page.inner_text("[name=count]") == "1 of 9 shown"
    page.click("header [data-filter=erratum]")
    assert list_visible_claims(page) == ["lemma-1/tail"]


def test_a_link_opens_a_claim_that_the_filter_hid(open_report, sample_report):
    page = open_report(sample_report)
    page.select_option("[name=outcome]", "error")
    page.click(".node[data-name=lemma-3]")
    assert page.locator("#claim-4 math").first.is_visible()
    assert page.inner_text("#claim-4 .command") == "lemmacheck replay report.json lemma-3"


def test_hovering_over_a_statement_fades_unrelated_nodes(open_report, sample_report):
    page = open_report(sample_report)
    page.hover(".node[data-name=lemma-3]")
    assert page.locator(".node.faded").evaluate_all("nodes => nodes.map(node => node.dataset.name)") == ["lemma-2"]


def test_nothing_is_wider_than_a_phone(open_report, sample_report):
    long_result = replace(sample_report.claims[0], id="x" * 200, latex="+".join("x" * 200), statement="y" * 200)
    page = open_report(replace(sample_report, claims=(*sample_report.claims, long_result)))
    page.set_viewport_size({"width": 360, "height": 700})
    page.click("[name=toggle]")
    assert page.locator(".claim:not([open])").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_a_report_of_a_thousand_claims_opens(open_report, sample_report):
    claims = tuple(replace(sample_report.claims[3], id=f"lemma-{n}", uses=(f"lemma-{n // 2}",)) for n in range(1000))
    page = open_report(replace(sample_report, claims=claims))
    page.fill("[name=query]", "lemma-999")
    assert list_visible_claims(page) == ["lemma-999"]
