"""A network between a browser and the test's own server, on loopback, that can be cut."""

import select
import socket
import socketserver
import threading
from contextlib import suppress


class Relay(socketserver.ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 64

    def __init__(self, port):
        super().__init__(("127.0.0.1", 0), _Line)
        self.target = ("127.0.0.1", port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.lines = set()
        self.is_cut = False
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def cut(self):
        """Ends every connection without a goodbye, and takes no new ones."""
        self.is_cut = True
        for line in self.lines.copy():
            with suppress(OSError):
                line.shutdown(socket.SHUT_RDWR)

    def mend(self):
        self.is_cut = False

    def __exit__(self, *_):
        self.cut()
        self.shutdown()
        self.server_close()


class _Line(socketserver.BaseRequestHandler):
    def handle(self):
        relay, near = self.server, self.request
        relay.lines.add(near)
        with suppress(OSError), socket.create_connection(relay.target) as far:
            while not relay.is_cut:
                source = select.select([near, far], [], [])[0][0]
                if not (data := source.recv(65536)):
                    break
                (far if source is near else near).sendall(data)
        relay.lines.discard(near)
