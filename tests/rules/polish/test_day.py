"""The table, the day and the morning report."""

from collections import Counter

import pytest

from mafiazoo.rules import Game, SetupError
from support.polish import by_seed, chile, full, refused, short

ONE_EACH = """
    commissar investigator mayor judge chaplain doctor journalist healer van_helsing drunkard courtesan hitman
    maniac vampire_lord house_spirit imp horseman
"""
FULL_CAST = Counter(ONE_EACH.split()) + Counter(boss=2, recruiter=2, mugger=2, civilian=4)


def additions(game, role):
    return [entry.split("+")[1:] for entry in game.deal if entry.split("+")[0] == role]


def test_pl_1_the_default_table_begins_with_day_1():
    game = Game("polish-full", 1)
    assert Counter(game.roles) == FULL_CAST
    assert (game.phase, game.number) == ("day", 1)
    for role in ("boss", "recruiter"):
        assert sorted(side for r, side in zip(game.roles, game.sides, strict=True) if r == role) == [
            "green",
            "red",
        ]


@pytest.mark.parametrize(
    ("ruleset", "least", "most", "others"),
    [("polish-full", 24, 40, 23), ("polish-short", 14, 20, 14), ("polish-chile", 17, 30, 16)],
)
def test_pl_1_ps_1_pc_1_other_sizes_change_the_civilians(ruleset, least, most, others):
    for players in (least, most):
        assert Game(ruleset, 1, players=players).roles.count("civilian") == players - others
    for players in (least - 1, most + 1):
        with pytest.raises(SetupError, match="players"):
            Game(ruleset, 1, players=players)


def test_pl_1_a_cast_by_hand_is_dealt_by_lot_and_keeps_its_additions():
    cast = "boss,boss,soldier+green,civilian+siren,doctor+werewolf,civilian+trap"
    games = [Game("polish-full", seed, cast=cast) for seed in range(4)]
    assert len({game.deal for game in games}) > 1
    for game in games:
        assert sorted(game.deal) == [
            "boss+green", "boss+red", "civilian+siren", "civilian+trap", "doctor+werewolf", "soldier+green",
        ]  # fmt: skip


@pytest.mark.parametrize(
    ("cast", "problem"),
    [
        ("doctor,civilian", "one side"),
        ("boss+red,boss+red,civilian", "one Boss"),
        ("boss+red" + ",soldier+red" * 4 + ",civilian", "at most four"),
        ("boss,commissar,investigator,sergeant", "at most two"),
        ("boss,civilian+west", "did you mean 'vest'"),
        ("boss,civilian+red,doctor", "'red' does not fit"),
        ("boss+red+green,civilian", "does not fit"),
        ("boss,maniac+werewolf", "'werewolf' does not fit"),
        ("boss,civilian+werewolf+werewolf", "'werewolf' does not fit"),
        ("boss,chaplain+ghoul", "'ghoul' does not fit"),
        ("boss,horseman+ghoul", "'ghoul' does not fit"),
        ("boss,civilian,werewolf", "is an addition"),
        ("boss,wizard", "unknown role"),
    ],
)
def test_pl_1_an_impossible_cast_is_refused(cast, problem):
    with pytest.raises(SetupError, match=problem):
        Game("polish-full", 1, cast=cast)


def test_pl_1_a_full_clan_and_two_officers_can_be_dealt():
    game = Game("polish-full", 1, cast="boss,recruiter,soldier+red,journalist+red,commissar,sergeant")
    assert Counter(game.sides) == {"red": 4, "town": 2}


@pytest.mark.parametrize(
    ("ruleset", "players", "items"),
    [
        ("polish-full", 40, {"vest", "cross", "mayors_card", "diploma", "venom"}),
        ("polish-short", 20, set()),
        ("polish-chile", 30, {"vest", "mayors_card", "diploma", "venom"}),
    ],
)
def test_pl_38_ps_1_pc_9_each_civilian_draws_one_item(ruleset, players, items):
    games = [Game(ruleset, seed, players=players) for seed in range(4)]
    drawn = [set(added) - {"werewolf"} for game in games for added in additions(game, "civilian")]
    assert {len(added) for added in drawn} == {min(1, len(items))}
    assert set().union(*drawn) == items


def test_pl_50_one_werewolf_is_drawn_from_the_civilians_and_the_clans():
    wolves = [[e for e in Game("polish-full", seed).deal if "werewolf" in e] for seed in range(20)]
    assert {len(found) for found in wolves} == {1}
    assert {found[0].split("+")[0] for found in wolves} == {"civilian", "boss", "recruiter"}


