"""Usage: browser.py PATH_TO_ALEATOR_BENCHES PAGE. Times the site in Chromium, against the native baseline."""

import re
import shutil
import sys
from itertools import count
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from timing import Contender, measure, native, print_ratios

EXAMPLES = {"ford": 10_000_000, "lords": 2_000_000, "alliance": 1_000_000}
SEEDS = count(1)


def in_browser(page: Page, example: str, trials: int) -> Contender:
    """The page's own clock covers the trials and all their statistics."""

    def contender() -> float:
        page.get_by_label("Trials").fill("1")
        page.get_by_text("Examples").click()
        page.get_by_role("button", name=example).click()
        page.get_by_text(f"Opened the example “{example}”").wait_for()
        page.get_by_label("Seed").fill(str(seed := next(SEEDS)))
        page.get_by_label("Trials").fill(str(trials))
        method = page.get_by_text(f"from {trials:,} simulated battles, with seed {seed}.").inner_text()
        return float(re.findall(r"It took ([\d,]+) ms", method)[0].replace(",", "")) / 1000 / trials

    return contender


def main() -> None:
    site = Path(sys.argv[2]).resolve()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page()
        page.goto(site.as_uri())
        page.get_by_text("Choose the trials").click()
        contenders = {name: in_browser(page, name, trials) for name, trials in EXAMPLES.items()}
        times = measure({"baseline": native("baseline"), **contenders})
        print_ratios(times, [(f"{name}: speed over the baseline's", "baseline", name) for name in EXAMPLES])
        print(f"\nChromium {browser.version}. The page has {site.stat().st_size:,} bytes.")


if __name__ == "__main__":
    main()
