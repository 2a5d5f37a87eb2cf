"""The seat `human`: a person at the terminal."""

import shutil
import sys
import textwrap
from contextlib import suppress

from ..prompts.speech.spelling import word_set
from ..rules import (
    PASS,
    Act,
    Event,
    IllegalMove,
    MafiazooError,
    MalformedMove,
    Move,
    MoveError,
    Offer,
    View,
    describe_rules,
    read_move,
)
from ..rules.core.decisions import ACT_FORMS
from ..rules.core.events import DEAD
from ..rules.mechanics.floor import BID, HIGH, speeches_left
from ..rules.mechanics.talk import SPEECH
from ..rules.open_talk import speaking_view
from ..rules.text.legality import list_choices, read_legal_move
from ..rules.text.narration import describe_decision, describe_table, narrate_act, narrate_all
from ..rules.text.titles import label
from .base import Agent
from .interpreter import BUILT_IN, Interpreter

WIDEST_LINE = 110
_PADDING = word_set(
    """i i'll ill i'm im will let's lets we for against out and please ok get go going with take pick choose
    voting my is on then"""
)
"""Words that people put round a choice: `I'll vote for Bo`."""
_HOW_TO_CORRECT = (
    "Enter sends it. To correct it, type new words, `none`, or up to two acts with `;` between them:\n"
    "`claim ROLE`, `report X FINDING`, `accuse X`, `defend X` or `intend X`."
)
_WHAT_IS_HEARD = (
    "Bots act on words such as `I don't trust {x}`, `{x} seems fine`, `vote {x}` or `it's not me`."
)


class HumanAgent(Agent):
    """Talks on standard error, which leaves standard output to `--json`.

    It takes the notation, or plain words. Those are sent once the person has seen what the bots will hear.
    """

    reads_text = True
    watched = False
    confirms_acts = True
    shown = 0
    reader: Interpreter = BUILT_IN
    words_only = False
    """Others' speeches are shown without the acts that were heard in them."""

    _unsaid: Move | None = None
    """In open talk, what the person has typed and is waiting for the floor to say."""
    _asked_at = 0
    _table = ""

    def act(self, view: View) -> Move:
        assert view.decision
        self.catch_up(view)
        unsaid, self._unsaid = self._unsaid, None
        if unsaid and view.decision.topic == SPEECH.id:
            return unsaid
        _tell(f"\n{self._table_if_changed(view)}{self._question(view)}")
        return self._read_move(view)

    def bid(self, view: View) -> Move:
        """The person types at once what they want to say, and so bids high until it is said."""
        self.catch_up(view)
        speaking = speaking_view(view)
        if not self._asked_at or view.events[self._asked_at - 1].period != view.period:
            _tell(f"\n{self._table_if_changed(view)}{_open_floor(speaking)}")
            self._unsaid = None
        # Another's pass on the floor is no news, so it is no reason to ask again.
        if not self._unsaid and self._asked_at < len(view.events):
            move = self._read_move(speaking, on_enter=PASS)
            self._unsaid, self._asked_at = None if move == PASS else move, len(view.events)
        return Move(BID.verb, (HIGH,)) if self._unsaid else PASS

    def _read_move(self, view: View, on_enter: Move | None = None) -> Move:
        draft: Move | None = None
        while True:
            line = _read_line(f"{view.names[view.seat]}> " if draft is None else "Send? ")
            try:
                match line.casefold():
                    case "" | "y" | "yes" | "ok" | "send" if draft:
                        return draft
                    case "" if on_enter:
                        return on_enter
                    case "":
                        pass
                    case "n" | "no" | "cancel" if draft:
                        draft = None
                    case "rules":
                        _tell(describe_rules(view.rules))
                    case "history" | "help" | "?":
                        _tell(str(view))
                    case _ if draft and (acts := _correction(view, line)) is not None:
                        draft = _preview(view, draft._replace(acts=acts))
                    case _ if move := self._in_notation(view, line):
                        return move
                    case _:
                        draft = _preview(view, self._heard(view, _in_words(view, line, draft)))
            except MoveError as error:
                _tell(str(error))

    def catch_up(self, view: View) -> None:
        """Show what has happened since the last time."""
        if not self.shown:
            _tell(_introduce(view))
        events = list(map(self._as_shown, view.events[self.shown :]))
        for event, line in zip(events, narrate_all(events, view.rules, view.names), strict=True):
            if line:
                _tell("\n" * (event.kind == "period") + (line if event.public else f"(private) {line}"))
            if event.kind == "status" and event.targets == (view.seat,) and event.word == DEAD:
                _tell("-- That was you. --")
        self.shown = len(view.events)

    def _table_if_changed(self, view: View) -> str:
        before, self._table = self._table, describe_table(view)
        return f"{self._table}\n" * (self._table != before)

    def _as_shown(self, event: Event) -> Event:
        return event._replace(acts=()) if self.words_only and event.text else event

    def _question(self, view: View) -> str:
        assert view.decision
        offers = [offer for offer in view.decision.offers if offer.verb != "pass"]
        if len(offers) != 1 or not offers[0].spoken or len(offers[0].choices) > 1:
            return describe_decision(view.decision, view.rules, view.names)
        topic = view.rules.topic[view.decision.topic]
        limit = f" (at most {topic.words})" if topic.words else ""
        to = offers[0].choices and list_choices(offers[0], view.names)
        what = f"`X: your words`, where {to}" if to else "your words"
        return f"{topic.question} Type {what}{limit}{', or `pass`' * view.decision.optional}."

    def _in_notation(self, view: View, line: str) -> Move | None:
        """The move that the line spells, or None if it is to be taken as words."""
        try:
            move = _typed_move(view, line)
        except MoveError as error:
            assert view.decision
            first = line.replace(":", " ").casefold().split()[:1]
            meant = {*ACT_FORMS, *(offer.verb for offer in view.decision.offers)}.intersection(first)
            if not (offers := _spoken_offers(view)):
                if isinstance(error, MalformedMove) and not meant:
                    question = describe_decision(view.decision, view.rules, view.names)
                    raise MalformedMove(f"That was not understood. {question}") from None
                raise
            if isinstance(error, IllegalMove) and meant:
                sayable = not offers[0].choices and ":" not in line
                hint = f"\nTo say it in words, type `{offers[0].verb}: {line}`." if sayable else ""
                raise IllegalMove(f"{error}{hint}") from None
            if isinstance(error, IllegalMove):
                _tell("That move is not offered now, so it is taken as words.")
            return None
        if move.text and not move.acts:
            move = self._heard(view, move)
            _tell(f"The bots hear: {_understood(view, move)}.")
        return move

    def _heard(self, view: View, move: Move) -> Move:
        return self.reader.hear(view, read_legal_move(view, move))


