"""Words that speak against a player or for one, each with its weight. A weight of 1 is enough alone.

`@` stands for any player, and `@ 's` for `his` or `her`.
"""

from collections.abc import Iterator
from functools import lru_cache

from .spelling import word_set

_WEIGHTS = {
    -1.2: """suspicious, sus, shady, fishy, sketchy, scummy, wolfy, wolfish, lying, liar, lie, fake, red flag,
        untrustworthy, dishonest, deceit, deceitful, deceptive, bluffing, fibbing, fibber, fib, baddie,
        raise suspicion, raise some suspicion, raise my suspicion, draw suspicion, under suspicion,
        not add up, never add up, reeks, on my radar, worry me, worries me, up to something, is bs, bullshit,
        full of it, capping, is pretending, fabricate, concocted""",
    -1.0: """deflect, dodge, evasive, suspect, false, manipulative, manipulate, mislead, deceive, twisting,
        feel off, seem off, is off, bit off, little off, sound off, look off, convenient, calculated,
        raise a flag, raise flag, hiding something, covering for, inconsistent, perfect cover, ulterior,
        misdirect, alarm bell, questionable, dubious, acting weird, acting strange, rubs me, slippery,
        deception, raise concern, concern me, bother me, bugging me, me uneasy, me nervous, me wary, me pause,
        avoid scrutiny, avoid suspicion, strategy to avoid, tactic to, raise alarm, iffy, not align,
        without ground, groundless, is nonsense, working together, inexcusable, indefensible, fraud, ploy,
        duplicitous, insincere, disingenuous, suspicion grow, cast a shadow, cast shadows, raise a red,
        give me pause, gives me pause, not sit right, not sit well, warrants a closer, is a threat,
        biggest threat, real threat, true threat, is the threat, is the enemy, true enemy, real enemy,
        not be trusted, evade scrutiny, perplexes me, troubles me, unsettles me, making things up,
        making it up, bad vibe, is not true, all over the place, tricking us, rings hollow, weird vibe,
        strange vibe, made that up, is made up""",
    -0.6: """odd, weird, strange, hide, cover, blend, under the radar, tactic, contradict, contradictory,
        inconsistency, erratic, peculiar, redirect, divert, distract, shift blame, shift suspicion,
        shift focus, shift attention, defensive, rehearsed, forced, opportunistic, concerning, raise question,
        raise doubt, raise eyebrow, too quiet, too eager, too quick, too fast, too smooth, too perfect,
        too polished, too safe, too neat, too hard, too clean, too calm, too easy, too random,
        playing it safe, coast, piggyback, sow, steer, warrant scrutiny, flawed, illogical, baseless,
        performative, tunneling, sneaky, unusual, troubling, worrisome, low profile, lay low, lying low,
        staged, smokescreen, control the, unreasoned, caught my attention, caught my eye, no reason,
        zero reason, without reason, parrot, hostile, stand out, stood out, risky, not match, smell, spinning,
        scapegoat, worrying, cunning, perplexing, riskiest, unsettling, not be true, lurking, zigzag,
        problematic, troublesome, not line up, never line up, no real reason, not a convincing, unconvincing,
        manufactured, coordinated, chaotic, dangerous, careful mask, too obvious, too careful,
        too comfortable, too structured, too methodical, too measured, too neutral, too perfectly,
        too strategic, too agreeable, worth watching, playing the, without adding, without much, awfully,
        stalling, backtrack, flip flop, muddy, stirring the pot, power play, shifty, sly, cagey, overreact,
        overplay, lacks evidence, lacks a clear, way to avoid, avoid drawing, create division,
        create confusion, cast doubt, setting up, catching my eye, makes no sense, sidestep, choreographed,
        arbitrary, vagueness, elusive, diversion, keep changing, flips @ 's vote, story changed,
        changed @ 's story, disruptive, evasion, impulsive, theatrical, lack clarity, worth monitoring,
        warrant concern, setup, a liability, shaky, discrepancy, hurting us, unease, aberrant, undermine,
        uncharacteristic, secretive, sabotage, discredit, waver, cause chaos, cause confusion, stir chaos,
        spread confusion, cause disorder, lacks foundation, lacks logic, lacks reason, lacks substance,
        without any reason, without clear reason, without explanation, without justification,
        ignore the facts, ignore facts, keep switching, keep shifting, changing positions, evade,
        nothing concrete, requires an explanation, requires explanation, demands an explanation, alarming,
        bizarre, irrational, unreliable, unnatural, too convenient, too sudden, too late, deserves scrutiny,
        warrants investigation, is a concern, cause for concern, is a meanie, not make sense, tenuous,
        anomaly, anomalous, fragile, flimsy, unsupported, unsubstantiated, unfounded, unjustified,
        is a problem, invites scrutiny, requires scrutiny, needs scrutiny, lacks a foundation, lacks a basis,
        lacks credibility, lacks specifics, pure chaos, never gives a reason, falsehood, betrayal,
        serves only the, is not possible, is impossible""",
    -0.3: """quiet, silent, silence, vague, eager, quick to, overly, aggressive, jump, pivot, avoid, flip,
        switch, sudden, rush, pushy, polished, echo, motive, frame, stir, chaos, confusion, pointing finger,
        lack, noncommittal, hedge, puzzling, curious, refuse, without evidence, excuse, trying to, bandwagon,
        classic, textbook, desperate, plant, piled on, strategic, immediately, fast, quickly, reactive,
        zeroed, followed the, hanging back, blindly, pattern, explain, narrative, accusation, hesitant,
        shift""",
    0.2: "consistent, helpful, reasonable, logical, transparent, solid, steady, honest",
    0.5: "confirmed, verified, proven",
    1.0: """genuine, sincere, trustworthy, credible, credibility, truthful, legit, legitimate, cleared,
        telling the truth, spoke the truth, told the truth, speaking the truth, believable, reliable,
        authentic, on our side, checks out, towny, seem fine, look fine, is fine, seem honest, look honest,
        is honest, being honest, did nothing wrong, done nothing wrong, benefit of the doubt, earned my trust,
        has my trust, my full trust, is safe, be trusted, claim holds, claim is true, claim is real,
        claim makes sense, most consistent, off the table, is true, is real, seem real, seem safe, as safe,
        unfairly, is cool, reassuring, authenticity, cleaner, is alright, seem alright, did not do it,
        is solid, been solid, rock solid, being framed, rings true, holds up, holds water, holds weight,
        seem stable, seem more consistent, is our guide, being scapegoated, proven himself, proven herself,
        was right about, is vindicated, beyond suspicion, above suspicion""",
}
NEGATIONS = word_set("not never no nothing less least hardly neither nor nobody without unlikely")
_ENDINGS = ("ions", "ion", "ing", "ies", "ied", "ness", "ed", "es", "ly", "s", "e", "y")
_OWN_STEMS = word_set("suspicion suspicious lying safely covered concerning worrying confirm confirms")
"""These mean something else than their stems do."""
_ODD_STEMS = {"suspicions": "suspicion.", "suspiciously": "suspicious.", "lied": "lie", "lies": "lie"}


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Any player's is `@`, and a term's is its kind."""
    if not word[0].islower():
        return word[0] if word[0] == "@" else word.rstrip("0123456789") or "0"
    if word in _OWN_STEMS or word in _ODD_STEMS:
        return _ODD_STEMS.get(word, f"{word}.")
    return next(
        (word[: -len(end)] for end in _ENDINGS if word.endswith(end) and len(word) - len(end) > 2), word
    )


def _table() -> dict[str, list[tuple[list[str], float]]]:
    table: dict[str, list[tuple[list[str], float]]] = {}
    for weight, phrases in _WEIGHTS.items():
        for phrase in phrases.split(","):
            stems = [stem(word) for word in phrase.split()]
            table.setdefault(stems[0], []).append((stems, weight))
    return {first: sorted(cues, key=lambda cue: -len(cue[0])) for first, cues in table.items()}


_CUES = _table()


def cues_in(words: list[str]) -> Iterator[tuple[int, int, float]]:
    """Each cue's start, end and weight: below zero if it speaks against somebody."""
    stems = list(map(stem, words))
    free = 0
    for place in [place for place, word in enumerate(stems) if word in _CUES]:
        for cue, weight in _CUES[stems[place]] if place >= free else ():
            if stems[place : place + len(cue)] == cue:
                free = place + len(cue)
                yield place, free, weight
                break
