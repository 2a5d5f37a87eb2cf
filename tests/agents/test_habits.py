"""What `heuristic` does at moments at which a host could see it make nonsense of a game."""

from collections import Counter
from pathlib import Path

import pytest

from mafiazoo.agents import make_agent
from mafiazoo.evals.play.simulation import play_unrecorded
from mafiazoo.rules import load_rules, write_move
from mafiazoo.rules.analysis.suspicion import is_hidden
from support import clocktower, godfather, paris, polish
from support.scenes import script, view_at


def moves(scripted, name, topic, seeds=12):
    """What bots with several seeds would do there."""
    view = view_at(scripted, name, topic)
    return {write_move(make_agent("heuristic", seed).act(view), view.names) for seed in range(seeds)}


@pytest.mark.parametrize("ruleset", ["plain", "notre-dame", "polish-short"])
def test_no_speech_act_gives_a_side_away_on_a_day_without_evidence(ruleset):
    rules, acts, speeches = load_rules(ruleset, max_days=1), Counter(), Counter()
    for seed in range(6):
        game = play_unrecorded(rules, ["heuristic"] * len(rules.seats), seed).game
        for seat, move in game.history:
            if move.verb == "say":
                hidden = is_hidden(rules, game.sides[seat])
                speeches[hidden] += 1
                acts.update((hidden, act.verb) for act in set(move.acts))
    for verb in ("claim", "report", "accuse", "intend"):
        assert abs(acts[True, verb] / speeches[True] - acts[False, verb] / speeches[False]) <= 0.2


def test_the_last_to_speak_names_a_suspect_of_its_own_and_then_votes_with_the_table():
    cast = "Ann: mafia, Bo: mafia, Cy: villager, Di: villager, Ed: villager, Fay: villager, Gus: villager"
    day = script("plain", cast, {"day 1": dict.fromkeys(("Ann", "Bo", "Di", "Ed"), "intend Cy")})
    assert len({move.split(";")[0] for move in moves(day, "Gus", "speech")}) > 3
    assert moves(day, "Gus", "vote") == {"vote Cy"}


def test_a_hunter_from_a_plug_in_takes_his_last_shot(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "witch_and_hunter")
    cast = {"Ann": "mafia", "Cy": "witch_and_hunter:HUNTER", **dict.fromkeys(("Di", "Ed", "Fay"), "villager")}
    shots = moves(script("finnish", cast, "night 1: {Ann: kill Cy}"), "Cy", "last_shot")
    assert {move.split()[0] for move in shots} == {"shoot"}


def test_the_jailer_does_not_check_the_player_being_voted_out():
    day = "{day 1: {Doc: [accuse Mob, vote Mob], Ann: vote Mob, Bo: vote Mob, Mob: vote Jay}, night 1: {}}"
    checks = moves(paris.twin(day), "Jay", "night", seeds=40)
    assert "check Mob" not in checks and "pass" not in checks


def test_nobody_votes_against_a_player_known_to_be_paralysed():
    mob = "Ann: intend Cy, Bo: intend Cy, Doc: intend Cy"
    unseen = paris.twin(f"{{night 1: {{Miller: paralyse Cy}}, day 2: {{{mob}}}}}")
    seen = paris.twin(f"{{night 1: {{Miller: paralyse Cy}}, day 2: {{{mob}, Cy: emote frown}}}}")
    assert moves(unseen, "Jay", "vote") == {"vote Cy"}
    assert "vote Cy" not in moves(unseen, "Miller", "vote") | moves(seen, "Jay", "vote")


def test_the_witness_names_the_gunman_and_is_believed_without_a_claim():
    night = "night 1: {Henri: witness Ann, Maf: shoot Ann Maf}"
    assert all(
        "report Maf mafia" in said
        for said in moves(paris.twin(f"{{{night}, day 2: {{}}}}"), "Henri", "speech")
    )
    told = paris.twin(f"{{{night}, day 2: {{Henri: report Maf mafia}}}}")
    assert moves(told, "Bo", "vote") == {"vote Maf"}


@pytest.mark.parametrize("name", ["Wat", "Kane", "Sher", "God"])
def test_an_introduction_gives_no_role_and_no_result(name):
    assert moves(godfather.twin("day 0"), name, "introduction") == {f"defend {name}"}


def test_a_defender_always_speaks_and_sherlock_hides_behind_the_town():
    scripted = godfather.twin(f"day 1 | Sher: defend Sher | {godfather.oust('Sher')}")
    for said in moves(scripted, "Sher", "defence"):
        assert said.startswith("claim") and "sherlock" not in said


