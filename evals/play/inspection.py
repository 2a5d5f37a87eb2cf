"""Our own checks, offered for anyone's ruleset or cast."""

import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ...agents import agent_seed, make_agent
from ...envs import env
from ...envs.encoding.features import Features
from ...envs.encoding.tokens import Draft, Vocabulary
from ...prompts import prompt_for
from ...rules import Game, Rules
from ...rules.checks import CheckFailed, Lens, check_game, check_twins, require, verbs_of
from ..records import Header, Recorder, read_record
from .match import Match


class Result(NamedTuple):
    name: str
    passed: bool
    detail: str


def _observation(game: Game, seat: int) -> Any:
    features = Features(game.rules, [seat])
    features.follow_log(game.log)
    decision = game.pending.get(seat)
    draft = Draft(Vocabulary.of(game.rules), decision) if decision else None
    return features.observe(0, draft).tobytes(), draft and draft.choice.tokens


def _prompt(game: Game, seat: int) -> Any:
    return prompt_for(game.view(seat))


LENSES: dict[str, Lens] = {"observation": _observation, "prompt": _prompt}
"""All that is derived for a seat, for twin games to compare."""


def _invariants(rules: Rules, seed: int) -> Counter[str]:
    return check_game(rules, seed)


def _twins(rules: Rules, seed: int) -> Counter[str]:
    return Counter({"moments": check_twins(rules, seed, LENSES)})


def _environment(rules: Rules, seed: int) -> Counter[str]:
    playing, rng, steps = env(rules), Random(seed), 0
    playing.reset(seed)
    while playing.game.outcome is None:
        observation = playing.observe(playing.agent_selection)
        require(observation["action_mask"].any(), "a mask is empty")
        require(
            0 <= observation["observation"].min() <= observation["observation"].max() <= 1,
            "a feature is out of range",
        )
        playing.step(rng.choice(observation["action_mask"].nonzero()[0]))
        steps += 1
    return Counter({"steps": steps})


def _bots_and_replay(rules: Rules, seed: int) -> Counter[str]:
    game = Game(rules, seed)
    agents = {seat: make_agent("heuristic", agent_seed(seed, seat)) for seat in rules.seats}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.jsonl")
        match = Match(game, agents, Recorder(Header.of(game, ["heuristic"] * len(agents)), path), probes=True)
        match.play()
        record = read_record(path)
    require(not match.faults, "a bot made an illegal move")
    require(record.log == game.log, "the record does not hold the game's events")
    require(record.replay().log == game.log, "the record replays differently")
    return Counter({"finished": int(bool(game.outcome and not game.outcome.truncated))})


def inspect_rules(rules: Rules, seeds: range) -> Iterator[Result]:
    def unused(verbs: Counter[str]) -> str:
        missing = ", ".join(sorted(verbs_of(rules) - set(verbs)))
        return f"{verbs.total()} random moves" + (
            f"; never used: {missing}" if missing else "; every verb used"
        )

    yield _run("invariants, clones and pickles", _invariants, rules, seeds, unused)
    yield _run("twin games", _twins, rules, seeds, lambda seen: f"{seen['moments']} moments compared")
    yield _run("environment", _environment, rules, seeds, lambda seen: f"{seen['steps']} steps")
    finished = f"of {len(seeds)} games ended before max_days"
    yield _run(
        "bots and replay", _bots_and_replay, rules, seeds, lambda seen: f"{seen['finished']} {finished}"
    )


def _run(
    name: str,
    check: Callable[[Rules, int], Counter[str]],
    rules: Rules,
    seeds: range,
    describe: Callable[[Counter[str]], str],
) -> Result:
    seen: Counter[str] = Counter()
    for seed in seeds:
        try:
            seen.update(check(rules, seed))
        except CheckFailed as failure:
            return Result(name, False, f"seed {seed}: {failure}")
        except Exception as error:  # the author's own bug, which is what this command is for
            place = traceback.extract_tb(error.__traceback__)[-1]
            return Result(name, False, f"seed {seed}: {error!r} at {place.filename}, line {place.lineno}")
    return Result(name, True, describe(seen))
