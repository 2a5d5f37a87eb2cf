"""A provider's error is never taken for another, nor for the model's fault."""

import json
import socket
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from mafiazoo.agents import Journal, Unavailable, make_agent
from mafiazoo.agents.llm import ModelError, chats
from mafiazoo.agents.llm.address import Address
from mafiazoo.agents.llm.errors import Crowded, Overflow, Rejected, Transient
from mafiazoo.agents.llm.responses import Response, read_response
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Game, Move
from support import model_server
from support.model_seats import model, says, sheriff_at_night, text_of
from support.model_server import ModelServer
from support.providers import Cacher, Mumbler, Ollama, Thinker

VIEW = sheriff_at_night()
ADDRESS = Address("http://127.0.0.1:9/v1", "OPENAI_API_KEY", "")


def error(status, message, **more):
    return status, {"error": {"message": message, **more}}


def ended(finish, **message):
    return 200, {"choices": [{"finish_reason": finish} | ({"message": message} if message else {})]}


MEANINGS = {
    ModelError: [
        error(401, "Key flagged."), error(403, "Your account is flagged by moderation."),
        error(404, "my-moderation-7b does not exist."), error(400, "Unknown model my-moderation-7b"),
        error(400, "Your organization has been flagged."), error(401, "Wrong context length."),
        error(402, "Fewer max_tokens, or more credit."), error(200, "No.", code="invalid_api_key"),
        error(400, "Your account was suspended under our content policy."),
        (200, {"base_resp": {"status_code": 1004, "status_msg": "invalid api key"}, "choices": None}),
    ],
    Transient: [
        error(503, "model not found: reloading"), error(502, "Upstream says: invalid api key"),
        error(500, "The moderation service is down."), error(504, "Context length service timed out."),
        error(500, "insufficient_quota check failed"), error(429, "Flagged for too many requests."),
        error(429, "Rate limit: 9000 input tokens per min exceeded."), error(408, "Invalid model state."),
        error(429, "You exceeded your current quota, check your billing.", code=429),
        error(200, "model not found: reloading", code=503), error(200, "Internal."), ended("stop"),
        ended("insufficient_system_resource", content='{"mo'), ended("network_error", content=""),
        ended("abort", content=None), ended("error", content='{"move": "pass"}'), ended("new", content=""),
        ended("interrupted", content='{"mo'), ended(None, content=None),
        (200, {"choices": [{"message": {}, "finish_reason": "stop", "native_finish_reason": "error"}]}),
        error(200, "Token limit per minute exceeded.", type="rate_limit_error"),
        error(200, "Moderation failed.", type="server_error"),
        error(400, "The moderation service timed out."),
    ],
    Crowded: [error(500, "Context size has been exceeded.")],
    Overflow: [
        (422, {"error": "Input validation error: `inputs` tokens + `max_new_tokens` must be <= 4096."}),
        (422, {"error": "Input validation error: `inputs` must have less than 1024 tokens. Given: 2000"}),
        error(429, "Request too large for m on tokens per min: Limit 6000, Requested 9000."), (413, "<html>"),
        error(400, "Please reduce the length of the messages."), error(400, "Too many tokens in the prompt."),
        error(400, "Range of input length should be [1, 6000]"), (400, "prompt is too long"),
        (400, {"object": "error", "message": "The decoder prompt is longer than the maximum model length."}),
        error(200, "Sorry.", code="context_length_exceeded"),
        error(400, "Prompt exceeds max length"), error(429, "The prompt is too long for this model."),
        error(400, "Total tokens of image and text exceed max message tokens."),
        (422, {"detail": [{"msg": "prompt has 9000 tokens, more than the limit of 8192"}]}),
    ],
    Rejected: [
        error(400, "my-moderation-7b does not take that."), error(400, "Unknown parameter: moderation"),
        error(400, "max_tokens is above the token limit of 8192"), error(500, "System role not supported"),
        error(404, "No endpoints found that support response_format."), error(500, "Failed to parse grammar"),
    ],
    "refused": [
        error(400, "Content Exists Risk"), error(400, "Blocked.", code="data_inspection_failed"),
        error(400, "Invalid prompt: it was flagged as violating our usage policy."),
        error(400, "Filtered.", innererror={"code": "ResponsibleAIPolicyViolation"}),
        error(200, "No.", code="content_filter"), ended("content_filter: PROHIBITED_CONTENT"),
        ended("SAFETY", content=""), ended("sensitive", content="{"),
        (200, {"choices": [], "promptFeedback": {"blockReason": "OTHER"}}),
        error(400, "Content violates usage guidelines."), error(400, "Blocked by our safety settings."),
        error(451, "Blocked.", type="censorship_blocked"), error(422, "input new_sensitive (1026)"),
        error(400, "A prompt in this context window was flagged.", code="content_filter"),
        (200, {"choices": [], "prompt_filter_results": [{"violence": {"filtered": True}}]}),
    ],
    "cut_off": [
        error(400, "Could not finish the message because max_tokens or model output limit was reached."),
        ended("length"), ended("MAX_TOKENS", content="{"), ended("model_length", content=""),
    ],
    "content": [
        error(400, "Failed.", code="json_validate_failed", failed_generation="check Bo"),
        ended("tool_calls", tool_calls=[{"function": {"arguments": "{}"}}]), ended("eos", content="pass"),
        ended("tool_calls", content="\n", tool_calls=[{"function": {"arguments": {"move": "pass"}}}]),
        ended("function_call", function_call={"arguments": "{}"}), ended("stop", content={"move": "pass"}),
        (201, "\ufeff" + json.dumps(ended("stop", content="pass")[1])),
    ],
}  # fmt: skip