def test_an_inquiry_is_used():
    asking = "Wat Leon Kane Con Bo Cy: inquire"
    scene = godfather.play(f"day 1 | {godfather.oust('Saul')} | day 2 | {asking}")
    assert make_agent("heuristic").suspicion(scene.view("Bo"))[scene.seat("Saul")] > 0.6


def test_a_result_before_any_night_is_held_against_its_speaker():
    chances = make_agent("heuristic").believe(godfather.play("day 0 | Ann: report Wat town").view("Bo"))
    assert max(chances, key=chances.get) == list(godfather.ROLES).index("Ann")


def test_a_prisoner_who_was_cleared_in_public_is_not_suspected_again():
    periods = "d1: Ann vote Bo", "n1: Investigator interrogate Bo, Mayor release Bo", "d2: Ann intend Bo"
    scene = polish.full(*periods, also="Boss Cy")
    assert make_agent("heuristic").believe(scene.view("Cy"))[scene.seat("Bo")] == 0


def test_the_newspaper_names_a_gunman_and_the_table_reads_it():
    night = "n1: Boss shoot Ann, Journalist follow Boss"
    assert moves(polish.twin(night, "d2:", also="Bo Cy"), "Journalist", "press") == {
        "publish; report Boss sinful"
    }
    scene = polish.full(night, "d2: Journalist publish report Boss sinful", also="Bo Cy")
    chances = make_agent("heuristic").believe(scene.view("Bo"))
    assert max(chances, key=chances.get) == scene.seat("Boss")


def test_the_doctor_gives_the_antidote_to_a_customer_whom_nobody_has_bandaged():
    night = polish.twin(
        "d1: Ann story, Ann order doctor Ann", "n1:", ruleset="polish-short", also="Doctor Bo"
    )
    assert moves(night, "Doctor", "night") == {"antidote Ann"}


@pytest.mark.parametrize(
    ("rules", "talk", "vote"),
    [
        ("full", "Ann intend Bo, Bo defend Bo", "pass"),
        ("full", "Ann intend Di, Bo intend Di, Cy intend Di", "vote Di"),
        ("short", "Ann intend Di, Bo intend Di, Cy intend Di", "pass"),
        ("short", "Ann intend Bo, Bo defend Bo, Cy intend Bo, Di intend Bo", "vote Bo"),
    ],
)
def test_a_polish_vote_waits_for_a_suspect_and_where_that_is_free_for_the_suspects_say(rules, talk, vote):
    day = polish.twin(f"d1: {talk}", ruleset=f"polish-{rules}", also="Boss")
    assert moves(day, "Zed", "ballot") == {vote}


def test_the_mafia_stand_by_a_partner_only_until_the_table_has_agreed():
    def votes(*speakers):
        talk = ", ".join(f"{name}: intend Mob" for name in speakers)
        return moves(paris.twin(f"{{day 1: {{{talk}}}}}"), "Maf", "vote")

    assert "vote Mob" not in votes("Ann", "Bo")
    assert votes("Ann", "Bo", "Cy", "Doc", "Jay") == {"vote Mob"}


def test_the_mafia_vote_against_a_partner_whom_kane_has_exposed():
    day = godfather.twin("night 1 | Kane: expose Mat | day 2")
    assert all("intend Mat" in speech for speech in moves(day, "Saul", "speech"))


@pytest.mark.parametrize(("talk", "vote"), [("Mut", "pass"), ("Mut Wat War Cor Due", "vote Adv")])
def test_the_demon_does_not_stand_alone_by_a_minion(talk, vote):
    day = clocktower.twin(f"day 1 | {talk}: intend Adv | Wat: nominate Adv")
    assert moves(day, "Dem", "hand") == {vote}


def test_a_clan_shoots_again_at_one_whose_vest_stopped_the_first_shot():
    night = polish.twin("n1: Boss shoot Commissar", "n2:", also="Ann Bo Cy Di Doctor")
    assert moves(night, "Boss", "night") == {"shoot Commissar"}


def test_bayes_takes_only_the_nominee_for_one_on_trial():
    scene = clocktower.play("day 1 | Wat: nominate Dem")
    heard = make_agent("bayes").mind(scene.view("Cor")).heard
    assert [seat for cue, seat, _ in heard.cues if cue == "tried"] == [scene.seat("Dem")]
