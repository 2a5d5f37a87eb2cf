"""Real models through a pack. LLM_RIVAL names a second size of SmolLM2, such as 360M."""

import json
import os
from contextlib import nullcontext

import pytest

from local_llm.server import SIZE, serve
from mafiazoo.evals.positions import freeze
from support.cli import run
from support.runs import play_run


@pytest.mark.full
def test_real_models_go_through_a_pack_to_one_report(local_model, tmp_path):
    # Positions of `mini`, whose prompts are the shortest.
    freeze(play_run("mini", {"bot": "heuristic"}, "heuristic", 3), most=3).save(tmp_path / "pack.jsonl")
    brief = {"max_chars": 30, "temperature": 0, "timeout": 900, "concurrency": 1}
    rival = os.environ.get("LLM_RIVAL")
    with serve(size=rival) if rival else nullcontext() as second:
        urls = {SIZE: local_model} | ({rival: second} if rival else {})
        agents = {size: {"seat": f"llm:smollm2-{size}@{url}", **brief} for size, url in urls.items()}
        config = tmp_path / "study.json"
        config.write_text(
            json.dumps({"positions": "pack.jsonl", "agents": agents, "concurrency": 1}), "utf-8"
        )
        scores = run("eval", config, "--out", tmp_path / "run", "--json").json

    assert (scores["track"], scores["unranked"], list(scores["agents"])) == ("prose", [], list(urls))
    for size, agent in scores["agents"].items():
        assert [agent["deals"][score] for score in ("deduction", "deception", "persuasion")] == [1, 1, 1]
        assert list(scores["sources"][size]["model"]) == [f"smollm2-{size}"]
        assert f"smollm2-{size}" in (tmp_path / "run" / "report.html").read_text("utf-8")
