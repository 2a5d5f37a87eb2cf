"""Options at their limits, unusual casts, how long things last, and the host's log."""

from functools import partial

import pytest

from mafiazoo.rules import HOST, Game, IllegalMove, SetupError, load_rules
from mafiazoo.rules.clocktower.players import DIED_AT_NIGHT
from mafiazoo.rules.core import NIGHT_MOVE, Ability, Role, aims, exits
from mafiazoo.rules.core.errors import MafiazooError
from support.clocktower import EIGHT, ROLES, TEN, lynch, play
from support.scenes import Scene
from support.shorthand import asked, cast_of, choices, expand, host_log, lifetime, skip_until

FIVE = ["demon", "mutant", "watchman", "warden", "coroner"]


def recast(moves, **roles):
    """The usual table with some players' roles changed."""
    return Scene("clocktower", cast_of(EIGHT, ROLES | roles), expand(moves))


def _stab(table, intent):
    exits.doom(table, intent.target, DIED_AT_NIGHT, "X-1")


STAB = Ability(
    "stab", "X-1", "X dies.", when=(NIGHT_MOVE,), purpose="harm", effect=_stab, aims=(aims.ANOTHER,)
)
CUTTHROAT = Role("cutthroat", "evil", "X-1", "Stabs.", (STAB,))
DRIFTER = Role("drifter", "", "X-2", "Has no side, and is no Traveller.")


def test_ct_1_a_move_that_was_chosen_dies_with_its_maker():
    scene = recast("night 2 | Dem: kill Adv | Adv: kill Cor", Adv="demon")
    assert (scene.dead, scene.rulings()[-1]) == ({"Adv"}, "CT-1")


def test_ct_1_ct_2_a_plug_in_role_wakes_after_the_demon_and_its_victim_is_named_at_dawn():
    cutthroat = partial(recast, Adv=f"{__name__}:CUTTHROAT")
    assert (
        cutthroat("night 1 | Adv: stab Cor").told("Wat").endswith("Night 1 begins.\nCor died in the night.")
    )
    assert asked(cutthroat("night 2 | Dem: kill Adv"), "night 2", "night") == ["Dem", "War", "Wat"]


def test_ct_3_a_pass_is_no_vote_and_no_support():
    moves = (
        "night 2 | Dem: kill Cor | day 2 | Dem: nominate Wat, exile Pil | Cor: pass, pass, pass, pass, pass"
    )
    scene = play(moves, TEN, rounds=0, unused=True)
    assert "There are no votes to execute Wat." in scene.told("Dem")
    assert "Nobody supports the exile of Pil." in scene.told("Dem")
    assert not scene.mark(None, "last_vote_spent")


def test_ct_5_a_spoken_pass_does_not_keep_nominations_open():
    assert asked(play("day 1 | Dem: pass", rounds=0), "day 1", "turn") == EIGHT.split()


def test_ct_6_two_counts_below_the_threshold_are_no_tie():
    scene = play("day 1 | Dem: nominate Cor, vote Cor | Adv: nominate Wat, vote Wat")
    assert "tied" not in scene.told("Dem")


def test_ct_6_a_lower_count_leaves_whoever_is_due():
    scene = play(f"day 1 | {lynch('Cor')} | Ald: vote Cor, nominate Due | Mut Wat War Due: vote Due")
    assert scene.dead == {"Cor"}


def test_ct_10_the_host_cannot_give_away_a_seat_that_the_timetable_keeps():
    game = Game("clocktower", 1, reserved=1)
    with pytest.raises(IllegalMove, match="reserved seat"):
        game.submit(HOST, "seat 9 herald good")
    game.submit(HOST, "seat 10 herald good")
    assert skip_until(game, "day 2").roles[8:] == ["herald", "pilgrim", "herald"]
    assert "seat is kept for a Traveller who arrives on day 2." in str(game.view(0))


def test_ct_10_a_dead_traveller_can_be_released():
    game = play("night 2 | Dem: kill Pil", TEN).game
    game.submit(HOST, "release 9")
    assert game.get(9, game.rules.mark["departure"]) == 2


def test_ct_10_the_rules_give_the_timetable():
    assert (
        load_rules("clocktower")
        .passages[-1]
        .text.endswith("no ability. A herald arrives on day 1. A pilgrim arrives on day 2.")
    )
    rules = load_rules("clocktower", travellers=[{"role": "herald", "leaves": 2}])
    assert rules.options.travellers == ("herald@1-2",)


