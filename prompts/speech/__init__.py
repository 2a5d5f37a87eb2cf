"""Words to speech acts, and acts to words."""

from .hearing import fit_acts, hear
from .reader import READER_VERSION, read_speech
from .voice import VOICE_VERSION, plain_words, speak

__all__ = ["READER_VERSION", "VOICE_VERSION", "fit_acts", "hear", "plain_words", "read_speech", "speak"]
