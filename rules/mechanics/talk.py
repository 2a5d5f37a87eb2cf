"""Speeches, private words and team talk."""

from collections.abc import Iterable, Sequence

from ..core import EVERYONE, HOST, Ability, Aim, Intent, Mark, Notice, Step, Table, Topic, aims, night, only

SPEECH = Topic("speech", "It is your turn to speak to the whole table.")
TEAM_TALK = Topic("team_talk", "You may speak in private to your team.", secret=True)
FIRST_SPEAKER = Mark.seats("first_speaker")
PASSED_WORD = Notice("passed_word", "{actor} passes a private word to {target}.")


def aloud(table: Table, intent: Intent) -> None:
    """The effect of a speech to the whole table."""
    table.speak(EVERYONE, intent)


def aside(table: Table, intent: Intent) -> None:
    """The table sees who turns to whom; only the two know the words."""
    table.notify(EVERYONE, PASSED_WORD, *intent.targets, actor=intent.actor)
    table.speak(1 << intent.actor | 1 << intent.target, intent)


def say(rule: str, *when: Topic) -> Ability:
    """A speech to the whole table, on these topics."""
    return Ability(
        "say", rule, "Speak to the whole table.", when=when, purpose="talk", effect=aloud, spoken=True,
        seen="effect", phrase="{actor} says",
    )  # fmt: skip


def private_word(verb: str, rule: str, text: str, *when: Topic, aim: Aim = aims.ANOTHER) -> Ability:
    """A note or whisper. The ruleset declares `PASSED_WORD` among its declarations."""
    return Ability(
        verb, rule, text, when=when, purpose="talk", effect=aside, aims=(aim,), spoken=True,
        seen="effect", phrase="{actor} privately tells {target}",
    )  # fmt: skip


def confer(rule: str, *when: Topic) -> Ability:
    """Team talk, which `team_talk` delivers."""
    return Ability(
        "confer", rule, "Speak in private to your team.", when=when or (TEAM_TALK,), purpose="talk",
        spoken=True, seen="effect", phrase="{actor} tells the team",
    )  # fmt: skip


def team_talk(table: Table, teams: Iterable[Sequence[int]], topic: Topic = TEAM_TALK) -> None:
    """One sealed round in which each member of a team of two or more may speak to it."""
    talking = tuple(tuple(team) for team in teams if len(team) > 1)
    table.ask(topic, {seat for team in talking for seat in team}, _deliver, talking)


def _deliver(table: Table, intents: list[Intent], teams: tuple[tuple[int, ...], ...]) -> None:
    for intent in intents:
        if intent.actor == HOST:  # in open talk it has given one member the floor, and the round goes on
            table.push((_confer_at_once, intent.target, teams), (team_talk, teams))
        elif intent.made:
            table.speak(only(seat for team in teams if intent.actor in team for seat in team), intent)


def _confer_at_once(table: Table, seat: int, teams: tuple[tuple[int, ...], ...]) -> None:
    table.ask(TEAM_TALK, (seat,), _deliver, teams)


def round_after(last: int, seats: Iterable[int]) -> list[int]:
    """`seats` round the table, starting after the seat `last`."""
    return sorted(seats, key=lambda seat: (seat <= last, seat))


def speaking_order(table: Table, seats: Sequence[int]) -> list[int]:
    """`seats` round the table, starting one further on at each call. Declare `FIRST_SPEAKER` to use it."""
    order = round_after(max(table.get(None, FIRST_SPEAKER), default=-1), seats)
    table.mark(None, FIRST_SPEAKER, tuple(order[:1]))
    return order


def give_floor(table: Table, seat: int, topic: Topic = SPEECH) -> None:
    """One turn for a player who is still alive and free."""
    if table.alive(seat):
        table.ask(topic, (seat,), night.perform)


def speeches(order: Iterable[int], topic: Topic = SPEECH) -> list[Step]:
    """The steps of one round of speeches."""
    return [(give_floor, seat, topic) for seat in order]
