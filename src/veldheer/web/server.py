"""Runs the web app."""

import errno
import gc
import logging
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from logging.handlers import WatchedFileHandler
from typing import NamedTuple

import uvicorn

from veldheer.errors import VeldheerError
from veldheer.files import write_refusals
from veldheer.i18n import Message
from veldheer.play.logs import LOGGER, JsonLines, note
from veldheer.play.service import GameService
from veldheer.play.storage.connecting import open_database
from veldheer.play.storage.games import GameStorage
from veldheer.web.addresses import Addresses, addresses_of, checked_public_url
from veldheer.web.app import create_app, end_streams
from veldheer.web.guards.owner_keys import OwnerKeys
from veldheer.web.guards.rates import MAX_MESSAGE_BYTES, MOST_SOCKETS, Limits

USUAL_PORT = 8064
_PORTS_TO_TRY = 20
_STOPPING_SECONDS = 3
# The system drops a connection whose other end has taken nothing for this long.
_UNREAD_MILLISECONDS = 30_000


class Options(NamedTuple):
    host: str
    # Without one, it takes the usual one or the next that is free.
    port: int | None
    database: str
    public_url: str | None
    people_per_address: int
    # A file, or "-" for standard error. Without it, only warnings go there.
    log: str | None


class _Server(uvicorn.Server):
    on_ready: Callable[[], None]
    on_stop: Callable[[], None]

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # What is loaded by now stays, and going over it would stall every game.
        gc.freeze()
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stop()
        await super().shutdown(sockets)


class _LogFile(WatchedFileHandler):
    def emit(self, record: logging.LogRecord) -> None:
        # Play goes on if the file cannot be opened again after a rotation.
        with suppress(OSError):
            super().emit(record)


def serve(options: Options, on_ready: Callable[[Addresses, OwnerKeys], None]) -> None:
    public_url = options.public_url and checked_public_url(options.public_url)
    with (
        _logging_to(options.log),
        _listener(options.host, options.port) as listener,
        _localhost_listeners(listener) as localhost,
        closing(open_database(options.database)) as database,
    ):
        addresses = addresses_of(options.host, listener, public_url)
        if localhost:
            url = f"http://localhost:{listener.getsockname()[1]}/"
            addresses = addresses._replace(localhost_url=url)
        service = GameService(GameStorage(database))
        app = create_app(service, addresses, Limits(options.people_per_address))
        server = _Server(
            uvicorn.Config(
                app,
                log_config=None,
                access_log=False,
                timeout_graceful_shutdown=_STOPPING_SECONDS,
                ws="websockets-sansio",
                ws_max_size=MAX_MESSAGE_BYTES,
                # The game's own pings do this job, and a compressor takes much memory.
                ws_ping_interval=None,
                ws_per_message_deflate=False,
            )
        )
        server.on_ready = lambda: on_ready(addresses, app.state.owner_keys)
        server.on_stop = lambda: end_streams(app)
        _tune_process()
        note("started", url=addresses.own_url, database=database.place)
        with suppress(KeyboardInterrupt):
            server.run(localhost or [listener])
        note("stopped")


def _tune_process() -> None:
    # uvicorn raises the signal again when it is done, and the database is still to be closed.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    # Beside a busy thread, the event loop waits this long after each system call.
    sys.setswitchinterval(0.0005)
    gc.set_threshold(20_000, 20, 100)
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 2 * MOST_SOCKETS if hard == resource.RLIM_INFINITY else min(2 * MOST_SOCKETS, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))


@contextmanager
def _logging_to(log: str | None) -> Iterator[None]:
    handler: logging.Handler = logging.StreamHandler()
    if log and log != "-":
        with write_refusals(log):
            handler = _LogFile(log, encoding="utf-8")
    handler.setFormatter(JsonLines())
    # A full disk must not bury the terminal under the log's own tracebacks.
    logging.raiseExceptions = False
    logging.getLogger().addHandler(handler)
    LOGGER.setLevel(logging.INFO if log else logging.WARNING)
    with closing(handler):
        yield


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
    return _tuned(listener)


@contextmanager
def _localhost_listeners(listener: socket.socket) -> Iterator[list[socket.socket]]:
    """Those for every address that localhost stands for, or none if one of them is not ours.

    A browser tries ::1 first, where another account could otherwise listen and be sent the cookie.
    """
    host, port = listener.getsockname()[:2]
    if host not in ("127.0.0.1", "0.0.0.0"):
        yield []
        return
    with ExitStack() as stack:
        try:
            twin = stack.enter_context(socket.create_server(("::1", port), family=socket.AF_INET6))
            listeners = [listener, _tuned(twin)]
        except OSError as error:
            lacks_ipv6 = error.errno in (errno.EAFNOSUPPORT, errno.EADDRNOTAVAIL)
            listeners = [listener] if lacks_ipv6 else []
        yield listeners


def _tuned(listener: socket.socket) -> socket.socket:
    # Connections inherit these. Without the first, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, _UNREAD_MILLISECONDS)
    return listener
