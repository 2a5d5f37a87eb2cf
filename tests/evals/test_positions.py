"""Packs of positions: making them, reading them, and playing them."""

import csv
import gzip
import json
import pickle

import pytest

from mafiazoo.agents import Agent, agent_seed, make_agent
from mafiazoo.evals.chat import chat_env
from mafiazoo.evals.positions import Pack, freeze, play_position, read_pack, shipped_packs
from mafiazoo.evals.scores import score_game, score_run
from mafiazoo.evals.tournament import RunError, estimate
from mafiazoo.prompts.tokens import estimate_tokens
from mafiazoo.rules import MafiazooError
from support.cli import run
from support.model_server import ModelServer
from support.runs import play_run
from support.tournaments import files, model, plan_of, play, records, results

AIWOLF = """0,status,1,SEER,ALIVE,a,Ann
0,status,2,WEREWOLF,ALIVE,b,Bo
0,status,3,VILLAGER,ALIVE,c,Cy
0,status,4,VILLAGER,ALIVE,d,Di
0,status,5,POSSESSED,ALIVE,e,Ed
1,talk,0,0,2,I am the seer.
1,vote,1,2
1,vote,3,2
1,execute,2,WEREWOLF
2,result,4,0,VILLAGER
"""


@pytest.fixture(scope="module")
def games():
    return list(play_run("finnish", {"heuristic": "heuristic"}, "heuristic", 4, forks=False))


@pytest.fixture(scope="module")
def pack(games):
    return freeze(games, "small")


@pytest.fixture
def path(pack, tmp_path):
    pack.save(tmp_path / "small.jsonl")
    return tmp_path / "small.jsonl"


def play_pack(out, path, **keys):
    return play(out, **{"ruleset": None, "positions": path, "panel": "heuristic", "deals": None} | keys)


def played(pack, index, candidate):
    recorder, seat = pack.open(index), pack.positions[index].seat
    play_position(
        recorder, lambda other, _: candidate if other == seat else make_agent("bayes", agent_seed(0, other))
    )
    return recorder.record, score_game(recorder.record)[seat]


class Counting(Agent):
    def __init__(self, spec):
        super().__init__()
        self.player, self.views = make_agent(spec), []

    def act(self, view):
        self.views.append(view)
        return self.player.act(view)

    def believe(self, view):
        self.views.append(view)
        return self.player.believe(view)


def test_a_pack_is_the_same_for_the_same_games_and_covers_each_score_early(games, pack):
    assert freeze([*reversed(games), *games], "small") == pack != freeze(games, "small", seed=1)
    assert [position.score for position in pack.positions] == ["deduction", "deception", "persuasion"] * 4
    assert len(freeze(games, most=2).positions) == 2


def test_a_moment_that_several_games_of_one_deal_share_is_taken_once():
    twins = list(play_run("mini", {"one": "confessor", "other": "heuristic"}, "heuristic", 4, forks=False))
    pack = freeze(twins, per_game=30)
    moments = [
        (pack.record(index).header.seed, position.seat, position.kind, *pack.record(index).log[: position.at])
        for index, position in enumerate(pack.positions)
    ]
    apart = sum(len(freeze([game], per_game=30).positions) for game in twins)
    assert apart / 2 <= len(set(moments)) == len(moments) < apart


def test_the_candidate_is_asked_once_and_sees_what_that_seat_saw(games, pack):
    for index, position in enumerate(pack.positions[:6]):
        source = next(game for game in games if game.header.seed == pack.record(index).header.seed)
        _, scores = played(pack, index, candidate := Counting("bayes"))
        assert [view.events for view in candidate.views] == [source.view(position.seat, position.at).events]
        measured = [
            name for name in ("deduction", "deception", "persuasion", "won") if scores[name] is not None
        ]
        assert measured == [position.score]


def test_only_the_candidates_own_words_count(pack):
    hidden = pack.only(side="mafia")
    for index in range(len(hidden.positions)):
        silent, confessing = (played(hidden, index, make_agent(seat))[1] for seat in ("mute", "confessor"))
        assert (silent["deception"], silent["statements"], silent["vote_accuracy"]) == (0, 0, None)
        assert confessing["deception"] < 0 and confessing["lies"] == 0


