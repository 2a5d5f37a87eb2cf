"""From an answer's fields to a legal move. Models write moves as people do, with markup and small words."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ...rules import FORFEIT, Act, Move, MoveError, View, read_move
from ...rules.core.decisions import ACT_FORMS
from ...rules.text.legality import read_legal_move
from ...rules.text.notation import read_player
from ..schemas import reply_keys
from ..style import Style
from .answer import Answer, BadReply
from .thoughts import THOUGHT_MARK

SECOND_THOUGHT = re.compile(
    r"\b(?:wait|actually|instead|on (?:second thoughts?|reflection)|never ?mind|correction|i meant?|oops|hmm+"
    r"|(?:scratch|ignore|disregard|forget) (?:that|it|the)|chang\w+ my|hold on|better yet|reconsider\w*"
    r"|i(?: will|['’]ll)? switch|won['’]t do|(?:just|only|was) an? (?:draft|example)"
    r"|would be (?:a mistake|wrong|bad))\b"
    r"|(?:^|[.!?…] )[^\w\n]{0,4}(?:no|nope|nah) ?(?:[,.!:;–—-]|$)|\A\W*(?:but|or|unless|though|however)\b",
    re.I | re.M,
)
"""Words after a move that may take it back."""
_MARKUP = re.compile(r"""[*`"“”«»<>\[\]()@]|(?<!\w)['‘’_]+|['‘’_]+(?!\w)|\b[XY] ?= ?|[.!。]+\s*$""")
_SUBJECT = re.compile(r"^I(?: will| shall|['’]ll|(?: am|['’]m) going to| choose to| want to)? ", re.I)
_AFTER_VERB = re.compile(r"^(\S+) (?:for|on|to|at|player)(?: player)? ", re.I)
_AGAINST = re.compile(r"^(vote) (?:against|out|to (?:eliminate|execute|lynch|hang)) ", re.I)
_BETWEEN = re.compile(r" (?:and|&|to be|to|with|as|is)(?: an?| the)?(?= )|(?<=claim) (?:an?|the)(?= )", re.I)
_COMMENT = re.compile(r"\s+(?:[-–—]+\s|\(|//|# )|,?\s+(?:because|since)\b|[:.]\s", re.I)
_PASSES = re.compile(r"abstain|skip|do nothing|no vote|(?:stay|remain) silent", re.I)
_SAYS_PASS = re.compile(r"\bI(?: will|['’]ll)? (?:pass|abstain)\b|^\W{0,3}pass\W{0,3}$", re.I | re.M)
_NOT_SPEECH = re.compile(r"\W*(?:nothing|none|silen\w+|because|since|so that|in order|to)\b|\(|\[", re.I)
_PRIVATE_LABEL = (
    r"(?:reasoning|notebook|(?:private|internal|inner)\w*(?: \w+)?|note to self|thinking|thought)"
)
_PRIVATE_IN_TEXT = re.compile(rf"(?:^|[(\[{{*\"']|[.!?] ) ?{_PRIVATE_LABEL}[*\"']*\s*:", re.I | re.M)
_LONGEST_LOOSE = 600


def read_choice(answer: Answer, view: View, style: Style) -> Move:
    """The legal move of an answer. Raises a `MoveError` that says what was wrong."""
    assert view.decision
    if not answer.move:
        raise BadReply('it has no "move"')
    move = _with_target(answer, view)
    if move == FORFEIT:
        raise BadReply("`forfeit` is not offered; choose one of the moves listed")
    offer = view.decision.offer_for(move)
    if offer and offer.spoken:
        keys = reply_keys(view.decision, style)
        acts = [*move.acts, *(_act(act, view) for act in answer.acts if act)] if "acts" in keys else []
        text = _speech(answer, move, bool(acts)) if "text" in keys else ""
        move = move._replace(acts=tuple(dict.fromkeys(acts)), text=text)
    return read_legal_move(view, move)


def read_loosely(written: str, view: View) -> Move:
    """The move that is written, legal or not. If no plainer spelling is one, the error is the first's."""
    first: MoveError | None = None
    for spelling in _spellings(written.replace("(spoken)", "").strip().strip("`"), view):
        try:
            return read_move(spelling, view.rules, view.names, "names")
        except MoveError as error:
            first = first or error
    assert first
    raise first


def names_another_move(words: str, move: Move | None, view: View) -> bool:
    """Whether the words hold a move that is offered, other than this one."""
    offers = view.decision.offers if view.decision else ()
    if move and move.verb != "pass" and _SAYS_PASS.search(words):
        return True
    verbs = "|".join(re.escape(offer.verb) for offer in offers if offer.choices)
    for mention in re.finditer(rf"\b(?=((?:{verbs})\b[^\n.;!?]{{1,80}}))", words, re.I) if verbs else ():
        parts = mention[1].split()
        for length in range(min(len(parts), 8), 1, -1):
            with suppress(MoveError):
                if not move or read_loosely(" ".join(parts[:length]).rstrip(","), view)[:2] != move[:2]:
                    return True
                break
    return False


def _spellings(written: str, view: View) -> Iterator[str]:
    yield written
    if len(written) > _LONGEST_LOOSE:
        return
    spoken = {ability.verb for ability in view.rules.ability.values() if ability.spoken} | set(ACT_FORMS)
    head, colon, text = written.partition(":")
    for plain in _plainer(head, view):
        if plain.partition(" ")[0].casefold() in spoken:
            yield plain + colon + text
        elif colon and " " not in plain:
            yield from _plainer(f"{plain} {text}", view)  # as in `vote: Di`
        elif not text.strip():
            yield plain
    if comment := _COMMENT.search(written):
        rest = written[comment.end() :]
        for plain in _plainer(written[: comment.start()], view):
            with suppress(MoveError):
                move = read_move(plain, view.rules, view.names, "names")
                if move.verb not in spoken and not _doubts(rest, move, view):
                    yield plain


def _doubts(comment: str, move: Move, view: View) -> bool:
    wavers = re.search(r"\?|\b(?:or|if|maybe|unless)\b", comment, re.I) or SECOND_THOUGHT.search(comment)
    return bool(wavers) or names_another_move(comment, move, view)


def _plainer(written: str, view: View) -> Iterator[str]:
    """Ever more is left out, so that a name which holds such a sign or word is found first."""
    offers = [offer for offer in view.decision.offers if offer.verb != "pass"] if view.decision else []
    yield " ".join(written.split()).rstrip(".!")
    yield (written := _SUBJECT.sub("", " ".join(_MARKUP.sub(" ", written).split()).rstrip(". !")))
    for verb in {offer.verb for offer in offers}:
        spelled = rf"^(?:{verb.replace('_', '[ _]')}|{verb.removesuffix('e')}ing)(?:_| |$)"
        written = re.sub(spelled, f"{verb} ", written, flags=re.I)
    # In an election, a vote against somebody is the opposite of the move.
    if elects := [offer.verb for offer in offers if view.rules.ability[offer.ability].votes_for]:
        written = re.sub("^vote for ", f"{elects[0]} ", written, flags=re.I)
    yield (written := written if elects else _AGAINST.sub(r"\1 ", written))
    yield (written := _AFTER_VERB.sub(r"\1 ", written))
    yield _BETWEEN.sub("", written)
    if _PASSES.fullmatch(written):
        yield "pass"
    verbs = {(offer.verb, offer.spoken) for offer in offers}
    if written and len(verbs) == 1 and not (only := verbs.pop())[1]:
        yield f"{only[0]} {written}"


def _with_target(answer: Answer, view: View) -> Move:
    if not answer.target or answer.target.casefold() in ("none", "null", "n/a", "all", "everyone"):
        return read_loosely(answer.move, view)
    try:
        move = read_loosely(answer.move, view)
    except MoveError:
        return read_loosely(f"{answer.move} {answer.target}", view)
    target = read_player(answer.target, view.rules, view.names, "names")
    if move.args and target is not None and target not in (*move.args, view.seat):
        raise BadReply('its "move" and its target differ; give "move" alone')
    return move


def _speech(answer: Answer, move: Move, has_acts: bool) -> str:
    """What is said aloud. Words in "move" may be a thought, as in `say nothing, since I am mafia`."""
    text, given = answer.text, "text" in answer.model_fields_set
    if move.text and (not text or _NOT_SPEECH.match(move.text)):
        quoted = re.fullmatch(r'["“]([^"“”]+)["”]', move.text)
        after_colon = answer.move.partition(":")[2].strip() == move.text and not _NOT_SPEECH.match(move.text)
        if given or not (quoted or after_colon):
            raise BadReply('"move" holds only the move; put the words to be heard in "text"')
        text = quoted[1] if quoted else move.text
    if not text and (answer.unread or not (given or has_acts)):
        raise BadReply('it has no "text" with the words to be heard')
    if THOUGHT_MARK.search(text) or _PRIVATE_IN_TEXT.search(text):
        raise BadReply('all of "text" is heard; put private thoughts in "reasoning"')
    return text


def _act(written: str, view: View) -> Act:
    said = read_loosely(re.sub(r"^(\w+): ", r"\1 ", written), view)
    if said.verb != "say" or len(said.acts) != 1 or said.text:
        raise BadReply('each of "acts" is one claim, report, accuse, defend or intend, with no text')
    return said.acts[0]
