"""Chromium, kept to this machine and watched for errors."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

from tests.support.tools import REPOSITORY, absent, needs

AXE = REPOSITORY / ".ci/node_modules/axe-core/axe.min.js"
DESKTOP = {"width": 1440, "height": 900}
PHONE = {"width": 390, "height": 844}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield launch(playwright.chromium)


def launch(browser_type, back_forward_cache=False):
    """Playwright turns the back-forward cache off, and readers have it on."""
    return browser_type.launch(
        executable_path=needs("chromium"),
        args=["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
        ignore_default_args=["--disable-back-forward-cache"] * back_forward_cache,
    )


def watched_page(browser, **options):
    """A page in a new context. `page.errors` collects its errors, and its requests to other hosts."""
    page = browser.new_context(**{"viewport": DESKTOP} | options).new_page()
    page.set_default_timeout(15_000)
    page.errors = []

    def on_console(message):
        if message.type == "error":
            page.errors.append(f"{message.text} ({message.location['url']})")

    def on_request(request):
        if urlsplit(request.url).hostname not in (None, "127.0.0.1"):
            page.errors.append(f"request to another host: {request.url}")

    page.on("console", on_console)
    page.on("request", on_request)
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    return page


def axe_violations(page, within=".md-main"):
    """The serious and critical accessibility faults under a selector, one line for each element."""
    if not AXE.exists():
        absent("axe-core is not installed: run `npm ci --prefix .ci`")
    page.evaluate(AXE.read_text(encoding="utf-8"))
    results = page.evaluate("within => axe.run(within, {resultTypes: ['violations']})", within)
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in results["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def settle(page):
    """Material closes the search box and the drawer 125 ms after each navigation."""
    page.evaluate("new Promise(done => setTimeout(done, 200))")
