import os
import shutil
import signal

import pytest
from playwright.sync_api import sync_playwright

# A shell starts a background job with Ctrl-C ignored, and its children would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="module")
def browser():
    """Chromium, or with FIREFOX set the Firefox of that name, through WebDriver BiDi."""
    with sync_playwright() as playwright:
        if name := os.environ.get("FIREFOX"):
            path = shutil.which(name)
            yield playwright.firefox.launch(channel="moz-firefox", executable_path=path)
        else:
            # The headless shell draws no window round a page, which halves a test's cost.
            path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
            yield playwright.chromium.launch(executable_path=path)
