"""Online games by HTTP and over the socket, against a running server."""

import json
import socket
from contextlib import ExitStack

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from support.serving import Server
from veldheer.play.service import TooManyError
from veldheer.web.addresses import addresses_of, checked_public_url
from veldheer.web.guards.rates import MAX_MESSAGE_BYTES, MESSAGES_A_SOCKET, Limits, _household

ITALIAN = "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d3 d7d6 a2a4 a7a5 h2h3".split()  # noqa: SIM905


class Person:
    """A browser, with its own cookie."""

    def __init__(self, url, stack):
        self.url, self._stack, self.token, self.heard = url, stack, "none", []
        # Without `verify`, making a client takes longer than all its requests.
        client = httpx.Client(base_url=url, trust_env=False, timeout=60, verify=False)
        self.http = stack.enter_context(client)

    def invite(self, **settings):
        state = self.post("/api/games", game="chess", opponent="online", **settings).json()
        (self.token,) = state["tokens"].values()
        self.game = f"/api/games/{state['id']}"
        return self.game

    def join(self, game):
        self.game = game
        answer = self.post(f"{game}/join")
        if answer.is_success:
            (self.token,) = answer.json()["tokens"].values()
        return answer

    def post(self, path, **body):
        return self.http.post(path, json=body, headers={"Authorization": f"Bearer {self.token}"})

    def do(self, action, **body):
        return self.post(f"{self.game}/{action}", **body)

    def delete(self):
        return self.http.delete(self.game, headers={"Authorization": f"Bearer {self.token}"})

    def open(self, game=None, **options):
        self.game = game or self.game
        address = f"ws{self.url[4:]}{self.game}/socket?lang=en"
        self.socket = self._stack.enter_context(connect(address, proxy=None, **options))

    def enter(self, game=None, **hello):
        self.open(game)
        self.send("hello", tokens=[self.token], **hello)
        return self

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def next(self, *kinds, where=lambda _: True):
        while True:
            self.heard.append(json.loads(self.socket.recv(30)))
            if self.heard[-1]["type"] in kinds and where(self.heard[-1]):
                return self.heard[-1]

    def order(self, kind, **fields):
        self.send(kind, ref=7, token=self.token, **fields)
        return self.next("done", "refused")

    def state(self, event=None):
        where = lambda message: event is None or message["state"]["event"] >= event  # noqa: E731
        return self.next("state", where=where)["state"]

    def close_code(self):
        with pytest.raises(ConnectionClosed) as caught:
            self.next()
        return caught.value.rcvd.code


@pytest.fixture
def person(server):
    with ExitStack() as stack:
        yield lambda url=server: Person(url, stack)


@pytest.fixture
def pair(person):
    white, black = person(), person()
    black.join(white.invite())
    return white, black


def play(pair, moves, version=0):
    for number, move in enumerate(moves, version):
        assert pair[number % 2].do("moves", version=number, move=move).status_code == 200


def test_the_first_to_accept_takes_the_seat_and_later_visitors_watch(person):
    host, first, late = person(), person(), person()
    game = host.invite(side="black")
    assert host.join(game).status_code == 403
    assert host.do("resign").status_code == 422
    assert list(first.join(game).json()["tokens"]) == ["white"]
    assert first.join(game).json()["tokens"] == {"white": first.token}
    assert (late.join(game).status_code, late.http.get(f"{game}/tokens").json()) == (409, {})
    listed = [visitor.http.get("/api/games").json() for visitor in (host, first, late)]
    assert [[game["is_your_turn"] for game in games] for games in listed] == [[False], [True], []]


def test_a_private_link_carries_a_seat(pair, person):
    white, black = pair
    link, phone = white.do("seat-link").json(), person()
    assert (link["is_local"], link["qr"][:4]) == (True, "<svg")
    phone.game, phone.token = white.game, link["url"].partition("#seat=")[2]
    phone.token = phone.do("carry").json()["tokens"]["white"]
    assert phone.token != white.token
    assert len(phone.http.get("/api/games").json()) == 1
    play([phone, black], ["e2e4", "e7e5"])
    play(pair, ["g1f3"], 2)
    black.token = white.token
    assert black.do("carry").status_code == 403


