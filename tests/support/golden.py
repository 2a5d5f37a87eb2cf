"""Golden playthroughs detect change. After a change that is meant, rewrite them with UPDATE_GOLDEN=1."""

import os
from pathlib import Path
from random import Random

from mafiazoo.rules import Game
from mafiazoo.rules.checks import random_play
from mafiazoo.rules.text.narration import narrate_log


def assert_golden(ruleset, seed=1, **options):
    game = Game(ruleset, seed, **options)
    for _ in random_play(game, Random(seed)):
        pass
    lines = []
    for (to, event), text in zip(game.log, narrate_log(game.log, game.rules, game.names), strict=True):
        if text:
            audience = "all" if event.public else " ".join(str(s) for s in game.rules.seats if to >> s & 1)
            lines.append(f"{audience or 'host'} | {text}\n")
    path = Path(__file__).parents[1] / "golden" / f"{ruleset}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        path.parent.mkdir(exist_ok=True)
        path.write_text("".join(lines), "utf-8")
    assert lines == path.read_text("utf-8").splitlines(keepends=True)
