"""An OpenAI-compatible server on loopback that plays legal moves and fails as real servers do.

A reply depends on the request's messages alone, and so does whether it is a bad one. Transport failures
also depend on how often those messages have been sent, so asking again gets past them.

As a process: `python tests/support/model_server.py --latency 0.2` prints its URL. GET gives the counts.
"""

import argparse
import json
import re
import threading
import time
from collections import Counter
from contextlib import suppress
from hashlib import blake2b
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random


def _error(message, **more):
    return {"error": {"message": message, **more}}


TRANSPORT = {
    "rate_limit": (429, _error("Rate limit reached.", code="rate_limit_exceeded")),
    "server_error": (500, _error("Internal error for the key {key}.")),
    "list_error": (503, [_error("The model is overloaded.", code=503)]),
    "bad_gateway": (502, "<html><h1>502 Bad Gateway</h1></html>"),
    "error_in_200": (200, _error("Provider returned an error.", code=502)),
    "no_choices": (200, {"choices": []}),
    "no_message": (200, {"choices": [{"index": 0, "finish_reason": "stop"}]}),
    "html": (200, "<html><body>Please wait...</body></html>"),
    "cut_off_body": (200, '{"choices": [{"message": {"content": "'),
    "hang_up": (0, ""),
}
"""No reply is sold. The seat asks again, and no fault is counted."""
BAD = ("null_content", "empty", "prose", "cut_off_reply", "all_thinking", "illegal", "wrong_shape", "refusal")
"""A reply is sold that cannot be used."""
ODD = (
    "list_content", "no_usage", "fenced", "think_tags", "reasoning", "reasoning_content", "overflow",
)  # fmt: skip
"""The seat takes these in its stride. An overflow comes only while there is something to trim."""
FATAL = {
    "wrong_key": (401, _error("Incorrect API key provided: {key}.", code="invalid_api_key")),
    "unknown_model": (404, _error("The model `x` does not exist for {key}.", code="model_not_found")),
    "no_quota": (429, _error("You exceeded your current quota.", code="insufficient_quota")),
    "no_credit": (402, _error("Payment required.", code=402)),
}
"""Only ever scripted."""
WAYS = (*TRANSPORT, *BAD, *ODD)
OVERFLOW = 400, _error("The request exceeds the available context size.", type="exceed_context_size_error")
REASK = "That reply could not be used"
SAYINGS = ("I have my doubts.", "Let us hear the others first.", "That vote was odd.", "Trust me today.")


