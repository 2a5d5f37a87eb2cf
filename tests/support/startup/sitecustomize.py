"""Python imports this as it starts, so that a process which a test starts has fixed chance too."""

import os

from fixed_chance import KEY, fix_chance

if KEY in os.environ:
    fix_chance(os.environ[KEY])