@pytest.mark.parametrize("ruleset", ["polish-full", "polish-chile"])
def test_pl_37_a_hitman_from_the_civilians_keeps_an_item(ruleset):
    assert additions(Game(ruleset, 1), "hitman") == [[]]
    game = Game(ruleset, 1, hitman_from_civilians=True)
    [[item]] = additions(game, "hitman")
    assert {(item, game.roles.index("hitman")), ("siren", game.roles.index("hitman"))} <= set(game.marks)


def test_pl_2_private_talk_stays_within_a_team():
    scene = full(
        "n1: Boss confer: reds, Commissar confer: blues, Mugger confer: lads, Rival confer: greens",
        also="Recruiter Scout Investigator Mate Ann Lord Imp",
    )
    hearers = {
        word: {n for n in scene.players if f'"{word}"' in scene.told(n)}
        for word in ("reds", "greens", "blues", "lads")
    }
    assert hearers == {
        "reds": {"Boss", "Recruiter"}, "greens": {"Rival", "Scout"}, "blues": {"Commissar", "Investigator"},
        "lads": {"Mugger", "Mate"},
    }  # fmt: skip
    assert not any("confer" in scene.verbs("night 1", name) for name in ("Ann", "Lord", "Imp"))


def test_pl_2_anyone_claims_anything_and_only_the_free_take_part():
    scene = full("d1: Boss claim commissar, Boss vote Bo", "n1: Boss shoot Ann", "n2:", also="Cy")
    assert "Boss says (claims the role commissar)" in scene.told("Cy")
    assert {name for when, name, _ in scene.asked if when.endswith("2")}.isdisjoint({"Ann", "Bo"})


def test_pl_3_most_votes_is_jailed_and_the_vote_is_open():
    scene = full("d1: Ann vote Bo, Cy vote Bo, Bo vote Ann")
    assert (scene.jailed, scene.dead) == ({"Bo"}, set())
    assert "Cy votes against Bo" in scene.told("Zed")
    assert "jails nobody" not in scene.told("Zed")


def test_pl_3_one_final_vote_against_another():
    scene = full("d1: Ann vote Bo, Ann vote Cy", unused=True, rounds=2)
    assert (scene.jailed, scene.unused) == ({"Bo"}, ["day 1, Ann: vote Cy"])
    with refused("PL-3"):
        full("d1: Ann vote Ann")


@pytest.mark.parametrize("variant", [full, short])
@pytest.mark.parametrize("votes", ["Ann vote Bo, Bo vote Ann", ""])
def test_pl_3_a_tie_with_no_judge_or_no_vote_jails_nobody(variant, votes):
    scene = variant(f"d1: {votes}")
    assert not scene.jailed
    assert "The vote jails nobody" in scene.told("Zed")


@pytest.mark.parametrize(
    ("first_day", "penalty"),
    [
        ("Ann say: hello, Ann pass", 1),
        ("Ann pass, Ann vote Di", 1),
        ("Ann say, Ann vote Di", 1),
        ("Ann pass, Ann pass", 2),
        ("Ann accuse Bo, Ann vote Di", 0),
        ("", 0),
    ],
)
def test_pl_4_not_voting_and_silence_each_cost_a_vote_the_next_day(first_day, penalty):
    for against_bo, voters in enumerate(["Cy vote Bo", "Cy vote Bo, Zed vote Bo"], 1):
        scene = full(f"d1: {first_day}", f"d2: {voters}", also="Ann")
        expected = {"Ann"} if penalty > against_bo else {"Bo"} if penalty < against_bo else set()
        assert scene.jailed - {"Di"} == expected


def test_pl_4_one_speech_is_enough_and_a_penalty_lasts_one_day():
    assert full("d1: Ann say: hello, Ann pass, Ann vote Bo", rounds=2).mark("Ann", "penalty") == 0
    assert full("d1: Ann pass, Ann pass", "d3: Cy vote Bo").jailed == {"Bo"}


def vote_late(ruleset, early, late):
    """Day 1 among five Civilians and a Boss, with these votes by seat in the turns and in the late window."""
    game = Game(ruleset, 1, deal=["civilian"] * 5 + ["boss"], until=0)
    topics = []
    while game.pending:
        seat, topic = game.waiting[0], game.topic.id
        topics.append(topic)
        votes = {"ballot": early, "late_ballot": late}.get(topic, {})
        game.submit(seat, f"vote {votes[seat]}" if seat in votes else "pass")
    return game, list(dict.fromkeys(topics))


