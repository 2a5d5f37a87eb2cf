"""The cast and its abilities."""

from collections import Counter
from itertools import combinations

import pytest

from mafiazoo.rules import HOST, Game, SetupError, clocktower, describe_rules, load_rules
from mafiazoo.rules.core import Ability, Role, aims
from support.clocktower import EIGHT, ROLES, TEN, lynch, play
from support.shorthand import asked, choices, skip_until, verbs

FIVE = ["demon", "mutant", "watchman", "warden", "coroner"]
EIGHT_ROLES = [ROLES[name] for name in EIGHT.split()]


def test_ct_17_a_public_claim_gets_the_mutant_executed():
    scene = play("day 1 | Mut: accuse Dem; claim mutant")
    assert (scene.dead, scene.side("Mut")) == ({"Mut"}, "good")
    assert "CT-17" in scene.rulings()


@pytest.mark.parametrize(
    "moves",
    [
        "day 1 | Wat: claim mutant",
        "day 1 | Mut: claim warden",
        "day 1 | Mut: whisper Wat; claim mutant",
        "day 1 | Mut: say: I am the Mutant",
        "night 2 | Dem: kill Mut | day 2 | Mut: claim mutant",
    ],
)
def test_ct_17_nothing_else_moves_the_default_host(moves):
    assert "is executed, and" not in play(moves).told("Dem")


@pytest.mark.parametrize(("rate", "least", "most"), [(0, 0, 0), (0.25, 4, 18), (1, 40, 40)])
def test_ct_17_madness_rate(rate, least, most):
    scenes = [play("day 1 | Mut: claim mutant", madness_rate=rate, seed=seed) for seed in range(40)]
    assert least <= sum(len(scene.dead) for scene in scenes) <= most


def hosted(speaker, speech, deal=EIGHT_ROLES):
    game = skip_until(Game("clocktower", 1, deal=deal, manual_host=True), "day 1", "speech", speaker)
    game.submit(speaker, speech)
    return game


@pytest.mark.parametrize("speech", ["claim mutant", "say: my role rhymes with pollutant"])
@pytest.mark.parametrize(("ruling", "status"), [("execute 2", "dead"), ("pass", "alive")])
def test_ct_17_a_manual_host_judges_claims_and_free_text(speech, ruling, status):
    game = hosted(2, speech)
    game.pass_idle()
    assert game.waiting == (HOST,)
    assert {str(move) for move in game.view(HOST).legal_moves} == {"execute 2", "pass"}
    game.submit(HOST, ruling)
    assert game.status[2] == status


def test_ct_17_the_host_has_nothing_to_judge_in_other_speeches():
    assert hosted(2, "accuse 0").waiting == (3,)
    assert hosted(1, "say: hello", ["demon", *["townsfolk"] * 4]).waiting == (2,)
    game = hosted(2, "claim mutant")
    game.submit(HOST, "pass")
    game.pass_idle()
    game.submit(3, "claim mutant: so am I")
    assert game.view(HOST).decision.idle


@pytest.mark.parametrize("speech", ["claim mutant", "say: hello"])
def test_ct_17_consulting_the_host_does_not_show(speech):
    other = [*EIGHT_ROLES[:2], "watchman", "mutant", *EIGHT_ROLES[4:]]
    games = hosted(2, speech), hosted(2, speech, other)
    for _ in range(2):
        assert len({(game.waiting, game.batch, game.view(0), game.view(7)) for game in games}) == 1
        for game in games:
            for seat in game.waiting:
                game.submit(seat, "pass")


@pytest.mark.parametrize(
    ("players", "added"),
    [
        (5, ""),
        (6, "duellist"),
        (7, "duellist devils_advocate"),
        (8, "duellist devils_advocate alderman"),
        (9, "duellist devils_advocate alderman townsfolk"),
        (10, "duellist devils_advocate alderman townsfolk henchman"),
        (12, "duellist devils_advocate alderman henchman" + " townsfolk" * 3),
        (13, "duellist devils_advocate alderman henchman henchman" + " townsfolk" * 3),
        (15, "duellist devils_advocate alderman henchman henchman" + " townsfolk" * 5),
    ],
)
def test_ct_18_the_cast_by_size(players, added):
    assert Counter(Game("clocktower", 1, players=players).roles[:players]) == Counter(FIVE + added.split())


