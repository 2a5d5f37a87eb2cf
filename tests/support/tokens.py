"""Random masked play of the environments."""

import numpy as np


def pick(observation, rng):
    """A legal action, or one for each row of a batch."""
    mask = observation["action_mask"]
    return ((1 + rng.random(mask.shape)) * mask).argmax(-1)


def frozen(observation):
    return {key: value.tobytes() for key, value in observation.items()}


def token(env, name):
    """The action for a verb or a word. A seat's is its number."""
    return env.vocabulary.args.index(name)


def play_aec(env, seed, steps=2**62):
    """Play on, and return all that each step showed."""
    rng, seen = np.random.default_rng(seed), []
    for agent in env.agent_iter(steps):
        observation, reward, terminated, truncated, _ = env.last()
        seen.append((agent, frozen(observation), reward))
        env.step(None if terminated or truncated else pick(observation, rng))
    return seen


def play_parallel(env, seed, steps=2**62):
    rng, seen = np.random.default_rng(seed), []
    while env.agents and len(seen) < steps:
        observations, rewards, *_ = env.step({agent: pick(env.observe(agent), rng) for agent in env.agents})
        seen.append(([frozen(observation) for observation in observations.values()], rewards))
    return seen


def play_single(env, seed, steps=2**62):
    rng, seen, over = np.random.default_rng(seed), [], False
    while not over and len(seen) < steps:
        observation, reward, terminated, truncated, _ = env.step(pick(env.observe(), rng))
        seen.append((frozen(observation), reward))
        over = terminated or truncated
    return seen
