import subprocess
import sys

import pytest

from mafiazoo.agents import make_agent
from mafiazoo.agents.llm import ModelError, Settings
from mafiazoo.agents.llm.address import Address
from mafiazoo.prompts import PROMPT_VERSION
from mafiazoo.rules import SetupError
from support.model_seats import model, sheriff_at_night, text_of
from support.model_server import ModelServer

URL = "http://127.0.0.1:9/v1"


@pytest.mark.parametrize(
    ("spec", "name", "url"),
    [
        ("llm:Org/Model-8B:free", "Org/Model-8B:free", ""),
        (f"llm:qwen3:8b@{URL}/", "qwen3:8b", URL),
        (f"llm:@cf/meta/llama@{URL}/chat/completions", "@cf/meta/llama", URL),
        ("llm:model@20250101", "model@20250101", ""),
    ],
)
def test_a_spec_names_a_model_and_perhaps_a_server(spec, name, url):
    agent = make_agent(spec)
    assert (agent.model, agent.base_url) == (name, url)


@pytest.mark.parametrize(
    ("spec", "settings", "message"),
    [
        (f"llm:@{URL}", {}, "llm:MODEL@BASE_URL"),
        (f"llm:{URL}", {}, "llm:MODEL@BASE_URL"),
        ("llm:m@", {}, "written like"),
        ("llm:m@localhost:9", {}, "written like"),
        ("llm:m@ftp://127.0.0.1", {}, "written like"),
        ("llm:m@http://127.0.0.1:port/v1", {}, "written like"),
        ("llm:m@http://ann:SECRET@127.0.0.1:9/v1", {}, "cannot hold credentials"),
        ("llm:m@ann:SECRET@127.0.0.1:9/v1", {}, "cannot hold credentials"),
        ("llm:m", {"base_url": f"{URL}?key=SECRET"}, "cannot hold credentials"),
        (f"llm:m@{URL}", {"base_url": f"{URL}2"}, "two base URLs"),
        ("llm:m", {"api_key": "SECRET"}, "api_key_env"),
        ("llm:m", {"api_key_env": "sk-SECRET"}, "not the key itself"),
        ("llm:m", {"temprature": 1}, "did you mean 'temperature'"),
        ("llm:m", {"temperature": "hot"}, "temperature is wrong"),
        ("llm:m", {"price_in": "nan"}, "price_in is wrong"),
        ("llm:m", {"extra": {"stream": True}}, "stream is the seat's own"),
        ("llm:m", {"templates": "no/such/folder"}, "not a folder with .jinja files"),
        ("llm:m", {"templates": {"sytem": ""}}, "did you mean 'system'"),
        ("llm:m", {"templates": {"seat": "\n{% if %}"}}, "seat, line 2"),
    ],
)
def test_a_bad_seat_is_refused_when_it_is_made(spec, settings, message):
    with pytest.raises(SetupError, match=message) as refusal:
        make_agent(spec, settings=settings)
    assert "SECRET" not in str(refusal.value)


def test_without_a_key_or_a_server_nothing_is_sent(monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(ModelError, match="set OPENAI_API_KEY"):
        Address.find("", "")


def test_a_folder_of_templates_is_used_travels_with_the_settings_and_is_recorded(tmp_path):
    (tmp_path / "seat.jinja").write_text("Olet {{ name }}, {{ persona }}.", encoding="utf-8")
    settings = Settings.read({"templates": str(tmp_path), "persona": "epäluuloinen"}).model_dump(mode="json")
    (tmp_path / "seat.jinja").unlink()
    with ModelServer(keep=True) as server:
        agent = model(server, **settings)
        agent.act(sheriff_at_night())
    assert text_of(server.requests[0]["messages"], "user").startswith("Olet Ann, epäluuloinen.")
    assert agent.journal.calls[0].prompt_version.startswith(f"{PROMPT_VERSION}+")


def test_a_template_that_cannot_be_filled_is_named():
    agent = make_agent(f"llm:m@{URL}", settings={"templates": {"move": "{{ game.roles }}"}})
    with pytest.raises(SetupError, match="template move cannot be filled: 'game' is undefined"):
        agent.act(sheriff_at_night())


def test_only_settings_that_affect_results_are_decisive():
    plain = Settings().decisive()
    assert Settings.read({"price_in": 3, "timeout": 5, "concurrency": 2}).decisive() == plain
    for change in ({"language": "Finnish"}, {"temperature": 0}, {"templates": {"reask": "Again."}}):
        assert Settings.read(change).decisive() != plain


def test_making_a_seat_does_not_import_the_client():
    code = "import sys, mafiazoo.agents as a; a.make_agent('llm:m'); sys.exit('openai' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
