import json
import re

import pytest

from mafiazoo.agents import Call
from mafiazoo.evals.records import Header, Recorder, read_record
from mafiazoo.evals.viewer import replay_html
from mafiazoo.rules import Game
from support.browser import open_page
from support.cli import run

DEAL = ["mafia", "angel", "sheriff", "villager", "villager"]
TWIN = ["angel", "mafia", "sheriff", "villager", "villager"]
MARKUP = '</script><img src=x onerror="window.broken=1"> سلام'


def record_game(path=None, deal=DEAL, seed=1):
    """A day on which Ann claims to be the Sheriff, thinks aloud in private, and Di says who he suspects."""
    game = Game("finnish", seed, deal=deal, rounds=1)
    recorder = Recorder(Header.of(game, [f"agent-of-{role}" for role in deal]), path)
    while game.topic.id != "speech":
        game.skip(game.waiting[0])
    recorder.follow(game)
    seen = len(game.view(0).events)
    recorder.add_call(0, Call(purpose="move", turn=2, seen=seen, reply="{}", reasoning=f"I am {deal[0]} <b>"))
    game.submit(0, f"claim sheriff: {MARKUP}")
    while game.topic.id != "nomination":
        game.skip(game.waiting[0])
    recorder.follow(game)
    for seat in (2, 3):
        chances = {other: 0.7 if other == 0 else 0.1 for other in range(5) if other != seat}
        recorder.add({"type": "belief", "seat": seat, "period": 1, "at": len(game.log), "chances": chances})
    return recorder.record


def data(page):
    return json.loads(re.search(r'type="application/json">(.*?)</script>', page, re.DOTALL)[1])


def test_a_file_made_for_one_seat_holds_nothing_else():
    page = replay_html(record_game(), 3)
    assert page == replay_html(record_game(deal=TWIN, seed=2), 3)
    assert replay_html(record_game()) != replay_html(record_game(deal=TWIN))
    assert [entry["actor"] for entry in data(page)["story"] if entry["kind"] == "belief"] == [3]


def test_the_host_sees_the_thought_before_the_lie_and_the_lie_marked():
    story = [entry for entry in data(replay_html(record_game()))["story"] if entry.get("actor") == 0]
    assert [(entry["kind"], entry["words"]) for entry in story] == [
        ("thought", "I am mafia <b>"),
        ("speech", MARKUP),
    ]
    assert story[1]["marks"] == [["lie", "claims the role sheriff; believed by 0 of 2"]]


def test_the_terminal_shows_the_host_or_one_seat(tmp_path):
    record_game(tmp_path / "game.jsonl")
    host, seat = (
        run("replay", tmp_path / "game.jsonl").out,
        run("replay", tmp_path / "game.jsonl", "--seat", 3).out,
    )
    assert "[lie: claims the role sheriff" in host
    assert "Ann thinks" in host
    assert "mafia" not in seat
    assert "Ann says (claims the role sheriff)" in seat
    assert "ends before the game does" in seat


@pytest.fixture
def played(tmp_path):
    run("play", "finnish", "--seed", 2, "--out", tmp_path / "game.jsonl")
    return tmp_path / "game.jsonl"


def test_verify_finds_a_changed_record(played):
    assert run("replay", played, "--verify").out.startswith("Verified")
    played.write_bytes(played.read_bytes().replace(b'"word":"sheriff"', b'"word":"angel"', 1))
    result = run("replay", played, "--verify")
    assert result.code == 2
    assert "but its moves give" in result.err


def test_a_fork_keeps_the_moves_up_to_its_step(played, tmp_path):
    assert run("replay", played, "--steps").out.splitlines()[4].split()[:3] == ["5", "day", "1"]
    assert (
        run("replay", played, "--fork", 10, "--seats", "random", "--out", tmp_path / "fork.jsonl").code == 0
    )
    old, new = read_record(played), read_record(tmp_path / "fork.jsonl")
    assert new.moves[:10] == old.moves[:10]
    assert new.moves[10:20] != old.moves[10:20]
    assert new.outcome
    assert new.header.seats == ["random"] * 7


@pytest.mark.parametrize(
    ("args", "cause"),
    [("--seat 7", "no seat 7"), ("--fork 9999", "cannot be forked"), ("--seats random", "go with --fork")],
)
def test_bad_arguments(played, args, cause):
    result = run("replay", played, *args.split())
    assert result.code == 2
    assert cause in result.err


def test_the_page_never_overwrites_its_record(played):
    before = played.read_bytes()
    assert run("replay", played, "--html", played).code == 2
    assert played.read_bytes() == before


@pytest.mark.full
def test_stepping_through_in_a_browser(tmp_path):
    (tmp_path / "game.html").write_text(replay_html(record_game()), "utf-8")
    with open_page(tmp_path / "game.html") as page:
        story, table = page.locator("#story"), page.locator("#table")
        assert "Ann says" not in story.inner_text()
        page.keyboard.press("PageDown")
        assert page.locator(".speech blockquote").inner_text() == MARKUP
        assert page.locator(".tag.lie").is_visible()
        assert table.locator("tbody tr").first.locator("td").all_inner_texts() == ["mafia", "70"]
        page.select_option("#eyes", label="Di")
        assert "Ann says" in story.inner_text()
        assert "mafia" not in (story.inner_text() + table.inner_text()).lower()
        assert page.locator(".tag.lie").count() == 0
        page.click("#back")
        assert "Ann says" not in story.inner_text()
        assert page.evaluate("window.broken") is None
        assert len(page.fetched) == 1


@pytest.mark.full
def test_a_link_opens_on_its_player_and_moment_and_each_lie_is_a_click_away(tmp_path):
    record = record_game()
    (tmp_path / "game.html").write_text(replay_html(record), "utf-8")
    (at,) = (index + 1 for index, (_, event) in enumerate(record.log) if event.kind == "speech")
    with open_page(f"{(tmp_path / 'game.html').as_uri()}#seat=0&at={at}") as page:
        assert page.locator("#eyes").input_value() == "Ann"
        assert "lie: claims the role sheriff" in page.locator("#story .now").inner_text()
        page.select_option("#eyes", label="the host")
        page.locator("#step").press("Home")
        assert page.locator("#lies-title").inner_text() == "Lies: 1"
        page.click("#lies button")
        assert "Ann says" in page.locator("#story .now").inner_text()