def _introduce(view: View) -> str:
    role, side = view.rules.role.get(view.role), view.rules.side.get(view.side)
    lines = [f"You are {view.names[view.seat]}. Type a move, `rules` or `history`."]
    lines += [f"Your role, {label(role.id)}: {role.text}"] if role else []
    lines += [f"Your side, {label(side.id)}: {side.goal}"] if side else []
    return "\n".join(lines)


def _open_floor(view: View) -> str:
    assert view.decision
    offers = [offer for offer in view.decision.offers if offer.verb not in ("say", "pass")]
    others = "".join(f", or `{view.rules.ability[o.ability].form}{': TEXT' * o.spoken}`" for o in offers)
    return (
        f"The talk is open, and you may speak {speeches_left(view)} times. Type your words{others}."
        " Enter listens on; when nobody wants to speak, the talk ends."
    )


def _typed_move(view: View, line: str) -> Move:
    """A line in the notation. Where only one verb is offered, its arguments are enough."""
    assert view.decision
    verbs = {offer.verb for offer in view.decision.offers if offer.choices and not offer.spoken}
    if len(verbs) == 1 and not _spoken_offers(view):
        verb = verbs.pop()
        for args in line, " ".join(word for word in line.split() if word.casefold() not in (verb, *_PADDING)):
            with suppress(MalformedMove):
                return read_legal_move(view, read_move(f"{verb} {args}", view.rules, view.names, "either"))
    return read_legal_move(view, read_move(line, view.rules, view.names, "either"))


def _spoken_offers(view: View) -> list[Offer]:
    return [offer for offer in view.decision.offers if offer.spoken] if view.decision else []


def _in_words(view: View, line: str, draft: Move | None) -> Move:
    """Plain words as a move. Those for one player start with a name, or go where the draft did."""
    offers = _spoken_offers(view)
    if plain := next((offer for offer in offers if not offer.choices), None):
        return Move(plain.verb, text=line)
    for mark in ":, ":
        whom, _, words = line.partition(mark)
        with suppress(MoveError):
            if words.strip() and not (draft and mark == " "):
                move = read_move(f"{offers[0].verb} {whom}", view.rules, view.names, "either")
                if not (move.text or move.acts):
                    return move._replace(text=words.strip())
    if draft:
        return draft._replace(text=line)
    raise MoveError("Start with the name of the player whom your words are for, as in `Bo: I trust you`.")


def _correction(view: View, line: str) -> tuple[Act, ...] | None:
    """The acts that the line puts in place of those heard, if it is only acts."""
    if line.casefold() in ("none", "nothing"):
        return ()
    if line.split()[0].casefold() not in ACT_FORMS:
        return None
    move = read_move(line, view.rules, view.names, "either")
    return None if move.text else move.acts


def _preview(view: View, draft: Move) -> Move:
    read_legal_move(view, draft)
    to = " and ".join(view.names[arg] for arg in draft.args if isinstance(arg, int))
    _tell(f"{f'This is for {to}. ' * bool(to)}The bots will hear: {_understood(view, draft)}.")
    if not any(event.actor == view.seat and event.text for event in view.events):
        _tell(_HOW_TO_CORRECT)
        if not draft.acts:
            _tell(_WHAT_IS_HEARD.format(x=view.names[view.others[0]] if view.others else "X"))
    return draft


def _understood(view: View, move: Move) -> str:
    acts = " and ".join(narrate_act(act, view.names) for act in move.acts)
    return f"{view.names[view.seat]} {acts}" if acts else "nothing (no claim, report or stance)"


def _read_line(prompt: str) -> str:
    print(prompt, end="", file=sys.stderr, flush=True)
    line = sys.stdin.readline()
    if not line:
        raise MafiazooError("the input ended before the game did")
    return line.strip()


def _tell(text: str) -> None:
    if sys.stderr.isatty():
        width = min(shutil.get_terminal_size().columns - 1, WIDEST_LINE)
        text = "\n".join(textwrap.fill(line, width, subsequent_indent="    ") for line in text.split("\n"))
    print(text, file=sys.stderr, flush=True)
