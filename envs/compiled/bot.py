"""The seat `cheap`: the rules of thumb of `heuristic`, cut down to the classic games and compiled.

It reads only an observation of `-v1` and its mask. So it cannot see more than a network does, and a network
can learn to play as it does.
"""

from functools import cache
from math import exp
from typing import Any

import numba
import numpy as np

from .coverage import MOST_SEATS
from .jit import address_of, compiled, count, first, has, only, rest, without
from .lots import next_seed
from .state import (  # isort: skip
    ACCUSE, ANGEL, CLAIM, CONFER, DEFENCE, DEFEND, DETECTIVE, DOCTOR, INTEND, KILLED, LAYOUT, MAFIA, NIGHT,
    NOBODY, NOTES, NOTHING, PASS, REPORT, RULES, SHERIFF, SPEECH, TEAM_TALK, TOWN, VILLAGER, VOTE, Record,
)  # fmt: skip

CAUGHT_LYING = 3.5
_SETS = "me role hidden living friends innocent guilty exposers unreported noise"
_RATINGS = ("odds", "suspicion", "blame", "rating")
MIND = np.dtype(
    [(name, np.int64) for name in _SETS.split()]
    + [(name, np.int64, (MOST_SEATS,)) for name in ("claim", "aim")]
    + [(name, np.float64, (MOST_SEATS,)) for name in _RATINGS]
)
"""What the bot works out for one token. To the Mafia, `suspicion` is what the table has reason to think."""


@cache
def compiled_bot() -> Any:
    records = map(numba.from_dtype, (MIND, RULES, LAYOUT))
    return address_of(choose, numba.types.CPointer(numba.float32), numba.int64, numba.int64, *records)


def choose(seen: Any, legal: int, noise: int, mind: Record, rules: Record, at: Record) -> int:
    """The next token. `noise` seeds the bot's whims."""
    mind.noise = next_seed(noise)
    _read_table(seen, mind, rules, at)
    _weigh(seen, mind, rules, at)
    _blame(mind, rules)
    last, before = _token_at(seen, at.last_token, rules), _token_at(seen, at.token_before, rules)
    verb = NOTHING if last == NOBODY else rules.meaning[last]
    if before != NOBODY and rules.meaning[before] == REPORT:
        wanted = rules.token[_reported_word(seen, mind, at, last)]
    elif verb == CLAIM:
        wanted = rules.token[_cover(seen, mind, rules, at) if mind.hidden else mind.role]
    elif verb in (REPORT, ACCUSE, DEFEND, INTEND):
        wanted = _subject(seen, legal, mind, rules, at, verb)
    elif has(legal, rules.token[CLAIM]):
        wanted = rules.token[_next_act(seen, mind, rules, at)]
    elif _is_topic(seen, at, TEAM_TALK):
        wanted = rules.token[CONFER]
    elif _is_topic(seen, at, NOTES):
        wanted = _confidant(seen, legal, mind, rules, at)
    elif _is_topic(seen, at, NIGHT):
        wanted = _night_target(legal, mind, rules)
    else:
        wanted = _best(legal & mind.living, mind.blame)
    return wanted if wanted >= 0 and has(legal, wanted) else first(legal)


# What the bot makes of the table