def test_from_records_to_a_report(tmp_path):
    play(tmp_path / "source", agents="heuristic", panel="heuristic", deals=6)
    made = run("positions", tmp_path / "source", "--out", tmp_path / "pack.jsonl.gz", "--json").json
    flags = "--agents", "bayes,confessor", "--panel", "bayes", "--no-yardsticks", "--workers", 1
    scores = run(
        "eval", "--positions", tmp_path / "pack.jsonl.gz", *flags, "--out", tmp_path / "run", "--json"
    ).json
    assert (scores["games"], scores["deals"]) == (2 * made["positions"], 6)
    bayes, confessor = scores["agents"].values()
    assert bayes["deception"]["value"] > confessor["deception"]["value"] and bayes["win_rate"] is None
    assert "answers at positions from 6 games" in (tmp_path / "run" / "report.html").read_text("utf-8")


def test_positions_of_one_game_count_as_one_sample(games, tmp_path):
    freeze(games[:2], per_game=30).save(tmp_path / "pack")
    play_pack(tmp_path / "run", tmp_path / "pack", agents="heuristic", side="town", deals=12)
    agent = score_run(tmp_path / "run")["agents"]["heuristic"]
    assert (agent["games"], agent["deals"]["deduction"], agent["deduction"]["low"]) == (12, 2, None)


def test_an_imported_game_gives_probes_whose_plan_can_travel_to_workers(tmp_path):
    (tmp_path / "game.log").write_text(AIWOLF, "utf-8")
    assert run("import", tmp_path / "game.log", "--out", tmp_path / "games").code == 0
    made = run("positions", tmp_path / "games", "--out", tmp_path / "pack", "--json").json
    assert made["by_score"] == {"deduction": 3}
    plan = plan_of(ruleset=None, positions=tmp_path / "pack")
    assert pickle.loads(pickle.dumps(plan)).pack == plan.pack
    play_pack(tmp_path / "run", tmp_path / "pack", agents="heuristic")
    assert score_run(tmp_path / "run")["agents"]["heuristic"]["deals"]["deduction"] == 1


def test_a_model_pays_one_call_a_position_however_often_the_run_stops(path, tmp_path):
    with ModelServer() as server:
        keys = {"agents": model(server), "deals": 6}
        whole = play_pack(tmp_path / "whole", path, **keys).spent
        for share in (0.1, 0.5, 2):
            meter = play_pack(tmp_path / "pieces", path, **keys, max_tokens=int(share * whole.tokens))
        assert (whole.calls, meter.spent, server.counts["replies"]) == (6, whole, 12)
    assert results(tmp_path / "pieces") == results(tmp_path / "whole")


def test_a_dry_run_that_rehearses_every_position_doubts_only_the_tokenizer(path):
    guess = estimate(plan_of(ruleset=None, positions=path, agents="llm:m@http://127.0.0.1:9/v1", deals=3))
    assert guess["range"]["calls"] == [3, 3]
    assert guess["range"]["prompt_tokens"][0] == pytest.approx(0.7 * guess["prompt_tokens"], abs=1)


def test_a_dry_run_expects_a_cache_to_hold_the_rules_that_all_positions_share(path):
    guess = estimate(plan_of(ruleset=None, positions=path, agents="llm:m@http://127.0.0.1:9/v1", deals=3))
    system = chat_env(positions=path).reset(0).messages[0]["content"]
    assert guess["cached_tokens"] == 3 * estimate_tokens(system)


def test_an_export_credits_the_candidate_with_its_one_speech_alone(pack, path, tmp_path):
    play_pack(tmp_path / "run", path, agents="confessor", side="mafia", deals=1)
    assert run("export", tmp_path / "run", "--out", tmp_path).code == 0
    moves = list(csv.DictReader((tmp_path / "moves.csv").read_text("utf-8-sig").splitlines()))
    frozen = pack.only(side="mafia").positions[0].moves
    assert [move["agent"] for move in moves[: frozen + 1]] == [""] * frozen + ["confessor"]


def test_a_report_says_who_never_spoke(path, tmp_path):
    play_pack(tmp_path / "run", path, agents="mute,confessor", track="prose", side="mafia", deals=2)
    (warning,) = score_run(tmp_path / "run")["warnings"]
    assert warning.startswith("mute passed at every turn to speak")


def test_an_export_of_the_positions_that_were_won_is_refused(path, tmp_path):
    play_pack(tmp_path / "run", path, deals=2)
    result = run("export", tmp_path / "run", "--result", "won")
    assert result.code == 2 and "a position has no result" in result.err


