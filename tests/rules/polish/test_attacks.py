"""Every kind of attack against every kind of defence, with the results worked out from the rulebook.

K is killed, S sick (wounded or poisoned), J jailed, B beaten, and a dot unharmed.
"""

import pytest

from support.polish import chile, full, short

ATTACKS = {
    "mayors_shot": "Mayor shoot X",
    "bosses_shot": "Boss shoot X",
    "police_shot": "Investigator shoot X",
    "thugs_shot": "Thug shoot X",
    "hitmans_shot": "Hitman shoot X",
    "soldiers_shot": "Soldier shoot X",
    "knife": "Maniac stab X",
    "poison": "Soldier poison X",
    "lords_bite": "Lord bite X",
    "ghouls_bite": "Di bite X",
    "claws": "Cy maul X",
    "jailing": "Judge jail X",
    "robbery": "Mugger rob X, Mate rob X",
    "silver": "Helsing hunt X",
    "sword": "Horseman search X",
    "stakes": "Ann stake X, Bo stake X, Rookie stake X",
    "group_hunt": "Rival hunt X, Goon hunt X",
}
DEFENCES = {
    "none": "", "vest": "+vest", "cross": "+cross", "siren": "+siren", "trap": "+trap",
    "cover": "Sergeant cover X",
    "heal": "Doctor heal X", "bandage": "Doctor bandage X", "antidote": "Doctor antidote X", "bar": "X bar",
    "lock": "Spirit lock X", "confess": "Chaplain confess X", "drink": "Drunkard drink X",
    "seduce": "Courtesan seduce X",
}  # fmt: skip
AGAINST_DEFENCES = """
              none vest cross siren trap cover heal bandage antidote bar lock confess drink seduce
mayors_shot   K    .    K     .     .    K     .    S       K        .   K    K       K     K
bosses_shot   K    .    K     .     .    .     .    S       K        .   .    K       K     K
police_shot   K    .    K     .     .    K     .    S       K        .   .    K       K     .
thugs_shot    K    .    K     .     .    .     .    S       K        .   .    K       K     .
hitmans_shot  K    .    K     .     .    K     .    S       K        .   .    K       K     .
soldiers_shot K    .    K     .     .    .     .    S       K        .   .    K       K     .
knife         K    K    K     .     .    .     .    K       K        .   .    K       K     .
poison        S    S    S     .     .    .     S    S       .        .   .    S       .     .
lords_bite    S    S    .     .     .    S     S    S       .        .   .    .       .     S
ghouls_bite   S    S    .     .     .    S     S    S       .        .   .    .       .     S
claws         K    K    .     .     .    K     K    K       K        .   .    .       K     .
jailing       J    J    J     J     .    J     J    J       J        .   J    J       J     J
robbery       B    B    B     .     .    B     B    B       B        .   .    B       B     .
"""
AGAINST_A_GHOULS_DEFENCES = """
              none vest cross siren trap cover heal bandage antidote bar lock confess drink seduce
silver        K    K    K     .     .    K     K    K       K        .   .    K       K     K
stakes        K    K    K     .     .    K     K    K       K        .   .    K       K     .
group_hunt    K    K    K     .     .    K     K    K       K        .   .    K       K     .
"""
AGAINST_NATURES = """
              Chaplain Healer Lord Ghoul Horseman Spirit Imp Wolf
soldiers_shot .        .      .    .     .        .      K   K
knife         .        .      .    .     .        .      K   K
poison        .        .      .    .     .        .      S   S
ghouls_bite   .        S      .    .     .        .      S   .
claws         .        .      .    .     .        .      K   K
jailing       J        J      J    J     J        J      J   .
robbery       .        B      B    B     B        B      B   B
silver        .        .      K    K     K        .      S   .
stakes        .        .      K    K     .        .      .   .
group_hunt    .        .      K    K     .        .      .   .
"""


def cells(table):
    columns, *rows = map(str.split, table.strip().splitlines())
    return [(row[0], column, cell) for row in rows for column, cell in zip(columns, row[1:], strict=True)]


