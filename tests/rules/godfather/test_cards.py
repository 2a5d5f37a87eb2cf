"""The last-move cards."""

from itertools import combinations

import pytest

from support.godfather import oust, play
from support.shorthand import asked, choices, verbs


def draw(card, leaver, move, then="", before="day 1", **options):
    played = f"{leaver}: {card} {move}" if move is not None else ""
    return play(f"{before} | {oust(leaver)} | {played} | {then}", cards=[card], **options)


def drawn(scene):
    return [event.value for event in scene.view("Bo").events if event.word == "card" and event.value]


def test_gf_24_cards_go_by_lot_each_once_while_they_last():
    moves = f"day 1 | {oust('Ann')} | day 2 | {oust('Mat')} | day 3 | {oust('Saul')}"
    scenes = [play(moves, cards="Handcuffs, face-off", seed=seed, rounds=0) for seed in range(8)]
    assert {tuple(drawn(scene)) for scene in scenes} == {("handcuffs", "face_off"), ("face_off", "handcuffs")}
    assert scenes[0].dead == {"Ann", "Mat", "Saul"}


def test_gf_24_only_a_player_who_is_voted_out_draws():
    assert drawn(play("night 1 | God: shoot Ann | day 2", cards=["silence"])) == []


def test_gf_24_only_the_drawn_card_is_offered_and_it_must_be_played():
    scene = draw("handcuffs", "Ann", "God")
    decision = scene.asked[-1][2]
    assert (decision.topic, [offer.verb for offer in decision.offers]) == ("last_move", ["handcuffs"])


def test_gf_24_wins_are_checked_after_the_card():
    names = "God Wat Leon Kane Con Bo Cy"
    assert draw("face_off", "God", "Bo", names=names).winners == []
    scene = draw("face_off", "Bo", "God", names=names)
    assert scene.winners == ["town"]
    assert [scene.game.outcome.reward(scene.seat(name)) for name in ("God", "Bo")] == [1, -1]


def test_gf_25_the_role_side_and_remaining_uses_are_traded():
    scene = draw("face_off", "Leon", "Saul", "night 2", before="night 1 | Leon: shoot Mat | day 2")
    assert scene.players["Leon"] == {"status": "dead", "role": "saul", "side": "mafia"}
    assert scene.players["Saul"] == {"status": "alive", "role": "leon", "side": "town"}
    assert [scene.mark("Saul", mark) for mark in ("shots", "vests", "purchases")] == [1, 1, 0]
    assert (scene.view("Saul").role, scene.view("Leon").role) == ("leon", "saul")
    assert scene.view("Saul").role_of(scene.seat("Leon")) == "saul"
    assert scene.view("Leon").role_of(scene.seat("Saul")) == "leon"
    assert verbs(scene, "night 2", "Saul") == {"shoot", "pass"}


def test_gf_25_the_team_loses_a_member_without_learning_the_new_role():
    scene = draw("face_off", "Ann", "Saul", "night 2")
    view, seat = scene.view("God"), scene.seat("Saul")
    assert (view.role_of(seat), view.side_of(seat)) == ("", "")
    assert scene.findings("God") == [("Saul", "not_mafia")]


def test_gf_25_a_new_godfather_meets_the_team_and_leads_it():
    scene = draw("face_off", "God", "Ann", "night 1 | Ann: shoot Bo")
    assert scene.dead == {"God", "Bo"}
    assert scene.view("Mat").role_of(scene.seat("Ann")) == "godfather"
    assert scene.view("Ann").allies == (1, 2)
    assert "God secretly trades roles" in scene.told("Cy")


def test_gf_25_sherlocks_guesses_and_immunity_travel():
    scene = draw("face_off", "Sher", "Ann", "night 1 | God: shoot Ann | Ann: guess Bo leon")
    assert (scene.dead, scene.mark("Ann", "guesses")) == ({"Sher"}, 1)


@pytest.mark.parametrize("move", ["", None])
def test_gf_26_the_leavers_role_is_announced(move):
    scene = draw("identity_reveal", "Mat", move)
    assert (scene.dead, scene.view("Bo").role_of(scene.seat("Mat"))) == ({"Mat"}, "matador")


@pytest.mark.parametrize(
    ("card", "move", "revivable"),
    [
        ("face_off", "Bo", set()),
        ("identity_reveal", "", set()),
        ("beautiful_mind", "Sher", set()),
        ("beautiful_mind", "Bo", {"Ann"}),
        ("handcuffs", "Bo", {"Ann"}),
    ],
)
def test_gf_16_who_can_be_revived_after_a_card(card, move, revivable):
    assert choices(draw(card, "Ann", move, "night 1"), "night 1", "Con", "revive") == revivable


