"""Words that speak against a player or for one, each with its weight. A weight of 1 is enough alone."""

from collections.abc import Iterator
from functools import lru_cache

from .spelling import word_set

_WEIGHTS = {
    -1.2: """suspicious, sus, shady, fishy, sketchy, scummy, wolfy, lying, liar, lie, fake, faking, red flag,
        untrustworthy, dishonest, deceit, deceitful, deceptive, bluffing, fibbing, fibber, raise suspicion,
        top suspect, main suspect, prime suspect, my suspect, not add up, reeks, smell""",
    -1.0: """deflect, dodge, evasive, suspect, suspicion, false, manipulative, manipulate, mislead,
    deceive, twisting,
        feel off, seem off, is off, bit off, little off, sound off, convenient, calculated, raise a flag,
        raise flag,
        hiding something, covering for, inconsistent, perfect cover, ulterior, misdirect, alarm bell,
        questionable,
        dubious, acting weird, acting strange, rubs me, slippery, deception""",
    -0.6: """odd, weird, strange, hide, cover, blend, under the radar, tactic, contradict, contradictory,
        inconsistency, erratic, peculiar, redirect, divert, distract, shift blame, shift suspicion,
        shift focus,
        shift attention, defensive, rehearsed, forced, opportunistic, bandwagon, concerning, raise concern,
        raise question, raise doubt, raise eyebrow, stand out, stood out, bugging me, bother me, worry me,
        uneasy, wary, too quiet, too eager, too quick, too fast, too smooth, too perfect, too polished,
        too safe,
        too neat, too hard, playing it safe, avoid scrutiny, avoid suspicion, coast, piggyback, sow, classic,
        textbook, steer, scrutiny, flawed, illogical, baseless, performative, me pause, desperate, tunneling,
        sneaky, unusual, troubling, low profile, lay low, staged, smokescreen, control the narrative,
        unreasoned,
        caught my attention, caught my eye, no reason, without reason, plant, parrot""",
    -0.3: """quiet, silent, silence, vague, eager, quick to, overly, aggressive, jump, pivot, avoid,
    nervous, flip,
        switch, sudden, rush, pushy, polished, echo, motive, frame, stir, chaos, confusion,
        pointing finger, lack,
        noncommittal, hedge, puzzling, curious, interesting, refuse, without evidence, excuse""",
    0.4: """consistent, helpful, reasonable, logical, transparent, solid, fair, makes sense, good point,
        valid, is right""",
    0.7: "confirmed, verified, proven, safe",
    1.0: """genuine, sincere,
        trustworthy, credible, honest, truthful, legit, cleared, telling the truth,
    believable,
        reliable, authentic, trusted, on our side, checks out, towny, townie, seem fine, look fine, is fine,
        did nothing wrong, done nothing wrong, benefit of the doubt, earned my trust, has my trust""",
}
NEGATIONS = word_set("not never no nothing less least hardly neither nor nobody without unlikely")
_ENDINGS = ("ions", "ion", "ing", "ies", "ied", "ness", "ed", "es", "ly", "s", "e", "y")
_OWN_STEMS = {
    "suspicion": "suspicion",
    "suspicions": "suspicion",
    "suspiciously": "suspicious",
    "suspicious": "suspicious",
    "lying": "lying",
    "lied": "lie",
    "lies": "lie",
    "honestly": "honestly",
    "safely": "safely",
    "planted": "plant",
    "covered": "covered",
    "hid": "hid",
}


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    if word in _OWN_STEMS:
        return _OWN_STEMS[word]
    return next(
        (word[: -len(end)] for end in _ENDINGS if word.endswith(end) and len(word) - len(end) > 2), word
    )


def _table() -> dict[str, list[tuple[list[str], float]]]:
    table: dict[str, list[tuple[list[str], float]]] = {}
    for weight, phrases in _WEIGHTS.items():
        for phrase in phrases.split(","):
            stems = [_stem(word) for word in phrase.split()]
            table.setdefault(stems[0], []).append((stems, weight))
    return {first: sorted(cues, key=lambda cue: -len(cue[0])) for first, cues in table.items()}


_CUES = _table()


def cues_in(words: list[str]) -> Iterator[tuple[int, int, float]]:
    """Each cue's start, end and weight: below zero if it speaks against somebody."""
    stems = list(map(_stem, words))
    free = 0
    for place, stem in enumerate(stems):
        for cue, weight in _CUES.get(stem, ()) if place >= free else ():
            if stems[place : place + len(cue)] == cue:
                free = place + len(cue)
                yield place, free, weight
                break
