import json
import shutil
from types import SimpleNamespace

import pytest

from mafiazoo.evals.play.forks import read_forks
from mafiazoo.evals.records import RecordError, verify
from mafiazoo.evals.tournament import RunError, read_run
from mafiazoo.evals.tournament.folder import RunFolder
from mafiazoo.rules import BUILT_IN
from support.odd_agents import spec
from support.tournaments import files, plan_of, play, records, untrained_policy

BOTS = {"agents": "random,heuristic", "panel": "heuristic", "deals": 6}


@pytest.fixture
def run(tmp_path):
    play(tmp_path / "run", **BOTS)
    return tmp_path / "run"


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_ruleset_runs(tmp_path, ruleset):
    meter = play(tmp_path, ruleset=ruleset, options={"max_days": 1}, deals=2)
    assert (meter.finished, meter.faults) == (2, 0)
    assert all(record.sealed and verify(record).outcome for record in records(tmp_path))


def test_workers_change_no_byte(run, tmp_path):
    play(tmp_path / "pooled", **BOTS, workers=2)
    assert files(tmp_path / "pooled") == files(run) and len(files(run)) == 12


def test_forks_are_played_for_a_hidden_candidate_unless_turned_off(run, tmp_path):
    for record in records(run):
        assert bool(read_forks(record)) == (record.view(record.header.meta["seat"]).side == "mafia")
    play(tmp_path / "off", **BOTS, probes=False)
    for record, probed in zip(records(tmp_path / "off"), records(run), strict=True):
        assert (record.log, record.probes, record.extras) == (probed.log, [], [])


def test_a_damaged_run_is_mended_to_the_same_bytes(run):
    whole = files(run)
    paths = [run / "games" / name for name in whole]
    paths[0].unlink()
    for path, size in zip(paths[1:], (0, 20, 900, 2500, -1, -70, -400), strict=False):
        path.write_bytes(whole[path.name][:size])
    untouched = paths[-1].stat().st_mtime_ns
    assert play(run, **BOTS).finished == 12
    assert files(run) == whole and paths[-1].stat().st_mtime_ns == untouched


def test_more_deals_and_another_agent_extend_a_run(run, tmp_path):
    play(tmp_path / "grown", **BOTS | {"agents": "random", "deals": 3})
    play(tmp_path / "grown", **BOTS | {"agents": "random"})
    meter = play(tmp_path / "grown", **BOTS | {"agents": "heuristic"})
    assert (meter.finished, meter.beyond) == (6, 6)
    assert files(tmp_path / "grown") == files(run) and read_run(tmp_path / "grown") == read_run(run)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"seed": 1}, "seed was 0 and is now 1"),
        ({"ruleset": "plain"}, 'settings: ruleset was "mini" and is now "plain". Change'),
        ({"options": {"max_days": 3}}, "options.max_days was unset and is now 3"),
        ({"panel": "random"}, 'panel.seat was "heuristic" and is now "random"'),
        ({"panel": "heuristic,random"}, 'panel.1 was unset and is now {"seat": "random"'),
        ({"track": "text"}, 'track was "acts" and is now "text"'),
        ({"forks": False}, "forks was true and is now false"),
        ({"mode": "round_robin", "panel": None}, 'mode was "panel" and is now "round_robin"'),
        ({"agents": {"random": "mute"}}, 'agents.random.seat was "random" and is now "mute"'),
        ({"agents": {"random": {"seat": "random", "stream": "b"}}}, 'agents.random.stream was ""'),
    ],
)
def test_a_changed_setting_is_refused_by_name(tmp_path, change, message):
    play(tmp_path, **BOTS | {"deals": 1})
    before = files(tmp_path), read_run(tmp_path)
    with pytest.raises(RunError, match=message):
        play(tmp_path, **BOTS | change)
    assert (files(tmp_path), read_run(tmp_path)) == before


def test_a_new_version_of_the_panel_is_refused(run):
    settings = json.loads((run / "run.json").read_bytes())
    settings["panel"][0]["decisive"]["version"] = 0
    (run / "run.json").write_text(json.dumps(settings), encoding="utf-8")
    with pytest.raises(RunError, match=r"panel\.version was 0"):
        play(run, **BOTS)


