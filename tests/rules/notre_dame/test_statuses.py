"""The Mafia, the Doctor, the Jailer and the Rebel, and how each side wins."""

import pytest

from mafiazoo.rules import MafiazooError
from support.paris import notices, play, targets, verbs
from support.scenes import Scene


def short(cast, moves="night 1: {}", **options):
    return Scene("notre-dame", cast, moves, **options)


def test_nd_5_the_status_of_the_shot_is_announced():
    scene = play("night 1: {Maf: shoot Captain Maf, Captain: last_shot Reb}")
    view = scene.view("Ann")
    assert [view.role_of(scene.seat(name)) for name in ("Captain", "Reb", "Maf")] == ["citizen", "rebel", ""]


def test_nd_6_the_last_shot_sent_counts_and_its_gunman_fires():
    scene = play("night 1: {Maf: shoot Ann Mob, Mob: shoot Bo Maf, Henri: witness Bo}")
    assert (scene.dead, notices(scene, "Henri", "saw")) == ({"Bo"}, [("Maf", "shoot")])
    assert "Mob sends the shot: Maf is to fire at Bo." in scene.told("Maf")
    gunmen = {move.split()[2] for move in scene.offered("night 1", "Maf") if move.startswith("shoot")}
    assert gunmen == {"Maf", "Mob"}
    assert "shoot Maf Maf" not in scene.offered("night 1", "Maf")


@pytest.mark.parametrize(("gunman", "dead"), [("Maf", set()), ("Mob", {"Bo"})])
def test_nd_6_only_the_gunman_has_to_stay_free(gunman, dead):
    assert play(f"{{day 1: {{Ann: vote Maf}}, night 1: {{Maf: shoot Bo {gunman}}}}}").dead == dead


def test_nd_7_the_doctor_must_heal_and_change_patients():
    scene = play("""
        night 1: {Doc: heal Doc, Maf: shoot Doc Maf}
        night 2: {Doc: heal Ann, Maf: shoot Bo Maf}
        night 4: {}
    """)
    assert (scene.dead, "ND-7" in scene.rulings()) == ({"Bo"}, True)
    free = set(scene.players) - {"Bo"}
    assert "Doc" not in targets(scene, "night 2", "Doc", "heal")
    assert targets(scene, "night 3", "Doc", "heal") == free - {"Ann"}
    assert targets(scene, "night 4", "Doc", "heal") == free
    assert verbs(scene, "night 1", "Doc") == {"heal"}


@pytest.mark.parametrize(
    ("name", "status"), [("Maf", "mafia"), ("Reb", "rebel"), ("Doc", "doctor"), ("Bo", "citizen")]
)
def test_nd_8_a_check_gives_the_status_and_jails_a_foe(name, status):
    scene = play(f"{{day 1: {{Ann: vote Cy}}, night 1: {{Jay: check {name}}}}}")
    foe = status in ("mafia", "rebel")
    assert scene.findings("Jay") == [(name, status)]
    assert scene.jailed == ({"Cy", name} if foe else {"Cy"})
    assert scene.view("Ann").role_of(scene.seat(name)) == (status if foe else "")


def test_nd_8_the_jailer_strikes_first():
    assert not play("night 1: {Jay: check Maf, Maf: shoot Jay Maf}").dead


def test_nd_9_the_jailers_death_frees_those_jailed_before():
    scene = play("""
        day 1: {Ann: vote Miller}
        night 1: {Jay: check Mob}
        day 2: {Ann: vote Bo}
        night 2: {Jay: check Reb, Maf: shoot Jay Maf}
        day 3: {Miller: vote Ann}
        night 3: {Miller: paralyse Cy, Mob: shoot Doc Mob}
    """)
    assert (scene.jailed, scene.dead) == ({"Bo", "Reb", "Ann"}, {"Jay", "Doc"})
    assert scene.mark("Cy", "paralysed") and scene.rulings().count("ND-9") == 2
    assert scene.view("Cy").role_of(scene.seat("Mob")) == "mafia"
    assert not scene.offered("night 2", "Miller")
    assert notices(scene, "Miller", "charges_left") == [("Miller", 2), ("Miller", 2), ("Miller", 1)]


@pytest.mark.parametrize(
    ("rest", "freed"),
    [
        ("night 1: {}, day 2: {Ann: vote Jay}, night 2: {}", False),
        ("night 1: {}, day 2: {Jay: forfeit}, night 2: {}", False),
        ("night 1: {}, night 2: {Maf: shoot Doc Maf}", False),
        ("night 1: {Maf: shoot Jay Maf}", False),
        ("night 1: {Maf: shoot Jay Maf, Nurse: inject Jay}, night 2: {}", True),
        ("night 1: {Maf: shoot Jay Maf, Nurse: inject Jay}, day 2: {Ann: vote Jay}, night 2: {}", False),
        ("night 1: {}, day 2: {Jay: vote Captain}, night 2: {Captain: last_shot Jay}", True),
    ],
)
def test_nd_9_only_the_killing_of_a_free_jailer_brings_an_amnesty(rest, freed):
    assert ("Bo" not in play(f"{{day 1: {{Ann: vote Bo}}, {rest}}}").jailed) == freed


REVOLT = "Reb: rebel, Ann: citizen, Bo: citizen, Maf: mafia, Jay: jailer"


def test_nd_11_followers_are_released_while_the_rebel_is_jailed():
    moves = "{night 1: {Reb: borrow Ann}, day 2: {Ann: vote Reb}, night 2: {Jay: check Maf}}"
    scene = short("Reb: rebel, Ann: citizen, Maf: mafia, Jay: jailer", moves)
    assert (scene.winners, scene.game.outcome.seats) == (["town"], (1, 3))
    assert "ND-11" in scene.rulings()


