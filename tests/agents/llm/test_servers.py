"""The seat against each way in which a server misbehaves."""

import base64
import logging
import socket
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from email.utils import formatdate

import pytest

from mafiazoo.agents import Journal, Unavailable, make_agent
from mafiazoo.agents.llm import ModelError
from mafiazoo.rules import Move
from support.model_seats import model, says, sheriff_at_night
from support.model_server import BAD, FATAL, ODD, TRANSPORT, ModelServer

VIEW = sheriff_at_night()
KEY = "sk-test/0123456789abcdef"


def error(status, message, headers=(), **more):
    return status, {"error": {"message": message, **more}}, dict(headers)


@pytest.mark.parametrize("way", TRANSPORT)
def test_a_transport_failure_is_retried_and_is_no_fault(way):
    with ModelServer(script=[way, way]) as server:
        agent = model(server)
        assert not agent.act(VIEW).fault
    (call,) = agent.journal.calls
    assert (call.transport_failures, call.problem, server.counts["requests"]) == (2, "", 3)


def test_a_server_that_keeps_failing_parks_the_game_after_one_layer_of_retries():
    with ModelServer(script=["server_error"] * 4) as server:
        agent = model(server, attempts=4)
        with pytest.raises(Unavailable, match="failed 4 times: HTTP 500"):
            agent.act(VIEW)
        assert (server.counts["requests"], agent.journal.calls) == (4, [])
        assert not agent.act(VIEW).fault


def test_a_server_that_is_down_or_silent_parks_the_game():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        agent = make_agent(f"llm:m@http://127.0.0.1:{closed.getsockname()[1]}/v1", settings={"attempts": 1})
        with pytest.raises(Unavailable, match="no connection"):
            agent.act(VIEW)
    with ModelServer(latency=30) as server, pytest.raises(Unavailable, match=r"no answer in 0\.05 s"):
        model(server, attempts=1, timeout=0.05).act(VIEW)


@pytest.mark.parametrize("way", BAD)
def test_a_bad_reply_is_asked_again_and_a_second_is_a_fault(way):
    with ModelServer(script=[way, "ok", way, way], keep=True) as server:
        forgiven, faulted = model(server), model(server)
        assert not forgiven.act(VIEW).fault
        move, fault = faulted.act(VIEW)
    assert forgiven.journal.calls[0].problem in server.requests[1]["messages"][-1]["content"]
    assert move in VIEW.legal_moves
    assert fault == faulted.journal.calls[1].problem != ""
    assert all(message["content"] for request in server.requests for message in request["messages"])


@pytest.mark.parametrize("way", [way for way in ODD if way != "overflow"])
def test_an_odd_reply_gives_the_same_move(way):
    with ModelServer(script=["ok", way]) as server:
        agent = model(server)
        assert model(server).act(VIEW) == agent.act(VIEW)
    (call,) = agent.journal.calls
    assert ("hidden-thought" in call.reasoning) == (way in ("think_tags", "reasoning", "reasoning_content"))
    assert "hidden-thought" not in call.reply
    assert call.estimated == (way == "no_usage")
    assert call.prompt_tokens > 500


@pytest.mark.parametrize(
    "content",
    [
        'so {"move": "check Cy"} perhaps</think>{"move": "check Bo"}',
        [{"type": "thinking", "thinking": [{"text": "perhaps"}]}, {"type": "text", "text": "check Bo"}],
    ],
)
def test_thinking_is_kept_apart_from_the_reply(content):
    with ModelServer(script=[{"content": content}]) as server:
        agent = model(server)
        assert agent.act(VIEW).move == Move("check", (1,))
    assert "perhaps" in agent.journal.calls[0].reasoning
    assert "perhaps" not in agent.journal.calls[0].reply


def test_a_content_filter_is_a_fault_and_does_not_stop_the_run():
    with ModelServer(script=[error(400, "The prompt was filtered.", code="content_filter")] * 2) as server:
        assert "refusal" in model(server).act(VIEW).fault


