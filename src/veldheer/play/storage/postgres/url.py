"""Connects to a PostgreSQL URL as libpq would, also with the parameters that asyncpg lacks.

asyncpg takes each of those for a setting of the server, which then refuses the connection.
"""

import configparser
import math
import os
import re
import socket
import ssl
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode, urlsplit

import asyncpg

from veldheer.i18n import Message
from veldheer.play.storage.backend import StorageError

_VARIABLES = {
    "application_name": "PGAPPNAME",
    "connect_timeout": "PGCONNECT_TIMEOUT",
    **{
        name: "PG" + name.replace("_", "").upper()
        for name in (
            *("channel_binding", "gssencmode", "hostaddr", "options", "require_auth"),
            *("requirepeer", "sslcert", "sslcertmode", "sslcrl", "sslcrldir", "sslkey", "sslmode"),
            *("sslrootcert", "sslsni", "ssl_max_protocol_version", "ssl_min_protocol_version"),
        )
    },
}
_CHOICES = {
    "channel_binding": ("disable", "prefer", "require"),
    "sslmode": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
}
# These change neither what is stored nor how safely it travels.
_IGNORED = (
    *("client_encoding", "gssdelegation", "load_balance_hosts", "sslcompression"),
    *("max_protocol_version", "min_protocol_version"),
)
# asyncpg can give none of these safeguards, so only the values that ask for nothing will do.
_UNAVAILABLE = {
    "gssencmode": ("disable", "prefer"),
    "require_auth": (),
    "requirepeer": (),
    "sslcertmode": ("allow",),
    "sslcrldir": (),
    "sslsni": ("1",),
}
# As in libpq, one that the system lacks has no effect.
_TCP_OPTIONS = {
    "keepalives_idle": "TCP_KEEPIDLE" if hasattr(socket, "TCP_KEEPIDLE") else "TCP_KEEPALIVE",
    "keepalives_interval": "TCP_KEEPINTVL",
    "keepalives_count": "TCP_KEEPCNT",
    "tcp_user_timeout": "TCP_USER_TIMEOUT",
}