@pytest.mark.parametrize("who", ["spectator", "opponent", "stranger"])
def test_nobody_moves_resigns_or_deletes_for_a_seat(pair, person, who):
    white, black = pair
    other = black if who == "opponent" else person()
    if who == "stranger":
        other.invite()
    other.enter(white.game).state()
    assert other.do("moves", version=0, move="e2e4").status_code == 403
    assert other.order("move", version=0, move="e2e4")["status"] == 403
    assert other.delete().status_code == (422 if who == "opponent" else 403)
    if who == "opponent":
        assert other.order("resign")["type"] == "done"
        assert other.delete().status_code == 204
    else:
        assert (other.do("resign").status_code, other.order("resign")["status"]) == (403, 403)
        assert other.do("seat-link").status_code == 403
    (game,) = white.http.get("/api/games").json()
    assert (game["turns"], game["result"]) == (0, "1-0" if who == "opponent" else "*")
    assert white.token not in json.dumps(other.heard)


def test_all_hear_a_turn_once_and_see_who_is_there(pair, person):
    white, black = (player.enter() for player in pair)
    spectator = person().enter(white.game)
    everybody = {"type": "presence", "white": True, "black": True, "spectators": 1}
    assert white.next("presence", where=everybody.__eq__)
    second_tab = person()
    second_tab.token = white.token
    second_tab.enter(white.game)
    answers = [tab.order("move", version=0, move="e2e4") for tab in (white, second_tab, white)]
    assert answers == [{"type": "done", "ref": 7, "event": 2}] * 3
    assert white.heard[-2]["type"] != "state" or white.heard[-2]["state"]["moves"] == ["e2e4"]
    assert black.state(2)["moves"] == spectator.state(2)["moves"] == ["e2e4"]
    assert second_tab.order("move", version=0, move="d2d4")["status"] == 409
    black.socket.close()
    assert white.next("presence", where=lambda presence: not presence["black"])


def test_a_returning_page_gets_the_state_only_if_it_has_missed_something(pair):
    white, _ = pair
    play(pair, ITALIAN[:2])
    for seen, kinds in ((3, []), (1, ["state"]), (99, ["state"])):
        white.heard.clear()
        white.enter(event=seen).next("ping")
        assert [message["type"] for message in white.heard] == [*kinds, "presence", "ping"]
    assert white.heard[0]["state"]["moves"] == ITALIAN[:2]


def test_a_takeback_needs_the_opponent_and_goes_back_to_the_askers_turn(pair):
    white, black = pair
    assert white.do("takeback", version=0).status_code == 422
    play(pair, ITALIAN[:4])
    for _ in range(2):
        assert len(white.do("takeback", version=4).json()["moves"]) == 4
    assert black.do("takeback", version=4).json()["moves"] == ITALIAN[:2]
    assert black.do("takeback", version=5).json()["offer"]["by"] == "black"
    assert white.do("moves", version=5, move="d2d4").json()["offer"] is None


def test_a_declined_offer_waits_for_the_next_turn(pair):
    white, black = pair
    white.do("draw")
    assert white.do("decline").json()["offer"] is None
    white.do("draw")
    assert black.do("decline").json()["offer"]["is_declined"]
    assert white.do("draw").status_code == 422
    assert black.do("draw").json()["result"] == "*"
    assert white.do("draw").json()["result"] == "1/2-1/2"


def test_an_ending_is_final_and_a_rematch_needs_both(pair):
    white, black = pair
    assert white.do("rematch").status_code == 422
    play(pair, ["f2f3", "e7e5", "g2g4", "d8h4"])
    assert white.do("takeback", version=4).status_code == 422
    assert white.do("rematch").json()["rematch"] is None
    white.game = black.game = f"/api/games/{black.do('rematch').json()['rematch']}"
    play([black, white], ITALIAN[:2])


def test_a_withdrawn_invitation_sends_its_visitors_away(person):
    host, visitor = person(), person()
    visitor.enter(host.invite()).state()
    assert host.delete().status_code == 204
    assert visitor.close_code() == visitor.enter().close_code() == 4404


