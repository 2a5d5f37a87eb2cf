"""A seat's conversation: a function of its view and of what it has replied, growing only at its end."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..rules import HOST, Knowledge, Rules, View
from ..rules.compat import keep_old_names
from ..rules.core.decisions import decide, roles_of
from ..rules.text.narration import join
from .questions import ask_beliefs, ask_move, remind
from .schemas import Schema, belief_schema, move_schema
from .style import Style
from .tokens import Message, estimate_tokens
from .transcript import Transcript
from .wording import Wording

REFILL = 0.6
"""The share of the room for talk that a trim leaves in use. The rest puts off the next loss of the cache."""
BAD_REPLY_CHARS = 600
# Servers read `<|im_start|>` or `[INST]` in any message as the start of another speaker's turn.
_CONTROL_TOKEN = re.compile(r"<|\[(?=/?[A-Z_]+\])")


class Attempt(NamedTuple):
    reply: str
    problem: str = ""


class Exchange(NamedTuple):
    """A question, put when the seat had `seen` so many events, and its replies. A probe has no topic."""

    seen: int
    topic: str
    attempts: tuple[Attempt, ...] = ()
    notebook: str = ""


class Prompt(NamedTuple):
    messages: list[Message]
    schema: Schema


class _Progress(NamedTuple):
    """How far a conversation has come, and the roles and abilities that it has explained."""

    seen: int
    roles: frozenset[str] = frozenset()
    abilities: frozenset[str] = frozenset()
    fell_back: bool = False


class Conversation:
    """Each method takes the exchanges so far, the last being the open one.

    `cut` is a number of events. Their talk and their exchanges are left out; their hard facts stay.
    """

    def __init__(self, view: View, style: Style) -> None:
        self.style = style
        self.transcript = Transcript(view, words_only=style.words_only, wording=style.wording)
        self._turns: dict[tuple[_Progress, int, str], tuple[str, _Progress]] = {}
        self._opening: tuple[tuple[int, str], str] | None = None
        self._system, self._brief = _system(view.rules, style)

    def follow(self, view: View) -> "Conversation":
        """This conversation moved on to the view, or a new one if the view is of another game."""
        if not self.transcript.leads_to(view):
            return Conversation(view, self.style)
        self.transcript.view = view
        return self

    def messages(self, exchanges: Sequence[Exchange], cut: int = 0) -> list[Message]:
        *past, now = exchanges
        dropped = [exchange for exchange in past if exchange.seen <= cut]
        notebook = next((exchange.notebook for exchange in reversed(dropped) if exchange.notebook), "")
        messages = [Message(role="system", content=self._system)]
        opening, told = self._open(cut, notebook), _Progress(cut)
        for exchange in (*past[len(dropped) :], now):
            question, told = self._turn(told, exchange)
            messages.append(Message(role="user", content=opening + question))
            for reply, problem in exchange.attempts:
                shown = reply[:BAD_REPLY_CHARS] if problem else reply
                reask = problem and escape_control_tokens(self.style.render("reask", problem=problem))
                messages.append(Message(role="assistant", content=shown.strip() or "(no reply)"))
                messages.append(Message(role="user", content=reask))
            if exchange is not now:
                messages.pop()
                told = told._replace(fell_back=bool(exchange.attempts[-1].problem))
            opening = ""
        return messages

    def fit(self, exchanges: Sequence[Exchange], cut: int, budget: int) -> tuple[int, list[Message]]:
        """A cut and its messages: within the budget, or as near as the hard facts allow."""

        def size(cut: int) -> int:
            return estimate_tokens(self.messages(exchanges, cut))

        messages, seen = self.messages(exchanges, cut), exchanges[-1].seen
        whole = estimate_tokens(messages)
        if whole <= budget or whole <= (least := size(seen)):
            return cut, messages
        target = least + REFILL * max(0, budget - least)
        cut = bisect_left(range(seen), True, lo=cut + 1, key=lambda cut: size(cut) <= target)
        return cut, self.messages(exchanges, cut)

    def _open(self, cut: int, notebook: str) -> str:
        if self._opening is None or self._opening[0] != (cut, notebook):
            view, render = self.transcript.view, self.style.render
            host = view.seat == HOST
            parts = [render("seat", host=host, name="" if host else view.names[view.seat], names=view.names)]
            if cut:
                parts.append(render("recap", events=self.transcript.facts(cut), notebook=notebook))
            self._opening = (cut, notebook), "".join(f"{escape_control_tokens(part)}\n\n" for part in parts)
        return self._opening[1]

    def _turn(self, told: _Progress, exchange: Exchange) -> tuple[str, _Progress]:
        key = told, exchange.seen, exchange.topic
        if key not in self._turns:
            view, style = self._view_at(exchange), self.style
            roles = [role for role in roles_of(view) if self._brief and role.id not in told.roles]
            explained = told.abilities | {ability.id for role in roles for ability in role.abilities}
            news = style.render(
                "news",
                fell_back=told.fell_back,
                events=self.transcript.lines(told.seen, exchange.seen),
                roles=[style.wording.describe_role(role) for role in roles],
            )
            question = ask_move(view, style, explained) if view.decision else ask_beliefs(view, style)
            question = f"{remind(view, style)}\n{question}".lstrip()
            explained |= {offer.ability for offer in view.decision.offers} if view.decision else set[str]()
            after = _Progress(exchange.seen, told.roles | {role.id for role in roles}, explained)
            self._turns[key] = escape_control_tokens(f"{news}\n\n{question}".lstrip()), after
        return self._turns[key]

    def _view_at(self, exchange: Exchange) -> View:
        """Legal moves are a function of knowledge, so an old question can be worked out again."""
        now = self.transcript.view
        latest = exchange.seen == len(now.events)
        view = View.copy_of(now if latest else Knowledge(now.rules, now.seat, now.events[: exchange.seen]))
        view.names = now.names
        if latest and now.decision and now.decision.topic == exchange.topic:
            view.decision = now.decision
        else:
            view.decision = decide(view, now.rules.topic[exchange.topic]) if exchange.topic else None
        return view


def prompt_for(view: View, style: Style | None = None) -> Prompt:
    """What a model that takes the seat now is sent: for its decision, or if it has none for a probe."""
    style = style or Style()
    deciding = view.decision and not view.decision.idle
    exchanges = [Exchange(len(view.events), view.decision.topic if view.decision and deciding else "")]
    _, messages = Conversation(view, style).fit(exchanges, 0, style.context)
    return Prompt(messages, move_schema(view, style) if deciding else belief_schema(view, style))


def _system(rules: Rules, style: Style) -> tuple[str, bool]:
    handbook, findings, brief = _handbook(rules, style.wording, style.context // 4)
    return style.render("system", rules=handbook, findings=findings), brief


@lru_cache(maxsize=64)
def _handbook(rules: Rules, wording: Wording, room: int) -> tuple[str, str, bool]:
    brief = estimate_tokens(wording.describe_rules(rules)) > min(room, wording.full_rules)
    others = [f"`{word}`" for word in rules.finding if word not in rules.role and word not in rules.side]
    findings = join(["a role", "a side", *others], "or")
    return wording.describe_rules(rules, in_full=() if brief else None), findings, brief


def escape_control_tokens(text: str) -> str:
    """The text with JSON's escapes in place of whatever could open a chat template's control token."""
    return _CONTROL_TOKEN.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


keep_old_names(__name__)
