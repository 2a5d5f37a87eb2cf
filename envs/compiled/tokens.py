"""A move spelled token by token: which tokens are legal, and what each means."""

from .jit import compiled, first, has, only, rest, without
from .state import (  # isort: skip
    ACCUSE, ANGEL, CLAIM, CONFER, DEFENCE, DEFEND, DOCTOR, NIGHT, NOBODY, NOMINATION, NOTES, NOTHING, PASS,
    REPORT, SHOW_NOTE, SPEECH, TEAM_TALK, VERDICT, Record,
)  # fmt: skip
from .table import NO_ACT, make_act, read_act

WHOLE = 0
"""The legal tokens of a move that needs no more."""


@compiled
def open_move(game: Record, rules: Record) -> None:
    """Begin the move of the first seat that is waiting."""
    game.spelled = game.acts = 0
    game.ability, game.verb, game.act[0], game.act[1] = NOTHING, NOTHING, NO_ACT, NO_ACT
    game.target = game.second = game.subject = NOBODY
    game.legal = first_tokens(game, rules, first(game.waiting))


@compiled
def first_tokens(game: Record, rules: Record, seat: int) -> int:
    others, stop = without(game.living, seat), only(rules.token[PASS])
    if game.topic == SPEECH and game.unshown[seat]:
        return rules.verbs | stop | only(rules.token[SHOW_NOTE])
    if game.topic in (SPEECH, DEFENCE):
        return rules.verbs | stop
    if game.topic == NOTES:
        return others | stop
    if game.topic == TEAM_TALK:
        return only(rules.token[CONFER]) | stop
    if game.topic == VERDICT:
        return others & (only(game.first_accused) | only(game.second_accused))
    if game.topic == NIGHT and has(game.mafia, seat):
        return game.living & ~game.mafia
    if game.topic == NIGHT and game.role[seat] == DOCTOR:
        return game.living | stop
    if game.topic == NIGHT and game.role[seat] == ANGEL:
        seats = game.living if rules.self_save else others
        return seats if game.last_saved[seat] == NOBODY else without(seats, game.last_saved[seat] + 0)
    return others


@compiled
def add_token(game: Record, rules: Record, token: int) -> None:
    """Take one of the legal tokens, and work out which may follow."""
    seat, word = first(game.waiting), rules.meaning[token]
    game.tokens[game.spelled] = token
    game.spelled += 1
    if word == PASS:
        game.legal = WHOLE
    elif game.verb != NOTHING:
        add_to_act(game, rules, token)
    elif has(rules.verbs, token):
        game.verb, game.subject = word, NOBODY
        game.legal = subjects(game, rules, seat, word)
    elif word == SHOW_NOTE:
        game.ability, game.legal = SHOW_NOTE, game.unshown[seat]
    elif word == CONFER or game.topic == NOTES:
        game.target, game.legal = seat if word == CONFER else token, rules.verbs | only(rules.token[PASS])
    elif game.target != NOBODY:
        game.second, game.legal = token, WHOLE
    else:
        game.target = token
        game.legal = without(game.legal, token) if game.topic == NOMINATION else WHOLE


@compiled
def subjects(game: Record, rules: Record, seat: int, verb: int) -> int:
    """The first arguments of a speech act."""
    if verb == REPORT:
        return without(only(rules.seats) - 1, seat)
    legal = rules.roles if verb == CLAIM else game.living if verb == DEFEND else without(game.living, seat)
    earlier, subject, word = read_act(game.act[0])
    if earlier != verb:
        return legal
    # No act may be said twice.
    return without(legal, subject if verb >= ACCUSE else rules.token[word])


@compiled
def add_to_act(game: Record, rules: Record, token: int) -> None:
    if token < rules.seats:
        game.subject = token
    if token < rules.seats and game.verb == REPORT:
        earlier, subject, word = read_act(game.act[0])
        again = earlier == REPORT and subject == token
        game.legal = without(rules.findings, rules.token[word]) if again else rules.findings
        return
    game.act[game.acts] = make_act(game.verb, game.subject, rules.meaning[token])
    game.acts += 1
    game.verb = NOTHING
    game.legal = rules.verbs | only(rules.token[PASS]) if game.acts == 1 else WHOLE


@compiled
def seal_move(game: Record) -> None:
    seat = first(game.waiting)
    game.aims[seat, 0], game.aims[seat, 1] = game.target, game.second
    game.said[seat, 0], game.said[seat, 1] = game.act[0], game.act[1]
    game.turns[seat] += 1
    game.waiting = rest(game.waiting)
