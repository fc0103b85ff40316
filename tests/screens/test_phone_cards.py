"""Writing a card on a phone, in a real Chromium."""

from playwright.sync_api import expect

from tests.screens.hosts import Host, until
from tests.screens.pages import button, check, hold_and_say, tap
from voicehost.decks.library import built_in_decks, dropped_decks
from voicehost.dialogue.plan import Plan

CARD = {"Odd one": "Carrot", "Item 1": "Sparrow", "Item 2": "<b>Robin</b>", "Item 3": "=1+1"}
STORY = "Every morning Siobhan bangs an empty bowl with a spoon in her garden."
SOLUTION = "Her hens run out for food, so she can collect their eggs."


def fill_in(page, boxes):
    for label, text in boxes.items():
        page.get_by_label(label).fill(text)


def own_cards():
    return [card for deck in dropped_decks()[0] for card in deck.cards]


def test_a_card_is_written_tried_and_dealt_to_another_player(phone, microphone):
    with Host(web=True, start=Plan(tuple(built_in_decks("gomental")), "gomental", first="Ann")) as host:
        page = phone(host.entrance.link)
        expect(page.locator("#dictation")).to_be_visible()
        tap(page, "Write a card")
        fill_in(page, {**CARD, "Item 3": "sparrow"})
        expect(page.locator("#about-item3")).to_contain_text("on the card already")
        tap(page, "Save")
        expect(page.locator("#about-connection")).to_contain_text("Fill this in")
        fill_in(page, {**CARD, "Connection": "They are birds"})
        tap(page, "Read it aloud")
        until(lambda: host.said("Sparrow, "))
        assert not host.said("birds")

        hold_and_say(page, microphone, "They are birds.")
        expect(page.locator("#tried .verdict")).to_have_text("Right")
        fill_in(page, {"A link that a player might give": "they are on Granny's plates"})
        tap(page, "Try it")
        expect(page.locator("#tried li")).to_have_count(2)
        expect(page.locator("#tried .verdict").first).not_to_have_text("Right")
        button(page, "Right").first.tap()
        expect(page.locator("#tried .verdict").first).to_have_text("Right")
        check(page)
        tap(page, "Save")
        expect(page.locator("#own-list li")).to_have_count(1)
        (card,) = own_cards()
        assert {*card.items} == {*CARD.values()} and card.accept == ("they are on Granny's plates",)

        tap(page, "Back", "Our own cards")
        host.do("/add Ann", "/add Bob", "/add Cy")
        expect(page.locator("#players li")).to_have_count(3)
        tap(page, "That's everyone", "Ann")
        until(lambda: host.said("Here's one by Ann. Ann sits it out."))
        expect(page.locator("#items li")).to_have_text(list(card.items))
        assert host.view.player == "Bob" and page.locator("#table b").count() == button(page, "Steal!").count() == 0


def test_a_riddle_is_written_in_a_game_asked_about_changed_and_deleted(phone):
    with Host("mindmaze", web=True) as host:
        page = phone(host.entrance.link, "Bob")
        tap(page, "More", "Write a card")
        fill_in(page, {"Story": STORY, "Solution": SOLUTION})
        tap(page, "Put the usual questions")
        expect(page.locator("#tried li")).to_have_count(12)
        are_sure = [
            each in ("Yes", "No", "Not important") for each in page.locator("#tried .verdict").all_inner_texts()
        ]
        assert are_sure == sorted(are_sure)
        fill_in(page, {"A question that a player might ask": "Is the old bowl valuable?"})
        tap(page, "Try it")
        expect(page.locator("#tried li")).to_have_count(13)
        button(page, "No").first.tap()
        expect(page.locator("#tried li").first).to_contain_text("Added to the card")
        expect(page.locator("#tried .verdict").first).to_have_text("No")
        tap(page, "Save", "Change")
        fill_in(page, {"Title": "The Gong"})
        tap(page, "Save")
        expect(page.get_by_label("Story")).to_be_empty()
        (card,) = own_cards()
        assert (card.title, card.no, card.written_by) == ("The Gong", ("The old bowl is valuable.",), "Bob")

        host.do("/finish", "/rematch")
        assert host.view.front == (STORY,) and host.said("Bob sits it out") and host.view.player == "Cy"
        fill_in(page, {"Story": "A man cycles to the same field each night.", "Solution": "He is watching badgers."})
        tap(page, "Save")
        expect(page.locator("#own-list li")).to_have_count(2)
        expect(page.locator("#writing")).to_contain_text("Our own cards")
        tap(page, "Back", "More", "Our own cards", "Yes")
        host.do("/skip")
        assert host.view.front == ("A man cycles to the same field each night.",)

        tap(page, "More")
        expect(button(page, "Our own cards")).to_have_count(0)
        tap(page, "Write a card")
        for left in (1, 0):
            button(page, "Delete").first.tap()
            tap(page, "Really delete")
            expect(page.locator("#own-list li")).to_have_count(left)
        expect(page.locator("#own-cards")).to_be_hidden()
        assert dropped_decks() == ([], [])