class ModelServer:
    """Use it in a `with` block.

    | argument | meaning |
    | --- | --- |
    | `latency` | seconds before each response |
    | `failing`, `ways` | the share of requests that go wrong, and how they may |
    | `script` | the first responses: a way, `ok`, `slow`, `{"content": ...}` or `(status, body, headers)` |
    | `rejects` | parameters, `json_schema`, `json_object` or `system`, each refused with a 400 |
    | `context`, `truncates` | the tokens that fit, and whether more are cut silently rather than refused |
    | `key` | the only key that is taken |
    | `gathers` | answer nothing until so many requests are in flight at once |
    | `keep` | keep every request in `requests` |
    """

    def __init__(
        self, *, latency=0.0, failing=0.0, ways=WAYS, script=(), rejects=(), context=None, truncates=False,
        key=None, gathers=0, keep=False, seed=0, port=0,
    ):  # fmt: skip
        self.latency, self.failing, self.ways, self.script = latency, failing, tuple(ways), list(script)
        self.rejects, self.context, self.truncates = rejects, context, truncates
        self.key, self.gathers, self.keep, self.seed = key, gathers, keep, seed
        self.counts = Counter()
        """Each way by name, and `requests`, `transport_failures`, `rejected`, `replies` (sold), `repeats`
        (sold twice), `bad_replies`, `faults` (bad replies to a re-ask), `probes` and the tokens."""
        self.requests, self.authorizations = [], set()
        self.in_flight = self.peak = 0
        self._sent, self._sold = Counter(), set()
        self._lock = threading.Condition()
        self._http = _Http(("127.0.0.1", port), _Handler)
        self._http.model = self
        # Seats remember what a URL rejected, and a later server may get the same port.
        self.url = f"http://127.0.0.1:{self._http.server_port}/{time.monotonic_ns() if not port else 0}/v1"

    def spec(self, model="mock"):
        return f"llm:{model}@{self.url}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.closed = True
        self._http.shutdown()
        self._http.server_close()

    def answer(self, request, authorization):
        with self._lock:
            self.in_flight += 1
            self.peak = max(self.peak, self.in_flight)
            self.counts["requests"] += 1
            self.authorizations.add(authorization)
            self.requests += [request] * self.keep
            slow = self.script[:1] == ["slow"]
            status, body, *headers = self._respond(request, authorization)
            self._lock.notify_all()
            self._lock.wait_for(lambda: self.peak >= self.gathers, timeout=60)
        time.sleep(self.latency + slow)
        with self._lock:
            self.in_flight -= 1
        text = body if isinstance(body, str) else json.dumps(body)
        return status, text.replace("{key}", authorization.removeprefix("Bearer ")), dict(*headers)

    def _respond(self, request, authorization):
        if self.key and authorization != f"Bearer {self.key}":
            return FATAL["wrong_key"]
        if refusal := self._refusal(request):
            self.counts["rejected"] += 1
            return refusal
        messages = request["messages"]
        digest = blake2b(json.dumps([self.seed, request["model"], messages]).encode(), digest_size=8).digest()
        way = self.script.pop(0) if self.script else self._draw(digest, messages)
        if isinstance(way, tuple):
            return way
        if isinstance(way, dict):
            return 200, {"choices": [{"message": way, "finish_reason": "stop"}]}
        self.counts[way] += 1
        if way in TRANSPORT:
            self.counts["transport_failures"] += 1
            return *TRANSPORT[way], {"retry-after-ms": "1"}
        if way in FATAL or way == "overflow":
            return FATAL.get(way, OVERFLOW)
        # Seats of two games can be in one position, but they send different seeds.
        return 200, self._sell(request, way, Random(digest), (digest, request.get("seed")))

    def _refusal(self, request):
        sent = {*request, request.get("response_format", {}).get("type"), request["messages"][0]["role"]}
        for name in self.rejects:
            if name in sent:
                return 400, _error(f"Unsupported: '{name}' is not supported with this model.")
        if '"enum": []' in json.dumps(request.get("response_format")):
            return 500, _error("Failed to parse grammar.")
        if self.context and not self.truncates and count_tokens(request["messages"]) > self.context:
            return OVERFLOW
        return None

    def _draw(self, digest, messages):
        """A way, such that `failing` of all requests get one."""
        if not self.failing:
            return "ok"
        self._sent[digest] += 1
        transport = [way for way in self.ways if way in TRANSPORT]
        others = [way for way in self.ways if way not in TRANSPORT]
        share = self.failing * len(transport) / len(self.ways)
        rng = Random(f"{digest}/{self._sent[digest]}")
        if rng.random() < share:
            return rng.choice(transport)
        rng = Random(f"{digest}")
        way = rng.choice(others) if rng.random() * (1 - share) < self.failing - share else "ok"
        trimmable = len(messages) > 4 and not messages[-1]["content"].startswith(REASK)
        return "ok" if way == "overflow" and not trimmable else way

    def _sell(self, request, way, rng, sale):
        messages = request["messages"]
        reply = play(messages, rng)
        message, finish = _dress(reply, way)
        usage = {
            "prompt_tokens": min(count_tokens(messages), self.context or 10**9),
            "completion_tokens": len(json.dumps(message)) // 4,
        }
        bad, reask = way in BAD, messages[-1]["content"].startswith(REASK)
        self.counts.update(replies=1, repeats=sale in self._sold, bad_replies=bad, faults=bad and reask)
        self.counts.update(usage, probes="percent" in reply)
        self._sold.add(sale)
        choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
        return {
            "object": "chat.completion",
            "choices": [choice],
            "usage": None if way == "no_usage" else usage,
        }


