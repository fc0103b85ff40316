"""The console at 80 by 24, driven by Textual's pilot against a real host."""

import asyncio
import contextlib
import functools
import socket

import pytest

from tests.screens.hosts import TEN_PLAYERS, Host
from tests.screens.operators import Operator, console
from tests.support.table import plan_for
from voicehost.dialogue.plan import Plan
from voicehost.games.gomental.cards import OddCard
from voicehost.games.mindmaze.cards import Riddle
from voicehost.screens.console.app import Console
from voicehost.screens.console.feed import Feed
from voicehost.screens.console.link import Link
from voicehost.screens.keys import KEYS
from voicehost.views.view import Caption, Gauges


def asynchronous(test):
    @functools.wraps(test)
    def run(*arguments, **named):
        asyncio.run(test(*arguments, **named))

    return run


@asynchronous
async def test_go_mental_is_played_by_keys():
    async with console() as operator:
        host = operator.host
        await operator.sees(
            "First to 30", "Foot", "Basket", "Ann: which is the odd one out?", "10 steals  4 challenges"
        )
        steps = [
            ("r", (1, 0, 0), "Ann", "connection"),
            ("o", (0, 0, 0), "Bob", "odd"),
            ("uu", (0, 0, 0), "Ann", "odd"),
            ("s3", (0, 0, 0), "Cy", "odd"),
            ("rr", (0, 0, 4), "Bob", "odd"),
            ("c3", (0, 0, 4), "Cy", "odd"),
            ("w", (0, 0, 0), "Cy", "odd"),
            ("P", (0, 0, 0), "Cy", "paused"),
            ("p", (0, 0, 0), "Cy", "odd"),
        ]
        for keys, *standing in steps:
            await operator.press(*keys)
            await operator.until(
                lambda standing=standing: (
                    [tuple((view := operator.pilot.app.snapshot.view).scores.values()), view.player, view.asking]
                    == standing
                )
            )
        await operator.sees(" 9 steals  4 challenges", "10 steals  3 challenges")
        await operator.press("k")
        await operator.sees("Rembrandt")
        assert host.view.card == "o07"


@asynchronous
async def test_mindmaze_is_played_by_keys():
    async with console("mindmaze", moderator="players") as operator:
        await operator.press(*"gynih")
        await operator.sees("Questions 3 · Hints 1")
        await operator.press("d")
        await operator.sees("The Friendly Student")
        await operator.press(*"gb1")
        await operator.sees("Bless You")
        assert operator.host.view.scores == {"Ann": 4, "Bob": 0, "Cy": 3}


@asynchronous
async def test_a_family_is_set_up_with_printed_cards_and_plays_again():
    async with console(start=Plan(plan_for("gomental").decks, first="Owls"), ready="1 Go Mental") as operator:
        await operator.press("1")
        operator.host.do("/team Owls=Ann,Bob", "/add Cy", "/add Lily", "/child Lily", "/set cards=printed")
        await operator.sees("Ann and Bob", "Child", "1 That's everyone")
        await operator.press("1")
        await operator.sees("Reader · Child", "Lily reads a card", "1 Right")
        await operator.press("1")
        await operator.sees("Owls +1: the odd one out")
        operator.host.do("/finish")
        await operator.sees("Owls win!", "1 Play again")
        await operator.press("1")
        await operator.sees("which is the odd one out?")


@asynchronous
async def test_answers_and_reasons_show_only_when_asked_for_and_hide_on_a_new_card():
    async with console() as operator:
        operator.host.do("snow")
        await operator.sees("Snow is wrong  (V shows why)")
        assert "is Elbow" not in operator.screen and "ball" not in operator.screen
        await operator.press("v")
        await operator.sees("Odd one: Elbow", "ball", "the odd one is Elbow")
        await operator.press("k")
        await operator.sees("Pumpkin")
        assert not any(secret in operator.screen for secret in ("Odd one:", "Cinderella", "is Elbow"))


@asynchronous
async def test_the_back_hides_at_ready_even_after_a_pause():
    async with console("mindmaze", moderator="players") as operator:
        assert "cake" not in operator.screen
        await operator.press("v")
        await operator.sees("birthday cake", "Hint 3")
        operator.host.do("/pause", "/resume", "ready")
        await operator.sees("Bob to ask")
        assert "cake" not in operator.screen and "Hint 1" not in operator.screen


@asynchronous
async def test_typed_words_are_heard_and_are_not_keys():
    async with console() as operator:
        await operator.press("t", *"elbow", "enter", "escape", "/", *"score Cy 7", "enter")
        await operator.sees("Heard elbow", "Cy is now on 7")
        assert operator.host.view.scores == {"Ann": 1, "Bob": 0, "Cy": 7}


