"""Options at their limits, casts with a role twice, how long things last, and the host's log."""

import pytest

from mafiazoo.rules import Game, SetupError, describe_rules, load_rules
from mafiazoo.rules.core import NIGHT_MOVE, Ability, Role, aims, exits
from mafiazoo.rules.core.errors import MafiazooError
from mafiazoo.rules.godfather.attacks import LEFT
from support.godfather import ELEVEN, ROLES, oust, play
from support.scenes import Scene
from support.shorthand import asked, cast_of, choices, expand, host_log, lifetime, skip_until, verbs


def recast(moves, **roles):
    """The usual table with some players' roles changed."""
    return Scene("godfather", cast_of(ELEVEN, ROLES | roles), expand(moves), cards=())


@pytest.mark.parametrize(("players", "mafiosi"), [(15, 1), (16, 2)])
def test_gf_1_the_second_mafioso_comes_at_sixteen(players, mafiosi):
    assert load_rules("godfather", players=players).cast.count("mafioso") == mafiosi


def test_gf_1_options_reach_their_limits_and_no_further():
    load_rules("godfather", guesses=0, inquiries=20, handshake_rounds=1, threshold=1)
    assert load_rules("godfather", cards=None).options.cards == ()
    assert len(Game("godfather", 1, cast="godfather,citizen,citizen").living) == 3
    with pytest.raises(SetupError, match="inquiries"):
        load_rules("godfather", inquiries=21)


@pytest.mark.parametrize(
    ("options", "said", "unsaid"),
    [
        ({}, "Shoot X, twice in the game", "may talk before their move"),
        ({}, "threshold (half the living, rounded down)", "never in the game"),
        ({}, "A vest stops a shot of Leon's once.", "1 times"),
        ({}, "A vest stops a shot once; a save spares it.", "2 times"),
        ({}, "Shots do not harm him up to night 2", "0 times"),
        ({}, "whether each new slaughter was", "3 times"),
        ({"threshold": 4}, "threshold (4)", "rounded down"),
        ({"mafia_chat": True}, "may talk before their move", "never in the game"),
        ({"self_saves": 0}, "Yourself: never in the game", "0 times"),
        ({"leon_shots": 3}, "Shoot X, 3 times", "Shoot X, twice"),
        ({"godfather_vests": 0}, "has the sixth sense.", "a shot of Leon's"),
        ({"leon_vests": 0}, "shoots the town.", "a save spares it"),
        ({"immune_nights": 0}, "and takes it.", "Shots do not harm him"),
        ({"inquiry_names_source": False}, "twice in the game at most.", "each new slaughter"),
        ({"cards": "silence,handcuffs"}, "each once: silence, handcuffs.", "each once: face_off"),
    ],
)
def test_gf_1_the_rules_as_read_follow_the_options(options, said, unsaid):
    text = " ".join(describe_rules(load_rules("godfather", **options)).split())
    assert said in text
    assert unsaid not in text


def test_gf_3_every_seat_is_called_for_each_of_the_nights_decisions():
    game, calls = skip_until(Game("godfather", 1, mafia_chat=True), "night 1"), []
    while game.phase == "night":
        calls.append((game.topic.id, len(game.waiting)))
        for seat in game.waiting:
            game.skip(seat)
    assert calls == [("guess", 11), ("team_talk", 11), ("team_move", 11), ("night", 11)]


def test_gf_4_a_pass_spends_no_guess():
    assert play("night 1 | Sher: pass").mark("Sher", "guesses") == 2


@pytest.mark.parametrize(
    ("moves", "dead", "role"),
    [
        ("Cy Sher: guess Leon leon", {"Leon"}, "sherlock"),
        ("Cy: guess Sher sherlock | Sher: guess Leon leon", {"Sher"}, "sherlock"),
        ("Cy: guess Wat watson | Sher: guess Leon leon", {"Wat", "Leon"}, "leon"),
    ],
)
def test_gf_5_of_two_sherlocks_the_earlier_seat_guesses_first(moves, dead, role):
    scene = recast(f"night 1 | {moves}", Cy="sherlock")
    assert (scene.dead, scene.role("Sher")) == (dead, role)


def test_gf_5_he_knows_his_victims_role():
    scene = play("night 1 | Sher: guess Leon leon")
    assert scene.view("Sher").role_of(scene.seat("Leon")) == "leon"


def test_gf_8_a_refused_revival_names_the_rule():
    moves = "night 1 | God: sense Ann citizen | Leon: shoot Mat | night 2 | Con: revive Ann"
    with pytest.raises(MafiazooError, match=r"GF-16.*GF-8"):
        play(moves)
    with pytest.raises(MafiazooError, match=r"GF-16.* one of Mat\.$"):
        play("night 1 | Leon: shoot Mat | night 2 | Con: revive Ann")


def test_gf_9_the_team_move_cannot_be_passed_and_may_be_a_shot_at_anyone():
    scene = play("night 1")
    assert "pass" not in verbs(scene, "night 1", "God")
    assert choices(scene, "night 1", "God", "shoot") == set(ELEVEN.split())
    assert "God godfather" not in choices(scene, "night 1", "God", "sense")


def test_gf_11_each_saul_has_his_own_purchase():
    scene = recast(f"day 1 | {oust('Mat')} | night 1 | God: buy Wat | night 2 | God: buy Ann", Sher="saul")
    assert (scene.side("Ann"), scene.mark("Saul", "purchases"), scene.mark("Sher", "purchases")) == (
        "mafia", 0, 0,
    )  # fmt: skip


def test_gf_12_a_block_on_a_teammate_comes_before_the_team_move_and_any_other_after():
    for target, order in (("Saul", ["GF-12", "GF-9"]), ("Wat", ["GF-9", "GF-12"])):
        assert play(f"night 1 | God: shoot Ann | Mat: block {target}").rulings()[:2] == order


