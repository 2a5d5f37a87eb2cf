"""TRL's own trainers, on SmolLM2-135M. The prompts are cut short, and only the last layer learns."""

import runpy
from pathlib import Path

import pytest

from support.cli import run
from support.model_server import ModelServer
from support.tournaments import model, play

pytestmark = pytest.mark.full
MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SMALL = "--side mafia --prompts 2 --steps 2 --rollouts 8 --tokens 3 --layers 1 --learning-rate 3e-4"
# So small a model gets a reply right only if it can copy one, and only then does a step teach it anything.
TEMPLATES = dict.fromkeys(("seat", "news", "reminder"), "") | {
    "system": "Repeat the user's word, and add nothing.",
    "move": "Repeat this word: Pass.",
}


def test_grpo_steps_change_the_model(tmp_path):
    play(tmp_path / "run", agents="heuristic", panel="heuristic", deals=4)
    assert run("positions", tmp_path / "run", "--out", tmp_path / "pack.jsonl").code == 0
    for name, text in TEMPLATES.items():
        (tmp_path / f"{name}.jinja").write_text(text, "utf-8")
    example = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "train_grpo.py"))
    places = [tmp_path / "pack.jsonl", "--templates", tmp_path, "--out", tmp_path / "out"]
    trainer = example["make_trainer"](example["parse"]([*map(str, places), *SMALL.split()]))
    weight = trainer.model.model.layers[-1].mlp.down_proj.weight
    before = weight.detach().clone()
    trainer.train()
    steps = [line for line in trainer.state.log_history if "reward" in line]
    assert len(steps) == 2 and any(0 < step["rewards/format/mean"] < 1 for step in steps)
    assert not weight.equal(before)
    tokenizer, passes = trainer.processing_class, [[{"content": "Pass."}]] * 2
    ended_and_cut_off = [[tokenizer.eos_token_id], tokenizer.encode(".")]
    assert trainer.reward_funcs[0](passes, completion_ids=ended_and_cut_off, position=[0, 0]) == [1, 0]


def test_trl_loads_an_export_and_learns_the_replies_alone(tmp_path):
    from datasets import load_dataset
    from trl import SFTConfig, SFTTrainer

    with ModelServer() as server:
        play(tmp_path / "run", agents=model(server), deals=2)
    rows = run("export", tmp_path / "run", "--out", tmp_path, "--json").json["rows"]["pairs.jsonl"]
    pairs = load_dataset("json", data_files=str(tmp_path / "pairs.jsonl"), cache_dir=tmp_path, split="train")
    config = SFTConfig(tmp_path / "out", max_length=None, use_cpu=True, bf16=False, report_to="none")
    trainer = SFTTrainer(MODEL, config, train_dataset=pairs)
    assert len(trainer.train_dataset) == rows > 0
    for pair, example in zip(pairs, trainer.train_dataset, strict=True):
        labels = trainer.data_collator([example])["labels"][0]
        learned = trainer.processing_class.decode(labels[labels >= 0], skip_special_tokens=True)
        assert learned.strip() == pair["completion"][0]["content"]