def test_ct_18_the_default_table():
    game = Game("clocktower", 1)
    assert (game.phase, game.number, game.roles[8:]) == ("night", 1, ["", ""])
    assert skip_until(game, "day 1").roles[8:] == ["herald", ""]
    assert skip_until(game, "day 2").roles[8:] == ["herald", "pilgrim"]
    assert {Game("clocktower", seed).roles.index("demon") for seed in range(60)} == set(range(8))


@pytest.mark.parametrize(
    ("options", "problem"),
    [
        ({"players": 4}, "players"),
        ({"players": 16}, "players"),
        ({"madness_rate": 1.5}, "madness_rate"),
        ({"reserved": 4}, "at most 5"),
        ({"cast": FIVE[:4]}, "5 to 15"),
        ({"cast": FIVE + ["townsfolk"] * 11}, "5 to 15"),
        ({"cast": [*FIVE, "demon"]}, "one Demon"),
        ({"cast": [*FIVE[1:], "henchman"]}, "one Demon"),
        ({"cast": ["demon", *["henchman"] * 4]}, "a good player"),
        ({"cast": [*FIVE, "herald"], "players": 6}, "players is 6"),
        ({"cast": [*FIVE, "townsfolk+evil"]}, "only a Traveller"),
        ({"cast": [*FIVE, "imp"]}, "unknown role 'imp'"),
    ],
)
def test_ct_18_impossible_tables_are_refused(options, problem):
    with pytest.raises(SetupError, match=problem):
        Game("clocktower", **options)


def test_ct_18_a_custom_cast_gets_no_traveller_but_its_own():
    game = Game("clocktower", 1, cast=[*FIVE, "herald+evil"], players=5)
    assert (len(game.living), len(game.names)) == (6, 6)
    assert game.sides[game.roles.index("herald")] == "evil"
    assert len(Game("clocktower", 1, players=15, reserved=3).names) == 20


def test_ct_18_the_evil_team_know_one_another():
    scene = play(names=f"{TEN} Hen")
    team = {scene.seat(name) for name in ("Dem", "Adv", "Hen")}
    for seat in team:
        view = scene.game.view(seat)
        assert set(view.allies) == team - {seat}
        assert {view.role_of(ally) for ally in team} == {"demon", "devils_advocate", "henchman"}
    assert scene.view("Wat").allies == ()


def test_ct_18_the_demon_alone_learns_a_good_role_that_is_not_in_play():
    bluffs = {play(names="Dem Mut Wat War Cor", seed=seed).mark("Dem", "bluff") for seed in range(20)}
    assert bluffs == {"duellist", "alderman", "townsfolk"}
    assert "Nobody in this game is a Townsfolk" in play().told("Dem")
    assert "safe to claim" not in play().told("Adv") + play(names=f"{EIGHT} Tom").told("Dem")


def test_ct_19_the_night_order():
    scene = play(
        f"day 1 | {lynch('Tom')} | Dem: vote Tom | night 2 | Wat: watch Dem Adv | Dem: kill Mut"
        " | Adv: shield Dem | War: guard Wat | Her: boost Her",
        "Cor Wat Dem Adv War Her Mut Due Tom",
    )
    assert scene.rulings()[-7:] == ["CT-25", "CT-20", "CT-16", "CT-19", "CT-19", "CT-21", "CT-22"]


def test_ct_19_the_demon_may_kill_from_night_2():
    scene = play("night 2")
    assert scene.offered("night 1", "Dem") == set()
    assert scene.offered("night 2", "Dem") == {"pass", *(f"kill {name}" for name in EIGHT.split())}


