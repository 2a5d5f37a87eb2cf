"""Draws that would come from the operating system come from a seeded stream instead."""

import os
import random
import secrets
import sys

KEY = "MAFIAZOO_TEST_CHANCE"


def fix_chance(key):
    """Fix `secrets.randbits`, `SystemRandom`, NumPy's unseeded generators and the global generators.

    Tokens stay random, since a restarted server must not give out the same ones again.
    """
    os.environ[KEY] = key
    stream = random.Random(key)
    random._urandom = stream.randbytes
    secrets.token_bytes = lambda nbytes=None: os.urandom(32 if nbytes is None else nbytes)
    seed = stream.getrandbits(32)
    random.seed(seed)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(seed)
    if torch := sys.modules.get("torch"):
        torch.default_generator.manual_seed(seed)
