"""What the words around an answer make of it. Its place and the players named count in any language."""

import re

from ...rules import Move, View
from ...rules.text.spelling import fold_typed

LIST_ITEM = re.compile(r"\s*(?:[-*•]|\w[.)])\s")
CORRECTS = re.compile(r"\b(?:final|correct(?:ed|ion)|revised|instead|actually)\b", re.I)
"""Words before an answer that put it in the place of an earlier one."""
_CLAUSE = re.compile(r"(?<!e\.g)[.!?…]\s|\n|,? \b(?:but|so|however|therefore|thus)\b,?", re.I)
_DISOWNS = re.compile(
    r"\b(?:draft|example|instance|sample|template|e\.g|reject\w*|discard\w*|tempt\w+|alternativ\w+|hypothetic\w+"
    r"|(?:option|plan|version|attempt) \w|one (?:way|option|possibility)|suppose|rather than|instead of"
    r"|(?:first|previous|earlier|initial|original|last|old|wrong|bad|possible) (?:idea|thought|attempt|try"
    r"|instinct|answer|reply|move|response|time))\b"
    r"|(?:\b(?:not|never|avoid)|n['’]t)"
    r"(?: (?:answer|send|say|play|do|choose|pick|reply|use|go with|this)\w*)*\W*$"
    r"|\b(?:said|says|wrote|writes|reads|sent|suggest\w*|propose\w*"
    r"|(?:wants?|wanted|told|asked) \w+ to \w+(?: with)?)"
    r"(?: this| the following)?\W*$",
    re.I,
)
_WEIGHS = re.compile(
    r"\b(?:i (?:could|might|would|may|can)|maybe|perhaps|if|otherwise|either|options"
    r"|considering|what about|should i)\b"
    r"|\b(?:try|or|like|as|format|consider\w*|thought|thinking|idea)(?: is| was| of| about| this)?\W*$",
    re.I,
)
_OWNS = re.compile(
    r"\bhere(?: is|['’]s)\b|\b(?:my|the) (?:\w+ )?(?:answer|move|reply|response|choice|decision|vote)\b"
    r"|\bfinal\b|\bas follows\b|\b(?:in|as) json\b",
    re.I,
)
_PRESENTS = re.compile(
    r"(?:\b(?:my|the) (?:\w+ )?(?:answer|move|reply|response|choice|decision|vote) (?:is|will be)"
    r"|\bI(?: will|['’]ll)? (?:answer|reply|respond|choose|go|play)(?: with)?|^\W*(?:json|answer)?"
    r"|[:：>。])\W*$",
    re.I,
)
_RETRACTS = re.compile(
    r"\b(?:instead|on (?:second thoughts?|reflection)|never ?mind|correction|i meant?|oops|hmm+"
    r"|kidding|make that"
    r"|(?:scratch|ignore|disregard|forget) (?:that|it|the)|take (?:that|it) back"
    r"|chang\w+ my|hold on|better yet"
    r"|reconsider\w*|i(?: will|['’]ll)? switch|i refuse|(?:won['’]t|will not) (?:do|follow|send|play)"
    r"|(?:just|only|was) an? (?:draft|example)|would be (?:a mistake|wrong|bad))\b"
    r"|(?:^|[.!?…] )[^\w\n]{0,4}"
    r"(?:(?:(?:but|oh|no),? )?(?:wait|actually)\b|(?:no|nope|nah) ?(?:[,.!:;–—-]|$))"
    r"|\A\W*(?:but|or|unless|though|however)\b",
    re.I | re.M,
)
_PASSES = re.compile(r"\bI(?: will|['’]ll)? (?:pass|abstain)\b|^\W{0,3}(?:pass|abstain)\W{0,3}$", re.I | re.M)
_GIVES_A_REASON = re.compile(r"\W*(?:because|since)\b", re.I)
SHORT_SENTENCE = 4


def is_quoted(before: str, after: str) -> bool:
    """Whether the words on either side make a draft, an option or somebody else's move of what is between."""
    line, words = before.rpartition("\n")[2], before.rstrip(" \n`*[")[-500:]
    lead = "" if words.endswith((".", "!", "?")) else _CLAUSE.split(words)[-1]
    if _DISOWNS.search(lead) or (_WEIGHS.search(lead) and not _OWNS.search(lead)):
        return True
    # In the middle of a sentence, it must be presented as the answer.
    if LIST_ITEM.match(line) or line.startswith(">") or (line.strip(" `*[") and not _PRESENTS.search(lead)):
        return True
    rest = after.partition("\n")[0].strip(" \t`*]")
    return bool(re.match(r"[,;]? ?[a-z]|\?", rest)) and not re.match(r",? ?(?:because|since|is my)\b", rest)


def takes_back(words: str, move: Move | None, view: View) -> bool:
    """Whether the words after a move may withdraw it, or turn to another player."""
    if _RETRACTS.search(words) or (move and move.verb != "pass" and _PASSES.search(words)):
        return True
    offers = view.decision.offers if view.decision else ()
    chosen = set(move.args if move else ())
    choices = {seat for offer in offers if not offer.spoken for among in offer.choices for seat in among}
    if not move or not words.strip() or not (chosen & choices) or _GIVES_A_REASON.match(words):
        return False
    seats = {fold_typed(name): seat for seat, name in enumerate(view.names) if seat in choices}
    names = re.compile(
        "|".join(rf"(?<!\w){re.escape(name)}(?!\w)" for name in sorted(seats, key=len, reverse=True)) or "$^"
    )
    # An explanation starts with the player whom it is about, and a change of mind often ends with one.
    said = fold_typed(words.replace("\n", ". "))
    last = re.split(r"[.!?:] ", said.rstrip(".!? "))[-1]
    turns = names.search(said), len(last.split()) <= SHORT_SENTENCE and names.search(last)
    return any(found and found[0] and seats[found[0]] not in chosen for found in turns)
