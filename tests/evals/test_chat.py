import json
import pickle
from random import Random

import pytest

from mafiazoo.evals.chat import ChatError, chat_env
from mafiazoo.evals.records import read_record, verify
from mafiazoo.evals.scores import score_game
from mafiazoo.rules import SetupError
from support import model_server
from support.cli import run
from support.model_server import BAD, ModelServer
from support.tournaments import model, play, records


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    folder = tmp_path_factory.mktemp("pack")
    play(folder / "run", agents="heuristic", panel="heuristic", deals=6)
    assert run("positions", folder / "run", "--out", folder / "pack.jsonl").code == 0
    return folder / "pack.jsonl"


def finish(game, step, seed=0):
    rng = Random(seed)
    while not step.done:
        step = game.step(json.dumps(model_server.play(step.messages, rng)))
    return step


def follows_eval(out, game, **keys):
    """Gives the env the replies that `eval` got, and yields the last step and the scores of each game."""
    with ModelServer(keep=True, failing=0.3, ways=BAD[:3]) as server:
        play(out, agents=model(server), panel="heuristic", concurrency=1, **keys)
    requests = iter(server.requests)
    for deal, record in enumerate(records(out)):
        step = game.reset(seed=keys.get("seed", 0), deal=deal)
        for _, call in record.calls:
            sent = next(requests)
            assert (step.messages, step.schema) == (
                sent["messages"],
                sent["response_format"]["json_schema"]["schema"],
            )
            assert (step.purpose, step.done, step.rewards) == (call.purpose, False, {})
            step = game.step(f"<think>vote Ann</think>{call.reply}")
            assert step.problem == call.problem
        assert step.done and game.record.log == record.log
        usable = [not call.problem for _, call in record.calls]
        assert step.rewards["format"] == (sum(usable) / len(usable) if usable else 1)
        yield step, score_game(record)[record.header.meta["seat"]]


@pytest.mark.parametrize(("side", "parts"), [("mafia", {"deception"}), ("town", {"persuasion", "deduction"})])
def test_a_game_has_the_messages_and_the_scores_of_eval(side, parts, tmp_path):
    game = chat_env("mini", side=side, panel="heuristic")
    for step, scores in follows_eval(tmp_path, game, side=side, seed=5, deals=2):
        assert set(step.rewards) == {"win", "format", *parts}
        assert step.rewards["win"] == scores["won"]
        assert all(step.rewards[part] == (scores[part] or 0) for part in parts)


def test_a_position_has_the_messages_and_the_score_of_eval(pack, tmp_path):
    game, met = chat_env(positions=pack, panel="heuristic"), set()
    for step, scores in follows_eval(tmp_path, game, ruleset=None, positions=pack, deals=4):
        (part,) = set(step.rewards) - {"format"}
        assert step.rewards[part] == (scores[part] or 0)
        met.add(part)
    assert met == {"deception", "persuasion", "deduction"}


def test_rollouts_of_one_moment_go_on_side_by_side(tmp_path):
    game = chat_env("finnish", side="mafia", panel="heuristic", players=5)
    step = game.step(json.dumps(model_server.play(game.reset(seed=1).messages, Random(0))))
    twins = [game.copy(), game.copy(), pickle.loads(pickle.dumps(game))]
    ends = [finish(twin, step, seed) for twin, seed in zip(twins, (1, 2, 1), strict=True)]
    assert ends[0] == ends[2] != ends[1]
    assert not game.record.outcome and finish(game, step, 1) == ends[0]
    twins[0].save(tmp_path / "game.jsonl")
    assert verify(read_record(tmp_path / "game.jsonl")).outcome == game.record.outcome


def test_seeds_go_through_the_roles_and_a_changed_message_changes_no_game():
    game, roles = chat_env("finnish", side="town", panel="random"), set()
    for _ in range(len(game)):
        step = game.reset()
        roles.add(game.record.view(game.record.header.meta["seat"]).role)
    assert roles == {"sheriff", "angel", "villager"}
    first = step.messages[0]["content"]
    step.messages[0]["content"] = step.schema["properties"] = "spoiled"
    assert game.step("nonsense").messages[0]["content"] == first


def test_nonsense_ends_a_game_with_no_reward_for_format_and_misuse_is_named():
    game = chat_env("mini", side="mafia", panel="random", settings={"reasks": 0})
    with pytest.raises(ChatError, match="call reset"):
        game.step("pass")
    step = game.reset(3)
    with pytest.raises(ChatError, match="not list"):
        game.step([{"content": "pass"}])
    while not step.done:
        step = game.step('{"move": "pass"} and', cut_off=True)
    assert step.rewards["format"] == 0 and "cut off" in step.problem
    with pytest.raises(ChatError, match="is over"):
        game.step("pass")
    with pytest.raises(SetupError, match="did you mean 'mafia'"):
        chat_env("mini", side="mafai")
