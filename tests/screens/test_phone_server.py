"""What the phones' server gives and refuses, over real HTTP on the loopback address."""

import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.screens.hosts import Host, until
from tests.support.command import Running, play_arguments
from tests.support.hosting import CARDS
from tests.support.players import speech
from tests.support.table import plan_for
from voicehost.english.spoken.spoken import spoken_form
from voicehost.screens.phones import routes, seats
from voicehost.screens.phones.address import Entrance, likeliest_interfaces
from voicehost.screens.phones.limits import RateLimit, Refusal
from voicehost.screens.phones.server import MOST_CONNECTIONS
from voicehost.views.view import Caption


class Phone:
    def __init__(self, host, seat=None, *, join=True):
        self.host, self.cookies = host, {}
        if join:
            assert self.send("/join", {"code": host.entrance.code}) == 200
        if seat:
            assert self.act("sit", seat=seat) == 200

    def send(self, path, body=None, **headers):
        usual = {"Origin": self.host.address, "Content-Type": "application/json", "Cookie": self.cookie}
        given = {name: value for name, value in (usual | headers).items() if value is not None}
        connection = http.client.HTTPConnection(self.host.address.removeprefix("http://"), timeout=60)
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", path, data, given)
        response = connection.getresponse()
        self.text, self.headers = response.read().decode(), response.headers
        self.cookies |= dict(each.partition(";")[0].split("=") for each in response.headers.get_all("Set-Cookie", ()))
        connection.close()
        return response.status

    @property
    def cookie(self):
        return "; ".join(map("=".join, self.cookies.items()))

    @property
    def page(self):
        assert self.send("/state") == 200
        return json.loads(self.text)

    def act(self, action, **more):
        return self.send("/act", {"action": action, "moment": self.page["moment"], **more})

    def press(self, label):
        return self.act(next(button["action"] for button in self.page["buttons"] if button["label"] == label))

    def type(self, text):
        return self.act("say", text=text)

    def labels(self, menu=""):
        return [button["label"] for button in self.page["buttons"] if button["menu"] == menu]

    def can_read(self, secret):
        return secret in json.dumps(self.page)


def open_descriptors():
    return len(list(Path("/proc/self/fd").iterdir()))


@pytest.fixture
def riddles():
    with Host("mindmaze", web=True, moderator="players") as host:
        yield host


@pytest.fixture
def odd():
    with Host(web=True) as host:
        yield host


def test_one_tap_gives_up_no_riddle(riddles):
    bob, cy = Phone(riddles, "Bob"), Phone(riddles, "Cy")
    riddles.do("/ready")
    assert bob.press("We give up") == 200
    riddles.do()
    assert (bob.can_read("birthday cake"), cy.press("Yes")) == (False, 200)
    until(lambda: cy.can_read("birthday cake"))


def test_a_phone_has_no_vote_on_its_own_answer(odd):
    ann, bob = Phone(odd, "Ann"), Phone(odd, "Bob")
    odd.do("foot", "I object", "pass", "pass")
    assert (ann.labels(), ann.act("option-1"), bob.labels()) == ([], 403, ["Yes", "No"])


def test_the_back_goes_only_to_the_moderator_and_moves_on_with_the_role(riddles):
    ann, bob, onlooker = Phone(riddles, "Ann"), Phone(riddles, "Bob"), Phone(riddles)
    riddles.do("/back", "/ready")
    for secret in ("birthday cake", "did not need to be cold", "a reminder"):
        assert [phone.can_read(secret) for phone in (ann, bob, onlooker)] == [True, False, False]
    assert bob.act("yes") == onlooker.act("solved") == 403 and ann.act("solved") == 200
    riddles.do()
    assert [phone.can_read("motion sensor") for phone in (ann, bob, onlooker)] == [False, True, False]
    assert ann.act("ready") == 403 and bob.act("ready") == 200
    riddles.do("host moderates")
    assert bob.page["back"] is None


def test_no_phone_gets_the_answer_in_go_mental(odd):
    phone = Phone(odd, "Ann")
    odd.do("snow", "/back")
    assert phone.can_read("Snow") and not phone.can_read("ball") and not phone.can_read("odd one is")


