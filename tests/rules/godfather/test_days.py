"""The setup, the day, and the end of the game."""

from collections import Counter

import pytest

from mafiazoo.rules import Game, IllegalMove, SetupError, describe_rules
from support.godfather import ELEVEN, ROLES, oust, play
from support.shorthand import asked, choices, skip_until, verbs

SEATS = ELEVEN.split()
SIX = "Wat Leon Kane Con Bo Cy"


def test_gf_1_the_default_table():
    game = Game("godfather", 1)
    assert Counter(game.roles) == Counter(ROLES[name] for name in SEATS)
    assert game.rules.options.cards == (
        "face_off",
        "identity_reveal",
        "silence",
        "beautiful_mind",
        "handcuffs",
    )


@pytest.mark.parametrize(("players", "mafiosi", "citizens"), [(9, 0, 1), (12, 0, 4), (13, 1, 4), (18, 2, 8)])
def test_gf_1_other_sizes(players, mafiosi, citizens):
    dealt = Counter(Game("godfather", 1, players=players).roles)
    assert (dealt["mafioso"], dealt["citizen"], dealt.total()) == (mafiosi, citizens, players)


def test_gf_1_nothing_is_added_and_an_absent_role_is_never_called():
    cast = ["citizen", "citizen", "godfather", "watson"]
    game = Game("godfather", 1, cast=cast, cards="none")
    assert (sorted(game.roles), game.rules.options.cards) == (cast, ())
    assert skip_until(game, "night 1").topic.id == "team_move"
    assert skip_until(Game("godfather", 1), "night 1").topic.id == "guess"
    assert "Last-move cards" not in describe_rules(game.rules)


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"cast": "citizen,watson,sherlock"}, "no Mafia"),
        ({"cast": "godfather,saul,citizen,sherlock"}, "2 Mafia among 4"),
        ({"cards": "joker"}, "cards"),
        ({"players": 8}, "players"),
        ({"players": 19}, "players"),
        ({"threshold": 0}, "threshold"),
        ({"guesses": -1}, "guesses"),
        ({"handshake_rounds": 0}, "handshake_rounds"),
    ],
)
def test_gf_1_impossible_tables_are_refused(options, problem):
    with pytest.raises(SetupError, match=problem):
        Game("godfather", **options)


@pytest.mark.parametrize(
    ("option", "name", "mark"),
    [
        ("guesses", "Sher", "guesses"),
        ("immune_nights", "Sher", "immune_until"),
        ("godfather_vests", "God", "vests"),
        ("purchases", "Saul", "purchases"),
        ("self_saves", "Wat", "self_saves"),
        ("leon_shots", "Leon", "shots"),
        ("leon_vests", "Leon", "vests"),
        ("exposures", "Kane", "exposures"),
        ("revivals", "Con", "revivals"),
        ("inquiries", None, "inquiries"),
    ],
)
def test_gf_1_the_numbers_are_options(option, name, mark):
    scene = play(**{option: 7})
    assert scene.mark(name, mark) == 7
    assert any(said in describe_rules(scene.game.rules) for said in ("7 times", "night 7"))


def test_gf_2_day_0_has_only_short_speeches():
    scene = play("day 0 | Ann: claim citizen")
    assert [(name, decision.topic) for _, name, decision in scene.asked] == [
        (n, "introduction") for n in SEATS
    ]
    assert scene.view("God").allies == ()
    with pytest.raises(IllegalMove, match="GF-2"):
        Game("godfather", 1).submit(0, "say:" + " word" * 41)


def test_gf_2_on_night_0_sherlock_wakes_alone_and_the_mafia_meet_and_plan():
    scene = play("night 0 | God: confer: lie low | day 1")
    assert [(name, it.topic) for when, name, it in scene.asked if when == "night 0"] == [
        (name, "team_talk") for name in ("God", "Mat", "Saul")
    ]
    assert [name for name in SEATS if "lie low" in scene.told(name)] == ["God", "Mat", "Saul"]
    assert [name for name in SEATS if "wakes alone" in scene.told(name)] == ["Sher"]
    assert (scene.view("Saul").allies, scene.view("Sher").allies) == ((0, 1), ())


@pytest.mark.parametrize(("chat", "talkers"), [(False, []), (True, ["God", "Mat", "Saul"])])
def test_gf_2_later_plans_are_an_option(chat, talkers):
    assert asked(play("night 1", mafia_chat=chat), "night 1", "team_talk") == talkers


@pytest.mark.parametrize("rounds", [1, 2])
def test_gf_18_the_course_of_a_day(rounds):
    scene = play("day 1", rounds=rounds)
    topics = [decision.topic for when, _, decision in scene.asked if when == "day 1"]
    assert topics[::11] == ["inquiry", "challenges", *["speech"] * rounds, "first_vote"]
    assert asked(scene, "day 1", "speech") == [*SEATS[1:], "God"] * rounds