def test_gf_27_two_cannot_speak_the_next_day_even_in_defence_but_vote():
    scene = draw("silence", "Ann", "God Wat", "day 2 | Wat Leon Kane Con Bo: vote God | day 3")
    assert verbs(scene, "day 2", "God") == verbs(scene, "day 2", "Wat") == {"inquire", "vote", "pass"}
    assert "God goes to their defence." in scene.told("Bo")
    assert asked(scene, "day 2", "defence") == []
    assert len(asked(scene, "day 2", "speech")) == 8
    assert len(asked(scene, "day 3", "speech")) == 10


@pytest.mark.parametrize(
    ("names", "silenced"), [("God Ann Bo Cy Di Leon", 1), ("God Ann Bo Cy Di Leon Con", 2)]
)
def test_gf_27_only_one_once_half_the_table_is_out(names, silenced):
    moves = f"night 1 | God: shoot Di | Leon: shoot Bo | day 2 | {oust('Ann', 'Bo Cy')}"
    scene = play(moves, names, cards=["silence"])
    others = [name for name in names.split() if name not in scene.dead]
    assert choices(scene, "day 2", "Ann", "silence") == set(map(" ".join, combinations(others, silenced)))


def test_gf_28_naming_sherlock_puts_him_out_and_the_leaver_stays():
    scene = draw("beautiful_mind", "Ann", "Sher")
    assert scene.dead == {"Sher"}
    assert "Ann stays in the game." in scene.told("Bo")
    assert scene.view("Bo").role_of(scene.seat("Sher")) == "sherlock"


def test_gf_28_anyone_else_or_a_former_sherlock_is_a_miss():
    assert draw("beautiful_mind", "Ann", "God").dead == {"Ann"}
    scene = draw("beautiful_mind", "Ann", "Sher", before="night 1 | Sher: guess Mat matador | day 2")
    assert scene.dead == {"Ann", "Mat"}


def test_gf_28_sherlock_drawing_it_stays_and_loses_his_immunity():
    scene = draw("beautiful_mind", "Sher", None)
    assert (scene.dead, scene.view("Bo").role_of(scene.seat("Sher"))) == (set(), "sherlock")
    assert "Sher stays in the game." in scene.told("Bo")
    scene = draw("beautiful_mind", "Sher", None, "night 1 | God: shoot Sher | night 2")
    assert (scene.dead, scene.offered("night 2", "Con")) == ({"Sher"}, set())


@pytest.mark.parametrize("name", ["Sher", "Mat", "Wat", "Leon", "Kane", "Con"])
def test_gf_29_the_handcuffed_have_no_power_that_night(name):
    scene = draw("handcuffs", "Ann", name, "night 2")
    assert scene.offered("night 1", name) == set() != scene.offered("night 2", name)


def test_gf_29_the_teams_shot_is_not_affected():
    scene = draw("handcuffs", "Ann", "God", "night 1 | God: shoot Bo")
    assert (scene.dead, verbs(scene, "night 1", "God")) == ({"Ann", "Bo"}, {"shoot"})


def test_gf_29_a_handcuffed_saul_cannot_buy():
    scene = draw("handcuffs", "Mat", "Saul", "night 2 | God: buy Ann")
    assert verbs(scene, "night 1", "God") == {"shoot", "sense"}


@pytest.mark.parametrize(
    ("card", "leaver", "move", "rules"),
    [
        ("face_off", "Ann", "God", ["GF-25", "GF-20"]),
        ("beautiful_mind", "Ann", "God", ["GF-28", "GF-20"]),
        ("beautiful_mind", "Ann", "Sher", ["GF-28"]),
        ("beautiful_mind", "Sher", None, ["GF-28"]),
        ("handcuffs", "Ann", "God", ["GF-29", "GF-20"]),
    ],
)
def test_the_hosts_log_explains_a_card(card, leaver, move, rules):
    assert draw(card, leaver, move).rulings() == rules


def test_gf_24_a_days_votes_and_card_are_gone_by_night():
    scene = draw("handcuffs", "Ann", "God", "night 1")
    assert not any(
        [scene.mark("Ann", "card"), scene.mark("Bo", "voted_against"), scene.mark(None, "defenders")]
    )