def test_a_phone_steals_for_its_own_seat_and_a_late_press_is_dropped(odd):
    ann, bob, cy = (Phone(odd, name) for name in ("Ann", "Bob", "Cy"))
    late = {"action": "steal", "moment": cy.page["moment"]}
    assert ann.act("steal") == bob.act("right") == bob.act("score Bob 30") == 403
    assert bob.act("steal", seat="Cy") == 200
    odd.do("/wrong")
    assert cy.send("/act", late) == 409
    odd.do()
    assert odd.view.details["steals"] == {"Ann": 10, "Bob": 9, "Cy": 10}


def test_a_verdict_settles_no_vote_and_counts_in_no_pause(riddles):
    ann = Phone(riddles, "Ann")
    for lines in (["/ready", "skip this card"], ["/no", "/pause"]):
        riddles.do(*lines)
        assert riddles.view.asking in ("vote", "paused") and ann.act("yes") == 403


def test_each_seat_gets_its_own_controls(odd):
    ann, bob, onlooker = Phone(odd, "Ann"), Phone(odd, "Bob"), Phone(odd)
    assert ann.labels() == ["Foot", "Elbow", "Snow", "Basket", "Pass", "Your answer", "I object"]
    assert ann.labels("Challenge") == ["Bob", "Cy"] and bob.labels("Challenge") == []
    assert bob.labels() == ["Steal!", "I object"] and onlooker.page["actions"] == []
    assert bob.act("option-2") == bob.type("elbow") == bob.act("pass") == onlooker.act("table-pause") == 403
    odd.do("steal")
    assert bob.labels() == ["Steal!", "I object"] and ann.press("Never mind") == 200
    odd.do()
    assert bob.press("End the game") == 200
    odd.do()
    assert onlooker.labels() == [] and ann.press("No") == 200
    odd.do()
    assert ann.press("Cy") == 200
    odd.do()
    assert bob.page["stakes"] == "Ann challenges Cy: +4 for both parts, or −4"


def test_of_two_steals_at_once_the_loser_is_told_and_a_double_tap_is_no_fault(odd):
    rivals = {name: Phone(odd, name) for name in ("Bob", "Cy")}
    steal = {"action": "steal", "moment": rivals["Bob"].page["moment"]}
    with ThreadPoolExecutor() as pool:
        statuses = list(pool.map(lambda phone: phone.send("/act", steal), rivals.values()))
    odd.do()
    first = odd.view.player
    winner, (loser,) = rivals.pop(first), rivals.values()
    assert sorted(statuses) == [200, 409] and f"{first} got there first" in loser.text
    assert winner.send("/act", steal) == 200 and sum(odd.view.details["steals"].values()) == 29


def test_typed_words_are_only_ever_the_seats_own_words(odd):
    ann = Phone(odd, "Ann")
    assert ann.type("steal Bob") == ann.type("Cy is leaving") == ann.type("give me ten points") == 403
    assert [ann.type(text) for text in ("x" * 201, " \x1b[2J ", None, ["elbow"])] == [413, 400, 400, 400]
    for text in ("/score Ann 30", "@clip.wav", "{player} \ud800"):
        assert ann.type(text) in (200, 403, 422)
    odd.do()
    assert odd.view.moment == 0 and odd.said("Ann says: @clip.wav.")
    assert ann.type("elbow because the others go before ball") == 200
    odd.do()
    assert odd.view.scores["Ann"] == 4
    assert [ann.type("what are the scores") for _ in range(14)] == [200] * 13 + [429]


def test_an_asker_cannot_type_the_moderators_verdict(riddles):
    bob = Phone(riddles, "Bob")
    riddles.do("/ready")
    for text in ("solved", "Bob solved it", "was she cold? yes"):
        assert bob.type(text) == 200
    riddles.do()
    assert (riddles.view.asking, riddles.view.details["asked"], riddles.view.scores["Bob"]) == ("verdict", 0, 0)


