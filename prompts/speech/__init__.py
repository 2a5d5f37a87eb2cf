"""Words to speech acts, and acts to words."""

from .reader import read_speech

__all__ = ["read_speech"]
