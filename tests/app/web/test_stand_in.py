"""What is done in a player's name is marked for them, listed, and left out of their scores."""

from random import Random

from mafiazoo.app.web.absences import GRACE
from mafiazoo.evals.records import read_record
from mafiazoo.evals.records.people import holder, own_play
from mafiazoo.evals.scores import score_game, score_run
from support.tables import SECRET, TURN, Guest, Party

QUICK = {"rounds": 1}


def with_role(party, role):
    return party.guests[party.game.roles.index(role)]


def marked(guest):
    return [line for line in guest.lines if line.get("stand_in")]


def test_a_kill_after_the_night_ran_out_is_marked_and_listed_for_its_seat_alone(tmp_path):
    party = Party(tmp_path)
    mafia = with_role(party, "mafia")
    seat = mafia["me"]["seat"]
    party.clock.wait(2 * SECRET)
    (kill,) = [played.move for played in party.record.moves if played.seat == seat]
    (listed,) = mafia["missed"]["moves"]
    assert (listed["when"], listed["verb"], tuple(listed["args"]), listed["late"]) == (
        "night 1",
        *kill[:2],
        True,
    )
    assert [line["kind"] for line in marked(mafia)] == ["move"]
    partner = next(guest for guest in party.guests.values() if guest["card"]["allies"] == [seat])
    assert marked(mafia)[0]["text"] in [line["text"] for line in partner.lines if "stand_in" not in line]
    assert with_role(party, "villager")["missed"] is None
    assert not marked(party.spectator)

    mafia.send("seen", count=mafia["missed"]["count"])
    party.restart()
    assert party.guests[seat]["missed"] is None
    assert marked(party.guests[seat]) == marked(mafia)


def test_a_return_lists_all_that_the_stand_in_did_and_nothing_that_the_player_did(tmp_path):
    party = Party(tmp_path, options=QUICK)
    party.play(Random(0), lambda game: game.topic.id == "speech")
    seat = party.game.waiting[0]
    guest = party.guests.pop(seat)
    guest.move("say", text="My own words.")
    guest.leave()
    party.clock.wait(GRACE)
    party.play(Random(0), lambda game: game.period == 2)
    back = Guest(party.table, guest.token)
    assert [move["verb"] for move in back["missed"]["moves"] if move["verb"] != "say"] == ["nominate", "vote"]
    assert [line["kind"] for line in marked(back) if line["kind"] != "speech"] == ["ballot", "ballot"]
    assert "My own words." not in [line.get("said") for line in marked(back)]


def test_a_move_by_lot_after_a_forfeit_is_marked_too(tmp_path):
    party = Party(tmp_path, "plain", options={"rounds": 0}, when_late="forfeit")
    party.play(Random(0), lambda game: game.topic.ballot)
    guest = party.guests[party.game.waiting[0]]
    party.clock.wait(TURN)
    assert [move["verb"] for move in guest["missed"]["moves"]] == ["forfeit"]
    assert [line["kind"] for line in marked(guest)] == ["ballot"]


def test_a_sealed_move_stands_when_its_player_leaves_and_returns(tmp_path):
    party = Party(tmp_path)
    sheriff = with_role(party, "sheriff")
    target = sheriff["decision"]["offers"][0]["choices"][0][0]
    sheriff.move("check", target)
    sheriff.send("away", away=True)
    sheriff.send("away", away=False)
    party.clock.wait(SECRET)
    assert (sheriff["me"]["seat"], ("check", (target,), (), ""), "") in party.record.moves


def test_scores_leave_out_the_stand_ins_votes_and_keep_the_players_own(tmp_path):
    def accuracy(folder, away):
        party = Party(folder, "mini", ["human"] * 4)
        party.play(Random(0), lambda game: game.phase == "day")
        seat = next(seat for seat in party.game.living if party.game.sides[seat] == "town")
        party.guests[seat].send("away", away=away)
        party.play(Random(0))
        shown = [score["name"] for score in party.guests[seat]["ending"]["scores"]]
        return score_game(read_record(party.path))[seat][
            "vote_accuracy"
        ] is not None, "Vote accuracy" in shown

    assert accuracy(tmp_path / "own", away=False) == (True, True)
    assert accuracy(tmp_path / "away", away=True) == (False, False)


def test_a_seat_that_changes_hands_is_credited_with_its_first_holders_play_alone(tmp_path):
    party = Party(tmp_path, seats=[{"name": "Kim"}] + ["human"] * 6, options=QUICK, start=False)
    party.host.send("replace", chair=1, agent="random")
    party.host.send("start")
    party.play(Random(0), lambda game: game.topic.id == "nomination")
    seat = next(seat for seat in party.game.waiting if seat != 1)
    before = len(party.record.log)
    party.host.send("replace", chair=seat, agent="heuristic")
    del party.guests[1], party.guests[seat]
    party.play(Random(0))
    record = read_record(party.path)
    assert [holder(record, 0), holder(record, 1)] == ["human:Kim", "random"]
    told = [
        place for place, (_, event) in enumerate(record.log) if event.actor == seat and event.kind != "ruling"
    ]
    assert own_play(record).skipped == {place for place in told if place >= before} != set()


def test_the_report_gives_each_person_their_own_results_across_open_and_hidden_games(tmp_path):
    seats = [{"name": "Kim"}, {"name": "Noor"}, "random", "random"]
    for order, hidden in ((seats, False), (seats[::-1], True)):
        Party(tmp_path, "mini", order, hidden=hidden).play(Random(0))
    agents = score_run(tmp_path)["agents"]
    assert set(agents) == {"human:Kim", "human:Noor", "random"}
    assert agents["human:Kim"]["games"] == agents["human:Noor"]["games"] == 2


def test_guests_without_names_are_not_pooled_with_those_of_another_table(tmp_path):
    for games in (1, 2):
        party = Party(tmp_path, "mini", ["human"] + ["random"] * 3)
        for _ in range(games):
            party.play(Random(0))
            assert party.table.saved.id not in party.path.read_text(encoding="utf-8")
            party.host.send("again")
            party.host.send("start")
    agents = score_run(tmp_path)["agents"]
    assert sorted(row["games"] for name, row in agents.items() if name.startswith("human:Ann")) == [1, 2]


def test_the_clock_stops_while_only_onlookers_are_connected(tmp_path):
    party = Party(tmp_path, seats=["human"] + ["heuristic"] * 6)
    guest = party.guests[0]
    guest.leave()
    party.clock.wait(100 * TURN)
    assert party.game.history == []
    assert not party.spectator["clock"]["running"]
    assert Guest(party.table, guest.token)["left"] == SECRET
    assert party.spectator["clock"]["running"]


def test_onlookers_may_watch_to_the_end_once_no_person_is_in_play(tmp_path):
    party = Party(tmp_path, seats=["human"] * 7, options={"rounds": 0})
    party.play(Random(0), lambda game: game.phase == "day")
    party.host.send("pause")
    for seat in party.game.living:
        party.host.send("replace", chair=seat, agent="random")
    party.guests[party.game.status.index("dead")].leave()
    assert not party.game.outcome
    party.host.send("resume")
    party.clock.wait(100 * TURN)
    assert party.spectator["ending"]["winners"]