def test_gf_18_a_speaker_grants_a_short_turn_and_still_speaks():
    scene = play("day 1 | Ann: challenge, accuse God | Mat: grant Ann, defend God")
    assert [line for line in scene.told("Bo").splitlines() if "Ann" in line or "Mat" in line] == [
        "Ann asks for a challenge.",
        "Mat grants Ann a challenge.",
        "Ann says (accuses God).",
        "Mat says (defends God).",
    ]
    assert asked(scene, "day 1", "extra_turn") == ["Ann"]
    assert scene.game.rules.topic["extra_turn"].words == 40


def test_gf_18_each_gives_and_gets_at_most_one_a_day():
    moves = "Ann Bo Mat: challenge | Mat: grant Ann"
    scene = play(f"day 1 | {moves}, grant Bo | day 2 | {moves} | day 3", rounds=2, unused=True)
    assert scene.unused == ["day 1, Mat: grant Bo"]
    assert choices(scene, "day 1", "Mat", "grant") == {"Ann", "Bo"}
    assert choices(scene, "day 1", "Saul", "grant") == {"Bo", "Mat"}
    assert "grant" not in verbs(scene, "day 3", "Saul")


@pytest.mark.parametrize(
    ("before", "voters", "options", "defends"),
    [
        ("", "Wat Leon Kane Con", {}, False),
        ("", "Wat Leon Kane Con Bo", {}, True),
        ("God: shoot Cy", "Wat Leon Kane Con", {}, False),
        ("God: shoot Cy | Leon: shoot Saul", "Wat Leon Kane Con", {}, True),
        ("God: shoot Cy | Leon: shoot Saul", "Wat Leon Kane", {}, False),
        ("", "Wat", {"threshold": 1}, True),
    ],
)
def test_gf_19_the_threshold_is_half_the_living_rounded_down(before, voters, options, defends):
    scene = play(f"night 1 | {before} | day 2 | {voters}: vote Ann", **options)
    assert asked(scene, "day 2", "defence") == ["Ann"] * defends
    assert "Wat votes to send Ann to their defence." in scene.told("God")
    assert scene.told("God").endswith("Nobody is voted out today.")


def test_gf_19_a_player_votes_against_several_others_once_each():
    scene = play(f"day 1 | {SIX}: vote Ann, vote God | day 2")
    assert asked(scene, "day 1", "defence") == ["God", "Ann"]
    assert choices(scene, "day 2", "Wat", "vote") == set(SEATS) - {"Wat"}
    game = skip_until(Game("godfather", 1), "day 1", "first_vote")
    for seat in game.waiting:
        game.submit(seat, "vote 1" if seat == 0 else "pass")
    assert game.waiting == (0,)
    with pytest.raises(IllegalMove, match="GF-19"):
        game.submit(0, "vote 1")


@pytest.mark.parametrize(("again", "dead"), [("Wat Leon Kane Con", set()), ("Wat Leon Kane Con Bo", {"Ann"})])
def test_gf_20_a_lone_defender_must_reach_the_threshold_again(again, dead):
    scene = play(f"day 1 | {SIX}: vote Ann | {again}: vote Ann")
    assert scene.dead == dead
    assert "Ann" not in asked(scene, "day 1", "second_vote")


TWO_DEFEND = f"day 1 | {SIX}: vote Ann, vote God"


@pytest.mark.parametrize(
    ("votes", "dead"),
    [("", set()), ("Wat: vote God", {"God"}), ("Wat: vote God | Bo Cy: vote Ann", {"Ann"})],
)
def test_gf_20_of_several_the_most_votes_leaves(votes, dead):
    scene = play(f"{TWO_DEFEND} | {votes}")
    assert scene.dead == dead
    assert asked(scene, "day 1", "second_vote") == [name for name in SEATS if name not in ("God", "Ann")]
    assert "lottery" not in scene.told("Bo")


def test_gf_21_a_tie_at_the_top_goes_to_the_death_lottery():
    moves = f"{TWO_DEFEND}, vote Mat | Wat Leon: vote God | Bo Cy: vote Ann | Con: vote Mat"
    scenes = [play(moves, seed=seed, rounds=0) for seed in range(10)]
    assert {tuple(scene.dead) for scene in scenes} == {("God",), ("Ann",)}
    assert "God and Ann draw in the death lottery" in scenes[0].told("Bo")
    assert "GF-21" in scenes[0].rulings()


def findings(scene):
    return [line.removeprefix("Inquiry: ") for line in scene.told("Bo").splitlines() if "Inquiry" in line]


@pytest.mark.parametrize(("askers", "held"), [("Wat Leon Kane Con Bo", False), (SIX, True)])
def test_gf_22_an_inquiry_takes_a_majority_of_the_living(askers, held):
    assert bool(findings(play(f"night 1 | God: shoot Ann | day 2 | {askers}: inquire"))) == held