def test_ct_20_the_warden_guards_another_player_for_one_night():
    scene = play("night 2 | War: guard Cor | Dem: kill Cor")
    assert scene.dead == set()
    assert scene.rulings()[-2:] == ["CT-19", "CT-20"]
    assert choices(scene, "night 2", "War", "guard") == set(EIGHT.split()) - {"War"}
    assert play("night 1 | War: guard Cor | night 2 | Dem: kill Cor").dead == {"Cor"}
    assert play("night 2 | War: guard Wat | Dem: kill Cor").dead == {"Cor"}
    assert play(f"night 1 | War: guard Cor | day 1 | {lynch('Cor')}").dead == {"Cor"}


@pytest.mark.parametrize(
    ("pair", "findings"),
    [
        ("Dem Cor", [("Dem", "Cor", "evil")]),
        ("Cor Adv", [("Adv", "Cor", "evil")]),
        ("Dem Adv", [("Dem", "Adv", "evil")]),
        ("Cor Pil", [("Cor", "Pil", "evil")]),
        ("Mut Her", [("Mut", "good"), ("Her", "good")]),
    ],
)
def test_ct_21_the_watchman_learns_whether_one_of_two_is_evil(pair, findings):
    scene = play(f"night 1 | Wat: watch {pair}", TEN)
    assert (scene.findings("Wat"), scene.findings("Cor")) == (findings, [])


def test_ct_21_he_watches_two_others_alive_or_dead():
    others = [name for name in EIGHT.split() if name != "Wat"]
    scene = play(f"day 1 | {lynch('Cor')} | night 2", reserved=1)
    assert choices(scene, "night 2", "Wat", "watch") == set(map(" ".join, combinations(others, 2)))


@pytest.mark.parametrize(
    ("moves", "findings"),
    [
        (f"day 1 | {lynch('Adv')} | night 3", [("Adv", "evil")]),
        (f"day 1 | {lynch('Ald')} | night 2", [("Ald", "good")]),
        (f"day 1 | {lynch('Adv')}", []),
        (f"day 1 | {lynch('Cor')} | night 2", []),
        (f"day 1 | {lynch('Adv')} | night 2 | Dem: kill Cor", []),
        (f"night 1 | Adv: shield Adv | day 1 | {lynch('Adv')} | night 2", []),
        ("day 1 | Dem: exile Pil | Mut Wat War Due: support Pil | night 2", []),
        ("night 2 | Dem: kill Ald | night 3", []),
    ],
)
def test_ct_22_the_coroner_learns_only_of_a_death_by_execution(moves, findings):
    scene = play(moves, "Dem Adv Mut Wat War Cor Due " + ("Pil" if "Pil" in moves else "Ald"))
    assert (scene.findings("Cor"), scene.findings("Wat")) == (findings, [])


def test_ct_22_ct_23_a_duel_is_a_death_and_no_execution():
    game = Game("clocktower", 1, deal=["duellist", "demon", "demon", "coroner", "townsfolk"])
    skip_until(game, "day 1", "turn").submit(0, "duel 1")
    assert (game.view(3).status[1], game.phase, game.topic.id) == ("dead", "day", "turn")
    assert all(event.kind != "finding" for event in skip_until(game, "day 2").events)


def test_ct_23_the_duellist_kills_the_demon():
    scene = play("day 1 | Due: duel Dem")
    assert (scene.dead, scene.winners, scene.rulings()[-1]) == ({"Dem"}, ["good"], "CT-23")


@pytest.mark.parametrize(
    ("actor", "target"), [("Due", "Adv"), ("Due", "Wat"), ("Wat", "Dem"), ("Dem", "Due")]
)
def test_ct_23_anyone_may_try_once_and_fail(actor, target):
    scene = play(f"day 1 | {actor}: duel {target} | day 2")
    assert scene.dead == set()
    assert f"{actor} duels {target}.\n\nNothing happens." in scene.told("Cor")
    assert [name for name in EIGHT.split() if "duel" not in verbs(scene, "day 2", name)] == [actor]


