"""A real Chromium, at the size of a small phone."""

import re
import shutil
from collections import defaultdict
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.screens.hosts import PATIENCE_SECONDS

_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-first-run",
]
_MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]
_OWN_SITE = re.compile(r"https?://127\.0\.0\.1:")
expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.fixture(scope="session")
def microphone(tmp_path_factory):
    """The recording that the browser takes for its microphone."""
    return tmp_path_factory.mktemp("browser") / "microphone.wav"


@pytest.fixture(scope="module")
def browser(microphone):
    """Not for the whole session: while Playwright runs, no other test can start an event loop."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        pytest.skip("needs chromium on the PATH")
    with sync_playwright() as playwright:
        recording = f"--use-file-for-fake-audio-capture={microphone}%noloop"
        yield playwright.chromium.launch(executable_path=chromium, args=[*_FLAGS, *_MICROPHONE, recording])


@pytest.fixture(scope="module")
def spare_pages(browser):
    """By their size and script. Opening one takes longer than most tests' taps."""
    return defaultdict(list)


@pytest.fixture
def phone(browser, spare_pages):
    """Opens a link on a phone with no cookies. No page may raise an error, break its policy or ask another site."""
    in_use, faults = [], []
    watchers = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: "Content Security" in message.text and faults.append(message.text),
        "request": lambda request: _OWN_SITE.match(request.url) or faults.append(request.url),
    }

    def open_link(link, seat=None, *, size=(360, 640), script=""):
        spare = spare_pages[size, script]
        page = spare.pop() if spare else _new_page(browser, size[0] < 1000, script)
        in_use.append((page, spare))
        page.set_viewport_size({"width": size[0], "height": size[1]})
        for event, watcher in watchers.items():
            page.on(event, watcher)
        page.goto(link)
        if seat:
            page.get_by_role("button", name=seat, exact=True).tap()
            expect(page.locator("#change-seat")).to_have_text(seat)
        return page

    yield open_link
    for page, spare in in_use:
        page.context.set_offline(False)
        page.goto("about:blank")
        page.context.clear_cookies()
        for event, watcher in watchers.items():
            page.remove_listener(event, watcher)
        spare.append(page)
    assert not faults


def _new_page(browser, is_mobile, script):
    page = browser.new_page(is_mobile=is_mobile, has_touch=True, reduced_motion="reduce", ignore_https_errors=True)
    page.add_init_script(path=Path(__file__).with_name("haste.js"))
    page.add_init_script(script)
    return page
