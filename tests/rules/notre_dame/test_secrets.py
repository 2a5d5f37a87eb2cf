"""Morning messages, and what must stay hidden."""

import pytest

from mafiazoo.rules import Game, IllegalMove, MafiazooError, load_rules
from mafiazoo.rules.checks import check_game, check_twins
from support.golden import assert_golden
from support.lenses import LENSES
from support.paris import heard, play, twin
from support.scenes import assert_twins


def test_nd_37_everyone_gets_a_morning_message():
    scene = play("""
        night 1:
          King: visit Paq
          Paq: double
          Miller: paralyse Ann
          Beggar: isolate Ann
          Claude: order_vote Bo Cy
          Jay: check Doc
          Doc: heal Cy
          Maf: shoot Cy Mob
    """)

    def message(name):
        return [line.removeprefix(name).removeprefix("'s").strip() for line in heard(scene, name, "night 1")]

    none_left = "has no charge left."
    assert message("King") == ["ability (visit) was not blocked.", "has one charge left."]
    assert message("Paq") == ["ability (double) was blocked.", "has one charge left."]
    assert message("Poet") == ["has 2 charges left."]
    assert [line.split()[1].strip(":") for line in message("Ann")[:-1]] == ["isolated", "paralysed"]
    assert message("Bo") == ["is ordered to vote against Cy today.", none_left]
    assert message("Jay") == [none_left, "Result: Doc is the Doctor."]
    assert message("Doc") == [none_left, "move to heal went through."]
    assert message("Mob") == [none_left, "move to shoot went through."]
    assert message("Maf") == message("Cy") == [none_left]


def test_nd_37_a_move_that_was_never_made_did_not_go_through():
    scene = play("{day 1: {Ann: vote Doc}, night 1: {Doc: heal Bo}}")
    assert "went through" not in scene.told("Doc")


def test_nd_29_a_stopped_check_is_blank():
    scene = play("night 1: {King: visit Maf, Jay: check Maf}", jailer_first=False)
    assert heard(scene, "Jay", "night 1")[-1] == "Jay's check gave no result."


def test_nd_20_the_whole_message_is_intercepted_and_still_delivered():
    night = "Poet: intercept Henri, Henri: [witness Bo, check Ann], Doc: heal Bo, Miller: paralyse Henri"
    scene = play(f"night 1: {{{night}}}", Henri="jailer")
    original = heard(scene, "Henri", "night 1")
    assert len(original) == 6 and "Result: Ann is a Citizen." in original
    assert heard(scene, "Poet", "night 1")[2:] == [
        "Here is the intercepted morning message of Henri.",
        *original,
    ]


def test_nd_20_a_message_includes_what_its_reader_intercepted():
    scene = play(
        "night 1: {Poet: intercept Two, Two: intercept Jay, Jay: check Ann}", Two="gringoire+citizen"
    )
    assert scene.findings("Poet") == [("Ann", "citizen")]
    scene = play("night 1: {Poet: intercept Two, Two: intercept Poet}", Two="gringoire+citizen")
    assert scene.told("Poet").count("intercepted morning message") == 1


def test_nd_20_nd_38_an_interception_does_not_show_whom_the_heir_has_named():
    def game(named):
        return twin(f"""
            day 1: {{Ann: vote King}}
            day 2: {{Heir: inherit}}
            night 2: {{Heir: visit {named}}}
            night 3: {{Heir: inherit, Poet: intercept Heir}}
        """)

    assert_twins(game("Bo"), game("Cy"), "Poet")


def test_nd_20_intercepted_restrictions_are_known_for_their_day_only():
    def known(last):
        night = "Poet: intercept Paq, Paq: double, Beggar: isolate Paq, Claude: order_vote Paq Bo"
        scene = play(f"{{night 1: {{{night}}}, {last}: {{}}}}")
        return {name for name, seat in scene.view("Poet").facts if seat == scene.seat("Paq")}

    assert known("day 2") == {"character", "doubled", "isolated", "must_vote"}
    assert known("night 2") == {"character"}


def test_nd_20_a_restriction_intercepted_again_is_known_again():
    night = "{Poet: intercept Ann, Miller: paralyse Ann}"
    scene = play(f"{{night 1: {night}, night 2: {night}}}")
    assert scene.view("Poet").facts["paralysed", scene.seat("Ann")]


@pytest.mark.parametrize(
    ("night", "unaware"),
    [
        ("Reb: borrow Ann, Jay: check Ann, Doc: heal Ann, Maf: shoot Ann Maf", ["Ann", "Bo"]),
        ("Maf: shoot Quasi Maf", ["Quasi"]),
        ("Maf: shoot Ann Maf, Nurse: inject Ann", ["Ann"]),
        ("Miller: paralyse Bo, Beggar: isolate Cy, Claude: order_vote Doc Cy, Paq: double", ["Ann"]),
        ("Poet: intercept Ann, Henri: witness Ann, Provost: guard Ann, King: visit Ann", ["Ann"]),
        ("Maf: [concede, 'confer: hush']", ["Reb"]),
    ],
)
def test_nd_38_nd_10_a_night_leaves_no_trace_for_those_it_does_not_concern(night, unaware):
    day = "day 2: {Doc: vote Cy}"
    assert_twins(twin(f"{{night 1: {{}}, {day}}}"), twin(f"{{night 1: {{{night}}}, {day}}}"), *unaware)


