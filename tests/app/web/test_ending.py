"""What the table shows of votes and marks, how a game ends, and playing again."""

import re
from collections import Counter
from random import Random

import pytest

from mafiazoo.app.web.describe import describe_offer
from mafiazoo.app.web.wording import players_to_tap
from mafiazoo.evals.records import read_record, verify
from mafiazoo.rules import MafiazooError, Offer, load_rules
from support.tables import SECRET, Guest, Party

PEOPLE = [{"name": "Kim"}, {"name": "Noor"}, "random", "random"]


def named(text, party):
    return re.sub("\ue000(\\d+)\ue001", lambda found: party.game.names[int(found[1])], text)


def badges(party):
    return {seat: shown["votes"] for seat, shown in enumerate(party.spectator["seats"]) if shown["votes"]}


def test_the_badges_count_every_vote_of_a_player_who_may_cast_several(tmp_path):
    """GF-19, GF-20"""
    party = Party(tmp_path, "godfather", ["human"] * 11, options={"rounds": 0})
    party.play(Random(0), lambda game: game.topic.id == "first_vote")
    first, second, *voters = party.game.living
    for choice in ([first] * 5 + [second] * 2, [second] * 3):
        for seat in party.game.waiting:
            wanted = dict(zip(voters, choice, strict=False))
            party.guests[seat].move(*(("vote", wanted[seat]) if seat in wanted else ("pass",)))
    assert badges(party) == {first: 5, second: 5}
    while party.game.topic.id != "second_vote":
        party.guests[party.game.waiting[0]].move("pass")
    for seat in party.game.waiting:
        party.guests[seat].move(*(("vote", first) if seat in voters[:2] else ("pass",)))
    assert badges(party) == {first: 2}


def test_tags_and_prompts_are_in_words(tmp_path):
    party = Party(tmp_path / "a", "clocktower", ["human"] * 9, options={"travellers": "herald@2"})
    assert [tag["text"] for tag in party.spectator["seats"][8]["tags"]] == ["arrives on day 2"]
    rules = load_rules("notre-dame")
    shot = describe_offer(Offer("shoot", "shoot"), rules)
    assert shot["whom"] == ["the victim (X)", "the one who fires (Y)"]
    assert players_to_tap("a plug-in's", 2, False) == ["the first player (X)", "the second player (Y)"]


def test_a_traveller_who_has_come_is_no_longer_shown_as_expected(tmp_path):
    seats, options = ["heuristic"] * 8 + ["human"], {"travellers": "herald@2"}
    party = Party(tmp_path, "clocktower", seats, options=options, pace={"secret": 0.01, "bot": 0})
    party.play(Random(0), lambda game: game.roles[8])
    assert [tag["text"] for tag in party.spectator["seats"][8]["tags"]] == ["herald"]
    assert party.guests[8]["card"]["marks"] == []


def test_the_ending_says_why_and_who_died_how(tmp_path):
    party = Party(tmp_path, "plain", options={"rounds": 0})
    party.play(Random(0))
    game, ending = party.game, party.spectator["ending"]
    (side,) = game.outcome.winners
    assert ending["verdict"] == f"The {side} side wins."
    assert party.spectator.lines[-1]["text"] == f"The game is over. The {side} side wins."
    assert ending["goals"] == [[side, game.rules.side[side].goal]]
    assert [seat for seat, fate in enumerate(ending["fates"]) if not fate] == game.living
    victim, *_, last = (event.targets[0] for event in game.events if event.kind == "status")
    ((when, how),) = ending["fates"][victim]
    assert when == "night 1"
    assert named(how, party).startswith(f"{game.names[victim]} was killed in the night.")
    assert game.names[last] in named(ending["last"][-1]["text"], party)


def test_the_ending_shows_the_deciding_vote(tmp_path):
    party = Party(tmp_path, "mini", ["human"] * 4)
    party.play(Random(0))
    cast = Counter(played.move.args[0] for played in party.record.moves if played.move.verb == "vote")
    assert Counter(line["target"] for line in party.host["ending"]["last"] if "target" in line) == cast
    assert badges(party) == cast


