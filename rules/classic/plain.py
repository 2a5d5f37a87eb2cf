"""The plainest Mafia, whose odds under random play are known."""

from ..compat import keep_old_names
from ..core import Passage, Rules, Ruleset
from ..mechanics import floor, talk
from . import day
from .options import PlainOptions
from .roles import town
from .roles.mafia import mafia
from .ruleset import causes, compose
from .setup import fill_cast


def _passages(options: PlainOptions, doctor: bool) -> tuple[Passage, ...]:
    count = {
        "plurality": "Whoever has most votes leaves; a tie goes by lot.",
        "majority": "A player leaves only with the votes of more than half of the living.",
    }
    shown = "A leaver's role is shown." if options.reveal else "Roles are never shown."
    saving = ", whom the Doctor may save" if doctor else ""
    return (
        Passage("Secrets", f"{shown} Anybody may claim any role. Play begins with {options.first} 1."),
        Passage("Night", f"The Mafia pick a victim{saving}."),
        Passage("Day", f"{floor.describe(options)} Then all vote at once. {count[options.vote]}"),
    )


def _compose(options: PlainOptions) -> Rules:
    presets = {"usual": 2 if options.players >= 5 else 1, "balanced": max(1, options.players // 6)}
    members = options.mafia or presets[options.preset]
    cast = options.cast or fill_cast(options.players, members, *["doctor"] * options.doctor)
    doctor = "doctor" in cast
    roles = (mafia("RF-2"), *[town.DOCTOR] * doctor, town.villager("RF-1"))
    return compose(
        options, *causes(cast, roles, reveals=options.reveal), day.NO_MAJORITY, talk.FIRST_SPEAKER,
        cast=cast,
        roles=roles,
        passages=_passages(options, doctor),
        day=day.begin,
        first=(options.first, 1),
        common=(talk.say("RF-1", talk.SPEECH), day.vote("RF-2")),
    )  # fmt: skip


PLAIN = Ruleset("plain", "Plain Mafia", PlainOptions, _compose, killers="mafia")

keep_old_names(__name__)
