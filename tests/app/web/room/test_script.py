"""What the host is told to say, show and enter. The expected values are the rulebooks'."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from mafiazoo.evals.records import verify
from mafiazoo.rules import IllegalMove, load_rules, ruleset_ids
from mafiazoo.rules.core import DeclarationError, Mark, plugins
from mafiazoo.rules.core.guide import Call
from mafiazoo.rules.referee import referee
from mafiazoo.rules.text.documents import parse_document
from support.rooms import (
    ANN,
    BO,
    CLOCKTOWER,
    CY,
    DI,
    ED,
    FAY,
    FINNISH,
    GODFATHER,
    GUS,
    HAL,
    IDA,
    JO,
    KAI,
    WEREWOLF,
    Evening,
    named,
)

ROOMS = ("finnish", "godfather", "clocktower", "werewolf")


def offered(evening, seat=None):
    """By verb, whom a player's move may name first."""
    choices = dict(evening.step["choices"])
    offers = choices[seat] if seat is not None else next(iter(choices.values()))
    return {offer["verb"]: offer["choices"][0] if offer["choices"] else [] for offer in offers}


def shown(evening, seat):
    return named(" ".join(evening.told()[seat]["texts"]))


def finnish_night(evening, kill, save, check):
    evening.until("call Mafia").move(ANN, "kill", kill)
    evening.until("call Angel").move(CY, "save", save)
    return evening.until("call Sheriff").move(DI, "check", check)


def first_vote(evening, against, voters):
    evening.until(f"first_vote [{against}]").hands(*voters)
    return evening.until("second_vote").hands(*voters)


def test_the_four_rulesets_have_guides_whose_cues_cover_their_open_decisions():
    assert {name for name in ruleset_ids() if load_rules(name).guide} == set(ROOMS)
    for rules in (*map(load_rules, ROOMS), load_rules("werewolf", mayor=True)):
        covered = {part.topic for part in (*rules.guide.cues, *rules.guide.calls)} | {*rules.guide.discussion}
        played = {topic for move in rules.ability.values() if move not in rules.host for topic in move.when}
        assert {topic.id for topic in played - covered} <= {"team_talk"}


def test_a_mistaken_guide_is_refused():
    with pytest.raises(DeclarationError, match="either roles or a side"):
        Call("Nobody", "Wake.")
    with pytest.raises(DeclarationError, match="seats that the table sees"):
        replace(load_rules("finnish").guide, reminders={Mark.seats("poisoned"): "{targets} look pale."})


@pytest.mark.parametrize(("checked", "sign"), [(ANN, "gun"), (CY, "wings"), (ED, "t")])
def test_fi_5_the_sheriff_gets_a_hand_sign_and_no_word(tmp_path, checked, sign):
    evening = finnish_night(Evening(tmp_path, "finnish", FINNISH), GUS, FAY, checked)
    assert list(evening.told()) == [DI] and evening.told()[DI]["sign"]["name"] == sign
    assert evening.text() == "Sheriff, close your eyes."


def test_fi_3_fi_4_fi_7_only_legal_moves_are_taken_and_a_save_makes_a_quiet_night(tmp_path):
    evening = Evening(tmp_path, "finnish", FINNISH).until("call Mafia")
    assert offered(evening) == {"kill": [CY, DI, ED, FAY, GUS]}
    for answer in ({"seat": ANN, "verb": "kill", "args": [BO]}, {"seat": CY, "verb": "save", "args": [ED]}):
        with pytest.raises(IllegalMove, match="do not allow"):
            evening.enter(**answer)
    with pytest.raises(IllegalMove, match="does not answer"):
        evening.go("pass")
    finnish_night(evening, GUS, GUS, ED).until("announce")
    assert "quiet" in evening.text() and "Gus" not in evening.text()
    evening.play(Random(0), lambda step: step["key"] == "nomination")
    for voter in range(7):
        evening.move(voter, "nominate", *[seat for seat in (ED, FAY, ANN) if seat != voter][:2])
    evening.until("verdict").hands(ANN, BO, CY, DI).until("call Mafia").move(ANN, "kill", DI)
    assert offered(evening.until("call Angel")) == {"save": [ANN, BO, DI, FAY]}