@compiled
def _read_table(seen: Any, mind: Record, rules: Record, at: Record) -> None:
    n = at.seats
    mind.living = mind.friends = mind.innocent = mind.guilty = mind.exposers = mind.unreported = 0
    mind.role = _role_at(seen, at.own_role, at)
    mind.hidden = mind.role == MAFIA
    for seat in range(n):
        mind.me = seat if seen[at.seat + seat] else mind.me
        alive = seen[at.status + seat * at.statuses] > 0
        is_mafia = seen[at.side + seat * at.sides + at.side_place[MAFIA]] > 0
        is_town = seen[at.side + seat * at.sides + at.side_place[TOWN]] > 0
        is_town |= seen[at.cause + seat * at.causes + at.cause_place[KILLED]] > 0
        for place in range(at.findings):
            found = seen[at.finding + seat * at.findings + place] > 0
            is_mafia |= found and place == at.finding_place[MAFIA]
            is_town |= found and place != at.finding_place[MAFIA]
        public = not mind.hidden or (not alive and (is_town or rules.reveal == 1))
        mind.living |= alive << seat
        mind.friends |= (is_mafia and mind.hidden == 1) << seat
        mind.guilty |= (is_mafia and public) << seat
        mind.innocent |= (is_town and public) << seat
        mind.claim[seat] = _role_at(seen, at.claim + seat * at.roles, at)
        if not mind.hidden and mind.claim[seat] == NOTHING and not seen[at.seat + seat]:
            mind.claim[seat] = _role_at(seen, at.private_claim + seat * at.roles, at)
        mind.aim[seat] = _latest(seen, at.ballot_order + seat * n, n)
        if mind.aim[seat] == NOBODY:
            mind.aim[seat] = _latest(seen, at.stance_order + (at.stance_place[INTEND] * n + seat) * n, n)
    mind.friends |= only(mind.me)
    for seat in range(n):
        mind.unreported |= (seat != mind.me and _verdict(seen, at, at.report, mind.me, seat) == 0) << seat
        for friend in range(n):
            if has(mind.friends, friend) and _verdict(seen, at, at.report, seat, friend) > 0:
                mind.exposers |= only(seat) & ~mind.friends


@compiled
def _weigh(seen: Any, mind: Record, rules: Record, at: Record) -> None:
    """Each seat's chance of being Mafia, by adding up log odds: first for claims, then for all else."""
    n, odds = at.seats, mind.odds
    for seat in range(n):
        odds[seat] = _doubt_of_claim(mind, rules, seat)
        for place in range(at.roles):
            odds[seat] += 0.8 * (seen[at.claim + seat * at.roles + place] == 0.5)
        for subject in range(n):
            verdict = _heard_verdict(seen, mind, at, seat, subject)
            if has(mind.innocent if verdict > 0 else mind.guilty, subject) and verdict:
                odds[seat] += CAUGHT_LYING
    _share_out(mind, rules)
    for seat in range(n):
        honesty = 1 - mind.suspicion[seat]
        trust = honesty * (1 if mind.claim[seat] == rules.informer != NOTHING else 0.15)
        for other in range(n):
            verdict = _heard_verdict(seen, mind, at, seat, other)
            odds[other] += trust * (2.4 if verdict > 0 else 1.6 * verdict)
            # Attacking the innocent is suspect, and so, a little, is being attacked by them.
            attacks = _attacks(seen, at, seat, other)
            odds[seat] += attacks * 0.3 * (0.3 - mind.suspicion[other])
            odds[other] += (attacks > 0) * 0.08 * (honesty - 0.4)
            if seat != other and seen[at.stance + (at.stance_place[DEFEND] * n + seat) * n + other]:
                odds[seat] += 0.6 * (mind.suspicion[other] - 0.3)
    _share_out(mind, rules)


@compiled
def _doubt_of_claim(mind: Record, rules: Record, seat: int) -> float:
    role = mind.claim[seat]
    if role in (NOTHING, MAFIA):
        return 2.0 * (role == MAFIA)
    free, claimed = rules.dealt[role] - (role == mind.role), 0
    for other in range(rules.seats):
        claimed += mind.claim[other] == role and (other != mind.me or mind.hidden == 1)
    return CAUGHT_LYING if free <= 0 else 1 / free if claimed > free else -1.3 * _importance(role)