@pytest.mark.parametrize(
    ("way", "advice"),
    [
        ("wrong_key", "set OPENAI_API_KEY"),
        (error(400, "API key not valid. Please pass a valid API key."), "set OPENAI_API_KEY"),
        (error(403, "Your project may not use this."), "check its rights"),
        ("unknown_model", "no model 'mock': check its name"),
        (error(400, "mock is not a valid model ID"), "no model 'mock'"),
        ((404, "<html>Not Found</html>"), "ends in /v1"),
        ("no_quota", "no credit left"),
        ("no_credit", "no credit left"),
        (error(200, "Add more.", code=402), "no credit left"),
        (error(400, "Your credit balance is too low."), "no credit left"),
    ],
)
def test_what_will_not_get_better_stops_at_once(way, advice):
    with ModelServer(script=[way]) as server, pytest.raises(ModelError, match=advice):
        model(server).act(VIEW)
    assert server.counts["requests"] == 1


@pytest.mark.parametrize(
    ("rejects", "works"), [(["json_schema"], "json"), (["json_schema", "json_object"], "text")]
)
def test_the_format_steps_down_and_other_seats_start_from_what_worked(rejects, works):
    with ModelServer(rejects=rejects) as server:
        agents = [model(server), model(server)]
        assert not any(agent.act(VIEW).fault for agent in agents)
    assert [agent.journal.calls[0].format for agent in agents] == [works, works]
    assert server.counts["rejected"] == 2 * len(rejects)


def test_a_step_down_that_did_not_help_is_not_remembered():
    with ModelServer(script=[error(400, "Something is wrong.")] * 9) as server:
        agent = model(server)
        with pytest.raises(ModelError, match="Something is wrong"):
            agent.act(VIEW)
        agent.act(VIEW)
    assert agent.journal.calls[0].format == "schema"


def test_rejected_parameters_are_renamed_or_dropped_once(caplog):
    with ModelServer(rejects=["max_tokens", "temperature", "seed", "system"], keep=True) as server:
        for _ in range(2):
            model(server, temperature=0.5, top_p=0.9, max_tokens=300).act(VIEW)
    first, *_, last = server.requests
    assert server.counts["rejected"] == 4
    assert set(last) == {"model", "messages", "response_format", "top_p", "max_completion_tokens"}
    assert last["max_completion_tokens"] == 300
    assert last["messages"] == [
        {"role": "user", "content": "\n\n".join(m["content"] for m in first["messages"])}
    ]
    assert caplog.text.count("rejects the setting temperature") == 1


def test_only_what_is_set_is_sent():
    with ModelServer(keep=True) as server:
        model(server).act(VIEW)
        model(server, temperature="0", extra={"top_k": 40, "more": {"think": False, "effort": "low"}}).act(
            VIEW
        )
    plain, tuned = server.requests
    assert set(plain) == {"model", "messages", "response_format", "max_tokens", "seed"}
    assert (tuned["temperature"], tuned["top_k"], tuned["more"]) == (0, 40, {"think": False, "effort": "low"})


@pytest.mark.parametrize(("settings", "caps"), [({}, [2048, 4096]), ({"max_tokens": 99}, [99, 99])])
def test_thinking_that_uses_up_the_cap_raises_it_unless_it_was_set(settings, caps):
    with ModelServer(script=["all_thinking"], keep=True) as server:
        model(server, **settings).act(VIEW)
    assert [request["max_tokens"] for request in server.requests] == caps


def test_a_server_that_counts_the_cap_against_its_context_gets_a_smaller_one():
    full = error(400, "'max_tokens' is too large. This model's maximum context length is 2048 tokens.")
    with ModelServer(script=[full, "all_thinking", full], keep=True) as server:
        assert not model(server).act(VIEW).fault
    assert [request.get("max_tokens") for request in server.requests] == [2048, 512, 4096, None]


def test_a_draft_in_a_reply_that_was_cut_off_is_not_played():
    choice = {"message": {"content": 'Maybe {"move": "check Bo"}, or no, since'}, "finish_reason": "length"}
    with ModelServer(script=[(200, {"choices": [choice]}), says(move="check Cy")]) as server:
        assert model(server).act(VIEW) == (Move("check", (2,)), "")


def test_a_complaint_is_about_what_it_names_first():
    complaint = error(422, "Unknown field seed. The schema has: temperature, response_format")
    with ModelServer(script=[complaint], keep=True) as server:
        model(server, temperature=1).act(VIEW)
    assert set(server.requests[0]) - set(server.requests[1]) == {"seed"}
    assert server.requests[1]["response_format"]["type"] == "json_schema"


@pytest.mark.parametrize("header", [{"retry-after": "0.2"}, {"retry-after-ms": "200", "retry-after": "900"}])
def test_retry_after_is_honoured(header):
    with ModelServer(script=["ok", error(429, "Slow down.", header)]) as server:
        model(server).act(VIEW)
        start = time.monotonic()
        model(server).act(VIEW)
    assert time.monotonic() - start >= 0.2


