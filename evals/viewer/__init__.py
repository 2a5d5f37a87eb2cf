"""The replay viewer: one game as one offline page."""

from ..pages import render
from ..records import Record
from .story import Entry, tell_story, viewer_data

__all__ = ["Entry", "replay_html", "tell_story"]


def replay_html(record: Record, seat: int | None = None) -> str:
    """The host's page, which can look through any seat's eyes, or one that holds one seat's view alone."""
    return render("viewer/viewer.html", game=viewer_data(record, seat))
