import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafiazoo.prompts import Style, read_answer, read_beliefs, read_choice
from mafiazoo.rules import PASS, Act, Move, MoveError
from support.model_seats import first_speech, sheriff_at_night

NIGHT, DAY = sheriff_at_night(), first_speech().view(0)
CLAIM, REPORT = Act("claim", ("sheriff",)), Act("report", (1, "mafia"))


def choice(reply, view=DAY, **style):
    reply = reply if isinstance(reply, str) else json.dumps(reply)
    return read_choice(read_answer(reply, view), view, Style(**style))


def beliefs(*numbers, **more):
    percent = dict(zip(("bo", "Cy", "Di", "Ed", "Fay"), numbers, strict=False)) | more
    return read_beliefs(read_answer(json.dumps({"percent": percent}), DAY), DAY)


@pytest.mark.parametrize(
    "reply",
    [
        '{"move": "check Bo"}',
        '{"Move": " `Check bo` ", "reasoning": ["a", {"move": "check Cy"}], "notebook": null, "mood": 3}',
        'I thought of {"move": "check Cy"}, but:\n```json\n{"move": "check Bo"}\n```\nDone {"a": 1}',
        '{"reasoning": "two\nlines", "move": "check Bo", "acts": ["claim mafia"], "text": "unheard"}',
        "`check Bo`.",
    ],
)
def test_wrapping_is_forgiven(reply):
    assert choice(reply, NIGHT) == Move("check", (1,))


@pytest.mark.parametrize(
    "reply",
    [
        {"move": "say", "acts": ["claim sheriff", "report Bo mafia"], "text": "سلام: привет; hyvää"},
        {"move": "say", "acts": "claim sheriff; report Bo mafia", "text": "سلام: привет; hyvää"},
        {"move": "claim sheriff; report Bo mafia: سلام: привет; hyvää", "acts": ["claim sheriff", ""]},
    ],
)
def test_a_speech_has_acts_and_text(reply):
    assert choice(reply) == Move("say", (), (CLAIM, REPORT), "سلام: привет; hyvää")
    assert choice(reply, free_text=False) == Move("say", (), (CLAIM, REPORT))


def test_a_pass_says_nothing():
    assert choice({"move": "pass", "acts": ["claim mafia"], "text": "I am mafia"}) == PASS


@pytest.mark.parametrize(
    ("reply", "problem"),
    [
        (" ", "empty"),
        ("say nothing, for I am the sheriff", "no whole JSON object"),
        ('{"reasoning": "SECRET", "move": "sa', "no whole JSON object"),
        ('{"a":' * 5000, "no whole JSON object"),
        ({"reasoning": "SECRET"}, 'no "move"'),
        ({"reasoning": "SECRET", "move": 3}, '"move" must be a string'),
        ({"move": "say", "acts": [{"verb": "claim"}]}, '"acts" must be a list of strings'),
        ({"move": "say", "acts": ["vote Bo"]}, 'each of "acts"'),
        ({"move": "say", "acts": ["accuse Gus"]}, "`accuse Gus` cannot be said now"),
        ({"move": "say", "acts": ["accuse Bo", "accuse Cy", "accuse Di"]}, "at most 2 acts"),
        ({"move": "say", "text": "x" * 2001}, "the limit is 2000"),
        ({"move": "vote Bo"}, "`vote Bo` is not offered now"),
        ({"move": "forfeit"}, "`forfeit` is not offered"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unusable_reply_is_told_what_was_wrong(reply, problem):
    with pytest.raises(MoveError, match=problem) as refusal:
        choice(reply)
    assert "SECRET" not in str(refusal.value)


def test_beliefs_are_percents_of_the_others_in_play():
    assert beliefs(100, "20%", 0.5, 0, 1, Ann=0, Gus=7) == {1: 1, 2: 0.2, 3: 0.005, 4: 0, 5: 0.01}


@pytest.mark.parametrize(
    ("numbers", "problem"),
    [
        ((1, 2, 3), "no number for Ed, Fay"),
        ((0.9, 0.1, 0, 0, 1), "not fractions"),
        *(
            ((5, 5, bad, 5, 5), "for Di is not a number")
            for bad in (101, -1, float("nan"), True, None, "high")
        ),
    ],
)
def test_unusable_beliefs_are_refused(numbers, problem):
    with pytest.raises(MoveError, match=problem):
        beliefs(*numbers)


WORDS = st.sampled_from(["say", "pass", "claim sheriff", "accuse Bo", "say: \ud800", "\udfff"]) | st.text()
VALUES = (
    WORDS | st.none() | st.floats() | st.lists(WORDS, max_size=3) | st.dictionaries(WORDS, WORDS, max_size=2)
)


@given(st.dictionaries(st.sampled_from(["reasoning", "notebook", "move", "acts", "text", "percent"]), VALUES))
def test_any_reply_is_a_move_that_the_game_takes_or_a_move_error(reply):
    try:
        move = choice(reply)
    except MoveError as error:
        assert str(error).encode()
    else:
        game = first_speech()
        game.submit(0, move)
        assert game.history[-1] == (0, move)