def test_gf_22_it_counts_each_side_without_names():
    moves = f"day 1 | {oust('Sher')} | night 1 | God: shoot Ann | Leon: shoot Mat | night 2 | God: shoot Cy"
    assert findings(play(f"{moves} | day 3 | Wat Leon Kane Con: inquire")) == [
        "2 players of the town are out.",
        "one player of the Mafia is out.",
        "one player is out as Sherlock.",
    ]


def test_gf_22_twice_a_game():
    scene = play(f"day 1 | {SIX}: inquire | day 2 | Bo: inquire | day 3 | {SIX}: inquire | day 4")
    assert (len(findings(scene)), asked(scene, "day 4", "inquiry")) == (6, [])


@pytest.mark.parametrize(
    ("night", "on", "sources"),
    [
        ("Sher: guess Ann citizen", True, ["Sherlock"]),
        ("God: sense Ann citizen", True, ["the Godfather"]),
        ("Sher: guess Ann citizen | God: sense Saul saul", True, ["the Godfather", "Sherlock"]),
        ("Sher: guess Ann citizen | God: sense Ann citizen", True, ["Sherlock"]),
        ("God: shoot Ann", True, []),
        ("Sher: guess Ann citizen", False, []),
    ],
)
def test_gf_23_an_inquiry_names_the_source_of_each_slaughter_once(night, on, sources):
    options = {} if on else {"inquiry_names_source": False}
    scene = play(f"night 1 | {night} | day 2 | {SIX}: inquire | day 3 | {SIX}: inquire", **options)
    named = [line for line in findings(scene) if "slaughter" in line]
    assert named == [f"a slaughter was {source}'s." for source in sources]


@pytest.mark.parametrize(
    ("names", "moves", "winners"),
    [
        ("God Ann Bo Cy Sher", f"day 1 | {oust('God', 'Ann Bo')}", ["town"]),
        ("Mat Leon Ann Bo", "night 1 | Leon: shoot Mat", ["town"]),
        ("Mat Leon Ann Bo", "night 1 | Leon: shoot Mat | Mat: shoot Ann", ["town"]),
        ("God Mat Ann Bo Sher", f"day 1 | {oust('Ann', 'God Mat')}", ["mafia"]),
        ("God Mat Ann Bo Cy", "night 1 | God: shoot Ann", ["mafia"]),
        ("God Mat Ann Bo Cy Sher", "night 1 | God: shoot Ann", []),
        ("God Mat Ann Bo Con", "night 0", []),
        ("God Mat Ann Bo Cy Con", "night 1 | God: shoot Ann | night 2 | God: shoot Bo | Con: revive Ann", []),
        ("God Mat Ann Bo", "night 0", ["mafia"]),
    ],
)
def test_gf_30_who_wins(names, moves, winners):
    assert play(moves, names).winners == winners


def test_gf_30_those_who_left_share_the_result_of_their_last_side():
    scene = play("night 1 | Sher: guess Mat matador | God: shoot Ann", "God Mat Sher Ann Bo Cy")
    assert (scene.winners, scene.game.outcome.seats) == (["mafia"], (0, 1, 2))


@pytest.mark.parametrize(
    ("third", "one", "other", "winner"),
    [
        ("Bo", "Ann", "God", "mafia"),
        ("Bo", "Ann", "Bo", "town"),
        ("Sher", "Ann", "God", "mafia"),
        ("Sher", "Sher", "God", "sherlock"),
        ("Sher", "Sher", "Ann", "town"),
    ],
)
def test_gf_31_the_handshake(third, one, other, winner):
    moves = f"night 1 | God: shoot Cy | day 2 | {one}: handshake {other} | {other}: handshake {one}"
    scene = play(moves, f"God Ann Cy {third}")
    assert scene.winners == [winner]
    assert asked(scene, "day 2", "first_vote") == []
    assert len(asked(scene, "day 2", "speech")) == 3
    assert "shake hands" in scene.told("Cy")
    assert scene.rulings()[-1] == "GF-31"


def test_gf_31_after_three_rounds_with_no_pair_there_is_an_ordinary_vote():
    circle = "God: handshake Ann | Ann: handshake Bo | Bo: handshake God"
    scene = play(f"day 1 | {circle} | {circle} | {circle} | {oust('God', 'Ann Bo')}", "God Ann Bo")
    assert scene.winners == ["town"]
    assert scene.told("Bo").count("No two hands meet.") == 3
    assert len(asked(scene, "day 1", "speech")) == 9


def test_gf_31_hands_must_meet_in_the_same_round():
    moves = "day 1 | God: handshake Ann, handshake Bo | Bo: handshake Ann, handshake God"
    assert play(moves, "God Ann Bo").winners == ["mafia"]
    assert play("day 1 | God: handshake Bo | Bo: handshake Ann, handshake God", "God Ann Bo").winners == []


def test_gf_31_a_day_that_starts_with_four_has_no_handshake():
    scene = play(f"day 1 | {oust('Cy', 'Ann Bo')}", "God Ann Bo Cy")
    assert (scene.dead, asked(scene, "day 1", "handshake")) == ({"Cy"}, [])