@asynchronous
async def test_a_seat_number_answers_who_and_slips_cost_nothing():
    async with console() as operator:
        for keys, remark in [("s9", "Nobody is in seat 9"), ("i", "no not important key"), ("m", "no microphone")]:
            await operator.press(*keys)
            await operator.sees(remark)
        await operator.press("s", "escape", "5")
        await operator.sees("Nobody is in seat 5")
        operator.host.do()
        assert operator.host.view.moment == 0
        operator.host.do("steal")
        await operator.sees("Who is it?")
        await operator.press("3")
        await operator.sees("Card · Cy steals: +4 for both parts, or −4")
        await operator.press("2")
        await operator.sees("Elbow ✓", "Cy: what links the others?")
        await operator.press("r")
        await operator.sees("First to 30 · Cy +4: both parts")


@asynchronous
async def test_six_players_with_long_and_marked_up_text_fit():
    items = ("[red]Alpha[/red]", "[/] Beta \x1b[2J", "Gamma " * 12, "W" * 70)
    card = OddCard(id="x", items=items, odd=items[0], connection="[link=x]Greek " * 12)
    async with console(players=f"[bold]Ann,Bob[/],<b>Cy,Dee,{'Maximilian' * 4},美智子", cards=(card,)) as operator:
        await operator.sees("1 [bold]Ann", "2 Bob[/]", "3 <b>Cy", "5 MaximilianMax…", "6 美智子", "Q leave")
        await operator.sees("[red]Alpha[/red]", "[/] Beta", "What was said")
        assert "\x1b" not in operator.screen and operator.screen.count("10 steals  4 challenges") == 6
        await operator.press("v", "s")
        await operator.sees("Connection: [link=x]Greek", "2 Bob[/]  3 <b>Cy", "What was said")


@asynchronous
async def test_ten_players_and_a_long_riddle_fit_and_scroll():
    long = "On and on it goes. " * 90
    card = Riddle(id="x", title="[b]Long", story=f"First. {long}Told.", solution=f"{long}Solved.", hints=("Last.",))
    async with console("mindmaze", TEN_PLAYERS, cards=(card,), moderator="players") as operator:
        await operator.sees(*TEN_PLAYERS.split(","), "0 Josephine", "Moderator", "[b]Long", "First.", "Q leave")
        await operator.press("v")
        await operator.sees("Solution: On and on")
        assert "Hint 1: Last." not in operator.screen
        await operator.press(*["down"] * 12)
        await operator.sees("Hint 1: Last.")
        await operator.press(*"gb0")
        await operator.until(lambda: operator.host.view.scores["Josephine"] == 5)


@asynchronous
async def test_the_log_keeps_to_its_newest_line_and_scrolls_back():
    async with console() as operator:
        for number in range(30):
            operator.host.desk.show(Caption("note", f"Line {number}."))
        await operator.sees("Line 29.")
        await operator.press("v")
        await operator.sees("Odd one: Elbow", "Line 29.")
        await operator.press("?")
        operator.host.desk.show(Caption("note", "Line 30."))
        await operator.press("escape")
        await operator.sees("Line 30.")
        await operator.press("pageup", "pageup", "pageup")
        await operator.sees("Line 5.")


@asynchronous
async def test_help_lists_every_key():
    async with console() as operator:
        await operator.press("?")
        await operator.sees(*(f"{key.character.upper()} {key.meaning}" for key in KEYS))


@asynchronous
async def test_gauges_notes_and_the_qr_code_are_shown():
    feed = Feed(has_microphone=True)
    feed.phone_link = lambda: "http://192.168.100.100:18765/#123456"
    ours, theirs = socket.socketpair()
    with Host() as host, theirs, contextlib.closing(Link(ours, feed, host.desk, lambda: None)):
        async with Console(theirs).run_test(size=(80, 24)) as pilot:
            operator = Operator(pilot, host)
            feed.show(Gauges(12, 0.3))
            feed.show(Caption("note", "[red]Disk full"))
            await operator.sees("12 s", "Mic ■■■·······", "[red]Disk full", "M mute", "Setting up")
            feed.show(Gauges(muted=True))
            await operator.press("f")
            await operator.sees("MUTED", "http://192.168.100.100:18765/", "123456")
            assert operator.screen.count("█▀▀▀▀▀█") == operator.screen.count("█ ▀▀▀ █") == 3


@pytest.mark.parametrize("keys", [("q", "q"), ("t", "ctrl+c")])
@asynchronous
async def test_leaving(keys):
    async with console() as operator:
        await operator.press(keys[0])
        assert operator.pilot.app.return_code is None
        await operator.press(keys[1])
        assert operator.pilot.app.return_code == 0
