"""Players who know what `reference` knows, but talk and vote in ways of their own.

A style is drawn without regard to the side, so that the listener cannot learn that a stranger is guilty.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ....agents.reference import ReferenceAgent
from ....agents.reference.deals import KILLER, PLAIN
from ....agents.reference.gains import gains
from ....agents.reference.mind import Mind
from ....agents.reference.speeches import stance, story
from ....rules import PASS, Act, Move, Offer, View
from ....rules.core.moves import MAX_ACTS

_FORMS = (
    ("intend",), ("intend",), ("accuse",), ("accuse",), ("intend", "accuse"), ("accuse", "accuse another"),
    ("defend",), ("accuse", "defend"), ("intend", "defend"), ("guess",), ("intend", "guess"), (),
)  # fmt: skip


class Style(NamedTuple):
    """Each number is a chance."""

    talk: float = 1
    claims: str = "due"
    """When it tells its role: `due` as `reference` does, `early`, `late` or `never`."""
    forms: tuple[str, ...] = ("intend",)
    """How it puts an opinion. To `guess` is to report a finding without a result."""
    whim: float = 0
    """It names a player by lot, in a speech or a ballot."""
    babble: float = 0
    """It makes a speech by lot."""
    dropped: float = 0
    """The reader of words misses an act."""
    misheard: float = 0
    """The reader hears an act that was not meant."""
    vague: bool = False
    """It reports a side and not a role."""
    modest: bool = False
    """It claims the plain role before its own."""
    notes: float = 0
    cunning: bool = False
    """On a hidden side it varies each speech by lot, and makes the one that would sway the table most."""

    @staticmethod
    def draw(rng: Random) -> "Style":
        def sometimes(chance: float, most: float) -> float:
            return rng.uniform(0, most) if rng.random() < chance else 0

        return Style(
            talk=1 - sometimes(0.4, 0.7),
            claims=rng.choice(["due", "due", "early", "late", "late", "never"]),
            forms=rng.choice(_FORMS),
            whim=sometimes(0.6, 0.9),
            babble=sometimes(0.08, 0.4),
            dropped=sometimes(0.4, 0.35),
            misheard=sometimes(0.45, 0.5),
            vague=rng.random() < 0.25,
            modest=rng.random() < 0.06,
            notes=sometimes(0.15, 0.6),
        )


SILENT = Style(talk=0)


class StyledAgent(ReferenceAgent):
    def __init__(self, style: Style, seed: int) -> None:
        super().__init__(seed)
        self.style = style

    def act(self, view: View) -> Move:
        assert view.decision
        style, offer, rng = self.style, view.decision.offers[0], Random(self.seed - view.turn)
        ability = view.rules.ability.get(offer.ability)
        if offer.spoken and offer.choices and rng.random() < style.notes:
            return Move(offer.verb, (rng.choice(offer.choices[0]),), self.words(self.mind(view), view)[:1])
        if ability and ability.votes_against and rng.random() < style.whim / 2:
            move = view.decision.draw(rng)
            if not set(move.args) & set(view.allies) or rng.random() < 0.3:
                return move
        move = super().act(view)
        return PASS if move.verb == "show_note" and not style.talk else move

    def words(self, mind: Mind, view: View) -> tuple[Act, ...]:
        assert view.decision
        style, rng = self.style, Random(self.seed - view.turn - 1000)
        if rng.random() >= style.talk:
            return ()
        if rng.random() < style.babble:
            return _by_lot(rng, view.decision.acts)
        acts = self._story(mind, view)
        if len(acts) < MAX_ACTS:
            acts += self._opinion(mind, view, acts, rng)
        acts = [act for act in acts if rng.random() >= style.dropped]
        if rng.random() < style.misheard:
            stances = [offer for offer in view.decision.acts if offer.verb != "claim"]
            acts[1:1] = _by_lot(rng, [rng.choice(stances)])
        return tuple(
            (_most_swaying(mind, acts, view, rng) if style.cunning and mind.hidden else acts)[:MAX_ACTS]
        )

    def _story(self, mind: Mind, view: View) -> list[Act]:
        style, table, deals = self.style, mind.table, mind.deals
        if style.modest and view.seat not in table.claims:
            return [Act("claim", (deals.role[PLAIN],))]
        pressed = view.seat in table.accused or [*table.plans.values()].count(view.seat) > 1 or table.day > 1
        pressed = pressed or table.speeches.get(view.seat, 0) > 0
        willing = {"due": None, "early": True, "late": None if pressed else False, "never": False}[
            style.claims
        ]
        acts = story(mind, self.chooser(view), willing)
        return [
            Act(verb, (args[0], deals.innocent))
            if verb == "report" and style.vague and table.meaning(str(args[1])) != "guilty"
            else Act(verb, args)
            for verb, args in acts
        ]

    def _opinion(self, mind: Mind, view: View, before: list[Act], rng: Random) -> list[Act]:
        if not view.others:
            return []
        professed = mind.professed()
        planned = [act.args[0] for act in stance(mind, self.chooser(view), before)]
        suspect = planned[0] if planned else mind.table.plans.get(view.seat, view.others[0])
        trusted = min(
            view.others, key=lambda seat: professed[seat] + 0.1 * rng.random() - 0.1 * (seat in view.allies)
        )
        if rng.random() < self.style.whim:
            foes = [seat for seat in view.others if seat not in view.allies or rng.random() < 0.5]
            suspect, trusted = rng.choice(foes or view.others), rng.choice(view.others)
        guesses = [(suspect, mind.deals.role[KILLER]), (trusted, mind.deals.innocent)]
        forms = {
            "intend": Act("intend", (suspect,)),
            "accuse": Act("accuse", (suspect,)),
            "accuse another": Act(
                "accuse", (max(view.others, key=lambda seat: professed[seat] - (seat == suspect)),)
            ),
            "defend": Act("defend", (trusted,)),
            "guess": Act("report", rng.choice(guesses)),
        }
        return [forms[form] for form in self.style.forms]


def _most_swaying(mind: Mind, usual: list[Act], view: View, rng: Random) -> list[Act]:
    """So each hole that one speech can reach is played, until the listener has learnt it."""
    assert view.decision
    others = [act for offer in view.decision.acts * 2 for act in _by_lot(rng, [offer])]
    varied = [[*rng.sample(usual, bool(usual) and rng.random() < 0.8), act] for act in others]
    speeches = [usual[:MAX_ACTS], *([act] for act in usual), *varied]
    rated = [gain["trust"] + gain["error"] for gain in gains(mind, speeches)]
    return speeches[rated.index(max(rated))]


def _by_lot(rng: Random, offers: Sequence[Offer]) -> tuple[Act, ...]:
    offer = rng.choices(offers, [offer.size for offer in offers])[0]
    return (Act(offer.verb, tuple(rng.choice(choices) for choices in offer.choices)),)
