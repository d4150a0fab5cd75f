"""An online game behind nginx, with the TLS configuration of docs/hosting.md."""

import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest
from playwright.sync_api import expect

from game_page import SHORT_GAMES, expect_status, expect_turns
from gestures import play_turn
from relay import Relay
from support.paths import ROOT
from support.serving import Server, reserve_port

HOSTING = ROOT / "docs" / "hosting.md"
NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")


def documented_server(folder, port, upstream):
    """Only the addresses and the files differ from the docs."""
    (block,) = re.findall(r"```nginx\n(.*?)```", HOSTING.read_text(encoding="utf-8"), re.S)
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        "http://127.0.0.1:8064": upstream,
        "/etc/ssl": str(folder),
    }
    for documented, replacement in ours.items():
        assert documented in block
        block = block.replace(documented, replacement)
    return block


@contextmanager
def nginx(folder, port, upstream):
    certify = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost"
    subprocess.run(
        [*certify.split(), "-keyout", "chess.key", "-out", "chess.pem"],
        cwd=folder,
        check=True,
        capture_output=True,
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(
        "daemon off; master_process off; pid nginx.pid; events {} http { access_log off;"
        + "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        + documented_server(folder, port, upstream)
        + "}"
    )
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as process:
        try:
            while not is_listening(port):
                assert process.poll() is None
                time.sleep(0.02)
            yield
        finally:
            process.terminate()


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True
    return False


@pytest.mark.skipif(not (NGINX and shutil.which("openssl")), reason="needs nginx and openssl")
def test_an_online_game_goes_on_after_its_socket_is_cut(browser, tmp_path):
    turns, reason = SHORT_GAMES["chess"]
    with ExitStack() as stack:
        port, keeper = reserve_port()
        stack.enter_context(keeper)
        relay = stack.enter_context(Relay(port))
        public = f"https://localhost:{relay.server_address[1]}"
        options = ("--port", "0", "--public-url", public)
        server = stack.enter_context(Server(tmp_path / "games.db", *options))
        stack.enter_context(nginx(tmp_path, port, server.url))
        pages = white, black = [
            stack.enter_context(
                browser.new_context(ignore_https_errors=True, locale="en")
            ).new_page()
            for _ in range(2)
        ]
        sockets = []
        black.on("websocket", lambda opened: sockets.append(opened.url))

        # White's line goes straight to nginx, and the guest's through the relay.
        direct = f"https://localhost:{port}"
        invitation = {"game": "chess", "opponent": "online", "side": "white"}
        game = white.request.post(f"{direct}/api/games", data=invitation).json()
        white.goto(f"{direct}/games/{game['id']}")
        link = white.locator(".invitation input[readonly]")
        expect(link).to_have_value(f"{public}/games/{game['id']}")
        black.goto(link.input_value())
        black.get_by_role("button", name="Accept").click()
        presence = white.locator("#player-top .player-presence")
        expect(presence).to_have_text("Connected")
        assert all(cookie["secure"] for cookie in black.context.cookies())

        for count, turn in enumerate(turns, start=1):
            is_cut = count == 3
            if is_cut:
                relay.cut()
                expect(black.locator("#connection")).to_contain_text("The connection is lost")
                expect(presence).to_have_text("Not connected")
            play_turn(pages[(count - 1) % 2], turn)
            expect_turns(white, count)
            if is_cut:
                expect_turns(black, count - 1)
                relay.mend()
            expect_turns(black, count)

        for page in pages:
            expect_status(page, reason)
        assert len(sockets) >= 2
        assert all(url.startswith("wss://") for url in sockets)