@pytest.mark.parametrize(
    ("before", "voter", "count"),
    [
        ("", "Ald", 2),
        ("night 2 | Dem: kill Ald", "Ald", 1),
        ("night 2 | Her: boost Wat", "Wat", 2),
        ("night 2 | Her: boost Her", "Her", 2),
        ("night 2 | Her: boost Wat", "War", 1),
        ("night 1 | Her: boost Wat", "Wat", 1),
        ("night 2 | Her: boost Ald", "Ald", 2),
        ("night 2 | Her: boost Wat | Dem: kill Wat", "Wat", 2),
    ],
)
def test_ct_24_ct_25_a_vote_counts_twice_at_most(before, voter, count):
    scene = play(f"{before} | day 2 | Dem: nominate Cor | {voter}: vote Cor", TEN)
    assert [event.value for event in scene.view("Cor").events if event.word == "counted"][-1] == count


def test_ct_24_the_aldermans_vote_can_carry_an_execution():
    scene = play("day 1 | Wat: nominate Cor | Wat War Ald: vote Cor")
    assert (scene.dead, scene.rulings()[0]) == ({"Cor"}, "CT-24")


def test_ct_25_the_pilgrim_has_no_ability():
    assert asked(play("night 1", TEN), "night 1", "night") == ["Adv", "War", "Her", "Wat"]


def test_ct_26_the_table_sees_who_whispers_but_not_the_words():
    scene = play("night 2 | Dem: kill Cor | day 2 | Cor: whisper Wat: psst | Wat: whisper Cor: yes")
    assert "Cor passes a private word to Wat." in scene.told("Dem")
    assert [name for name in EIGHT.split() if "psst" in scene.told(name)] == ["Wat", "Cor"]


@pytest.mark.parametrize("rounds", [0, 1, 2])
def test_ct_26_each_round_has_whispers_and_speeches(rounds):
    scene = play("day 1", rounds=rounds)
    assert asked(scene, "day 1", "whispers") == asked(scene, "day 1", "speech") == EIGHT.split() * rounds


def _hang(table, intent):
    clocktower.execute(table, intent.target, "X-1")


HANG = Ability(
    "hang", "X-1", "X is executed.", when=(clocktower.TURN, clocktower.NIGHT_MOVE), purpose="harm",
    effect=_hang, aims=(aims.ANOTHER,),
)  # fmt: skip
HANGMAN = Role("hangman", "", "X-1", "A Traveller.", (HANG,), traits=frozenset({clocktower.TRAVELLER}))


def test_ct_9_a_plug_in_traveller_can_execute_by_day_only():
    game = Game("clocktower", 1, travellers=[f"{__name__}:HANGMAN@1"])
    assert "`hang X`" in describe_rules(game.rules)
    first, second = game.roles.index("warden"), game.roles.index("mutant")
    skip_until(game, "day 1", "turn", 8).submit(8, f"hang {first}")
    assert (game.status[first], game.phase) == ("dead", "night")
    game.pass_idle()
    while 8 not in game.waiting or game.view(8).decision.idle:
        game.skip(game.waiting[0])
    game.submit(8, f"hang {second}")
    assert skip_until(game, "day 2").status[second] == "alive"


def test_ct_10_a_plug_in_traveller_takes_a_side_in_an_exact_deal():
    game = Game("clocktower", 1, deal=[*FIVE, f"{__name__}:HANGMAN+evil"])
    assert (game.roles[5], game.sides[5], game.view(5).role_of(0)) == ("hangman", "evil", "demon")


@pytest.mark.parametrize(("players", "henchmen"), [(7, 0), (8, 1), (10, 2)])
def test_the_balanced_preset_deals_one_more_henchman_from_eight_players(players, henchmen):
    cast = load_rules("clocktower", preset="balanced", players=players, travellers="none").cast
    assert len(cast) == players and cast.count("henchman") == henchmen
