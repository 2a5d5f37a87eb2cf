from collections import Counter
from random import Random

import pytest

from mafiazoo.rules import Game, IllegalMove, SetupError, describe_rules, load_rules
from mafiazoo.rules.checks import random_play
from mafiazoo.rules.text.documents import DocumentError
from support.scenes import Scene, assert_twins, script

FIVE = "Ann: mafia, Bo: angel, Cy: sheriff, Di: villager, Ed: villager"
SEVEN = FIVE + ", Fay: villager, Gus: mafia"
NINE = SEVEN + ", Hal: mafia, Ida: villager"


def finnish(moves, cast=SEVEN, **options):
    return Scene("finnish", cast, moves, **options)


def speakers(scene, period, topic="speech"):
    return [name for when, name, decision in scene.asked if (when, decision.topic) == (period, topic)]


def accused(scene):
    return speakers(scene, "day 1", "defence")


@pytest.mark.parametrize(("players", "mafia"), [(5, 1), (6, 1), (7, 2), (10, 2), (11, 3), (15, 4), (20, 5)])
def test_fi_1_the_cast(players, mafia):
    game = Game("finnish", seed=1, players=players)
    assert Counter(game.roles) == {"mafia": mafia, "angel": 1, "sheriff": 1, "villager": players - mafia - 2}
    assert (game.phase, game.number) == ("night", 1)


def test_fi_1_the_default_table_and_the_number_of_mafia():
    assert len(Game("finnish").roles) == 7
    assert Game("finnish", mafia=3).roles.count("mafia") == 3
    assert Game("finnish", mafia=1).roles.count("mafia") == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"players": 4}, "players"),
        ({"players": 21}, "players"),
        ({"mafia": 0}, "mafia"),
        ({"mafia": 4}, "4 Mafia among 7"),
        ({"players": 6, "mafia": 3}, "3 Mafia among 6"),
        ({"cast": "angel, villager, villager"}, "no Mafia"),
        ({"cast": "mafia, villager"}, "already won"),
    ],
)
def test_fi_1_impossible_tables(options, cause):
    with pytest.raises(SetupError, match=cause):
        Game("finnish", **options)


def test_fi_1_the_deal_is_uniform_by_seat():
    games = 2100
    dealt = Counter(pair for seed in range(games) for pair in enumerate(Game("finnish", seed).roles))
    for role, share in {"mafia": 2 / 7, "angel": 1 / 7, "sheriff": 1 / 7}.items():
        for seat in range(7):
            assert dealt[seat, role] / games == pytest.approx(share, abs=0.035)


def test_fi_2_only_the_mafia_know_one_another():
    scene = finnish("")
    known = {name: [s for s in range(7) if scene.view(name).role_of(s)] for name in scene.players}
    assert known == {"Ann": [0, 6], "Gus": [0, 6], "Bo": [1], "Cy": [2], "Di": [3], "Ed": [4], "Fay": [5]}


@pytest.mark.parametrize("role", ["mafia", "angel", "sheriff", "villager"])
def test_fi_2_anybody_may_claim_any_role_and_prove_none(role):
    moves = f"day 1: {{Di: claim {role}}}"
    assert f"Di says (claims the role {role})" in finnish(moves).told("Ed")
    traded = SEVEN.replace("Cy: sheriff, Di: villager", "Cy: villager, Di: sheriff")
    assert_twins(script("finnish", SEVEN, moves), script("finnish", traded, moves), "Ed", "Ann")


@pytest.mark.parametrize(
    ("picks", "victim"),
    [
        ("Ann: kill Di, Gus: kill Di, Hal: kill Ed", "Di"),
        ("Ann: kill Ed, Gus: kill Di, Hal: kill Di", "Di"),
        ("Ann: kill Di, Gus: kill Ed, Hal: kill Fay", "Fay"),
        ("Ann: kill Ed, Gus: kill Di", "Di"),
        ("Gus: kill Ed", "Ed"),
    ],
)
def test_fi_3_the_most_picked_dies_and_a_tie_goes_to_the_latest(picks, victim):
    assert finnish(f"night 1: {{{picks}}}", NINE).dead == {victim}


def test_fi_3_each_points_in_turn_and_sees_the_earlier_picks():
    game = Game("finnish", deal=["mafia", "angel", "sheriff", "villager", "villager", "villager", "mafia"])
    assert game.view(6).decision.idle
    for seat, move in {0: "kill 3", 1: "save 4", 2: "check 4"}.items():
        game.submit(seat, move)
    game.pass_idle()
    assert game.waiting == (6,)
    assert "Ann points at Di" in str(game.view(6))
    assert "points at" not in str(game.view(3))


