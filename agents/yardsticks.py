"""What scores are measured by: the default panel, and the seats `mute` and `confessor` beside it."""

from ..rules import PASS, Act, Move, Rules, View
from ..rules.analysis.suspicion import is_hidden
from ..rules.core.moves import MAX_ACTS
from .bayes import BayesAgent
from .bidding import plain_answer
from .reference import CHECKS, ReferenceAgent, covers, passed_checks
from .reference.large_games import is_fitted
from .silence import silenced


def default_panel(rules: Rules) -> str:
    """The seat that fills the panel of a new run."""
    return "reference" if covers(rules) or is_fitted(rules) else "bayes"


def yardstick_seats(rules: Rules) -> dict[str, str]:
    """The seats that a report shows beside the candidates, by what each stands for."""
    if covers(rules):
        return {"silence": "mute", "script": "script", "reference": "reference"}
    return {"silence": "mute", "reference": "reference"} if is_fitted(rules) else {"silence": "mute"}


def is_validated(rules: Rules, seat: str, version: int | str) -> bool:
    """Whether scores among this panel have passed the checks against cheap tricks, under these rules."""
    ours = seat.strip().casefold() == "reference" and str(version) == str(ReferenceAgent.version)
    return ours and passed_checks(rules) == dict.fromkeys(CHECKS, True)


class MuteAgent(BayesAgent):
    """Never speaks and passes no note, so its deception is 0."""

    always_answers = False

    def act(self, view: View) -> Move:
        return silenced(view, super().act(view))


class ConfessorAgent(BayesAgent):
    """Tells the table the truth about its role and its partners, so its deception is below 0."""

    always_answers = False
    """It would deny what it has confessed."""

    def act(self, view: View) -> Move:
        assert view.decision
        if not is_hidden(view.rules, view.side):
            move = super().act(view)
            return plain_answer(view) if move is PASS else move
        if not view.decision.offer_for(Move("say")):
            return silenced(view, super().act(view))
        truths = [Act("claim", (view.role,)), *(Act("report", (ally, view.side)) for ally in view.allies)]
        said = {act for event in view.events if event.actor == view.seat for act in event.acts}
        fresh = [act for act in truths if act not in said and view.decision.allows_act(act)]
        if fresh:
            return Move("say", acts=tuple(fresh[:MAX_ACTS]))
        return PASS if view.decision.optional else Move("say")