class PostgresUrl:
    def __init__(self, url: str) -> None:
        """Raises ValueError if it is no URL. No refusal quotes a value, which may be a password."""
        parts = urlsplit(url)
        if "@" in parts.path + parts.fragment:
            raise ValueError("a password holds a sign that must be escaped")
        login, _, hosts = parts.netloc.rpartition("@")
        user, _, password = map(unquote, login.partition(":"))
        self.place = f"postgresql://{hosts}{parts.path}"
        own = {name: value for name, value in (("user", user), ("password", password)) if value}
        own |= parse_qsl(parts.query, keep_blank_values=True, strict_parsing=bool(parts.query))
        service = self._service(own.pop("service", os.environ.get("PGSERVICE")))
        if re.search(r":\d+$", hosts):
            service.pop("port", None)
        given = {name: os.environ.get(variable, "") for name, variable in _VARIABLES.items()}
        given |= service | own
        # What is left in here at the end is asyncpg's to read.
        self._rest = {name: value for name, value in given.items() if value}
        self._check_values()
        fallback = self._rest.pop("fallback_application_name", "veldheer")
        self._rest.setdefault("application_name", fallback)
        seconds = self._take_number("connect_timeout")
        # None if the URL leaves it to us. Its 0 means without end.
        self.connect_seconds = None if seconds is None else seconds or math.inf
        self._keeps_alive = self._take_number("keepalives") != 0
        self._tcp_options = {call: self._take_number(name) for name, call in _TCP_OPTIONS.items()}
        self._settle_tls()
        self._where: dict[str, Any] = {}
        if ports := self._rest.pop("port", None):
            self._where["port"] = [int(port) for port in ports.split(",")]
        if addresses := self._rest.pop("hostaddr", None):
            self._where = {"host": addresses.split(","), "port": parts.port} | self._where

    async def connect(self, seconds: float) -> Any:
        try:
            connection = await asyncpg.connect(
                f"{self.place}?{urlencode(self._rest)}",
                ssl=self._system_tls() if self._trusts_system else None,
                timeout=seconds,
                **self._where,
            )
        except ssl.SSLCertVerificationError as error:
            cause = Message(
                "the server's certificate is not trusted ({reason}); "
                "sslrootcert names the file of the authority that signed it",
                reason=error.verify_message,
            )
            raise StorageError(cause) from None
        except asyncpg.ClientConfigurationError:
            raise
        except (ValueError, OverflowError, KeyError):
            # Python's own words may quote any part of the URL.
            raise StorageError(Message("the database's URL cannot be read")) from None
        # asyncpg has no public way to its socket.
        line = connection._transport.get_extra_info("socket")
        try:
            self._tune(line)
        except OSError:
            connection.terminate()
            raise
        return connection

    def _service(self, name: str | None) -> dict[str, str]:
        """The parameters that a service file keeps under this name."""
        if not name:
            return {}
        services = configparser.ConfigParser(interpolation=None)
        with suppress(configparser.Error, KeyError):
            services.read(os.environ.get("PGSERVICEFILE") or Path.home() / ".pg_service.conf")
            return dict(services[name])
        raise self._refusal("service", Message("it is missing"))

    def _check_values(self) -> None:
        for name, choices in _CHOICES.items():
            if self._rest.get(name, choices[0]) not in choices:
                raise self._refusal(name, Message("one of {choices}", choices=", ".join(choices)))
        for name, harmless in _UNAVAILABLE.items():
            if self._rest.pop(name, None) not in (None, *harmless):
                cause = Message("Veldheer cannot give this safeguard; use sslmode=verify-full")
                raise self._refusal(name, cause)
        for name in _IGNORED:
            self._rest.pop(name, None)

    def _take_number(self, name: str) -> int | None:
        text = self._rest.pop(name, None)
        if text is not None and not (text.isdecimal() and int(text) < 2**31):
            raise self._refusal(name, Message("it must be a whole number"))
        return None if text is None else int(text)

    def _settle_tls(self) -> None:
        """Channel binding keeps out a server in between. asyncpg has none, so the certificate must
        do that: it is checked in full, and against the system's authorities unless one is named.
        """
        if {self._rest.pop("ssl", None), self._rest.pop("requiressl", None)} & {"true", "1"}:
            self._rest.setdefault("sslmode", "require")
        needs_binding = self._rest.pop("channel_binding", None) == "require"
        if needs_binding and not Path.home().joinpath(".postgresql", "root.crt").exists():
            self._rest.setdefault("sslrootcert", "system")
        self._trusts_system = self._rest.get("sslrootcert") == "system"
        if needs_binding or self._trusts_system:
            if self._rest.get("sslmode") == "disable":
                name = "channel_binding" if needs_binding else "sslrootcert"
                raise self._refusal(name, Message("it needs TLS, which sslmode turns off"))
            self._rest["sslmode"] = "verify-full"

    def _system_tls(self) -> ssl.SSLContext:
        """Given a context, asyncpg reads none of the URL's parameters for TLS."""
        context, given = ssl.create_default_context(), self._rest
        context.set_alpn_protocols(["postgresql"])
        if "sslcert" in given:
            password = given.get("sslpassword", "")
            context.load_cert_chain(given["sslcert"], given.get("sslkey"), lambda: password)
        if "sslcrl" in given:
            context.load_verify_locations(given["sslcrl"])
            context.verify_flags |= ssl.VERIFY_CRL_CHECK_CHAIN
        if lowest := given.get("ssl_min_protocol_version"):
            context.minimum_version = ssl.TLSVersion[lowest.replace(".", "_")]
        if highest := given.get("ssl_max_protocol_version"):
            context.maximum_version = ssl.TLSVersion[highest.replace(".", "_")]
        return context

    def _tune(self, line: socket.socket) -> None:
        if line.family in (socket.AF_INET, socket.AF_INET6):
            line.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, self._keeps_alive)
            for option, value in self._tcp_options.items():
                if value and hasattr(socket, option):
                    line.setsockopt(socket.IPPROTO_TCP, getattr(socket, option), value)

    def _refusal(self, name: str, reason: Message) -> StorageError:
        cause = Message("{field} is not right: {reason}", field=name, reason=reason)
        return StorageError(Message("{place}: {cause}", place=self.place, cause=cause))