def fate(attack, victim, defence="", **cast):
    day = f"d1: {victim} story" + ", Rival story, Goon story, Rival contract journalist" * (
        "Hitman" in attack
    )
    night = f"n1: {attack}, {defence}".replace("X", victim)
    cast |= {name: role for name, role in {"Di": "ghoul", "Cy": "civilian+werewolf"}.items() if name in night}
    scene = full(day, night, full_moon_rate=1, **cast)
    sick = scene.having_mark("wounded") | scene.having_mark("poisoned")
    fates = {"K": scene.dead, "J": scene.jailed, "S": sick, "B": scene.having_mark("beaten")}
    return "".join(letter for letter, names in fates.items() if victim in names) or "."


@pytest.mark.parametrize(
    ("victim", "attack", "defence", "expected"),
    [("Journalist", *cell) for cell in cells(AGAINST_DEFENCES)]
    + [("Ghoul", *cell) for cell in cells(AGAINST_A_GHOULS_DEFENCES)],
)
def test_pl_16_pl_28_pl_50_pl_52_pl_53_attacks_against_defences(victim, attack, defence, expected):
    defence = DEFENCES[defence]
    item = defence if defence.startswith("+") else ""
    assert (
        fate(ATTACKS[attack], victim, defence.removeprefix(item), **{victim: victim.lower() + item})
        == expected
    )


@pytest.mark.parametrize(("attack", "victim", "expected"), cells(AGAINST_NATURES))
def test_pl_27_pl_33_pl_43_pl_45_pl_49_pl_51_attacks_against_natures(attack, victim, expected):
    assert fate(ATTACKS[attack], victim) == expected


def test_pl_53_one_defence_is_spent_on_an_attack_in_the_given_order():
    def left(attack, times, *more):
        nights = [f"n{n}: {attack}" for n in range(1, times + 1)]
        scene = full(
            *nights, *more, "d3: Ann vote Bo" if times > 2 else "d1:", Chaplain="chaplain+vest+siren+trap"
        )
        return [mark for mark in ("trap", "siren", "vest", "cross", "grace") if scene.mark("Chaplain", mark)]

    shot, stab = "Boss shoot Chaplain", "Maniac stab Chaplain"
    assert left(shot, 1, "n1: Sergeant cover Chaplain") == ["trap", "siren", "vest", "cross", "grace"]
    assert left(stab, 1) == ["trap", "siren", "vest", "cross", "grace"]
    assert left(stab, 2, "n1: Sergeant cover Chaplain") == ["trap", "siren", "vest", "cross", "grace"]
    assert left(shot, 1) == ["siren", "vest", "cross", "grace"]
    assert left(shot, 2) == ["vest", "cross", "grace"]
    assert left(shot, 3) == ["cross", "grace"]
    assert left(shot, 4) == ["cross"]
    assert left("Lord bite Chaplain", 3) == ["vest", "grace"]


@pytest.mark.parametrize(
    ("move", "hostile"),
    [
        ("Drunkard drink", True), ("Courtesan seduce", True), ("Horseman search", True), ("Judge jail", True),
        ("Boss shoot", True), ("Doctor heal", False), ("Boss search", False), ("Journalist follow", False),
    ],
)  # fmt: skip
def test_pl_53_a_trap_foils_the_first_hostile_move_and_names_its_maker(move, hostile):
    scene = full(f"n1: {move} Goon, Goon shoot Ann", Goon="soldier+green+trap")
    assert scene.notices("Goon", "trapped") == [(move.split()[0],)] * hostile
    assert (scene.dead, scene.mark("Goon", "trap")) == ({"Ann"}, int(not hostile))


@pytest.mark.parametrize(
    ("attack", "poisoned"),
    [
        ("Boss shoot", True), ("Sergeant shoot", True), ("Maniac stab", True), ("Wolf maul", True),
        ("Thug shoot", False), ("Mayor shoot", False),
    ],
)  # fmt: skip
def test_pl_52_venom_poisons_its_holders_killer(attack, poisoned):
    scene = full(f"n1: {attack} Ann", "n2:", Ann="civilian+venom", full_moon_rate=1)
    assert scene.dead == {"Ann", *[attack.split()[0]] * poisoned}


def test_pl_52_venom_is_good_once_and_only_for_a_killing():
    venom = {"Ann": "civilian+venom"}
    assert len(full("n1: Boss shoot Ann, Maniac stab Ann", **venom).having_mark("poisoned")) == 1
    for nights in (["n1: Boss shoot Ann, Doctor heal Ann"], ["n1: Soldier poison Ann", "n2:"]):
        assert full(*nights, **venom).having_mark("poisoned") <= {"Ann"}
    assert not full("n1: Boss shoot Ann, Drunkard drink Boss", **venom).having_mark("poisoned")


