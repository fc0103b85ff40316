import pytest

from tests.language.situations import ODD, holding
from tests.support.meanings import TALK, Doubt, understood
from voicehost.understanding.intents import (
    Choice,
    Command,
)


@pytest.mark.parametrize(
    ("said", "situation", "expected"),
    [
        ("I think it's the pawn", ODD, Doubt()),
        ("pawn", ODD, TALK),
        ("not raven", ODD, TALK),
        ("rook, no wait", ODD, TALK),
        ("rook or raven", ODD, TALK),
        ("raven, not rook", ODD, Choice("Raven")),
        ("It's the raven, isn't it?", ODD, Choice("Raven")),
        ("pass the salt", holding("Pass", "Stop", "Bob", "Two"), TALK),
        ("k two", holding("Everest", "K2", "Etna", "Fuji"), Choice("K2")),
        ("nineteen eighty four", holding("1948", "1984", "1894", "1994"), Choice("1984")),
        ("henry the eighth", holding("Henry VII", "Henry VIII", "Henry V", "John"), Choice("Henry VIII")),
        ("niger", holding("Nigeria", "Niger", "Mali", "Togo"), Choice("Niger")),
        ("nigeria", holding("Niger", "Nigeria", "Mali", "Togo"), Choice("Nigeria")),
        ("virginia", holding("West Virginia", "Virginia", "Utah", "Iowa"), Choice("Virginia")),
        ("west virginia", holding("Virginia", "West Virginia", "Utah", "Iowa"), Choice("West Virginia")),
        ("sao paulo", holding("São Paulo", "Lima", "Quito", "Rome"), Choice("São Paulo")),
        ("mount fuji", holding("Mt Fuji", "Etna", "Nile", "Hekla"), Choice("Mt Fuji")),
        ("gray", holding("Grey", "Green", "Blue", "Red"), Choice("Grey")),
        ("Bob", holding("Pass", "Stop", "Bob", "Two"), Choice("Bob")),
        ("rook raven bishop knight", ODD, TALK),
        ("Brick, sorry, no, the raven.", ODD, Choice("Raven")),
        ("there's no raven", ODD, TALK),
        ("no, raven", ODD, Choice("Raven")),
        ("the one after the rook", ODD, Choice("Raven")),
        ("nigeria", holding("Niger", "Chad", "Mali", "Togo"), Doubt((Choice("Niger"),))),
        ("west virginia", holding("Virginia", "Ohio", "Utah", "Iowa"), Doubt()),
        ("apollo 14", holding("Apollo 11", "Apollo 12", "Apollo 13", "Apollo 17"), Doubt()),
        ("henry the sixth", holding("Henry VIII", "Anne", "John", "Victoria"), Doubt()),
        (
            "bear",
            holding("Polar bear", "Brown bear", "Koala", "Panda"),
            Doubt((Choice("Polar bear"), Choice("Brown bear"))),
        ),
        ("ten", holding("V", "X", "L", "K"), Choice("X")),
        ("pass", holding("Pass", "Stop", "Bob", "Two"), Choice("Pass")),
        ("I pass", holding("Pass", "Stop", "Bob", "Two"), Command("pass")),
        ("stop the game", holding("Pass", "Stop", "Bob", "Two"), Command("stop")),
        ("steal Bob", holding("Pass", "Stop", "Bob", "Two"), Command("steal", "Bob")),
        ("two", holding("Pass", "Stop", "Bob", "Two"), Choice("Two")),
        ("number two", holding("Pass", "Stop", "Bob", "Two"), Choice("Stop")),
        ("yes", holding("Yes", "No", "Well", "It"), Choice("Yes")),
        ("well, I think it's no", holding("Yes", "No", "Well", "It"), Choice("No")),
        ("I think it's It", holding("Yes", "No", "Well", "It"), Choice("It")),
        ("it's A", holding("A", "E", "I", "T"), Choice("A")),
        ("I think it's a t", holding("A", "E", "I", "T"), Choice("T")),
        ("we're going raven", ODD, Choice("Raven")),
        ("I'll have a bash at raven", ODD, Choice("Raven")),
        ("bishop's gotta be the one", ODD, Choice("Bishop")),
        ("raven gets my vote", ODD, Choice("Raven")),
        ("rook, bishop, knight... oh, castles! raven", ODD, Choice("Raven")),
        ("oh it's not raven is it", ODD, Doubt((Choice("Raven"),))),
        ("my sister had to wait in all day for the bishop", ODD, TALK),
        ("they stay on top of the water", ODD, TALK),
        ("paper", holding("Papier-mâché", "Origami", "Bonsai", "Decoupage"), Doubt((Choice("Papier-mâché"),))),
        ("the who", holding("The Who", "Queen", "Blur", "Hamlet"), Choice("The Who")),
    ],
)
def test_picks(said, situation, expected):
    assert understood(said, situation) == expected


@pytest.mark.parametrize(
    ("said", "got"),
    [
        ("raven because the others are chess pieces", "right"),
        ("raven, chess pieces", "right"),
        ("they're chess pieces, so it's raven", "right"),
        ("because they're chess pieces I'll say raven", "right"),
        ("they're chess pieces so raven gets my vote", "right"),
        ("rook is a chess piece and bishop is a chess piece so it's raven obviously", "right"),
        ("three of them are chess pieces so I'll go raven", "right"),
        ("rook can castle so it's raven", None),
        ("the others are chess pieces so raven", "right"),
        ("they're all chess pieces except the raven", "right"),
        ("rook, bishop and knight are chess pieces, so it's raven", "right"),
        ("raven because rook bishop and knight are chess pieces", "right"),
        ("raven because it's a bird and the others are chess pieces", "right"),
        ("the second one, they're chess pieces", "right"),
        ("raven because the others are vegetables", "wrong"),
        ("raven because the others have no feathers", "negative"),
        ("raven because it's a bird", None),
        ("raven because it's a bird and the others aren't", None),
        ("raven because", None),
        ("raven, I think", None),
    ],
)
def test_both_parts_in_one_breath(said, got):
    pick = understood(said, ODD)
    assert pick.option == "Raven"
    assert (pick.reason and pick.reason.judged.got) == got


@pytest.mark.parametrize(("said", "item"), [("Yes.", "Right"), ("okay", "Right"), ("hurry", "Speed")])
def test_a_bare_reaction_does_not_pick_the_item_that_it_resembles(said, item):
    assert understood(said, holding("Right", "Speed", "Bed", "Marvin")) == Doubt((Choice(item),))
