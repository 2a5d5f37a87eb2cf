"""What is said in the classic games: the truth when it helps, or a story that some deal would make true."""

from random import Random

from ...rules import Act, View
from ...rules.analysis.deals import count_deals, role_chances
from ...rules.analysis.suspicion import is_hidden
from ...rules.core.declarations import INFORMED
from ...rules.core.moves import MAX_ACTS
from .kinds import HIDDEN, INFORMER, PLAIN, PROTECTOR
from .mind import Mind
from .tactics import blame

BLUFFS = {INFORMER: 0.35, PROTECTOR: 0.08}
"""How often a member of the Mafia who is not yet exposed claims a role that is due to speak up."""
RETICENCE = {INFORMER: 0.1, PROTECTOR: 0.3}
"""How often its true holder waits to be pressed, so that neither silence nor a late claim proves anything."""
SPITE = 0.2
"""How much more often than chance an invented check finds an innocent player guilty."""
Results = tuple[tuple[int, str], ...]


def speech(mind: Mind, view: View, seed: int) -> tuple[Act, ...]:
    hidden = is_hidden(view.rules, view.side)
    if hidden:
        role = mind.heard.claims.get(view.seat) or _pick_cover(mind, view, Random(seed))
        acts = tell_story(mind, view, role, Random(seed + view.turn + 1))
    else:
        acts = _testify(mind, view)
    if not acts and view.others:
        target = max(view.others, key=blame(mind, view).__getitem__)
        sure = (mind.feigned(*mind.story()) if hidden else mind.suspicion())[target] > 0.5
        if mind.heard.plans.get(view.seat) != target:
            acts = [Act(verb, (target,)) for verb in ("intend", "accuse")[: 1 + sure]]
    return tuple(acts[:MAX_ACTS])


def tell_story(mind: Mind, view: View, role: str, rng: Random) -> list[Act]:
    """The claim of a role, and the next result that its holder would have."""
    heard = mind.heard
    kind = heard.kinds.of_role.get(role)
    acts = [Act("claim", (role,))] if role and view.seat not in heard.claims else []
    told = mind.story()[1]
    if kind == INFORMER and len(told) < len(heard.nights):
        results = _invent_check(mind, view, role, told, rng)
    elif kind == PROTECTOR and len(told) < len(heard.facts.quiet):
        saved = heard.facts.quiet[len(told)][2]
        results = [] if saved is None or saved in dict(told) else [(saved, view.rules.role[role].side)]
    else:
        results = []
    possible = (result for result in results if count_deals(mind.cover(role, (*told, result))))
    return acts + [Act("report", result) for result in [next(possible, None)] if result]


def _testify(mind: Mind, view: View) -> list[Act]:
    heard, side = mind.heard, view.side
    kind = heard.kinds.of_role[view.role]
    found = [(e.targets[0], e.word) for e in view.events if e.kind == "finding"] if kind == INFORMER else []
    found += [(saved, side) for _, saved, _ in heard.facts.quiet if saved is not None]
    news = [(seat, word) for seat, word in dict(found).items() if seat != view.seat]
    news = [result for result in news if (view.seat, result[0]) not in heard.reports]
    news.sort(
        key=lambda result: (result[0] not in view.living, heard.kinds.of_finding[result[1]] != "hidden")
    )
    if view.seat in heard.claims:
        return [Act("report", result) for result in news]
    caught = any(heard.kinds.of_finding[word] == "hidden" and seat in view.living for seat, word in news)
    usurped = kind != PLAIN and view.role in heard.claims.values()
    willing = kind != PLAIN and (bool(news and view.number > 1) or mind.whims(0)[view.seat] > RETICENCE[kind])
    if _pressed(mind, view) or usurped or caught or (willing and _due(mind, view, kind)):
        return [Act("claim", (view.role,)), *(Act("report", result) for result in news)]
    return []


def _pressed(mind: Mind, view: View) -> bool:
    backers = sum(target == view.seat for target in mind.heard.plans.values())
    return view.seat in mind.heard.on_trial or 3 * backers >= max(4, len(view.living))


def _due(mind: Mind, view: View, kind: int) -> bool:
    """Whether a role should speak up: one more mistake could lose, or its results have piled up."""
    kinds = mind.heard.kinds
    last_chance = len(view.living) - 2 <= 2 * kinds.dealt[kinds.role[HIDDEN]] + (kind == INFORMER)
    return last_chance or (kind == INFORMER and len(mind.heard.nights) > 1)


def _pick_cover(mind: Mind, view: View, rng: Random) -> str:
    """Each seat's nerve is drawn once for the game, so a bluff comes as early as the truth would."""
    heard = mind.heard
    kinds, me = heard.kinds, view.seat
    about_me = {by: word for (by, subject), word in heard.reports.items() if subject == me}
    exposed = any(
        kinds.of_finding[word] == "hidden" for by, word in about_me.items() if by not in view.allies
    )
    vouched = [word for by, word in about_me.items() if by in view.allies and word in kinds.of_role]
    taken = {heard.claimed(ally) for ally in view.allies}
    on_trial = _pressed(mind, view)
    for kind in (INFORMER, PROTECTOR):
        role, nerve = kinds.role.get(kind), rng.random()
        if not role or kind in taken or (vouched and role not in vouched):
            continue
        doomed = kind == INFORMER and (exposed or INFORMED in view.rules.role[role].traits)
        timely = _due(mind, view, kind) or on_trial or role in heard.claims.values()
        rate = 0.9 if doomed or role in vouched else BLUFFS[kind] if timely and not exposed else 0
        if nerve < rate and count_deals(mind.cover(role, ())):
            return role
    return kinds.role.get(PLAIN, "") if on_trial else ""


def _invent_check(mind: Mind, view: View, role: str, told: Results, rng: Random) -> list[tuple[int, str]]:
    """Results for the next night of the story, the best first. They come about as often as true ones."""
    heard, cover = mind.heard, mind.cover(role, told)
    if not count_deals(cover):
        return []
    chances, roles, kinds = mind.feigned(role, told), role_chances(cover), heard.kinds
    seats = [seat for seat in heard.nights[len(told)] if seat != view.seat and seat not in dict(told)]
    rng.shuffle(seats)
    if INFORMED in view.rules.role[role].traits:
        return [(seat, view.side) for seat in sorted(seats, key=lambda seat: -round(chances[seat], 6))]
    accusers = [seat for seat in seats if seat not in view.allies and heard.feud(view.seat, seat)]
    results = [(seat, view.side) for seat in accusers if rng.random() < 0.5]
    for seat in seats:
        honest = {word: p for word, p in roles[seat].items() if kinds.of_role[word] in (PLAIN, PROTECTOR)}
        if not honest or (seat not in view.allies and rng.random() < chances[seat] + SPITE):
            results.append((seat, view.side))
        elif heard.claimed(seat) != INFORMER:
            # Only a partner can be trusted to live up to a role that it has not claimed.
            likeliest = max(honest, key=honest.__getitem__)
            drawn = rng.choices([*honest], [*honest.values()])[0] if seat in view.allies else likeliest
            results.append((seat, heard.claims[seat] if heard.claims.get(seat) in honest else drawn))
    return sorted(results, key=lambda result: result[0] in view.allies and result[1] == view.side)
