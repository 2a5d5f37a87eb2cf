"""What a model is asked when it stands in for the reader or the voice. Both prompts are public knowledge."""

from ..rules import Move, Offer, View
from ..rules.core.moves import MAX_ACTS
from .conversation import Prompt, escape_control_tokens
from .schemas import object_of, one_of
from .speech.hearing import NOBODY, speaker_of
from .style import Style
from .tokens import Message

RECENT_SPEECHES = 6
USUAL_WORDS = 50


def reading_prompt(view: View, move: Move, style: Style) -> Prompt:
    """Asks for the acts in a move's text."""
    roles, findings = view.rules.sayable
    seats = tuple(view.rules.seats)
    offers = (
        Offer("claim", "claim", (roles,)),
        Offer("report", "report", (seats, findings)),
        *(Offer(verb, verb, (seats,)) for verb in ("intend", "accuse", "defend")),
    )
    acts = {"type": "array", "items": one_of(offers, view.names), "maxItems": 2 * MAX_ACTS}
    question = _question("reader", view, move, style, names=view.names, roles=roles, findings=findings)
    return Prompt(question, object_of({"acts": acts}))


def wording_prompt(view: View, draft: Move, style: Style) -> Prompt:
    """Asks for the built-in voice's draft in other words."""
    assert view.decision
    heard = [event for event in view.events if event.public and event.kind == "speech" and event.text]
    talk = [
        ("Unsigned" if e.actor is None else view.names[e.actor], e.text) for e in heard[-RECENT_SPEECHES:]
    ]
    words = view.rules.topic[view.decision.topic].words or USUAL_WORDS
    question = _question("voice", view, draft, style, talk=talk, words=words)
    return Prompt(question, object_of({"text": {"type": "string", "maxLength": style.max_chars}}))


def _question(template: str, view: View, move: Move, style: Style, **values: object) -> list[Message]:
    speaker = speaker_of(view, move)
    name = "" if speaker == NOBODY else view.names[speaker]
    return [
        Message(
            role="user",
            content=escape_control_tokens(style.render(template, speaker=name, text=move.text, **values)),
        )
    ]
