"""What a config cannot ask for, found before anything is played or written."""

from collections.abc import Sequence

from ...rules import Game, Rules, SetupError
from ..play.players import Player, check_host
from .config import Config
from .deals import find_deal


def check_table(
    config: Config, rules: Rules, agents: dict[str, Player], panel: list[Player], host: Player | None
) -> None:
    keys = config.keys
    if keys.positions is None:
        with config.at("cast" if keys.cast else "options"):
            Game(rules, keys.seed)
        with config.at("role" if keys.role else "side"):
            if (keys.side or keys.role) and not panel:
                raise SetupError("a round robin plays every side and role, so it cannot be held to one")
            find_deal(rules, keys.seed, 0, keys.side, keys.role)
    with config.at("panel"):
        if len(panel) > len(rules.seats):
            raise SetupError(f"the panel lists {len(panel)} seats, but the table has {len(rules.seats)}")
        if not panel and keys.panel is not None:
            raise SetupError("a round robin has no panel")
    with config.at("yardsticks"):
        if not panel and keys.yardsticks:
            raise SetupError("yardsticks are measured among a panel, and a round robin has none")
    with config.at("host"):
        check_host(rules, host)
    with config.at("scores"):
        _check_scores(keys.scores)
    with config.at("mode"):
        if not panel and len(agents) < 2:
            raise SetupError("a round robin needs at least two agents")


def _check_scores(own: Sequence[str]) -> None:
    from ..scores import check_scores  # workers need not wait for NumPy

    check_scores(own)


def check_players(players: Sequence[Player], capped: bool) -> None:
    by_name: dict[str, Player] = {}
    for player in players:
        if player.kind == "human":
            raise SetupError("a tournament cannot seat a human; use `mafiazoo play` or `mafiazoo serve`")
        if by_name.setdefault(player.name, player) != player:
            raise SetupError(f"two different agents are called {player.name}; give one another name")
        if capped and player.is_model and not {"price_in", "price_out"} <= player.settings.keys():
            raise SetupError(f"max_cost needs price_in and price_out for {player.name}; 0 if it is free")