@pytest.mark.parametrize(
    "wait", ["3600", formatdate(time.time() + 86_400, usegmt=True)], ids=["seconds", "date"]
)
def test_a_long_retry_after_parks_the_game(wait):
    script = [error(429, "Slow down.", {"retry-after": wait})]
    with ModelServer(script=script) as server, pytest.raises(Unavailable, match="asks for a wait"):
        model(server).act(VIEW)


def test_limits_hold_over_all_the_seats_of_an_endpoint():
    with ModelServer(latency=0.03) as server, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: model(server, concurrency=2).act(VIEW), range(8)))
        assert server.peak <= 2
        start = time.monotonic()
        list(pool.map(lambda _: model(server, requests_per_minute=600).act(VIEW), range(4)))
        assert time.monotonic() - start >= 0.3


def test_a_closed_gate_buys_nothing():
    @contextmanager
    def closed():
        raise KeyboardInterrupt
        yield

    with ModelServer() as server, pytest.raises(KeyboardInterrupt):
        model(server, Journal(gate=closed)).act(VIEW)
    assert not server.counts


def test_a_call_is_priced_by_the_settings():
    usage = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1200}
    usage["prompt_tokens_details"] = {"cached_tokens": 400}
    with ModelServer(
        script=[(200, {"choices": [{"message": says(move="check Bo")}], "usage": usage})]
    ) as server:
        agent = model(server, price_in=2, price_cached=0.5, price_out=10)
        agent.act(VIEW)
    assert agent.journal.calls[0].cost == pytest.approx((600 * 2 + 400 * 0.5 + 200 * 10) / 1e6)


def everything_shown(agent, caplog):
    """The journal, the log, and any error with its whole chain."""
    shown = ""
    try:
        with caplog.at_level(logging.INFO):
            agent.act(VIEW)
    except (ModelError, Unavailable) as failure:
        while failure:
            shown, failure = shown + "".join(traceback.format_exception(failure)), failure.__context__
    return f"{shown} {caplog.text} {agent.journal.calls} {vars(agent)}"


@pytest.mark.parametrize(
    "way",
    [
        *FATAL,
        "server_error",
        error(400, "Bad request from {key}"),
        error(403, "x" * 390 + "{key}"),
        error(400, "The context length is exceeded for {key}"),
        (500, {"detail": {"headers": "Bearer {key}"}}),
        (502, "<html>{key}</html>"),
        {"content": "check {key}", "reasoning": "{key}"},
    ],
)
def test_no_key_is_shown_though_the_server_echoes_it(way, monkeypatch, caplog):
    monkeypatch.setenv("OPENAI_API_KEY", f" {KEY}\n")
    with ModelServer(script=[way] * 3, key=KEY) as server:
        assert KEY[:9] not in everything_shown(model(server, attempts=2), caplog)
    assert server.authorizations == {f"Bearer {KEY}"}


def test_credentials_in_the_environments_url_are_sent_and_never_shown(monkeypatch, caplog):
    with ModelServer(script=[error(500, "hunter2 query-secret {key}")]) as server:
        monkeypatch.setenv(
            "OPENAI_BASE_URL", server.url.replace("//", "//ann:hunter2@") + "?key=query-secret"
        )
        shown = everything_shown(make_agent("llm:m", settings={"attempts": 1}), caplog)
    basic = base64.b64encode(b"ann:hunter2").decode()
    assert server.authorizations == {f"Basic {basic}"}
    assert "HTTP 500" in shown
    assert not any(secret in shown for secret in ("hunter2", "query-secret", basic))


def test_a_seat_sends_only_the_key_that_it_names(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    with ModelServer() as server:
        with pytest.raises(ModelError, match=r"there is no key .* set OTHER_KEY"):
            model(server, api_key_env="OTHER_KEY").act(VIEW)
        monkeypatch.setenv("OTHER_KEY", "“quoted”")
        with pytest.raises(ModelError, match="OTHER_KEY holds a character"):
            model(server, api_key_env="OTHER_KEY").act(VIEW)
        monkeypatch.setenv("OTHER_KEY", "other")
        model(server, api_key_env="OTHER_KEY").act(VIEW)
    assert server.authorizations == {"Bearer other"}
