"""Keeping a model's thinking apart from its reply. Each family of models marks it in its own way."""

import re

from .objects import OBJECT_START, object_end

_WORD = (
    r"(?:[a-z]{1,12}[:_-])?(?:think(?:ing)?|thoughts?|reason(?:ing)?|reflection|scratch(?:[_-]?pad)?|analysis"
    r"|draft|plan(?:ning)?|private|secret|hidden|monologue|deliberation|cot|inner_voice|思考|思维|推理)"
    r"(?:[_-](?:process|steps|content|trace|block))?"
)
_OPEN = (
    rf"<{_WORD}(?: [^<>\n]*)?>|\[{_WORD}\]|&lt;{_WORD}&gt;|◁think▷|<details[^<>\n]*>|<!--|<unused94>"
    rf"|<\|(?!end_)(?:(?:begin_of_)?{_WORD}(?:_start|_begin)?|inner_prefix)\|>"
    r"|<\|channel\|>analysis|<\|channel>thought"
    r"|^Here is my thought process:|^Here are my reasoning steps:|^Thinking\.\.\.$"
)
_CLOSE = (
    rf"</{_WORD} ?>|\[/{_WORD}\]|&lt;/{_WORD}&gt;|◁/think▷|</details>|-->|<unused95>"
    rf"|<\|(?:end_(?:of_)?{_WORD}|/{_WORD}|{_WORD}_end|inner_suffix)\|>"
    r"|<\|channel\|>(?:final|commentary(?= to=))|<channel\|>|assistantfinal"
    r"|^Here is my response:|\[BEGIN FINAL RESPONSE\]|^\.\.\.done thinking\."
)
_FENCED = rf"^```{_WORD}\n.*?(?:^```$|\Z)"
THOUGHT_MARK = re.compile(f"(?!-->)(?:{_OPEN}|{_CLOSE})", re.I | re.M)
_MARKS = re.compile(
    rf"(?P<fenced>{_FENCED})|(?P<open>{_OPEN})|(?P<close>{_CLOSE})|{OBJECT_START.pattern}", re.I | re.M | re.S
)
_CONTROL = re.compile(r"<\|[\w▁]+\|>|<｜[\w▁]+｜>|</?s>|<end_of_turn>")
_CONTROL_AT_ENDS = re.compile(rf"\A(?:\s|\ufeff|{_CONTROL.pattern})+|(?:{_CONTROL.pattern})\Z")
_MOST_OBJECTS = 200


def split_thought(reply: str) -> tuple[str, str]:
    """The thinking, and the rest. A mark inside a JSON object of the rest is only text.

    Some chat templates open the thinking themselves, and a reply that is cut off never closes it.
    """
    thoughts: list[str] = []
    said: list[str] = []
    start = position = objects = 0
    opened = ""
    while mark := _MARKS.search(reply, position):
        before, position = reply[start : mark.start()], mark.end()
        if not mark.lastgroup:
            if (objects := objects + 1) <= _MOST_OBJECTS:
                position = max(position, object_end(reply, mark.start(), loose=not opened))
            continue
        if opened and not (mark.lastgroup == "close" and _closes(opened, mark[0])):
            continue
        if mark[0] == "-->" and not opened:
            continue  # an arrow
        if mark.lastgroup == "close":
            thoughts += [before] if opened else [*said, before]
            said, opened = said if opened else [], ""
        else:
            said.append(before)
            thoughts += [mark[0]] * (mark.lastgroup == "fenced")
            opened = mark["open"] or ""
        start = position
    (thoughts if opened else said).append(reply[start:])
    rest = _CONTROL_AT_ENDS.sub("", "\n".join(said).strip())
    return "\n".join(filter(None, map(str.strip, thoughts))), rest.strip()


def _closes(opened: str, close: str) -> bool:
    """A tag is closed by its own end, since thinking may hold a `<draft>` of its own."""
    if "<!--" in (opened, close.replace("-->", "<!--")):
        return (opened, close) == ("<!--", "-->")
    tag = re.match(r"[<\[](?!unused)([\w:]{2,4})", opened.casefold())
    return not tag or close.casefold()[2:].startswith(tag[1])
