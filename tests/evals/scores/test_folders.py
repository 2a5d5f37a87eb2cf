"""Which files of a folder are scored, and what the scores say about them."""

import json
import shutil

import pytest

from mafiazoo.evals.scores import score_run
from support.cli import run
from support.model_server import ModelServer
from support.odd_agents import spec
from support.tournaments import model, play, untrained_policy

BOTS = {"agents": "random,heuristic", "panel": "heuristic", "deals": 3}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    play(folder, **BOTS)
    return folder, score_run(folder)["agents"]


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original[0], tmp_path / "run")


def first_game(folder):
    return min((folder / "games").iterdir())


def play_one(path, ruleset, seed, *more):
    assert run("play", ruleset, "--seed", seed, "--seats", "random", "--out", path, *more).code == 0


def test_deals_are_the_same_only_if_rules_and_seed_are(tmp_path):
    play_one(tmp_path / "a.jsonl", "mini", 1)
    play_one(tmp_path / "b.jsonl", "mini", 1, "--set", "players=4", "--seats", "heuristic")
    play_one(tmp_path / "c.jsonl", "plain", 1)
    play_one(tmp_path / "d.jsonl", "plain", 1, "--set", "vote=majority")
    scores = score_run(tmp_path)
    assert (scores["games"], scores["deals"]) == (4, 3)


def test_the_same_deal_number_in_two_runs_is_not_the_same_deal(tmp_path):
    (tmp_path / "mixed").mkdir()
    for seed, agent in enumerate(["random", "heuristic"]):
        play(tmp_path / agent, agents=agent, seed=seed, deals=2)
        shutil.copytree(tmp_path / agent / "games", tmp_path / "mixed", dirs_exist_ok=True)
    scores = score_run(tmp_path / "mixed")
    assert (scores["deals"], scores["differences"][0]["deals"]) == (4, 0)


@pytest.mark.parametrize("name", ["{} (1).jsonl", "a.jsonl", "000009-random-00000000.jsonl"])
@pytest.mark.parametrize("is_run", [True, False])
def test_a_copy_counts_once(folder, original, name, is_run):
    game = first_game(folder)
    shutil.copy(game, game.with_name(name.format(game.stem)))
    if not is_run:
        (folder / "run.json").unlink()
    scores = score_run(folder)
    assert scores["agents"] == original[1] and len(scores["skipped"]) == 1
    assert "is the same game as" in scores["warnings"][0]


def test_a_round_robin_knows_its_own_games(tmp_path):
    play(tmp_path, agents="random,heuristic", mode="round_robin", panel=None, deals=1)
    shutil.copy(first_game(tmp_path), tmp_path / "games" / "copy.jsonl")
    play_one(tmp_path / "games" / "stranger.jsonl", "mini", 1)
    scores = score_run(tmp_path)
    assert (scores["games"], [left["file"][6:10] for left in scores["skipped"]]) == (2, ["copy", "stra"])


def test_a_game_counts_whatever_its_file_is_called(folder, original):
    first_game(folder).rename(folder / "games" / "renamed.jsonl")
    assert score_run(folder)["agents"] == original[1]


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        ({"seed": 1}, "its deal is not one of this run's"),
        ({"ruleset": "plain"}, "it has other rules"),
        ({"options": {"max_days": 5}}, "it has other rules"),
        ({"panel": "random"}, "it has another panel"),
        ({"track": "prose"}, "it is on another track"),
        ({"side": "town"}, "another side or role"),
        ({"role": "mafia"}, "another side or role"),
        ({"agents": "mute"}, "no agent of this run is its candidate"),
        ({"agents": {"random": "mute"}}, "its random has other settings"),
    ],
)
def test_a_strangers_record_is_left_out_and_named(folder, original, tmp_path, other, reason):
    play(tmp_path / "other", **BOTS | {"agents": "random", "deals": 1} | other)
    shutil.copy(first_game(tmp_path / "other"), folder / "games" / "stranger.jsonl")
    scores = score_run(folder)
    assert scores["agents"] == original[1]
    assert [reason in left["reason"] for left in scores["skipped"]] == [True]


def test_a_stranger_that_took_the_place_of_a_game_is_to_be_moved_away(folder, original, tmp_path):
    play(tmp_path / "other", **BOTS | {"deals": 1, "seed": 1})
    stranger = shutil.copy(first_game(tmp_path / "other"), first_game(folder))
    assert "move it away" in score_run(folder)["warnings"][0]
    stranger.unlink()
    play(folder, **BOTS)
    assert score_run(folder)["agents"] == original[1]


def test_an_export_has_the_games_that_are_scored(folder, tmp_path):
    own = [path.stem for path in sorted((folder / "games").iterdir())]
    shutil.copy(game := first_game(folder), game.with_stem(f"{game.stem} (1)"))
    play_one(folder / "games" / "stranger.jsonl", "mini", 1)
    for source, games in (folder, own), (folder / "games", [*own, "stranger"]):
        assert run("export", source, "--out", tmp_path / "out", "--json").json["skipped"] == 8 - len(games)
        lines = (tmp_path / "out" / "games.csv").read_text("utf-8").splitlines()[1:]
        assert [line.partition(",")[0] for line in lines] == games


