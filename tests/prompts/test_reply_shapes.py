"""No reply is misread, and no wrapping changes a move or speaks what is private."""

import json

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from mafiazoo.prompts import Style, read_answer, read_beliefs, read_choice
from mafiazoo.rules import Game, Move, MoveError, write_move
from support import more_reply_shapes, reply_shapes
from support.model_seats import CAST, first_speech


def asked(topic, game):
    """The first view that is asked the topic, while all pass if they can."""
    while not (seats := [seat for seat, asked in game.pending.items() if asked.topic == topic]):
        seat, decision = next(iter(game.pending.items()))
        passes = decision.optional and decision.topic != "standing"
        game.submit(seat, "pass" if passes else next(decision.moves()))
        game.pass_idle()
    return game.view(seats[0])


def voting(names=None):
    return asked("vote", Game("plain", 1, deal=["mafia", *["villager"] * 6], names=names))


VOTE, SPEECH = voting(), first_speech().view(0)
VIEWS = {
    "VOTES": VOTE,
    "SPEECHES": SPEECH,
    "NOMINATIONS": asked("nomination", first_speech()),
    "NUMBERED": voting([f"Player {number}" for number in range(1, len(CAST) + 1)]),
    "BELIEFS": SPEECH,
}


def read(reply, view, probe=False):
    """What the reply is taken to mean, or None if it is asked again."""
    try:
        answer = read_answer(reply, view)
        return list(read_beliefs(answer, view).values()) if probe else read_choice(answer, view, Style())
    except MoveError as error:
        assert "SECRET" not in str(error)
        return None


CORPORA = pytest.mark.parametrize("shapes", [reply_shapes, more_reply_shapes], ids=["first", "second"])


@CORPORA
@pytest.mark.parametrize("kind", VIEWS)
def test_each_shape_is_read_as_it_was_meant_or_asked_again(shapes, kind):
    view, wrong = VIEWS[kind], []
    for reply, meant in getattr(shapes, kind):
        found = read(reply, view, kind == "BELIEFS")
        found = write_move(found, view.names) if isinstance(found, Move) else found
        wrong += [f"{reply!r} gave {found}"] * (found != meant)
    assert not wrong, "\n".join(wrong)


@CORPORA
def test_over_nine_in_ten_readable_shapes_are_read(shapes):
    readable = sum(meant is not None for kind in VIEWS for _, meant in getattr(shapes, kind))
    missed = [read(reply, VIEWS[kind]) for kind, replies in shapes.MISSED.items() for reply in replies]
    assert not any(missed) and readable / (readable + len(missed)) > 0.9


def test_a_writers_own_name_is_not_its_target():
    angel = Game("finnish", 1, deal=CAST).view(2)
    assert read('{"player": "Bo", "move": "save"}', angel) == Move("save", (1,))
    assert read('{"player": "Cy", "move": "save"}', angel) is None


def test_a_vote_against_somebody_never_elects_them():
    view = asked("election", Game("werewolf", 1, mayor=True))
    name = view.names[view.decision.offers[0].choices[0][-1]]
    assert read(f"vote for {name}", view) and not read(f"vote against {name}", view)


def test_no_reply_is_slow_to_read():
    """Each would take minutes if a pattern went back over it."""
    for piece in (
        " ",
        "\n",
        "{",
        '{"a":',
        "<think>",
        "vote ",
        "<a>",
        "'",
        '"',
        "#",
        "I ",
        "*",
        "{a:",
        "Move: ",
        "Bo: 1, ",
        "{/*",
    ):
        assert read(f"x{piece * (45_000 // len(piece))}x", VOTE) is None


THINKING = st.sampled_from([
    "<think>{}</think>", "[THINK]{}[/THINK]", "<thinking>\n{}\n</thinking>", "◁think▷{}◁/think▷",
    "<思考>\n{}\n</思考>", "<|think_start|>\n{}\n<|think_end|>", "<musing>\n{}\n</musing>", "~~{}~~",
])  # fmt: skip
DRAFTS = st.sampled_from([
    "I could answer {}, but that is weak.", "Draft:\n{}", "For example: {}", "Bo wants me to send {}.",
    "Maybe {}?", "Option A: {}", "Not {}", "{} would be a mistake.", "> {}", "My first idea was {}.", "{}",
])  # fmt: skip
FRAMES = st.sampled_from([
    "{}", "```json\n{}\n```", "Here is my answer: {}", "Final answer:\n{}", "<answer>{}</answer>", "[{}]",
    '{{"response": {}}}', "SECRET\n{}\nSECRET", '[TOOL_CALLS][{{"name": "reply", "arguments": {}}}]',
])  # fmt: skip
PRIVATE = st.lists(
    st.sampled_from(
        ["SECRET", '"', "'", "{", "}", ",", ":", "\n", "\\", " ", '"text": "', "</think>", "vote Cy"]
    ),
    max_size=6,
).map(lambda parts: "SECRET" + "".join(parts))
WRITERS = st.sampled_from([
    json.dumps,
    repr,
    lambda fields: json.dumps(fields, indent=2).replace("\n}", ",\n}"),
    lambda fields: json.dumps(fields, indent=2).replace('",\n', '"\n'),
    lambda fields: "{" + ", ".join(f'"{key}": "{value}"' for key, value in fields.items()) + "}",
    lambda fields: "{" + ", ".join(f"{key}: {json.dumps(value)}" for key, value in fields.items()) + "}",
])  # fmt: skip


@st.composite
def wrapped(draw, answer, draft):
    """The answer among private fields, thinking, drafts and prose, in strict or loose JSON."""
    fields = answer | {"reasoning": draw(PRIVATE), "notebook": draw(PRIVATE)}
    reply = draw(FRAMES).format(draw(WRITERS)(dict(draw(st.permutations(list(fields.items()))))))
    for _ in range(draw(st.integers(0, 2))):
        extra = draw(THINKING | DRAFTS).format(json.dumps(draft))
        reply = f"{extra}\n{reply}" if draw(st.booleans()) else f"{reply}\n{extra}"
    return reply


@settings(max_examples=300, phases=[Phase.generate])
@given(wrapped({"move": "vote Di"}, {"move": "vote Cy"}))
def test_no_wrapping_changes_a_move(reply):
    assert read(reply, VOTE) in (Move("vote", (3,)), None)


@settings(max_examples=300, phases=[Phase.generate])
@given(wrapped({"move": "say", "text": "Bo is odd."}, {"move": "say", "text": "SECRET"}))
def test_no_wrapping_speaks_a_private_part(reply):
    assert read(reply, SPEECH) in (Move("say", text="Bo is odd."), None)
