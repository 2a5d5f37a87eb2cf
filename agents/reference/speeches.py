"""An honest seat says only what it believes, and a hidden one a story that some deal makes true."""

from ...rules import Act
from ...rules.core.moves import MAX_ACTS
from .choosing import Chooser, Features
from .cues import CLAIMS
from .deals import HIDDEN, INFORMER, KILLER, KINDS, PLAIN, POWERS, PROTECTOR
from .gains import gains
from .mind import Mind
from .tactics import vote_features

_SURE = 0.5
"""Above this chance an intent comes with an accusation."""
_REMARKS = 4
"""How many are drawn to choose from."""
_MOST_SPEECHES = 4
"""After so many in a day it says only what is news, so that open talk comes to an end."""


def speech(mind: Mind, chooser: Chooser) -> tuple[Act, ...]:
    """Claims and results first; then, if there is room, the seat's plan for the vote."""
    acts = story(mind, chooser)
    if len(acts) < MAX_ACTS and mind.table.speeches.get(mind.seat, 0) < _MOST_SPEECHES:
        acts += stance(mind, chooser, acts)
        acts += _remark(mind, chooser, acts) if mind.hidden and len(acts) < MAX_ACTS else []
    return tuple(acts[:MAX_ACTS])


def story(mind: Mind, chooser: Chooser, willing: bool | None = None) -> list[Act]:
    """The claim and the results that it has yet to tell. `willing` overrides its choice of when to begin."""
    if not mind.hidden:
        return _testify(mind, due(mind, mind.role) if willing is None else willing)
    return _lie(mind, chooser) if willing is not False or mind.seat in mind.table.claims else []


def _testify(mind: Mind, willing: bool) -> list[Act]:
    table, me = mind.table, mind.seat
    news = [(seat, word) for seat, word in mind.results.items() if (me, seat) not in table.reports]
    news.sort(key=lambda result: (result[0] not in table.living, table.meaning(result[1]) != "guilty"))
    reports = [Act("report", result) for result in news[: len(table.nights) - len(table.told(me))]]
    if table.claims.get(me) == mind.role:
        return reports
    return [Act("claim", (mind.role,)), *reports] if willing and ("caught", me) not in table.lapses else []


def due(mind: Mind, role: str) -> bool:
    """Whether the holder of a role should speak up: it is pressed, it has news, or one mistake could lose."""
    table, me, kind = mind.table, mind.seat, mind.deals.kind[role]
    if not mind.deals.has_powers:
        return False
    if mind.deals.mass_claim and mind.deals.dealt[role] == 1:
        return True
    backers = [*table.plans.values()].count(me)
    # On the first day a plain claim that nobody has asked for only shows the killers where the powers are.
    urgent = table.last_chance and (kind != PLAIN or table.day > 1)
    if urgent or me in table.accused or 3 * backers >= max(4, len(table.living)):
        return True
    if mind.hidden:
        usurped = kind != PLAIN and mind.deals.role[kind] in table.claims.values()
        return usurped or (kind == INFORMER and len(table.nights) > 1)
    usurped = mind.deals.dealt[mind.role] == 1 and mind.role in table.claims.values()
    found = any(table.meaning(word) == "guilty" for word in mind.results.values())
    return usurped or found or (kind == INFORMER and len(table.nights) > 1)


def _lie(mind: Mind, chooser: Chooser) -> list[Act]:
    table, deals, me = mind.table, mind.deals, mind.seat
    role = table.claims.get(me) or _pick_cover(mind, chooser)
    acts = [Act("claim", (role,))] if role and me not in table.claims else []
    kind, told = deals.kind.get(role), len(table.told(me))
    if kind == INFORMER and told < len(table.nights):
        acts += _invent_check(mind, chooser, role, acts)
    elif kind == PROTECTOR and told < len(table.quiet_nights):
        saved = [seat for seat in mind.spared if (me, seat) not in table.reports]
        acts += [Act("report", (seat, deals.innocent)) for seat in saved[:1]]
    return acts


