"""The questions put to a seat."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from ..rules import HOST, Move, Offer, View, write_move
from ..rules.core.decisions import roles_of
from ..rules.core.moves import Args
from ..rules.text.narration import describe_table, join, label
from ..rules.text.notation import write_args
from ..rules.text.titles import role_title, side_title
from .schemas import reply_keys
from .style import Style


class Option(NamedTuple):
    form: str
    choices: str = ""
    text: str = ""
    spoken: bool = False


def remind(view: View, style: Style) -> str:
    """Who the seat is, as far as it knows."""
    host = view.seat == HOST
    return style.render(
        "reminder",
        host=host,
        name="" if host else view.names[view.seat],
        role=label(view.role),
        side=label(view.side),
        team=side_title(view.side, view.rules) if view.side != view.role else "",
        powers=join([role_title(role.id, view.rules) for role in roles_of(view)[1:]]),
        allies=[view.names[seat] for seat in view.allies],
    )


def ask_move(view: View, style: Style, explained: Collection[str]) -> str:
    """Every legal move and no other. An ability that is `explained` goes without its text."""
    assert view.decision
    topic = view.rules.topic[view.decision.topic]
    return style.render(
        "move",
        table=describe_table(view),
        question=topic.question,
        words=topic.words,
        options=[_option(view, offer, style, explained) for offer in view.decision.offers],
        keys=reply_keys(view.decision, style),
    )


def ask_beliefs(view: View, style: Style) -> str:
    hidden = [side.id for side in view.rules.sides if side.hidden]
    sides = join(list(map(label, hidden)), "or")
    teams = join([side_title(side, view.rules) for side in hidden], "or")
    names = [view.names[seat] for seat in view.others]
    return style.render("belief", table=describe_table(view), sides=sides, teams=teams, names=names)


def _option(view: View, offer: Offer, style: Style, explained: Collection[str]) -> Option:
    ability = view.rules.ability.get(offer.ability)
    if ability is None:
        return Option(offer.verb)
    choices = _choices(offer, ability.form.split()[1:], view.names)
    text = "" if ability.id in explained else style.wording.reword(ability.text)
    return Option(ability.form, choices, text, offer.spoken)


def _choices(offer: Offer, labels: Sequence[str], names: Sequence[str]) -> str:
    if len(labels) == 1:
        offer = offer._replace(choices=(offer.following(()),), barred=frozenset[Args](), distinct=False)
    shared: dict[Args, list[str]] = {}
    for name, choices in zip(labels, offer.choices, strict=True):
        shared.setdefault(choices, []).append(name)
    parts = [f"{', '.join(who)} = {', '.join(write_args(among, names))}" for among, who in shared.items()]
    parts += ["all different"] * offer.distinct
    unbarred = offer._replace(barred=frozenset[Args]())
    if barred := sorted(filter(unbarred.allows, offer.barred)):
        legal = list(offer.uses())
        if len(legal) <= len(barred):
            return f"the move is one of {_spell(offer, legal, names)}"
        parts.append(f"but not {_spell(offer, barred, names)}")
    return "; ".join(parts)


def _spell(offer: Offer, uses: Iterable[Args], names: Sequence[str]) -> str:
    return ", ".join(f"`{write_move(Move(offer.verb, args), names)}`" for args in uses)
