"""Every two moves that can meet on one player in one night (ND-34).

The tables are worked out from the rulebook. In each scene the moves meet on Tom, on night 2.
"""

from itertools import combinations

import pytest

from support.paris import notices, play

# What becomes of the later move (column) when it meets the earlier one (row) on Tom.
#   T works on Tom     - fails     D lands on the player Tom deflects to     M returns to its maker
#   n reaches Tom but comes to nothing     / cannot meet: one seat has one character, status and jailing
# `arrest` is a check of a Mafia member; `shot4` and `shot18` are Phoebus's; `skin`, `deflect`, `double` and
# `inherit` are Tom's own.
MEETINGS = """
          bor jai s_4 che arr iso par vis def gua ord dou inh inj ref hea sho s18 int wit
skin       -   T   -   -   -   -   -   -   /   -   -   /   /   -   -   -   -   -   -   -  ND-14 ND-15
borrow     .   T   T   T   T   T   T   T   T   T   T   T   T   T   T   T   T   T   T   T  ND-10
jail       .   .   /   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   T   T  ND-34
shot4      .   .   .   -   -   -   -   -   -   -   -   -   -   -   -   -   -   -   T   T  ND-18 ND-34
check      .   .   .   .   /   T   T   T   T   T   T   T   T   T   T   T   T   T   T   T  ND-8
arrest     .   .   .   .   .   -   -   -   -   -   -   -   -   -   -   -   -   -   T   T  ND-8
isolate    .   .   .   .   .   .   T   T   T   T   T   T   T   T   T   -   -   T   T   T  ND-23
paralyse   .   .   .   .   .   .   .   T   T   T   n   T   T   T   T   T   T   T   T   T  ND-25 ND-17
visit      .   .   .   .   .   .   .   .   -   T   T   -   -   T   T   -   -   T   T   T  ND-28 ND-29
deflect    .   .   .   .   .   .   .   .   .   D   D   /   /   D   D   D   D   D   D   D  ND-12
guard      .   .   .   .   .   .   .   .   .   .   -   T   T   M   M   M   M   -   -   M  ND-30
order      .   .   .   .   .   .   .   .   .   .   .   T   T   T   T   T   T   T   T   T  ND-16
double     .   .   .   .   .   .   .   .   .   .   .   .   /   T   T   T   T   T   T   T  ND-27
inherit    .   .   .   .   .   .   .   .   .   .   .   .   .   T   T   T   T   T   T   T  ND-31
inject     .   .   .   .   .   .   .   .   .   .   .   .   .   .   T   T   n   T   T   T  ND-21 ND-19
refuel     .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   T   T   T   T   T  ND-13
heal       .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   n   T   T   T  ND-7 ND-19
shoot      .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   -   T   T  ND-6 ND-34
shot18     .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   T   T  ND-19
intercept  .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   .   T  ND-20 ND-33
"""
_ROWS = [line.split() for line in MEETINGS.strip().splitlines()[1:]]
STEPS = [*(row[0] for row in _ROWS), "witness"]
FATE = {
    (row[0], later): fate
    for row in _ROWS
    for later, fate in zip(STEPS[1:], row[1:], strict=False)
    if fate != "."
}

# With `jailer_first` off the check follows these, and only they can change it (ND-35).
LATE_CHECK = {"isolate": "-", "paralyse": "T", "visit": "-", "deflect": "D", "guard": "M"}

MOVES = {
    "borrow": ("Reb", "borrow Tom"), "shot4": ("Captain", "last_shot Tom"), "check": ("Jay", "check Tom"),
    "arrest": ("Jay", "check Tom"), "isolate": ("Beggar", "isolate Tom"),
    "paralyse": ("Miller", "paralyse Tom"),
    "visit": ("King", "visit Tom"), "deflect": ("Tom", "deflect Dee"), "guard": ("Provost", "guard Tom"),
    "order": ("Claude", "order_vote Tom Ann"), "double": ("Tom", "double"), "inherit": ("Tom", "inherit"),
    "inject": ("Nurse", "inject Tom"), "refuel": ("Goat", "refuel Tom"), "heal": ("Doc", "heal Tom"),
    "shoot": ("Maf", "shoot Tom Maf"), "shot18": ("Patient", "last_shot Tom"),
    "intercept": ("Poet", "intercept Tom"), "witness": ("Henri", "witness Tom"),
}  # fmt: skip
OWN = {"skin": "quasimodo", "deflect": "esmeralda", "double": "paquette", "inherit": "torterue"}
AIMED = [step for step in STEPS if step not in OWN]
EXITS = {"jail": "jailed", "arrest": "jailed", "shot4": "dead", "shoot": "dead", "shot18": "dead"}
MARKS = {
    "isolate": "isolated", "paralyse": "paralysed", "order": "must_vote", "double": "doubled",
    "inherit": "inherited",
}  # fmt: skip
STATUS_MOVES = {"borrow": "borrow", "check": "check", "arrest": "check", "heal": "heal", "shoot": "shoot"}


