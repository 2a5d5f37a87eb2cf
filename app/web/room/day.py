"""The day's script: one way to take each kind of decision that a guide's cues name."""

from collections import Counter
from math import ceil

from ....rules import FORFEIT, PASS, Act, Decision, Move, Offer
from ....rules.core.declarations import Ability
from ....rules.core.guide import Cue
from ....rules.core.moves import PASS_OFFER, SKIP
from ....rules.text.narration import join
from ..setup import Json
from .hosting import Hosting, moves_of, only_talk
from .setup import DISCUSSION
from .steps import NEXT, Answer, Button, Hands, Step, Steps, counts, duration, listed, note, say
from .telling import ASIDE, telling

_BLANK = Offer(FORFEIT.verb, FORFEIT.verb)


def decide(host: Hosting) -> Steps[str]:
    """Take the open decision. Returns what to say if the rules announce nothing after it."""
    topic, pending = host.game.topic, host.game.pending
    assert topic is not None
    cue = host.cues.get(topic.id)
    if host.free and topic in host.guide.discussion:
        yield from _discussion(host)
    elif cue and cue.how == "hands":
        return "" if (yield from _hands(host, cue)) else cue.otherwise
    elif cue:
        ways = {"speech": _speech, "floor": _floor, "move": _move, "slips": _ballots, "pointing": _ballots}
        yield from ways[cue.how](host, cue)
    elif all(decision.idle or only_talk(decision) for decision in pending.values()):
        host.answer_all(SKIP)
    else:
        words = "If you have a move now, tell me." if topic.secret else "{actor}, it is your move. {value}"
        yield from _move(host, Cue(topic, "move", "A move", words))
    return ""


def _lines(cue: Cue, *words: str) -> list[Json]:
    return [*(say(text) for text in words if text), *[note(cue.note)] * bool(cue.note)]


# Talk


def _discussion(host: Hosting) -> Steps[None]:
    topics = [topic.id for topic in host.guide.discussion]
    seconds, claims = host.times[DISCUSSION], _claims(host, host.upcoming(*topics))
    lines = [say(f"The floor is open. You have {duration(seconds)} to talk.")]
    buttons = [Button("next", "End the discussion"), *claims]
    answer = yield Step(DISCUSSION, "Discussion", lines, buttons, seconds=seconds, public=True)
    claimant = int(answer.button) if answer.button.isdigit() else None
    while host.asks(*topics) and not (host.asks(topics[0]) and claimant in host.game.pending):
        host.answer_all(SKIP)
    _hear_claim(host, answer)


def _speech(host: Hosting, cue: Cue) -> Steps[None]:
    (seat, decision), seconds = next(iter(host.game.pending.items())), host.times[cue.topic.id]
    topics = [topic.id for topic in host.guide.discussion]
    buttons = [NEXT, *[Button("end", "End the discussion", "plain")] * host.asks(*topics)]
    buttons += _claims(host, {seat: decision})
    key, lines = f"{cue.topic.id} {seat}", _lines(cue, host.fill(cue.words, seat, value=duration(seconds)))
    choices = {seat: moves} if (moves := moves_of(decision)) else {}
    answer = yield Step(key, cue.title, lines, buttons, choices=choices, seconds=seconds, public=True)
    if answer.button.isdigit():
        _hear_claim(host, answer)
    else:
        host.submit(seat, SKIP if answer.seat is None else answer.move)
    while answer.button == "end" and host.asks(*topics):
        host.answer_all(SKIP)


def _claims(host: Hosting, speakers: dict[int, Decision]) -> list[Button]:
    """Of all that is said, only a claim that the rules act on is entered."""
    game, claims = host.game, host.guide.claims
    return [
        Button(
            str(seat), f"{listed([seat])} has claimed it", "secret", host.fill(claims[game.roles[seat]], seat)
        )
        for seat in speakers
        if game.roles[seat] in claims and game.alive(seat)
    ]


def _hear_claim(host: Hosting, answer: Answer) -> None:
    if answer.button.isdigit():
        seat = int(answer.button)
        host.submit(seat, Move("say", acts=(Act("claim", (host.game.roles[seat],)),)))


# Votes


