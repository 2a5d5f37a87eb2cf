"""The deal, the vote and all that changes its count."""

from collections import Counter

import pytest

from mafiazoo.rules import Game, MafiazooError, SetupError
from support.paris import CHARACTERS, count, explained, heard, notices, play, targets, verbs


@pytest.mark.parametrize(("players", "mafia"), [(9, 2), (11, 2), (12, 3), (14, 3)])
def test_nd_1_the_cast(players, mafia):
    game = Game("notre-dame", 3, players=players)
    others = {"jailer": 1, "doctor": 1, "rebel": 1, "citizen": players - mafia - 3}
    assert Counter(game.roles) == {"mafia": mafia, **others}
    characters = [entry.partition("+")[0] for entry in game.deal]
    assert len(set(characters) & set(CHARACTERS.values())) == players
    team = [seat for seat, role in enumerate(game.roles) if role == "mafia"]
    for seat in range(players):
        view = game.view(seat)
        assert [view.get(other, game.rules.mark["character"]) for other in range(players)] == characters
        assert [s for s in range(players) if view.role_of(s)] == (team if seat in team else [seat])
        assert (view.phase, view.number) == ("day", 1)


def test_nd_1_characters_are_drawn_apart_from_statuses():
    assert len(Game("notre-dame", 0).roles) == 14
    entries = {entry for seed in range(200) for entry in Game("notre-dame", seed, players=9).deal}
    assert len(entries) == 14 * 5


def test_nd_1_the_mafia_confer_in_private():
    scene = play("night 1: {Maf: 'confer: the poet next'}")
    assert {name for name in scene.players if "the poet next" in scene.told(name)} == {"Maf", "Mob"}


def test_a_drawn_deal_can_be_given_exactly():
    drawn = Game("notre-dame", 5, players=10)
    assert Game("notre-dame", 5, deal=drawn.deal).log == drawn.log


def test_a_custom_cast_draws_from_the_given_characters():
    game = Game("notre-dame", 1, cast="mafia,doctor,citizen", characters="djali,louis,cousin")
    assert sorted(entry.partition("+")[0] for entry in game.deal) == ["cousin", "djali", "louis"]
    assert Game("notre-dame", 1, deal=["mafia+djali", "citizen"]).roles == ["mafia", "citizen"]


@pytest.mark.parametrize(
    ("setup", "problem"),
    [
        ({"players": 8}, "option players"),
        ({"players": 15}, "option players"),
        ({"characters": "djali"}, "only 1 characters"),
        ({"characters": "dali"}, "did you mean 'djali'"),
        ({"cast": "djali+mafia,citizen,citizen"}, "takes statuses"),
        ({"cast": "citizen,rebel,doctor"}, "no Mafia"),
        ({"cast": "mafia,mafia,citizen,doctor"}, "2 Mafia among 4"),
        ({"deal": ["djali", "louis+mafia"]}, "has no status"),
        ({"deal": ["esmerelda+mafia"]}, "did you mean 'esmeralda'"),
        ({"deal": ["djali+mafa"]}, "did you mean 'mafia'"),
    ],
)
def test_impossible_setups_are_refused(setup, problem):
    with pytest.raises(SetupError, match=problem):
        Game("notre-dame", 1, **setup)


@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_each_free_player_speaks_once_a_round(rounds):
    scene = play("day 1: {}", **({} if rounds == 1 else {"rounds": rounds}))
    speakers = Counter(name for _, name, decision in scene.asked if decision.topic == "speech")
    assert speakers == Counter(list(scene.players) * rounds)


def test_nd_2_most_open_votes_jail():
    scene = play("{day 1: {Ann: vote Cy, Bo: vote Cy, Cy: vote Ann}, night 1: {}, day 2: {}, night 2: {}}")
    assert (scene.jailed, scene.dead) == ({"Cy"}, set())
    assert "Ann votes against Cy." in scene.told("Doc")
    assert targets(scene, "day 1", "Ann", "vote") == set(scene.players) - {"Ann"}
    assert "Cy" not in targets(scene, "day 2", "Ann", "vote") | targets(scene, "night 2", "Doc", "heal")
    assert not scene.offered("day 2", "Cy")


