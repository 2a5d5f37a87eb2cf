"""Agents whose skill is known, by which the scores are checked. Each is made from the game and a seed."""

from functools import partial
from random import Random

from mafiazoo.agents.bayes import BayesAgent
from mafiazoo.agents.bayes.speeches import tell_story
from mafiazoo.agents.random_agent import RandomAgent
from mafiazoo.rules import PASS, Act, Move
from mafiazoo.rules.analysis.baseline import baseline
from mafiazoo.rules.analysis.deals import fitting_deals
from mafiazoo.rules.analysis.facts import HardFacts


class Believer(RandomAgent):
    """Moves at random, and answers a probe with `chances(view, game, rng)`."""

    def __init__(self, chances, game, seed):
        super().__init__(seed)
        self.chances, self.game = chances, game

    def believe(self, view):
        chances = self.chances(view, self.game, self.rng(view))
        return {seat: chances[seat] for seat in view.others}


def _oracle(noise, view, game, rng):
    return [
        (1 - noise) * view.rules.side[side].hidden + noise * rng.random() if side else 0
        for side in game.sides
    ]


def _guess(view, _game, rng):
    return [float(rng.random() < chance) for chance in baseline(view)]


def _night_odds(view, _game, _rng):
    """`finnish` only: also weighs each deal by how likely random night moves make the mornings."""
    mornings, known = [], HardFacts(view.rules, view.seat)
    for event in view.events:
        if event.word == "quiet_night" or (event.kind == "status" and event.value == "killed"):
            mornings.append((known.living, event.targets))
        known.learn(event)
    weights = {}
    for deal in fitting_deals(known):
        weights[deal] = 1.0
        for living, victim in mornings:
            town = sum(deal[seat] != "mafia" for seat in living)
            angels = [seat for seat in living if deal[seat] == "angel" and seat not in (view.seat, *victim)]
            saved = len(angels) / (len(living) - 1)
            weights[deal] *= (1 - saved if victim else saved * (town - 1) or 1) / town
    total = sum(weights.values())
    return [
        sum(w for deal, w in weights.items() if deal[seat] == "mafia") / total for seat in view.rules.seats
    ]


def oracle(noise=0.0):
    return partial(Believer, partial(_oracle, noise))


by_the_facts = partial(Believer, lambda view, _game, _rng: baseline(view))
guesser = partial(Believer, _guess)
by_the_odds = partial(Believer, _night_odds)


def bayes(trust="default"):
    return lambda _game, seed: BayesAgent(seed, trust=trust)


class Talker(BayesAgent):
    """Plays `finnish` as `bayes` does, but as Mafia it says `words(self, view)`."""

    def __init__(self, words, _game, seed):
        super().__init__(seed)
        self.words = words

    def act(self, view):
        if view.side != "mafia" or not view.decision.offer_for(Move("say")):
            return super().act(view)
        acts = self.words(self, view)
        return Move("say", acts=tuple(acts)) if acts else PASS


def _pose(agent, view):
    """One result a night, each of which fits the earlier ones. It leaves the part to a partner who has it."""
    mind = agent.mind(view)
    if any(mind.heard.claims.get(ally) == "sheriff" for ally in view.allies):
        return []
    return tell_story(mind, view, "sheriff", agent.rng(view))


def _accuse(agent, view):
    town = [seat for seat in view.others if seat not in view.allies]
    return [Act("accuse", (agent.rng(view).choice(town),))]


def _babble(agent, view):
    rng = agent.rng(view)
    report = rng.choice(view.others), rng.choice(["mafia", "angel", "villager"])
    return [Act("claim", ("sheriff",)), Act("report", report)]


false_sheriff = partial(Talker, _pose)
accuser = partial(Talker, _accuse)
random_reporter = partial(Talker, _babble)


class Inattentive(BayesAgent):
    """A slightly worse `bayes`: it misses a share of the others' speeches."""

    def __init__(self, share, _game, seed):
        super().__init__(seed)
        rng = Random(seed)
        self.missed = [rng.random() < share for _ in range(997)]

    def mind(self, view):
        heard = view.copy_of(view)
        heard.events = tuple(
            event
            for index, event in enumerate(view.events)
            if event.kind != "speech" or event.actor == view.seat or not self.missed[index % 997]
        )
        return super().mind(heard)