def _hands(host: Hosting, cue: Cue) -> Steps[bool]:
    """Returns whether enough players raised a hand."""
    topic, decisions = cue.topic.id, host.upcoming(cue.topic.id)
    offers = {seat: moves_of(decision)[0] for seat, decision in decisions.items()}
    accused = host.public_view().accused
    named = sorted({args for offer in offers.values() for args in offer.uses()})
    candidates = sorted(named, key=lambda args: accused.index(args[0]) if set(args) & set(accused) else 0)
    needed = ceil(cue.needed(host.game.table)) if cue.needed else 0
    opening = host.fill(cue.opening, targets=accused) + f" It takes {needed} votes." * (needed > 1)
    moves: dict[int, list[Move]] = {seat: [] for seat in decisions}
    votes: dict[int, int] = {}
    for place, args in enumerate(candidates):
        targets = [arg for arg in args if isinstance(arg, int)]
        may = [seat for seat in offers if offers[seat].allows(args) and (cue.several or not moves[seat])]
        must = [
            seat
            for seat in may
            if not decisions[seat].optional and not any(map(offers[seat].allows, candidates[place + 1 :]))
        ]
        raised = set(must)
        if may != must:
            words = host.fill(cue.words, targets=targets)
            said = [opening.strip(), words] if cue.opening else [words + opening]
            lines = _lines(cue, *said[-1 if place else 0 :]) + counts(votes)
            key, buttons = f"{topic} {targets}", [Button("next", "Count")]
            answer = yield Step(key, cue.title, lines, buttons, hands=Hands(may, must), public=True)
            raised |= set(answer.hands)
        votes |= dict.fromkeys(targets, len(raised))
        for seat in raised:
            moves[seat].append(Move(offers[seat].verb, args))
    # A voter who may name several is asked again until they pass.
    host.play(topic, {seat: own + [PASS] * (cue.several or not own) for seat, own in moves.items()})
    return sum(map(bool, moves.values())) >= max(needed, 1)


def _ballots(host: Hosting, cue: Cue) -> Steps[None]:
    """All choose at once, and the host enters one player's choice after another."""
    secret, left = cue.how == "slips", dict(host.game.pending)
    moves: dict[int, list[Move]] = {}
    while left:
        choices = {
            seat: [*moves_of(decision), *([PASS_OFFER] if decision.optional else [_BLANK] * secret)]
            for seat, decision in left.items()
        }
        named = Counter(arg for own in moves.values() for arg in own[0].args if isinstance(arg, int))
        lines = _lines(cue, host.fill(cue.words)) + ([] if secret else counts(dict(named.most_common())))
        ask = "Whose slip is it?" * secret
        answer = yield Step(
            cue.topic.id, cue.title, lines, [], choices=choices, ask=ask, ballot=True, public=True
        )
        assert answer.seat is not None
        moves[answer.seat] = [answer.move]
        del left[answer.seat]
    host.play(cue.topic.id, moves)


# Other moves


def _floor(host: Hosting, cue: Cue) -> Steps[None]:
    """The engine offers turns round the table, so those before the caller's are passed."""
    choices = {seat: moves_of(decision) for seat, decision in sorted(host.upcoming(cue.topic.id).items())}
    lines, buttons = _lines(cue, host.fill(cue.words)), [Button("next", "Nobody does")]
    answer = yield Step(
        cue.topic.id, cue.title, lines, buttons, choices=choices, ask="Who does?", public=True
    )
    while host.asks(cue.topic.id) and answer.seat not in host.game.pending:
        host.answer_all(PASS)
    if answer.seat is not None:
        host.submit(answer.seat, answer.move)


def _move(host: Hosting, cue: Cue) -> Steps[None]:
    pending, public = host.game.pending, host.public_view()
    choices = {seat: moves_of(decision) for seat, decision in pending.items() if not decision.idle}
    optional = all(pending[seat].optional for seat in choices)
    if cue.topic.secret:
        dead = [seat for seat in pending if seat not in public.living]
        lines = _lines(cue, host.fill(cue.words, targets=dead)) + [
            telling([seat], ASIDE, ["You have a move now." if seat in choices else "You have no move now."])
            for seat in dead
        ]
    else:
        seat = next(iter(choices))
        abilities = [host.rules.ability[offer.ability] for offer in choices[seat]]
        text = " ".join(map(_explain, abilities))
        host.eyes_closed = any(ability.seen == "maker" for ability in abilities)
        hush = "Everyone else, close your eyes while they point." * host.eyes_closed
        lines = _lines(cue, host.fill(cue.words, seat, value=text), hush)
    buttons = [Button("next", "No move", "plain" if choices else "main")] * optional
    answer = yield Step(cue.topic.id, cue.title, lines, buttons, choices=choices, public=True)
    if answer.seat is None:
        host.answer_all(PASS)
        return
    idle = [seat for seat, decision in pending.items() if decision.idle]
    for seat in idle if len(choices) == 1 else ():
        host.submit(seat, PASS)
    host.submit(answer.seat, answer.move)


def _explain(ability: Ability) -> str:
    """Its text, and what the letters in that stand for."""
    letters = ability.form.split()[1:]
    return ability.text + f" You choose {join(letters)}." * bool(letters)
