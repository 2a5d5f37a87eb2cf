"""A move as a few small choices, so that the sizes of its parts add and do not multiply."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ...rules import PASS, Act, Decision, Move, Offer, Rules
from ...rules.core.decisions import ACT_FORMS
from ...rules.core.declarations import Ability, Topic
from ...rules.core.moves import IDLE, MAX_ACTS, Arg, Args

Mask = NDArray[np.int8]
K = TypeVar("K")
V = TypeVar("V")
_CACHE_SIZE = 4096
_new: Any = tuple.__new__  # pyright: ignore[reportUnknownVariableType]
"""Builds a named tuple in half the time of its constructor."""


@dataclass(slots=True, eq=False)
class Choice:
    """The tokens that may come next. The mask is shared: copy it before handing it out."""

    tokens: tuple[int, ...]
    mask: Mask

    def without(self, token: int) -> Choice:
        place, mask = self.tokens.index(token), self.mask.copy()
        mask[token] = 0
        return Choice(self.tokens[:place] + self.tokens[place + 1 :], mask)


@dataclass(slots=True, eq=False)
class Acts:
    """The speech acts that a seat may use, by token."""

    offers: dict[int, Offer]
    firsts: dict[int, Choice]
    """Each act's choice of first argument."""
    next_act: Choice


@dataclass(slots=True, eq=False)
class Opening:
    """How a move can begin."""

    choice: Choice
    offers: dict[int, Offer]
    """By their first token, which for a speech is that of its first act."""
    lone: Offer | None
    """The only offer, whose verb goes unsaid."""