@pytest.mark.parametrize(
    ("ruleset", "late_voters", "jailed"),
    [
        ("polish-full", [1], 5), ("polish-full", [1, 2], None), ("polish-full", [1, 2, 3], 4),
        ("polish-short", [1], None), ("polish-short", [1, 2], 4),
        ("polish-chile", [1], None), ("polish-chile", [1, 2], 4),
    ],
)  # fmt: skip
def test_pl_5_ps_2_pc_2_late_votes_count_half_only_in_the_full_rules(ruleset, late_voters, jailed):
    game, _ = vote_late(ruleset, {0: 5}, dict.fromkeys(late_voters, 4))
    assert [seat for seat, status in enumerate(game.status) if status == "jailed"] == [jailed] * bool(jailed)
    assert [game.marks[("penalty", seat)] for seat in (0, 1)] == [1, 1], "a late vote is a vote"


@pytest.mark.parametrize(
    ("ruleset", "early"), [("polish-full", False), ("polish-short", True), ("polish-chile", False)]
)
def test_ps_2_orders_close_before_the_vote_only_in_the_short_rules(ruleset, early):
    _, topics = vote_late(ruleset, {0: 5}, {})
    assert (topics.index("orders") < topics.index("late_ballot")) == early
    assert topics.index("stories") < topics.index("orders") < topics.index("count")


def test_ps_2_the_penalty_for_silence_is_an_option():
    silent = "d1: Ann pass, Ann vote Bo"
    assert [variant(silent).mark("Ann", "penalty") for variant in (short, chile)] == [1, 1]
    assert short(silent, silence_penalty=False).mark("Ann", "penalty") == 0
    assert short("d1: Ann pass, Ann pass", silence_penalty=False).mark("Ann", "penalty") == 1


def test_pl_6_the_count_is_changed_in_secret_after_the_vote():
    scene = full("d1: Ann vote Bo, Ann use_diploma, Bo vote Ann", Ann="civilian+diploma")
    assert [decision.topic for _, name, decision in scene.asked if name == "Ann"][-1] == "count"
    assert scene.jailed == {"Bo"}
    assert "diploma" not in scene.told("Bo")


def test_pl_7_pl_58_the_roles_of_the_killed_and_of_those_who_died_are_shown_but_not_of_the_jailed():
    scene = full(
        "d1: Ann vote Judge",
        "n1: Boss shoot Doctor, Maniac stab Hitman, Rival shoot Goon, Soldier poison Bo",
        "n2:",
    )
    assert scene.knows("Ann", "Goon") == ("soldier", "green")
    assert scene.knows("Ann", "Judge") == ("", "")
    assert [scene.knows("Ann", name)[0] for name in ("Doctor", "Bo")] == ["doctor", "civilian"]
    for words in ("Goon was killed.", "Doctor died.", "Bo died.", "Judge is jailed."):
        assert words in scene.told("Ann")


def test_pl_8_other_events_are_told_without_names_by_chance():
    night = "d1: Cy story", "n1: Soldier poison Ann, Doctor heal Bo, Cy bar"
    assert full(*night, rumour_rate=1).notices("Zed", "rumours") == [(("heal", "poison"),)]
    assert full(*night).notices("Zed", "rumours") == []
    heard = {
        tuple(scene.notices("Zed", "rumours")) for scene in by_seed(full, *night, rumour_rate=0.5, seeds=16)
    }
    assert len(heard) == 4
    assert Game("polish-full", 1).rules.options.rumour_rate == 0.5


@pytest.mark.parametrize("way_out", ["Judge release Bo", "Bo use_card Bo"])
def test_pl_8_no_rumour_tells_how_a_prisoner_left_jail(way_out):
    scene = full(
        "d1: Ann vote Bo", f"n1: {way_out}, Doctor heal Ann", Bo="civilian+mayors_card", rumour_rate=1
    )
    assert (scene.jailed, scene.notices("Zed", "rumours")) == (set(), [(("heal",),)])


def test_pl_8_a_quiet_night_is_said_to_be_quiet():
    assert full("n1:").notices("Zed", "quiet_night")
    assert not full("n1: Boss shoot Ann").notices("Zed", "quiet_night")


def test_beliefs_are_due_when_the_debate_ends():
    events = full("d1: Ann say: first, Ann vote Bo, Zed say: last").game.events
    assert [e.kind for e in events if e.kind in ("speech", "ballot", "probe")] == [
        "speech",
        "ballot",
        "speech",
        "probe",
    ]