@pytest.mark.parametrize("meaning", MEANINGS, ids=lambda meaning: getattr(meaning, "__name__", meaning))
def test_a_response_is_classified_by_its_status_first(meaning):
    for status, body in MEANINGS[meaning]:
        response = Response(status, {}, body if isinstance(body, str) else json.dumps(body))
        try:
            found = read_response(response, ADDRESS, "my-moderation-7b")
        except Exception as failure:
            assert type(failure) is meaning, body
        else:
            assert isinstance(meaning, str) and getattr(found, meaning), body


@pytest.mark.parametrize("message", ["Provider returned error", "Bad response_format.", "System error."])
def test_a_stray_400_changes_nothing(message):
    with ModelServer(script=[error(400, message)], keep=True) as server:
        calls = [act(server), act(server)]
    assert server.requests[0] == server.requests[1] == server.requests[2]
    assert [(call.stepped_down, call.transport_failures) for call in calls] == [(False, 1), (False, 0)]


def test_one_question_that_fails_under_a_schema_steps_down_alone_and_two_take_all_seats_along(caplog):
    fails = [*[error(400, "Bad request.")] * 3, "ok"]
    with ModelServer(script=[*fails, "ok", *fails, *fails]) as server:
        calls = [act(server) for _ in range(5)]
    assert [call.format for call in calls] == ["json", "schema", "json", "json", "json"]
    assert [call.transport_failures for call in calls] == [2, 0, 2, 2, 0]
    assert calls[-1].stepped_down and caplog.text.count("is now asked for json") == 1


@pytest.mark.parametrize(
    "failure", [error(400, "Provider returned error"), error(500, "No schema registry.")]
)
def test_a_passing_rejection_that_lasts_parks_the_game(failure):
    with ModelServer(script=[failure] * 9) as server, pytest.raises(Unavailable):
        act(server)


def act(server, **settings):
    """The last call of a new seat, whose move is no fault."""
    agent = model(server, **settings)
    assert not agent.act(VIEW).fault
    return agent.journal.calls[-1]


def caps(server):
    return [request.get("max_tokens") for request in server.requests]