def test_a_policy_is_known_by_its_content(tmp_path):
    policy, keys = untrained_policy("mini"), {"agents": {"net": f"policy:{tmp_path / 'a.npz'}"}, "deals": 1}
    policy.save(tmp_path / "a.npz")
    play(tmp_path, **keys)
    (tmp_path / "a.npz").rename(tmp_path / "b.npz")
    assert play(tmp_path, agents={"net": f"policy:{tmp_path / 'b.npz'}"}, deals=2).finished == 2
    next(iter(policy.weights.values()))[...] += 1
    policy.save(tmp_path / "a.npz")
    with pytest.raises(RunError, match=r'agents\.net\.seat was "policy with SHA-256'):
        play(tmp_path, **keys)


def test_spelling_out_a_default_is_no_change(run):
    assert (
        play(run, **BOTS | {"options": {"players": "4"}, "track": "acts", "ruleset": "Mini"}).finished == 12
    )


def test_a_stream_gives_a_copy_its_own_luck(tmp_path):
    play(tmp_path, agents={"a": "random", "b": "random", "c": {"seat": "random", "stream": "c"}})
    a, b, c = ([r.moves for r in records(tmp_path) if r.header.meta["candidate"] == name] for name in "abc")
    assert a == b != c


def test_a_second_run_is_kept_out_of_the_folder(run):
    with RunFolder(run).claim(plan_of(**BOTS)), pytest.raises(RunError, match="another run is using"):
        play(run, **BOTS | {"deals": 9})
    assert len(files(run)) == 12 and read_run(run).deals == 6


def test_a_folder_that_is_not_this_runs_is_left_alone(run):
    first, *_, last = sorted((run / "games").iterdir())
    first.write_bytes(stray := last.read_bytes().partition(b"\n")[0] + b"\n")
    with pytest.raises(RunError, match="the record of another game"):
        play(run, **BOTS)
    (run / "run.json").write_text('{"format": 2}', encoding="utf-8")
    with pytest.raises(RecordError, match="format 2, newer"):
        play(run, **BOTS)
    (run / "run.json").write_text("[", encoding="utf-8")
    with pytest.raises(RunError, match="damaged"):
        play(run, **BOTS)
    (run / "run.json").unlink()
    with pytest.raises(RunError, match=r"there is no run\.json"):
        play(run, **BOTS)
    assert first.read_bytes() == stray


def test_an_agent_that_raises_stops_the_run_and_can_be_mended(tmp_path, monkeypatch):
    keys = {"agents": f"random,{spec('RaisesLater')}"}
    monkeypatch.setenv("ODD_AGENT_BROKEN", "1")
    with pytest.raises(
        RunError, match=r"RaisesLater .* raised RuntimeError: no plan .*line \d+\) \(deal 0\)"
    ):
        play(tmp_path, **keys)
    assert len(files(tmp_path)) == 1
    monkeypatch.delenv("ODD_AGENT_BROKEN")
    assert play(tmp_path, **keys).finished == 8


@pytest.mark.full
def test_a_worker_that_dies_is_reported(tmp_path):
    with pytest.raises(RunError, match="a worker failed"):
        play(tmp_path, agents=spec("Crashes"), workers=2)


def test_a_slow_agent_is_never_asked_for_a_recorded_move(tmp_path, monkeypatch):
    keys = {"agents": {"own": {"seat": spec("Counted"), "tally": str(tmp_path / "tally")}}, "concurrency": 1}
    monkeypatch.setenv("ODD_AGENT_LIMIT", "5")
    meter = play(tmp_path, **keys, patience=0)
    assert meter.finished == 1 and [reason for _, reason in meter.outages.values()] == ["enough for today"]
    monkeypatch.delenv("ODD_AGENT_LIMIT")
    assert play(tmp_path, **keys).finished == 4
    # Two speeches and a vote in each game.
    assert len((tmp_path / "tally").read_bytes()) == 4 * 3


def test_nothing_is_bought_on_a_nearly_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    with pytest.raises(RunError, match="is full"):
        play(tmp_path, agents={"own": {"seat": spec("Counted"), "tally": str(tmp_path / "tally")}})
    assert not (tmp_path / "tally").exists()
