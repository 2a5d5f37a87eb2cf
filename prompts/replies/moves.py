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
from .drafts import takes_back
from .spoken import spoken_text

_MARKUP = re.compile(
    r"""[*`"“”«»<>\[\](){}@]|(?<!\w)['‘’_]+|['‘’_]+(?!\w)|\b(?:[XY]|target|player) ?= ?|[.!。;]+\s*$"""
)
_DECORATION = re.compile(r"^(?:#+ |/)|[→\ufe0f\U0001f5f3✅]|, please$")
_AS_LISTED = re.compile(r"^`?(\w+) X`? (?:where )?(?=X ?=)")
_SUBJECT = re.compile(
    r"^(?:I(?: will| shall|['’]ll|(?: am|['’]m)(?: going to)?|(?: would|['’]d) like to|['’]d"
    r"| choose to| want to)? )?"
    r"(?:let['’]s )?(?:cast (?:my |a )?(?=vote))?",
    re.I,
)
_AFTER_VERB = re.compile(
    r"^(\S+) (?:(?:to vote )?(?:for|on|at|player|-)|to vote(?: against)?|to(?! be ))(?: player)? ", re.I
)
_AGAINST = re.compile(r"^(vote) (?:against|out|to (?:eliminate|execute|lynch|hang)) ", re.I)
_BETWEEN = re.compile(
    r" (?:and|&|\+|to be|to|with|as|is)(?: an?| the)?(?= )"
    r"|^(?:(?:to be|as) )?(?:an?|the) |^(?:to be|both) | out$",
    re.I,
)
_COMMENT = re.compile(
    r"\s+(?:[-–—]+\s|\(|//|# )|,?\s+(?:because|since)\b|[:.]\s|, (?=(?:s?he|they|who)\b)", re.I
)
_WAVERS = re.compile(r"\?|\b(?:or|if|maybe|unless)\b|^\W*(?:not?\W*$|not yet|tomorrow|later|next)", re.I)
_BETWEEN_ACTS = re.compile(rf"[,;] ?(?=(?:{'|'.join(ACT_FORMS)}) )")
_PASSES = re.compile(r"abstain|skip|do nothing|no vote|(?:stay|remain) silent", re.I)
_LONGEST_LOOSE = 600


def read_choice(answer: Answer, view: View, style: Style) -> Move:
    """The legal move of an answer. Raises a `MoveError` that says what was wrong."""
    assert view.decision
    if not answer.move:
        raise BadReply('it has no "move"')
    move = _with_target(answer, view)
    for written in answer.other_moves:
        if _differs(written, move, view):
            raise BadReply('it gives two moves; give one, as "move"')
    if move == FORFEIT:
        raise BadReply("`forfeit` is not offered; choose one of the moves listed")
    offer = view.decision.offer_for(move)
    if offer and offer.spoken:
        keys = reply_keys(view.decision, style)
        acts = (
            [*move.acts, *(act for acts in answer.acts for act in _acts(acts, view))]
            if "acts" in keys
            else []
        )
        text = spoken_text(answer, move, bool(acts)) if "text" in keys else ""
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


def is_withdrawn(words: str, move: Move | None, view: View) -> bool:
    """Whether the words after a move take it back, or hold another that is offered."""
    offers = view.decision.offers if view.decision else ()
    if takes_back(words, move, view):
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
        rest = written[comment.start() :].lstrip(" ,.:")
        wavers = _WAVERS.search(rest)
        for plain in _plainer(written[: comment.start()], view):
            with suppress(MoveError):
                move = read_move(plain, view.rules, view.names, "names")
                if (
                    move.verb not in spoken
                    and not wavers
                    and not is_withdrawn(rest.lstrip("-–—(/# "), move, view)
                ):
                    yield plain


def _plainer(written: str, view: View) -> Iterator[str]:
    """Ever more is left out, so that a name which holds such a sign or word is found first."""
    offers = [offer for offer in view.decision.offers if offer.verb != "pass"] if view.decision else []
    yield " ".join(written.split()).rstrip(".!")
    written = _AS_LISTED.sub(r"\1 ", _DECORATION.sub("", written.removeprefix("- ")))
    yield (written := _SUBJECT.sub("", " ".join(_MARKUP.sub(" ", written).split()).rstrip(". !")))
    for verb in {offer.verb for offer in offers}:
        spelled = rf"^(?:{verb.replace('_', '[ _]')}|{verb.removesuffix('e')}ing)(?:_| |$)"
        written = re.sub(spelled, f"{verb} ", written, flags=re.I)
    # In an election, a vote against somebody is the opposite of the move.
    if elects := [offer.verb for offer in offers if view.rules.ability[offer.ability].votes_for]:
        written = re.sub("^vote for ", f"{elects[0]} ", written, flags=re.I)
    yield (written := written if elects else _AGAINST.sub(r"\1 ", written))
    yield (written := _AFTER_VERB.sub(r"\1 ", written))
    verb, space, rest = written.partition(" ")
    yield verb + space + _BETWEEN.sub("", rest)
    if _PASSES.fullmatch(written):
        yield "pass"
    if written.casefold() in ("speak", "talk"):
        yield "say"
    verbs = {(offer.verb, offer.spoken) for offer in offers}
    if written and len(verbs) == 1 and not (only := verbs.pop())[1]:
        yield f"{only[0]} {re.sub('^(?:choose|pick|for) ', '', written)}"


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


def _differs(written: str, move: Move, view: View) -> bool:
    with suppress(MoveError):
        return read_loosely(written, view)[:2] != move[:2]
    return False


def _acts(written: str, view: View) -> Iterator[Act]:
    for part in _BETWEEN_ACTS.split(written) if written.casefold() not in ("", "none") else ():
        said = read_loosely(re.sub(r"^(\w+): ", r"\1 ", part), view)
        if said.verb != "say" or len(said.acts) != 1 or said.text:
            raise BadReply('each of "acts" is one claim, report, accuse, defend or intend, with no text')
        yield said.acts[0]