@pytest.mark.parametrize(
    ("needs", "most", "sent"),
    [
        (5000, 10**9, [2048, 8192]),
        (50_000, 10**9, [2048, 8192, 32768, None]),
        (9000, 16384, [2048, 8192, 32768, 16384]),
    ],
)
def test_our_own_cap_costs_no_fault_and_no_reask_and_what_worked_is_remembered(needs, most, sent):
    with Thinker(needs, most) as server:
        agent = model(server, reasks=0, price_out=1)
        assert not agent.act(VIEW).fault
        act(server)
    assert caps(server) == [*sent, sent[-1]]
    assert all(request["messages"] == server.requests[0]["messages"] for request in server.requests)
    calls = agent.journal.calls
    assert not any(call.problem for call in calls) and all(call.cost for call in calls)
    assert [chat.calls for chat in chats(VIEW, calls)] == [calls[-1:]]


def test_a_resumed_seat_pays_for_no_cap_twice():
    with Thinker(5000) as server:
        (agent := model(server)).act(VIEW)
    with Thinker(5000) as server:
        model(server, Journal(agent.journal.calls[:1])).act(VIEW)
    assert caps(server) == [8192]


@pytest.mark.parametrize(("most", "settings"), [(4096, {}), (10**9, {"max_tokens": 3000})])
def test_a_cap_of_the_users_or_the_servers_is_the_models_to_keep(most, settings):
    with Thinker(5000, most) as server:
        assert "cut off" in model(server, **settings).act(VIEW).fault


@pytest.mark.parametrize(
    ("wording", "formats"), [("{}", ["schema"] * 3), ("Perhaps {}", ["schema", "json"] * 2 + ["json"])]
)
def test_an_answer_among_the_thinking_is_read_or_the_format_steps_down(wording, formats):
    with Mumbler(wording) as server:
        for _ in range(3):
            act(server, reasks=0)
    assert [request["response_format"]["type"] for request in server.requests] == [
        {"schema": "json_schema", "json": "json_object"}[format] for format in formats
    ]


def long_game(server, **settings):
    """The calls of a model as a member of the mafia, among bots."""
    game = Game("finnish", 3, rounds=4, players=8)
    agent = model(server, **settings)
    agents = {seat: make_agent("heuristic", seat) for seat in game.rules.seats}
    Match(game, agents | {game.roles.index("mafia"): agent}, probes=True).play()
    return game, agent.journal.calls


def test_a_server_that_drops_old_messages_is_noticed_and_the_seat_still_knows_who_it_is(caplog):
    with Ollama(fits=3000) as server:
        game, calls = long_game(server)
    lost = [read != request["messages"] for read, request in zip(server.read, server.requests, strict=True)]
    first = next(place for place, call in enumerate(calls) if call.truncated)
    assert lost[first] and first <= lost.index(True) + 1 and not any(lost[first + 1 :])
    assert "OLLAMA_CONTEXT_LENGTH" in caplog.text
    seat, partner = (game.names[seat] for seat, role in enumerate(game.roles) if role == "mafia")
    for read in server.read:
        assert f"You are {seat}, and your role is mafia. Known to be on your side: {partner}." in text_of(
            read
        )


@pytest.mark.parametrize("counts_writes", [True, False])
def test_the_schema_stays_the_same_where_it_is_cached(counts_writes):
    bills = {}
    for steady in (False, None):
        with Cacher(counts_writes) as server:
            _, calls = long_game(server, steady_schema=steady, price_in=1, price_cached=0.1)
        assert not any(call.problem or call.truncated for call in calls)
        bills[steady] = sum(call.cost for call in calls)
    assert len({json.dumps(request["response_format"]) for request in server.requests[-12:]}) <= 2
    assert bills[None] < 0.8 * bills[False]


@pytest.mark.parametrize(
    "usage",
    [
        {"prompt_tokens": 1000, "prompt_tokens_details": {"cached_tokens": 600, "cache_write_tokens": 300}},
        {"prompt_tokens": 100, "cache_read_input_tokens": 600, "cache_creation_input_tokens": 300},
    ],
)
def test_cache_writes_are_priced(usage):
    body = {"choices": [{"message": says(move="check Bo")}], "usage": usage | {"completion_tokens": 5}}
    with ModelServer(script=[(200, body)] * 2) as server:
        costs = [act(server, price_in=2, price_cached=0, price_cache_write=write).cost for write in (None, 4)]
    assert costs == pytest.approx([(200 + 750) / 1e6, (200 + 1200) / 1e6])


