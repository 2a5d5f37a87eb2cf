"""One request over the openai client, and its response as it came."""

import json
import logging
from functools import cache
from typing import Any

import httpx2
import openai

from .address import Address
from .errors import Transient
from .responses import Response

CONNECT_TIMEOUT = 15
_ssl_context = cache(httpx2.create_ssl_context)


class Link:
    """Each request in flight has a client to itself, since a shared pool scans every connection each time."""

    def __init__(self, address: Address) -> None:
        self.address = address
        self._idle: list[openai.OpenAI] = []
        if address.query:
            logging.getLogger("httpx2").addFilter(self._scrub)  # it logs each request's URL

    def post(self, request: dict[str, Any], timeout: float) -> Response:
        """The client's own errors can hold the key, so none leaves here, not even as a context."""
        limit = openai.Timeout(timeout, connect=min(timeout, CONNECT_TIMEOUT))
        client, body = self._take(), json.dumps(request).encode()
        response: httpx2.Response | str
        try:
            # `chat.completions.create` walks every message for types, and trusts any HTTP 200.
            response = client.post(
                "/chat/completions", content=body, cast_to=httpx2.Response, options={"timeout": limit}
            )
        except openai.APIStatusError as error:
            response = error.response
        except openai.APITimeoutError:
            response = f"no answer in {timeout:g} s"
        except (openai.APIConnectionError, httpx2.HTTPError) as error:
            response = f"no connection ({self.address.scrub(str(error.__cause__ or error), shortest=4)})"
        self._idle.append(client)
        if isinstance(response, str):
            raise Transient(response)
        return Response(response.status_code, response.headers, response.text)

    def _take(self) -> openai.OpenAI:
        try:
            return self._idle.pop()
        except IndexError:
            return openai.OpenAI(
                api_key=self.address.key or "none",  # a local server needs no key, but the client does
                base_url=self.address.url,
                default_headers=self.address.headers,
                default_query=dict(self.address.query),
                max_retries=0,
                http_client=openai.DefaultHttpxClient(verify=_ssl_context()),
            )

    def _scrub(self, record: logging.LogRecord) -> bool:
        record.msg, record.args = self.address.scrub(record.getMessage()), ()
        return True