def test_pl_52_a_diploma_doubles_one_vote():
    votes, diploma = "Ann vote Bo, Ann use_diploma, Cy vote Di, Bo vote Di", {"Ann": "civilian+diploma"}
    scene = full(f"d1: {votes}", "d2: Ann vote Bo", **diploma)
    assert ("tied" in scene.told("Bo"), "use_diploma" in scene.offered("day 2", "Ann")) == (True, False)
    assert "use_diploma" not in full("d1: Cy vote Di", **diploma).offered("day 1", "Ann")


def test_pl_52_a_prisoner_uses_a_card_for_himself():
    card = {"Ann": "civilian+mayors_card"}
    scene = full("d1: Bo vote Ann", "n1: Ann use_card Ann, Boss shoot Bo", "d2: Cy vote Ann", "n2:", **card)
    assert ("Ann is out of jail" in scene.told("Cy"), scene.offered("night 2", "Ann")) == (True, set())
    assert "use_card" not in full("d1: Ann vote Bo", "n1:", **card).verbs("night 1", "Ann")
    assert full("n1: Soldier poison Ann", "d2: Bo vote Ann", "n2: Ann use_card Ann", **card).dead == {"Ann"}


KIT = {
    "Boss": "vest mayors_card", "Recruiter": "siren diploma", "Commissar": "vest mayors_card",
    "Investigator": "vest",
    "Mayor": "vest", "Judge": "siren mayors_card", "Chaplain": "cross", "Helsing": "siren trap",
    "Hitman": "siren",
    "Maniac": "siren", "Imp": "retarder", "Soldier": "", "Sergeant": "", "Doctor": "", "Ann": "",
}  # fmt: skip


def test_pl_11_pl_12_pl_17_pl_18_pl_23_pl_25_pl_33_pl_37_pl_41_pl_47_starting_items():
    scene = full("d1:", also=" ".join(KIT))
    items = ["vest", "cross", "siren", "mayors_card", "diploma", "venom", "trap", "retarder"]
    assert {
        name: " ".join(item for item in items for _ in range(scene.mark(name, item))) for name in KIT
    } == KIT


@pytest.mark.parametrize(
    ("variant", "moves"),
    [
        (full, {
            "Boss": "shoot search", "Recruiter": "shoot recruit stake", "Soldier": "shoot poison stake",
            "Commissar": "shoot cover recruit search", "Investigator": "shoot cover stake search interrogate",
            "Sergeant": "shoot cover stake search", "Mayor": "direct shoot stake search release",
            "Judge": "jail stake release", "Chaplain": "confess stake",
            "Doctor": "heal bandage antidote stake",
            "Journalist": "follow stake", "Healer": "antidote bandage heal stake", "Helsing": "hunt",
            "Drunkard": "drink stake", "Courtesan": "seduce stake", "Hitman": "search stake",
            "Ann": "stake buy_card",
            "Maniac": "stab", "Lord": "bite", "Spirit": "lock", "Imp": "swap swap_order delay",
            "Horseman": "search",
        }),
        (short, {
            "Boss": "shoot poison search", "Recruiter": "shoot poison recruit", "Soldier": "shoot poison",
            "Commissar": "shoot cover search interrogate", "Sergeant": "shoot cover search",
            "Mayor": "direct release",
            "Chaplain": "confess", "Doctor": "heal bandage antidote", "Journalist": "follow",
            "Drunkard": "drink",
            "Courtesan": "seduce", "Ann": "",
        }),
        (chile, {
            "Boss": "shoot search", "Recruiter": "shoot recruit", "Soldier": "shoot poison",
            "Commissar": "shoot cover recruit search", "Investigator": "shoot cover search interrogate",
            "Sergeant": "shoot cover search", "Mayor": "direct shoot release",
            "Attorney": "jail release search",
            "Hitman": "search", "Ann": "buy_card",
        }),
    ],
)  # fmt: skip
def test_pl_15_pl_18_pl_21_ps_1_ps_3_ps_4_ps_5_pc_1_pc_4_pc_5_each_roles_night_moves(variant, moves):
    for name, verbs in moves.items():
        scene = variant(f"d1: {name} story, Bo vote Cy", "n1:")
        assert scene.verbs("night 1", name) == {*verbs.split(), "bar", "pass"}, name
