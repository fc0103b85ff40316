"""What a player does on a page, and what must be true of any page."""

from contextlib import contextmanager
from dataclasses import replace

import numpy as np
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.players import speech
from voicehost.audio.files import write_recording

TELEVISION = (1920, 1080)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def send(page, words):
    page.get_by_label("Your answer").fill(words)
    page.get_by_label("Your answer").press("Enter")


@contextmanager
def unhurried(page):
    """The page's guards against slips take their real time."""
    page.evaluate("window.unhurried = true")
    yield
    page.evaluate("window.unhurried = false")


def double_tap(page, name):
    """Twice on the same spot, with time between for the page to change."""
    button(page, name).tap(trial=True)
    box = button(page, name).bounding_box()
    with unhurried(page):
        page.evaluate(
            """async ([x, y]) => {
                document.elementFromPoint(x, y).click();
                await new Promise((resolve) => setTimeout(resolve, 250));
                document.elementFromPoint(x, y).click();
            }""",
            [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2],
        )
        expect(page.locator("[aria-disabled=true]")).to_have_count(0)


def in_view(page, *selectors):
    for selector in selectors:
        expect(page.locator(selector).last).to_be_in_viewport(ratio=0.99)


def check(page):
    """axe-core finds nothing, nothing sticks out sideways, and every button is big enough for a thumb."""
    results = Axe().run(page)
    assert not results.violations_count, results.generate_report()
    assert not page.evaluate("""() => [...document.querySelectorAll("main *")].filter((part) => {
        const box = part.getBoundingClientRect();
        return box.right > innerWidth + 0.5 || (part.tagName === "BUTTON" && box.height > 0 && box.height < 43.5);
    }).map((part) => part.outerHTML)""")


def tap(page, *names):
    for name in names:
        button(page, name).tap()


def hold_and_say(page, microphone, words, meanwhile=lambda: None):
    """The browser's microphone plays the words each time that it is opened."""
    sound = speech(words)
    sound = replace(sound, samples=np.pad(sound.samples, (sound.rate // 3, 0)))
    write_recording(microphone, sound)
    button(page, "Hold to talk").hover()
    page.mouse.down()
    expect(page.get_by_text("Listening…", exact=True)).to_be_visible()
    meanwhile()
    page.wait_for_timeout(1000 * sound.seconds + 400)
    page.mouse.up()