def test_fi_3_the_mafia_must_pick_an_outsider_and_cannot_talk():
    assert finnish("").offered("night 1", "Ann") == {
        f"kill {name}" for name in ["Bo", "Cy", "Di", "Ed", "Fay"]
    }
    with pytest.raises(DocumentError, match="FI-3"):
        finnish("night 1: {Ann: kill Gus}")


def test_fi_3_mafia_chat():
    scene = finnish("night 1: {Ann: ['confer: take Di'], Gus: kill Di}", mafia_chat=True)
    assert [name for name in scene.players if "take Di" in scene.told(name)] == ["Ann", "Gus"]
    assert scene.dead == {"Di"}


def test_fi_3_the_kill_outlives_the_angel_and_the_sheriff():
    moves = "{night 1: {Ann: kill Bo}, night 2: {Ann: kill Cy}, night 3: {Ann: kill Di}}"
    assert finnish(moves, FIVE).dead == {"Bo", "Cy", "Di"}


def test_fi_4_the_angel_saves_only_the_player_picked():
    assert finnish("night 1: {Ann: kill Di, Bo: save Di}").dead == set()
    assert finnish("night 1: {Ann: kill Di, Bo: save Ed}").dead == {"Di"}
    assert finnish("{night 1: {Bo: save Di}, night 2: {Ann: kill Di}}").dead == {"Di"}


def test_fi_4_never_two_nights_running():
    with pytest.raises(DocumentError, match="FI-4"):
        finnish("{night 1: {Bo: save Di}, night 2: {Bo: save Di}}")
    for second in ("{Bo: save Ed}", "{}"):
        moves = f"{{night 1: {{Bo: save Di}}, night 2: {second}, night 3: {{Bo: save Di, Ann: kill Di}}}}"
        assert finnish(moves).dead == set()


def test_fi_4_never_the_angel_without_the_option():
    moves = "night 1: {Ann: kill Bo, Bo: save Bo}"
    assert finnish("").offered("night 1", "Bo") == {
        f"save {n}" for n in ["Ann", "Cy", "Di", "Ed", "Fay", "Gus"]
    }
    assert finnish(moves, angel_self_save=True).dead == set()
    assert "Never yourself" in describe_rules(load_rules("finnish"))
    assert "Never yourself" not in describe_rules(load_rules("finnish", angel_self_save=True))


@pytest.mark.parametrize(("name", "answer"), [("Ann", "mafia"), ("Bo", "angel"), ("Di", "villager")])
def test_fi_5_the_sheriff_alone_learns_one_of_three_answers(name, answer):
    scene = finnish(f"night 1: {{Cy: check {name}}}")
    assert {who: scene.findings(who) for who in scene.players if scene.findings(who)} == {
        "Cy": [(name, answer)]
    }


def test_fi_5_he_must_check_another():
    assert finnish("").offered("night 1", "Cy") == {
        f"check {n}" for n in ["Ann", "Bo", "Di", "Ed", "Fay", "Gus"]
    }


def test_fi_5_tonights_victim_still_moves():
    assert finnish("night 1: {Ann: kill Cy, Cy: check Ann}").findings("Cy") == [("Ann", "mafia")]


def test_fi_5_no_result_comes_before_the_night_resolves():
    game = Game("finnish", deal=["mafia", "angel", "sheriff", "villager", "villager", "villager", "mafia"])
    for seat, move in {2: "check 0", 0: "kill 3", 1: "save 4"}.items():
        game.submit(seat, move)
    game.pass_idle()
    assert "Result" not in str(game.view(2))
    game.submit(6, "kill 3")
    assert "Result: Ann is mafia" in str(game.view(2))


@pytest.mark.parametrize("role", ["angel", "sheriff"])
def test_fi_6_nothing_shows_whether_the_angel_or_the_sheriff_lives(role):
    holder = {"angel": "Bo", "sheriff": "Cy"}[role]
    traded = SEVEN.replace(f"{holder}: {role}", f"{holder}: villager").replace("Di: villager", f"Di: {role}")
    move = {"angel": "save Fay", "sheriff": "check Fay"}[role]
    nights = "{{night 1: {{Ann: kill Di}}, night 2: {{{}}}, day 2: {{}}}}"
    alive = script("finnish", SEVEN, nights.format(f"{holder}: {move}"))
    assert_twins(alive, script("finnish", traded, nights.format("")), "Ed", "Ann")


def test_fi_6_nothing_shows_how_many_mafia_live():
    moves = "{day 1: {Ed: [nominate Di Gus, vote Di]}, night 2: {Ann: kill Fay}, day 2: {}}"
    cast = NINE.replace("Hal: mafia", "Hal: villager")
    traded = cast.replace("Di: villager", "Di: mafia").replace("Gus: mafia", "Gus: villager")
    assert_twins(script("finnish", cast, moves), script("finnish", traded, moves), "Ed", "Bo")


