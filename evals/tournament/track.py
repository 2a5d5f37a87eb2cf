"""A run's track, and whether its players' words reach anybody there."""

import logging
from collections.abc import Sequence

from ..play.players import Player, check_track
from ..records import Track
from .config import Config
from .run_file import Run

log = logging.getLogger("mafiazoo")


def choose_track(
    config: Config, candidates: Sequence[Player], panel: Sequence[Player], stored: Run | None
) -> Track:
    """The config's track, or else the folder's, or else the one that suits the players."""
    listeners = [player.reads_text for player in panel or candidates]
    models = [player for player in (*candidates, *panel) if player.is_model]
    track = config.keys.track or (stored and stored.track)
    if not track:
        writing = any(player.is_model for player in candidates) or config.keys.reader or config.keys.voice
        silent = any(player.settings.get("free_text") is False for player in models)
        read = any(listeners) if panel else all(listeners)
        track = "prose" if writing and not silent else "text" if read else "acts"
    with config.at("track" if config.keys.track else "agents"):
        # The first release took `free_text: true` on `acts` and ignored it, and its folders must go on.
        check_track(track, [] if stored and stored.track == track == "acts" else models)
    if track == "text" and not any(listeners):
        log.warning(
            "nobody at this table reads free text, so on the track `text` words reach nobody; use `prose`"
        )
    languages = {str(player.settings.get("language", "")) for player in models}
    foreign = sorted(name for name in languages if name and not name.casefold().startswith("en"))
    if track == "prose" and foreign and not config.keys.reader and not all(listeners):
        log.warning(
            f"the built-in reader knows only English, so words in {foreign[0]} reach no bot;"
            " name a model as the `reader`"
        )
    return track
