"""The server as a user starts it, on a free port of this machine."""

import os
import re
import socket
import subprocess
import sys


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
    def __init__(self, database, *options):
        command = [sys.executable, "-m", "veldheer", "serve", "--db", str(database), "--no-browser"]
        self.process = subprocess.Popen(
            [*command, *(options or ("--port", "0"))],
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | {"LANGUAGE": "en"},
        )
        for line in self.process.stdout:
            if found := re.search(r"http://127\.0\.0\.1:\d+", line):
                self.url = found[0]
                return
        self.process.communicate()
        raise AssertionError("the server did not start")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(timeout=60)
        finally:
            self.process.kill()
            self.process.wait()
            self.process.stdout.close()
