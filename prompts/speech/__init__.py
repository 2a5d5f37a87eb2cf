"""Words to speech acts, and acts to words."""

from .hearing import fit_acts, hear, speaker_of
from .reader import read_speech
from .voice import plain_words, speak

SPEECH_VERSION = 2
"""Raised when a release reads or words the same speech otherwise, so that a run does not mix the two."""

__all__ = ["SPEECH_VERSION", "fit_acts", "hear", "plain_words", "read_speech", "speak", "speaker_of"]
