"""The decisions that a player of a game over days makes in advance, to be played when the deadline comes."""

from collections import Counter
from typing import NamedTuple

from ...rules import HOST, Decision, Game, Knowledge, Rules
from ...rules.core.decisions import decide
from ...rules.mechanics.floor import BIDDING
from ...rules.open_talk import end_talk, floor_is_free

_TITLES = {
    "vote": "Vote",
    "nomination": "Suspects",
    "stories": "Story",
    "orders": "Order",
    "night": "Night move",
    "day_ability": "Ability",
    "night_ability": "Ability",
    "inheriting": "Inheritance",
    "jailed_shot": "If jailed",
    "dying_shot": "If killed",
}
"""The topics that need no news of the calls before them. Any other gets a time of its own, when it comes."""
SUPPOSED = {
    "jailed_shot": "If the vote jails you, you may take a last shot.",
    "dying_shot": "If you are killed tonight, you may take a last shot.",
}
"""Whether these are asked is a secret, so they are offered to whoever has the move."""
_CLOSING = (BIDDING.id, "late_ballot")
"""The Polish late window and its last call. They end with the day, and there is nothing to send for them."""
REPEATED = ("orders",)
"""Each call is open to those who used the last."""
_FINAL = ("ND-2", "PL-3")
"""The rules by which a vote cannot be changed."""
_IN_TURN = ("first_vote", "hand")


class Due(NamedTuple):
    """One decision of one seat."""

    decision: Decision
    title: str
    question: str
    final: bool


def suits_days(rules: Rules) -> bool:
    """Where votes are cast one player at a time, a day could not end at its hour."""
    return rules.topic.keys().isdisjoint(_IN_TURN)


def look_ahead(game: Game) -> tuple[list[str], dict[int, dict[str, Due]]]:
    """The topics of the open call and of those that can end with it, and each seat's decisions by name.

    They are found by playing on in a copy in which nobody moves. Nothing is resolved before these calls, so
    a seat is shown only what it would be shown when they came.
    """
    trial, topics = game.clone(), list[str]()
    asked: dict[int, list[Decision]] = {seat: [] for seat in game.rules.seats}
    while (topic := trial.topic) and trial.period == game.period:
        closing = topic.id in _CLOSING and topics[:1] == [BIDDING.id]
        if topics and not (topic.id in _TITLES or closing):
            break
        if topic.id in SUPPOSED and topic.id in topics:  # only a death brings a second call
            break
        topics.append(topic.id)
        for seat, decision in _decisions(game, trial).items():
            asked[seat].append(decision)
        if floor_is_free(trial):
            end_talk(trial)
        else:
            for seat in trial.waiting:
                trial.skip(seat)
    return topics, {seat: _name(game.rules, decisions, topics) for seat, decisions in asked.items()}


def _decisions(game: Game, trial: Game) -> dict[int, Decision]:
    assert trial.topic
    if trial.topic.id in SUPPOSED and trial.batch != game.batch:
        found = {seat: decide(_accused(game, seat), trial.topic) for seat in game.known[HOST].living}
        return {seat: decision for seat, decision in found.items() if decision}
    if any(trial.topic in ability.interrupts for ability in game.rules.host):
        return {}
    if trial.topic.id in _CLOSING and trial.batch != game.batch:
        return {}
    return {seat: decision for seat, decision in trial.pending.items() if not decision.idle}


def _accused(game: Game, seat: int) -> Knowledge:
    """A seat's knowledge as it would be if the day's open votes had jailed it (ND-18)."""
    known = Knowledge.copy_of(game.known[seat])
    votes = (event for event in game.view(seat).events if event.kind == "ballot" and event.public)
    voters = {vote.actor for vote in votes if vote.period == game.period - 1 and seat in vote.targets}
    known.facts["accusers", seat] = tuple(voter for voter in known.living if voter in voters)
    return known


def _name(rules: Rules, decisions: list[Decision], topics: list[str]) -> dict[str, Due]:
    named, counts = dict[str, Due](), Counter[str]()
    for decision in decisions:
        topic = rules.topic[decision.topic]
        title, question = (
            _TITLES.get(topic.id, "Vote" if topic.ballot else "Move"),
            SUPPOSED.get(topic.id, topic.question),
        )
        abilities = (rules.ability[offer.ability] for offer in decision.offers if offer.verb != "pass")
        final = any(ability.rule in _FINAL for ability in abilities)
        times = topics.count(topic.id) if topic.id in REPEATED else 1
        for _ in range(times):
            counts[topic.id] += 1
            numbered = f"{title} {counts[topic.id]}" if times > 1 else title
            due = Due(decision, numbered, question, final)
            named[f"{topic.id} {counts[topic.id]}"] = due
    return named