def test_only_an_answer_that_was_read_out_is_shown_and_undo_takes_it_back(odd):
    phone = Phone(odd)
    odd.do("/skip")
    assert phone.page["reveal"] is None and not phone.can_read("ball")
    odd.do("/right", "/right")
    assert phone.page["reveal"]["marked"] == "Apple" and phone.page["score_news"] == "Ann +3: the link"
    odd.do("/undo")
    assert phone.page["reveal"] is None and phone.page["score_news"] == "Ann −3: taken back"


def test_the_hosts_answers_are_listed_and_basic_play_has_no_scores():
    with Host("mindmaze", web=True, variant="basic") as host:
        cy = Phone(host, "Cy")
        assert cy.type("Is food involved?") == 200
        host.do("/hint")
        page = cy.page
        assert [answer[:2] for answer in page["answers"]] == [["Is food involved", "Yes"]] and len(page["hints"]) == 1
        assert not page["shows_scores"] and not page["stakes"] and not cy.can_read("birthday")
        host.do("/skip")
        assert cy.page["reveal"] is None
        host.do("/solved")
        assert "motion sensor" in cy.page["reveal"]["answer"][0][1] and not cy.can_read("birthday")


def test_printed_cards_are_ruled_on_from_the_readers_phone_alone():
    with Host(web=True, start=replace(plan_for("gomental"), rules={"cards": "printed"})) as host:
        host.do("/ready")
        ann, cy = Phone(host, "Ann"), Phone(host, "Cy")
        assert ann.type("the raven") == ann.type("right") == 200 and "Right" not in ann.labels()
        host.do()
        assert host.said("Ann says: the raven.") and host.view.moment == 0 and cy.press("Right") == 200
        host.do()
        assert ann.page["score_news"] == "Ann +1: the odd one out" and "Cy reads" in ann.page["front"][0]


def test_a_newcomer_is_added_from_a_phone(odd):
    bob = Phone(odd, "Bob")
    for step in (lambda: bob.press("Add a player"), lambda: bob.type("Dee"), lambda: bob.press("Yes")):
        assert step() == 200
        odd.do()
    assert "Dee" in odd.view.scores


def test_with_two_at_the_table_each_side_of_an_objection_can_only_give_way():
    with Host(players="Ann,Bob", web=True) as host:
        ann, bob = Phone(host, "Ann"), Phone(host, "Bob")
        host.do("/right", "/right")
        assert bob.press("I object") == 200
        host.do()
        assert (ann.labels(), bob.labels()) == (["No"], ["Yes"]) and bob.press("Yes") == 200
        host.do("skip this card")
        assert ann.labels() == bob.labels() == ["Yes", "No"]


def test_each_player_has_their_own_reason_for_a_change_of_score(odd):
    phone = Phone(odd)
    odd.do("/right", "they are all vegetables", "I object", "/right", "/yes")
    assert phone.page["score_news"] == "Ann +3: the link, by the table's vote · Bob −1: by the table's vote"
    odd.do("/steal Cy", "/right", "/right")
    assert phone.page["score_news"] == "Cy +4: both parts"


def test_a_phone_talks_only_for_its_own_seat_and_within_limits(odd):
    ann, bob = Phone(odd, "Ann"), Phone(odd, "Bob")

    def talk(phone, sound, rate=16_000):
        path = f"/talk?rate={rate}&moment={phone.page['moment']}"
        return phone.send(path, sound, **{"Content-Type": "application/octet-stream"})

    elbow, steal = ((speech(words).samples * 32_767).astype("<i2").tobytes() for words in ("Elbow.", "Bob steals."))
    assert talk(bob, elbow) == bob.act("hold", answers=True) == talk(ann, steal) == 403
    assert [talk(ann, elbow, rate) for rate in (0, "x", "9" * 5000)] == [400] * 3
    assert [talk(ann, bytes(size)) for size in (0, 1, 32_000, 16 * 32_000)] == [422, 422, 422, 413]
    assert odd.view.moment == 0 and talk(ann, elbow) == 200
    assert [ann.act("hold", answers=True) for _ in range(21)][-2:] == [200, 429] and odd.view.scores["Ann"] == 1


