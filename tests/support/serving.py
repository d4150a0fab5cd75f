"""The server as a user starts it, on a free port of this machine."""

import os
import re
import socket
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from urllib.request import url2pathname

from support.forking import CAN_FORK, ForkedCommand, keep_priority, let_browsers_keep_files


def reserve_port():
    """A port for a server that stops and starts again, and the socket that keeps others off it."""
    keeper = socket.socket()
    keeper.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    keeper.bind(("127.0.0.1", 0))
    port = keeper.getsockname()[1]
    if sys.platform != "linux":  # Only there can a server listen beside it.
        keeper.close()
    return port, keeper


class Server:
    """Where it can, it is forked from a process that has done the imports, which take a second.

    One that is `fresh` is a whole new Python. That is for a test of its memory or its way of
    exiting, or of what it reads during its imports.

    A forked one that is not nice prints and searches at the priority of the tests, which
    wait for it. One that is cached lets a browser keep the static files without asking again.
    """

    def __init__(self, database, *options, fresh=False, is_nice=True, is_cached=False):
        arguments = ["serve", "--db", database, "--no-browser", *(options or ("--port", "0"))]
        environment = os.environ | {"LANGUAGE": "en"}
        if fresh or not CAN_FORK:
            command = [sys.executable, "-m", "veldheer", *arguments]
            self.process = subprocess.Popen(
                command, stdout=subprocess.PIPE, text=True, env=environment
            )
        else:
            preparations = [keep_priority] * (not is_nice) + [let_browsers_keep_files] * is_cached
            self.process = ForkedCommand(arguments, environment, preparations)
        for line in self.process.stdout:
            if found := re.search(r"http://127\.0\.0\.1:\d+", line):
                self.url = found[0]
                return
        self.process.stdout.close()
        self.process.wait()
        raise AssertionError("the server did not start")

    @cached_property
    def opening_file(self):
        """The page that lets a browser in as the server's owner, if the output names it."""
        for line in self.process.stdout:
            if found := re.search(r"file://(\S+)", line):
                return Path(url2pathname(found[1]))
        return None

    def owner_key(self):
        return re.search(r"#owner=(\w+)", self.opening_file.read_text(encoding="utf-8"))[1]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(timeout=60)
        finally:
            self.process.kill()
            self.process.wait()
            # A server that was killed has left it behind.
            if not self.process.stdout.closed and self.opening_file:
                self.opening_file.unlink(missing_ok=True)
            self.process.stdout.close()
