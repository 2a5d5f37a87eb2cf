import os

import pytest


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    """A game is hundreds of taps, each of which syncs two files."""
    monkeypatch.setattr(os, "fsync", lambda _descriptor: None)
