"""A mistake in a plug-in is refused, in words that name it."""

from dataclasses import replace

import pytest

from mafiazoo.rules import Game, Ruleset, load_rules
from mafiazoo.rules.catalog import find_ruleset
from mafiazoo.rules.core import (
    EVERYONE,
    NIGHT_MOVE,
    Ability,
    Aim,
    Cause,
    DeclarationError,
    Finding,
    Mark,
    Notice,
    Passage,
    Role,
    Side,
    Slot,
    Topic,
    aims,
    exits,
)

PLAIN = find_ruleset("plain")
SHOTS = Mark.count("shots", seen="holder")


def ability(verb="see", **fields):
    return Ability(verb, "X-1", "Text.", **{"when": (NIGHT_MOVE,), "purpose": "inform", **fields})


def role(id="seer", side="town", *abilities, **fields):
    return Role(id, side, "X-1", "Text.", abilities, **fields)


def plain_with(*roles, options=PLAIN.options, declare=(), **changes):
    def compose(given):
        rules = PLAIN.compose(given)
        added = {"roles": (*rules.roles, *roles), "declarations": (*rules.declarations, *declare)}
        return replace(rules, **added | changes)

    return Ruleset("mine", "Mine", options, compose)


@pytest.mark.parametrize(
    ("declare", "cause"),
    [
        (lambda: Mark.count("x", "", "everyone"), "Mark 'x', seen: unknown value 'everyone'"),
        (lambda: Mark.count("x", "holder", "{target}"), "seen: unknown value"),
        (lambda: Mark.count("role"), "reserved"),
        (lambda: Mark.count("x", gone="{player} is cured"), "only these in braces"),
        (lambda: Notice("x", "{0} wins"), "only these in braces"),
        (lambda: Notice("x", "{target"), "only these in braces"),
        (lambda: Cause("x", "", status="died"), "did you mean 'dead'"),
        (lambda: Topic("x", "Why?", secret="yes"), "secret: expected bool, not str"),
        (lambda: Topic("x", "Why?", words="40"), "words: expected int"),
        (lambda: Side("x", None), "goal: expected str"),
        (lambda: Passage("Day", ("a", "b")), "text: expected str"),
        (lambda: Finding("x", roles="mafia"), "roles: expected a tuple"),
        (lambda: Slot("x", "step"), "step: expected a function"),
        (lambda: Slot("x", (lambda table: None, 1)), "step: .* must take 2 argument"),
        (lambda: role(at_night=lambda table, seat: None), "at_night: .* must take 1 argument"),
        (lambda: Aim((1, 2)), "choices: expected a function"),
        (lambda: Aim(lambda known: (), at="enemy"), "at: unknown value 'enemy'"),
        (lambda: ability(seen="everyone"), "Ability 'see', seen: unknown value 'everyone'"),
        (lambda: ability(purpose="kill"), "purpose: unknown value 'kill'"),
        (lambda: ability(when=NIGHT_MOVE), "when: expected a tuple"),
        (lambda: ability(when=("night",)), "when: expected Topic, not str"),
        (lambda: ability(aims=aims.ANOTHER), "aims: expected a tuple"),
        (lambda: ability(aims=(aims.ANOTHER,) * 5), "at most 4 players"),
        (lambda: ability(effect=lambda table: None), "must take 2 argument"),
        (lambda: ability(ready=True), "ready: expected a function"),
        (lambda: ability(charges=2), "charges: expected Mark"),
        (lambda: ability(charges=Mark.count("x")), "a count that its holder sees"),
        (lambda: ability(traits="loud"), "traits: expected a tuple"),
        (lambda: ability(vote="for"), "needs purpose='vote'"),
        (lambda: ability("See"), "one word in lower case"),
        (lambda: ability("look at"), "one word in lower case"),
        (lambda: ability("accuse"), "the notation has this word"),
        (lambda: Role("x", "town", "", "", ability()), "abilities: expected a tuple"),
        (lambda: role(starts={"shots": 1}), "starts: expected Mark"),
        (lambda: role(starts={SHOTS: "two"}), "'shots' holds count"),
        (lambda: role(declarations=(ability(),)), "declarations: expected"),
        (lambda: role(on_exit=lambda table: None), "must take 2 argument"),
        (lambda: Ruleset("x", "X", dict, PLAIN.compose), "subclass of"),
        (lambda: Ruleset("x", "X", PLAIN.options, lambda options: None).rules(), "must return Rules"),
        (lambda: replace(PLAIN, killers="wolves").rules(), "killers: unknown finding 'wolves'"),
    ],
)
def test_a_wrong_field_is_refused(declare, cause):
    with pytest.raises(DeclarationError, match=cause):
        declare()


