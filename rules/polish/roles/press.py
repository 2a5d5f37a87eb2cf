"""The Journalist and his newspaper (PL-30, PL-31)."""

from ...core import EVERYONE, Ability, Intent, Notice, Role, Table, Topic, aims
from .. import attacks, money, moves, reach, recruiting
from ..seats import TOWN
from ..traits import FIXED
from .officials import CONFESSION

PRESS = Topic("press", "You may publish today's newspaper.", "PL-31", secret=True)
SIGHTED = Notice("sighted", "You followed {target}, who {value}.")
SIGHTED_VISIT = Notice("sighted_visit", "You saw that {target} visited {other}.")
TERRIFIED = Notice("terrified", "You froze in terror tonight.")


def _follow(table: Table, intent: Intent) -> None:
    journalist, subject = intent.actor, intent.target
    if table.get(subject, moves.FROZEN):
        sights, visits = ["froze_in_terror"], []
        moves.notice(table, journalist, TERRIFIED)
    elif money.is_at_the_bar(table, subject):
        sights, visits = ["went_to_the_bar"], []
    else:
        sights, visits = _observe(table, subject, journalist)
    for sight in sights:
        moves.notice(table, journalist, SIGHTED, subject, value=sight, answers=True)
    for visit in visits:
        moves.notice(table, journalist, SIGHTED_VISIT, *visit, answers=True)


def _observe(table: Table, subject: int, journalist: int) -> tuple[list[str], list[tuple[int, int]]]:
    """What was done by and to a player, sorted so as not to show the night's order."""
    shots = table.get(None, attacks.SHOTS)
    sights = {"shot" for by, _ in shots if by == subject} | {
        "was_shot_at" for _, at in shots if at == subject
    }
    visits: set[tuple[int, int]] = set()
    went_out = False
    for guest, host, ability in reach.outings(table):
        went_out = went_out or guest == subject != host
        if guest in (journalist, host) or subject not in (guest, host) or (guest, host) in shots:
            continue
        traits = table.rules.ability[ability].traits
        if moves.WATCH in traits:
            sights.add("watched_someone" if guest == subject else "was_watched")
        elif CONFESSION in traits and host == subject:
            sights.add("was_confessed")
        else:
            visits.add((guest, host))
    return sorted(sights) + ["stayed_home"] * (not went_out), sorted(visits)


FOLLOW = moves.night_move(
    "follow", "PL-30",
    "Learn what X did tonight and what was done to X: shots, watching and a confession without the other"
    " party's name, any other visit with it.",
    "inform", _follow, aims.ANOTHER, traits=(moves.WATCH, reach.SEES_BAR),
)  # fmt: skip
PUBLISH = Ability(
    "publish", "PL-31",
    "From day 2, tell the whole table whatever you like, under the paper's name and not yours.",
    when=(PRESS,), purpose="talk", spoken=True, seen="effect", phrase="The newspaper writes",
)  # fmt: skip


def print_the_paper(table: Table) -> None:
    if table.number > 1:
        table.ask(PRESS, table.living, _publish)


def _publish(table: Table, intents: list[Intent]) -> None:
    # By their words, since the order of seats would be a clue to the authors.
    for intent in sorted(intents, key=lambda intent: (intent.text, str(intent.acts))):
        if intent.made:
            table.speak(EVERYONE, intent, signed=False)


def journalist(*abilities: Ability) -> Role:
    text = "Follows a player by night, and publishes an unsigned newspaper by day. May join a clan."
    traits = frozenset({FIXED, recruiting.VOLUNTEER})
    return Role("journalist", TOWN, "PL-30", text, (FOLLOW, PUBLISH, *abilities), traits=traits)
