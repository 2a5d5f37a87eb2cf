import csv
import runpy
from pathlib import Path

import numpy as np
import pytest

from mafiazoo.agents.policy import Policy
from mafiazoo.envs import parallel_env, vector_env
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import load_rules
from support.cli import run

EXAMPLES = Path(__file__).parents[2] / "examples"
QUICK = ("--bots", "random", "--teacher", "heuristic", "--json")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--minutes", "0"], "--minutes"),
        (["--minutes", "nan"], "--minutes"),
        (["--bots", "bays"], "did you mean 'bayes'"),
        (["--teacher", "human"], "too slow"),
        (["--set", "players=2"], "players"),
        (["--out", "."], "folder"),
    ],
)
def test_bad_arguments_leave_no_file(arguments, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = run("train", "finnish", *arguments)
    assert result.code == 2 and cause in result.err
    assert not list(tmp_path.iterdir())


@pytest.mark.full
def test_ppo_learns_from_nothing_and_the_run_leaves_its_files(tmp_path):
    out, folder = tmp_path / "new" / "mini.npz", tmp_path / "new" / "mini.npz.run"
    result = run(
        "train", "mini", "--steps", 25_000, "--bots", "heuristic", "--teacher", "none", "--out", out, "--json"
    )
    assert result.json["win_rate"].keys() == {"heuristic", "snapshots"} and "100%" in result.err
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")
    with (folder / "curve.csv").open(encoding="utf-8") as file:
        assert sum(int(row["games"]) for row in csv.DictReader(file)) == result.json["games"]

    def wins(seat):
        games = (
            play_unrecorded(load_rules("mini"), [seat, *["heuristic"] * 3], seed).game for seed in range(600)
        )
        return np.mean([0 in game.outcome.seats for game in games])

    assert wins(f"policy:{out}") > wins(f"policy:{min((folder / 'snapshots').iterdir())}") + 0.05


@pytest.mark.full
def test_a_run_of_so_many_steps_can_be_repeated(tmp_path):
    for name, processes in (("one", 1), ("two", 2)):
        assert run(
            "train",
            "mini",
            "--steps",
            4500,
            "--processes",
            processes,
            "--self-play",
            0,
            "--out",
            tmp_path / name,
            *QUICK,
        ).json
    one, two = Policy.load(tmp_path / "one").weights, Policy.load(tmp_path / "two").weights
    assert all(np.array_equal(one[name], two[name]) for name in one)


@pytest.mark.full
def test_an_interrupted_run_is_saved_and_resumes(tmp_path, monkeypatch):
    from mafiazoo.agents.training.trainer import Trainer

    def interrupt(trainer):
        raise KeyboardInterrupt

    out = tmp_path / "policy.npz"
    command = ("train", "mini", "--steps", 5000, "--out", out, *QUICK)
    with monkeypatch.context() as patch:
        patch.setattr(Trainer, "_on_rollout_end", interrupt)
        assert run(*command).code == 130
    stopped = Policy.load(out).header.training
    assert 3000 < stopped["steps"] < 5000
    assert 5000 <= run(*command).json["steps"] < 5100
    done = Policy.load(out)
    assert done.header.training["teacher_games"] == stopped["teacher_games"]
    assert run(*command).json["steps"] == done.header.training["steps"]
    assert np.array_equal(Policy.load(out).weights["seats"], done.weights["seats"])
    assert "has seed 0, not 1" in run(*command, "--seed", 1).err
    (tmp_path / "policy.npz.run" / "checkpoint.pt").write_bytes(b"torn")
    assert "damaged" in run(*command).err


def test_a_file_of_the_users_is_not_overwritten(tmp_path):
    (tmp_path / "notes.txt").write_text("mine", "utf-8")
    assert "no run to resume" in run("train", "mini", "--out", tmp_path / "notes.txt").err
    assert (tmp_path / "notes.txt").read_text("utf-8") == "mine"


@pytest.mark.full
@pytest.mark.parametrize("ruleset", ["clocktower", "polish-full"])
def test_a_large_ruleset_trains_for_so_many_minutes(ruleset, tmp_path):
    out = tmp_path / "policy.npz"
    assert (
        run("train", ruleset, "--minutes", 0.05, "--set", "max_days=1", "--out", out, *QUICK).json["seconds"]
        >= 3
    )
    Policy.load(out).check(load_rules(ruleset))


@pytest.mark.full
def test_torch_and_numpy_agree_and_the_truth_reaches_no_choice():
    import torch

    from mafiazoo.agents.policy.network import Shape
    from mafiazoo.agents.training.model import ActorCritic

    torch.manual_seed(0)
    games = vector_env("finnish", 8, truth=True)
    seen, _ = games.reset(seed=0)
    spaces = games.single_observation_space, games.single_action_space
    model = ActorCritic(*spaces, lambda _: 0.0, rules=games.rules, shape=Shape())
    batch = {key: torch.from_numpy(rows) for key, rows in seen.items()}
    verdict, misled = model.judge(batch), model.judge(batch | {"truth": batch["truth"].roll(1, 1)})
    assert verdict.log_chances.equal(misled.log_chances) and not verdict.values.equal(misled.values)
    odds = np.exp(model.export().logits(games.rules, seen["observation"])) * seen["action_mask"]
    assert np.allclose(odds / odds.sum(1, keepdims=True), verdict.log_chances.exp().detach(), atol=1e-5)


@pytest.mark.full
@pytest.mark.parametrize("example", ["train_sb3.py", "train_torchrl.py"])
def test_the_examples_learn(example):
    before, after = runpy.run_path(str(EXAMPLES / example))["main"]()
    # Among random voters a Detective wins 1 game in 3 by chance, and 7 in 12 by voting for the Mafia.
    assert before < 0.42 < 0.48 < after


@pytest.mark.full
def test_torchrl_plays_every_seat_of_the_parallel_environment():
    from torchrl.envs import PettingZooWrapper

    table = PettingZooWrapper(parallel_env("finnish"), use_mask=True, categorical_actions=True, seed=0)
    rewards = table.rollout(1000)["next", "player", "reward"].squeeze(-1)
    assert not rewards[:-1].any() and rewards[-1].abs().tolist() == [1] * 7
