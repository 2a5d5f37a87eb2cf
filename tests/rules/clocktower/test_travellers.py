"""Arrivals, departures and exile."""

import pytest

from mafiazoo.rules import HOST, Game, IllegalMove, SetupError
from support.clocktower import EIGHT, TEN, lynch, play
from support.shorthand import asked, choices, skip_until, verbs

FIVE = "Mut Wat War Cor Due"


def test_ct_10_the_role_is_public_the_side_secret_and_an_evil_one_learns_the_demon():
    scene = play(names=TEN)
    demon, advocate, herald, pilgrim = map(scene.seat, ("Dem", "Adv", "Her", "Pil"))
    for name in EIGHT.split():
        view = scene.view(name)
        assert (view.role_of(herald), view.role_of(pilgrim)) == ("herald", "pilgrim")
        assert view.side_of(herald) == view.side_of(pilgrim) == ""
    assert (scene.view("Pil").side, scene.view("Her").side) == ("evil", "good")
    assert [scene.view("Pil").role_of(seat) for seat in (demon, advocate)] == ["demon", ""]
    assert scene.view("Her").role_of(demon) == ""


@pytest.mark.parametrize(
    "travellers",
    [
        "pilgrim+evil@2-4",
        ["Pilgrim+evil@2-4"],
        [{"role": "pilgrim", "side": "evil", "arrives": 2, "leaves": 4}],
    ],
)
def test_ct_10_the_timetable(travellers):
    game = Game("clocktower", 1, travellers=travellers)
    present = {}
    for period in ("day 1", "night 2", "day 2", "night 4", "day 4"):
        skip_until(game, period)
        present[period] = 8 in game.waiting
        assert game.view(0).status[8] == ("alive" if present[period] else "absent")
    assert present == {"day 1": False, "night 2": False, "day 2": True, "night 4": True, "day 4": False}
    assert game.view(8).role_of(game.roles.index("demon")) == "demon"
    assert game.view(0).role_of(8) == "pilgrim"
    assert "A pilgrim arrives on day 2 and leaves on day 4." in game.rules.passages[-1].text


def test_ct_10_a_traveller_with_no_day_arrives_on_day_1():
    game = Game("clocktower", 1, travellers="herald")
    assert game.status[8] == "absent"
    assert skip_until(game, "day 1").status[8] == "alive"


@pytest.mark.parametrize(("said_in", "day"), [("night 1", 1), ("day 1", 2), ("night 2", 2)])
def test_ct_10_the_host_seats_a_traveller_at_the_next_dawn(said_in, day):
    game = skip_until(Game("clocktower", 1, travellers="none", reserved=2), said_in)
    before = game.view(0)
    game.submit(HOST, "seat 9 herald evil")
    assert game.view(0) == before
    assert skip_until(game, f"night {day}").status[8:] == ["absent", "absent"]
    assert skip_until(game, f"day {day}").status[8:] == ["absent", "alive"]
    assert (game.view(9).role, game.view(9).side) == ("herald", "evil")
    assert game.view(9).allies == (game.roles.index("demon"),)


def test_ct_10_the_host_releases_a_traveller_at_the_next_dawn_and_a_replay_agrees():
    game = skip_until(Game("clocktower", 1), "day 1")
    game.submit(HOST, "release 8")
    assert skip_until(game, "night 2").status[8] == "alive"
    assert skip_until(game, "day 2").status[8:] == ["absent", "alive"]
    for move in ("release 8", "seat 8 herald good"):
        with pytest.raises(IllegalMove, match="CT-10"):
            game.submit(HOST, move)
    replay = Game("clocktower", 1)
    for seat, move in game.history:
        replay.redo(seat, move)
    replay.pass_idle()
    assert replay.log == game.log


@pytest.mark.parametrize("move", ["release 0", "release 9", "seat 0 herald good", "seat 9 demon evil"])
def test_ct_10_the_host_moves_only_travellers(move):
    with pytest.raises(IllegalMove, match="CT-10"):
        Game("clocktower", 1).submit(HOST, move)


def test_ct_10_ct_25_sides_go_by_lot_unless_given():
    sides = set()
    for seed in range(30):
        game = Game("clocktower", seed, travellers="herald,pilgrim+good,pilgrim", reserved=1)
        game.submit(HOST, "seat 11 pilgrim by_lot")
        sides.add(tuple(skip_until(game, "day 1").sides[8:]))
    both = {"good", "evil"}
    assert [set(column) for column in zip(*sides, strict=True)] == [both, {"good"}, both, both]
    assert any(drawn[0] != drawn[2] for drawn in sides)