def test_fi_11_to_fi_13_slips_a_timed_defence_and_hands_for_the_first_accused(tmp_path):
    evening = finnish_night(Evening(tmp_path, "finnish", FINNISH), GUS, FAY, ANN).until("nomination")
    slips = {ED: (ANN, BO), CY: (ANN, ED), ANN: (ED, CY), FAY: (ANN, ED), DI: (ANN, BO), BO: (ANN, ED)}
    for voter, suspects in slips.items():
        assert not evening.lines("counts")
        evening.move(voter, "nominate", *suspects)
    evening.go()
    assert evening.text().startswith("Ann, defend") and evening.screen["clock"]["limit"] == 15
    evening.until("verdict")
    assert evening.step["hands"] == {"may": [BO, CY, DI, ED, FAY], "must": [ED]}
    with pytest.raises(IllegalMove, match="cannot be raised"):
        evening.hands(GUS)
    evening.hands(CY, DI)
    assert "tied" in evening.text() and dict(evening.lines("counts")[0]["counts"]) == {ANN: 3, ED: 3}
    evening.go().hands(CY, DI, FAY)
    assert evening.game.living == [BO, CY, DI, ED, FAY]


def test_roles_that_several_hold_are_called_one_by_one(tmp_path):
    evening = Evening(tmp_path, "finnish", "mafia sheriff sheriff villager villager")
    evening.until("call Mafia").move(ANN, "kill", ED)
    assert "whose shoulder I touch" in evening.until("call Sheriff").text() and "Bo" in evening.text("note")
    evening.move(BO, "check", ANN).go().move(CY, "check", DI)
    assert evening.told()[CY]["sign"]["name"] == "t"
    assert evening.go().told()[BO]["sign"]["name"] == "gun"


def test_a_role_that_the_guide_does_not_know_gets_its_own_call(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[4] / "examples" / "witch_and_hunter")
    installed = {"role": {"witch": "witch_and_hunter:WITCH", "hunter": "witch_and_hunter:HUNTER"}}
    monkeypatch.setattr(plugins, "_entry_points", lambda kind: installed.get(kind, {}))
    evening = Evening(tmp_path, "finnish", "mafia sheriff witch hunter villager villager villager")
    evening.until("call Mafia").move(ANN, "kill", DI).until("call Witch").move(CY, "poison", GUS)
    assert evening.until("call Sheriff").move(BO, "check", ANN).told()[BO]["sign"]["name"] == "gun"
    assert evening.until("last_shot").text().startswith("Di, it is your move")
    assert evening.move(DI, "shoot", ANN).until("announce").game.outcome.winners == ("town",)


def test_gf_2_gf_3_the_order_of_the_calls_and_who_meets_whom(tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER).until("call Mafia")
    assert [line["seats"] for line in evening.lines("tell")] == [[ANN, BO, CY]]
    assert all(word in shown(evening, ANN).lower() for word in ("godfather", "matador", "saul"))
    evening.until("announce").until("call Mafia").move(ANN, "shoot", HAL).until("announce")
    calls = [step["title"] for step in evening.steps if step["key"].startswith("call")]
    assert calls == "Sherlock Mafia Sherlock Mafia Matador Watson Leon Kane Constantine".split()  # noqa: SIM905


def test_gf_5_sherlock_takes_a_role_and_acts_in_it_while_its_holder_sleeps(tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER).until("inquiry").until("call Sherlock")
    evening.move(KAI, "guess", DI, "watson")
    assert evening.told()[KAI]["card"]["roles"] == ["watson"]
    evening.until("call Mafia").move(ANN, "shoot", HAL).until("call Watson")
    assert "Awake: Kai." in evening.text("note") and "Di has died tonight" in evening.text("note")
    evening.move(KAI, "save", HAL).until("announce")
    assert "Di was slaughtered" in evening.text() and "Hal" not in evening.text()


def test_gf_11_gf_12_a_purchase_is_announced_and_the_bought_and_the_blocked_are_told(tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER, options={"cards": "none"})
    first_vote(evening, ANN, [DI, ED, FAY, GUS, HAL]).until("call Mafia")
    assert set(offered(evening, BO)) == {"shoot", "buy"}
    evening.move(BO, "buy", HAL).until("call Matador").move(BO, "block", DI).until("walk")
    assert "purchase" in evening.text() and "Hal" not in evening.text()
    assert set(evening.told()) == {BO, CY, DI, HAL} and "blocked" in shown(evening, DI)
    assert evening.told()[HAL]["card"]["allies"] == [[BO, "matador"], [CY, "saul"]]


def test_gf_18_gf_19_gf_22_challenges_thresholds_and_the_inquiry(tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER).until("inquiry")
    assert "It takes 6 votes" in evening.text()
    assert evening.hands(*range(5)).text() == "There is no inquiry today."
    evening.go().hands(JO)
    assert offered(evening) == {"grant": [JO]}
    assert evening.move(BO, "grant", JO).text().startswith("Jo, your challenge")
    assert evening.go().text().startswith("Bo, you have")
    assert "It takes 5 votes" in evening.go("end").text() and ANN not in evening.step["hands"]["may"]
    evening.hands(BO, CY, DI, ED, FAY).hands(ANN, CY, DI, ED, FAY).hands(ANN, BO, DI, ED)
    evening.until("second_vote").hands(CY, DI)
    assert evening.game.view(JO).accused == (ANN, BO)
    assert evening.step["hands"]["may"] == [ED, FAY, GUS, HAL, IDA, JO, KAI]


