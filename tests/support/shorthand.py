"""Referee scripts in which several players share a line, and short questions to a scene."""

from mafiazoo.agents.heuristic.advice import worth_of
from mafiazoo.rules import narrate


def expand(text):
    """`night 1 | Ann: kill Bo | day 1 | Bo Cy: vote Ann, pass`, with `|` or line breaks between the parts."""
    periods, moves = {}, {}
    for part in filter(None, map(str.strip, text.replace("\n", "|").split("|"))):
        names, colon, listed = part.partition(":")
        if not colon:
            moves = periods.setdefault(part, {})
            continue
        for name in names.split():
            moves.setdefault(name, []).extend(move.strip() for move in listed.split(","))
    return periods


def cast_of(names, roles):
    """The players in `names`, in that order, each with their entry of `roles`."""
    return {name: roles[name] for name in names.split()}


def asked(scene, period, topic):
    """Who had a real decision on a topic in a period, in order."""
    return [name for when, name, decision in scene.asked if (when, decision.topic) == (period, topic)]


def verbs(scene, period, name):
    return {move.split()[0] for move in scene.offered(period, name)}


def choices(scene, period, name, verb):
    """The arguments with which a player could have used a verb in a period."""
    moves = (move.partition(" ") for move in scene.offered(period, name))
    return {args for head, _, args in moves if head == verb}


def skip_until(game, period, topic=None, seat=None):
    """Skip every decision before the first in this period that is on the topic and for the seat."""
    while not (
        game.rules.period_name(game.period) == period
        and topic in (None, game.topic.id)
        and seat in (None, *game.waiting)
    ):
        game.skip(game.waiting[0])
    return game


def worth(scene, name, move, **foes):
    """What a ruleset advises a bot of a move, given some players' chances of being foes."""
    view, move = scene.view(name), scene.game.parse(move)
    foe = [0 if other == name else foes.get(other, 0.2) for other in view.names]
    return worth_of(view.rules.ability[move.verb])(view, move.args, foe)


def lifetime(play, moves, periods, name, mark):
    """Those of the periods at whose end a mark is set."""
    return [period for period in periods.split(", ") if play(f"{moves} | {period}").mark(name, mark)]


def host_log(scene):
    """The host's explanations, as text."""
    game = scene.game
    return [narrate(event, game.rules, game.names) for event in game.events if event.kind == "ruling"]
