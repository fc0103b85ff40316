"""The workbook of cards that are written on phones."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import openpyxl
import pytest

from voicehost.decks import homemade
from voicehost.decks.homemade import Homemade
from voicehost.decks.library import dropped_decks
from voicehost.english.statements import statement_of
from voicehost.errors import UserError
from voicehost.writing.form import filled, forms, typed_for

BIRDS = {"odd": "Carrot", "item1": "Robin", "item2": "Wren", "item3": "Crow", "connection": "Birds"}
RIDDLE = {"story": "One morning.\n\nThat evening.", "solution": "Hens.", "no": "It is a dog.\n- 1 is a cat."}


def card_of(game="gomental", **boxes):
    draft = filled(game, forms()[game], {**(BIRDS if game == "gomental" else RIDDLE), **boxes})
    assert draft.card, draft.faults
    return replace(draft.card, id="")


def test_text_stays_text_in_a_spreadsheet_and_in_a_game():
    texts = ["=1+1", "+44", "-5", "@home", "007", "1/2", "1984.0", "TRUE", "#N/A", "<b>R&amp;D</b>", "a|b", "A", "अमित"]
    box = Homemade()
    cards = [box.save("me", "gomental", card_of(odd=text, connection=text, written_by=text)) for text in texts]
    cards.append(box.save("me", "mindmaze", card_of("mindmaze", children="true", hints="=A1\uffff\x00")))
    decks, warnings = dropped_decks()
    assert [card for deck in decks for card in deck.cards] == cards and not warnings
    cells = [cell for sheet in openpyxl.load_workbook(box.path) for row in sheet for cell in row if cell.value]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    for game, card in box.cards_of("me"):
        assert card_of(game, **typed_for(card, forms()[game])) == replace(card, id="")


def test_two_hosts_write_at_once_and_each_phone_has_only_its_own(monkeypatch):
    boxes = Homemade(), Homemade()
    with ThreadPoolExecutor(4) as pool:
        cards = list(pool.map(lambda n: boxes[n % 2].save(f"phone{n % 3}", "gomental", card_of(odd=f"{n}")), range(9)))
    box = boxes[0]
    assert {card.odd for _, card in box.cards_of("phone1")} == {"1", "4", "7"} and len(dropped_decks()[0][0].cards) == 9
    for attempt in (lambda: box.save("phone1", "gomental", cards[0]), lambda: box.delete("", "gomental", cards[0].id)):
        with pytest.raises(UserError, match="no such card"):
            attempt()
    for limit, number, words in (("MOST_IN_ALL", 9, "is full"), ("MOST_BY_ONE_PHONE", 3, "Delete one")):
        monkeypatch.setattr(homemade, limit, number)
        with pytest.raises(UserError, match=words):
            box.save("phone1", "gomental", card_of())


def test_what_its_owner_did_to_the_workbook_stays():
    box = Homemade()
    card = box.save("me", "gomental", card_of())
    book = openpyxl.load_workbook(box.path)
    book.active.insert_cols(1)
    book.active["A1"], book.active["A2"], book.active["C3"] = "Notes", "Mum liked it", "Unfinished"
    book.save(box.path)
    box.save("me", "gomental", replace(card, connection="They fly"))
    box.save("me", "gomental", card_of(odd="Leek"))
    sheet = openpyxl.load_workbook(box.path).active
    assert (sheet["A2"].value, sheet["C3"].value) == ("Mum liked it", "Unfinished")
    assert [card.connection for _, card in box.cards_of("me")] == ["They fly", "Birds"]

    book.properties.version = "2"
    book.save(box.path)
    for content, words in ((box.path.read_bytes(), "newer voicehost"), (b"PK\x03\x04 torn", "damaged")):
        box.path.write_bytes(content)
        with pytest.raises(UserError, match=words):
            box.save("me", "gomental", card_of())
        assert box.path.read_bytes() == content


@pytest.mark.parametrize(
    ("game", "boxes", "fault"),
    [
        ("gomental", {"odd": "x" * 61}, ("odd", "Keep to 60")),
        ("gomental", {"item2": 7}, ("item2", "Fill this in")),
        ("gomental", {"accept": "Fowl", "reject": "Fowl"}, ("reject", "also listed")),
        ("mindmaze", {"yes": "\n".join(map(str, range(61)))}, ("yes", "limit is 60")),
        ("mindmaze", {"hints": "this|that"}, ("hints", "Leave it out")),
        ("mindmaze", {"difficulty": "fiendish"}, ("story", "difficulty")),
    ],
)
def test_a_fault_is_put_beside_its_box(game, boxes, fault):
    draft = filled(game, forms()[game], {**BIRDS, **RIDDLE, **boxes})
    assert draft.card is None and fault[1] in draft.faults[fault[0]]


@pytest.mark.parametrize(
    ("question", "statement"),
    [
        ("is he dead", "He is dead."),
        ("So, did the old man drink the water?", "The old man did drink the water."),
        ("Was the bus driver's wife there?", "The bus driver's wife was there."),
        ("Is the time of day important?", "The time of day is important."),
        ("Is anyone else involved?", "Anyone else is involved."),
        ("Is it true that she keeps hens?", "She keeps hens."),
        ("Does money matter?", "Money does matter."),
    ],
)
def test_a_question_is_kept_as_a_statement(question, statement):
    assert statement_of(question) == statement