def test_fi_7_the_morning_names_the_victim_but_no_role():
    scene = finnish("night 1: {Ann: kill Bo}")
    assert "Bo was killed" in scene.told("Di")
    assert "quiet" not in scene.told("Di")
    assert not scene.view("Di").role_of(1)


def test_fi_7_a_save_is_only_a_quiet_night():
    first, second = (
        f"{{night 1: {{Ann: kill {name}, Bo: save {name}}}, day 1: {{}}}}" for name in ("Di", "Ed")
    )
    assert "The night was quiet" in finnish(first).told("Di")
    assert_twins(script("finnish", SEVEN, first), script("finnish", SEVEN, second), "Di", "Cy")


def test_fi_8_rounds_of_talk_and_a_moving_first_speaker():
    scene = finnish("{night 2: {Ann: kill Bo}, day 3: {}}", FIVE)
    assert speakers(scene, "day 1") == ["Ann", "Bo", "Cy", "Di", "Ed"] * 2
    assert speakers(scene, "day 2") == ["Cy", "Di", "Ed", "Ann"] * 2
    assert speakers(scene, "day 3") == ["Di", "Ed", "Ann", "Cy"] * 2
    assert len(speakers(finnish("day 1:", FIVE, rounds=3), "day 1")) == 15


def test_fi_9_the_table_sees_who_passed_a_note_to_whom_but_not_its_text():
    first, second = (f"day 1: {{Di: ['note Ed{words}']}}" for words in ("; claim angel: trust me", ": hello"))
    scene = finnish(first)
    assert [name for name in scene.players if "trust me" in scene.told(name)] == ["Di", "Ed"]
    assert "Di passes a private word to Ed" in scene.told("Ann")
    assert_twins(script("finnish", SEVEN, first), script("finnish", SEVEN, second), "Ann")


def test_fi_9_one_note_a_round():
    assert finnish("day 1: {Di: [note Ed, note Bo]}").unused == []
    assert finnish("day 1: {Di: [note Ed, note Bo]}", rounds=1, unused=True).unused == ["day 1, Di: note Bo"]


def test_fi_10_the_receiver_may_show_the_latest_note_and_still_speak():
    moves = """
        day 1: {Di: ['note Ed: first']}
        day 2: {Di: ['note Ed; claim angel: second'], Bo: ['note Ed: other'], Ed: [show_note Di, accuse Di]}
    """
    told = finnish(moves, rounds=1).told("Ann")
    assert 'Ed shows the note in which Di wrote (claims the role angel): "second"' in told
    assert "Ed says (accuses Di)" in told
    assert "first" not in told
    assert "other" not in told


def test_fi_10_only_a_note_that_one_holds_can_be_shown():
    with pytest.raises(DocumentError, match="FI-10"):
        finnish("day 1: {Di: note Ed, Ed: show_note Bo}")
    scene = finnish("day 1: {Di: note Ed, Bo: note Ed, Ed: [show_note Bo, show_note Di]}", rounds=1)
    assert scene.told("Ann").count("Ed shows") == 2
    assert not any("show_note" in move for move in scene.offered("day 1", "Di"))


def test_fi_11_the_two_most_named_stand_trial_the_more_named_first():
    moves = "day 1: {Ann: nominate Ed Di, Bo: nominate Ed Di, Cy: nominate Ann Ed}"
    assert accused(finnish(moves)) == ["Ed", "Di"]


def test_fi_11_ballots_and_counts_stay_secret():
    first = "day 1: {Ann: nominate Ed Di, Bo: nominate Ed Di, Cy: nominate Ann Ed}"
    second = "day 1: {Ann: nominate Ed Bo, Bo: nominate Ed Di, Cy: nominate Di Ed, Gus: nominate Ed Di}"
    assert_twins(script("finnish", SEVEN, first), script("finnish", SEVEN, second), "Fay", "Ed")


def test_fi_11_two_different_living_others_and_a_saved_player_is_one():
    scene = finnish(
        "{night 1: {Ann: kill Di}, night 2: {Ann: kill Ed, Bo: save Ed}, day 2: {}}", FIVE, rounds=0
    )
    assert scene.offered("day 2", "Cy") == {"nominate Ann Bo", "nominate Ann Ed", "nominate Bo Ed"}


def test_fi_11_ties_go_by_lot():
    moves = "day 1: {Ann: nominate Bo Cy, Ed: nominate Bo Di}"
    drawn = Counter(tuple(accused(finnish(moves, seed=seed, rounds=0))) for seed in range(60))
    assert set(drawn) == {("Bo", "Cy"), ("Bo", "Di")}
    assert min(drawn.values()) > 18


def test_fi_12_a_defence_has_forty_words():
    def defend(words):
        return finnish({"day 1": {"Ann": "nominate Di Ed", "Di": "say: " + "no " * words}}, rounds=0)

    assert "no no" in defend(40).told("Bo")
    with pytest.raises(DocumentError, match="41 words; FI-12 allows 40"):
        defend(41)


