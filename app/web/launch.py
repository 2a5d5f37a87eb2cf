"""Starting the server: its socket, its address and its key."""

import logging
import os
import socket
from collections.abc import Iterator
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import quote, urlsplit

import ifaddr
import uvicorn
from filelock import FileLock, Timeout

from ...rules import SetupError
from .config import Config
from .guards import MAX_MESSAGE
from .registry import TableRegistry
from .saved import new_token
from .server import create_app

MIN_KEY = 16
PING_SECONDS = 10
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "tun", "utun")


def serve(folder: Path, config: Config, host: str, port: int, url: str = "") -> None:
    key = os.environ.get("MAFIAZOO_KEY") or new_token()
    if len(key) < MIN_KEY or not (key.isascii() and key.isprintable()):
        raise SetupError(f"MAFIAZOO_KEY needs at least {MIN_KEY} printable ASCII characters")
    url = url and _read_url(url)
    with _listen(host, port) as listener:
        tables = TableRegistry(folder, config)
        try:
            lock = FileLock(tables.states / ".lock").acquire(timeout=0)
        except Timeout:
            raise SetupError(f"another server is using {folder}; give this one its own --out") from None
        bound, port = listener.getsockname()[:2]
        url = url or guest_url(bound, port)
        print(f"Lobby:   {url}/#{quote(key)}\nKey:     {key}\nRecords: {tables.games}", flush=True)
        if ip_address(bound).is_loopback and urlsplit(url).hostname == bound:
            print(
                "Only this computer can connect. For phones on your network, add --host 0.0.0.0", flush=True
            )
        logging.basicConfig(format="%(asctime)s %(message)s")
        settings = uvicorn.Config(
            create_app(tables, key, url),
            log_level="warning",
            access_log=False,
            ws_max_size=2 * MAX_MESSAGE,
            # Compressed, a message's size would depend on what came before it.
            ws_per_message_deflate=False,
            ws_ping_interval=PING_SECONDS,
            ws_ping_timeout=PING_SECONDS,
            timeout_graceful_shutdown=2,
        )
        with lock, suppress(KeyboardInterrupt):
            uvicorn.Server(settings).run([listener])


def guest_url(bound: str, port: int) -> str:
    """The address for links. On all interfaces, that is one which other machines can reach."""
    if ip_address(bound).is_unspecified:
        own = map(ip_address, _own_addresses())
        bound = next((str(found) for found in own if not (found.is_loopback or found.is_link_local)), "")
        if not bound:
            print("This machine's address is unknown, so links will not reach it. Give it with --url.")
            bound = "127.0.0.1"
    return f"http://{f'[{bound}]' if ':' in bound else bound}:{port}"


def _own_addresses() -> Iterator[str]:
    """Those of this machine's name, which on Debian is a loopback address, then those of its interfaces."""
    with suppress(OSError):
        yield from socket.gethostbyname_ex(socket.gethostname())[2]
    for adapter in sorted(ifaddr.get_adapters(), key=lambda adapter: adapter.name.startswith(_VIRTUAL)):
        yield from (address.ip for address in adapter.ips if isinstance(address.ip, str))


def _read_url(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url.rstrip("/"))
        if parts.scheme in ("http", "https") and parts.hostname and not any(parts[2:]):
            return parts.geturl()
    raise SetupError(f"--url takes an address without a path, such as https://mafia.example, not {url!r}")


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        reason = str(error.strerror).partition(" (")[0]
        raise SetupError(f"cannot listen on {host}, port {port}: {reason}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