def test_gf_25_a_face_off_is_chosen_and_told_with_eyes_closed(tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER, options={"cards": "face_off"})
    assert "close your eyes" in first_vote(evening, ANN, [DI, ED, FAY, GUS, HAL]).go().text()
    assert "Hal" not in evening.move(ANN, "face_off", HAL).text() and not evening.told()
    cards = {seat: line["card"]["roles"] for seat, line in evening.until("nightfall").told().items()}
    assert cards == {ANN: ["citizen"], HAL: ["godfather"]}


def test_gf_27_the_silenced_are_named_at_daybreak_and_get_no_turn(tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER, options={"cards": "silence"})
    first_vote(evening, JO, [DI, ED, FAY, GUS, HAL]).go().move(JO, "silence", BO, CY)
    evening.until("call Mafia").move(ANN, "shoot", IDA).until("announce")
    assert "Bo and Cy may not speak" in evening.text()
    evening.steps.clear()
    speakers = {step["key"] for step in evening.until("first_vote").steps if step["title"] == "Speech"}
    assert speakers == {f"speech {seat}" for seat in (ANN, DI, ED, FAY, GUS, HAL, KAI)}


GODFATHER_GAME = """
ruleset: godfather
options: {cards: [handcuffs]}
cast: {Ann: godfather, Bo: matador, Cy: saul, Di: watson, Ed: leon, Fay: kane, Gus: constantine,
       Hal: citizen, Ida: citizen, Jo: citizen, Kai: sherlock}
script:
  day 1:
    Cy: handcuffs Di
    Di: &twice [vote Cy, vote Cy]
    Ed: *twice
    Fay: *twice
    Gus: *twice
    Hal: *twice
  night 1: {Kai: guess Ann leon, Ann: shoot Hal, Bo: block Fay, Ed: shoot Ann, Fay: expose Bo}
  day 2: {Di: inquire, Ed: inquire, Fay: inquire, Gus: inquire, Ida: inquire}
  night 2:
    {Kai: [guess Bo matador, block Jo], Ann: sense Di watson, Di: save Ed, Fay: expose Ann, Gus: revive Hal}
  day 3: {Ed: &again [vote Ann, vote Ann], Fay: *again, Gus: *again, Hal: *again}
  night 3: {Kai: shoot Ida, Ed: shoot Kai}
"""


def test_a_game_of_godfather_with_11_players_agrees_with_the_referee(tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER, options={"cards": "handcuffs"})
    first_vote(evening, CY, [DI, ED, FAY, GUS, HAL]).go().move(CY, "handcuffs", DI)
    evening.until("call Sherlock").move(KAI, "guess", ANN, "leon").until("call Mafia").move(ANN, "shoot", HAL)
    evening.until("call Matador").move(BO, "block", FAY)
    assert "no move to make" in evening.until("call Watson").text("note")
    evening.until("call Leon").move(ED, "shoot", ANN).until("call Kane").move(FAY, "expose", BO)
    evening.until("inquiry").hands(DI, ED, FAY, GUS, IDA)
    evening.until("call Sherlock").move(KAI, "guess", BO, "matador")
    evening.until("call Mafia").move(ANN, "sense", DI, "watson").until("call Matador").move(KAI, "block", JO)
    evening.until("call Watson").move(DI, "save", ED).until("call Kane").move(FAY, "expose", ANN)
    evening.until("call Constantine").move(GUS, "revive", HAL)
    first_vote(evening, ANN, [ED, FAY, GUS, HAL]).until("call Mafia").move(KAI, "shoot", IDA)
    evening.until("call Leon").move(ED, "shoot", KAI).until("announce").go()

    record = evening.record
    verdict = referee(parse_document(f"seed: {record.header.seed}{GODFATHER_GAME}"))
    assert not verdict.unused and record.log == verdict.game.log
    assert record.outcome == verdict.game.outcome == verify(record).outcome
    assert evening.screen["ending"]["winners"] == ["town"] and evening.game.living == [ED, GUS, HAL, JO]


def clocktower_day(folder, **options):
    evening = Evening(folder, "clocktower", CLOCKTOWER, options=options)
    return evening.until("call Devil").move(BO, "shield", ANN).until("announce")