@pytest.mark.parametrize(
    ("ruleset", "cause"),
    [
        (plain_with(order=(Slot("kil"), Slot("*"))), "no 'kil'; did you mean 'kill'"),
        (plain_with(order=(Slot("Kill"), Slot("*"))), "did you mean 'kill'"),
        (plain_with(order=(Slot("kill"), Slot("kill"))), "listed twice"),
        (plain_with(order=("kill", "*")), "expected Slot"),
        (plain_with(role("seer", "town", ability(slot="svae"))), "slot: there is no 'svae'"),
        (plain_with(role("Seer")), "one word in lower case"),
        (plain_with(role("seer", "twon")), "did you mean 'town'"),
        (plain_with(role("mafia")), "two different Role"),
        (plain_with(role("thug", "mafia", ability("kill"))), "two different Abilit"),
        (plain_with(declare=[Topic("night", "Other words.")]), "two different Topic"),
        (plain_with(declare=[Cause("x", "", implies="human")]), "unknown finding 'human'"),
        (plain_with(declare=[Finding("evil", roles=("maffia",))]), "did you mean 'mafia'"),
        (plain_with(first=("Day", 1)), "did you mean 'day'"),
        (plain_with(first="day"), "expected a tuple"),
        (plain_with(cast=()), "it is empty"),
        (plain_with(judge=None), "judge: expected a function"),
        (plain_with(censored={"plyers": 1}), "did you mean 'players'"),
    ],
)
def test_rules_that_do_not_hold_together_are_refused(ruleset, cause):
    with pytest.raises(DeclarationError, match=cause):
        load_rules(ruleset)


@pytest.mark.parametrize(
    ("night", "cause"),
    [
        (lambda table: table.mark(0, SHOTS), "Mark 'shots' is used but not declared"),
        (lambda table: table.mark(0, Mark.count("x"), lasts=1), "Mark 'x' is used but not declared"),
        (lambda table: table.notify(EVERYONE, Notice("x", "")), "Notice 'x' is used but not declared"),
        (lambda table: exits.remove(table, 0, Cause("x", ""), ""), "Cause 'x' is used but not declared"),
        (lambda table: table.ask(Topic("x", "", secret=True), [], print), "Topic 'x' is used but not"),
        (lambda table: table.tell_finding(EVERYONE, "evil", 0), "unknown finding 'evil'"),
        (lambda table: table.assign(0, "vilager"), "did you mean 'villager'"),
        (lambda table: table.finish("town"), "a list of the sides' ids"),
    ],
)
def test_what_is_not_declared_is_refused_when_it_is_used(night, cause):
    with pytest.raises(DeclarationError, match=cause):
        Game(plain_with(night=night))


def test_lists_sets_and_names_that_this_cast_does_not_use_are_fine():
    seer = Role("seer", "town", "", "", [ability(when=[NIGHT_MOVE], aims=[aims.ANOTHER])], traits={"wise"})
    ruleset = plain_with(seer, declare=[Finding("healer", roles=["doctor"])])
    game = Game(ruleset, deal=["seer", "mafia", "villager"])
    game.table.mark(0, Mark.count("known_to_the_host_alone"))
    game.submit(0, "see 1")
    assert "save" in game.rules.rank


class ListOptions(PLAIN.options):
    extras: list[str] = []  # noqa: RUF012


@pytest.mark.parametrize("given", [["a", "b"], "a, b"])
def test_an_option_may_be_a_list(given):
    ruleset = plain_with(options=ListOptions)
    assert ListOptions.of(Game(ruleset, extras=given).table).extras == ["a", "b"]
    assert load_rules(ruleset).options.extras == []