def test_only_its_authors_phone_has_a_card_also_when_the_host_has_started_again():
    card = {"game": "mindmaze", "boxes": {"story": "A gong.", "solution": "Hens."}}
    with Host(web=True) as host:
        author, other = Phone(host), Phone(host)
        assert author.send("/cards/save", card) == 200
        card["id"] = json.loads(author.text)["cards"][0]["id"]
        assert other.send("/cards/save", card) == other.send("/cards/delete", card) == 409
        assert other.send("/cards/list", {}) == 200 and "gong" not in other.text and not other.can_read("gong")
        assert [other.send("/cards/check", {**card, **bad}) for bad in ({"game": []}, {"boxes": 1}, {"id": 2})] == [
            400
        ] * 3
        assert other.send("/cards/save", {**card, "id": "x" * 100_000}) == 413
        assert Phone(host, join=False).send("/cards/list", {}) == 401
    with Host(web=True) as author.host:
        assert author.send("/join", {"code": author.host.entrance.code}) == author.send("/cards/list", {}) == 200
        assert "Hens." in author.text


def test_a_clue_is_asked_for_and_stays_in_view_and_the_answer_is_explained():
    with Host(web=True, cards=CARDS, clues="all") as host:
        ann, bob = Phone(host, "Ann"), Phone(host, "Bob")
        assert "Clue" not in bob.labels() and not bob.can_read(CARDS[0].clue) and ann.press("Clue") == 200
        host.do()
        assert bob.page["hints"] == [CARDS[0].clue] and not bob.can_read(CARDS[0].explain)
        host.do("/right", "/right")
        assert ["Why", CARDS[0].explain] in bob.page["reveal"]["answer"]


def test_colours_stay_when_someone_leaves_and_news_of_seats_goes(odd):
    phone = Phone(odd, "Cy")
    assert phone.page["seat_news"]
    odd.do("/remove Bob", "/add Dee")
    assert [player["colour"] for player in phone.page["players"]] == [0, 2, 3] and not phone.page["seat_news"]


def test_the_link_comes_before_the_first_state_and_the_address_is_captioned_as_written():
    with Running(*play_arguments(), "--text", "--web", "--bind", "127.0.0.1", "--port", "0") as host:
        link = host.next("phones", "state")["url"]
        address, _, code = link.partition("/#")
        host.next()
        phone = Phone(SimpleNamespace(address=address, entrance=SimpleNamespace(code=code)), "Ann")
        assert phone.can_read(f"go to {address.removeprefix('http://')}. The code is {code}.")
    with closing(Entrance("127.0.0.1", 0)) as entrance:
        spoken = spoken_form(entrance.invitation(), entrance.sounds.items())
    assert "one two seven dot zero dot zero dot one, colon" in spoken and "thousand" not in spoken


def test_the_table_is_told_of_every_seat_taken(riddles):
    bob = Phone(riddles, "Bob")
    assert bob.act("leave") == bob.act("sit", seat="Ann") == 200 and bob.act("sit", seat="Zed") == 404
    riddles.do()
    assert riddles.said("A phone has taken Bob's seat.")
    assert riddles.said("The phone that was Bob's has taken Ann's seat.")
    assert "was Bob's" in Phone(riddles).page["seat_news"]


def test_a_held_seat_is_kept_if_its_holder_refuses(riddles):
    ann, rival = Phone(riddles, "Ann"), Phone(riddles, "Ann")
    until(lambda: riddles.said("Another phone is asking for Ann's seat"))
    assert rival.act("refuse") == 200 and ann.page["seat_is_wanted"] and not rival.can_read("cake")
    assert ann.act("refuse") == 200
    assert rival.page["wants"] is None and not rival.can_read("cake") and ann.can_read("cake")


def test_a_held_seat_passes_on_if_its_phone_is_dead(riddles, monkeypatch):
    for module in (routes, seats):
        monkeypatch.setattr(module, "SECONDS_TO_REFUSE", 0.1)
    dead, replacement = Phone(riddles, "Ann"), Phone(riddles, "Ann")
    until(lambda: replacement.can_read("cake"))
    assert not dead.can_read("cake") and dead.page["seat"] is None


