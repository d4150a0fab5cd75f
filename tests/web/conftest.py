import asyncio
import os
import re
import shutil
from functools import partial

import pytest
from playwright.sync_api import expect, sync_playwright

from support.paths import ROOT
from support.serving import Server

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update"]
# Chromium loads pages of its own for each context, and imitates a graphics card. Both take time.
_COSTLY = "WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess"
# Our list replaces Playwright's, of which these change how pages load or ask the network.
_DISTURBING = (
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,PaintHolding,"
    "ThirdPartyStoragePartitioning,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,LensOverlay,"
    "MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch"
)
LEAN = [
    "--disable-gpu",
    f"--disable-features={_COSTLY},{_DISTURBING},AudioServiceOutOfProcess",
    # Messages between processes cost more than the work that they ask for.
    *("--in-process-gpu", "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface"),
    "--disable-audio-output",
]

# Waits end as soon as they can; a busy machine must not fail them.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """The address of a running server, without the last slash."""
    database = tmp_path_factory.mktemp("server") / "games.db"
    with Server(database, is_nice=False, is_cached=True) as running:
        yield running.url


@pytest.fixture(scope="session")
def _chromium():
    """With Playwright's event loop. To start the two anew for each file would take seconds."""
    # The shell is Chromium without its own windows, and takes less time for each page.
    found = shutil.which("chromium-headless-shell") or shutil.which("chromium")
    chromium = os.environ.get("CHROMIUM") or found
    if chromium is None:
        pytest.skip("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET + LEAN)
        loop = asyncio.get_running_loop()
        yield browser, loop
        asyncio._set_running_loop(loop)
        browser.close()


@pytest.fixture(scope="module")
def browser(_chromium):
    """Playwright's loop counts as running on this thread, which would stop other tests' loops."""
    browser, loop = _chromium
    asyncio._set_running_loop(loop)
    yield browser
    asyncio._set_running_loop(None)


@pytest.fixture
def new_page(browser, server):
    """Any error in a page's console fails the test, unless it matches `expected`."""
    contexts, errors = [], []

    def open_page(
        width=1280,
        height=800,
        touch=False,
        language="en",
        dark=False,
        expected=None,
        motion="reduce",
    ):
        context = browser.new_context(
            base_url=server,
            viewport={"width": width, "height": height},
            has_touch=touch,
            is_mobile=touch,
            locale=language,
            color_scheme="dark" if dark else "light",
            # Each click would wait for the last animation. test_board_page.py has them on.
            reduced_motion=motion,
        )
        contexts.append(context)
        # A request may meet an idle connection just as the server closes it. A browser retries too.
        for method in ("get", "post", "put"):
            send = getattr(context.request, method)
            setattr(context.request, method, partial(send, max_retries=1))

        def read(note):
            if note.type == "error" and not (expected and re.search(expected, note.text)):
                errors.append(note.text)

        context.set_default_timeout(20_000)
        context.on("console", read)
        context.on("weberror", lambda failure: errors.append(str(failure.error)))
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def assert_accessible():
    if not AXE.exists():
        pytest.skip("axe is not installed; run `npm ci`")

    def check(page):
        if not page.evaluate("'axe' in window"):
            page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
        # Describing all that passes would take longer than the checks.
        run = 'axe.run({ resultTypes: ["violations"] })'
        violations = page.evaluate(f"{run}.then((report) => report.violations)")
        serious = [
            (violation["id"], [node["html"][:200] for node in violation["nodes"][:3]])
            for violation in violations
            if violation["impact"] in ("serious", "critical")
        ]
        assert serious == []

    return check
