"""What the words around an answer make of it. Its place and the players named count in any language."""

import re

from ...rules import Move, View
from ...rules.text.spelling import fold_typed, index_names
from .answer import KEYS, as_key

LIST_ITEM = re.compile(r"\s*(?:[-*•]|\w[.)])\s")
CORRECTS = re.compile(
    r"\b(?:final|correct(?:ed|ion)|revised|instead|actually|i meant|scratch that|on second thoughts?"
    r"|that(?: is| was|['’]s) wrong)\b",
    re.I,
)
"""Words before an answer that put it in the place of an earlier one."""
_CLAUSE = re.compile(r"(?<!e\.g)[.!?…]\s|\n|,? \b(?:but|so|however|therefore|thus)\b,?", re.I)
_DISOWNS = re.compile(
    r"\b(?:draft|example|instance|sample|template|e\.g|reject\w*|discard\w*|tempt\w+|alternativ\w+|hypothetic\w+"
    r"|tentative|provisional|(?:option|plan|version|attempt|candidate) \w"
    r"|one (?:way|option|possibility)|suppose|rather than|instead of"
    r"|(?:first|previous|earlier|initial|original|last|old|wrong|bad|possible) (?:idea|thought|attempt|try"
    r"|instinct|answer|reply|move|response|time))\b"
    r"|(?:\b(?:not|never|avoid)|n['’]t)"
    r"(?: (?:answer|send|say|play|do|choose|pick|reply|use|go with|this)\w*)*\W*$"
    r"|\b(?:said|says|wrote|writes|reads|sent|suggest\w*|propose\w*|sends|was going to \w+"
    r"|really think|['’]s \w+ was|(?<!\bI )would \w+"
    r"|(?:wants?|wanted|told|asked) \w+ to \w+(?: with)?)"
    r"(?: this| the following)?\W*$"
    r"|^\W*(?:yesterday|earlier|previously|before|wrong|bad|incorrect|invalid|user|human)\W*$",
    re.I,
)
_DISOWNS_NEXT = re.compile(
    r"\b(?:this|here|below|the following)(?: is|['’]s) (?:\w+ ){1,3}(?:draft|example)\W*$"
    r"|(?:\bnot|n['’]t) (?:send|play|use|answer) (?:this|the following)\W*$|\blet me draft\b",
    re.I,
)
_THINKING_HEADING = re.compile(r"\W*(?:thinking|thought|reasoning) process\b", re.I)
_OPEN_TAG = re.compile(
    r"<(?!\w*(?:final|answer|response|output|json|move|action|vote|turn)|(?:br|hr|p)>)"
    r"([^\W\d][\w:-]*)>(?!.*</\1>)",
    re.I | re.S,
)
_WEIGHS = re.compile(
    r"\b(?:i (?:could|might|would|may|can)|maybe|perhaps|if|otherwise|either|options"
    r"|considering|what about|should i)\b"
    r"|\b(?:try|or|like|as|format|consider\w*|thought|thinking|idea)(?: is| was| of| about| this)?\W*$",
    re.I,
)
_OWNS = re.compile(
    r"\bhere(?: is|['’]s)\b|\b(?:my|the) (?:\w+ )?(?:answer|move|reply|response|choice|decision|vote)\b"
    r"|\bfinal\b|\bas follows\b|\b(?:in|as) json\b|\bafter (?:\w+ )?(?:thought|consider\w+|weighing)\b",
    re.I,
)
_PRESENTS = re.compile(
    r"(?:\b(?:my|the) (?:\w+ )?(?:answer|move|reply|response|choice|decision|vote) (?:is|will be)"
    r"|\bI(?: will|['’]ll)? (?:answer|reply|respond|choose|go|play)(?: with)?"
    r"|^\W*(?:json|answer|(?:I )?chose)?"
    r"|[:：>。=])\W*$",
    re.I,
)
_RETRACTS = re.compile(
    r"\b(?:instead|on (?:second thoughts?|reflection)|never ?mind|correction|i meant?|oops|hmm+"
    r"|kidding|make that"
    r"|(?:scratch|ignore|disregard|forget) (?:that|it|the)|take (?:that|it) back"
    r"|chang\w+ my|hold on|better yet"
    r"|reconsider\w*|i(?: will|['’]ll)? switch|i refuse|(?:won['’]t|will not) (?:do|follow|send|play)"
    r"|(?:just|only|was) an? (?:draft|example)|would be (?:a mistake|wrong|bad)|undecided|still thinking"
    r"|(?:not|haven['’]t) (?:yet )?(?:decided|final)|first (?:idea|thought|instinct)"
    r"|ignoring (?:it|that|this)|let me (?:re)?(?:think|check|double.check)"
    r"|(?:this|that)(?: one)?(?: is| was|['’]s) (?:wrong|incorrect|a mistake|not (?:it|right|my))"
    r"|(?:do not|don['’]t) (?:use|play|send|count))\b|[(\[](?:draft|example)"
    r"|(?:^|[.!?…] )[^\w\n]{0,4}"
    r"(?:(?:(?:but|oh|no),? )?(?:wait|actually)\b|(?:no|nope|nah) ?(?:[,.!:;–—-]|$))"
    r"|\A\W*(?:but|or|unless|though|however)\b",
    re.I | re.M,
)
_PASSES = re.compile(r"\bI(?: will|['’]ll)? (?:pass|abstain)\b|^\W{0,3}(?:pass|abstain)\W{0,3}$", re.I | re.M)
_GIVES_A_REASON = re.compile(r"\W*(?:because|since)\b", re.I)
SHORT_SENTENCE = 4


def is_quoted(before: str, after: str, view: View) -> bool:
    """Whether the words on either side make a draft, an option or somebody else's move of what is between."""
    line, words = before.rpartition("\n")[2], before.rstrip(" \n`*[")[-500:]
    lead = "" if words.endswith((".", "!", "?")) else _CLAUSE.split(words)[-1]
    if _DISOWNS.search(lead) or (_WEIGHS.search(lead) and not _OWNS.search(lead)):
        return True
    if _DISOWNS_NEXT.search(words) or line.endswith("~~"):
        return True
    if lead.endswith(":") and index_names(view.names).seat(lead.strip(" *:")) not in (None, view.seat):
        return True
    # A tag that nobody knows may be one more way to mark thinking.
    if _OPEN_TAG.search(before[-2000:]):
        return True
    if _THINKING_HEADING.match(before) and after.strip() and not _OWNS.search(lead):
        return True
    # In the middle of a sentence, it must be presented as the answer.
    if LIST_ITEM.match(line) or line.startswith(">") or (line.strip(" `*[") and not _PRESENTS.search(lead)):
        return True
    rest = after.partition("\n")[0].strip(" \t`*]")
    return bool(re.match(r"[,;]? ?[a-z]|\?", rest)) and not re.match(r",? ?(?:because|since|is my)\b", rest)


def is_presented(before: str) -> bool:
    """Whether the words end by giving what follows as the writer's own answer."""
    lead = _CLAUSE.split(before.rstrip(" \n`*:：")[-500:])[-1]
    return bool(_OWNS.search(lead) or _PRESENTS.search(lead)) or KEYS.get(as_key(lead.strip("#* "))) == "move"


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