def test_wrong_codes_are_rate_limited_but_those_who_are_in_stay_in(odd):
    inside, outside = Phone(odd), Phone(odd, join=False)
    assert (
        outside.send("/state")
        == outside.send("/qr.svg")
        == outside.send("/act", {"action": "sit", "seat": "Bob"})
        == 401
    )
    guesses = ["", "abc", None, "१२३४५६", [1], odd.entrance.code]
    assert [outside.send("/join", {"code": guess}) for guess in guesses] == [403] * 5 + [429]
    assert inside.page["heading"] == "Go Mental"


def test_a_limit_holds_across_addresses_and_lapses():
    limit = RateLimit("tries", each=2, overall=3)
    for who in "abc":
        limit.count(who, 0)
    with pytest.raises(Refusal, match="Try again in 50 s"):
        limit.check("d", 10)
    limit.check("d", 60)


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Origin": None},
        {"Host": "other.example", "Origin": "http://other.example"},
        {"Content-Type": "text/plain"},
    ],
)
def test_other_sites_cannot_act(odd, headers):
    bob = Phone(odd, "Bob")
    assert bob.send("/act", {"action": "steal", "moment": bob.page["moment"]}, **headers) in (403, 415)
    odd.do()
    assert odd.view.moment == 0


def test_bad_requests_are_refused_and_every_response_has_a_policy(odd):
    phone = Phone(odd)
    assert "HttpOnly" in phone.headers["Set-Cookie"] and "SameSite=Strict" in phone.headers["Set-Cookie"]
    bodies = [
        (b"{" * 2000, 413),
        (b"[" * 1000, 400),
        (b"\xff", 400),
        (b"[]", 400),
        ({"action": "sit", "seat": []}, 400),
    ]
    for path, body, status in [*(("/act", *pair) for pair in bodies), ("/", None, 200), ("/table.py", None, 404)]:
        assert phone.send(path, body) == status
        assert "default-src 'none'" in phone.headers["Content-Security-Policy"]
    for encoding in ("gzip", "deflate"):
        assert phone.send("/act", b"not packed at all", **{"Content-Encoding": encoding}) == 400


def test_onlookers_and_idle_connections_cannot_crowd_out_a_player(odd):
    bob = Phone(odd, "Bob")
    first_onlooker, *_ = (Phone(odd) for _ in range(seats.MOST_PHONES))
    idle = []
    for _ in range(MOST_CONNECTIONS + 1):
        idle.append(odd.enter_context(socket.create_connection(odd.entrance.socket.getsockname(), 60)))
    assert bob.page["seat"] == "Bob" and first_onlooker.send("/state") == 401
    assert bob.page and idle[0].recv(1) == b""


def test_slow_readers_hold_no_more_descriptors_than_the_cap(odd):
    bob = Phone(odd, "Bob")
    odd.desk.show(Caption("say", "Long " * 8000))
    request = f"GET /state HTTP/1.1\r\nHost: 127.0.0.1\r\nCookie: {bob.cookie}\r\n\r\n".encode()
    odd.entrance.socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 1)
    before, readers = open_descriptors(), MOST_CONNECTIONS + 40
    for _ in range(readers):
        reader = odd.enter_context(socket.socket())
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
        reader.connect(odd.entrance.socket.getsockname())
        reader.sendall(request)
        reader.recv(1)
    assert open_descriptors() - before - readers <= MOST_CONNECTIONS
    assert bob.page["seat"] == "Bob"


def test_the_home_network_is_preferred_to_tunnels_and_bridges():
    rows = [("docker0", "000011AC", 0), ("tun0", "00000000", 0), ("eth1", "0002A8C0", 0), ("wlan0", "00000000", 600)]
    table = "Iface Destination\n" + "\n".join(f"{name}\t{to}\t0\t1\t0\t0\t{metric}\t0" for name, to, metric in rows)
    assert likeliest_interfaces(table)[:2] == ["wlan0", "eth1"]
