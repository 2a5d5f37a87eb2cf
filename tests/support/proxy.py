"""A TCP proxy on loopback that can stall or cut its connections, and can speak TLS to its clients."""

import selectors
import socket
import threading
from contextlib import suppress


class Proxy:
    """Use it in a `with` block. It forwards to the loopback port `target`, which may be set later."""

    def __init__(self, target=0, tls=None):
        self.target, self.tls = target, tls
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self._flowing, self._down, self._sockets = threading.Event(), False, []
        self._flowing.set()

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        self._flowing.set()
        _close(self._listener)

    def stall(self):
        """Connections stay open, and what is sent on them is held."""
        self._flowing.clear()

    def cut(self):
        """Connections are closed, and so is each new one."""
        self._down = True
        while self._sockets:
            _close(self._sockets.pop())

    def mend(self):
        self._down = False
        self._flowing.set()

    def _accept(self):
        with suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                threading.Thread(target=self._serve, args=(client,), daemon=True).start()

    def _serve(self, client):
        with (
            suppress(OSError, ValueError),
            client,
            socket.create_connection(("127.0.0.1", self.target)) as server,
        ):
            near = self.tls.wrap_socket(client, server_side=True) if self.tls else client
            self._sockets += [near, server]
            with near, selectors.DefaultSelector() as selector:
                selector.register(near, selectors.EVENT_READ, server)
                selector.register(server, selectors.EVENT_READ, near)
                while not self._down:
                    for key, _ in selector.select(0.2):
                        data = key.fileobj.recv(1 << 16)
                        self._flowing.wait()
                        if not data:
                            return
                        key.data.sendall(data)


def _close(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)
    connection.close()
