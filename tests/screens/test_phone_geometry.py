"""What matters stays in view on a small phone and on a television, with the most players and the longest names."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.screens.hosts import Host
from tests.screens.pages import TELEVISION, button, check, in_view
from tests.support.table import plan_for
from voicehost.dialogue.plan import Plan

SURNAME = " Featherstonehaugh-Cholmondeley-Wollaston"
NAMES = [
    (name + SURNAME)[:40]
    for name in ("Ann", "Bob", "Cy", "Deborah", "Edmund", "Fatima", "Gus", "Hilary", "Ivan", "Josephine")
]
# Safari leaves the page as tall as it was, and tells only the visual viewport of its keyboard.
SAFARI = """
const viewport = Object.assign(new EventTarget(), { height: 640, offsetTop: 0, scale: 1 });
Object.defineProperty(window, "visualViewport", { value: viewport });
window.raiseKeyboard = () => Object.assign(viewport, { height: 340 }).dispatchEvent(new Event("resize"));
"""


def whole(page, *selectors):
    """Every one of each is in view, and nothing is left to scroll to."""
    for selector in selectors:
        parts = page.locator(selector).all()
        assert parts, selector
        for part in parts:
            expect(part).to_be_in_viewport(ratio=0.99, timeout=5000)


def test_go_mental_with_six_long_names(phone):
    first, *others = plan_for("gomental").decks[0].cards
    explain = "An elbow is a joint like the foot, but nobody has ever played elbowball. " * 2
    deck = replace(plan_for("gomental").decks[0], cards=(replace(first, explain=explain.strip()), *others))
    with Host(web=True, start=Plan((deck,), "gomental", first=NAMES[0], in_order=True)) as host:
        television = phone(host.entrance.link, size=TELEVISION)
        host.do(*(f"/add {name}" for name in NAMES[:5]))
        expect(television.locator("#players li")).to_have_count(5)
        whole(television, "#players li", "#small button", "#way-in img")
        host.do(f"/add {NAMES[5]}")
        page = phone(host.entrance.link, NAMES[1], script=SAFARI)
        whole(television, ".tile", "#players li", "#way-in img", "#seat-choices button")
        assert television.locator("#card").bounding_box()["height"] > 400
        assert page.locator("#items li").first.evaluate("(li) => getComputedStyle(li, '::after').content") == '"1"'

        host.do(f"/score {NAMES[2]} 12", f"/challenge {NAMES[1]}")
        expect(button(page, "Pass")).to_be_visible()
        whole(page, "button.tile", "#standing", "#stakes", "#score-news", "#players li", "#answer", "#small button")
        check(page)
        page.get_by_label("Your answer").focus()
        page.evaluate("raiseKeyboard()")
        for part in (page.get_by_label("Your answer"), page.locator(".tile").last):
            assert (box := part.bounding_box())["y"] + box["height"] <= 340
        page.reload()

        host.do("elbow", "they are all things that you would find lying about in a farmyard in the winter", "I object")
        for screen in (television, page):
            expect(screen.locator("#reveal")).to_contain_text("elbowball")
        assert host.view.asking == "vote"
        whole(television, "#question", "#reveal", ".tile", "#players li", "#score-news")
        whole(page, "#question", "#reveal dd:nth-of-type(-n+2)")


def test_mindmaze_with_ten_long_names_and_every_hint(phone):
    first, *others = plan_for("mindmaze").decks[0].cards
    cards = replace(first, story=" ".join([first.story] * 3)), *others
    with Host("mindmaze", ",".join(NAMES), cards=cards, web=True, moderator="players") as host:
        television, page = phone(host.entrance.link, size=TELEVISION), phone(host.entrance.link, NAMES[0])
        host.do("/ready")
        for count in (12, 23):
            for number in range(host.view.details["asked"], count):
                host.do(f"Was there anything unusual about room {number} of the house?", "/no")
            expect(television.locator("#answers li")).to_have_count(count)
            whole(television, "#story", "#hints li", "#answers li:nth-child(-n+6)", "#players li")
        assert (
            television.locator("#answers li").first.evaluate("(li) => parseFloat(getComputedStyle(li).fontSize)") > 18
        )
        assert page.locator("#stage").bounding_box()["height"] > 180
        in_view(page, "#standing", "#players li", "#large button", "#answers li:first-child")
        check(television)
        host.do(f"/solved {NAMES[3]}")
        expect(television.locator("#reveal")).to_contain_text("birthday cake")
        whole(television, "#story", "#reveal", "#score-news")
