"""The pages in a real Chromium, on a small phone and on a television."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.screens.hosts import TEN_PLAYERS, Host, pages_of, taken_by, until
from tests.screens.pages import TELEVISION, button, check, double_tap, in_view, send, unhurried
from tests.support.simulated_game import SimulatedGame, match_of
from tests.support.table import plan_for
from voicehost.dialogue.plan import Plan
from voicehost.games.gomental.cards import OddCard
from voicehost.saving import saves
from voicehost.views.view import Caption

COUNT_LINES = "(word) => { const r = new Range(); r.selectNodeContents(word); return r.getClientRects().length }"


def test_go_mental_with_live_sound_a_player_on_a_phone_and_a_television(phone):
    game = SimulatedGame(start=match_of(track=6))

    def reaches_the_host():
        return taken_by(game).listen().standing

    with pages_of(game) as entrance:
        game.listen().say("Snow.")
        bob, television = phone(entrance.link, "Bob"), phone(entrance.link, size=TELEVISION)
        button(television, "Just watch").click()
        assert reaches_the_host() == ("Bob", "odd", (0, 0, 0))
        expect(bob.locator("#items .out")).to_have_text("Snow ruled out")
        check(bob)
        button(bob, "Elbow").press("Enter")
        assert reaches_the_host() == ("Bob", "connection", (0, 1, 0))
        send(bob, "they are all vegetables")
        assert reaches_the_host() == ("Priya", "connection", (0, 1, 0))
        assert "Bob says: they are all vegetables." in game.texts("say")
        button(bob, "I object").tap()
        reaches_the_host()
        game.say("They all come before ball.").wait(1)
        expect(bob.locator("#question")).to_contain_text("Bob said: they are all vegetables")
        expect(bob.locator("#timer")).to_contain_text("1")
        in_view(bob, "#timer", "#question")
        expect(button(bob, "No")).to_have_count(0)
        assert game.say("No.").standing == ("Bob", "odd", (0, 1, 1))
        expect(television.locator("#reveal")).to_contain_text("ball")
        expect(television.locator("#way-in")).to_contain_text(entrance.code)
        in_view(television, "#items", "#reveal", "#players", "#way-in img")
        check(television)

        send(bob, "apple, the rest are in Cinderella")
        assert reaches_the_host() == ("Bob", "odd", (0, 5, 1))
        button(bob, "Challenge").tap()
        button(bob, "Ann").tap()
        reaches_the_host()
        assert game.say("I pass.").standing == ("Priya", "odd", (0, 5, 1))
        with unhurried(bob):
            button(bob, "Steal!").dblclick()
        assert reaches_the_host() == ("Bob", "odd", (0, 5, 1))
        expect(bob.locator("#stakes")).to_have_text("Bob steals: +4 for both parts, or −4")
        expect(bob.locator("#problem")).to_be_empty()
        in_view(bob, "#stakes", "#score-news")
        send(bob, "Rembrandt because the others are ninja turtles")
        assert reaches_the_host() == (None, None, (0, 9, 1))
        expect(bob.locator("#standing")).to_have_text("Bob wins!")
        expect(bob.locator("#players .name")).to_have_text(["Bob", "Priya", "Ann"])
        expect(bob.locator("#items .marked")).to_contain_text("Rembrandt")


def test_a_moderator_cannot_slip_and_passes_the_phone_on(phone):
    first, *others = plan_for("mindmaze").decks[0].cards
    cards = replace(first, story="One morning.\n\nThat evening."), *others
    with Host("mindmaze", TEN_PLAYERS, cards=cards, web=True, moderator="players") as host:
        page = phone(host.entrance.link, "Ann")
        assert page.locator("#story").inner_text() == cards[0].story
        assert "cake" not in page.content() and "#" not in page.url
        button(page, "Show the back of the card").tap()
        expect(page.locator("#back")).to_contain_text("birthday cake")
        double_tap(page, "Ready")
        expect(page.locator("#back")).to_be_empty()
        host.do("Was she hungry?")
        expect(page.locator("#answers .waiting")).to_have_text("Was she hungry?")
        assert host.view.details["asked"] == 0
        double_tap(page, "No")
        host.do()
        assert host.view.details["asked"] == 1
        button(page, "Not important").tap()
        button(page, "Undo").tap()
        until(lambda: host.view.moment == 4)
        host.do("/hint")
        expect(page.locator("#hints")).to_contain_text("Hint 1")
        expect(page.locator("#stakes")).to_have_text("Worth 3 points")
        button(page, "Yes").tap()
        expect(page.locator("#answers li")).to_have_text(["Question 2Yes", "Was she hungry?No"])
        check(page)
        double_tap(page, "Solved")
        expect(page.locator("#menu-choices button").first).to_have_text("Cy asked last")
        button(page, "Cy asked last").tap()
        expect(page.locator("#score-news")).to_have_text("Cy +3: solved the riddle")
        expect(page.locator("#reveal")).to_contain_text("birthday cake")
        button(page, "Change solver").tap()
        button(page, "Gus").tap()
        until(lambda: host.view.scores["Gus"] == 3)

        expect(page.locator("#secret")).to_be_hidden()
        button(page, "I am Bob").tap()
        button(page, "Show the back of the card").tap()
        expect(page.locator("#back")).to_contain_text("motion sensor")
        host.do("stop", "yes")
        expect(page.locator("#standing")).to_have_text("Gus wins!")
        in_view(page, "#players li", "#standing")


def test_a_table_is_set_up_and_plays_again_from_a_phone(phone):
    with Host(web=True, start=Plan(plan_for("gomental").decks, in_order=True)) as host:
        page = phone(host.entrance.link)
        button(page, "Go Mental").tap()
        for words, name in (("Ann and Bob against Cy and Dee", "Cy and Dee"), ("Lily", "Lily")):
            send(page, words)
            expect(page.locator("#players .name").last).to_have_text(name)
        button(page, "Lily is a child").tap()
        expect(page.locator("#players .role").last).to_have_text("Child")
        check(page)
        button(page, "That's everyone").tap()
        button(page, "Lily").tap()
        for again in ("Play again", "Choose a game"):
            host.do("/score Lily 3", "/finish")
            button(page, again).tap()
            expect(page.locator("#table")).not_to_have_attribute("data-phase", "over")
            expect(page.locator("#change-seat")).to_have_text("Lily")
            expect(page.locator("#seats")).to_be_hidden()
            assert not any(host.view.scores.values())


def test_a_phone_keeps_up_through_sleep_rotation_and_resume(phone):
    with Host(web=True) as host:
        page, port = phone(host.address), host.entrance.socket.getsockname()[1]
        for code in ("12", host.entrance.code):
            page.get_by_label("Type the six-digit code").fill(code)
            button(page, "Join").tap()
            expect(page.locator("#code-problem")).to_contain_text("not the code" if code == "12" else "")
        button(page, "Cy").tap()
        until(lambda: host.said("Cy's seat"))
        page.context.set_offline(True)
        host.do(*(f"/score Bob {score}" for score in range(12)))
        expect(page.locator("#offline")).to_be_visible()
        page.context.set_offline(False)
        expect(page.locator("#players .score")).to_have_text(["0", "11", "0"])

        def follows(text):
            host.desk.show(Caption("say", text))
            expect(page.get_by_text(text)).to_be_in_viewport(ratio=0.9)

        for width, height in ((640, 360), (360, 640)):
            page.set_viewport_size({"width": width, "height": height})
            follows(f"Now {width} wide.")
        page.get_by_role("log").evaluate("(log) => log.scrollBy(0, -30)")
        follows("After a nudge.")
        page.get_by_role("log").evaluate("(log) => log.scrollTo(0, 0)")
        button(page, "Jump to latest").tap()
        follows("After a jump.")

        for name in ("More", "Save for later", "Yes"):
            button(page, name).tap()
        expect(page.locator("#standing")).to_have_text("The game is put aside for later")
    with Host(web=True, port=port, start=saves.resume()) as host:
        page.goto(host.entrance.link)
        expect(page.get_by_role("log")).to_contain_text("Welcome back")
        expect(page.get_by_role("log")).not_to_contain_text("After a jump")
        expect(page.locator("#change-seat")).to_have_text("Cy")
        expect(button(page, "Steal!")).to_be_visible()


def test_long_and_marked_up_names_and_cards_fit_and_a_seat_changes_hands(phone):
    long_name, items = "Maximilian" * 4, ("<img src=/icon.svg>", "<b>Bold</b>", "Hippopotamus", "Schwarzenegger")
    cards = tuple(
        OddCard(id=last, items=(*items[:3], last), odd=items[0], connection="Markup")
        for last in (items[3], "Supercalifragilisticexpialidocious")
    )
    with Host(players=f"<i>Ann</i>,{long_name},Cy", cards=cards, web=True) as host:
        page, other = phone(host.entrance.link, long_name), phone(host.entrance.link)
        for card in cards:
            expect(page.locator("#items li")).to_have_text(list(card.items))
            assert [page.locator(".word").nth(place).evaluate(COUNT_LINES) for place in (2, 3)] == [1, 1]
            host.do("/skip")
        expect(page.locator("#standing")).to_contain_text("<i>Ann</i>")
        assert page.locator("#table :is(img, b, i)").count() == 0

        for presser, name in ((other, "Cancel the request"), (page, "Refuse"), (page, "Hand it over")):
            expect(other.locator("[aria-disabled=true]")).to_have_count(0)  # Any sooner, it is a double tap.
            button(other, f"{long_name} taken").tap()
            expect(page.locator("#wanted")).to_be_visible()
            if name == "Refuse":
                check(other)
            button(presser, name).tap()
            expect(page.locator("#wanted")).to_be_hidden()
        expect(button(other, "Steal!")).to_be_visible()
        expect(button(page, "Steal!")).to_be_hidden()
