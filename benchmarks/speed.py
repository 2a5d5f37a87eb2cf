"""The speed of the environments beside their peers, under random masked play on one core.

    pip install ".[bench]"
    python benchmarks/speed.py [--seconds 1] [--repeats 7] [--all]

The cases take turns, and each figure is the median of the repeats, in CPU time. A step is one action of
an agent in play; resets, observations and sampling are timed too. A decoy is a step whose mask holds
only `pass`. The vector environment is timed by the clock, so it needs two idle cores.
"""

import argparse
import copy
import random
import sys
import time
from contextlib import redirect_stdout
from itertools import islice

import numpy as np
import pettingzoo

from mafiazoo.envs import env, vector_env
from mafiazoo.rules import BUILT_IN, Game
from mafiazoo.rules.checks import random_play

PLAYERS = 7


def aec(table):
    """Each of these returns a function that plays a game and counts its steps, decoys and whole moves."""
    rng = np.random.default_rng(0)
    table.reset(seed=0)
    ours = hasattr(table.unwrapped, "vocabulary")

    def play():
        table.reset()
        steps = decoys = 0
        for _ in table.agent_iter():
            observation, _, terminated, truncated, _ = table.last()
            if terminated or truncated:
                table.step(None)
                continue
            legal = observation["action_mask"].nonzero()[0]
            table.step(int(legal[int(rng.random() * len(legal))]))
            steps += 1
            decoys += len(legal) == 1
        return (steps, decoys, len(table.game.history)) if ours else (steps, 0, steps)

    return play


def secret_mafia():
    """TextArena lists no legal moves, so targets are read from its state. A speech is one short line."""
    import textarena

    rng = random.Random(0)

    def play():
        table = textarena.make("SecretMafia-v0")  # its wrapper would keep the transcript across resets
        table.reset(num_players=PLAYERS, seed=rng.getrandbits(32))
        state = table.state.game_state
        steps, done = 0, False
        while not done:
            seat, _ = table.get_observation()
            targets = [other for other in state["alive_players"] if other != seat]
            if state["phase"].name == "NIGHT_MAFIA":
                targets = [other for other in targets if state["player_roles"][other] != "Mafia"]
            lead = "I suspect " if state["phase"].name == "DAY_DISCUSSION" else ""
            done, _ = table.step(f"{lead}[{rng.choice(targets)}]")
            steps += 1
        if any(entry["invalid_move"] for entry in table.close()[1].values()):
            raise RuntimeError("TextArena refused a move")
        return steps, 0, steps

    return play


def social_deduction():
    import pyspiel
    from open_spiel.python.observation import make_observation

    game = pyspiel.load_game(f"social_deduction(players={PLAYERS},imposters=2)")
    tensor = make_observation(game) if game.get_type().provides_observation_tensor else None
    rng, chance = np.random.default_rng(0), random.Random(0)

    def play():
        state, steps = game.new_initial_state(), 0
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(chance.choices(*zip(*state.chance_outcomes(), strict=True))[0])
                continue
            if tensor is None:
                state.observation_string()
            else:
                tensor.set_from(state, state.current_player())
            legal = np.array(state.legal_actions_mask(), np.int8).nonzero()[0]
            state.apply_action(int(legal[int(rng.random() * len(legal))]))
            steps += 1
        return steps, 0, steps

    return play


def vector(games):
    rng, masks = np.random.default_rng(0), games.reset(seed=0)[0]["action_mask"]

    def step():
        nonlocal masks
        masks = games.step(((1 + rng.random(masks.shape)) * masks).argmax(1))[0]["action_mask"]
        return (games.num_envs,)

    for _ in range(60):  # the games begin together, and the steps of one phase cost more than another's
        step()
    return step


def copies(make_copy, times):
    def run():
        for _ in range(times):
            make_copy()
        return (times,)

    return run