@pytest.mark.parametrize(
    ("body", "headers", "settings", "bounded"),
    [
        ({}, {}, {}, [False, False]),
        ({"system_fingerprint": "fp_ollama"}, {}, {}, [False, True]),
        ({"prompt_logprobs": None}, {}, {"max_chars": 50}, [True, False]),
    ],
)
def test_strings_are_bounded_only_where_that_is_known_or_wanted(body, headers, settings, bounded):
    reply = 200, {"choices": [{"message": says(move="check Bo")}], **body}, headers
    with ModelServer(script=[reply], keep=True) as server:
        act(server, **settings), act(server, **settings)
    assert ["maxLength" in json.dumps(request["response_format"]) for request in server.requests] == bounded


def test_a_call_names_what_the_server_names():
    body = {
        "model": "m-2026-01",
        "system_fingerprint": "fp_1",
        "choices": [{"message": says(move="check Bo")}],
    }
    with ModelServer(script=[(200, body)]) as server:
        call = act(server)
    assert (call.model, call.fingerprint, call.server, call.move) == (
        "m-2026-01",
        "fp_1",
        server.url,
        Move("check", (1,)),
    )


@contextmanager
def endless(start, more, pause):
    """A server that sends `start`, and then `more` for as long as anybody reads."""

    def serve():
        with suppress(OSError):
            while True:
                with listener.accept()[0] as connection, suppress(OSError):
                    connection.recv(1_000_000)
                    connection.sendall(start)
                    while not done.wait(pause):
                        connection.sendall(more)

    with socket.create_server(("127.0.0.1", 0)) as listener:
        done = threading.Event()
        threading.Thread(target=serve, daemon=True).start()
        yield f"llm:m@http://127.0.0.1:{listener.getsockname()[1]}/{time.monotonic_ns()}"
        done.set()


@pytest.mark.parametrize(
    "start", [b"HTTP/1.1 200 OK\r\n\r\n", b"HTTP/1.1 500 No\r\n\r\n", b"HTTP/1.1 200 OK\r\nx:"]
)
def test_the_timeout_bounds_a_response_that_drips(start):
    with endless(start, b" ", 0.01) as spec, pytest.raises(Unavailable, match=r"no answer in 0\.2 s"):
        make_agent(spec, settings={"timeout": 0.2, "attempts": 1}).act(VIEW)


def test_a_reply_has_a_limit_on_its_size():
    with endless(b'HTTP/1.1 200 OK\r\n\r\n{"choices": [{"message": {"content": "', b"x" * 10**6, 0) as spec:
        assert "too long" in make_agent(spec, settings={"reasks": 0}).act(VIEW).fault
    with ModelServer(script=[says(move="check Bo", reasoning="x" * 10**6)], keep=True) as server:
        agent = model(server)
        assert not agent.act(VIEW).fault
    assert len(agent.journal.calls[0].model_dump_json()) < 10**5 and len(str(server.requests[1])) < 10**5


def test_openais_account_headers_go_to_no_other_server(monkeypatch):
    seen, post = [], model_server._Handler.do_POST
    monkeypatch.setattr(model_server._Handler, "do_POST", lambda it: (seen.append(str(it.headers)), post(it)))
    for variable in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
        monkeypatch.setenv(variable, "our-account")
    with ModelServer() as server:
        act(server)
    assert "our-account" not in seen[0]


@pytest.mark.parametrize(
    ("host", "named", "warns"),
    [
        ("models.example", "", True), ("api.openai.com.example", "", True), ("api.openai.com", "", False),
        ("models.example", "OPENAI_API_KEY", False), ("127.0.0.1:9", "", False), ("localhost", "", False),
    ],
)  # fmt: skip
def test_a_key_that_would_leave_for_another_company_gets_a_warning(host, named, warns, monkeypatch):
    """The address is only looked at. Nothing is sent."""
    monkeypatch.setenv("OPENAI_API_KEY", "sk-test-0123456789")
    assert bool(Address.find(f"https://{host}/v1", named).key_warning) == warns
