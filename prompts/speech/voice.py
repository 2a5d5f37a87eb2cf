"""Puts a move's acts into words.

The words follow from the acts, the speaker's name and the public events, and from nothing else. Even the
random choices are seeded by these. So no wording can give away a side.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from random import Random

from ...rules import Act, Move, Rules, View
from . import sentences
from .hearing import NOBODY, ability_of, hear, speaker_of
from .lexicon import VILLAGERS, lexicon_of
from .manners import MANNERS
from .reader import read_speech
from .reasons import History, Reason
from .titles import describe, title

DRAFTS = 6
RECENT_SPEECHES = 16
"""A sentence or a reason from one of these is not repeated."""
FEW_LEFT = {3: "three", 4: "four"}


def speak(view: View, move: Move) -> Move:
    """The move with words for its acts: the first draft in which the reader hears just those acts.

    If names defeat every draft, the move has the acts that are heard in the last.
    """
    if not move.acts or not view.decision:
        return move
    limit = view.rules.topic[view.decision.topic].words
    speaker, text = speaker_of(view, move), ""
    for text in drafts(view, move):
        short = not limit or len(text.split()) <= limit
        if short and set(read_speech(text, view.rules, view.names, speaker)) == set(move.acts):
            return move._replace(text=text)
    return hear(view, move._replace(text=text))


def drafts(view: View, move: Move) -> Iterator[str]:
    """Wordings of the move's acts. The last is the plainest."""
    ability, speaker = ability_of(view, move), speaker_of(view, move)
    rules, public = view.rules, [event for event in view.events if event.public]
    # An unsigned writer has no past, since a reason could tell who it is.
    history = History(rules, view.names, public * (speaker != NOBODY), speaker)
    recent = [(event.kind, event.actor, event.targets, event.text) for event in public[-8:]]
    rng = Random(ascii((len(public), recent, speaker, move.acts)))
    verb = ability.verb if ability else "say"
    brief = verb != "say" or bool(view.decision and rules.topic[view.decision.topic].words)
    for _ in range(DRAFTS):
        draft = _Draft(history, rng, move.acts, brief, to_team=verb == "confer")
        yield " ".join((*draft.opening(len(view.living)), *draft.sentences()))
    yield plain_words(move.acts, rules, view.names, speaker)


def plain_words(acts: Sequence[Act], rules: Rules, names: Sequence[str], speaker: int | None = None) -> str:
    """One fixed sentence for each act."""
    lines = ("I am innocent." if act == ("defend", (speaker,)) else sentences.PLAIN[act.verb] for act in acts)
    return " ".join(line.format(**_slots(act, rules, names)) for line, act in zip(lines, acts, strict=True))


def _slots(act: Act, rules: Rules, names: Sequence[str]) -> dict[str, str]:
    first, last = act.args[0], act.args[-1]
    if isinstance(first, str):
        return {"what": title(rules, first)}
    return {"x": names[first], "what": describe(rules, last) if isinstance(last, str) else ""}


@cache
def _own_words(sentence: str) -> str:
    """The longest part of a sentence that has no slot."""
    return max(re.split(r"\{\w+\}", sentence), key=len)