@pytest.mark.parametrize(
    ("own", "other", "name"),
    [
        ("Nurse: inject Ann", "Maf: shoot Ann Maf", "Nurse"),
        ("Doc: heal Ann", "Maf: shoot Ann Maf", "Doc"),
        ("Doc: heal Ann", "Beggar: isolate Ann", "Doc"),
        ("Goat: refuel Esme", "Esme: deflect Ann", "Goat"),
        ("Maf: shoot Ann Maf, Doc: heal Ann", "King: visit Ann", "Maf"),
    ],
)
def test_nd_21_nd_38_a_maker_is_not_told_what_the_move_met(own, other, name):
    assert_twins(twin(f"night 1: {{{own}}}"), twin(f"night 1: {{{own}, {other}}}"), name)


def test_an_inheritance_and_the_days_orders_are_secret():
    def game(day):
        return twin(f"{{day 1: {{Ann: vote Captain}}, day 2: {{{day}}}, night 2: {{Maf: shoot Heir Maf}}}}")

    assert_twins(game(""), game("Heir: inherit, Claude: order_hold King, Goat: refuel Paq"), "Bo", "Maf")


def test_nobody_can_tell_whether_phoebus_was_asked():
    def game(victim):
        return twin(f"night 1: {{Maf: shoot {victim} Maf, Nurse: inject {victim}}}")

    assert_twins(game("Captain"), game("Bo"), "Ann", "Captain")


def test_nd_1_statuses_are_secret():
    moves = "{day 1: {Ann: vote Bo}, night 1: {}, day 2: {}}"
    assert_twins(twin(moves, Esme="mafia"), twin(moves, Heir="mafia"), "Ann", "Reb", "Jay")


@pytest.mark.parametrize(
    ("speaker", "speech", "refused"),
    [
        ("Paq", "say: Paq's ability (double) was not blocked. Paq has", True),
        ("Paq", "say: ability (double) was not blocked. Paq has", False),
        ("Paq", "say: The host tells Paq that the use of", True),  # as version 1 of the prompts has it
        ("Paq", "say: so, THE HOST tells paq - that the use of!", True),
        ("Paq", "say: double went unblocked. The host tells Paq how", True),
        ("Paq", "say: host tells Paq that the use of", False),
        ("Paq", "say: I doubled my vote and nothing got in the way, I am told", False),
        ("Poet", "say: The host tells Paq that the use of", True),
        ("Ann", "say: The host tells Paq that the use of", False),
        ("Ann", "say: Night 1 begins. The vote jails nobody. Day 2 begins.", False),
    ],
)
def test_nd_39_eight_words_of_ones_own_message_are_refused(speaker, speech, refused):
    moves = {"night 1": {"Paq": "double", "Poet": "intercept Paq"}, "day 2": {speaker: speech}}
    if refused:
        with pytest.raises(MafiazooError, match="ND-39"):
            play(moves)
    else:
        assert speech.removeprefix("say: ") in play(moves).told("Bo")


def test_nd_39_a_recorded_speech_replays_whatever_the_host_says_today():
    game = Game("notre-dame", 1, deal=["paquette+citizen", "mafia", *["citizen"] * 3])
    while (game.number, game.waiting) != (2, (0,)):
        game.skip(game.waiting[0])
    speech = game.parse("say: Ann is a Citizen, and plays for the town")
    with pytest.raises(IllegalMove, match="ND-39"):
        game.submit(0, speech)
    game.redo(0, speech)
    assert game.history[-1] == (0, speech)


def test_nd_39_a_partners_words_may_be_repeated():
    words = "let us leave the poet alone until the third night"
    scene = play({"night 1": {"Maf": f"confer: {words}"}, "day 2": {"Mob": f"say: {words}"}})
    assert words in scene.told("Ann")


@pytest.mark.parametrize(("convict", "called"), [("phoebus", True), ("paquette", False)])
def test_last_shots_are_called_for_whenever_anyone_might_have_one(convict, called):
    game = Game("notre-dame", 1, deal=["torterue+citizen", f"{convict}+citizen", "mafia", "citizen"])
    topics = set()
    while game.number < 3:
        topics |= {game.topic.id} if game.number == 2 else set()
        seat = game.waiting[0]
        game.submit(0, "vote 1") if (game.number, game.topic.id, seat) == (1, "vote", 0) else game.skip(seat)
    assert ({"jailed_shot", "dying_shot"} & topics) == ({"jailed_shot", "dying_shot"} if called else set())


def test_nd_39_the_speaker_is_asked_again_in_team_talk_too():
    game = Game(
        "notre-dame", 1, deal=["mafia", "mafia", *["citizen"] * 3], names=["Maf", "Mob", "A", "B", "C"]
    )
    while (game.number, game.topic.id) != (2, "team_talk"):
        game.skip(game.waiting[0])
    with pytest.raises(IllegalMove, match="ND-39"):
        game.submit(0, "confer: The host tells Maf how many charges are left")
    game.submit(0, "confer: I have no charges")
    assert 0 not in game.waiting


@pytest.mark.parametrize("seed", range(12))
def test_random_play_keeps_the_engines_promises(seed):
    rules = load_rules("notre-dame", players=14 - seed % 6, jailer_first=seed < 6)
    assert check_game(rules, seed)["vote"] >= len(rules.cast)
    assert check_twins(rules, seed, LENSES) > 0


def test_golden_playthrough():
    assert_golden("notre-dame")