def rates(run, seconds, clock):
    """What `run` counts, and then its calls, a second."""
    counts, start, calls = [], clock(), 1
    while (elapsed := clock() - start) < seconds:
        counts += [run() for _ in range(calls)]
        calls *= 2 if elapsed < seconds / 50 else 1  # reading the clock is a system call
    return np.append(np.sum(counts, 0), len(counts)) / elapsed


def measure(cases, args, clock=time.process_time):
    """The first round warms the caches, and is dropped."""
    rounds = [
        {name: rates(run, args.seconds, clock) for name, run in cases.items()}
        for _ in range(args.repeats + 1)
    ]
    return {name: np.median([found[name] for found in rounds[1:]], 0) for name in cases}


def time_steps(args):
    with redirect_stdout(sys.stderr):  # some peers print as they load
        cases = {
            "tictactoe": aec(pettingzoo.make("aec", "classic/tictactoe_v3")),
            "SecretMafia": secret_mafia(),
            "social_deduction": social_deduction(),
        }
    cases |= {name: aec(env(name)) for name in (BUILT_IN if args.all else ("finnish", "polish-full"))}
    cases |= {f"{name}, no decoys": aec(env(name, decoys=False)) for name in ("finnish", "polish-full")}
    found = measure(cases, args)
    print("| a second | steps | decoys | other steps | moves | games |\n" + "| --- " * 6 + "|")
    for name, (steps, decoys, moves, games) in found.items():
        counted = f"{steps:,.0f} | {decoys / steps:.0%} | {steps - decoys:,.0f}"
        print(f"| {name} | {counted} | {moves:,.0f} | {games:,.1f} |")
    print("\n| steps | as shipped | with decoys=False | target |\n" + "| --- " * 4 + "|")
    for ours, peer, target in (
        ("finnish", "tictactoe", "4"),
        ("finnish", "SecretMafia", "1"),
        ("finnish", "social_deduction", "none"),
        ("polish-full", "tictactoe", "1"),
    ):
        steps, bare, theirs = found[ours][0], found[f"{ours}, no decoys"][0], found[peer][0]
        print(f"| {ours} / {peer} | {steps / theirs:.2f} | {bare / theirs:.2f} | {target} |")


def time_clone(args):
    game = Game("finnish", 1)
    list(islice(random_play(game, random.Random(0)), 40))
    found = measure(
        {"clone": copies(game.clone, 100), "deepcopy": copies(lambda: copy.deepcopy(game), 1)}, args
    )
    clone, deep = found["clone"][0], found["deepcopy"][0]
    print(f"\nclone at move 40: {1e6 / clone:.1f} us, {clone / deep:.0f} times deepcopy (target 20)")


def time_vector(args):
    split = {
        count: vector_env("finnish", args.games, processes=count, opponents="random") for count in (1, 2)
    }
    cases = {count: vector(games) for count, games in split.items()}
    print(f"\nvector_env, steps a second in {args.games} games against random (target 1.6 by the clock):")
    # The calling process plays its share and does all the serial work, so its CPU time bounds the gain.
    for name, clock in (("the clock", time.perf_counter), ("the caller's CPU time", time.process_time)):
        found = measure(cases, args, clock)
        one, two = found[1][0], found[2][0]
        print(f"by {name}: {one:,.0f} on one process, {two:,.0f} on two, {two / one:.2f} times")
    for games in split.values():
        games.close()


def main():
    parts = {"steps": time_steps, "clone": time_clone, "vector": time_vector}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=1, help="for each case in each repeat")
    parser.add_argument("--repeats", type=int, default=7)
    parser.add_argument("--all", action="store_true", help="time every ruleset")
    parser.add_argument("--games", type=int, default=1024, help="in the vector environment")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    if args.seconds <= 0 or args.repeats < 1:
        parser.error("--seconds and --repeats must be above 0")
    for name, part in parts.items():
        if args.only in (None, name):
            part(args)


if __name__ == "__main__":
    main()
