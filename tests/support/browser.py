"""A real Chromium, at the size of a small phone."""

import re
import shutil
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


@pytest.fixture
def phone(browser):
    """Opens a link on a new phone. No page may raise an error, break its policy or ask another site for anything."""
    contexts, faults = [], []

    def open_link(link, seat=None, *, size=(360, 640), script=""):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(
            browser.new_context(
                viewport=viewport,
                is_mobile=size[0] < 1000,
                has_touch=True,
                reduced_motion="reduce",
                ignore_https_errors=True,
            )
        )
        page = contexts[-1].new_page()
        page.add_init_script(path=Path(__file__).with_name("haste.js"))
        page.add_init_script(script)
        page.on("pageerror", faults.append)
        page.on("console", lambda message: "Content Security" in message.text and faults.append(message.text))
        page.on("request", lambda request: _OWN_SITE.match(request.url) or faults.append(request.url))
        page.goto(link)
        if seat:
            page.get_by_role("button", name=seat, exact=True).tap()
            expect(page.locator("#change-seat")).to_have_text(seat)
        return page

    yield open_link
    for context in contexts:
        context.close()
    assert not faults
