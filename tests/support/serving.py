"""`mafiazoo serve` as a process on loopback, and a plain client of it."""

import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.client import HTTPConnection
from pathlib import Path

from websockets.sync.client import connect

from mafiazoo.rules.text.files import write_file


class Served:
    """Use it in a `with` block. `log` gathers all that the server has printed.

    With a `date`, in seconds since 1970, the server's date and time stand there until `set_date`.
    """

    def __init__(self, folder, *arguments, port=0, date=None):
        self.folder, self.arguments, self.port, self.log = folder, arguments, port, ""
        self.program = ["-m", "mafiazoo.app"]
        if date:
            self.program = ["-P", Path(__file__).with_name("dated_server.py"), folder / "date"]
            self.set_date(date)

    def set_date(self, date):
        write_file(self.folder / "date", str(date))

    def __enter__(self):
        command = ["serve", "--port", self.port, "--out", self.folder, *self.arguments]
        self.process = subprocess.Popen(
            [sys.executable, *map(str, self.program + command)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            env=os.environ | {"OPENAI_BASE_URL": "http://127.0.0.1:9/v1"},
        )
        greeting = self.process.stdout.readline()
        found = re.fullmatch(r"Lobby: +((https?://[\w.]+:(\d+))/#(.+))\n", greeting)
        assert found, greeting + self.process.communicate(timeout=30)[0]
        self.lobby, self.url, self.key = found[1], found[2], found[4]
        self.port = self.port or int(found[3])
        self._reader = threading.Thread(target=self._read_log, daemon=True)
        self._reader.start()
        return self

    def _read_log(self):
        for line in self.process.stdout:
            self.log += line

    def __exit__(self, *_):
        """Killed, so that nothing can depend on a tidy shutdown."""
        self.process.kill()
        with self.process:
            self._reader.join()

    def restart(self, date=None):
        self.__exit__()
        if date:
            self.set_date(date)
        self.__enter__()

    def request(self, path, body=None, **headers):
        """The status and the text. With a body, it is a POST."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=60)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        headers = {"authorization": f"Bearer {self.key}"} | headers
        try:
            connection.request("GET" if body is None else "POST", path, data, headers)
            response = connection.getresponse()
            return response.status, response.read().decode()
        finally:
            connection.close()

    def create(self, **setup):
        """A new table's id and its host's token.

        Its deal depends on how many tables came before. To play on a shared server, `take_over` a party.
        """
        status, text = self.request("/api/tables", setup)
        assert status == 200, text
        return tuple(json.loads(text).values())

    def take_over(self, party):
        """Go on with a table that has been played so far without a server. Returns its path."""
        for part in ("games", "tables"):
            shutil.copytree(party.folder / part, self.folder / part, dirs_exist_ok=True)
        return f"/t/{party.table.saved.id}"

    def socket(self, table, **options):
        return connect(f"ws://127.0.0.1:{self.port}/t/{table}/socket", proxy=None, open_timeout=60, **options)


def seeded(folder):
    """The arguments that fix a server's deals."""
    (folder / "table.yaml").write_text("seed: 3\n", encoding="utf-8")
    return "--config", folder / "table.yaml"