def test_ct_11_nominating_a_traveller_is_refused_by_name():
    with pytest.raises(MafiazooError, match=r"CT-4.*CT-11"):
        play("day 1 | Wat: nominate Pil", TEN)
    with pytest.raises(MafiazooError, match=r"CT-4.*Ald\.$"):
        play("day 1 | Dem Adv: nominate Wat")


def test_ct_17_the_host_is_not_asked_about_another_players_free_text():
    game = skip_until(Game("clocktower", 1, deal=FIVE, manual_host=True), "day 1", "speech", 2)
    game.submit(2, "say: I am the Mutant")
    assert game.view(HOST).decision.idle


@pytest.mark.parametrize(
    "options",
    [
        {"travellers": ["pilgrim"] * 5},
        {"travellers": "none", "reserved": 5},
        {"reserved": 0, "rounds": 20},
        {"cast": FIVE + ["townsfolk"] * 10},
        {"cast": ["demon", *["henchman"] * 3, "townsfolk"]},
    ],
)
def test_ct_18_tables_at_the_limits_are_dealt(options):
    assert Game("clocktower", 1, **options).roles.count("demon") == 1


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"reserved": -1}, "option reserved"),
        ({"reserved": 6, "travellers": "none"}, "option reserved"),
        ({"rounds": -1}, "option rounds"),
        ({"rounds": 21}, "option rounds"),
        ({"madness_rate": -0.1}, "option madness_rate"),
        ({"travellers": ["pilgrim"] * 6}, "at most 5 Travellers"),
        ({"cast": [*FIVE, f"{__name__}:DRIFTER"]}, "without a side"),
        ({"cast": [*FIVE[:4], "herald"], "reserved": 1}, "5 to 15"),
    ],
)
def test_ct_18_tables_beyond_them_are_refused(options, problem):
    with pytest.raises(SetupError, match=problem):
        Game("clocktower", **options)


def test_ct_18_only_a_table_with_reserved_seats_has_that_word():
    assert ["reserved" in load_rules("clocktower", reserved=n).role for n in (0, 1)] == [False, True]


def test_ct_23_a_duel_is_with_another_living_player():
    scene = play("night 2 | Dem: kill Cor | day 2")
    assert choices(scene, "day 2", "Due", "duel") == set(EIGHT.split()) - {"Due", "Cor"}


def test_ct_25_ct_26_a_boost_and_a_whisper_reach_the_dead_but_no_empty_seat():
    scene = play("night 2 | Dem: kill Cor | night 3", TEN, reserved=1)
    assert choices(scene, "night 3", "Her", "boost") == set(TEN.split())
    assert len(asked(scene, "day 2", "whispers")) == 10


PERIODS = "night 1, day 1, night 2, day 2"
EXECUTION = f"day 1 | {lynch('Cor')} | Dem: vote Cor | Ald: exile Pil"


@pytest.mark.parametrize(
    ("moves", "name", "mark", "lasts"),
    [
        ("night 1 | War: guard Cor", "War", "guarding", 1),
        ("night 1 | Her: boost Cor", "Her", "boosting", 2),
        ("night 1 | Adv: shield Cor", "Adv", "shielding", 3),
    ],
)
def test_ct_16_ct_20_ct_25_how_long_a_nights_choice_lasts(moves, name, mark, lasts):
    assert lifetime(partial(play, names=TEN), moves, PERIODS, name, mark) == PERIODS.split(", ")[:lasts]


@pytest.mark.parametrize("mark", ["nominators", "nominees", "best_count", "due", "exile_calls", "corpse"])
def test_ct_4_ct_22_a_days_lists_are_gone_by_night_and_the_corpse_by_morning(mark):
    lasts = lifetime(partial(play, names=TEN), EXECUTION, "day 1, night 2, day 2", None, mark)
    assert lasts == (["day 1", "night 2"] if mark == "corpse" else ["day 1"])


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("night 2 | Dem: kill Cor", "Cor is dead: died_at_night, by Dem."),
        ("night 2 | Dem: kill Cor | War: guard Cor", "Dem's kill fails: Cor is guarded."),
        ("day 1 | Due: duel Dem", "Dem is dead: died, by Due."),
        ("day 1 | Due: duel Adv", "Due's duel fails: it takes the Duellist against the Demon."),
        (f"night 1 | Adv: shield Cor | day 1 | {lynch('Cor')}", "Cor is shielded by Adv."),
        (f"day 1 | {lynch('Adv')} | night 2", "Cor examines Adv."),
    ],
)
def test_the_hosts_log_explains_a_death_or_a_failure(moves, line):
    assert line.replace("_", " ") in "\n".join(host_log(play(moves))).replace("_", " ")
