import json

import pytest

from mafiazoo.evals.records import Header
from mafiazoo.rules import Game, Move, MoveError, SetupError, load_rules, read_move
from support.cli import run

RULES = load_rules("finnish", players=5)
OTHERS = ["Ann", "Bo", "Cy", "Di"]
PLAYERS = [f"Player {number}" for number in range(1, 6)]


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O’Neil", "O'Neil"), ("O'Neil", "o‘neil"), ("O'Neil", "O´Neil"), ("Oʼneil", "O`Neil"),
        ("Jean–Luc", "Jean-Luc"), ("José", "Jose"), ("Işık", "ISIK"), ("Ed", "Ｅｄ"),
        ("علی", "علي"), ("كاوه", "کاوه"), ("محمد", "مُحَمَّد"), ("سارا", "ســارا"), ("آرش", "ارش"),
        ("علی\u200cرضا", "علیرضا"), ("علی\u200cرضا", "علی رضا"), ("علی رضا", "علی\u200cرضا"),
        ("بازیکن ۵", "بازیکن 5"), ("Ed", "۴"), ("Ed", "٤"), ("Ed", "#४"),
        ("Ed", "\u200fEd\u200e"), ("Ed", "\u2068Ed\u2069 \u200f"), ("\u202aEd\u202c", "Ed"),
        ("Ed", "E\u00add"),
    ],
)  # fmt: skip
def test_a_name_is_found_however_it_was_typed(name, typed):
    names = Game(RULES, names=[*OTHERS, name]).names
    assert read_move(f"\u200f kill\u200f {typed}", RULES, names, "either") == Move("kill", (4,))


def test_the_exact_spelling_comes_first_and_a_near_one_must_fit_one_player():
    names = ["Säde", "Sade", "Zoë", "Zoé", "Ed"]
    assert [read_move(f"kill {name}", RULES, names).args for name in names[:2]] == [(0,), (1,)]
    with pytest.raises(MoveError, match="unknown player"):
        read_move("kill Zoe", RULES, names)


def test_other_keyboards_punctuation_is_read_and_the_text_is_left_alone():
    assert read_move("nominate Ann، Bo", RULES, OTHERS) == Move("nominate", (0, 1))
    assert read_move("note Bo：你好，\u200f：", RULES, OTHERS) == Move("note", (1,), (), "你好，\u200f：")


@pytest.mark.parametrize(
    ("names", "typed", "numbers", "seat"),
    [
        ("12345", "#3", "either", 2), ("12345", "#3", "seats", 2), ("12345", "۳", "either", 2),
        ("12345", "#5", "either", 4), ("12345", "0", "either", None), ("12345", "player_3", "either", 3),
        (PLAYERS, "3", "either", None), (PLAYERS, "#3", "seats", None), (PLAYERS, "3", "seats", 3),
        (PLAYERS, "3", "names", 2), (PLAYERS, "player_3", "names", 2), (PLAYERS, "0", "names", None),
        ("ABCDE", "3", "either", 3), ("ABCDE", "3", "names", None), (["R2", *OTHERS], "2", "names", None),
        (["P0", "P1", "P2", "P3", "P4"], "3", "either", 3),
    ],
)  # fmt: skip
def test_a_number_never_means_another_player_than_its_writer_did(names, typed, numbers, seat):
    if seat is None:
        with pytest.raises(MoveError):
            read_move(f"kill {typed}", RULES, list(names), numbers)
    else:
        assert read_move(f"kill {typed}", RULES, list(names), numbers).args == (seat,)


@pytest.mark.parametrize(
    "pair",
    [
        *(("Ed", mark) for mark in ("\u200b", "\u3164", "\u2800\u200d", "\ufe0f", "\u0301", "\U000e0041")),
        ("Ed", "Ed\ufffc"),
        ("Ed", "\u202edE"), ("Ed", "Ed\u200b"), ("Ed", "Еd"), ("Bill", "BiII"), ("POM", "РОМ"),
        ("O'Neil", "O’Neil"), ("علی", "علي"), ("7", "۷"), ("Zoë", "Zоë"),
    ],
    ids=ascii,
)  # fmt: skip
def test_unseen_and_lookalike_names_are_refused_but_a_record_that_has_them_opens(pair):
    names = [*pair, "Cy", "Di", "Fay"]
    with pytest.raises(SetupError, match=r"can be seen|direction|looks the same"):
        Game(RULES, names=names)
    game = Header.of(Game(RULES, 1), ["human"] * 5).model_copy(update={"names": names}).new_game()
    assert [game.parse(f"kill {name}").args for name in pair] == [(0,), (1,)]


def test_names_that_only_resemble_each_other_are_taken():
    names = ("I", "L", "1", "Аня", "Anya", "Marne", "Mame", "🐺", "李")
    assert Game("finnish", names=names, players=9).names == names
    assert "Bo" not in Game(RULES, names=["Вo"]).names


def test_the_referee_reads_a_script_typed_on_another_keyboard(tmp_path):
    cast = {"O’Neil": "mafia", "علی": "sheriff", "Cy": "angel\u200f", "Di": "villager", "Ed": "villager"}
    night = {"O'Neil": "kill علي\u200f", "\u200fعلي": "check O'Neil", "Cy": "save ۳"}
    script = {"ruleset": "finnish", "cast": cast, "script": {"night ۱": night}}
    script |= {"ruleset": "finnish\u200f", "seed": "۱۲", "options": {"rounds\u200e": "۲"}}
    (tmp_path / "night.json").write_text(json.dumps(script), "utf-8")
    verdict = run("referee", tmp_path / "night.json", "--json").json
    assert [name for name, player in verdict["players"].items() if player["status"] == "dead"] == ["علی"]
    assert not verdict["unused"]