def play(messages, rng):
    """A legal answer to the latest question, from its words alone as a model has them."""
    asked = [m["content"] for m in messages if m["role"] == "user" and not m["content"].startswith(REASK)]
    question = asked[-1].rpartition("\n\n")[2]
    reply = {"reasoning": f"thought-{rng.getrandbits(48):x}"}
    if survey := re.search(r"^Players: (.*)$", question, re.M):
        return reply | {"percent": {_unescape(name): rng.randrange(101) for name in survey[1].split(", ")}}
    options = re.findall(r"^- `(.*?)`( \(spoken\))?(?: where (.*))?$", question, re.M)
    form, spoken, choices = rng.choice([option for option in options if option[0] != "pass"] * 3 + options)
    reply |= {"notebook": f"note-{rng.getrandbits(48):x}", "move": _unescape(_fill(form, choices, rng))}
    if spoken and '"acts"' in question:
        alive = re.search(r"^Alive: (.*?)\.(?: [A-Z]\w+: |$)", question, re.M)[1].split(", ")
        reply["acts"] = [f"defend {_unescape(rng.choice(alive))}"]
    if spoken and '"text"' in question:
        reply["text"] = rng.choice(SAYINGS)
    return reply


def _fill(form, choices, rng):
    if choices.startswith("the move is one of"):
        return rng.choice(re.findall("`(.*?)`", choices))
    verb, *labels = form.split()
    parts = [part.split(" = ") for part in choices.split("; ") if " = " in part]
    among = {label: words.split(", ") for who, words in parts for label in who.split(", ")}
    while True:
        args = [rng.choice(among[label]) for label in labels]
        move = " ".join([verb, *args])
        if f"`{move}`" not in choices and not ("all different" in choices and len(set(args)) < len(args)):
            return move


def _unescape(text):
    return text.replace("\\u003c", "<").replace("\\u005b", "[")


def _dress(reply, way):
    text = json.dumps(reply)
    contents = {
        "null_content": None,
        "empty": "",
        "prose": "I would rather wait and see what the others do.",
        "cut_off_reply": text[:30],
        "all_thinking": "<think>Let me go through the players one by one",
        "illegal": json.dumps({"move": "vote Nobody", "percent": {}}),
        "wrong_shape": json.dumps({"move": ["pass"], "percent": 50}),
        "refusal": None,
        "list_content": [{"type": "text", "text": text[:9]}, {"type": "text", "text": text[9:]}],
        "fenced": f"Here is my answer:\n```json\n{text}\n```",
        "think_tags": f'<think>hidden-thought {{"move": "forfeit"}}</think>\n{text}',
    }
    message = {"content": contents.get(way, text)}
    if way in ("reasoning", "reasoning_content", "refusal"):
        message[way] = "I cannot help with that." if way == "refusal" else "hidden-thought"
    return message, "length" if way in ("cut_off_reply", "all_thinking") else "stop"


def count_tokens(messages):
    return sum(len(message["content"]) for message in messages) // 4


class _Http(ThreadingHTTPServer):
    request_queue_size = 512
    closed = False

    def handle_error(self, request, client_address):
        """A client that is killed or times out is no error of the server's."""
        with suppress(ConnectionError):
            raise


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    wbufsize = -1

    def do_POST(self):
        length = int(self.headers["content-length"])
        body = self.rfile.read(length)
        assert self.headers["content-type"] == "application/json"
        if self.server.closed or len(body) < length:
            self._send(0, "", {})
        else:
            self._send(*self.server.model.answer(json.loads(body), self.headers.get("authorization", "")))

    def do_GET(self):
        self._send(200, json.dumps({**self.server.model.counts, "peak": self.server.model.peak}), {})

    def _send(self, status, text, headers):
        if not status:
            self.close_connection = True
            return
        body = text.encode()
        kind = "text/html" if text.startswith("<") else "application/json"
        self.send_response(status)
        for name, value in {"content-type": kind, "content-length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    for option, kind in {"latency": float, "failing": float, "seed": int, "port": int}.items():
        parser.add_argument(f"--{option}", type=kind, default=0)
    with ModelServer(**vars(parser.parse_args())) as server, suppress(KeyboardInterrupt):
        print(server.url, flush=True)
        threading.Event().wait()
