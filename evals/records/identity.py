"""Deals and games, identified by what they are and not by a file's name or a number."""

from hashlib import blake2b

from .record import Record

_LATER_DEFAULTS = ("talk", "turns"), ("speeches", None), ("preset", "usual")
"""Options that came after deals were first identified. At these values they leave an identity as it was."""


def deal_id(record: Record) -> str:
    """The same for games with the same rules, cards and lots. A position has that of its source."""
    header = record.header
    if position := header.meta.get("position"):
        return str(position["game"])
    # An option that is spelled out with its default value changes nothing.
    options = sorted(record.rules.options.model_dump(mode="json").items())
    options = [option for option in options if option not in _LATER_DEFAULTS]
    return _digest(record.rules.ruleset.source, options, header.seed, header.deal)


def game_id(record: Record) -> str:
    """The same for copies of one record."""
    header = record.header
    played = header.seats, header.names, header.meta.get("candidate"), header.meta.get("position")
    return _digest(deal_id(record), played, record.log, record.probes)


def _digest(*parts: object) -> str:
    return blake2b(ascii(parts).encode(), digest_size=8).hexdigest()
