"""The examples in docs/what-to-say.md, each in its situation."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from tests.language import situations
from tests.language.situations import CHESS, RIDDLE, host_after, lobby_after
from tests.support.meanings import act_of, intents_in, understood
from voicehost.understanding.intents import Join

MANUAL = Path(__file__).parents[2] / "docs" / "what-to-say.md"
FAMILY = ("Ann", "Bob", "Lily", "Mum", "Priya")
NOT_FOR_THE_HOST = {"Host, …", "the others are… um…", "Does anyone want tea?"}


def names_read_back():
    lobby = lobby_after("/game gomental")
    lobby.offer_changes([Join("Rob"), Join("Lily")])
    return lobby.ask


ASKS = {
    "seated": lambda: lobby_after("/game mindmaze", "/add Ann", "/add Bob").ask,
    "read_back": names_read_back,
    "odd": lambda: host_after(players=FAMILY).ask,
    "nettle": lambda: host_after(card=replace(CHESS, items=(*CHESS.items[:3], "Nettle"))).ask,
    "stolen": lambda: host_after("/steal Cy").ask,
    "reader": lambda: host_after(cards="printed").ask,
    "difficulty": lambda: host_after(card=RIDDLE, cards="printed").ask,
    "riddles_over": lambda: host_after("/finish", card=RIDDLE).ask,
}
# Each saying has its acts, in any order, and "a|b" is either.
# fmt: off
EXAMPLES = {
    "wake": {"Let's play": "lets_play"},
    "game": {
        "Go Mental": "pick", "MindMaze": "pick", "Children's cards only": "childrens_cards", "Food and Drink": "pick",
        "Our own cards": "own_cards",
    },
    "name": {
        "Basic": "no_scoring", "We'll take turns to moderate": "players_moderate", "Five riddles": "card_count",
        "Half an hour": "time_limit", "Priya": "join", "I'm Tom and I'm seven": "join child",
        "Boys against girls": "team", "We're the Dragons": "team", "Same players": "same_players",
        "The same lot plus Grandma": "same_players join", "Call me Pickle": "join",
    },
    "seated": {
        "That's everyone": "everyone_is_in", "It's Rob, not Bob": "rename", "Ann goes first": "goes_first",
        "Start again": "start_again", "Same again": "same_again", "Split the team": "split_team",
    },
    "read_back": {"yes": "yes", "No, Bob, not Rob": "no rename|join", "And Cy": "join"},
    "odd": {
        "Repeat": "repeat", "Read it again": "repeat", "Scores": "scores", "Who's winning?": "who_leads",
        "Whose turn is it?": "whose_turn", "How far to go?": "how_far", "How many cards are left?": "cards_left",
        "What was the last answer?": "last_answer", "What games have you got?": "which_games",
        "Which decks are there?": "which_decks", "Give me a minute": "more_time", "Help": "help",
        "How to play": "how_to_play", "Pause": "pause", "Someone's at the door": "pause", "Skip": "skip",
        "Slower": "slower", "Faster": "faster", "Louder": "louder", "Quieter": "quieter", "Spell bishop": "spell",
        "Dee is joining": "join", "Bob is leaving": "leave", "That's not what I said": "misheard",
        "I didn't say anything": "misheard", "I object": "object", "Oh come on, that's right": "plea",
        "What's the code?": "phone_code", "Save for later": "save_for_later", "Stop": "stop",
        "Turn yourself off": "switch_off", "Steal": "steal", "challenge": "challenge", "pause": "pause", "stop": "stop",
        "Lily's only nine": "child", "Mum and Lily together": "team", "Ann and Bob are the Owls": "team",
        "We'll read our own cards": "printed_cards", "Use your cards": "host_cards", "A short game": "short_game",
        "First to fifteen": "first_to", "No timer": "no_timer", "Easy ones": "easy_cards", "Dad wants to play": "join",
        "Take Bob off": "leave", "Who's playing?": "who_is_playing", "Undo that": "undo",
        "Give Ann one point and Bob three": "give_points",
        "Take two points off Bob": "take_points", "Put Ann on twelve": "set_score",
        "That shouldn't count": "object_to_accepted", "Last round": "last_round", "Let's stop, who won?": "finish",
        "Raven": "pick", "The second one": "pick", "Rook, no wait, raven": "pick",
        "Raven, because the others are chess pieces": "pick", "Pass": "pass", "No idea": "pass", "Steal!": "steal",
        "Bob steals": "steal", "Steal, it's raven, the others are chess pieces": "steal",
        "How many steals have I got?": "duel_cards", "Challenge Priya": "challenge",
        "Challenge player three": "challenge", "Why?": "explain", "Explain that one": "explain",
        "We've never played": "new_to_it", "We know how to play": "know_the_rules", "What's a bonus?": "how_to_play",
        "Who won last time?": "history", "Who has won the most?": "history", "Is there a time limit?": "time_allowed",
        "Can I have a clue?": "hint", "What was the third one?": "repeat", "Change Bob to Rob": "rename",
        "Lily goes first": "goes_first", "Let her have another go": "undo",
        "I meant the scarf": "undo", "That was my point": "give_points",
        "Who came second?": "who_leads", "Just call me Jean": "rename",
    },
    "nettle": {"What's a nettle?": "word_meaning"},
    "paused": {"Carry on": "carry_on"},
    "connection": {"They're all chess pieces": "claim"},
    "who": {"nobody": "nobody"},
    "stolen": {"No, that was me": "correction", "No, it was Bob": "correction"},
    "reader": {"Right": "yes", "Wrong": "no", "Both right": "yes"},
    "difficulty": {"Easy": "pick", "Medium": "pick", "Hard": "pick"},
    "over": {
        "Again!": "rematch", "Again, but first to ten": "rematch first_to", "Let's play riddles": "pick",
        "The other game": "other_game", "Riddles now, same people": "pick same_players",
    },
    "riddles_over": {"One more riddle": "one_more_card"},
    "question": {
        "Was he alone?": "question", "I think he was waving at a sensor": "question", "had it melted?": "question",
        "What do we know?": "recap", "What are we missing?": "what_is_missing", "Did I get it?": "did_i_get_it",
        "Give us a hint": "hint", "I know this one": "know_this_one", "We give up": "give_up",
        "How many questions have we had?": "question_count", "Let Bob moderate": "moderates",
        "What was the hint?": "repeat",
    },
    "ready": {"Ready": "ready", "You moderate": "host_moderates"},
    "verdict": {
        "Yes": "yes", "Nope": "no", "Doesn't matter": "unimportant", "uh-huh": "yes", "Solved": "solved",
        "You've got it": "solved",
    },
    "moderated": {
        "No, it was Bob": "correction", "No, that was me": "correction", "That didn't count": "did_not_count",
        "We've had that hint": "hint_is_out",
    },
}
# fmt: on


@pytest.mark.parametrize(("place", "said"), [(place, said) for place in EXAMPLES for said in EXAMPLES[place]])
def test_an_example_is_understood(place, said):
    ask = ASKS[place]() if place in ASKS else getattr(situations, place.upper())
    meant, wanted = understood(said, ask), [set(each.split("|")) for each in EXAMPLES[place][said].split()]
    acts = set(map(act_of, intents_in(meant)))
    assert len(acts) == len(wanted) and all(acts & either for either in wanted), meant


def test_every_example_in_the_manual_is_tried():
    quoted = set(re.findall(r'"([^"\n]+)"', MANUAL.read_text(encoding="utf-8")))
    assert quoted - NOT_FOR_THE_HOST - {said for sayings in EXAMPLES.values() for said in sayings} == set()