@compiled
def _share_out(mind: Record, rules: Record) -> None:
    """Turn odds into chances that add up to about the number of Mafia still to be found."""
    unknown = only(rules.seats) - 1 & ~mind.innocent & ~mind.guilty
    left = min(max(0.7, rules.dealt[MAFIA] - count(mind.guilty)), count(unknown) - 0.3)
    total = 1e-9
    for seat in range(rules.seats):
        mind.rating[seat] = exp(min(8.0, max(-8.0, mind.odds[seat]))) * has(unknown, seat)
        total += mind.rating[seat]
    scale = left / (count(unknown) - left) * count(unknown) / total
    for _ in range(3):
        found = spread = 1e-9
        for seat in range(rules.seats):
            chance = scale * mind.rating[seat] / (1 + scale * mind.rating[seat])
            found, spread = found + chance, spread + chance * (1 - chance)
            mind.suspicion[seat] = chance + has(mind.guilty, seat)
        scale *= exp(max(-2.0, min(2.0, (left - found) / spread)))


@compiled
def _blame(mind: Record, rules: Record) -> None:
    """How much the bot wants each seat voted out. Votes are wasted unless they gather."""
    for seat in range(rules.seats):
        suspicion, backers = mind.suspicion[seat], 0
        for other in range(rules.seats):
            backers += other != mind.me and mind.aim[other] == seat
        wagon = 0.6 * backers / count(mind.living)
        if mind.hidden:
            blame = 0.6 * suspicion + 0.3 * has(mind.exposers, seat) + wagon
        else:
            blame = suspicion + wagon * min(1.0, 4 * suspicion)
        mind.blame[seat] = -1 if has(mind.friends, seat) else blame + 0.06 * _whim(mind)


# What it says and does


@compiled
def _next_act(seen: Any, mind: Record, rules: Record, at: Record) -> int:
    """A claim, then a result, then the plan. Nothing is said twice in a day."""
    aloud = _is_topic(seen, at, SPEECH) or _is_topic(seen, at, DEFENCE)
    claimed = mind.claim[mind.me] != NOTHING or _is_drafted(seen, rules, at, CLAIM)
    if mind.hidden:
        posing = mind.claim[mind.me] == rules.informer != NOTHING
        posing |= _is_drafted(seen, rules, at, rules.informer)
        told = rules.seats - 1 - count(mind.unreported)
        has_news = aloud and posing and told < round(seen[at.day] * at.max_days)
        speaks_up = aloud and not claimed and (_bluffs(seen, mind, rules, at) or _is_cornered(seen, mind, at))
    else:
        has_news = _results(seen, mind, at) & mind.unreported != 0
        speaks_up = _testifies(seen, mind, rules, at) if aloud else has_news
        has_news &= speaks_up
    if speaks_up and not claimed:
        return CLAIM
    if has_news and mind.unreported and not _is_drafted(seen, rules, at, REPORT):
        return REPORT
    target = _best(without(mind.living, mind.me), mind.blame)
    if _is_new(seen, mind, rules, at, INTEND, target):
        return INTEND
    if (mind.hidden or mind.suspicion[target] > 0.45) and _is_new(seen, mind, rules, at, ACCUSE, target):
        return ACCUSE
    return DEFEND if _wronged(seen, mind, rules, at) else PASS


@compiled
def _testifies(seen: Any, mind: Record, rules: Record, at: Record) -> bool:
    results, rivals = _results(seen, mind, at), 0
    for seat in range(at.seats):
        rivals += seat != mind.me and mind.claim[seat] == mind.role
    ripe = count(results) > 1 or count(mind.living) <= 6 or mind.claim[mind.me] == mind.role
    if results & mind.guilty & mind.living or (ripe and results & mind.unreported):
        return True
    return rivals >= rules.dealt[mind.role] or _is_cornered(seen, mind, at)


@compiled
def _bluffs(seen: Any, mind: Record, rules: Record, at: Record) -> bool:
    """Whether to pose as the role that gets results: nearly always once exposed, and otherwise seldom."""
    exposers, chance = mind.exposers & mind.living, 0.12 / count(mind.friends)
    while exposers:
        exposer, exposers = first(exposers), rest(exposers)
        chance = max(chance, 0.9 if _verdict(seen, at, at.report, exposer, mind.me) else 0.3)
    return _may_pose(mind, rules) and _whim(mind) < chance


