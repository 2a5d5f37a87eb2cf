import codecs
import contextlib
import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafiazoo.rules import MafiazooError
from mafiazoo.rules.referee import referee
from mafiazoo.rules.text.documents import DocumentError, load_document, parse_document
from support.cli import run
from support.polish import twin
from support.scenes import Scene, script

EXAMPLE = Path(__file__).parents[2] / "examples" / "night.yaml"
SCRIPT = """\
ruleset: finnish
options: {rounds: 1}
cast: {No: mafia, 007: angel, Mary Ann: sheriff, Дина: villager, Ed: villager}
script:
  night 1: {No: kill Ed, 007: save Дина, Mary Ann: check No}
  day 1:
    Mary Ann: [claim sheriff, nominate No 007, vote No]
"""
CAST = "Ann: mafia, Bo: angel, Cy: sheriff, Di: villager, Ed: villager"
AS_JSON = json.dumps(parse_document(SCRIPT).data, indent="\t")
AS_TOML = """
ruleset = "finnish"
options.rounds = 1
cast = {No = "mafia", 007 = "angel", "Mary Ann" = "sheriff", "Дина" = "villager", Ed = "villager"}
[script]
"night 1" = {No = "kill Ed", 007 = "save Дина", "Mary Ann" = "check No"}
"day 1"."Mary Ann" = ["claim sheriff", "nominate No 007", "vote No"]
"""
SAVED = {
    "plain.yaml": SCRIPT.encode(),
    "bom.yaml": SCRIPT.encode("utf-8-sig"),
    "utf16.yaml": SCRIPT.encode("utf-16"),
    "utf16be.yaml": codecs.BOM_UTF16_BE + SCRIPT.encode("utf-16-be"),
    "utf16-bare.yaml": SCRIPT.encode("utf-16-le"),
    "utf16be-bare.yaml": SCRIPT.encode("utf-16-be"),
    "crlf.yaml": SCRIPT.replace("\n", " \t\r\n").encode(),
    "case.yaml": SCRIPT.replace("ruleset: f", "Ruleset: F").replace("night 1", "Night1")
    .replace("mafia", "MAFIA").replace("kill Ed", "Kill  ED").replace("rounds", "Rounds").encode(),
    "tabs.json": AS_JSON.encode(),
    "script.toml": AS_TOML.encode("utf-8-sig"),
}  # fmt: skip


@pytest.mark.parametrize("name", SAVED)
def test_a_script_gives_one_result_however_it_was_saved(tmp_path, name):
    (tmp_path / name).write_bytes(SAVED[name])
    verdict = run("referee", tmp_path / name, "--json").json
    assert {name: player["status"] for name, player in verdict["players"].items()} == {
        "No": "dead", "007": "alive", "Mary Ann": "alive", "Дина": "alive", "Ed": "dead",
    }  # fmt: skip
    assert verdict["players"]["007"] == {"status": "alive", "role": "angel", "side": "town"}
    assert (verdict["winners"], verdict["unused"]) == (["town"], [])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("options:", "option:", "line 2: unknown key 'option'; did you mean 'options'"),
        ("finnish", "finish", "line 1: unknown ruleset 'finish'; did you mean 'finnish'"),
        ("rounds", "round", "line 2: unknown option 'round'; did you mean 'rounds'"),
        ("rounds", "seed", "line 2: unknown option 'seed'"),
        ("rounds: 1", "rounds: -1", "line 2: option rounds cannot be '-1'"),
        ("Ed: villager", "\n  Ed: vilager", "line 4: unknown role 'vilager'; did you mean 'villager'"),
        ("Ed: villager", "no: villager", "line 3: the key 'no' is given twice"),
        ("day 1", "night 1", "line 6: the key 'night 1' is given twice"),
        ("day 1", "night1", "a period is listed twice"),
        ("day 1", "noon 1", "line 6: unknown period 'noon 1'"),
        ("day 1", "day 0", "line 6: unknown period 'day 0'"),
        ("day 1", "day 11", "up to day 10"),
        ("    Mary Ann", "    Mary Anne", "line 7: unknown player 'Mary Anne'; did you mean 'Mary Ann'"),
        ("vote No", "vot No", "line 7: day 1, Mary Ann: unknown move 'vot'; did you mean 'vote'"),
        ("save Дина", "save 007", "line 5: night 1, 007: `save 007` breaks FI-4"),
        ("  day 1", "\tday 1", "line 6: .*indent with spaces"),
        ("ruleset: finnish\n", "", "ruleset is missing"),
        ("script:", "---\nscript:", "more than one document"),
    ],
)
def test_a_mistake_is_shown_with_its_line(old, new, message):
    with pytest.raises(DocumentError, match=f"game.yaml.*{message}"):
        referee(parse_document(SCRIPT.replace(old, new), "game.yaml"))