class Vocabulary:
    """One action space for all seats: the seats, `pass`, the abilities, the speech acts, the words.

    `pass` also ends a speech that could take another act.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        host = {ability.id for ability in rules.host}
        abilities = [ability for ability in rules.ability.values() if ability.id not in host]
        verbs = list(dict.fromkeys(["pass", *(a.id for a in abilities if a.verb != "say"), *ACT_FORMS]))
        self.args: list[Arg] = [*rules.seats, *verbs, *rules.words]
        """What each token stands for."""
        self.size = len(self.args)
        self.stop = len(rules.seats)
        self.verb = {verb: self.stop + index for index, verb in enumerate(verbs)}
        self.arg: dict[Arg, int] = {seat: seat for seat in rules.seats}
        self.arg |= {word: self.stop + len(verbs) + index for index, word in enumerate(rules.words)}
        self._choices: dict[tuple[int, ...], Choice] = {}
        self._openings: dict[tuple[tuple[Offer, ...], tuple[int, ...]], Opening] = {}
        self._acts: dict[int, tuple[Acts, tuple[Offer, ...]]] = {}
        self._following: dict[Args | tuple[Offer, Args], Choice] = {}
        self.only_stop = self.choice([self.stop])
        self.idle = {topic: Draft(self, Decision(topic, IDLE)) for topic in rules.topic}
        """The pass of a seat that is called only as cover. It is whole, so it never changes."""
        self.cover = {
            topic.id: _cover(rules, topic, [ability for ability in abilities if topic in ability.when])
            for topic in rules.topic.values()
        }
        """The fixed number of steps for a move on each topic, or 0 where the table sees every token."""

    @staticmethod
    def of(rules: Rules) -> Vocabulary:
        if Vocabulary not in rules.cache:
            rules.cache[Vocabulary] = Vocabulary(rules)
        return rules.cache[Vocabulary]

    def __reduce__(self) -> tuple[object, ...]:
        return Vocabulary.of, (self.rules,)

    def name(self, token: int) -> str:
        return f"player_{token}" if token < self.stop else str(self.args[token])

    def choice(self, tokens: Iterable[int]) -> Choice:
        tokens = tuple(tokens)
        found = self._choices.get(tokens)
        if found is None:
            mask = np.zeros(self.size, np.int8)
            mask.put(tokens, 1)
            found = _remember(self._choices, tokens, Choice(tokens, mask))
        return found

    def acts(self, offers: tuple[Offer, ...]) -> Acts:
        # The engine hands out the same tuple again and again, and hashing it would cost more than a step.
        # The cache holds the tuple, so that no other can come to have its id.
        found = self._acts.get(id(offers))
        if found is None:
            by_token = {self.verb[offer.verb]: offer for offer in offers}
            firsts = {token: self.following(offer, ()) for token, offer in by_token.items()}
            acts = Acts(by_token, firsts, self.choice([self.stop, *by_token]))
            found = _remember(self._acts, id(offers), (acts, offers))
        return found[0]

    def opening(self, decision: Decision, acts: Acts) -> Opening:
        key = decision.offers, acts.next_act.tokens
        return self._openings.get(key) or _remember(self._openings, key, self._open(decision, acts))

    def following(self, offer: Offer, prefix: Args) -> Choice:
        key = (offer, prefix) if offer.distinct or offer.barred else offer.choices[len(prefix)]
        return self._following.get(key) or _remember(
            self._following, key, self.choice([self.arg[arg] for arg in offer.following(prefix)])
        )

    def _open(self, decision: Decision, acts: Acts) -> Opening:
        made = [offer for offer in decision.offers if offer.verb != "pass"]
        lone = made[0] if len(made) == 1 and made[0].choices else None
        offers: dict[int, Offer] = {}
        for offer in made:
            offers |= dict.fromkeys(acts.offers if offer.verb == "say" else [self.verb[offer.ability]], offer)
        first = [*(self.following(lone, ()).tokens if lone else offers), *[self.stop] * decision.optional]
        return Opening(self.choice(first), offers, lone)


def _cover(rules: Rules, topic: Topic, abilities: list[Ability]) -> int:
    def is_open(ability: Ability) -> bool:
        for_all = ability in rules.common and not ability.charges and ability.ready is Ability.ready
        return for_all and (ability.verb == "say" or not (ability.spoken or ability.seen == "maker"))

    if not topic.secret and all(map(is_open, abilities)):
        return 0
    one_each = len(abilities) == 1 or (
        rules.extra_roles is Rules.extra_roles
        and not any(ability in rules.common for ability in abilities)
        and all(role.side and sum(topic in a.when for a in role.abilities) <= 1 for role in rules.roles)
    )
    acts = MAX_ACTS * (1 + max(map(len, ACT_FORMS.values())))

    def length(ability: Ability) -> int:
        unsaid = ability.verb == "say" or (one_each and bool(ability.aims))
        return (not unsaid) + len(ability.aims) + acts * ability.spoken

    return max(map(length, abilities), default=1)


def _remember(cache: dict[K, V], key: K, value: V) -> V:
    if len(cache) >= _CACHE_SIZE:
        cache.clear()
    cache[key] = value
    return value


class Draft:
    """One move being spelled. A token that is the only choice is filled in."""

    __slots__ = (
        "act", "act_args", "acts", "args", "choice", "decision", "move", "offer", "opening", "sayable",
        "tokens", "words",
    )  # fmt: skip

    def __init__(self, vocabulary: Vocabulary, decision: Decision) -> None:
        self.words = vocabulary
        self.decision = decision
        self.sayable = vocabulary.acts(decision.acts)
        self.opening = opening = vocabulary.opening(decision, self.sayable)
        self.tokens: list[int] = []
        self.offer: Offer | None = None
        self.args: Args = ()
        self.acts: tuple[Act, ...] = ()
        self.act: Offer | None = None
        self.act_args: Args = ()
        self.move: Move | None = None
        """The whole move, once it is spelled."""
        self.choice = opening.choice
        if len(opening.choice.tokens) == 1:
            self.add(opening.choice.tokens[0])

    def add(self, token: int) -> None:
        """Take one of `choice.tokens`."""
        words, offer = self.words, self.offer
        self.tokens.append(token)
        if token == words.stop:
            self._finish()
        elif self.act:
            self._add_to_act(self.act, words.args[token])
        elif offer is None:
            self._begin(token)
        elif len(self.args) < len(offer.choices):
            self.args += (words.args[token],)
            self._after_arg(offer)
        else:
            self._begin_act(token)
        if self.move is None and len(self.choice.tokens) == 1:
            self.add(self.choice.tokens[0])

    def toward(self, move: Move) -> int:
        """The next token of a legal move whose earlier tokens have been added. Text has no tokens."""
        words, offer = self.words, self.offer
        if offer is None and move.verb != "say":
            offer = self.decision.offer_for(move)
            assert offer
            if offer != self.opening.lone:
                return words.verb[offer.ability]
        if len(self.args) < len(move.args):
            return words.arg[move.args[len(self.args)]]
        if len(self.acts) == len(move.acts):
            return words.stop
        act = move.acts[len(self.acts)]
        return words.arg[act.args[len(self.act_args)]] if self.act else words.verb[act.verb]

    def copy(self) -> Draft:
        twin = object.__new__(Draft)
        for name in self.__slots__:
            setattr(twin, name, getattr(self, name))
        twin.tokens = self.tokens.copy()
        return twin

    def _begin(self, token: int) -> None:
        lone = self.opening.lone
        self.offer = offer = lone or self.opening.offers[token]
        if lone:
            self.args = (self.words.args[token],)
        if offer.verb == "say":
            self._begin_act(token)
        else:
            self._after_arg(offer)

    def _after_arg(self, offer: Offer) -> None:
        if len(self.args) < len(offer.choices):
            self.choice = self.words.following(offer, self.args)
        elif offer.spoken:
            self.choice = self.sayable.next_act
        else:
            self._finish()

    def _begin_act(self, token: int) -> None:
        self.act = act = self.sayable.offers[token]
        self.act_args, self.choice = (), self.sayable.firsts[token]
        if self.acts:
            self._bar_repeats(act)

    def _bar_repeats(self, act: Offer) -> None:
        """No act may be said twice, so its last argument must then differ."""
        for verb, args in self.acts:
            if verb == act.verb and args[:-1] == self.act_args:
                self.choice = self.choice.without(self.words.arg[args[-1]])

    def _add_to_act(self, act: Offer, arg: Arg) -> None:
        self.act_args = args = (*self.act_args, arg)
        if len(args) < len(act.choices):
            self.choice = self.words.following(act, args)
            self._bar_repeats(act)
            return
        self.acts += (_new(Act, (act.verb, args)),)
        self.act = None
        if len(self.acts) == MAX_ACTS:
            self._finish()
            return
        self.choice = self.sayable.next_act
        if len(act.choices[0]) == 1 and act.size == 1:
            self.choice = self.choice.without(self.words.verb[act.verb])

    def _finish(self) -> None:
        self.move = _new(Move, (self.offer.verb, self.args, self.acts, "")) if self.offer else PASS
        self.choice = self.words.only_stop
