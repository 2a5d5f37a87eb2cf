import csv
import json
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from mafiazoo.agents.policy import Policy
from mafiazoo.agents.policy.wiring import Wiring
from mafiazoo.agents.training.credit import DECAY, Rollout
from mafiazoo.agents.training.league import Matchup
from mafiazoo.envs import parallel_env
from mafiazoo.envs.encoding.format import Format
from mafiazoo.envs.encoding.layout import Layout
from mafiazoo.evals.play.simulation import paired_wins
from mafiazoo.rules import SetupError, load_rules
from support.cli import run

EXAMPLES = Path(__file__).parents[2] / "examples"
QUICK = ("--bots", "random", "--teacher", "heuristic", "--json")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--minutes", "0"], "--minutes"),
        (["--minutes", "nan"], "--minutes"),
        (["--imitation", "nan"], "--imitation"),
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


def test_numpy_is_held_to_one_thread_before_it_loads(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS")
    program = """
import os, sys
def tell(event, details):
    if event == "import" and details[0] == "numpy":
        print(os.environ["OMP_NUM_THREADS"])
sys.addaudithook(tell)
from mafiazoo.app.cli import main
main()
"""
    command = [sys.executable, "-c", program, "train", "finnish", "--bots", "policy:default,human"]
    assert subprocess.run(command, capture_output=True, text=True).stdout == "1\n"


def test_a_decision_gets_the_credit_for_its_own_seats_later_ones():
    rollout, one = Rollout(games=1, seats=2, steps=6), np.array([0])

    def decide(seat, value, in_mid_move=False):
        rollout.add(
            one, np.array([seat]), {"value": np.float32([value]), "in_mid_move": np.array([in_mid_move])}
        )

    decide(0, 0.1), decide(0, 0.2, in_mid_move=True), decide(1, -0.5), decide(0, 0.6)
    rollout.end(one, np.float32([[1, -1]]))
    decide(1, 0.3)
    places, advantages = rollout.advantages()
    second = 0.6 - 0.2 + DECAY * 0.4
    assert places.tolist() == [0, 1, 2, 3]
    assert advantages[:4] == pytest.approx([0.2 - 0.1 + second, second, -0.5, 0.4])
    rollout.clear()
    rollout.end(one, np.float32([[-1, 1]]))
    places, advantages = rollout.advantages()
    assert advantages[places] == pytest.approx([0.7])


def test_seats_that_win_together_are_one_deal_of_the_curves_intervals():
    matchup = Matchup(load_rules("plain", players=5, mafia=1, rounds=0), 3, 0, teacher="random")
    ended = sum(len(matchup.step(matchup.turns().advice)[0]) for _ in range(40))
    assert ended > 3 and matchup.deals == {"town": ended, "mafia": ended}
    assert matchup.results.total() == 5 * ended


def test_a_rival_has_every_side_but_the_learners():
    rules = load_rules("mini")
    asked = []

    class Rival:
        format = Format(0)

        def choose(self, rules, observations, masks, lots):
            asked.extend(Layout.of(rules).named(observations)["own_side"].argmax(1))
            return masks.argmax(1)

    matchup, own = Matchup(rules, 4, 0, rival=Rival(), side="mafia", teacher="heuristic"), []
    while matchup.results.total() < 8:
        turns = matchup.turns()
        own.extend(matchup.env.features(turns.observation)["own_side"].argmax(1))
        matchup.step(turns.advice)
    assert (set(own), set(asked)) == ({1}, {0}) and {side for side, _ in matchup.results} == {"mafia"}


def wins(seat, side, opponents, deals=300):
    return np.mean(paired_wins(load_rules("mini"), side, [seat], opponents, deals))


@pytest.mark.full
def test_the_league_teaches_and_the_run_leaves_its_files(tmp_path):
    out, folder = tmp_path / "new" / "mini.npz", tmp_path / "new" / "mini.npz.run"
    result = run("train", "mini", "--steps", 16_000, "--bots", "cheap", "--out", out, "--json")
    assert (
        result.json["win_rate"].keys() == {"cheap", "itself", "snapshots", "exploiters"}
        and "100%" in result.err
    )
    assert result.json["by_side"].keys() == {"town", "mafia"}
    assert (folder / "curve.png").read_bytes().startswith(b"\x89PNG")
    with (folder / "curve.csv").open(encoding="utf-8") as file:
        assert sum(int(row["games"]) for row in csv.DictReader(file)) == result.json["games"]
    assert wins(f"policy:{out}", "town", "random") > 0.45  # by chance, the town wins one game in three


@pytest.mark.full
def test_a_best_response_finds_the_hole_in_its_opponent(tmp_path):
    from mafiazoo.agents.training.response import best_response

    # Against a random Mafia member the town wins one game in three by chance, and always if it listens.
    best_response(load_rules("mini"), "town", "random", steps=12_000).save(tmp_path / "response.npz")
    assert wins(f"policy:{tmp_path / 'response.npz'}", "town", "random") > 0.6
    with pytest.raises(SetupError, match="did you mean 'town'"):
        best_response(load_rules("mini"), "twon", "random", 1)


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
        patch.setattr(Trainer, "_tally", interrupt)
        assert run(*command).code == 130
    stopped = Policy.load(out).header.training
    assert 500 < stopped["steps"] < 5000
    assert 5000 <= run(*command).json["steps"] < 5200
    done = Policy.load(out)
    assert done.header.training["teacher_games"] == stopped["teacher_games"]
    assert run(*command).json["steps"] == done.header.training["steps"]
    assert np.array_equal(Policy.load(out).weights["seats"], done.weights["seats"])
    assert run("train", "mini", "--steps", 5000, "--out", out).code == 0  # the run's own bots are the default
    with (tmp_path / "policy.npz.run" / "curve.csv").open(encoding="utf-8") as file:
        taught = {row["opponents"] for row in csv.DictReader(file) if int(row["teacher_games"])}
    assert taught == {"random"}
    assert "has seed 0, not 1" in run(*command, "--seed", 1).err
    (tmp_path / "policy.npz.run" / "checkpoint.pt").write_bytes(b"torn")
    assert "damaged" in run(*command).err


@pytest.mark.full
def test_a_run_of_the_first_release_keeps_what_its_bots_and_teacher_meant(tmp_path, monkeypatch):
    import torch

    from mafiazoo.agents.training import trainer

    seated = set()

    def note_seats(*args, **settings):
        seated.update(filter(None, (settings.get("opponents"), settings.get("teacher"))))
        return Matchup(*args, **settings)

    def train(steps, bots):
        seated.clear()
        flags = ("--bots", bots, "--teacher", "policy:default", "--self-play", 0, "--set", "rounds=0")
        return run("train", "finnish", "--steps", steps, *flags, "--out", tmp_path / "policy.npz")

    monkeypatch.setattr(trainer, "Matchup", note_seats)
    monkeypatch.setattr(trainer, "games_at_once", lambda _: 8)
    assert train(100, "policy:default").code == 0 and seated == {"policy:default@2"}
    assert "has bots" in train(200, "policy:default,policy:default").err
    # The first release did not write down the version of the shipped policy.
    path = tmp_path / "policy.npz.run" / "checkpoint.pt"
    state = torch.load(path)
    progress = {key: value for key, value in json.loads(state["progress"]).items() if key != "shipped_policy"}
    torch.save(state | {"progress": json.dumps(progress)}, path)
    for steps in (200, 300):
        assert train(steps, "policy:default,policy:default").code == 0 and seated == {"policy:default@1"}


@pytest.mark.full
@pytest.mark.parametrize(("flags", "imitated"), [((), 600), (("--imitation", 0.25), 250)])
def test_a_slow_teacher_is_imitated_for_its_share_and_then_its_pupil_advises(
    flags, imitated, tmp_path, monkeypatch
):
    from mafiazoo.agents.training import trainer

    advisers = []

    def note_adviser(*args, **settings):
        advisers.extend([settings["teacher"]] * ("processes" in settings))
        return Matchup(*args, **settings)

    monkeypatch.setattr(trainer, "Matchup", note_adviser)
    monkeypatch.setattr(trainer, "games_at_once", lambda _: 16)
    monkeypatch.setattr(trainer, "write_curve", lambda *_: None)
    assert run(
        "train", "mini", "--steps", 1000, "--self-play", 0, *flags, "--out", tmp_path / "p", *QUICK
    ).json
    (pupil,) = tmp_path.glob("p.run/snapshots/pupil-*.npz")
    assert imitated <= int(pupil.stem.removeprefix("pupil-")) < imitated + 16
    assert (advisers[0], advisers[-1]) == ("heuristic", f"policy:{pupil}")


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
    from mafiazoo.agents.training.model import ActorCritic

    rules = load_rules("finnish")
    model, turns = ActorCritic(Wiring.of(rules, 1)), Matchup(rules, 8, 0, teacher="heuristic").turns()
    seen = turns.observation, turns.action_mask
    verdict, misled = model(*seen, turns.truth), model(*seen, np.roll(turns.truth, 1, 1))
    assert verdict.log_chances.equal(misled.log_chances) and not verdict.values.equal(misled.values)
    assert verdict.belief_logits.equal(misled.belief_logits)
    odds = np.exp(model.export().logits(rules, turns.observation)) * turns.action_mask
    assert np.allclose(odds / odds.sum(1, keepdims=True), verdict.log_chances.exp().detach(), atol=1e-5)
    plain, sharp = model.export(), model.export(2)
    assert np.allclose(sharp.logits(rules, seen[0]), 2 * plain.logits(rules, seen[0]), atol=1e-5)
    assert np.array_equal(sharp.beliefs(rules, seen[0]), plain.beliefs(rules, seen[0]))


@pytest.mark.full
@pytest.mark.parametrize(
    ("made_for", "played", "version"),
    [({}, {}, 1), ({"players": 9}, {"players": 6, "mafia_chat": False}, 1), ({}, {}, 0)],
)
def test_sparse_inputs_give_the_outputs_and_gradients_of_dense_ones(made_for, played, version):
    import torch

    from mafiazoo.agents.training.model import ActorCritic

    rules = load_rules("finnish", **played)
    wiring = Wiring(rules, version, Wiring.of(load_rules("finnish", **made_for), version).meaning)
    sparse, dense, matchup = (
        ActorCritic(wiring),
        ActorCritic(wiring),
        Matchup(rules, 8, 0, teacher="heuristic"),
    )
    dense._sparse = None
    assert sparse._sparse
    for step in range(61):
        turns = matchup.turns()
        matchup.step(turns.advice)
        if step % 20 == 0:  # at first no seat has a link to another
            verdicts = [model(turns.observation, turns.action_mask, turns.truth) for model in (sparse, dense)]
            torch.testing.assert_close(*verdicts, atol=1e-4, rtol=1e-4)
            for chances, values, beliefs in verdicts:
                (chances.exp().square().sum() + values.square().sum() + beliefs.square().sum()).backward()
    for ours, theirs in zip(sparse.parameters(), dense.parameters(), strict=True):
        assert theirs.grad.any()
        torch.testing.assert_close(ours.grad, theirs.grad, atol=1e-4, rtol=1e-3)


@pytest.mark.full
def test_every_tensor_is_on_the_networks_device(monkeypatch):
    """Torch's `meta` device stands in for a GPU: it too refuses to mix with tensors on the CPU."""
    import torch

    from mafiazoo.agents.training.model import ActorCritic, find_device

    rules = load_rules("mini")
    model, turns = ActorCritic(Wiring.of(rules, 1)).to("meta"), Matchup(rules, 2, 0, teacher="random").turns()
    verdict = model(turns.observation, turns.action_mask, turns.truth)
    assert {part.device.type for part in verdict} == {"meta"}
    if not torch.cuda.is_available():
        assert find_device().type == "cpu"
        monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
        with pytest.raises(SetupError, match="cannot use the device cuda"):
            find_device()


@pytest.mark.full
@pytest.mark.parametrize("example", ["train_sb3.py", "train_torchrl.py", "train_self_play.py"])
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
