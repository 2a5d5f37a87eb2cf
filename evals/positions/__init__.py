"""Positions: moments frozen from recorded games, at which each candidate is asked once."""

from .choosing import freeze
from .pack import PACK_FORMAT, Pack, PackError, Position, read_pack, shipped_packs
from .playing import play_position

__all__ = [
    "PACK_FORMAT", "Pack", "PackError", "Position", "freeze", "play_position", "read_pack", "shipped_packs",
]  # fmt: skip
