"""Runs the web app."""

import errno
import ipaddress
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn

from veldheer.errors import VeldheerError
from veldheer.i18n import Message
from veldheer.play.service import GameService
from veldheer.play.storage import Storage
from veldheer.web.app import create_app

USUAL_PORT = 8064
_PORTS_TO_TRY = 20


class _Server(uvicorn.Server):
    on_ready: Callable[[], None]
    on_stop: Callable[[], None]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stop()
        await super().shutdown(sockets)


def serve(host: str, port: int | None, database: str, on_ready: Callable[[str], None]) -> None:
    """Without a port, it takes the usual one or the next that is free. `on_ready` gets the URL."""
    with _listener(host, port) as listener:
        storage = Storage(database)
        try:
            address, bound_port = listener.getsockname()[:2]
            is_local = ipaddress.ip_address(address).is_loopback
            names = (
                [host]
                if is_local
                else [host, socket.gethostname(), f"{socket.gethostname()}.local"]
            )
            app = create_app(GameService(storage), names)
            server = _Server(uvicorn.Config(app, log_level="warning", timeout_graceful_shutdown=3))
            shown = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, address)
            url = f"http://{f'[{shown}]' if ':' in shown else shown}:{bound_port}/"
            server.on_ready, server.on_stop = lambda: on_ready(url), app.state.table.close
            with suppress(KeyboardInterrupt):
                server.run([listener])
        finally:
            storage.close()


def _listener(host: str, port: int | None) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    ports = [*range(USUAL_PORT, USUAL_PORT + _PORTS_TO_TRY), 0] if port is None else [port]
    for candidate in ports:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except (OSError, TypeError) as error:
            if (
                getattr(error, "errno", None) in (errno.EADDRINUSE, errno.EACCES)
                and candidate != ports[-1]
            ):
                continue
            raise VeldheerError(
                Message(
                    "the server cannot listen on {host}, port {port} ({reason})",
                    host=host,
                    port=candidate,
                    reason=getattr(error, "strerror", error),
                )
            ) from None
        break
    # Connections inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