def test_nd_2_a_vote_is_final_and_a_tie_jails_nobody():
    scene = play("{day 1: {Ann: [vote Cy, vote Bo], Cy: vote Ann}, night 1: {}}", unused=True)
    assert (scene.jailed, scene.unused) == (set(), ["day 1, Ann: vote Bo"])
    assert heard(scene, "Bo", "night 1", public=True)[-1] == "The vote jails nobody."
    assert "ND-2" in scene.rulings()


def test_nd_3_a_missed_vote_removes_at_once_and_voids_votes_against_the_player():
    day = "day 1: {Ann: forfeit, Bo: vote Ann, Cy: vote Ann, Doc: vote Bo}"
    assert play(day).dead == {"Ann"}
    scene = play(f"{{{day}, night 1: {{}}}}")
    assert (count(scene), scene.jailed) == ({"Bo": 1}, {"Bo"})
    assert not scene.view("Cy").role_of(scene.seat("Ann"))
    assert [decision.optional for _, _, decision in scene.asked if decision.topic == "vote"] == [False] * 22


def test_nd_3_a_lenient_host_warns():
    scene = play("day 1: {Ann: forfeit}", missed_vote="warn")
    assert (scene.dead, notices(scene, "Bo", "warned")) == (set(), [("Ann", None)])


def test_nd_4_the_count_waits_for_the_night():
    day = "day 1: {Ann: vote Doc, Bo: vote Doc, Cy: vote Ann}"
    assert not play(day).jailed
    scene = play(f"{{{day}, night 1: {{Doc: heal Bo, Maf: shoot Bo Maf}}}}")
    assert (scene.jailed, scene.dead) == ({"Doc"}, {"Bo"})
    assert notices(scene, "Cy", "final_count") == [("Doc", 2), ("Ann", 1)]
    assert not notices(scene, "Cy", "nobody_jailed")
    assert scene.view("Cy").role_of(scene.seat("Doc")) == "doctor"


def test_nd_10_a_borrowed_vote_follows_the_rebels_for_one_day():
    first = "day 1: {Ann: vote Bo, Cy: vote Bo, Reb: vote Doc}, night 1: {Reb: borrow Ann}"
    scene = play(f"{{{first}}}")
    assert (count(scene), scene.jailed) == ({"Doc": 2, "Bo": 1}, {"Doc"})
    assert (scene.side("Ann"), "ND-10" in scene.rulings()) == ("town", True)
    assert count(play(f"{{{first}, day 2: {{Ann: vote Bo, Reb: vote Cy}}, night 2: {{}}}}")) == {
        "Bo": 1,
        "Cy": 1,
    }


def test_nd_10_the_borrowed_vote_is_void_if_the_rebel_cast_none():
    scene = play("{day 1: {Ann: vote Bo}, night 1: {Reb: borrow Ann}}")
    assert (count(scene), scene.mark("Reb", "followers")) == ({}, (scene.seat("Ann"),))


def test_nd_10_a_borrowed_vote_keeps_its_weight_and_can_rebound():
    moves = """
        night 1: {Paq: double, Miller: paralyse Bo}
        day 2: {Paq: vote Ann, Reb: vote Bo}
        night 2: {Reb: borrow Paq}
    """
    assert count(play(moves)) == {"Paq": 2, "Reb": 1}


@pytest.mark.parametrize(
    ("votes", "jailed"),
    [
        ("Ann: vote Quasi", set()),
        ("Ann: vote Quasi, Bo: vote Quasi", {"Quasi"}),
        ("Ann: vote Quasi, Bo: vote Quasi, Cy: vote Ann", set()),
        ("Ann: vote Quasi, Bo: vote Quasi, Doc: vote Quasi, Cy: vote Ann, Jay: vote Bo", {"Quasi"}),
    ],
)
def test_nd_15_quasimodo_must_lead_by_two(votes, jailed):
    scene = play(f"{{day 1: {{{votes}}}, night 1: {{Maf: shoot Quasi Maf}}}}")
    assert (scene.jailed, scene.dead, "ND-15" in scene.rulings()) == (jailed, set(), not jailed)


def test_nd_15_holds_after_the_skin_is_gone():
    assert not play("{night 1: {Doc: heal Quasi}, day 2: {Ann: vote Quasi}, night 2: {}}").jailed


