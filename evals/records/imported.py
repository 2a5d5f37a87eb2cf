"""The rules of other projects' games, as far as reading their records needs. They cannot be played."""

from typing import NoReturn

from ...rules.core import (
    NIGHT_MOVE,
    Ability,
    Cause,
    Finding,
    Notice,
    Options,
    Passage,
    Role,
    Rules,
    Ruleset,
    SetupError,
    Side,
    Table,
    Topic,
    aims,
    dealing,
)
from ...rules.core.declarations import Declaration, Purpose
from ...rules.mechanics import talk

_SOURCE = "imported"
"""Stands for a rule's id, since the sources do not number their rules."""
_BALLOT = Topic("vote", "Vote against one player.", ballot=True)
_VOTE = Ability("vote", _SOURCE, "Vote against X.", when=(_BALLOT,), purpose="vote", aims=(aims.ANOTHER,))
_THINK = Ability(
    "think", _SOURCE, "Reason in private about tonight's move.",
    when=(NIGHT_MOVE,), purpose="talk", spoken=True, seen="effect", phrase="{actor} thinks",
)  # fmt: skip
_COMMON = talk.say(_SOURCE, talk.SPEECH), talk.confer(_SOURCE), _THINK, _VOTE
_NOBODY_KILLED = Notice("nobody_killed", "Nobody was killed in the night.")
"""It does not prove a save, since a source may drop a kill that was not valid."""


def _night_move(verb: str, text: str, purpose: Purpose, phrase: str) -> tuple[Ability]:
    moves = Ability(
        verb, _SOURCE, text, when=(NIGHT_MOVE,), purpose=purpose, aims=(aims.ANYONE,), phrase=phrase
    )
    return (moves,)


def _killer(role: str, side: str) -> Role:
    kill = _night_move(
        "kill", "Choose tonight's victim.", "harm", "{actor} points at {target} as the victim."
    )
    text = "Knows the others with this role. Together they kill one player each night."
    return Role(role, side, _SOURCE, text, kill, traits=frozenset({dealing.ACQUAINTED}))


def _protector(role: str) -> Role:
    save = _night_move("save", "X cannot be killed tonight.", "help", "{actor} protects {target}.")
    return Role(role, "town", _SOURCE, "Protects one player each night.", save)


def _checker(role: str, foe: str) -> Role:
    check = _night_move("check", f"Learn whether X is {foe}.", "inform", "{actor} checks {target}.")
    return Role(role, "town", _SOURCE, "Checks one player each night.", check)


def _plain(role: str) -> Role:
    return Role(role, "town", _SOURCE, "Has no night move. Talks, reasons and votes.")


def _unplayable(table: Table) -> NoReturn:
    raise SetupError(f"a game of {table.rules.id} can only be read")


def _rules(
    options: Options,
    roles: tuple[Role, ...],
    first_day: int,
    course: str,
    *more: Declaration,
    victims: str = "town",
    reveals: bool = False,
) -> Rules:
    """The first of the roles is the killers'. `victims` is what a death at night proves."""
    killer = roles[0]
    return Rules(
        cast=options.cast or (),
        sides=(
            Side("town", f"Wins when no {killer.id} player lives.", uninformed=True),
            Side(killer.side, f"Wins when the {killer.id} players are as many as the others.", hidden=True),
        ),
        roles=tuple(role for role in roles if role.id in (options.cast or ())),
        passages=(Passage("The course of the game", course),),
        day=_unplayable,
        night=_unplayable,
        judge=_unplayable,
        first=("day", first_day),
        common=_COMMON,
        declarations=(
            Cause("killed", "{target} was killed in the night.", reveals=reveals, implies=victims),
            Cause("executed", "{target} is voted out.", reveals=reveals),
            _NOBODY_KILLED,
            *more,
        ),
    )


def _llmafia(options: Options) -> Rules:
    course = (
        "Day comes first. Chat is timed and has no turns. Every vote removes a player, even on a tie. At"
        " night the Mafia chat and vote in private. The role of everyone who leaves is announced."
    )
    return _rules(options, (_killer("mafia", "mafia"), _plain("bystander")), 1, course, reveals=True)


def _mafiascope(options: Options) -> Rules:
    course = (
        "Introductions come first, then night. A save is announced with the saved player's name. By day"
        " each player speaks once, then votes aloud in turn. A tie removes nobody. No role is ever shown."
    )
    roles = _killer("mafia", "mafia"), _protector("doctor"), _checker("sheriff", "Mafia"), _plain("villager")
    saved = Notice("saved", "The Doctor saved {target}.", implies="town")
    return _rules(options, roles, 0, course, saved)


def _aiwolf(options: Options) -> Rules:
    course = (
        "Day 0 has talk and the Seer's check, but no vote and no kill. On later days all talk and then vote,"
        " and the player with most votes leaves. No role is ever shown."
    )
    possessed = "Wins with the wolves without knowing them, and checks and counts as human."
    roles = (
        _killer("werewolf", "wolves"),
        Role("possessed", "wolves", _SOURCE, possessed),
        _checker("seer", "a Werewolf"),
        Role("medium", "town", _SOURCE, "Learns whether each player who is voted out was a Werewolf."),
        _protector("bodyguard"),
        _plain("villager"),
    )
    return _rules(
        options, roles, 0, course, Finding("human", roles=("werewolf",), opposite=True), victims="human"
    )


IMPORTED = {
    ruleset.id: ruleset
    for ruleset in (
        Ruleset("llmafia", "LLMafia", Options, _llmafia, killers="mafia"),
        Ruleset("mafiascope", "MafiaScope", Options, _mafiascope, killers="mafia"),
        Ruleset("aiwolf", "AIWolf", Options, _aiwolf, killers="werewolf"),
    )
}