TRIAL = {"Ann": ["nominate Di Ed"], "Bo": ["nominate Di Ed"], "Cy": ["nominate Di Ann"]}


def trial(seed=0, **votes):
    day = {name: TRIAL.get(name, []) + votes.get(name, []) for name in {*TRIAL, *votes}}
    return finnish({"day 1": day}, rounds=0, seed=seed)


def test_fi_13_an_open_vote_kills_one_of_the_two():
    scene = trial(Ann=["vote Ed"], Bo=["vote Ed"], Cy=["vote Di"])
    assert scene.dead == {"Ed"}
    assert "Cy votes against Di" in scene.told("Fay")
    assert {move for move in scene.offered("day 1", "Fay") if "nominate" not in move} == {
        "vote Di",
        "vote Ed",
    }


def test_fi_13_an_accused_votes_against_the_other():
    scene = trial()
    assert {move for move in scene.offered("day 1", "Di") if move.startswith("vote")} == {"vote Ed"}
    assert {move for move in scene.offered("day 1", "Ed") if move.startswith("vote")} == {"vote Di"}


def test_fi_13_hands_go_up_together_and_those_that_stay_down_count_for_the_second():
    game = Game("finnish", deal=["mafia", "angel", "sheriff", "villager", "villager"], rounds=0)
    while game.topic.id != "nomination":
        game.skip(game.waiting[0])
    for seat, move in enumerate(["3 4", "3 4", "3 4", "0 4", "0 1"]):
        game.submit(seat, f"nominate {move}")
    game.submit(4, "pass")
    game.submit(3, "pass")
    game.submit(0, "vote 4")
    assert "votes" not in str(game.view(1))
    for seat in (1, 2, 3, 4):
        game.submit(seat, "forfeit")
    votes = {event.actor: event.targets[0] for event in game.view(0).events if event.word == "vote"}
    assert votes == {0: 4, 1: 3, 2: 3, 3: 4, 4: 3}
    assert game.status[3] == "dead"


def test_fi_13_a_tie_is_voted_once_more():
    scene = trial(Ann=["vote Di", "vote Di"], Bo=["vote Ed"])
    assert scene.dead == {"Di"}
    assert "tied" in scene.told("Fay")


def test_fi_13_a_second_tie_goes_by_lot():
    scenes = [trial(seed, Ann=["vote Di"] * 2, Bo=["vote Ed"] * 2) for seed in range(12)]
    assert {tuple(scene.dead) for scene in scenes} == {("Di",), ("Ed",)}
    assert speakers(scenes[0], "day 1", "verdict").count("Fay") == 2


def test_fi_14_the_executed_show_no_role_and_take_no_further_part():
    scene = finnish("{day 1: {Ann: [nominate Cy Ed, vote Cy]}, day 2: {}}")
    assert scene.dead == {"Cy"}
    assert not scene.view("Di").role_of(2)
    assert {when for when, name, _ in scene.asked if name == "Cy"} == {"night 1", "day 1"}
    assert not any(move in scene.offered("day 2", "Di") for move in ("note Cy", "nominate Ann Cy"))


def test_fi_15_the_mafia_win_at_parity_and_no_sooner():
    nights = "night 1: {Ann: kill Di}\nnight 2: {Ann: kill Ed}\n"
    assert finnish(nights).winners == []
    scene = finnish(nights + "night 3: {Ann: kill Fay}\nday 3:")
    assert scene.winners == ["mafia"]
    assert speakers(scene, "day 3") == []
    assert finnish(nights + "day 2: {Ann: [nominate Bo Cy, vote Bo]}").winners == ["mafia"]


def test_fi_16_the_town_wins_with_its_dead_when_no_mafia_lives():
    scene = finnish("{night 1: {Ann: kill Di}, day 1: {Cy: [nominate Ann Ed, vote Ann]}}", FIVE)
    assert scene.winners == ["town"]
    assert [scene.game.outcome.reward(seat) for seat in range(5)] == [-1, 1, 1, 1, 1]
    assert finnish("day 1: {Cy: [nominate Ann Ed, vote Ann]}").winners == []
    with pytest.raises(IllegalMove, match="over"):
        scene.game.submit(1, "pass")


def test_a_game_that_reaches_max_days_has_no_winner():
    assert load_rules("finnish", players=9).max_days == 18
    assert finnish("night 2:", max_days=2).game.outcome is None
    outcome = finnish("day 2:", max_days=2).game.outcome
    assert (outcome.winners, outcome.truncated, outcome.reward(0)) == ((), True, 0)


def test_random_play_never_runs_into_max_days():
    for seed in range(20):
        game = Game("finnish", seed, rounds=0)
        list(random_play(game, Random(seed)))
        assert game.outcome.winners