def meet(steps, tom="", own=None, **options):
    """Night 1 leaves an ability to inherit and, if need be, a second Phoebus who is to die on night 2."""
    character = next((OWN[step] for step in steps if step in OWN), "paquette")
    tom = tom or f"{character}+{'mafia' if 'arrest' in steps else 'citizen'}"
    moves = {"day 1": {"Ann": "vote Old"}, "night 1": {}, "day 2": {}, "night 2": {}}
    if "shot18" in steps:
        moves["night 1"] = {"Nurse": "inject Patient", "Maf": "shoot Patient Maf"}
    if "jail" in steps:
        moves["day 2"] = {"Ann": "vote Tom", "Bo": "vote Tom"}
    if "shot4" in steps:
        moves["day 2"] = {"Tom": "vote Captain", "Ann": "vote Captain"}
    for maker, move in [*(MOVES[step] for step in steps if step in MOVES), *([("Tom", own)] if own else [])]:
        moves["night 2"].setdefault(maker, []).append(move)
    extras = {"Dee": "paquette+citizen", "Old": "jehan+citizen", "Patient": "phoebus+citizen"}
    return play(moves, Tom=tom, **extras, **options)


def landing(scene, maker, move):
    """Where a move took effect, or None."""
    names, verb = scene.game.names, move.split()[0]
    for visit in scene.game.visits:
        if (names[visit.actor], visit.verb) == (maker, verb):
            return names[visit.target] if visit.targets and verb != "deflect" else maker
    return None


def assert_fates(scene, fates):
    """Check where each move landed, who left play, and what the players were told."""
    places = {
        step: {"T": "Tom", "n": "Tom", "D": "Dee", "M": MOVES.get(step, "?")[0], "-": None}[fate]
        for step, fate in fates.items()
    }
    working = {step: place for step, place in places.items() if place and fates[step] != "n"}
    gone = {place: EXITS[step] for step, place in working.items() if step in EXITS}
    if "arrest" in working and working["arrest"] != "Tom":
        del gone[working["arrest"]]
    gone["Old"] = "jailed"
    gone |= {"Captain": "jailed"} if "shot4" in fates else {}
    gone |= {"Patient": "dead"} if "shot18" in fates else {}
    assert {name: p["status"] for name, p in scene.players.items() if p["status"] != "alive"} == gone
    for step, place in places.items():
        if step in MOVES:
            assert landing(scene, *MOVES[step]) == place, step
            assert_told(scene, step, place, places)
        affected = {working[step]} - set(gone) if step in working else set()
        if step in MARKS:
            assert {name for name in scene.players if scene.mark(name, MARKS[step])} == affected, step
        if step == "refuel":
            assert_refuelled(scene, affected, fates)


def assert_told(scene, step, place, places):
    maker = MOVES[step][0]
    if step not in STATUS_MOVES:
        assert (maker, MOVES[step][1].split()[0]) in notices(
            scene, maker, "unblocked" if place else "blocked"
        )
    if step in ("check", "arrest"):
        assert scene.findings("Jay") == ([(place, scene.role(place))] if place else [])
    if step == "borrow":
        assert scene.mark("Reb", "followers") == ((scene.seat(place),) if place else ())
    if step == "intercept":
        assert notices(scene, "Poet", "intercepted") == ([(place, None)] if place else [])
    if step == "witness":
        callers = [(MOVES[other][0], verb) for other, verb in STATUS_MOVES.items() if other in places]
        assert notices(scene, "Henri", "saw") == (callers if place else [])


def assert_refuelled(scene, affected, fates):
    before = {"Goat": 1, "Dee": 2, "Tom": 1 if "deflect" in fates or "double" in fates else 2}
    if scene.mark("Tom", "character") == "quasimodo":
        before["Tom"], affected = 0, affected - {"Tom"}
    for name, charges in before.items():
        assert scene.mark(name, "charges") == charges + (name in affected), name


def test_the_table_has_every_pair():
    assert set(FATE) == set(combinations(STEPS, 2))