@compiled
def _may_pose(mind: Record, rules: Record) -> bool:
    partners = without(mind.friends, mind.me)
    while partners and mind.claim[first(partners)] != rules.informer:
        partners = rest(partners)
    return rules.informer != NOTHING and not partners


@compiled
def _cover(seen: Any, mind: Record, rules: Record, at: Record) -> int:
    pressed = _is_cornered(seen, mind, at) and not mind.exposers & mind.living
    return rules.informer if _may_pose(mind, rules) and not pressed else VILLAGER


@compiled
def _is_cornered(seen: Any, mind: Record, at: Record) -> bool:
    backers = 0
    for seat in range(at.seats):
        backers += mind.aim[seat] == mind.me
    return 3 * backers > count(mind.living) or _is_topic(seen, at, DEFENCE)


@compiled
def _subject(seen: Any, legal: int, mind: Record, rules: Record, at: Record, verb: int) -> int:
    if verb == DEFEND:
        wronged = legal & _wronged(seen, mind, rules, at)
        return first(wronged) if wronged else mind.me
    for seat in range(at.seats):
        if verb != REPORT:
            mind.rating[seat] = mind.blame[seat] + 0.06 * seen[at.drafted + seat]
        elif mind.hidden:
            mind.rating[seat] = mind.blame[seat] + 2 * has(mind.exposers, seat) + 4 * has(mind.living, seat)
        else:
            mind.rating[seat] = 2 * has(mind.living, seat) + has(mind.guilty, seat) + 0.5 * _whim(mind)
    fresh = legal & mind.unreported & (legal if mind.hidden else _results(seen, mind, at))
    return _best(fresh if verb == REPORT and fresh else legal, mind.rating)


@compiled
def _reported_word(seen: Any, mind: Record, at: Record, subject: int) -> int:
    """Naming a friend's power would only make a target of them."""
    if not has(mind.friends, subject) if mind.hidden else has(mind.guilty, subject):
        return MAFIA
    return VILLAGER if seen[at.finding + subject * at.findings + at.finding_place[VILLAGER]] else TOWN


@compiled
def _wronged(seen: Any, mind: Record, rules: Record, at: Record) -> int:
    """The seats whom a member of the town has yet to defend."""
    wronged = 0
    for seat in range(at.seats):
        aim = mind.aim[seat]
        if aim != NOBODY and mind.suspicion[aim] < 0.1 and _is_new(seen, mind, rules, at, DEFEND, aim):
            wronged |= only(aim)
    return 0 if mind.hidden else wronged & mind.living


@compiled
def _confidant(seen: Any, legal: int, mind: Record, rules: Record, at: Record) -> int:
    """A note goes to a player who is beyond doubt: with news, or now and then with the plan."""
    for seat in range(at.seats):
        mind.rating[seat] = (has(mind.friends, seat) - 1 if mind.hidden else -mind.suspicion[seat]) + 0.0
    trusted = _best(legal & mind.living, mind.rating)
    told = (
        mind.claim[mind.me] != NOTHING or _role_at(seen, at.private_claim + mind.me * at.roles, at) != NOTHING
    )
    has_news = _results(seen, mind, at) & mind.unreported != 0 and not told
    return trusted if mind.rating[trusted] > -0.05 and (has_news or _whim(mind) < 0.1) else rules.token[PASS]