BOMB = "a0: &a0 [x, x, x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}, *a{n}]\n" for n in range(30)
)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"- a list", "expected a mapping"),
        (b"a: " + b"[" * 5000, "nested more than 20"),
        (BOMB.encode(), "more than 50,000 values"),
        (b"a: &a [*a]", "no value is called"),
        (b"#" * 1_000_001, "larger than the limit"),
        ("a: b\nÄ: c".encode("cp1252"), "line 2: the text is not UTF-8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits(tmp_path, content, message):
    (tmp_path / "game.yaml").write_bytes(content)
    result = run("referee", tmp_path / "game.yaml")
    assert (result.code, result.out) == (2, "")
    assert message in result.err


def test_anchors_and_merges_work():
    assert parse_document("a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}").data["d"] == {"b": "1", "c": "3"}


@given(st.integers(0, len(SCRIPT)), st.integers(0, 12), st.text(":-[]{},&*!|>'\"#\n\t aB1\\", max_size=5))
def test_a_damaged_script_is_refereed_or_refused(start, length, patch):
    with contextlib.suppress(MafiazooError):
        assert referee(parse_document(SCRIPT[:start] + patch + SCRIPT[start + length :])).players


def test_play_runs_to_the_end_of_the_last_period_listed():
    scene = Scene("finnish", CAST, "night 2: {Ann: kill Di}")
    assert scene.dead == {"Di"}
    assert scene.told("Ed").endswith("Di was killed in the night.")


def test_a_list_is_unordered_and_two_acts_share_a_speech():
    moves = "day 1: {Cy: [pass, vote Ann, report Ann mafia, nominate Ann Ed, claim sheriff]}"
    scene = Scene("finnish", CAST, moves, rounds=1)
    assert scene.winners == ["town"]
    assert "Cy says (reports Ann as mafia; claims the role sheriff)" in scene.told("Ed")


def test_speech_needs_no_quotes():
    assert 'Cy says: "hello there"' in Scene("finnish", CAST, "day 1:\n  Cy:\n  - say: hello there").told(
        "Ed"
    )


def test_a_move_whose_verb_never_came_up_is_a_warning(tmp_path):
    (tmp_path / "game.yaml").write_text(SCRIPT.replace("No: kill Ed", "Ed: kill No"), "utf-8")
    result = run("referee", tmp_path / "game.yaml", "--json")
    assert result.json["unused"] == ["night 1, Ed: kill No"]
    assert "warning" in result.err


def test_the_example_is_explained_rule_by_rule():
    assert not referee(load_document(EXAMPLE)).unused
    assert "[FI-4] Di is saved by Bo." in run("referee", EXAMPLE).out


def test_a_move_that_was_legal_once_is_at_worst_unused():
    cast = "God: godfather, Ann: citizen, Bo: citizen, Cy: citizen, Di: citizen"
    scene = Scene("godfather", cast, "day 1: {Bo: [vote Ann, vote Ann]}", unused=True, players=5)
    assert (scene.dead, scene.unused) == (set(), ["day 1, Bo: vote Ann"])


PARIS = (
    "Frollo: frollo+citizen, Tristan: tristan+citizen, Ca: paquette+citizen, Gun: djali+mafia,"
    " Di: louis+citizen"
)


def test_nd_17_a_move_under_an_order_is_made_though_the_script_leaves_it_out():
    moves = "day 1: {Frollo: order_use Tristan Ca}\nnight 1: {Gun: shoot Ca Gun}"
    verdict = referee(script("notre-dame", PARIS, moves))
    assert [name for name, player in verdict.players.items() if player["status"] == "dead"] == ["Gun"]
    assert verdict.forced == ["night 1, Tristan: guard Ca"]
    assert not referee(script("notre-dame", PARIS, moves[:-1] + ", Tristan: guard Ca}")).forced
    with pytest.raises(DocumentError, match="ND-17"):
        referee(script("notre-dame", PARIS, moves[:-1] + ", Tristan: guard Di}"))


def test_nd_16_an_ordered_vote_is_cast_and_the_other_votes_are_only_missed():
    verdict = referee(script("notre-dame", PARIS, "night 1: {Frollo: order_vote Ca Di}\nnight 2:"))
    assert (verdict.forced, verdict.players["Di"]["status"]) == (["day 2, Ca: vote Di"], "jailed")
    assert verdict.skipped[-1] == "day 2, Frollo, Tristan, Gun and Di: vote (ND-2)"


def test_nd_17_an_order_that_cannot_be_obeyed_forces_nothing():
    assert not referee(script("notre-dame", PARIS, "day 1: {Frollo: order_use Di Di}\nnight 1:")).forced


@pytest.mark.parametrize(
    ("periods", "forced"),
    [
        (
            ["n1: Recruiter recruit Drunkard", "d2: Recruiter order drunkard Ann", "n2:"],
            r"night 2, Drunkard: drink Ann",
        ),
        (
            ["n1: Recruiter recruit Imp", "d2: Recruiter order imp Ann", "n2:"],
            r"night 2, Imp: swap\w* .*Ann.*, chosen by lot",
        ),
        (["n1: Boss shoot Doctor", "d2: Doctor order healer Doctor", "n2:"], r"night 2, Healer: heal Doctor"),
        (["n1: Recruiter recruit Ann, Ann refuse", "n2: Recruiter recruit Ann"], r"night 2, Ann: accept"),
        (["d1: Ann story, Ann order doctor Bo", "n1:"], r""),
    ],
)
def test_pl_55_a_compulsory_order_is_carried_out_and_a_paid_one_is_not(periods, forced):
    assert re.fullmatch(forced, "\n".join(referee(twin(*periods, also="Doctor Healer")).forced))


def test_a_compulsory_move_that_is_skipped_is_a_warning_and_an_optional_one_is_not(tmp_path):
    verdict = referee(script("finnish", CAST, "night 1: {Ann: kill Di}"))
    assert verdict.skipped == ["night 1, Bo: save (FI-4)", "night 1, Cy: check (FI-5)"]
    assert referee(twin("n1:", also="Thug Doctor")).skipped == ["night 1, Thug: shoot (PL-40)"]
    (tmp_path / "script.yaml").write_text(SCRIPT, "utf-8")
    result = run("referee", tmp_path / "script.yaml", "--json")
    assert "warning: compulsory, but skipped: day 1, No, 007 and Дина: nominate (FI-11)" in result.err
    assert result.json["skipped"] and not result.json["forced"]
    assert not run("referee", EXAMPLE).err
