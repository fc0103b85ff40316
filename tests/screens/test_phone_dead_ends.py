"""Places where a table once got stuck on the pages, or got a wrong result. All are in a real Chromium."""

from dataclasses import replace

from playwright.sync_api import expect

from tests.screens.hosts import Host, until
from tests.screens.pages import button, check, in_view, send, tap, unhurried
from tests.support.table import plan_for
from voicehost.dialogue.plan import Plan, set_up
from voicehost.dialogue.players import read_roster
from voicehost.saving import saves
from voicehost.settings import Settings

TAP_WHAT_COMES = """(name) => new Promise((resolve) => {
    const { x, y, width, height } = [...document.querySelectorAll("button")].find((each) => each.textContent === name)
        .getBoundingClientRect();
    const observer = new MutationObserver(() => {
        const there = document.elementFromPoint(x + width / 4, y + height / 2);
        if (there.textContent === name) return;
        observer.disconnect();
        setTimeout(() => resolve(there.click() ?? there.textContent), 400);
    });
    observer.observe(document.getElementById("controls"), { childList: true, subtree: true });
})"""


def test_adding_a_player_objecting_and_leaving(phone):
    with Host(web=True) as host:
        bob, cy = phone(host.entrance.link, "Bob"), phone(host.entrance.link, "Cy")
        tap(bob, "More", "Add a player")
        expect(button(cy, "Never mind")).to_be_visible()
        send(cy, "elbow")
        expect(cy.locator("#problem")).to_contain_text("only its own seat")
        tap(cy, "Never mind")
        expect(button(bob, "Steal!")).to_be_visible()
        assert host.view.moment == 0

        host.do("/right", "/right")
        expect(cy.locator("#reveal")).to_contain_text("ball")
        with unhurried(cy):
            cy.evaluate(f"() => {{ window.taps = ['I object', 'Steal!'].map({TAP_WHAT_COMES}) }}")
            tap(bob, "I object")
            assert cy.evaluate("Promise.all(taps)")[1] in ("Yes", "No")
            host.do()
            assert host.view.asking == "vote" and cy.locator("#menu").is_hidden()
            expect(button(bob, "No")).to_have_count(0)
            tap(cy, "No")
        expect(bob.locator("#score-news")).to_have_text("Ann −3: by the table's vote")
        host.do("/undo")
        expect(bob.locator("#score-news")).to_have_text("Ann +3: taken back")
        host.do("/yes")

        tap(cy, "More", "Leave the game")
        tap(bob, "Yes")
        expect(bob.locator("#players .name")).to_have_text(["Ann", "Bob"])
        expect(cy.locator("#seats")).to_be_visible()


def test_a_table_is_set_up_with_names_as_typed_teams_and_rules(phone):
    names = ["अमित", "प्रिया", "Nguyễn Văn An", "Mary Jane", "अमिता", "Lily"]
    decks = (*plan_for("gomental").decks, *plan_for("mindmaze").decks)
    with Host(web=True, start=Plan(decks, "gomental", in_order=True)) as host:
        page = phone(host.entrance.link)
        for words in ("अमित, प्रिया and Nguyễn Văn An", "Mary Jane", "अमिता and Lily"):
            expect(page.get_by_label("Your answer")).to_be_editable()
            send(page, words)
            expect(page.locator("#players .name").last).to_have_text(words.split(" and ")[-1])
        expect(page.locator("#players .name")).to_have_text(names)
        tap(page, "Lily is a child")
        expect(page.locator("#players .role").last).to_have_text("Child")
        host.do("/game mindmaze")
        tap(page, "Players moderate", "Basic play")
        expect(page.locator("#stakes")).to_have_text("You take turns to moderate · No turns and no scores")
        expect(button(page, "Basic play")).to_have_attribute("aria-pressed", "true")
        in_view(page, "#stakes", "#question", "#players li", "#small button")
        check(page)
        tap(page, "Teams", "Pairs", "Basic play", "That's everyone")
        until(lambda: host.view.started)
        rules, teams = host.view.details["rules"], host.view.teams
        assert (rules["moderator"], rules["variant"]) == ("players", "competitive")
        assert [*teams.values()] == [names[:2], names[2:4], names[4:]] and host.view.details["children"] == ["Lily"]


def test_team_mates_have_a_phone_each_and_a_lost_seat_stays_lost_after_resume(phone):
    plan = replace(plan_for("gomental"), players=read_roster("Ann", ["Cy and Lily=Cy,Lily"]))
    with Host(web=True, start=saves.start(set_up(plan, Settings()))) as host:
        link, port = host.entrance.link, host.entrance.socket.getsockname()[1]
        first, second = phone(link, "Cy and Lily"), phone(link, "Cy and Lily")
        for page in (first, second):
            expect(button(page, "Steal!")).to_be_visible()
        expect(first.locator("#progress")).to_have_text("You have 10 steals · 4 challenges")
        first.locator("#change-seat").tap()
        tap(first, "Ann")
        second.locator("#change-seat").tap()
        tap(second, "Ann taken")
        tap(first, "Hand it over")
        expect(second.locator("#change-seat")).to_have_text("Ann")
        host.do("/wrong")
    with Host(web=True, port=port, start=saves.resume()) as host:
        for page, seat in ((first, "Sit"), (second, "Ann")):
            page.goto(host.entrance.link)
            expect(page.get_by_role("log")).to_contain_text("Welcome back")
            expect(page.locator("#change-seat")).to_have_text(seat)
        host.do("/team Owls=Dee,Eve")
        tap(first, "Owls")
        until(lambda: host.said("has taken Owls' seat."))
        host.do("/score Cy 3", "/finish")
        expect(first.locator("#standing")).to_have_text("Cy and Lily win!")


def test_a_moderators_undo_outlasts_a_pass_and_gives_the_question_back(phone):
    with Host("mindmaze", "Ann,Bob,Cy,Dee", web=True, moderator="players") as host:
        page = phone(host.entrance.link, "Ann")
        host.do("/ready", "Was she cold?", "no", "Was she hungry?", "yes", "pass")
        tap(page, "Undo")
        expect(page.locator("#answers li")).to_have_text(["Was she hungry?", "Was she cold?No"])
        assert host.view.player == "Cy"
        tap(page, "Solved")
        expect(page.locator("#menu-choices button").first).to_have_text("Cy asked last")
        tap(page, "Back", "No")
        expect(page.locator("#answers li").first).to_have_text("Was she hungry?No")


def test_with_printed_cards_one_phone_goes_round_and_typed_words_are_only_read_out(phone):
    with Host(web=True, start=replace(plan_for("gomental"), rules={"cards": "printed"})) as host:
        host.do("/ready")
        page = phone(host.entrance.link, "Ann")
        send(page, "Skip")
        expect(page.get_by_role("log")).to_contain_text("Ann says: Skip.")
        assert (host.view.asking, host.view.moment) == ("odd", 0)
        tap(page, "I am Cy", "Right")
        until(lambda: host.view.scores["Ann"] == 1)
    with Host("mindmaze", web=True, start=replace(plan_for("mindmaze"), rules={"cards": "printed"})) as host:
        host.do("/ready")
        page = phone(host.entrance.link, "Bob")
        tap(page, "I am Ann", "Easy")
        until(lambda: host.view.asking == "question")
