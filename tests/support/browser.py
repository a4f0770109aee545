"""The system's Chromium, driven by Playwright.

While it is open the test cannot use the ORM; use the server's API, or `server.python(...)`.
"""

import asyncio
import os
import shutil

import pytest

from tests.support.needs import missing

# The headless shell is the same engine, and opens a window for a third of the work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
PATIENCE_MS = 30_000
# Playwright acts on whatever it can see, even before the page is parsed and its scripts have run.
HIDDEN_UNTIL_READY = """{
  const veil = new CSSStyleSheet();
  veil.replaceSync("* { visibility: hidden !important }");
  document.adoptedStyleSheets = [veil];
  addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""


@pytest.fixture(scope="session")
def _chromium():
    """One for each worker, with the event loop that Playwright drives it by."""
    path = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    if path is None:
        missing("no Chromium on PATH (or name one in CHROMIUM)")
    from playwright.sync_api import expect, sync_playwright  # Slow, and few tests need it.

    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
        loop = asyncio.get_running_loop()
        asyncio._set_running_loop(None)
        yield chromium, loop
        asyncio._set_running_loop(loop)
        chromium.close()


@pytest.fixture
def browser(_chromium):
    """Playwright leaves its loop marked as running, which would keep later tests from the ORM."""
    chromium, loop = _chromium
    asyncio._set_running_loop(loop)
    try:
        yield chromium
        for context in chromium.contexts:
            context.close()
    finally:
        asyncio._set_running_loop(None)


@pytest.fixture
def console_errors():
    """What the pages complained of. A test that provokes an error checks it and clears the list."""
    errors = []
    yield errors
    assert not errors, "\n".join(errors)


@pytest.fixture
def new_page(console_errors, browser):
    """`new_page(width=390)` opens a window with cookies of its own."""

    def note(message):
        # Chromium reports each breach of the content security policy here too.
        if message.type == "error":
            console_errors.append(f"{message.text} ({message.location['url']})")

    def open_page(width=1280, height=800, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(HIDDEN_UNTIL_READY)
        context.on("console", note)
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        return context.new_page()

    return open_page


@pytest.fixture
def page(new_page):
    return new_page()
