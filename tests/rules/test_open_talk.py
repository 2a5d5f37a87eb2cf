"""OT-1 to OT-7: with bids, and under a host with a clock."""

from random import Random

import pytest

from mafiazoo.rules import BUILT_IN, HOST, Game, IllegalMove, SetupError, load_rules
from mafiazoo.rules.checks import check_game, check_twins
from mafiazoo.rules.open_talk import end_talk, floor_is_free, speak, speaking_view
from support.lenses import LENSES
from support.scenes import Scene, assert_twins, script

SMALL = [name for name in BUILT_IN if name not in ("polish-full", "polish-chile")]
FINNISH = ["mafia", "mafia", "sheriff", "angel", "villager", "villager", "villager"]


def skip_to(game, topic):
    while game.topic.id != topic:
        for seat in game.waiting:
            game.skip(seat)
    return game


def opened(ruleset="finnish", **options):
    return skip_to(Game(ruleset, 1, talk="open", **options), "bidding")


def bid(game, **levels):
    """Keywords such as `s2="high"`. All others pass."""
    for seat in game.waiting:
        game.submit(seat, f"bid {levels[f's{seat}']}" if f"s{seat}" in levels else "pass")
    return game.topic.id, game.waiting


def spoken(view):
    return [(event.actor, event.text) for event in view.events if event.kind == "speech"]


def replayed(game):
    copy = Game(game.rules, game.seed, deal=game.deal if game.exact else None)
    for seat, move in game.history:
        copy.redo(seat, move)
    return copy


def test_ot_2_the_highest_bid_wins_then_the_least_heard_then_the_usual_order():
    game = opened()
    assert bid(game, s1="low", s5="high") == ("speech", (5,))
    game.submit(5, "say: first")
    assert bid(game, s5="high", s6="high") == ("speech", (6,))
    game.submit(6, "say: second")
    assert bid(game, s4="low", s2="low") == ("speech", (2,))


def test_ot_2_a_bid_is_shown_to_nobody():
    one, other = opened(), opened()
    bid(one, s2="high")
    bid(other, s2="low", s3="low", s6="low")
    assert one.log == other.log and one.waiting == other.waiting


def test_ot_3_a_pass_on_the_floor_uses_a_speech_and_the_budget_ends_the_day():
    game = opened(speeches=2)
    for _ in range(2):
        bid(game, s0="high")
        game.submit(0, "pass")
    assert game.waiting == (1, 2, 3, 4, 5, 6)
    floors = 0
    while bid(game, **{f"s{seat}": "high" for seat in range(7)})[0] == "speech":
        game.submit(game.waiting[0], "say: more")
        floors += 1
        if game.topic.id != "bidding":
            break
    assert (floors, game.topic.id) == (12, "nomination")
    assert 0 in skip_to(game, "bidding").waiting and game.number == 2


def test_ot_3_no_rounds_mean_no_talk_and_a_budget_needs_open_talk():
    game = Game("plain", 1, talk="open", rounds=0, first="day")
    assert game.topic.id == "vote"
    with pytest.raises(SetupError, match="speeches needs talk=open"):
        Game("plain", 1, speeches=3)


def test_ot_4_who_passed_may_bid_again_until_all_pass():
    game = opened()
    bid(game, s0="low")
    game.submit(0, "accuse 3")
    assert bid(game, s3="high") == ("speech", (3,))
    game.submit(3, "defend 3")
    assert bid(game)[0] == "nomination"


def test_ot_1_a_defence_keeps_its_turns():
    game = opened()
    bid(game)
    for seat in game.waiting:
        game.submit(seat, "nominate 2 3" if seat not in (2, 3) else f"nominate {5 - seat} {seat + 2}")
    assert game.topic.id == "defence" and len(game.waiting) == 1
    with pytest.raises(IllegalMove, match="not free"):
        speak(game, 0, "say: let me in")
    with pytest.raises(IllegalMove, match="OT-6"):
        game.submit(HOST, "end_talk")


def test_ot_1_the_dead_speak_only_in_clocktower():
    game = Game("clocktower", 1, talk="open", cast="demon,townsfolk,townsfolk,townsfolk,townsfolk,townsfolk")
    plain = Game("plain", 1, talk="open")
    for played in game, plain:
        while played.number < 2 or played.topic.id != "bidding":
            for seat in played.waiting:
                harm = [move for move in played.view(seat).legal_moves if move.verb == "kill"]
                harm = [move for move in harm if move.args != (seat,)]
                played.submit(seat, harm[0]) if harm else played.skip(seat)
        assert "dead" in played.status
    assert game.waiting == tuple(game.rules.seats)
    assert plain.waiting == tuple(plain.living)


def test_ot_5_a_note_is_passed_and_shown_on_the_floor():
    game = opened()
    speak(game, 0, "note 1: trust me")
    assert spoken(game.view(1)) == [(0, "trust me")] and not spoken(game.view(2))
    speak(game, 1, "show_note 0")
    assert spoken(game.view(2)) == [(0, "trust me")] and floor_is_free(game)