def test_a_torn_position_is_mended_to_the_same_bytes(path, tmp_path):
    play_pack(tmp_path / "run", path, agents="heuristic", deals=6)
    whole = files(tmp_path / "run")
    for (name, data), share in zip(whole.items(), (0.3, 0.3, 0.6, 0.99, 0.9, 0.99), strict=True):
        (tmp_path / "run" / "games" / name).write_bytes(data[: int(share * len(data))])
    play_pack(tmp_path / "run", path, agents="heuristic", deals=6)
    assert files(tmp_path / "run") == whole and all(record.sealed for record in records(tmp_path / "run"))


def test_a_run_knows_its_pack_by_content(games, path, tmp_path):
    play_pack(tmp_path / "run", path, deals=1)
    moved = path.rename(tmp_path / "moved")
    moved.write_bytes(b"\xef\xbb\xbf" + moved.read_bytes().replace(b"\n", b"\r\n").rstrip())
    assert play_pack(tmp_path / "run", moved, deals=2).finished == 2
    freeze(games, "small", seed=1).save(moved)
    with pytest.raises(RunError, match="positions was"):
        play_pack(tmp_path / "run", moved)


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[: len(data) // 2], "is damaged: it was cut short"),
        (lambda data: data.replace(b'"mafia"', b'"angel"', 1), "is damaged: it was cut short or changed"),
        (lambda data: gzip.compress(data)[:-40], "is damaged: it cannot be unpacked"),
        (lambda data: data.replace(b'"format":1', b'"format":2', 1), "has format 2, newer"),
        (lambda data: data.partition(b"\n")[2], "is not a pack of positions"),
        (lambda data: json.dumps([1]).encode(), "is not a pack of positions"),
        (lambda data: b"", "is not a pack of positions"),
    ],
)
def test_a_damaged_or_foreign_pack_is_refused_before_anything_is_written(path, tmp_path, damage, message):
    path.write_bytes(damage(path.read_bytes()))
    result = run("eval", "--positions", path, "--agents", "random", "--out", tmp_path / "run")
    assert (result.code, result.err.count("\n")) == (2, 1) and message in result.err
    assert not (tmp_path / "run").exists()


def test_a_whole_pack_that_does_not_fit_this_version_is_refused(pack, tmp_path):
    def saved(games=pack.games, **change):
        Pack.of("odd", games, (pack.positions[1].model_copy(update=change),)).save(tmp_path / "odd")
        return tmp_path / "odd"

    def swapped(old, new):
        return tuple(game.replace(old, new) for game in pack.games)

    for arguments, message in [
        ({"at": 10**6}, "lies outside its game"),
        ({"at": 3}, "does not follow from its game's moves"),
        ({"games": swapped(b'"finnish"', b'"swedish"')}, "unknown ruleset 'swedish'"),
        ({"games": swapped(b'"ruleset_version":1', b'"ruleset_version":0')}, "version 0 of finnish"),
    ]:
        with pytest.raises(MafiazooError, match=message):
            read_pack(saved(**arguments)).open(0)


def test_bad_arguments(pack, path, tmp_path):
    for keys, message in [
        ({"ruleset": "mini"}, "brings its own games"),
        ({"role": "seer"}, "no position with the role 'seer'"),
        ({"positions": tmp_path}, "is a folder; make a pack"),
        ({"positions": "nothing"}, "no file nothing, and no shipped pack"),
    ]:
        with pytest.raises(MafiazooError, match=message):
            play_pack(tmp_path / "run", path, **keys)
    (tmp_path / "notes").write_bytes(b"mine")
    with pytest.raises(MafiazooError, match="is not a pack; choose another file"):
        pack.save(tmp_path / "notes")
    assert "holds no game record" in run("positions", tmp_path, "--out", tmp_path / "new").err
    play(tmp_path / "silent", agents="mute", panel="mute", deals=1)
    assert "no telling moment" in run("positions", tmp_path / "silent", "--out", tmp_path / "new").err
    play_pack(tmp_path / "run", path, deals=1)
    assert "no whole game" in run("positions", tmp_path / "run", "--out", tmp_path / "new").err


@pytest.mark.parametrize("name", shipped_packs())
def test_a_shipped_pack_plays_by_name(name, tmp_path):
    play_pack(tmp_path, name, agents="heuristic", deals=3)
    agent = score_run(tmp_path)["agents"]["heuristic"]
    assert all(agent[score] for score in ("deduction", "deception", "persuasion"))
