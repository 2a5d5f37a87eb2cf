"""The ruleset, and its rules as players read them."""

from ..core import DAY, Passage, Rules, Ruleset, declared_in
from ..mechanics import floor, talk
from . import attacks, cards, day, discussion, night, setup, trial, victory
from .guide import GUIDE
from .options import CARDS, GodfatherOptions
from .roles import mafia, sherlock, town


def _passages(options: GodfatherOptions) -> tuple[Passage, ...]:
    threshold = options.threshold or "half the living, rounded down"
    deck = (
        f"A player who is voted out first draws one of these by lot, each once: {', '.join(options.cards)}."
        " Wins are checked after it takes effect."
    )
    in_turns = f"and for challenges, then speak in turn. Rounds of talk: {options.rounds}."
    speeches = "before the talk, which is open." if options.open_talk else in_turns
    return (
        Passage(
            "Secrets",
            "Roles are secret, and are not shown on leaving. Anybody may claim any role. Roles can change"
            " hands, and you win with the side of the role that you hold at the end, or on leaving.",
        ),
        Passage(
            "Introduction",
            "Day 0 has short speeches and no vote. On night 0 Sherlock wakes alone, then the Mafia meet and"
            " plan. No powers are used.",
        ),
        Passage(
            "Night",
            "The order is Sherlock, the Mafia's one team move, Matador, Watson, Leon, Kane, Constantine."
            " A player who is shot still acts that night. A slaughtered one does not, and no save, vest or"
            " revival helps them. The morning names those who left, the slaughtered apart, without roles."
            + " The Mafia may talk before their move."
            * options.mafia_chat,
        ),
        Passage(
            "Day",
            f"Players may ask for a status inquiry {speeches}"
            f" In the first vote, all who reach the threshold ({threshold}) go to their"
            " defence. In the second, a lone defender must reach it again; of several, the one with most"
            " votes leaves, with a tie going by lot. With no votes nobody leaves.",
        ),
        *[Passage("Last-move cards", deck)] * bool(options.cards),
        Passage(
            "Handshake",
            "On a day that starts with three alive, the handshake replaces the vote. Rounds of talk and"
            f" offered hands: {options.handshake_rounds}. If no two hands meet, there is an ordinary vote.",
        ),
    )


def _compose(options: GodfatherOptions) -> Rules:
    speaking = (talk.SPEECH, discussion.INTRODUCTION, discussion.EXTRA_TURN, trial.DEFENCE)
    modules = (attacks, cards, day, discussion, mafia, night, sherlock, town, trial, victory)
    challenges = () if options.open_talk else (discussion.CHALLENGE, discussion.GRANT)
    rules = Rules(
        cast=options.roles,
        sides=(victory.TOWN, victory.MAFIA, victory.SHERLOCK),
        roles=(*mafia.roles(options), *town.roles(options), sherlock.role(options)),
        passages=_passages(options),
        day=day.begin,
        night=night.begin,
        judge=victory.judge,
        first=(DAY, 0),
        common=(
            talk.say("GF-18", *speaking), talk.confer("GF-2"), *challenges,
            discussion.inquire(options), trial.ACCUSE, trial.CONDEMN, day.HANDSHAKE, mafia.SHOOT,
            mafia.buy(options), *cards.MOVES,
        ),
        declarations=(*declared_in(*modules), talk.FIRST_SPEAKER),
        extra_words=CARDS,
        order=night.ORDER,
        deal=setup.deal,
        seat=setup.seat_players,
        accused=trial.accused,
        guide=GUIDE,
    )  # fmt: skip
    return floor.with_open_talk(rules, options)


GODFATHER = Ruleset("godfather", "Godfather 3: Sherlock Holmes", GodfatherOptions, _compose)