def test_nd_11_followers_are_bound_again_after_an_amnesty():
    moves = """
        night 1: {Reb: borrow Bo}
        night 2: {Reb: borrow Ann, Maf: shoot Bo Maf}
        day 3: {Ann: vote Reb}
        night 3: {Reb: borrow Maf}
        night 4: {Maf: shoot Jay Maf}
    """
    scene = short(REVOLT, moves)
    assert (scene.winners, scene.game.outcome.seats) == (["rebel"], (0, 1, 3))
    assert scene.rulings().count("ND-11") == 2


def test_nd_40_the_town_wins_when_no_mafia_is_free():
    assert short(REVOLT, "day 1: {Ann: vote Maf}").winners == []
    scene = short(REVOLT, "{day 1: {Ann: vote Maf}, night 1: {}}")
    assert (scene.winners, scene.game.outcome.seats) == (["town"], (1, 2, 4))


@pytest.mark.parametrize(
    ("moves", "winners"),
    [
        ("day 1: {Maf: concede, Mob: concede}", ["town"]),
        ("night 1: {Maf: concede, Mob: concede}", ["town"]),
        ("day 1: {Maf: concede}, night 1: {}", []),
        ("day 1: {Maf: concede}, night 2: {Mob: concede}", ["town"]),
        ("day 1: {Maf: concede, Ann: vote Mob}, night 1: {}", ["town"]),
    ],
)
def test_nd_40_the_town_wins_when_all_free_mafia_concede(moves, winners):
    scene = play(f"{{{moves}}}")
    assert scene.winners == winners
    assert "Maf concedes." in scene.told("Mob") and "concedes" not in scene.told("Ann")
    assert "concede" not in verbs(scene, "day 1", "Reb") | verbs(scene, "day 2", "Maf")


@pytest.mark.parametrize(
    ("other", "wins"),
    [
        ("citizen", True), ("doctor", True), ("quasimodo+citizen", True), ("jailer", False), ("rebel", False),
        ("phoebus+citizen", False), ("cousin+citizen", False), ("torterue+citizen", False),
    ],
)  # fmt: skip
def test_nd_41_the_mafia_win_at_parity_unless_one_of_them_could_be_removed(other, wins):
    assert short(f"Maf: louis+mafia, Ann: {other}").winners == (["mafia"] if wins else [])


def test_nd_41_the_mafia_need_parity_and_all_charges_spent():
    assert short("Maf: mafia, Ann: citizen, Bo: citizen").winners == []
    cast = "Maf: mafia, Henri: cousin+citizen"
    assert short(cast, "night 1: {Henri: witness Maf}").winners == []
    assert short(cast, "{night 1: {Henri: witness Maf}, night 2: {Henri: witness Maf}}").winners == ["mafia"]


@pytest.mark.parametrize(
    ("character", "night"),
    [
        ("frollo", "order_vote Ann Maf"), ("paquette", "double"), ("jehan", "paralyse Ann"),
        ("clopin", "isolate Ann"), ("fleur_de_lys", "[inject Ann, shoot Ann Maf]"),
    ],
)  # fmt: skip
def test_nd_41_the_win_waits_for_what_is_pending(character, night):
    cast = f"Maf: {character}+mafia, Ann: citizen"
    assert short(cast, f"night 1: {{Maf: {night}}}").winners == []
    tie = "Maf: vote Ann" * (character == "frollo")
    assert short(cast, f"{{night 1: {{Maf: {night}}}, day 2: {{{tie}}}, night 2: {{}}}}").winners == ["mafia"]


@pytest.mark.parametrize(("convict", "winners"), [("phoebus", []), ("quasimodo", ["mafia"])])
def test_nd_41_an_inherited_last_shot_counts(convict, winners):
    cast = f"Maf: mafia, Mob: mafia, Heir: torterue+citizen, Ann: {convict}+citizen"
    moves = "{day 1: {Maf: vote Ann, Mob: vote Ann}, day 2: {Heir: inherit}, night 2: {Heir: inherit}}"
    assert short(cast, moves).winners == winners


def test_nd_42_the_rebel_wins_first_and_with_his_followers():
    moves = "{day 1: {Ann: vote Maf, Reb: vote Maf}, night 1: {Reb: borrow Ann}}"
    scene = short("Reb: rebel, Ann: citizen, Maf: mafia", moves)
    assert (scene.winners, scene.game.outcome.seats) == (["rebel"], (0, 1))
    assert short("Reb: rebel, Ann: citizen, Maf: mafia, Bo: citizen", moves).winners == ["town"]
    assert short("Reb: rebel, Maf: mafia", "{day 1: {Reb: vote Maf}, night 1: {}}").winners == ["rebel"]


def test_nd_42_wins_are_checked_after_the_amnesty():
    cast = "Maf: mafia, Mob: mafia, Jay: jailer, Captain: phoebus+citizen, Ann: citizen, Bo: citizen"
    moves = """
        day 1: {Ann: vote Mob}
        day 2: {Jay: vote Captain}
        night 2: {Captain: last_shot Jay, Maf: concede}
    """
    scene = short(cast, moves)
    assert (scene.winners, scene.jailed) == (["mafia"], {"Captain"})


def test_nd_42_with_nobody_free_the_game_is_drawn():
    moves = "night 1: {Maf: shoot Captain Maf, Captain: last_shot Maf}"
    outcome = short("Maf: mafia, Captain: phoebus+citizen", moves).game.outcome
    assert (outcome.winners, outcome.truncated) == ((), False)


def test_the_referee_names_the_rule_of_an_illegal_move():
    with pytest.raises(MafiazooError, match="ND-7"):
        play("{night 1: {Doc: heal Ann}, night 2: {Doc: heal Ann}}")
