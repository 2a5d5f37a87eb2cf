"""A run's panel and its yardsticks."""

from contextlib import suppress

from ...agents.yardsticks import default_panel, yardstick_seats
from ...rules import MafiazooError, Rules, SetupError
from ..play.players import Player, enlist
from ..records.redaction import HIDDEN
from .config import Config
from .run_file import Run, RunEntry


def choose_panel(
    config: Config, named: dict[str, Player], played: list[Rules], stored: Run | None
) -> list[Player]:
    """The config's panel, or else the folder's, or else the default for the rules that are played."""
    if config.keys.panel is None:
        if stored and stored.panel and all(HIDDEN not in entry.settings.values() for entry in stored.panel):
            return [_as_stored(entry, named) for entry in stored.panel]
        defaults = {default_panel(rules) for rules in played}
        default = enlist(defaults.pop() if len(defaults) == 1 else "bayes")
        is_taken = (named | config.candidates(named)).get(default.name, default) != default
        return [enlist(default.spec, f"{default.name}-panel") if is_taken else default]
    panel = config.panel(named)
    with config.at("panel"):
        for player in [] if stored else panel:
            if named.get(player.name) is player and _hides_a_seat(player):
                raise SetupError(
                    f"{player.name} is a seat, and also the name of another agent; give that one another name"
                )
    return panel


def _as_stored(entry: RunEntry, named: dict[str, Player]) -> Player:
    if entry.name in named and named[entry.name].spec == entry.seat:
        return named[entry.name]
    return enlist(entry.seat, entry.name, entry.settings, entry.decisive.get("stream", ""))


def _hides_a_seat(player: Player) -> bool:
    with suppress(MafiazooError):
        return enlist(player.name).decisive != player.decisive
    return False


def choose_yardsticks(played: list[Rules]) -> list[Player]:
    """Those that play all of these rules."""
    first, *others = [yardstick_seats(rules) for rules in played]
    return [
        enlist(seat, name) for name, seat in first.items() if all(other.get(name) == seat for other in others)
    ]