@pytest.mark.parametrize(
    ("name", "content", "named"),
    [
        ("chats.jsonl", b'{"game": "one", "messages": []}\n', True),
        ("chats.jsonl", b"", True),
        ("notes.jsonl", b"\xff\xfe not even text", True),
        ("._000000-random.jsonl", b"\0\5\26\7Mac OS X\n", False),
    ],
)
def test_a_side_file_stops_neither_scoring_nor_the_run(folder, original, name, content, named):
    (folder / "games" / name).write_bytes(content)
    (folder / "games" / "folder.jsonl").mkdir()
    assert play(folder, **BOTS).beyond == 0
    scores = score_run(folder)
    assert scores["agents"] == original[1]
    assert [left["file"] for left in scores["skipped"]] == [f"games/{name}"] * named
    assert not scores["unfinished"]


def test_what_a_resumed_run_may_change_makes_no_game_a_stranger(tmp_path):
    untrained_policy("mini").save(policy := tmp_path / "a.npz")
    for deals, settings in enumerate([{"prompts": 1}, {"price_in": 3, "reasks": 1}], 1):
        with ModelServer() as server:
            # The same server on another port, under another name.
            seat = f"llm:m@{server.url.rpartition('/')[0].rpartition('/')[0]}/v1"
            agents = {"net": f"policy:{(policy := policy.rename(tmp_path / f'{deals}.npz'))}"}
            play(tmp_path, agents=agents, panel={"seat": seat, **settings}, deals=deals, forks=False)
        # The first release did not name its prompts' version among the settings.
        first_game(tmp_path).write_bytes(
            first_game(tmp_path).read_bytes().replace(b'"prompts":1', b'"reasks":1')
        )
    scores = score_run(tmp_path)
    assert (scores["games"], scores["skipped"]) == (2, [])


def test_a_finished_record_needs_no_last_newline_and_an_unfinished_one_is_named(tmp_path):
    for seed, cut in (1, 1), (2, 5):
        play_one(path := tmp_path / f"{seed}.jsonl", "mini", seed)
        path.write_bytes(path.read_bytes()[:-cut])
    scores = score_run(tmp_path)
    assert (scores["games"], scores["warnings"]) == (1, ["Unfinished games are left out: 2.jsonl."])


def test_an_agent_whose_replies_cannot_be_used_is_not_ranked(tmp_path):
    with ModelServer(failing=1, ways=["prose"]) as server:
        play(tmp_path, agents=model(server) | {"own": spec("Nonsense"), "bot": "heuristic"}, deals=2)
    scores = score_run(tmp_path)
    assert [agent["fault_share"]["value"] for agent in scores["agents"].values()] == [1, 1, 0]
    assert scores["unranked"] == ["m", "own"] and "m is not ranked: 100%" in scores["warnings"][0]
    assert {place["agent"] for places in scores["rankings"].values() for place in places} == {"bot"}


@pytest.mark.parametrize(
    ("field", "title"), [("model", "served model"), ("fingerprint", "fingerprint"), ("server", "address")]
)
def test_a_change_of_what_the_server_serves_is_told(tmp_path, field, title):
    with ModelServer() as server:
        play(tmp_path, agents=model(server), deals=2, track="acts")
    assert not score_run(tmp_path)["warnings"]
    for number, path in enumerate(sorted((tmp_path / "games").iterdir())):
        lines = [json.loads(line) for line in path.read_bytes().splitlines()]
        lines = [line | {field: f"version-{number}"} if line["type"] == "call" else line for line in lines]
        path.write_text("".join(json.dumps(line) + "\n" for line in lines), "utf-8")
    scores = score_run(tmp_path)
    assert list(scores["sources"]["m"][field]) == ["version-0", "version-1"]
    assert [f"{title} of m changed within the run" in warning for warning in scores["warnings"]] == [True]


def test_a_format_that_the_server_refused_is_told(tmp_path):
    with ModelServer(rejects=["json_schema"]) as server:
        play(tmp_path, agents=model(server), deals=1, track="acts")
    scores = score_run(tmp_path)
    assert list(scores["sources"]["m"]["format"]) == ["json"] and "looser format" in scores["warnings"][0]


@pytest.mark.parametrize("changed", ["own_{}.py", "tactics_{}.py"])
def test_a_change_of_a_python_agents_code_is_told(tmp_path, monkeypatch, changed):
    tag = changed[:3]
    sources = {
        "tactics_{}.py": "def pick(view):\n    return view.legal_moves[0]\n",
        "own_{}.py": f"from tactics_{tag} import pick\nclass Own:\n    act = staticmethod(pick)\n",
    }
    for name, source in sources.items():
        (tmp_path / name.format(tag)).write_text(source, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    for deals in (1, 2):
        play(tmp_path / "run", agents={"own": f"python:own_{tag}:Own"}, deals=deals)
    assert not score_run(tmp_path / "run")["warnings"]
    (tmp_path / changed.format(tag)).write_text(sources[changed] + "LIMIT = 2\n", "utf-8")
    play(tmp_path / "run", agents={"own": f"python:own_{tag}:Own"}, deals=3)
    assert "The code of own changed within the run" in score_run(tmp_path / "run")["warnings"][0]