def test_the_engine_does_not_help_with_a_running_game(pair, person):
    (white, black), other = pair, person()

    def statuses(visitor, moves):
        line = {"game": "chess", "moves": moves}
        best = visitor.post("/api/analysis/best", **line, seconds=0.05)
        line["moves"], line["move"] = moves[:-1], moves[-1]
        return {
            best.status_code,
            visitor.post("/api/analysis/review", **line, nodes=100).status_code,
        }

    play(pair, ITALIAN[:2])
    assert white.do("hint").status_code == 403
    assert (statuses(white, ITALIAN[:3]), statuses(other, ITALIAN[:3])) == ({403}, {200})
    assert statuses(white, ["d2d4", "d7d5"]) == {200}
    play(pair, ITALIAN[2:12], 2)
    assert statuses(other, ITALIAN[:6]) == {200}
    assert statuses(other, ITALIAN) == {403}
    fen = other.http.get(white.game).json()["fen"]
    assert other.post("/api/games", game="chess", opponent="computer", fen=fen).status_code == 403
    black.do("resign")
    assert statuses(white, ITALIAN) == {200}
    black.join(white.invite(clock={"minutes": 60}))
    play(pair, ["a2a3", "a7a6"])
    assert statuses(black, ["d2d4", "d7d5"]) == {403}
    assert black.post("/api/analysis/best", game="shogi", seconds=0.05).status_code == 200


def test_a_review_skips_only_the_turns_near_a_running_game_and_names_it(pair, person):
    (white, _), other = pair, person()

    def review(visitor, turn, moves=ITALIAN):
        line = {"moves": moves[:turn], "move": moves[turn]}
        return visitor.post("/api/analysis/review", game="chess", **line, nodes=100)

    assert white.post("/api/analysis/best", game="chess", seconds=0.05).status_code == 200
    play(pair, ITALIAN[:3])
    answers = [review(white, turn) for turn in range(10)]
    assert [turn for turn in range(10) if answers[turn].status_code == 403] == [2, 3, 4, 5, 6]
    assert white.game.endswith(answers[3].json()["running_game"])
    assert "Chess, turns played: 3" in answers[3].json()["detail"]
    play(pair, ITALIAN[3:12], 3)
    assert review(other, 12).json()["running_game"] is None
    white.do("resign")


def test_one_offer_does_not_replace_another(pair):
    white, black = pair
    play(pair, ITALIAN[:2])
    offer = white.do("draw").json()["offer"]
    assert "withdraw it first" in white.do("takeback", version=2).json()["detail"]
    assert "offered a draw" in black.do("takeback", version=2).json()["detail"]
    assert white.http.get(white.game).json()["offer"] == offer
    black.do("decline")
    assert black.do("takeback", version=2).json()["offer"]["kind"] == "takeback"
    assert "asked for a takeback" in white.do("draw").json()["detail"]


def test_an_aborted_game_has_no_result_and_its_deleted_rematch_no_link(pair):
    white, black = pair
    first = white.game
    state = black.do("abort").json()
    assert (state["result"], state["is_aborted"], state["is_final"]) == ("*", True, True)
    white.do("rematch")
    state = black.do("rematch").json()
    white.enter().state()
    white.game = black.game = f"/api/games/{state['rematch']}"
    white.do("abort")
    assert white.delete().status_code == black.delete().status_code == 204
    assert white.state(state["event"] + 1)["rematch"] is None
    assert white.http.get(first).json()["rematch"] is None


def test_the_list_comes_in_pages(person):
    host = person()
    games = [host.invite().rpartition("/")[2] for _ in range(5)]
    host.do("abort")
    listed, address = [], "/api/games?finished=false&limit=2"
    while address:
        answer = host.http.get(address)
        listed.append([game["id"] for game in answer.json()])
        address = answer.links.get("next", {}).get("url")
    assert listed == [[games[3], games[2]], [games[1], games[0]]]
    assert [game["id"] for game in host.http.get("/api/games").json()] == games[::-1]


@pytest.mark.parametrize(
    ("text", "ref", "cause"),
    [
        ("hello", None, "JSON object"),
        ("[" * 1000, None, "JSON object"),
        ('{"type": "chat", "ref": 1}', 1, "known type"),
        ('{"type": "move", "ref": 2, "token": "", "version": -1, "move": ""}', 2, "version"),
        ('{"type": "resign", "ref": 3, "token": ""}', 3, "hello"),
        (b"\xff", None, "JSON object"),
    ],
    ids=range(6),
)
def test_a_faulty_message_is_refused_and_the_socket_goes_on(pair, text, ref, cause):
    white, _ = pair
    white.open()
    white.socket.send(text)
    refusal = white.next("refused")
    assert (refusal["ref"], refusal["status"], cause in refusal["detail"]) == (ref, 422, True)
    white.send("hello")
    assert white.state()["version"] == 0