@pytest.mark.parametrize("pair", [pair for pair, fate in FATE.items() if fate != "/"], ids="-".join)
def test_two_moves_on_one_player(pair):
    first, later = pair
    assert_fates(meet(pair), {first: "T", later: FATE[pair]})


@pytest.mark.parametrize("check", ["check", "arrest"])
@pytest.mark.parametrize("first", LATE_CHECK)
def test_nd_35_a_late_check_meets_steps_6_to_10(first, check):
    assert_fates(meet((first, check), jailer_first=False), {first: "T", check: LATE_CHECK[first]})


@pytest.mark.parametrize("later", STEPS[STEPS.index("order") :])
def test_nd_35_a_late_arrest_still_comes_before_step_11(later):
    assert_fates(meet(("arrest", later), jailer_first=False), {"arrest": "T", later: FATE["arrest", later]})


_ON_SKIN = [pair for pair in combinations(AIMED, 2) if FATE[pair] != "/" and "jail" not in pair]


@pytest.mark.parametrize("pair", _ON_SKIN, ids="-".join)
def test_nd_14_of_two_moves_on_quasimodo_only_the_first_is_lost(pair):
    assert_fates(meet(("skin", *pair)), {pair[0]: "-", pair[1]: "T"})


# Tom's own move on Dee, and the moves aimed at Tom that stop it (ND-8, ND-28, ND-34).
_OUT_BY_5 = {"jail", "shot4", "arrest"}
STOPPED_BY = {
    ("paquette+rebel", "borrow Dee"): set(),
    ("paquette+jailer", "check Dee"): {"jail", "shot4"},
    ("clopin", "isolate Dee"): _OUT_BY_5,
    ("jehan", "paralyse Dee"): _OUT_BY_5,
    ("louis", "visit Dee"): _OUT_BY_5,
    ("tristan", "guard Dee"): _OUT_BY_5 | {"visit"},
    ("frollo", "order_vote Dee Ann"): _OUT_BY_5 | {"visit"},
    ("fleur_de_lys", "inject Dee"): _OUT_BY_5 | {"visit"},
    ("djali", "refuel Dee"): _OUT_BY_5 | {"visit"},
    ("paquette+doctor", "heal Dee"): {"jail", "shot4"},
    ("paquette+mafia", "shoot Dee Tom"): _OUT_BY_5,
    ("gringoire", "intercept Dee"): _OUT_BY_5 | {"visit", "shoot", "shot18"},
    ("cousin", "witness Dee"): _OUT_BY_5 | {"visit", "shoot", "shot18"},
}
# A status has one such move a night, and whether a check arrests follows from Tom's own status.
_APART = {
    "rebel": {"borrow", "check"}, "jailer": {"check", "arrest"}, "doctor": {"heal", "arrest"},
    "mafia": {"shoot", "check"}, "": set(),
}  # fmt: skip
_ON_MAKER = [
    (entry, move, step)
    for entry, move in STOPPED_BY
    for step in AIMED
    if step not in _APART[entry.partition("+")[2]]
]


@pytest.mark.parametrize(("entry", "move", "step"), _ON_MAKER)
def test_a_move_on_the_maker_of_another(entry, move, step):
    tom = entry if "+" in entry else f"{entry}+{'mafia' if step == 'arrest' else 'citizen'}"
    scene = meet((step,), tom, move)
    assert landing(scene, "Tom", move) == (None if step in STOPPED_BY[entry, move] else "Dee")


# Two protections of Tom, and who then dies of the Mafia's shot at him tonight. Tom deflects to Dee.
UNDER_FIRE = {
    ("isolate", "visit"): None, ("isolate", "deflect"): None, ("isolate", "guard"): None,
    ("isolate", "inject"): None, ("isolate", "heal"): None,
    ("visit", "deflect"): None, ("visit", "guard"): "Maf", ("visit", "inject"): None, ("visit", "heal"): None,
    ("deflect", "guard"): "Maf", ("deflect", "inject"): None, ("deflect", "heal"): None,
    ("guard", "inject"): "Maf", ("guard", "heal"): "Maf", ("inject", "heal"): None,
}  # fmt: skip


@pytest.mark.parametrize("pair", UNDER_FIRE, ids="-".join)
def test_two_protections_under_the_shot(pair):
    scene = meet((*pair, "shoot"))
    assert scene.dead == {UNDER_FIRE[pair]} - {None}
    dying = {name for name in scene.players if scene.mark(name, "dying")}
    assert dying == ({"Dee"} if pair == ("deflect", "inject") else set())
