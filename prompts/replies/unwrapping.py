"""Finding the one answer in a reply, among prose, drafts and quoted options."""

import json
import re
from contextlib import suppress

from ...rules import Move, MoveError, View
from ...rules.text.notation import read_player
from ...rules.text.spelling import index_names
from .answer import (
    KEYS,
    Answer,
    BadReply,
    Fields,
    as_answer,
    as_key,
    is_answer,
    read_chances,
    read_fields,
    valid_unicode,
)
from .drafts import CORRECTS, LIST_ITEM, is_presented, is_quoted, takes_back
from .moves import is_withdrawn, read_loosely
from .objects import NO_OBJECT, Found, find_objects, is_one_object
from .thoughts import split_thought

MAX_REPLY = 50_000
"""Characters, thinking aside."""
UNCLEAR = "it is not clear which move is its answer; give one JSON object and nothing else"
_FRAME = re.compile(
    r"```\w*|~~~\w*|</?(?:answer|response|output|result|reply|json|tool_calls?|function(?:_calls?|=\w+)?|solution)>"
    r"|\[TOOL_CALLS\]|\[/?ANSWER\]|\[END FINAL RESPONSE\]",
    re.I,
)
_LABELLED = re.compile(r"""(?:\d\. )?[\s#>*_`"-]*([^\n:*`"]{1,40}?)[*_`"]*\s*[:=](?:\*\*|__)?\s*(.*)""")
_TAGGED = re.compile(r"<(?:parameter=)?(\w+)>([^<]*)</(?:\1|parameter)>", re.S)
_CHANCE = re.compile("percent|chance|probab|likel|estimat|belie|answer", re.I)
_OTHER_CHANCE = re.compile(r"\b(?:innocen|trust|town|village|honest|good|not\b)", re.I)
_SHARD = re.compile(r"""\b(?:move|text|percent)["']\s*:|^[^{]*["']\s*,?\s*\}""", re.I)
"""What is left over of an object that was cut apart at the wrong place."""
_BOXED = re.compile(r"\$*\\boxed\{(?:\\text\{)?([^{}]+)\}+\$*")
_HEADING = re.compile(r"^#+ ?(\w[\w ]*):?\n(?=[^#])", re.M)
_CONCLUSION = re.compile(
    r"(?:[.!]\s|\n|^)(?:(?:so|therefore|thus),? )?"
    r"(?:(?:my|the) (?:final )?(?:answer|move|vote|choice) (?:is|goes to):? |(?=I(?:['’]ll)? ))"
    r"([^,.!?\n]{1,99})[.!]?$",
    re.I,
)


def read_answer(reply: str, view: View) -> Answer:
    """The reply's answer: a JSON object, labelled lines or a move alone, with or without words around it."""
    said = _unquoted(split_thought(valid_unicode(reply))[1])
    if not said:
        raise BadReply("it was empty")
    if len(said) > MAX_REPLY:
        raise BadReply("it was far too long; be briefer")
    objects = [(found, read_fields(found.pairs, view)) for found in find_objects(said)]
    if len(objects) > 1 and _is_list(said) and not any("move" in fields for _, fields in objects):
        return as_answer({"percent": [dict(found.pairs) for found, _ in objects]})  # a row for each player
    if answers := [(found, fields) for found, fields in objects if is_answer(fields)]:
        return _choose(said, answers, view)
    if objects:
        return as_answer(objects[-1][1])
    said = _unframed(_BOXED.sub(r"\n\1\n", said)).strip()
    return _labelled(said, view) or _bare(said, view)


def _unquoted(said: str) -> str:
    """Some servers encode the reply twice, and some write its opening brace for the model."""
    if is_one_object("{" + said):
        return "{" + said
    with suppress(ValueError):
        if said.startswith('"'):
            return valid_unicode(json.loads(said)).strip()
    return said


def _is_list(said: str) -> bool:
    said = _unframed(said).strip()
    return said.startswith("[") and said.endswith("]")


def _unframed(words: str) -> str:
    """Without code fences and the like, and with no long run of white space."""
    return re.sub(r"\s+", lambda run: "\n" if "\n" in run[0] else " ", _FRAME.sub("\n", words))


