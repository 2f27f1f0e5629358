"""Debian's headless Chromium, driven by Playwright, for tests that look at a page as a person would.

    with chromium() as browser, tab(browser, dark=True) as seen:
        seen.page.goto(url)          # Playwright's Page: click, fill, screenshot
        assert seen.problems == []

A tab reaches only loopback and local files. Set XIAOWANG_SCREENSHOTS to a folder to keep what `screenshot` takes.
"""

import os
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.needs import need_program

PHONE = {"width": 375, "height": 720}
DESKTOP = {"width": 1200, "height": 800}


class Tab:
    def __init__(self, page):
        self.page = page
        self.problems = []
        """Console errors and warnings, uncaught exceptions, dialogs, and requests to anywhere else."""
        self.requests = []
        page.on("console", self._console)
        page.on("pageerror", lambda error: self.problems.append(f"exception: {error}"))
        page.on("dialog", self._dialog)
        page.on("request", self._request)

    def text(self):
        return self.page.locator("body").inner_text()

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")

    def screenshot(self, name):
        if folder := os.environ.get("XIAOWANG_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder, f"{name}.png"), full_page=True)

    def _console(self, message):
        if message.type in ("error", "warning"):
            self.problems.append(f"console: {message.text}")

    def _dialog(self, dialog):
        self.problems.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    def _request(self, request):
        self.requests.append(request.url)
        if urlsplit(request.url).scheme in ("http", "https") and urlsplit(request.url).hostname != "127.0.0.1":
            self.problems.append(f"request: {request.url}")


@contextmanager
def chromium():
    """It takes about a second to start, so share one in a module's fixture."""
    program = need_program("chromium")
    from playwright.sync_api import sync_playwright

    offline = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=offline)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def tab(browser, size=PHONE, dark=False, **options):
    """With storage of its own, and no animation. `options` are those of Playwright's `new_context`."""
    scheme = "dark" if dark else "light"
    with browser.new_context(viewport=size, color_scheme=scheme, reduced_motion="reduce", **options) as context:
        context.set_default_timeout(120_000)  # a busy machine is no fault of the page
        yield Tab(context.new_page())
