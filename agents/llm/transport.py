"""One request over the openai client, and its response as it came."""

import atexit
import json
import logging
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from functools import cache
from typing import Any

import httpx2
import openai

from .address import Address
from .errors import Transient
from .responses import Response

CONNECT_TIMEOUT = 15
MAX_BODY = 4_000_000
"""Bytes. The longest thinking of today's models is a fifth of this."""
_ssl_context = cache(httpx2.create_ssl_context)


class Transport:
    """Each request in flight has a client to itself, since a shared pool scans every connection each time."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._idle: list[_Connection] = []
        if address.query:
            logging.getLogger("httpx2").addFilter(self._scrub)  # it logs each request's URL

    def post(self, request: dict[str, Any], timeout: float) -> Response:
        """The client's own timeout is for each read, so a server that drips would never run into it."""
        try:
            connection = self._idle.pop()
        except IndexError:
            connection = _Connection(self.address)
        answer: Future[Response | str] = Future()

        def exchange() -> None:
            try:
                response = connection.post(json.dumps(request).encode(), timeout)
            except BaseException as error:
                answer.set_exception(error)
            else:
                self._idle.append(connection)
                answer.set_result(response)

        threading.Thread(target=exchange, daemon=True).start()
        try:
            response = answer.result(timeout)
        except TimeoutError:
            response = ""
        if isinstance(response, str):
            raise Transient(response or f"no answer in {timeout:g} s")
        return response

    def _scrub(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.address.scrub(record.getMessage()), ()
        return True


class _Connection:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._deadline, self._too_long = 0.0, False
        # The client takes these two from the environment, and they name an account at OpenAI.
        private = (
            {} if address.is_openai else dict.fromkeys(("OpenAI-Organization", "OpenAI-Project"), openai.omit)
        )
        headers: Any = address.headers | private | {"Accept-Encoding": "identity"}
        self._client = openai.OpenAI(
            api_key=address.key or "none",  # a local server needs no key, but the client does
            base_url=address.url,
            default_headers=headers,
            default_query=dict(address.query),
            max_retries=0,
            http_client=openai.DefaultHttpxClient(
                verify=_ssl_context(), event_hooks={"response": [self._bound]}
            ),
        )
        atexit.register(self._client.close)

    def post(self, body: bytes, timeout: float) -> Response | str:
        """The response, or why there is none. The client's errors can hold the key, so none leaves here."""
        self._deadline, self._too_long = time.monotonic() + timeout, False
        limit = openai.Timeout(timeout, connect=min(timeout, CONNECT_TIMEOUT))
        try:
            # `chat.completions.create` walks every message for types, and trusts any HTTP 200.
            response = self._client.post(
                "/chat/completions", content=body, cast_to=httpx2.Response, options={"timeout": limit}
            )
        except openai.APIStatusError as error:
            response = error.response
        except (openai.APITimeoutError, httpx2.TimeoutException):
            return ""
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            return f"no connection ({self.address.scrub(str(error.__cause__ or error), shortest=4)})"
        too_long = self._too_long or len(response.content) > MAX_BODY
        return Response(response.status_code, response.headers, response.text[:MAX_BODY], too_long)

    def _bound(self, response: httpx2.Response) -> None:
        """Stop reading the body at the deadline, or once it is too long."""
        stream, connection = response.stream, self
        assert isinstance(stream, httpx2.SyncByteStream)

        class Bounded(httpx2.SyncByteStream):
            def __iter__(self) -> Iterator[bytes]:
                return connection._read(stream)

            def close(self) -> None:
                stream.close()

        response.stream = Bounded()

    def _read(self, stream: httpx2.SyncByteStream) -> Iterator[bytes]:
        size = 0
        for chunk in stream:
            if time.monotonic() > self._deadline:
                raise httpx2.ReadTimeout("the body drips")
            yield chunk
            if (size := size + len(chunk)) > MAX_BODY:
                self._too_long = True
                return