@pytest.mark.parametrize(
    ("travellers", "problem"),
    [
        ("demon", "not a Traveller"),
        ("demon@2", "only a Traveller"),
        ("harald", "did you mean 'herald'"),
        ("herald+mafia", "unknown side"),
        ("herald@0", "day 1 or later"),
        ("herald@2-2", "a later day"),
        ("herald@soon", "is not written"),
        ([{"role": "herald", "arives": 2}], "did you mean 'arrives'"),
        (["pilgrim"] * 6, "at most 5"),
        (3, "travellers"),
    ],
)
def test_ct_10_a_bad_timetable_is_refused(travellers, problem):
    with pytest.raises(SetupError, match=problem):
        Game("clocktower", travellers=travellers)


def test_ct_11_anyone_may_call_for_a_living_travellers_exile():
    scene = play("night 2 | Dem: kill Cor | day 2 | night 3 | Dem: kill Her | day 3", TEN)
    assert (
        choices(scene, "day 2", "Cor", "exile") == choices(scene, "day 2", "Pil", "exile") == {"Her", "Pil"}
    )
    assert choices(scene, "day 3", "Wat", "exile") == {"Pil"}
    assert "exile" not in verbs(play("day 1"), "day 1", "Wat")


def test_ct_11_once_a_day_for_each_and_it_uses_no_nomination():
    scene = play("day 1 | Dem: exile Pil, nominate Cor | day 2 | Dem: exile Pil", TEN)
    assert choices(scene, "day 1", "Adv", "exile") == {"Her"}
    assert asked(scene, "day 1", "defence") == ["Pil", "Cor"]


@pytest.mark.parametrize(("supporters", "exiled"), [("Wat War Cor Due", False), (FIVE, True)])
def test_ct_12_it_takes_half_of_all_players_living_and_dead(supporters, exiled):
    moves = "night 2 | Dem: kill Cor | night 3 | Dem: kill Ald | day 3 | Cor: exile Pil"
    scene = play(f"{moves} | {supporters}: support Pil", TEN)
    assert ("Pil" in scene.dead) == exiled
    assert f"{4 + exiled} players support the exile of Pil." in scene.told("Dem")


def test_ct_12_empty_seats_and_those_who_left_do_not_count():
    moves = "day 2 | Dem: exile Pil | Wat War Cor Due Mut: support Pil"
    assert "Pil" in play(moves, TEN, reserved=1, travellers="pilgrim@1-2").dead


def test_ct_12_support_does_not_spend_the_last_vote_or_need_it():
    scene = play(
        """
        night 2 | Dem: kill Cor
        day 2 | Adv: exile Pil | Cor: support Pil, vote Dem | Wat: nominate Dem
        day 3 | Adv: exile Pil | Cor: support Pil
        """,
        TEN,
    )
    assert scene.told("Dem").count("One player supports the exile of Pil.") == 2


def test_ct_13_ct_14_exile_kills_at_once_and_the_day_goes_on():
    scene = play(
        f"day 1 | Dem: exile Pil | Adv: exile Her | {FIVE}: support Pil, support Her"
        " | Wat: nominate Cor | Mut Wat War Pil: vote Cor | day 2 | Wat: nominate Dem | Pil: accuse Wat",
        TEN,
    )
    assert scene.dead == {"Pil", "Her", "Cor"}
    assert "Pil is exiled, and dies." in scene.told("Dem")
    assert "CT-13" in scene.rulings()
    assert not {"vote", "nominate"} & verbs(scene, "day 2", "Pil")


def test_ct_14_an_exile_leaves_whoever_is_due():
    moves = f"day 1 | {lynch('Cor')} | Dem: vote Cor | Ald: exile Pil | {FIVE}: support Pil"
    assert play(moves, TEN).dead == {"Pil", "Cor"}


def test_ct_15_no_shield_stops_an_exile():
    assert play(f"night 1 | Adv: shield Pil | day 1 | Dem: exile Pil | {FIVE}: support Pil", TEN).dead == {
        "Pil"
    }


def test_ct_15_no_vote_is_doubled_in_an_exile():
    scene = play("night 1 | Her: boost Wat | day 1 | Dem: exile Pil | Ald Wat War Cor: support Pil", TEN)
    assert scene.dead == set()


def test_ct_12_support_is_for_the_exile_before_the_table():
    scene = play("day 1 | Dem: exile Pil | Adv: exile Her", TEN)
    ballots = [it for _, name, it in scene.asked if (name, it.topic) == ("Wat", "exile")]
    assert [[str(move) for move in it.moves()] for it in ballots] == [
        ["support 9", "pass"],
        ["support 8", "pass"],
    ]