def test_ot_5_a_mutant_may_whisper_what_would_be_madness_aloud():
    game = opened("clocktower")
    mutant = game.roles.index("mutant")
    speak(game, mutant, f"whisper {(mutant + 1) % 8}; claim mutant")
    assert game.alive(mutant) and floor_is_free(game)
    speak(game, mutant, "claim mutant")
    assert not game.alive(mutant) and game.phase == "night"


def test_ot_6_a_host_gives_the_floor_to_anyone_and_the_game_replays():
    game = opened(speeches=3)
    for seat, text in (4, "one"), (4, "two"), (0, "three"), (4, "four"):
        speak(game, seat, f"say: {text}")
    before = game.clone()
    with pytest.raises(IllegalMove, match="OT-3"):
        speak(game, 4, "say: a flood")
    with pytest.raises(IllegalMove, match="not offered"):
        speak(game, 0, "vote 1")
    with pytest.raises(IllegalMove, match="OT-6"):
        game.submit(HOST, "give_floor 4")
    assert (game.history, game.log, game.waiting) == (before.history, before.log, before.waiting)
    end_talk(game)
    assert game.topic.id == "nomination" and replayed(game).log == game.log
    assert spoken(game.view(6)) == [(4, "one"), (4, "two"), (0, "three"), (4, "four")]


def test_the_referee_gives_the_floor_to_whoever_has_a_line():
    cast = "Ann: mafia, Bo: sheriff, Cy: angel, Di: villager, Ed: villager"
    moves = """
        day 1:
          Ann: ["say: one", "say: three", "note Bo: psst", nominate Di Ed]
          Ed: [bid high, "say: me first", "say: two"]
    """
    said = [text for _, text in spoken(Scene("finnish", cast, moves, talk="open").view("Bo"))]
    assert said == ["me first", "psst", "one", "two", "three"]
    assert Scene("finnish", cast, moves, unused=True, talk="open", speeches=2).unused == [
        "day 1, Ann: say: three"
    ]


def test_twins_with_other_roles_and_other_losing_bids_look_the_same():
    def game(second, third, level):
        cast = f"Ann: villager, Bo: {second}, Cy: {third}, Di: angel, Ed: villager"
        day = {"Bo": ["bid high", "accuse Ann"], "Cy": [f"bid {level}", "accuse Di"], "Ann": ["defend Ann"]}
        return script("finnish", cast, {"day 1": day}, talk="open")

    assert_twins(game("mafia", "sheriff", "low"), game("sheriff", "mafia", "high"), "Ann", "Di")


def test_a_speech_can_be_drafted_from_the_very_view_that_the_floor_gives():
    game = opened()
    drafted = speaking_view(game.view(3))
    game.submit(HOST, "give_floor 3")
    assert game.view(3) == drafted


def test_ot_6_a_polish_vote_counts_half_in_the_late_window_and_silence_is_punished():
    game = opened("polish-full")
    assert "in place of a speech" in game.rules.ability["vote"].text
    speak(game, 0, "vote 5")
    with pytest.raises(IllegalMove, match="not offered"):
        speak(game, 0, "vote 6")
    speak(game, 0, "say: I have voted")
    end_talk(game)
    assert floor_is_free(game)
    speak(game, 1, "vote 6")
    speak(game, 2, "say: I am still here")
    end_talk(game)
    assert game.topic.id == "late_ballot" and not {0, 1} & set(game.waiting)
    skip_to(game, "team_talk")
    assert (game.status[5], game.status[6]) == ("jailed", "alive")
    assert [game.marks.get(("penalty", seat), 0) for seat in (0, 1, 2, 3)] == [0, 1, 0, 1]
    assert replayed(game).log == game.log


def test_ot_7_a_team_talks_at_will_and_outsiders_see_nothing():
    quiet, game = (Game("finnish", 1, deal=FINNISH, talk="open", mafia_chat=True) for _ in range(2))
    for seat, text in (0, "the Sheriff?"), (1, "yes"), (0, "good"):
        speak(game, seat, f"confer: {text}")
    assert spoken(game.view(1)) == [(0, "the Sheriff?"), (1, "yes"), (0, "good")]
    assert game.waiting == quiet.waiting and all(game.view(seat) == quiet.view(seat) for seat in range(2, 7))
    with pytest.raises(IllegalMove, match="may not speak"):
        speak(game, 2, "confer: hello")
    assert replayed(game).log == game.log


@pytest.mark.parametrize("name", SMALL)
def test_random_play_keeps_every_invariant_and_twins_look_the_same(name):
    rules = load_rules(name, talk="open", speeches=1)
    assert any(check_game(rules, seed)["bid"] for seed in range(5))
    assert sum(check_twins(rules, seed, LENSES if len(rules.seats) < 8 else {}) for seed in range(3))


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_clocked_game_ends_and_replays(name):
    game, rng = Game(name, 2, talk="open", max_days=3), Random(2)
    while game.pending:
        seat = rng.choice(game.waiting)
        if not floor_is_free(game):
            game.submit(seat, game.pending[seat].draw(rng))
        elif rng.random() < 0.1:
            end_talk(game)
        else:
            speak(game, seat, speaking_view(game.view(seat)).decision.draw(rng))
    copy = replayed(game)
    copy.pass_idle()
    assert game.outcome and copy.log == game.log
