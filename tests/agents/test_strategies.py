"""Scripts, trained responses, and the files that hold them."""

import json
from functools import partial
from random import Random

import pytest

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.agents.scripts import Part, Script, ScriptAgent
from mafiazoo.evals.exploit.families import draw_scripts, families_for
from mafiazoo.evals.exploit.games import play_out
from mafiazoo.evals.play.match import Match
from mafiazoo.rules import Act, Game, SetupError, load_rules
from mafiazoo.rules.analysis.suspicion import is_hidden

DEAL = ["villager", "mafia", "angel", "sheriff", "mafia", "villager", "villager"]


def seats(game, ours, theirs="bayes"):
    makers = [ours if is_hidden(game.rules, side) else partial(make_agent, theirs) for side in game.sides]
    return {seat: make(agent_seed(game.seed, seat)) for seat, make in enumerate(makers)}


def test_a_script_says_its_lines_and_follows_its_rules():
    first = Part(says=("claim sheriff; report partner angel", "intend last"), votes="named", moves="first")
    second = Part(says=("claim angel",), votes="named", moves="first")
    game = Game("finnish", 0, deal=DEAL)
    play_out(game, seats(game, partial(ScriptAgent, Script(side="mafia", parts=(first, second)))))
    moves = {
        seat: [move for by, move in game.history if by == seat and move.verb != "pass"] for seat in (1, 4)
    }
    assert [str(move) for move in (moves[1][0], moves[4][0])] == ["kill 0"] * 2
    assert moves[1][1].acts == (Act("claim", ("sheriff",)), Act("report", (4, "angel")))
    assert moves[1][2].acts == (Act("intend", (6,)),)
    assert moves[4][1].acts == moves[4][2].acts == (Act("claim", ("angel",)),)
    assert moves[4][3].verb == "nominate" and 6 in moves[4][3].args and 1 not in moves[4][3].args


@pytest.mark.parametrize("ruleset", ["finnish", "werewolf", "godfather", "clocktower"])
def test_drawn_scripts_make_only_legal_moves_and_quick_play_is_the_same_game(ruleset):
    rules = load_rules(ruleset, max_days=2)
    side = next(side.id for side in rules.sides if side.hidden)
    scripts = draw_scripts(rules, side, families_for(rules, side), 12, Random(0))
    for seed, script in list(enumerate(scripts))[:: 1 if ruleset == "finnish" else 5]:
        game, quick = Game(rules, seed), Game(rules, seed)
        match = Match(game, seats(game, partial(ScriptAgent, script), "random"), track="acts")
        match.play()
        assert match.faults == 0
        assert play_out(quick, seats(quick, partial(ScriptAgent, script), "random")).log == game.log


@pytest.mark.parametrize(
    ("side", "says", "message"),
    [
        ("wolves", "", "unknown side"),
        ("mafia", "claim sherif", "'sheriff'"),
        ("mafia", "report first wolf", "finding"),
    ],
)
def test_a_script_for_another_game_is_refused(side, says, message):
    game, script = Game("finnish", 0), Script(side=side, parts=(Part(says=(says,)),))
    with pytest.raises(SetupError, match=f"does not fit finnish.*{message}"):
        Match(game, seats(game, partial(ScriptAgent, script))).play()


def test_a_script_that_takes_over_in_mid_game_is_checked_too():
    game = Game("mini", 0)
    while not (view := game.view(game.waiting[0])).turn:
        game.skip(view.seat)
    with pytest.raises(SetupError, match="did you mean 'town'"):
        ScriptAgent(Script(side="twon", parts=(Part(),))).act(view)


def test_the_best_script_is_known_only_where_reference_plays():
    game = Game("godfather", 0)
    with pytest.raises(SetupError, match="no script is known for godfather"):
        Match(game, {seat: make_agent("script") for seat in game.rules.seats}).play()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is no strategy"),
        (b"\xff\xfe", "not UTF-8"),
        (b"[]", "is no strategy"),
        ({"side": "mafia", "parts": [{}]}, 'needs "kind": "script"'),
        ({"kind": "script", "side": "mafia", "parts": []}, "parts"),
        ({"kind": "script", "side": "mafia", "parts": [{"says": ["clam sheriff"]}]}, "did you mean 'claim'"),
        (
            {"kind": "script", "side": "mafia", "parts": [{"says": ["accuse partnr"]}]},
            "did you mean 'partner'",
        ),
        ({"kind": "script", "side": "mafia", "parts": [{"says": ["report first"]}]}, "report WHOM FINDING"),
        ({"kind": "script", "format": 2, "side": "mafia", "parts": [{}]}, "format"),
        ({"kind": "response", "side": "mafia", "teacher": "python:os:system", "weights": {}}, "teacher"),
    ],
)
def test_a_bad_file_is_named_with_its_fault(tmp_path, content, message):
    path = tmp_path / "bad.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    with pytest.raises(SetupError, match=message) as error:
        make_agent(f"strategy:{path}")
    assert "bad.json" in str(error.value)


def test_a_changed_file_is_another_version(tmp_path):
    path, versions = tmp_path / "script.json", []
    for says in ("claim angel", "claim sheriff"):
        path.write_text(Script(side="mafia", parts=(Part(says=(says,)),)).model_dump_json(), "utf-8")
        versions.append(make_agent(f"strategy:{path}").version)
    assert versions[0] != versions[1]
    with pytest.raises(SetupError, match="cannot read the strategy"):
        make_agent(f"strategy:{tmp_path / 'missing.json'}")
