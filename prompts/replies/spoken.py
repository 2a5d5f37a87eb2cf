"""The words of an answer that are said aloud, and no others."""

import re

from ...rules import Move
from .answer import Answer, BadReply
from .thoughts import THOUGHT_MARK

_NOT_SPEECH = re.compile(r"\W*(?:nothing|none|silen\w+|because|since|so that|in order|to)\b|\(|\[", re.I)
_LABEL = r"reasoning|notebook|notes|(?:private|internal|inner)\w*(?: \w+)?|note to self|thinking|thought"
_ASIDE = (
    r"aside(?! from)|thinks|thinking(?! back| about| of)|thoughts"
    r"|secretly|privately|internally|to (?:my)?self|in my head|ooc"
    r"|out of character|not (?:said|spoken|aloud|out loud)"
)
_ASIDE_LABEL = r"(?:(?:my )?(?:real|true)|hidden|secret|note|strategy|plan|goal)(?: \w+)?:"
_PRIVATE = re.compile(
    rf"(?:^|[(\[{{*/\"']|[.!?] ) ?(?:{_LABEL})[*\"']*\s*:|[(\[*] ?(?:{_ASIDE})\b"
    rf"|[(\[] ?{_ASIDE_LABEL}|</?note(?:s|book)?>",
    re.I | re.M,
)


def spoken_text(answer: Answer, move: Move, has_acts: bool) -> str:
    """Words in "move" may be a thought, as in `say nothing, since I am mafia`. Raises if in doubt."""
    text, given = answer.text, "text" in answer.model_fields_set
    if move.text and (not text or _NOT_SPEECH.match(move.text)):
        quoted = re.fullmatch(r'["“]([^"“”]+)["”]', move.text)
        # No prompt shows `ACT; ACT: TEXT`, so only a writer who uses all of it is known to mean it.
        in_notation = ";" in answer.move.partition(":")[0] and move.acts and not _NOT_SPEECH.match(move.text)
        if given or not (quoted or in_notation):
            raise BadReply('"move" holds only the move; put the words to be heard in "text"')
        text = quoted[1] if quoted else move.text
    if not text and (answer.unread or not (given or has_acts)):
        raise BadReply('it has no "text" with the words to be heard')
    if THOUGHT_MARK.search(text) or _PRIVATE.search(text):
        raise BadReply('all of "text" is heard; put private thoughts in "reasoning"')
    return text