class _Draft:
    def __init__(
        self, history: History, rng: Random, acts: Sequence[Act], brief: bool, to_team: bool
    ) -> None:
        self.history, self.rng, self.acts = history, rng, acts
        self.brief, self.to_team = brief, to_team
        self.manner = MANNERS[history.speaker % len(MANNERS)]
        self.last = ""
        """The latest sentence."""
        self.said = " ".join(history.talk[-RECENT_SPEECHES:])
        self.explained = {act.args[0] for act in acts if act.verb == "report"}

    def opening(self, living: int) -> Iterator[str]:
        """An answer to a question, or from the day's first speakers a word on the night."""
        history, manner = self.history, self.manner
        if self.brief:
            return
        if history.asker is not None and history.asker != history.speaker:
            yield self._pick(manner.answer, {"x": history.names[history.asker]})
            return
        early = self.rng.random() < 0.8 ** (1 + 2 * len(history.spoken_today))
        if not early or history.speaker in history.spoken_today or history.last_victims is None:
            return
        if living in FEW_LEFT and history.spoken_today:
            yield self._pick(manner.few_left, {"x": FEW_LEFT[living]})
        elif history.last_victims:
            yield self._pick(manner.death, {"x": history.names[self.rng.choice(history.last_victims)]})
        else:
            yield self._pick(manner.no_death, {})

    def sentences(self) -> Iterator[str]:
        acts = self.acts
        if len(acts) == 2 and acts[0].args == acts[1].args and acts[1].verb == "accuse":
            acts = acts[::-1]  # the suspicion, and then the vote that follows from it
        for act in acts:
            slots = _slots(act, self.history.rules, self.history.names)
            subject = act.args[0]
            if isinstance(subject, str):
                yield self._claim(subject, slots)
            elif act.verb == "report":
                yield self._pick(sentences.CHECK if self._checks() else sentences.REPORT, slots)
            elif subject == self.history.speaker:
                yield self._pick(sentences.TEAM_SELF if self.to_team else sentences.DEFEND_SELF, slots)
            else:
                yield from self._with_reason(act.verb, subject, slots)

    def _pick(self, choices: Sequence[str], slots: dict[str, str]) -> str:
        """One that nobody has used lately, of any player, if there is one."""
        fresh = [choice for choice in choices if _own_words(choice) not in self.said]
        sentence = self.rng.choice(fresh or choices).format(**slots)
        self.said += sentence
        self.last = sentence
        return sentence

    def _checks(self) -> bool:
        """Whether the speaker has claimed a role that checks players."""
        history = self.history
        role = next(
            (act.args[0] for act in self.acts if act.verb == "claim"), history.claimed(history.speaker)
        )
        return bool(role) and lexicon_of(history.rules).declared(str(role)).checks

    def _claim(self, role: str, slots: dict[str, str]) -> str:
        history, me = self.history, self.history.speaker
        if (rivals := history.rivals(me, role)) and self.rng.random() < 0.3:
            return self._pick(sentences.CLAIM_CONTESTED, slots | {"x": history.names[rivals[-1]]})
        if history.claimed(me) == role:
            return self._pick(sentences.CLAIM_AGAIN, slots)
        if len(history.backers(me)) > 1:
            return self._pick(sentences.CLAIM_PRESSED, slots)
        common = role in VILLAGERS and history.rules.cast.count(role) > 1
        return self._pick(sentences.CLAIM_COMMON if common else sentences.CLAIM, slots)

    def _stance(self, verb: str, seat: int, slots: dict[str, str]) -> str:
        history = self.history
        if self.to_team:
            return self._pick(sentences.TEAM[verb], slots)
        if verb == "defend":
            return self._pick(sentences.DEFEND, slots)
        if verb == "accuse":
            return self._pick(sentences.ACCUSE_TOO if seat in self.explained else sentences.ACCUSE, slots)
        before, backers = history.plans.get(history.speaker, [])[-1:], history.backers(seat)
        if before and before != [seat]:
            return self._pick(sentences.INTEND_INSTEAD, slots | {"other": history.names[before[0]]})
        if seat in self.explained and self.rng.random() < 0.7:
            named = [name for name in history.names if name in self.last]
            alone = named == [slots["x"]] and " you" not in self.last and self.rng.random() < 0.7
            return self._pick(sentences.INTEND_THEM if alone else sentences.INTEND_THEN, slots)
        if backers and self.rng.random() < 0.3:
            return self._pick(sentences.INTEND_WITH, slots | {"other": history.names[backers[0]]})
        return self._pick(sentences.INTEND, slots)

    def _with_reason(self, verb: str, seat: int, slots: dict[str, str]) -> list[str]:
        stance = self._stance(verb, seat, slots)
        if seat in self.explained:
            return [stance]
        self.explained.add(seat)
        reasons = self.history.in_favour(seat) if verb == "defend" else self.history.against(seat)
        why = self._why([reason for reason in reasons if reason.words not in self.said])
        if not why:
            if reasons or self.brief or verb == "defend" or len(self.acts) > 1:
                return [stance]
            to_suspect = self.manner.heard if seat in self.history.speakers else self.manner.unheard
            return [stance, self._pick(self.rng.choice((self.manner.hunch, to_suspect)), slots)]
        if self.to_team:
            return [stance, self._pick(sentences.TEAM_REASON, slots | {"why": why})]
        if self.rng.random() < 0.6:
            reason, self.last = self._pick(sentences.REASON_FIRST, slots | {"why": why}), stance
            return [reason, stance]
        return [stance, self._pick(sentences.REASON_LAST, slots | {"why": why})]

    def _why(self, reasons: list[Reason]) -> str:
        """The best reason as a rule, and at times a second."""
        ranked = sorted(dict.fromkeys(reasons), key=lambda reason: -reason.weight * self.rng.uniform(0.5, 1))
        others = [reason for reason in ranked if reason.words.split()[0] != ranked[0].words.split()[0]]
        words = [reason.words for reason in (*ranked[:1], *others[:1])]
        simple = not any("," in part or " and " in part for part in words)
        return ", and ".join(words if simple and not self.brief and self.rng.random() < 0.6 else words[:1])
