"""Pages in the Chromium on PATH, driven by Playwright."""

import os
import shutil
from contextlib import contextmanager

DESKTOP = {"width": 1280, "height": 800}
PHONE = {"width": 390, "height": 844}
SMALL_PHONE = {"width": 360, "height": 640}
# Without these, Chromium calls its maker's servers whenever it starts.
_FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


@contextmanager
def chromium():
    """A headless browser with a new, empty profile. `CHROMIUM` names one that is not on PATH."""
    from playwright.sync_api import sync_playwright

    path = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need Chromium on PATH, or its path in CHROMIUM"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=list(_FLAGS))
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, size=DESKTOP, **options):
    """A page with its own storage. `page.errors` gathers script errors, `page.fetched` every address."""
    page = browser.new_context(viewport=size, has_touch=size in (PHONE, SMALL_PHONE), **options).new_page()
    page.set_default_timeout(60_000)
    page.errors, page.fetched = [], []
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("request", lambda request: page.fetched.append(request.url))
    return page


@contextmanager
def open_page(address, size=DESKTOP, **options):
    """One page at a URL, or at a `Path`. A script error on it fails the test."""
    with chromium() as browser:
        page = new_page(browser, size, **options)
        page.goto(address if isinstance(address, str) else address.resolve().as_uri())
        yield page
        assert page.errors == []
