"""Our own checks, offered for anyone's ruleset or cast."""

import tempfile
import traceback
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple, TypeVar

from ...agents import agent_seed, make_agent
from ...envs import env
from ...envs.encoding.format import Format
from ...envs.encoding.tokens import Draft, Vocabulary
from ...prompts import prompt_for
from ...rules import Game, MafiazooError, Rules, core
from ...rules.checks import (
    CheckFailed,
    Lens,
    check_game,
    check_secret_moves,
    check_twins,
    require,
    secret_abilities,
    verbs_of,
)
from ...rules.core import NIGHT_MOVE
from ...rules.text.narration import join
from ..records import Header, Recorder, read_record
from .match import Match

T = TypeVar("T")


class Result(NamedTuple):
    """How one check went, and what it could not judge."""

    name: str
    passed: bool
    detail: str
    not_covered: tuple[str, ...] = ()


def _observation(game: Game, seat: int) -> Any:
    form = Format(version=1, events=32)  # it begins with all of version 0
    features = form.features(game.rules, [seat])
    features.follow_log(game.log)
    decision = game.pending.get(seat)
    draft = Draft(Vocabulary.of(game.rules), decision) if decision else None
    return [array.tobytes() for array in form.observe(features, 0, game.view(seat), draft).values()]


def _prompt(game: Game, seat: int) -> Any:
    return prompt_for(game.view(seat))


LENSES: dict[str, Lens] = {"observation": _observation, "prompt": _prompt}
"""All that is derived for a seat, for twin games to compare."""


def _step_environment(rules: Rules, seed: int) -> int:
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
    return steps


def _play_bots(rules: Rules, seed: int) -> bool:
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
    return bool(game.outcome and not game.outcome.truncated)


def inspect_rules(rules: Rules, seeds: range) -> Iterator[Result]:
    """Run each check on one game for each seed."""

    def run(
        name: str, check: Callable[[Rules, int], T], describe: Callable[[Rules, list[T]], list[str]]
    ) -> Result:
        found: list[T] = []
        for seed in seeds:
            try:
                found.append(check(rules, seed))
            except Exception as error:  # the author's own bug, which is what this command is for
                return Result(name, False, f"seed {seed}: {_explain(error)}")
        detail, *not_covered = describe(rules, found)
        return Result(name, True, detail, tuple(filter(None, not_covered)))

    yield run("invariants, clones and pickles", check_game, _describe_play)
    yield run("twin games", partial(check_twins, lenses=LENSES), _describe_twins)
    yield run("secret moves", check_secret_moves, _describe_secret_moves)
    yield run("environment", _step_environment, lambda _, steps: [f"{sum(steps)} steps"])
    ended = f"of {len(seeds)} games ended before max_days"
    yield run("bots and replay", _play_bots, lambda _, finished: [f"{sum(finished)} {ended}"])


def _explain(error: Exception) -> str:
    if isinstance(error, CheckFailed):
        return str(error)
    frames = traceback.extract_tb(error.__traceback__)
    # The engine raises a `MafiazooError` on behalf of the code that called it.
    callers = [frame for frame in frames if Path(frame.filename).parent != Path(core.__file__).parent]
    what, place = (error, callers[-1]) if isinstance(error, MafiazooError) else (repr(error), frames[-1])
    return f"{what} at {place.filename}, line {place.lineno}"


def _listed(heading: str, names: Iterable[str]) -> str:
    return f"{heading}: {', '.join(listed)}" if (listed := sorted(names)) else ""


def _describe_play(rules: Rules, games: list[Counter[str]]) -> list[str]:
    verbs = sum(games, Counter[str]())
    unused = _listed("never used", verbs_of(rules) - set(verbs))
    absent = [role.id for role in rules.roles if role.side and role.id not in rules.cast]
    at_night = [ability for ability in rules.ability.values() if NIGHT_MOVE in ability.when]
    rowless = [ability.id for ability in at_night if ability.slot not in rules.rank]
    return [
        f"{verbs.total()} random moves; {unused or 'every verb used'}",
        _listed("roles outside this cast", absent),
        _listed("the order of night moves that have no row of their own", rowless),
    ]


def _describe_twins(_rules: Rules, moments: list[int]) -> list[str]:
    return [
        f"{sum(moments)} moments compared",
        "the deal's secrets after the first ballot, and whatever a player is told with no move made"
        if any(moments)
        else "the deal's secrets: no player was left with two strangers to swap",
    ]


def _describe_secret_moves(rules: Rules, games: list[dict[str, set[str]]]) -> list[str]:
    tried = {ability for game in games for ability in game}
    shown = {it: sorted(set[str]().union(*(game.get(it, ()) for game in games))) for it in tried}
    noticed = _listed("; others can notice", (f"{it} (by {join(by)})" for it, by in shown.items() if by))
    return [
        f"{len(tried)} abilities tried{noticed}",
        _listed("secret moves that never came up", secret_abilities(rules) - tried),
        _listed("moves that are declared to reveal", (it.id for it in rules.ability.values() if it.reveals)),
        "what a secret move tells its target, its maker's team, an informed role or another secret mover;"
        " secret votes and notes; effects that come later than the next period's first ballot",
    ]