def test_gf_15_several_exposures_are_announced_in_the_order_of_their_targets():
    told = recast("night 1 | Kane: expose Saul | Cy: expose God", Cy="kane").told("Bo")
    assert told.index("exposed God") < told.index("exposed Saul")


def test_gf_15_a_miss_clears_only_of_being_mafia():
    finding = load_rules("godfather").finding["not_mafia"]
    assert [finding.fits("", side) for side in ("town", "sherlock", "mafia")] == [True, True, False]


def test_gf_18_without_rounds_of_talk_nobody_asks_for_a_challenge():
    scene = play("day 1", rounds=0)
    assert {it.topic for when, _, it in scene.asked if when == "day 1"} == {"inquiry", "first_vote"}


@pytest.mark.parametrize(("askers", "left"), [("Wat Leon Kane Con Bo", 2), ("Wat Leon Kane Con Bo Cy", 1)])
def test_gf_22_those_who_pass_do_not_count_toward_an_inquiry(askers, left):
    assert play(f"day 1 | {askers}: inquire | God Mat: pass").mark(None, "inquiries") == left


def test_gf_24_a_card_that_is_registered_twice_is_drawn_twice():
    moves = f"day 1 | {oust('Ann')} | day 2 | {oust('Mat')} | day 3 | {oust('Saul')}"
    assert play(moves, cards=["handcuffs"] * 2).told("Bo").count("draws the last-move card") == 2


@pytest.mark.parametrize(("talk", "tries", "speeches"), [(0, 3, 0), (2, 2, 9), (1, 1, 3)])
def test_gf_31_one_round_of_talk_comes_between_two_tries(talk, tries, speeches):
    scene = play("day 1", "God Ann Bo", rounds=talk, handshake_rounds=tries)
    assert len(asked(scene, "day 1", "handshake")) == 3 * tries
    assert len(asked(scene, "day 1", "speech")) == speeches


def test_gf_31_those_who_pass_shake_no_hands():
    assert play("day 1 | God: handshake Ann | Ann Bo: pass", "God Ann Bo").winners == []


CHALLENGED = "day 1 | Ann Bo: challenge | Mat: grant Ann"
ANN_OUT = f"day 1 | {oust('Ann')}"


@pytest.mark.parametrize(
    ("moves", "name", "mark", "lasts"),
    [
        ("day 1 | Ann: challenge", None, "challengers", ["day 1"]),
        (CHALLENGED, None, "challengers", ["day 1"]),
        (CHALLENGED, None, "granters", ["day 1"]),
        (f"{ANN_OUT} | Ann: silence Bo Cy", None, "silenced", ["day 1", "night 1", "day 2"]),
        (f"{ANN_OUT} | Ann: handcuffs Bo", None, "cuffed", ["day 1", "night 1"]),
    ],
)
def test_gf_18_gf_27_gf_29_how_long_a_days_marks_last(moves, name, mark, lasts):
    cards = [card for card in ("silence", "handcuffs") if card in moves]
    periods = "day 1, night 1, day 2, night 2"
    assert lifetime(lambda text: play(text, cards=cards), moves, periods, name, mark) == lasts


def test_gf_11_gf_12_how_long_a_nights_marks_last():
    periods = "night 1, day 2, night 2, day 3"
    assert (
        lifetime(play, "night 1 | Mat: block Bo", periods, "Mat", "last_blocked") == periods.split(", ")[:3]
    )
    assert lifetime(play, f"day 1 | {oust('Mat')}", periods, "God", "may_buy") == ["night 1", "night 2"]


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("night 1 | Sher: guess Ann leon", "Sher's guess fails: the guess is wrong."),
        ("night 1 | Sher: guess Ann citizen", "Ann is dead: slaughtered, by Sher."),
        ("night 1 | God: sense Ann leon", "God's sense fails: Ann does not hold that role."),
        ("night 1 | God: sense Wat watson | Wat: save Bo", "Wat's save fails: Wat is slaughtered."),
        ("night 1 | Mat: block Wat | Wat: save Bo", "Wat's save fails: Wat is blocked."),
        ("night 1 | God: shoot Ann | Wat: save Ann", "God's shoot fails: Ann is saved."),
        ("night 1 | God: shoot Ann", "Ann is dead: shot, by God."),
        ("night 1 | Leon: shoot Ann", "Leon is dead: backfire."),
        ("night 1 | Kane: expose Ann | God: shoot Ann", "Kane or Ann has died, so the use is kept."),
        (f"day 1 | {oust('Mat')} | night 1 | God: buy Ann", "Ann is bought."),
        (f"day 1 | {oust('Mat')} | night 1 | God: buy Wat", "God's buy fails: Wat is not a plain Citizen."),
        (f"day 1 | {oust('God')} | night 1 | Mat: buy Ann, block Saul", "Mat's buy fails: Saul is blocked."),
    ],
)
def test_the_hosts_log_explains_a_night(moves, line):
    assert line in "\n".join(host_log(play(moves)))


def _stab(table, intent):
    exits.doom(table, intent.target, LEFT, "X-1")


STAB = Ability(
    "stab", "X-1", "X dies.", when=(NIGHT_MOVE,), purpose="harm", effect=_stab, aims=(aims.ANOTHER,)
)
CUTTHROAT = Role("cutthroat", "mafia", "X-1", "Stabs.", (STAB,))


def test_gf_9_a_plug_in_member_moves_at_night_and_is_last_in_the_succession():
    scene = recast("night 1 | God: stab Ann", God=f"{__name__}:CUTTHROAT")
    assert (scene.dead, asked(scene, "night 1", "team_move")) == ({"Ann"}, ["Mat"])