def _choose(said: str, answers: list[tuple[Found, Fields]], view: View) -> Answer:
    """The object that the words around it present as the answer, and that nothing takes back."""
    edges = [0, *(edge for found, _ in answers for edge in found[:2]), len(said)]
    gaps = [_unframed(said[start:end]) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if any(_SHARD.search(gap) for gap in gaps):
        raise BadReply(NO_OBJECT)
    meant = [at for at in range(len(answers)) if not is_quoted(gaps[at], gaps[at + 1], view)]
    if not meant:
        # All were only weighed, but a move alone on a later line is the answer.
        *weighing, last = gaps[-1].strip().split("\n")
        move = _move_in(last, view) if weighing or gaps[-1].startswith("\n") else None
        if move and move.args and not move.text and not is_quoted("\n".join([*weighing, ""]), "", view):
            return Answer(move=last)
        raise BadReply(UNCLEAR)
    at, played = meant[-1], [_played(answers[other][1]) for other in meant]
    corrected = CORRECTS.search(gaps[at])
    if played.count(played[-1]) < len(played) and not corrected:
        raise BadReply(UNCLEAR)
    answer = as_answer(answers[at][1])
    # A second object without a word between them is not known to be a draft.
    for other in range(at + 1, len(answers)):
        if _played(answers[other][1]) != played[-1] and not re.search(r"\w", gaps[other]):
            raise BadReply(UNCLEAR)
    _check_stands(answer, "" if corrected else gaps[0], " ".join(gaps[at + 1 :]), view)
    return answer


def _played(fields: Fields) -> list[object]:
    return [fields.get(key) or None for key in ("move", "target", "acts", "text", "percent")]


def _check_stands(answer: Answer, before: str, after: str, view: View) -> None:
    move = _move_in(answer.move, view)
    if is_withdrawn(after, move, view) if answer.move else takes_back(after, None, view):
        raise BadReply(UNCLEAR)
    opening = _move_in(before.strip().partition("\n")[0], view) if answer.move else None
    offered = opening and view.decision and view.decision.offer_for(opening)
    if opening and offered and not opening.text and move and opening[:2] != move[:2]:
        raise BadReply(UNCLEAR)


def _labelled(said: str, view: View) -> Answer | None:
    """Lines such as `Move: vote Di`, or the same in tags or under headings."""
    said = _TAGGED.sub(lambda tag: f"\n{tag[1]}: {' '.join(tag[2].split())}\n", said)
    pairs: list[tuple[str, object]] = []
    fields: list[str] = []
    after: list[str] = []
    previous, seat_of = "", index_names(view.names).seat
    for line in filter(str.strip, _HEADING.sub(r"\1: ", said).splitlines()):
        label, value = found.groups() if (found := _LABELLED.fullmatch(line.rstrip())) else ("", "")
        if (chances := read_chances(line)) and all(seat_of(name) is not None for name, _ in chances):
            named = "%" in line or _CHANCE.search(previous)
            if previous.endswith(":") and (_OTHER_CHANCE.search(previous) or not named):
                raise BadReply(NO_OBJECT)  # they may count something else, or be the opposite chances
            pairs += chances
            fields.append("chance")
        elif field := label and _field(label, view):
            if field == "move" and _is_heading(previous) and is_quoted(f"{previous}\n", "", view):
                raise BadReply(UNCLEAR)
            if field == "text" and "move" not in fields and as_key(label) not in ("text", "speech"):
                raise BadReply(NO_OBJECT)  # it may be a message that the writer has read
            pairs += [(label, _value(field, value))] if value or field == "text" else []
            fields.append(field)
        elif fields[-1:] in (["text"], ["acts"]):
            raise BadReply(NO_OBJECT)  # nothing tells where the speech ends and a thought begins
        elif fields[-1:] == ["move"]:
            after.append(line)
        previous = line
    if not is_answer(found := read_fields(pairs, view)):
        return None
    _check_stands(answer := as_answer(found), "", "\n".join(after), view)
    return answer


def _is_heading(line: str) -> bool:
    return line.endswith(":") or (":" not in line and len(line.split()) <= 2)


def _field(label: str, view: View) -> str:
    """What a line with this label gives, if anything."""
    offers = view.decision.offers if view.decision else ()
    if any(offer.verb == as_key(label) and offer.choices and not offer.spoken for offer in offers):
        return "move"
    return KEYS.get(as_key(label), "")


def _value(field: str, written: str) -> object:
    with suppress(ValueError, RecursionError):
        if isinstance(value := json.loads(written.rstrip(",")), str | list):
            return value  # pyright: ignore[reportUnknownVariableType]
    if field == "text" and re.search(r'["“”(\[#]| -- |//|^[|>]', written):
        raise BadReply(NO_OBJECT)
    if field == "move" and ":" in written:
        raise BadReply(NO_OBJECT)
    if field == "acts":
        return [] if written.casefold() == "none" else written.strip("[]").replace(";", ",").split(",")
    return written


def _bare(said: str, view: View) -> Answer:
    """A move alone, or as the first or last thing said. Words in it must be quoted, or may be a thought."""
    if (move := _move_in(said, view)) and "\n" not in said and (not move.text or said[-1] in '"”'):
        return Answer(move=said)
    lines = list(filter(str.strip, said.splitlines())) or [""]
    read = {line: _move_in(LIST_ITEM.sub("", line, count=1), view) for line in dict.fromkeys(lines)}
    # Among other words, `claim sheriff` may be a plan and not a speech.
    moves = {line: move for line, move in read.items() if move and not (move.acts or move.text)}
    if len(set(moves.values())) > 1:
        raise BadReply(UNCLEAR)
    first, last = (line in moves and not LIST_ITEM.match(line) for line in (lines[0], lines[-1]))
    before = "\n".join([*lines[:-1], ""])
    # After a colon or a question, and as a name alone, it may answer something else than what was asked.
    doubtful = _is_name(lines[-1], view) or before.rstrip("*\n ").endswith(":")
    if last and not is_quoted(before, "", view) and (not before or not doubtful or is_presented(before)):
        return Answer(move=lines[-1])
    if first and not _is_name(lines[0], view):
        _check_stands(answer := Answer(move=lines[0]), "", "\n".join(lines[1:]), view)
        return answer
    conclusion = None if moves else _CONCLUSION.search(said)
    if conclusion and (move := _move_in(conclusion[1], view)) and move.args and not move.text:
        return Answer(move=conclusion[1])
    raise BadReply(NO_OBJECT)


def _is_name(line: str, view: View) -> bool:
    return read_player(line.strip(" *`.!"), view.rules, view.names, "names") is not None


def _move_in(written: str, view: View) -> Move | None:
    with suppress(MoveError):
        return read_loosely(written, view)
    return None
