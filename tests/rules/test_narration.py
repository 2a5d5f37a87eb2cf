"""What players and the host read."""

import re
from random import Random

import pytest

from mafiazoo.rules import BUILT_IN, HOST, Event, Game, describe_rules, load_rules, narrate
from mafiazoo.rules.checks import random_play
from mafiazoo.rules.compat import wording
from mafiazoo.rules.core import DeclarationError, Notice
from mafiazoo.rules.text.narration import fill, narrate_all
from support import paris
from support.cli import run

ENGINE_WORDS = re.compile(
    r"\w_\w|[{}|#]|\bNone\b|\bsteps? \w* ?\d|: [\d.]+\.$|has the role|on the side|chooses:"
    r"|Won by|contract on the [a-z]|\bthe team [a-z]+\.$"
)
NAMES = ["Ann", "Bo", "Cy"]


def lines(view):
    return list(filter(None, narrate_all(view.events, view.rules, view.names)))


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_players_read_no_engine_words(ruleset):
    game = Game(ruleset, 2, max_days=4)
    list(random_play(game, Random(2)))
    told = {line for seat in game.rules.seats for line in lines(game.view(seat))}
    assert [line for line in told if ENGINE_WORDS.search(line.replace("tells the team nothing", ""))] == []
    assert not re.search(r"\bsteps?\b", describe_rules(game.rules))


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_move_has_a_sentence(ruleset):
    rules = load_rules(ruleset)
    for ability in rules.ability.values():
        args = tuple(rules.cast[0] if aim.word else seat for seat, aim in enumerate(ability.aims))
        seats = tuple(arg for arg in args if isinstance(arg, int))
        assert "chooses:" not in narrate(Event("move", 0, False, 2, seats, ability.id, args), rules, NAMES)


@pytest.mark.parametrize(
    ("ruleset", "deal", "line"),
    [
        ("finnish", "mafia mafia sheriff villager villager", "Ann is a Mafia member."),
        ("finnish", "sheriff mafia angel villager villager", "Ann is the Sheriff, and plays for the town."),
        ("godfather", "saul watson citizen citizen", "Ann is Saul, and plays for the Mafia."),
        ("polish-full", "boss+green boss+red civilian", "Ann is a Boss, and plays for the green clan."),
    ],
)
def test_a_role_and_its_side_are_one_sentence(ruleset, deal, line):
    first, second, *_ = lines(Game(ruleset, 1, deal=deal.split()).view(0))
    assert first == line
    assert not second.startswith("Ann plays for")


def test_the_winners_are_named_by_their_titles_but_in_version_1():
    rules, end = load_rules("polish-full"), Event("outcome", 0, True, None, (), "won", ("red", "hitman"))
    assert narrate(end, rules, NAMES) == "The game is over. It is won by the red clan and the Hitman."
    assert wording.narrate_all([end], rules, NAMES) == ["The game is over. Won by: red and hitman."]


def test_an_empty_note_reads_as_a_sentence_and_version_1_keeps_its_words():
    game = Game("finnish", 1)
    note = Event("speech", 1, False, 0, (1,), "note")
    assert narrate(note, game.rules, game.names) == "Ann privately tells Bo nothing."
    assert wording.narrate_all([note], game.rules, game.names) == ["Ann tells Bo in private nothing."]


def test_nd_37_having_no_charge_is_told_when_it_is_news():
    nights = "night 1: {Paq: double}, night 2: {Paq: double, Poet: intercept Captain}, night 4: {}"
    scene = paris.play(f"{{{nights}}}")

    def charges(name):
        return [line for line in lines(scene.view(name)) if "charge" in line]

    assert charges("Paq") == ["Paq has one charge left.", "Paq has no charge left."]
    assert charges("Captain") == []
    assert charges("Poet").count("Captain has no charge left.") == 1


@pytest.mark.parametrize(("value", "words"), [(0, "no vote"), (1, "one vote"), (2.5, "2.5 votes")])
def test_a_phrase_chooses_its_form_by_number(value, words):
    rules, event = load_rules("mini"), Event("notice", 0, True, None, (0, 1), "", value)
    phrase = "{targets} {targets:has|have} {value:no vote|one vote|# votes}."
    assert fill(Notice("count", phrase).phrase, event, rules, NAMES) == f"Ann and Bo have {words}."


def test_a_phrase_with_one_form_is_refused():
    with pytest.raises(DeclarationError, match="in braces"):
        Notice("count", "{value:votes}")


def test_the_host_reads_every_private_line_with_its_addressee(tmp_path):
    path = tmp_path / "game.jsonl"
    played = run("play", "godfather", "--seats", "random", "--seed", 1, "--set", "max_days=2", "--out", path)
    game = Game("godfather", 1)
    leon = game.names[game.roles.index("leon")]
    assert f"(to {leon}) You have 2 shots left." in str(game.view(HOST))
    assert "(to " not in str(game.view(0)) + run("replay", path, "--seat", 0).out
    for shown in (played.out, run("replay", path).out):
        private = [line.strip() for line in shown.splitlines() if line.startswith("    ")]
        assert f"(to {leon}) You have 2 shots left." in private
        assert [line for line in private if not line.startswith(("(to ", "[GF-"))] == []
