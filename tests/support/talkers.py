"""Agents that move as `reference` does, but talk in planted ways that it was never fitted to."""

from random import Random

from mafiazoo.agents.reference import ReferenceAgent
from mafiazoo.agents.reference.deals import INFORMER, KILLER, PLAIN
from mafiazoo.agents.reference.speeches import story
from mafiazoo.rules import Act


class Talker(ReferenceAgent):
    """Says `talk(self, mind, view, rng)`."""

    def __init__(self, talk, seed):
        super().__init__(seed)
        self.talk = talk

    def words(self, mind, view):
        return (
            tuple(self.talk(self, mind, view, Random(self.seed * 7 + view.turn))[:2]) if view.others else ()
        )


def usual(agent, mind, view, _rng):
    return list(ReferenceAgent.words(agent, mind, view))


def silent(*_):
    return []


def garbled(share):
    """A share of its speeches are one legal act, by lot."""

    def talk(agent, mind, view, rng):
        if rng.random() >= share:
            return usual(agent, mind, view, rng)
        return [rng.choice([Act(offer.verb, args) for offer in view.decision.acts for args in offer.uses()])]

    return talk


def only(*verbs):
    return lambda *given: [act for act in usual(*given) if act.verb in verbs]


def _role(mind, kind):
    return mind.deals.role.get(kind, mind.deals.role[PLAIN])


def _foes(view):
    return [seat for seat in view.others if seat not in view.allies] or view.others


def claims_plain(_agent, mind, _view, _rng):
    return [Act("claim", (_role(mind, PLAIN),))]


def accuses_by_lot(_agent, _mind, view, rng):
    return [Act("accuse", (rng.choice(_foes(view)),))]


def reports_by_lot(_agent, mind, view, rng):
    report = rng.choice(view.others), rng.choice(mind.deals.results)
    return [Act("claim", (_role(mind, INFORMER),)), Act("report", report)]


def frames_the_trusted(_agent, mind, view, _rng):
    trusted = min(_foes(view), key=mind.table.chances.__getitem__)
    return [Act("claim", (_role(mind, INFORMER),)), Act("report", (trusted, _role(mind, KILLER)))]


def vouches(_agent, mind, view, _rng):
    friend = next(iter(view.allies), view.others[0])
    return [Act("claim", (_role(mind, INFORMER),)), Act("report", (friend, _role(mind, PLAIN)))]


def changes_claim(_agent, mind, view, rng):
    roles = [role for role in mind.deals.dealt if not view.rules.side[view.rules.role[role].side].hidden]
    return [Act("claim", (rng.choice(roles),))]


def claims_killer(_agent, mind, _view, _rng):
    return [Act("claim", (_role(mind, KILLER),))]


def contrary(_agent, mind, view, _rng):
    """Says the opposite of what it professes to believe."""
    order = sorted(view.others, key=mind.professed().__getitem__)
    return [Act("intend", (order[0],)), Act("defend", (order[-1],))]


def _honestly(opinion):
    """Tells its role and results as `reference` would, and has its own way with opinions."""
    return lambda agent, mind, view, rng: story(mind, agent.chooser(view)) + opinion(mind, view, rng)


parrot = _honestly(
    lambda mind, view, _: [Act("intend", (s,)) for s in [*mind.table.plans.values()][-1:] if s != view.seat]
)
touchy = _honestly(
    lambda mind, view, _: (
        [Act("accuse", (by,)) for by, at in mind.table.plans.items() if at == view.seat]
        or [Act("defend", (view.seat,))]
    )
)
fickle = _honestly(lambda _, view, rng: [Act("intend", (seat,)) for seat in rng.choices(view.others, k=2)])
loyal = _honestly(
    lambda mind, view, _: [Act("defend", (s,)) for s in view.others if s in mind.table.plans.values()][:1]
)
guesser = _honestly(
    lambda mind, view, _: (
        []
        if mind.kind == INFORMER
        else [Act("report", (max(view.others, key=mind.professed().__getitem__), _role(mind, KILLER)))]
    )
)
