"""Speeches, challenges and the status inquiry (GF-18, GF-22, GF-23)."""

from ..core import DEAD, EVERYONE, Ability, Intent, Mark, Notice, Table, Topic, night
from ..mechanics import floor, lists, talk, voting
from .attacks import SLAUGHTER_SOURCES
from .options import GodfatherOptions, times
from .victory import MAFIA, SHERLOCK, TOWN

SHORT = 40
"""The words in a short speech."""

INTRODUCTION = Topic("introduction", "Introduce yourself. There is no vote today.", "GF-2", words=SHORT)
CHALLENGES = Topic("challenges", "You may ask for a challenge: a short extra turn to speak.", "GF-18")
EXTRA_TURN = Topic("extra_turn", "You have been granted a challenge. Speak briefly.", "GF-18", words=SHORT)
INQUIRY = Topic("inquiry", "You may ask for a status inquiry.", "GF-22")

SILENCED = Mark.seats("silenced", seen="table")
CHALLENGERS = Mark.seats("challengers", seen="table")
"""Those who have asked for a challenge today and not yet had it."""
GRANTERS = Mark.seats("granters", seen="table")
INQUIRIES = Mark.count(
    "inquiries",
    "{value:One status inquiry is|# status inquiries are} left.",
    "table",
    "No status inquiry is left.",
)

MAFIA_OUT = Notice(
    "mafia_out", "Inquiry: {value:nobody|one player|# players} of the Mafia {value:is|is|are} out."
)
TOWN_OUT = Notice(
    "town_out", "Inquiry: {value:nobody|one player|# players} of the town {value:is|is|are} out."
)
SHERLOCK_OUT = Notice(
    "sherlock_out", "Inquiry: {value:nobody is|one player is|# players are} out as Sherlock."
)
_OUT = {TOWN.id: TOWN_OUT, MAFIA.id: MAFIA_OUT, SHERLOCK.id: SHERLOCK_OUT}


def give_floor(table: Table, seat: int, topic: Topic = talk.SPEECH) -> None:
    if seat not in table.get(None, SILENCED):
        talk.give_floor(table, seat, topic)


def speeches(table: Table, topic: Topic = talk.SPEECH) -> None:
    table.push(*[(give_floor, seat, topic) for seat in talk.speaking_order(table, table.living)])


def discuss(table: Table) -> None:
    options = GodfatherOptions.of(table)
    if options.budget:
        silenced = table.get(None, SILENCED)
        order = [seat for seat in talk.speaking_order(table, table.living) if seat not in silenced]
        table.push(*floor.discussion(table, order, give_floor))
        # Where anyone may answer at once, nobody needs a challenge.
        if not options.open_talk:
            table.ask(CHALLENGES, order, night.perform)


def _challenge(table: Table, intent: Intent) -> None:
    lists.include(table, None, CHALLENGERS, intent.actor, lasts=0)


def _grant(table: Table, intent: Intent) -> None:
    lists.exclude(table, None, CHALLENGERS, intent.target, lasts=0)
    lists.include(table, None, GRANTERS, intent.actor, lasts=0)
    table.push((give_floor, intent.target, EXTRA_TURN), (give_floor, intent.actor))


def offer_inquiry(table: Table) -> None:
    if table.get(None, INQUIRIES):
        table.ask(INQUIRY, table.living, _inquire)


def _inquire(table: Table, intents: list[Intent]) -> None:
    if sum(intent.made for intent in intents) < voting.majority(table):
        return
    table.spend(None, INQUIRIES)
    out = [side for side, status in zip(table.sides, table.status, strict=True) if status == DEAD]
    for side, notice in _OUT.items():
        table.notify(EVERYONE, notice, value=out.count(side))
    if GodfatherOptions.of(table).inquiry_names_source:
        # Sorted, since their order would tell whose slaughter was whose.
        for source in sorted(table.get(None, SLAUGHTER_SOURCES)):
            table.notify(EVERYONE, table.rules.notice[source])
    table.unmark(None, SLAUGHTER_SOURCES)


CHALLENGE = Ability(
    "challenge", "GF-18", "Ask for one short extra turn today, which any speaker may grant.",
    when=(CHALLENGES,), purpose="talk", effect=_challenge, seen="table",
    phrase="{actor} asks for a challenge.",
)  # fmt: skip
GRANT = Ability(
    "grant", "GF-18",
    "Give X, who asked for a challenge, one short turn before you speak. Each player gives and gets at most"
    " one a day.",
    when=(talk.SPEECH,), purpose="talk", effect=_grant, aims=(lists.another_in(CHALLENGERS, at="friend"),),
    ready=lists.unlisted(GRANTERS), seen="table", phrase="{actor} grants {target} a challenge.",
)  # fmt: skip


def inquire(options: GodfatherOptions) -> Ability:
    source = " It also tells whether each new slaughter was Sherlock's or the Godfather's."
    return Ability(
        "inquire", "GF-22",
        "Ask how many of each side are out, without names. It takes more than half of the living, and is held"
        f" {times(options.inquiries)} in the game at most." + source * options.inquiry_names_source,
        when=(INQUIRY,), purpose="other", seen="table", phrase="{actor} asks for a status inquiry.",
    )  # fmt: skip
