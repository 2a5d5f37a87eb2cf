"""People, models and bots play in words."""

from random import Random

import pytest

from mafiazoo.app.web.config import Config
from mafiazoo.prompts import read_speech
from support.model_server import ModelServer
from support.tables import Party

WORDS = "im the sheriff, and i dont trust Fay"
CLAIM, ACCUSE, DEFEND = ["claim", ["sheriff"]], ["accuse", [5]], ["defend", [0]]


def at_speech(folder, **setup):
    party = Party(folder, "finnish", ["human"] + ["heuristic"] * 6, **setup)
    return party, party.play_until_asked(0, "speech")


def test_a_draft_is_read_back_to_its_writer_alone(tmp_path):
    party, guest = at_speech(tmp_path)
    heard = len(party.spectator.heard)
    guest.send("read", turn=guest["decision"]["turn"], verb="say", text=WORDS)
    assert (guest["type"], guest["text"], guest["acts"]) == ("heard", WORDS, [CLAIM, ACCUSE])
    guest.send("read", turn=guest["decision"]["turn"], verb="say", acts=[["accuse", [99]], ["dance", []]])
    assert (guest["acts"], guest["words"]) == ([], "")
    assert len(party.spectator.heard) == heard
    assert guest["decision"]


@pytest.mark.parametrize(
    ("sent", "acts"),
    [
        ({}, [CLAIM, ACCUSE]),
        ({"misheard": [CLAIM]}, [ACCUSE]),
        ({"misheard": [CLAIM, ACCUSE]}, []),
        ({"acts": [DEFEND], "misheard": []}, [DEFEND, CLAIM]),
        ({"acts": [DEFEND]}, [DEFEND]),
    ],
)
def test_the_table_gets_the_words_with_the_acts_as_corrected(tmp_path, sent, acts):
    party, guest = at_speech(tmp_path)
    guest.move("say", text=WORDS, **sent)
    (speech,) = [event for event in party.game.events if event.text == WORDS]
    assert [[act.verb, list(act.args)] for act in speech.acts] == acts


def test_acts_without_words_get_the_words_that_were_shown(tmp_path):
    party, guest = at_speech(tmp_path)
    guest.send("read", turn=guest["decision"]["turn"], verb="say", acts=[ACCUSE])
    shown = guest["words"]
    guest.move("say", acts=[ACCUSE])
    assert "Fay" in shown
    assert [line["said"] for line in party.spectator.lines if line.get("actor") == 0] == [shown]


def test_bots_vote_out_a_person_who_confesses_in_words(tmp_path):
    party, guest = at_speech(tmp_path, options={"rounds": 1})
    guest.move("say", text="ok fine, i am mafia")
    party.play(Random(0), lambda game: game.period == 2)
    assert party.game.status[0] == "dead"


@pytest.mark.parametrize("ruleset", ["finnish", "werewolf"])
def test_bots_and_models_speak_words_whose_acts_are_those_heard(tmp_path, ruleset):
    with ModelServer(keep=True) as server:
        config = Config(seed=1, agents={"mock": server.spec()})
        seats = ["mock"] * 2 + ["heuristic"] * 5
        party = Party(
            tmp_path, ruleset, seats, config=config, options={"players": 7, "rounds": 1}, beliefs=False
        )
        party.play(Random(0), lambda game: game.period > 1)
    game = party.game
    speeches = [event for event in game.events if event.kind == "speech" and event.public]
    assert {event.actor < 2 for event in speeches} == {True, False}
    for speech in speeches:
        assert speech.text
        assert set(speech.acts) <= set(read_speech(speech.text, game.rules, game.names, speech.actor))
    assert party.record.header.track == "prose"
    assert not any("acts" in str(request.get("response_format")) for request in server.requests)


def test_a_model_that_is_set_to_write_no_words_is_given_the_voice(tmp_path):
    with ModelServer() as server:
        config = Config(seed=1, agents={"mock": {"seat": server.spec(), "free_text": False}})
        party = Party(tmp_path, "mini", ["mock"] * 4, config=config, beliefs=False)
        party.play(Random(0), lambda game: game.topic.ballot)
    speeches = [event for event in party.game.events if event.kind == "speech"]
    assert speeches
    assert all(speech.acts and speech.text for speech in speeches)
