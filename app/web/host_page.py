"""The part of a page that only the host gets."""

from ...rules import Knowledge, Offer
from ...rules.core.decisions import make_offer
from ...rules.mechanics.floor import GIVE_FLOOR
from .describe import describe_offer
from .interpreters import TITLES
from .live_game import LiveGame
from .setup import Json


def host_offers(live: LiveGame, known: Knowledge) -> list[Offer]:
    """The host's moves that need no turn. A host who may not see sides may not choose one."""
    rules = live.game.rules
    moves = (move for move in rules.host if not (move.when or move.interrupts))
    offers = [offer for move in moves if (offer := make_offer(known, move))]
    if live.saved.host_sees_all:
        return offers
    blind = [
        offer._replace(
            choices=tuple(tuple(arg for arg in args if arg not in rules.side) for args in offer.choices)
        )
        for offer in offers
    ]
    return [offer for offer in blind if offer.can_finish(())]


def describe_hosting(live: LiveGame, sitters: list[Json], offers: list[Offer], token: str) -> Json:
    """`sitters` are in the order of the chairs."""
    saved, health, rules = live.saved, live.health, live.game.rules
    seated = {chair.agent for chair in saved.chairs}
    return {
        "chairs": [sitter | _chair(live, index, token) for index, sitter in enumerate(sitters)],
        "agents": list(live.config.menu),
        "pace": saved.pace.model_dump(),
        "short_nights": saved.short_nights,
        "moves": [describe_offer(offer, rules.public) for offer in offers],
        "story": saved.story,
        "open_talk": GIVE_FLOOR in rules.host,
        "problems": {name: problem for name, problem in health.problems.items() if name in seated},
        "word_problems": {name: health.problems[name] for name in TITLES.values() if name in health.problems},
        "trying": sorted(health.trying.keys() & {*seated, *TITLES.values()}),
    }


def _chair(live: LiveGame, index: int, host_token: str) -> Json:
    """Once a link has been used, not even the host gets it again."""
    saved = live.saved
    chair, own = saved.chairs[index], index == saved.host_chair
    return {
        "own": own,
        "last_day": chair.last_day,
        "troubled": chair.seat in live.agents.troubled and not saved.masked,
        "token": chair.token(host_token) if chair.human and not chair.joined and not own else None,
    }
