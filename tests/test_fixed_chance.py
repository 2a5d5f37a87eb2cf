"""What keeps the other tests from depending on chance."""

import os
import subprocess
import sys

from support.startup.fixed_chance import KEY, fix_chance

DRAW = """
import random, secrets, numpy
from mafiazoo.rules import Game
drawn = Game("mini").seed, random.SystemRandom().random(), numpy.random.default_rng().random()
token = secrets.token_hex(8)
"""


def test_unseeded_draws_follow_the_key_here_and_in_a_new_process_but_tokens_do_not():
    def here(key):
        fix_chance(key)
        exec(DRAW, names := {})
        return names["drawn"], names["token"]

    def there():
        return subprocess.check_output([sys.executable, "-c", DRAW + "print(drawn)"])

    assert there() == there()
    own = os.environ[KEY]
    first, again, other = here(own), here(own), here("other")
    assert first[0] == again[0] and first[1] != again[1]
    assert not set(first[0]) & set(other[0])