def test_a_closed_game_shows_its_roles_and_whose_changed(tmp_path):
    party = Party(tmp_path, "godfather", ["human"] * 11, options={"rounds": 0})
    saul, citizen = (party.game.roles.index(role) for role in ("saul", "citizen"))
    mafia = [seat for seat in range(11) if party.game.sides[seat] == "mafia"]
    while party.game.sides[citizen] != "mafia":
        assert party.game.period < 8
        asked = [guest for guest in party.guests.values() if guest["decision"]]
        for guest in asked:
            verbs = [offer["verb"] for offer in guest["decision"]["offers"]]
            others = [seat for seat in mafia if seat != saul]
            if "buy" in verbs:
                guest.move("buy", citizen)
            elif (
                "vote" in verbs
                and party.game.status[others[0]] == "alive"
                and others[0] in guest["decision"]["offers"][0]["choices"][0]
            ):
                guest.move("vote", others[0])
            elif guest["decision"]["optional"]:
                guest.move("pass")
            else:
                party.clock.wait(3 * SECRET)
                break
        party.clock.wait(SECRET * (not asked))
    party.host.send("close")
    ending = party.spectator["ending"]
    assert (ending["closed"], ending["winners"], ending["roles"]) == (True, [], party.game.roles)
    assert [text for _, text in ending["fates"][citizen]] == [
        "The role changes from citizen to mafioso.",
        "The side changes from town to mafia.",
    ]


@pytest.mark.parametrize("hidden", [False, True])
def test_play_again_keeps_people_links_and_settings_and_counts_the_wins(tmp_path, hidden):
    party = Party(
        tmp_path, "mini", PEOPLE, host_seat=0, hidden=hidden, options={"max_days": 3}, beliefs=False
    )
    people = dict(zip(("Noor", "Kim"), party.guests.values(), strict=True))
    wins, seeds = Counter(dict.fromkeys(people, 0)), set()
    for number in (1, 2, 3):
        with pytest.raises(MafiazooError, match="yet to end"):
            party.host.send("again")
        party.play(Random(number))
        for name, guest in people.items():
            assert [row["games"] for row in guest["standings"]] in ([], [number - hidden] * 2)
            wins[name] += guest["me"]["seat"] in party.game.outcome.seats
        for guest in people.values() if hidden else ():
            guest.send("guess", bots=[])
        assert {row["name"]: row["wins"] for row in party.spectator["standings"]} == wins
        assert {
            name: party.spectator["sitters"][guest["me"]["seat"]]["label"] for name, guest in people.items()
        } == {name: name for name in people}
        seeds.add(party.game.seed)
        party.host.send("again")
        assert (people["Noor"]["ending"], people["Noor"]["table"]["number"]) == (None, number + 1)
        party.restart(rejoin=False)
        people = {name: Guest(party.table, guest.token) for name, guest in people.items()}
        party.host, party.spectator = people["Kim"], Guest(party.table)
        party.guests = {guest["me"]["seat"]: guest for guest in people.values()}
        party.host.send("start")
    records = [read_record(path) for path in tmp_path.glob("games/*")]
    assert len(seeds) == sum(bool(verify(record).outcome) for record in records) == 3
    assert all(record.header.options == {"max_days": 3} and not record.probes for record in records)


def test_a_person_does_not_inherit_the_games_of_the_bot_whose_seat_they_take(tmp_path):
    party = Party(tmp_path, "mini", PEOPLE)
    party.play(Random(0))
    party.host.send("again")
    party.host.send("replace", chair=2, agent="human")
    assert sorted(row["name"] for row in party.spectator["standings"]) == ["Kim", "Noor"]


def test_a_game_can_be_closed_before_it_starts(tmp_path):
    party = Party(tmp_path, "mini", PEOPLE, start=False)
    party.host.send("close")
    assert party.guests[0]["ending"]["roles"] == party.game.roles
