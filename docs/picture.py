"""Take the README's screenshot: the first screen of a report, beside its proof graph. See `make picture`."""

import io
import shutil
import sys
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
SIDE_BY_SIDE_CSS = """
body { display: grid; grid-template-columns: 620px 1fr; gap: 0 32px; max-width: none; padding: 8px 24px; }
body.lemmacheck { font-size: 13px; }
main { display: contents; }
main > section:not(#findings, #graph), nav, #graph > p:not(.legend) { display: none; }
#graph { grid-area: 1 / 2 / 3; }
#graph h2 { margin-top: .5em; }
.graph { min-width: 0 !important; max-height: 570px; }
.finding { grid-template-columns: 12em minmax(0, 1fr); }
"""


def take_screenshot(report_path: str, image_path: str) -> None:
    """Save a screenshot of the HTML report at `report_path` to `image_path`."""
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        sys.exit(f"none of {', '.join(BROWSERS)} is on PATH")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=executable, args=["--disable-lcd-text"])
        page = browser.new_page(viewport={"width": 1320, "height": 700}, offline=True)
        page.goto(Path(report_path).resolve().as_uri())
        page.add_style_tag(content=SIDE_BY_SIDE_CSS)
        image = Image.open(io.BytesIO(page.screenshot()))
    image.quantize(256).save(image_path, optimize=True)  # a palette makes the file a third of the size


if __name__ == "__main__":
    take_screenshot(*sys.argv[1:])
