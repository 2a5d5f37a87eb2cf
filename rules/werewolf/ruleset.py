"""The ruleset, and its rules as players read them."""

from ..core import Cause, Passage, Rules, Ruleset, declared_in
from ..mechanics import floor, talk, team_kill
from . import day, mayor, night, setup, victory
from .guide import GUIDE
from .options import WerewolfOptions
from .roles import town, wolves

ROLES = (
    wolves.WEREWOLF, wolves.POSSESSED, town.SEER, town.DOCTOR, town.WITCH, town.HUNTER, town.MEDIUM,
    town.VILLAGER,
)  # fmt: skip
_MAYOR = Passage(
    "Mayor",
    "Day 1 opens with an election: players may stand, the candidates speak, and all vote for one. The Mayor's"
    " vote counts one and a half. A Mayor who dies appoints the next.",
)


def _passages(options: WerewolfOptions) -> tuple[Passage, ...]:
    shown = "are shown on dying" if options.reveal else "stay hidden, even in death"
    speeches = floor.describe(
        options, f"Rounds of speeches: {options.rounds}, begun by a player drawn by lot."
    )
    return (
        Passage("Secrets", f"Roles {shown}. Anybody may claim any role. The dead share their side's result."),
        Passage(
            "Night",
            "Play begins at night. The Werewolves may talk in private, then pick a victim. The morning names"
            " the dead in seat order, without a cause.",
        ),
        Passage(
            "Day",
            f"{speeches} Then all vote at once and"
            " openly, or pass. Whoever has most votes says last words and dies. A tie is voted once more"
            " among the tied; if it stands, nobody dies. The win is checked after a death and all that it"
            " sets off.",
        ),
        *[_MAYOR] * options.has_mayor,
    )


def _compose(options: WerewolfOptions) -> Rules:
    cast, shown, elects = options.roles, options.reveal, options.has_mayor
    harmless = [role for role in ROLES if role is not town.WITCH]
    causes = (
        team_kill.cause("{target} died in the night.", cast, harmless, town.HUMAN.id, shown),
        Cause("executed", "{target} is voted out.", reveals=shown),
        Cause("shot", "{target} dies of the shot.", reveals=shown),
    )
    say = talk.say("WW-10", talk.SPEECH, day.LAST_WORDS, *[mayor.CAMPAIGN] * elects)
    rules = Rules(
        cast=cast,
        sides=(victory.TOWN, victory.WOLVES),
        roles=ROLES,
        passages=_passages(options),
        day=day.begin,
        night=night.begin,
        judge=victory.judge,
        common=(say, talk.confer("WW-2"), day.VOTE, *mayor.MOVES * elects),
        declarations=(*causes, *declared_in(day, night, *[mayor] * elects)),
        order=night.ORDER,
        deal=setup.deal,
        accused=day.accused,
        guide=GUIDE,
    )
    return floor.with_open_talk(rules, options)


WEREWOLF = Ruleset("werewolf", "Werewolf", WerewolfOptions, _compose, killers="werewolf")