def test_a_large_message_a_flood_and_another_website_are_cut_off(pair):
    white, _ = pair
    white.enter().socket.send(" " * (MAX_MESSAGE_BYTES + 1))
    assert white.close_code() == 1009
    white.enter()
    for _ in range(3 * MESSAGES_A_SOCKET[0]):
        try:
            white.send("pong", number=0)
        except ConnectionClosed:
            break
    assert white.close_code() == 4429
    with pytest.raises(InvalidStatus, match="403"):
        white.open(origin="http://elsewhere.example")


def test_a_class_of_thirty_is_not_hindered_but_a_flood_is():
    now = 0.0
    limits = Limits(30, lambda: now)
    with ExitStack() as tabs:
        # Each opens three pages of 50 files at once, then for an hour asks twice a second and
        # starts a game every two minutes.
        for _ in range(30 * 3):
            tabs.enter_context(limits.socket("school"))
            for _ in range(50):
                limits.count_request("school")
        for now in range(0, 3600, 20):  # noqa: B007
            for _ in range(30 * 2 * 20):
                limits.count_request("school")
            for _ in range(30 // 6):
                limits.count_new_thing("school")
        opening = lambda address: tabs.enter_context(limits.socket(address))  # noqa: E731
        for attempt, most in (
            (limits.count_request, 6000),
            (limits.count_new_thing, 900),
            (opening, 210),
        ):
            with pytest.raises(TooManyError):  # noqa: PT012
                for _ in range(most + 1):
                    attempt("school")
            attempt("home")
    assert limits.socket_count == 0


def test_addresses_are_told_apart_as_households():
    assert _household("2001:db8::1") == _household("2001:db8::2") != _household("2001:db8:1::1")
    assert _household("::ffff:192.0.2.1") == _household("192.0.2.1") != _household("192.0.2.2")


def test_behind_a_proxy_links_cookies_limits_and_the_log_fit(tmp_path, person):
    log, public = tmp_path / "log", "https://chess.example.org"
    options = ["--port", "0", "--public-url", public, "--per-address", "1", "--log", str(log)]
    with Server(tmp_path / "games.db", *options) as running:
        host = person(running.url)
        game = host.invite()
        host.enter().order("resign")
        assert host.do("seat-link").json()["url"].startswith(f"{public}{game[4:]}#seat=")
        proxied = {"Host": public[8:], "Origin": public, "X-Forwarded-Proto": "https"}
        pupil = person(running.url)
        pupil.http.headers.update(proxied | {"X-Forwarded-For": "192.0.2.1"})
        answers = [pupil.post("/api/games", game="chess") for _ in range(31)]
        assert [answer.status_code for answer in answers] == [201] * 30 + [429]
        assert answers[0].headers["set-cookie"].endswith("; Secure")
        assert host.post("/api/games", game="chess").status_code == 201
        assert host.http.get("/health").json() == {"status": "ok", "sockets": 1, "games": 1}
    text = log.read_text()
    events = {json.loads(line)["event"] for line in text.splitlines()}
    assert events == {"started", "request", "game_created", "limit_reached", "stopped"}
    secrets = (host.token, host.http.cookies["veldheer_visitor"], game.rpartition("/")[2])
    assert not any(secret in text for secret in secrets)


@pytest.mark.parametrize(
    "url", ["chess.example.org", "https://a.example/chess", "https://a:b/", ""]
)
def test_a_faulty_public_url_is_refused(url):
    with pytest.raises(ValueError, match="is not an address such as"):
        checked_public_url(url)
    assert checked_public_url("HTTPS://Chess.example.org:443") == "https://chess.example.org/"


def test_on_every_address_it_shows_the_local_networks(monkeypatch, capsys):
    import ifaddr

    from veldheer.cli.commands.serve import _show

    class Listener:
        def getsockname(self):
            return "0.0.0.0", 8064

    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.20"}
    adapters = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    addresses = addresses_of("0.0.0.0", Listener(), None)
    assert socket.gethostname() in addresses.host_names
    _show(addresses, "en")
    first, second, *code = capsys.readouterr().out.splitlines()
    assert ("127.0.0.1:8064" in first, second) == (
        True,
        "On other devices, open http://192.168.1.20:8064/",
    )
    assert (len(code), set("".join(code))) == (15, set(" ▀▄█"))