@compiled
def _night_target(legal: int, mind: Record, rules: Record) -> int:
    innocent: int = mind.innocent
    for seat in range(rules.seats):
        suspicion, importance = mind.suspicion[seat], _importance(mind.claim[seat])
        if mind.hidden:
            rating = 0.4 * importance + 0.25 * (1 - suspicion) + 0.2 * has(mind.exposers, seat)
        elif mind.role == SHERIFF:
            rating = -1.0 if has(innocent | mind.guilty, seat) else 0.4 * min(0.6, suspicion)
        else:
            rating = (1 - suspicion) * (0.45 + 0.5 * (0.3 if seat == mind.me else importance))
        mind.rating[seat] = rating + 0.06 * _whim(mind)
    return _best(legal & mind.living, mind.rating)


# Reading the observation


@compiled
def _importance(role: int) -> float:
    return 1.0 if role in (SHERIFF, DETECTIVE) else 0.6 if role in (ANGEL, DOCTOR) else 0.0


@compiled
def _role_at(seen: Any, start: int, at: Record) -> int:
    for role in range(MAFIA, DETECTIVE + 1):
        if at.role_place[role] >= 0 and seen[start + at.role_place[role]] == 1:
            return role
    return NOTHING


@compiled
def _latest(seen: Any, start: int, length: int) -> int:
    """The place of the largest cell, if any is set."""
    place, most = NOBODY, 0.0
    for cell in range(length):
        if seen[start + cell] > most:
            place, most = cell, seen[start + cell]
    return place


@compiled
def _token_at(seen: Any, start: int, rules: Record) -> int:
    return _latest(seen, start, rules.tokens)


@compiled
def _is_topic(seen: Any, at: Record, topic: int) -> bool:
    return at.topic_place[topic] >= 0 and seen[at.topic + at.topic_place[topic]] > 0


@compiled
def _is_drafted(seen: Any, rules: Record, at: Record, word: int) -> bool:
    return rules.token[word] >= 0 and seen[at.drafted + rules.token[word]] > 0


@compiled
def _is_new(seen: Any, mind: Record, rules: Record, at: Record, verb: int, target: int) -> bool:
    said = seen[at.stance + (at.stance_place[verb] * at.seats + mind.me) * at.seats + target] > 0
    return not said and not _is_drafted(seen, rules, at, verb)


@compiled
def _verdict(seen: Any, at: Record, reports: int, speaker: int, subject: int) -> int:
    """1 if one has reported the other guilty, -1 if innocent, and otherwise 0."""
    cell = reports + 2 * (speaker * at.seats + subject)
    return 1 if seen[cell + 1] else -1 if seen[cell] else 0


@compiled
def _heard_verdict(seen: Any, mind: Record, at: Record, speaker: int, subject: int) -> int:
    verdict = _verdict(seen, at, at.report, speaker, subject)
    return verdict if verdict or mind.hidden else _verdict(seen, at, at.private_report, speaker, subject)


@compiled
def _attacks(seen: Any, at: Record, speaker: int, subject: int) -> float:
    """How often one has spoken or voted against the other, up to three. Earlier days have been halved."""
    n, attacks = at.seats, 0.0
    for start in (
        at.stance + at.stance_place[ACCUSE] * n * n,
        at.stance + at.stance_place[INTEND] * n * n,
        at.ballot + at.ballot_place[VOTE] * n * n,
    ):
        cell = start + speaker * n + subject
        attacks += seen[cell] + 2 * seen[cell + at.earlier_stance - at.stance]
    return min(3.0, attacks)


@compiled
def _results(seen: Any, mind: Record, at: Record) -> int:
    """The seats that the bot has checked."""
    checked = 0
    for seat in range(at.seats):
        checked |= (_latest(seen, at.finding + seat * at.findings, at.findings) != NOBODY) << seat
    return checked


@compiled
def _best(seats: int, ratings: Any) -> int:
    best = NOBODY
    while seats:
        seat, seats = first(seats), rest(seats)
        if best == NOBODY or ratings[seat] > ratings[best]:
            best = seat
    return best


@compiled
def _whim(mind: Record) -> float:
    """A random number from 0 to 1."""
    mind.noise = next_seed(mind.noise)
    return (mind.noise >> 31) / 2**32