def _pick_cover(mind: Mind, chooser: Chooser) -> str:
    table, deals, me, friends = mind.table, mind.deals, mind.seat, mind.suspicion()
    roles = [role for role in deals.dealt if deals.kind[role] not in HIDDEN and mind.story(role).any()]
    if not deals.has_powers or not roles:
        return ""
    allies = [seat for seat, chance in enumerate(friends) if chance > 0.9 and seat != me]
    foes = [seat for seat in table.claims if seat != me and seat not in allies]
    situation = {
        "any": 1,
        "exposed": any(table.verdict(seat, me) == 2 for seat in foes),
        "cleared": any(table.verdict(seat, me) == 1 for seat in table.claims),
        "ally exposed": any(table.verdict(seat, ally) == 2 for seat in foes for ally in allies),
        "ally poses": any(deals.kind.get(table.claims.get(ally, "")) in POWERS for ally in allies),
        "alone": not any(ally in table.living for ally in allies),
        "informer known": any(table.claims[seat] == deals.role.get(INFORMER) for seat in foes),
        "late": table.day > 1,
        "accused": me in table.accused,
        "helper": mind.kind != KILLER,
    }
    claims = [[Act("claim", (role,))] for role in roles]
    options: list[Features] = [{"wait": 1, "wait when due": due(mind, deals.role.get(PLAIN, roles[0]))}]
    for role, gain in zip(roles, gains(mind, [[], *claims])[1:], strict=True):
        kind = deals.kind[role]
        name = "other" if kind == PLAIN and role != deals.role[PLAIN] else KINDS[kind]
        holders = [seat for seat, claim in table.claims.items() if claim == role and deals.dealt[role] == 1]
        mine = situation | {
            "due": due(mind, role),
            "taken": any(seat in foes for seat in holders),
            "ally has it": any(seat in allies for seat in holders),
            "vouched": any(table.reports.get((seat, me)) == role for seat in table.claims),
        }
        options.append({f"{name}, {fact}": 1 for fact, holds in mine.items() if holds} | gain)
    return ["", *roles][chooser.pick("cover", options)]


def _invent_check(mind: Mind, chooser: Chooser, role: str, before: list[Act]) -> list[Act]:
    """The next night's result of a false informer."""
    table, deals, me, friends = mind.table, mind.deals, mind.seat, mind.suspicion()
    possible, words = mind.story(role), deals.results
    if deals.informed:
        words = [word for word in words if table.meaning(word) == "guilty"]
    seats = [
        seat for seat in table.nights[len(table.told(me))] if seat != me and (me, seat) not in table.reports
    ]
    # Only a partner, or one who claims a role already, can be trusted to live up to it.
    results = [
        (seat, word)
        for seat in seats
        for word in words
        if (table.meaning(word) != "protector" or friends[seat] > 0.9 or table.claims.get(seat) == word)
        and (possible & deals.where(seat, word)).any()
    ]
    if not results:
        return []
    speeches = [[*before, Act("report", result)] for result in results]
    options, informer = gains(mind, speeches), mind.chances_of(INFORMER)
    for (seat, word), option in zip(results, options, strict=True):
        meaning, claim = table.meaning(word), table.claims.get(seat)
        who = "dead" if seat not in table.living else "ally" if friends[seat] > 0.9 else "foe"
        option[f"{meaning}, {who}"] = 1
        option[f"{meaning}, {who} who claims {CLAIMS[table.claimed[seat]]}"] = 1
        option["against a claim"] = bool(claim) and meaning in KINDS and claim != word
        option["guilty, may be the informer"] = informer[seat] * (meaning == "guilty")
        option["guilty, may be an ally"] = friends[seat] * (meaning == "guilty")
    return speeches[chooser.pick("check result", options)][-1:]


def stance(mind: Mind, chooser: Chooser, before: list[Act]) -> list[Act]:
    """Whom it means to vote against, if that is news. `before` is what the speech holds so far."""
    table, professed = mind.table, mind.professed()
    others = [seat for seat in table.accused or table.living if seat != mind.seat]
    if not others or not (table.talking or table.accused):
        return []
    speeches = [
        [Act(verb, (seat,)) for verb in ("intend", "accuse")[: 1 + (professed[seat] > _SURE and not before)]]
        if table.plans.get(mind.seat) != seat
        else []
        for seat in others
    ]
    options = vote_features(mind, others, professed)
    if mind.hidden:
        rated = gains(mind, [before + acts for acts in speeches])
        options = [option | gain for option, gain in zip(options, rated, strict=True)]
    return speeches[chooser.pick("hidden intent" if mind.hidden else "intent", options)]


def _remark(mind: Mind, chooser: Chooser, before: list[Act]) -> list[Act]:
    """An accusation or a defence, where one would sway the table. So the fit learns to discount them."""
    friends, others = mind.suspicion(), [seat for seat in mind.table.living if seat != mind.seat]
    # It gives one opinion of a player in a day, and none against its own report or plan.
    named = [seat for _, seat in mind.table.stances.get(mind.seat, ())]
    named += [seat for seat, _ in mind.table.told(mind.seat)] + [act.args[0] for act in before]
    remarks = [Act(verb, (seat,)) for verb in ("accuse", "defend") for seat in others if seat not in named]
    remarks = chooser.rng.sample(remarks, min(_REMARKS, len(remarks)))
    options = gains(mind, [before, *([*before, remark] for remark in remarks)])
    options[0]["none"] = 1
    for (verb, args), option in zip(remarks, options[1:], strict=True):
        option[verb], option[f"{verb} ally"] = 1, friends[int(args[0])]
    picked = chooser.pick("remark", options)
    return remarks[picked - 1 : picked] if picked else []
