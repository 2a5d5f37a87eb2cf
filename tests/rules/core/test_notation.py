import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafiazoo.rules import (
    Act,
    AmbiguousMove,
    MalformedMove,
    Move,
    MoveError,
    load_rules,
    read_move,
    write_move,
)

RULES = load_rules("finnish")
NAMES = ("Mary", "Mary Ann", "Ann", "007", "Ärrä", "Angel", "2")
CLAIM = Act("claim", ("sheriff",))


@pytest.mark.parametrize(
    ("text", "move"),
    [
        ("save 3", Move("save", (3,))),
        ("  SAVE   player_3 ", Move("save", (3,))),
        ("save 007", Move("save", (3,))),
        ("save 2", Move("save", (6,))),
        ("save a\u0308rra\u0308", Move("save", (4,))),
        ("save mary  ann", Move("save", (1,))),
        ("nominate Mary Ann", Move("nominate", (0, 2))),
        ("nominate Mary Ann, Ann", Move("nominate", (1, 2))),
        ("show-note Ann", Move("show_note", (2,))),
        ("pass", Move("pass")),
        ("claim Sheriff", Move("say", acts=(CLAIM,))),
        ("report Angel angel", Move("say", acts=(Act("report", (5, "angel")),))),
        (
            "claim sheriff; accuse 0: it is: you; yes",
            Move("say", (), (CLAIM, Act("accuse", (0,))), "it is: you; yes"),
        ),
        ("say: claim sheriff", Move("say", text="claim sheriff")),
        ("say good morning: all", Move("say", text="good morning: all")),
        ("note Mary Ann hello", Move("note", (1,), text="hello")),
        ("note Mary; claim sheriff: hush", Move("note", (0,), (CLAIM,), "hush")),
        ("note Mary claim sheriff", Move("note", (0,), (CLAIM,))),
    ],
)
def test_reading(text, move):
    assert read_move(text, RULES, NAMES) == move


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "starts with its verb"),
        ("save", "is written `save PLAYER`"),
        ("save 1 3", "is written `save PLAYER`"),
        ("save Marry", "did you mean 'Mary'"),
        ("note Marry: hi", "did you mean 'Mary'"),
        ("save 7 ", "unknown player"),
        ("save 1: why", "not spoken"),
        ("claim sherif", "did you mean 'sheriff'"),
        ("claim sheriff; vote 1", "unknown speech act 'vote'"),
        ("say " + "a" * 5000, "limited to 2000"),
    ],
)
def test_malformed(text, cause):
    with pytest.raises(MalformedMove, match=cause):
        read_move(text, RULES, NAMES)


def test_ambiguous():
    with pytest.raises(AmbiguousMove, match="comma"):
        read_move("nominate Mary Ann Lee", RULES, ("Mary", "Mary Ann", "Ann Lee", "Lee"))


PIECES = ["say", "note", "nominate", "claim", "report", "mafia", ";", ":", ",", "1", "٣", "9" * 30, *NAMES]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=9).map(" ".join))
def test_any_text_is_a_move_or_a_move_error(text):
    with contextlib.suppress(MoveError):
        move = read_move(text, RULES, NAMES)
        assert read_move(write_move(move), RULES) == move