def test_ct_3_to_ct_5_anybody_nominates_and_the_dead_have_one_vote(tmp_path):
    evening = clocktower_day(tmp_path).until("turn").move(HAL, "nominate", GUS).until("hand")
    assert "It takes 4 votes" in evening.text()
    evening.hands(ANN, BO, HAL).go()
    assert "nominate" not in offered(evening, HAL) and GUS not in offered(evening, ANN)["nominate"]
    evening.go().until("call Devil").move(BO, "shield", BO).until("call Demon").move(ANN, "kill", DI)
    assert (
        "Di has died tonight" in evening.until("call Watchman").text("note") and not evening.step["choices"]
    )
    assert evening.go().go().told()[FAY]["sign"]["name"] == "thumb up"
    evening.until("turn").move(CY, "nominate", ED).until("hand").hands(GUS)
    evening.until("turn").move(ANN, "nominate", FAY).until("hand")
    assert DI in evening.step["hands"]["may"] and GUS not in evening.step["hands"]["may"]


def test_ct_17_the_host_can_execute_a_mutant_who_claims_the_role(tmp_path):
    evening = clocktower_day(tmp_path).until("discussion")
    assert [button["id"] for button in evening.step["buttons"] if button["look"] == "secret"] == [str(CY)]
    assert "Cy is executed" in evening.go(str(CY)).text() and "Mutant" not in evening.text()
    assert evening.go().step["key"] == "nightfall"


def test_ct_10_the_host_seats_a_traveller_who_is_told_in_private(tmp_path):
    evening = Evening(tmp_path, "clocktower", CLOCKTOWER, options={"reserved": 1}).until("call Warden")
    evening.enter("intervene", verb="seat", args=[IDA, "herald", "evil"])
    evening.until("call Devil").move(BO, "shield", ANN).until("announce")
    assert "Ida arrives" in evening.text() and "evil" not in evening.text()
    card = evening.go().told()[IDA]["card"]
    assert (card["side"], card["allies"]) == ("evil", [[ANN, "demon"]])
    assert "Herald" in [step["title"] for step in evening.until("call Warden").steps]


def test_a_move_of_the_hosts_during_an_announcement_does_not_bring_on_the_night(tmp_path):
    evening = clocktower_day(tmp_path, reserved=1).enter(
        "intervene", verb="seat", args=[IDA, "herald", "evil"]
    )
    assert evening.go().step["key"] == "discussion" and not evening.screen["eyes_closed"]


def test_ww_5_ww_7_the_witch_sees_the_victim_and_a_poisoned_hunter_has_no_shot(tmp_path):
    def night(poison):
        evening = Evening(tmp_path, "werewolf", WEREWOLF).until("call Were").move(ANN, "kill", ED)
        assert evening.until("call Seer").move(CY, "check", BO).told()[CY]["sign"]["name"] == "thumb down"
        assert "Ed" in shown(evening.until("call Witch"), DI) and set(offered(evening)) == {"heal", "poison"}
        return (evening.move(DI, "poison", ED) if poison else evening).until("on_death")

    armed, poisoned = night(False), night(True)
    assert armed.text() == poisoned.text() and not poisoned.step["choices"]
    assert (shown(armed, ED), shown(poisoned, ED)) == ("You have a move now.", "You have no move now.")
    assert "Ann dies" in armed.move(ED, "shoot", ANN).text()


def test_ww_11_the_last_candidate_gets_the_hands_that_stay_down(tmp_path):
    evening = Evening(tmp_path, "werewolf", WEREWOLF, options={"mayor": True})
    evening.until("call Were").move(ANN, "kill", IDA).until("call Seer").move(CY, "check", BO)
    assert evening.until("standing").hands(ANN, CY).step["title"] == "Campaign"
    assert "Cy is now the Mayor" in evening.until("election").hands(ANN, BO, DI).text()


@pytest.mark.parametrize(
    ("ruleset", "deal", "free"),
    [
        ("finnish", "pass", False),
        ("godfather", "phones", True),
        ("clocktower", "cards", False),
        ("werewolf", "phones", True),
    ],
)
def test_a_game_by_lot_is_a_true_record_and_everyone_was_told_their_results(tmp_path, ruleset, deal, free):
    seed = ROOMS.index(ruleset) + len(deal)
    evening = Evening(tmp_path, ruleset, seed=seed, deal=deal, free=free, options={"max_days": 3})
    record = evening.play(Random(seed)).record
    assert verify(record).outcome == record.outcome and record.outcome
    assert evening.screen["announced"][-1][1][-1].startswith("The game is over")
    results = [
        seat for to, event in record.log if event.kind == "finding" for seat in range(20) if to >> seat & 1
    ]
    told = [line["seats"] for step in evening.steps for line in step["lines"] if line["kind"] == "tell"]
    assert all(any(seat in seats for seats in told) for seat in results)
    assert "unscripted" not in [step["key"] for step in evening.steps]