def test_nd_16_an_ordered_vote_binds_for_one_day():
    scene = play("{night 1: {Claude: order_vote Ann Bo}, day 3: {}}")
    assert targets(scene, "day 2", "Ann", "vote") == {"Bo"}
    assert (scene.jailed, len(targets(scene, "day 3", "Ann", "vote"))) == ({"Bo"}, 20)
    orders = scene.offered("night 1", "Claude")
    assert "order_vote Ann Claude" in orders
    assert not {"order_vote Ann Ann", "order_vote Claude Ann"} & orders
    assert verbs(scene, "night 1", "Claude") == {"order_vote", "pass"}
    with pytest.raises(MafiazooError, match="ND-16"):
        play("{night 1: {Claude: order_vote Ann Bo}, day 2: {Ann: vote Cy}}")


@pytest.mark.parametrize(
    "night",
    ["Claude: order_vote Ann Bo, Maf: shoot Bo Maf", "Claude: order_vote Esme Ann, Esme: deflect Ann"],
)
def test_nd_17_an_order_to_vote_against_the_dead_or_oneself_lapses(night):
    scene = play(f"{{night 1: {{{night}}}, day 2: {{Ann: vote Cy}}}}")
    assert (scene.mark("Claude", "charges"), "ND-17" in scene.rulings()) == (1, True)


def test_nd_24_an_isolated_vote_counts_zero_for_one_day():
    moves = "night 1: {Beggar: isolate Ann}, day 2: {Ann: vote Bo, Cy: vote Ann, Doc: vote Jay}, night 2: {}"
    assert count(play(f"{{{moves}}}")) == {"Ann": 1, "Jay": 1}
    assert count(play(f"{{{moves}, day 3: {{Ann: vote Bo}}, night 3: {{}}}}")) == {"Bo": 1}
    assert play("{day 1: {Ann: vote Bo}, night 1: {Beggar: isolate Ann}}").jailed == {"Bo"}


def test_nd_25_the_paralysed_only_make_faces_for_one_day():
    scene = play("{night 1: {Miller: paralyse Ann}, day 2: {Ann: emote wink}, day 3: {}}")
    assert verbs(scene, "day 2", "Ann") == {"emote", "pass"}
    assert "Ann only makes a face: wink." in scene.told("Bo")
    assert "vote" in verbs(scene, "day 3", "Ann") and "accuse Bo" in scene.offered("day 3", "Ann")
    assert "emote" not in verbs(scene, "day 3", "Ann")
    with pytest.raises(MafiazooError, match="not spoken"):
        play("{night 1: {Miller: paralyse Ann}, day 2: {Ann: 'emote wink: it is Maf'}}")


def test_nd_26_a_vote_against_the_paralysed_falls_on_the_voter():
    moves = "night 1: {Miller: paralyse Ann}, day 2: {Bo: vote Ann, Cy: vote Bo, Doc: vote Cy}, night 2: {}"
    scene = play(f"{{{moves}}}")
    assert (count(scene), scene.jailed, "ND-26" in scene.rulings()) == ({"Bo": 2, "Cy": 1}, {"Bo"}, True)
    assert count(play(f"{{{moves}, day 3: {{Cy: vote Ann}}, night 3: {{}}}}")) == {"Ann": 1}


def test_nd_27_the_next_days_vote_counts_twice():
    votes = "{Paq: vote Ann, Bo: vote Cy}"
    first = f"day 1: {votes}, night 1: {{Paq: double}}"
    assert count(play(f"{{{first}}}")) == {"Ann": 1, "Cy": 1}
    second = f"{first}, day 2: {votes}, night 2: {{}}"
    assert count(play(f"{{{second}}}")) == {"Ann": 2, "Cy": 1}
    assert count(play(f"{{{second}, day 3: {{Paq: vote Bo}}, night 3: {{}}}}")) == {"Bo": 1}


def test_nd_24_twice_zero_is_zero():
    assert not count(
        play("{night 1: {Paq: double, Beggar: isolate Paq}, day 2: {Paq: vote Bo}, night 2: {}}")
    )


@pytest.mark.parametrize(
    ("night", "day", "rule"),
    [("Paq: double", "", "ND-27"), ("Beggar: isolate Paq", "", "ND-24"), ("", ", Bo: forfeit", "ND-3")],
)
def test_the_log_names_the_rule_that_changed_a_vote(night, day, rule):
    scene = play(f"{{night 1: {{{night}}}, day 2: {{Paq: vote Bo{day}}}, night 2: {{}}}}")
    assert any(line.startswith(f"[{rule}] The vote of Paq") for line in explained(scene))
