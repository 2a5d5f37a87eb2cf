"""`python dated_server.py FILE serve ...`: the command line, with the date and time read from a file."""

import sys
from pathlib import Path

from mafiazoo.app.cli import main
from mafiazoo.app.web.timing import Scheduler

if __name__ == "__main__":
    clock = Path(sys.argv.pop(1))
    Scheduler.wall = lambda _self: float(clock.read_text("utf-8"))
    Scheduler.glance = 0.05
    main()
