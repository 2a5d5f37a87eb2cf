import sys
from pathlib import Path
from random import Random

import pytest

from mafiazoo.prompts import hear, read_speech
from mafiazoo.prompts.speech.clauses import LONGEST_CLAUSE, clauses_of
from mafiazoo.prompts.speech.lexicon import lexicon_of
from mafiazoo.prompts.speech.names import table_names
from mafiazoo.prompts.speech.reader import SHORT_SPEECH
from mafiazoo.rules import BUILT_IN, Move, load_rules, write_move
from support.model_seats import first_speech

NAMES = ("Ann", "Bo", "Cy", "Di", "Benjamin", "May", "Mary Lou", "Hunter", "Casey")


def heard(text, ruleset="werewolf", names=NAMES):
    """What Ann is heard to say, in the notation."""
    acts = read_speech(text, load_rules(ruleset), names, 0)
    return "; ".join(write_move(Move(*act), names) for act in acts)


def cases(table):
    return [tuple(part.strip() for part in line.split("=>")) for line in table.strip().splitlines()]


@pytest.mark.parametrize(
    ("text", "acts"),
    cases("""
    im the seer, bo is a wolf => claim seer; report Bo werewolf
    cop here, got a guilty on bo => claim seer; report Bo werewolf
    I'm doc => claim doctor
    As the Witch I think we should wait => claim witch
    I'm just a simple villager lol => claim villager
    i am teh vilager => claim villager
    Bo and I are the wolves => claim werewolf
    I'm the hunter, and Hunter is sus => claim hunter; accuse Hunter
    i checked bo, hes clean => report Bo human
    I checked Bo last night. He is a werewolf. => report Bo werewolf
    I investigated Cy and she's not a wolf => report Cy human
    Checked Di: human => report Di human
    N1: Bo=Werewolf. N2: Cy=Human => report Bo werewolf; report Cy human
    My check on Bo came back innocent => report Bo human
    I'm the seer. I think Bo is a wolf. => claim seer; accuse Bo
    I divined Bo, Cy and Di as human => report Bo human; report Cy human; report Di human
    Bo is human, according to my divination => report Bo human
    Bo, why are you so defensive? => accuse Bo
    I wonder if Bo is lying => accuse Bo
    i checked bo last night - he's a wolf => report Bo werewolf
    Bo isn't the seer, I am => claim seer
    I'm a wolf. Cy is my partner. => claim werewolf; accuse Cy
    Neither Bo nor Cy is a wolf => defend Cy; defend Bo
    I doubt Bo is a wolf => defend Bo
    I think you're a wolf, Bo => accuse Bo
    everybody vote bo and cy pls save me tonight => intend Bo
    gonna vote bo => intend Bo
    bo is a wolf => accuse Bo
    bo's sus => accuse Bo
    Bo, Cy and Di are lying => accuse Bo; accuse Cy; accuse Di
    i think its cy => accuse Cy
    The last wolf is Di. => accuse Di
    I don't trust Bo => accuse Bo
    Bo, you keep dodging => accuse Bo
    Bo is suspicous => accuse Bo
    Cy voted for Di. That looks fishy. => accuse Cy
    Bo is lying, isn't he? => accuse Bo
    I trust Bo and Cy is a wolf => accuse Cy; defend Bo
    I don't think Bo is a wolf => defend Bo
    Bo isn't suspicious at all => defend Bo
    Cy is the real seer => defend Cy
    dont vote bo => defend Bo
    I'm not a wolf => defend Ann
    VOTE BO => intend Bo
    I suspect Bo. Let's vote him out. => intend Bo; accuse Bo
    My vote goes to **Di** => intend Di
    I won't vote Bo, I'm voting Cy => intend Cy; defend Bo
    lynch ben => intend Benjamin
    vote benjamn => intend Benjamin
    kill Caseyyyy => intend Casey
    vote mary lou => intend Mary Lou
    vote player_2 => intend Cy
    may is sus => accuse May
    Bo may be a wolf => accuse Bo
    "I suspect Bo" => accuse Bo
    """),
)
def test_what_is_said_is_heard(text, acts):
    assert heard(text) == acts


@pytest.mark.parametrize(
    "text",
    [
        "", "hello everyone", "Bo", "I'm not the seer", "I never claimed seer", "I retract my seer claim",
        "Are you the seer?", "is bo a wolf", "Should we vote Bo?", "Why do you suspect Cy?",
        "Bo said he's the seer", "Bo claims that Cy is a wolf", "Bo thinks I'm a wolf", "Bo suspects Cy",
        'Bo said "I am the seer, Cy is a wolf"', "Bo checked Cy and says she is human",
        "Bo is suspicious of Cy",
        "If I were a wolf, I would kill Bo", "If Bo is a wolf, Cy is a wolf", "So that proves I'm a wolf",
        "I voted for Bo yesterday", "Bo will vote for Cy", "Bo wants to lynch Cy", "Bo has a good point",
        "Bo was a wolf", "I will check Bo tonight", "I didn't check Bo", "that case is suspicious",
        "Bo said: I am the seer", "I vote late, but not because I'm a wolf", "why is Bo suspicious?",
        "I'm the seer's friend", "I killed him", "Ann is a wolf?", "@3 is EVIL1",
    ],
)  # fmt: skip
def test_in_doubt_nothing_is_heard(text):
    assert heard(text) == ""


