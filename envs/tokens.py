"""A move as a few small choices, so that the sizes of its parts add and do not multiply."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from ..rules import PASS, Act, Decision, Move, Offer, Rules
from ..rules.core.decisions import ACT_FORMS
from ..rules.core.moves import MAX_ACTS, Arg, Args
from ..rules.core.parts import Topic

Mask = NDArray[np.int8]
K = TypeVar("K")
V = TypeVar("V")
_CACHE_SIZE = 4096


class Choice(NamedTuple):
    """The tokens that may come next. The mask is shared: copy it before handing it out."""

    tokens: tuple[int, ...]
    mask: Mask


class Vocabulary:
    """One action space for all seats: the seats, `pass`, the abilities, the speech acts, the words.

    `pass` also ends a speech that could take another act.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        host = {ability.id for ability in rules.host}
        abilities = [id for id, ability in rules.ability.items() if id not in host and ability.verb != "say"]
        verbs = list(dict.fromkeys(["pass", *abilities, *ACT_FORMS]))
        self.args: list[Arg] = [*rules.seats, *verbs, *rules.words]
        """What each token stands for."""
        self.size = len(self.args)
        self.stop = len(rules.seats)
        self.verb = {verb: self.stop + index for index, verb in enumerate(verbs)}
        self.arg: dict[Arg, int] = {seat: seat for seat in rules.seats}
        self.arg |= {word: self.stop + len(verbs) + index for index, word in enumerate(rules.words)}
        self.only_stop = self.choice([self.stop])
        self.width = {topic.id: self._width(topic) for topic in rules.topic.values()}
        """The most tokens that a move on each topic can take."""
        self._openings: dict[Decision, tuple[Choice, dict[int, Offer], Offer | None, Offer | None]] = {}
        self._following: dict[tuple[Offer, Args], Choice] = {}
        self._acts: dict[tuple[tuple[Offer, ...], tuple[Act, ...]], Choice] = {}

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
        mask = np.zeros(self.size, np.int8)
        mask[list(tokens)] = 1
        return Choice(tokens, mask)

    def opening(self, decision: Decision) -> tuple[Choice, dict[int, Offer], Offer | None, Offer | None]:
        """The first tokens, the offers by token, the speech, and the offer whose verb goes unsaid."""
        found = self._openings.get(decision)
        if found is None:
            speech = next((offer for offer in decision.offers if offer.verb == "say"), None)
            offers = [offer for offer in decision.offers if offer.verb not in ("say", "pass")]
            lone = offers[0] if len(offers) == 1 and offers[0].choices and not speech else None
            by_token = {} if lone else {self.verb[offer.ability]: offer for offer in offers}
            tokens = [*(self.following(lone, ()).tokens if lone else by_token)]
            tokens += [self.verb[act.verb] for act in decision.acts if speech] + [
                self.stop
            ] * decision.optional
            found = _remember(self._openings, decision, (self.choice(tokens), by_token, speech, lone))
        return found

    def following(self, offer: Offer, prefix: Args) -> Choice:
        found = self._following.get((offer, prefix))
        if found is None:
            tokens = [self.arg[arg] for arg in offer.following(prefix)]
            found = _remember(self._following, (offer, prefix), self.choice(tokens))
        return found

    def next_act(self, offers: tuple[Offer, ...], said: tuple[Act, ...]) -> Choice:
        # An act with a single use cannot be said twice; any other can be said with other arguments.
        spent = tuple(act for act in said if any(o.verb == act.verb and o.size == 1 for o in offers))
        found = self._acts.get((offers, spent))
        if found is None:
            verbs = [offer.verb for offer in offers if all(act.verb != offer.verb for act in spent)]
            tokens = [self.stop, *(self.verb[verb] for verb in verbs)]
            found = _remember(self._acts, (offers, spent), self.choice(tokens))
        return found

    def _width(self, topic: Topic) -> int:
        rules = self.rules
        abilities = [ability for ability in rules.ability.values() if topic in ability.when]
        acts = MAX_ACTS * (1 + max(map(len, ACT_FORMS.values())))
        longest = max((len(ability.aims) + acts * ability.spoken for ability in abilities), default=0)
        # Where each seat has one verb at most, that verb goes unsaid.
        lone = (
            all(ability.aims and ability not in rules.common for ability in abilities)
            and all(role.side and sum(topic in a.when for a in role.abilities) <= 1 for role in rules.roles)
            and rules.extra_roles is Rules.extra_roles
        )
        return max(1, longest + (not lone))


def _remember(cache: dict[K, V], key: K, value: V) -> V:
    if len(cache) >= _CACHE_SIZE:
        cache.clear()
    cache[key] = value
    return value


class Draft:
    """One move being spelled. A token that is the only choice is filled in."""

    __slots__ = ("act", "act_args", "acts", "args", "choice", "decision", "move", "offer", "tokens", "words")

    def __init__(self, vocabulary: Vocabulary, decision: Decision) -> None:
        self.words = vocabulary
        self.decision = decision
        self.tokens: list[int] = []
        self.offer: Offer | None = None
        self.args: Args = ()
        self.acts: tuple[Act, ...] = ()
        self.act: Offer | None = None
        self.act_args: Args = ()
        self.move: Move | None = None
        """The whole move, once it is spelled."""
        self.choice = vocabulary.opening(decision)[0]
        if len(self.choice.tokens) == 1:
            self.add(self.choice.tokens[0])

    def add(self, token: int) -> None:
        """Take one of `choice.tokens`."""
        words = self.words
        while True:
            self.tokens.append(token)
            if token == words.stop:
                self._finish()
            elif self.offer is None:
                self._open(token)
            elif len(self.args) < len(self.offer.choices):
                self.args += (words.args[token],)
                self._after_arg(self.offer)
            else:
                self._add_to_act(token)
            if self.move is not None or len(self.choice.tokens) > 1:
                return
            token = self.choice.tokens[0]

    def _open(self, token: int) -> None:
        _, by_token, speech, lone = self.words.opening(self.decision)
        if lone:
            self.offer, self.args = lone, (self.words.args[token],)
            self._after_arg(lone)
        elif token in by_token:
            self.offer = by_token[token]
            self._after_arg(self.offer)
        else:
            self.offer = speech
            self._add_to_act(token)

    def _after_arg(self, offer: Offer) -> None:
        if len(self.args) < len(offer.choices):
            self.choice = self.words.following(offer, self.args)
        elif offer.spoken:
            self.choice = self.words.next_act(self.decision.acts, ())
        else:
            self._finish()

    def _add_to_act(self, token: int) -> None:
        words, act = self.words, self.act
        if act is None:
            verb = words.args[token]
            for act in self.decision.acts:
                if act.verb == verb:
                    break
            assert act
            if said := [earlier.args for earlier in self.acts if earlier.verb == verb]:
                act = act._replace(barred=frozenset(said))
            self.act, self.act_args = act, ()
        else:
            self.act_args += (words.args[token],)
        if len(self.act_args) < len(act.choices):
            self.choice = words.following(act, self.act_args)
            return
        self.acts += (Act(act.verb, self.act_args),)
        self.act = None
        if len(self.acts) == MAX_ACTS:
            self._finish()
        else:
            self.choice = words.next_act(self.decision.acts, self.acts)

    def _finish(self) -> None:
        self.move = Move(self.offer.verb, self.args, self.acts) if self.offer else PASS
        self.choice = self.words.only_stop