@pytest.mark.parametrize(
    ("ruleset", "text", "acts"),
    [
        ("finnish", "im the seer, bo is a wolf", "claim sheriff; report Bo mafia"),
        ("finnish", "I am Mafia and I killed him", "claim mafia"),
        ("finnish", "I killed him", "claim mafia"),
        ("finnish", "I'm the doc", "claim angel"),
        ("finnish", "I checked Bo, he is a villager", "report Bo villager"),
        ("finnish", "I checked Bo, he is not mafia", "report Bo town"),
        ("plain", "I'm the doc", ""),
        ("mini", "i am the cop", "claim detective"),
        ("godfather", "I checked Bo: not mafia", "report Bo not_mafia"),
        ("godfather", "I'm not mafia", "defend Ann"),
        ("clocktower", "I'm the devil's advocate", "claim devils_advocate"),
        ("clocktower", "I checked Bo and he is a wolf", "report Bo evil"),
        ("notre-dame", "I am Fleur-de-Lys", "claim fleur_de_lys"),
        ("polish-full", "I checked Bo. Bo is not the boss.", "report Bo not_boss"),
    ],
)
def test_words_mean_what_the_ruleset_declares(ruleset, text, acts):
    assert heard(text, ruleset) == acts


@pytest.mark.parametrize("ruleset", ["finnish", "werewolf", "mini", "plain"])
def test_chat_slang_hearsay_and_suppositions(ruleset):
    table = Path(__file__).with_name("talk").joinpath(f"{ruleset}.txt").read_text("utf-8")
    wrong = [
        (text, acts, heard(text, ruleset))
        for text, acts in cases(table)
        if set(heard(text, ruleset).split("; ")) != set(acts.split("; "))
    ]
    assert not wrong


OPENING = "Good morning, all. It was a long night, and we have a lot to get through before the vote. " * 2
CLOSING = "\nThat is where my head is at. Let's hear from the rest of the table before we settle anything."


@pytest.mark.parametrize(
    ("text", "acts"),
    cases("""
    I suspect Bo. => accuse Bo
    I trust Bo. => defend Bo
    I will vote for Bo. => intend Bo
    I am not going to vote for Bo. => defend Bo
    I'm the seer. I checked Bo, and he is human. => claim seer; report Bo human
    Bo voted for Cy, and Di voted for Bo. =>
    Bo was attacked twice, which makes him almost certainly innocent. Cy worries me. => accuse Cy; defend Bo
    Bo hedges everything, and Cy only echoes him. I'm watching both of them closely. => accuse Bo; accuse Cy
    I'm wary of the people who hang back, like Bo and Cy. => accuse Bo; accuse Cy
    As Bo pointed out, Cy keeps deflecting, which feels calculated. => accuse Cy
    Bo was killed last night, which feels like a calculated move to silence a sharp player. =>
    """),
)
def test_a_point_is_heard_inside_a_long_speech(text, acts):
    assert len(OPENING + CLOSING) > SHORT_SPEECH
    assert set(heard(OPENING + text + CLOSING).split("; ")) == set(acts.split("; "))


def test_only_a_rulesets_one_protector_claims_by_a_rescue():
    assert heard("I protected Bo last night", "finnish") == "claim angel"
    assert heard("I protected Bo last night", "plain") == ""


def test_names_of_any_script_and_shape_are_found():
    names = ("Ann", "Żaneta", "J.R.", "李明", "🙂", "Agent[05]", "I")
    for name in names[1:-1]:
        assert heard(f"I will vote for {name.upper()} today", names=names) == f"intend {name}"
    assert heard("I am the seer", names=names) == "claim seer"


def test_the_table_hears_only_the_two_weightiest_acts_that_are_legal():
    view = first_speech().view(0)
    said = Move("say", text="I suspect Gus. I trust Cy. I suspect Di. I will vote for Bo.")
    assert write_move(hear(view, said)._replace(text=""), view.names) == "intend Bo; accuse Di"


JUMBLE = """i am is are not the a seer wolf mafia town bo cy may ben you he they her vote for checked my
result on that leaves it suspect trust if but and , . ? : " 's @ = - n1 out EVIL1 @2 🙂 player 3 1000 of"""
WORDS = [*JUMBLE.split(), "\n", "\x00", "\ud800"]


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_any_jumble_gives_only_acts_that_the_rules_know(ruleset):
    rules, rng = load_rules(ruleset), Random(1)
    for _ in range(150):
        for verb, args in read_speech(" ".join(rng.choices(WORDS, k=rng.randrange(14))), rules, NAMES, 0):
            assert args[0] in (rules.role if verb == "claim" else range(len(NAMES)))
            assert args[1] in rules.finding if verb == "report" else len(args) == 1


def steps(text):
    """How many lines of Python the reader runs: a clock that no load can disturb."""
    count = 0

    def trace(*_):
        nonlocal count
        count += 1
        return trace

    rules, before = load_rules("werewolf"), sys.gettrace()
    sys.settrace(trace)
    try:
        read_speech(text, rules, NAMES, 0)
    finally:
        sys.settrace(before)
    return count


@pytest.mark.parametrize(
    "unit", ["bo ", "bo, ", "bo and ", "i suspect bo ", '"', "not ", "a", "bo is the ", "if ", "i am the "]
)
def test_hostile_text_costs_in_proportion_to_its_length(unit):
    steps(unit * 50)
    assert steps(unit * 800) < 4.5 * steps(unit * 200)
    # Patterns run outside Python, and see one clause at a time.
    clauses = clauses_of(unit * 800, lexicon_of(load_rules("werewolf")), table_names(NAMES))
    assert all(len(clause.words) <= LONGEST_CLAUSE for clause in clauses)
