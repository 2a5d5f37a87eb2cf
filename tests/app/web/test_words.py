"""People, models and bots play in words."""

from random import Random

import pytest

from mafiazoo.app.web.config import Config, load_config
from mafiazoo.prompts import read_speech
from mafiazoo.rules import Act, Game, SetupError
from support.model_seats import says
from support.model_server import ModelServer
from support.odd_agents import spec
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


POLISH = "Podejrzewam Fay"


def hearing(*acts):
    return [says(acts=list(acts))] * 99


def test_a_model_as_the_reader_hears_a_draft_once_and_the_move_is_made_of_that(tmp_path):
    with ModelServer(script=hearing("accuse Fay", "defend Ann")) as server:
        config = Config(seed=1, agents={"small": server.spec()}, reader="small")
        party, guest = at_speech(tmp_path, config=config)
        before = server.counts["requests"]
        for _ in range(2):
            guest.send("read", turn=guest["decision"]["turn"], verb="say", text=POLISH)
        assert guest["acts"] == [ACCUSE, DEFEND] and guest["game"]["slow_reader"]
        guest.move("say", text=POLISH, misheard=[DEFEND])
        assert server.counts["requests"] == before + 1
    assert [event.acts for event in party.game.events if event.text == POLISH] == [(Act("accuse", (5,)),)]
    assert (party.record.header.reader, party.record.spent.calls) == ("small", 1)


def test_a_model_reads_only_the_last_of_the_drafts_that_wait_and_at_a_limited_rate(tmp_path):
    with ModelServer(script=hearing()) as server:
        party, guest = at_speech(tmp_path, config=Config(seed=1, reader=server.spec()))

        def read(texts):
            before = server.counts["requests"]
            for text in texts:
                guest.send("read", turn=guest["decision"]["turn"], verb="say", text=text)
            party.clock.stalled = False
            party.clock.wait()
            return server.counts["requests"] - before

        party.clock.stalled = True
        assert (read("abcde"), guest["text"]) == (2, "e")
        assert read("fghijklmnop") == 6
        party.clock.wait(5)
        assert guest["text"] == "p"
    assert "127.0.0.1" not in party.record.header.reader


def test_sending_does_not_wait_for_a_model_that_has_yet_to_read(tmp_path):
    with ModelServer(script=hearing()) as server:
        party, guest = at_speech(tmp_path, config=Config(seed=1, reader=server.spec()))
        party.clock.stalled = True
        guest.send("read", turn=guest["decision"]["turn"], verb="say", text=WORDS)
        guest.move("say", text=WORDS)
    assert [len(event.acts) for event in party.game.events if event.text == WORDS] == [2]


def test_a_model_as_the_voice_is_sent_only_where_the_reader_hears_the_bots_acts(tmp_path):
    line = "Frankly, I will vote against Bo."
    with ModelServer(script=[says(text=line)] * 99) as server:
        config = Config(seed=1, agents={"bot": spec("AfterBo")}, voice=server.spec())
        party = Party(tmp_path, "plain", ["bot"] * 7, config=config, beliefs=False)
        party.play(Random(0), lambda game: game.topic.ballot)
    speeches = [event for event in party.game.events if event.kind == "speech" and event.public]
    assert {event.text == line for event in speeches} == {True, False}
    assert all((event.text == line) == (event.acts == (Act("intend", (1,)),)) for event in speeches)


@pytest.mark.parametrize("job", ["reader", "voice"])
def test_the_built_in_one_stands_in_for_a_model_that_fails_and_the_host_is_told(tmp_path, job):
    with ModelServer(script=["wrong_key"] * 99) as server:
        party, guest = at_speech(tmp_path, config=Config(seed=1, **{job: server.spec()}))
        guest.send("read", turn=guest["decision"]["turn"], verb="say", text=WORDS)
        assert guest["acts"] == [CLAIM, ACCUSE]
        party.play(Random(0), lambda game: game.topic.ballot)
    assert party.host["host"]["word_problems"] == {f"the {job}": "its key is missing or was refused"}
    assert not party.host["host"]["problems"] and not any(played.fault for played in party.record.moves)
    assert all(event.text for event in party.game.events if event.kind == "speech" and event.acts)


def test_a_failure_at_night_is_not_told_since_it_would_show_who_talks(tmp_path, caplog):
    with ModelServer(script=[says(text="hm")] * 99) as server:
        config = Config(seed=1, agents={"bot": spec("AfterBo")}, voice=server.spec())
        seats = ["bot" if role == "mafia" else "human" for role in Game("finnish", config.seed_for(0)).roles]
        party = Party(tmp_path, "finnish", seats, config=config)
        party.clock.stalled = True
        while not (party.game.topic.secret and party.game.period > 1):
            party.play(Random(0), lambda game: party.clock.jobs)
            if not party.game.topic.secret or party.game.period < 2:
                job, done = party.clock.jobs.popleft()
                done(job())
        server.script[:], party.clock.stalled = ["wrong_key"] * 99, False
        party.play(Random(0), lambda game: len(server.script) < 99)
        party.table.update()
        assert party.game.phase == "night"
    assert not party.host["host"]["word_problems"] and not caplog.text


def test_a_game_goes_on_when_its_reader_is_no_longer_offered(tmp_path):
    with ModelServer(script=hearing()) as server:
        party, _ = at_speech(tmp_path, config=Config(seed=1, reader=server.spec()))
    party.config = Config(seed=1)
    party.restart()
    guest = party.guests[0]
    guest.send("read", turn=guest["decision"]["turn"], verb="say", text=WORDS)
    assert guest["acts"] == [CLAIM, ACCUSE]
    assert party.host["host"]["word_problems"] == {"the reader": "the server no longer offers it"}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("voice: bayes", "the voice is a model"),
        ("reader: llm:m@http://127.0.0.1:9/v1\ntrack: text", "only the track prose has a reader"),
        ("reader: {seat: llm:m@http://127.0.0.1:9/v1, timeout: soon}", "the setting timeout is wrong"),
    ],
)
def test_a_reader_or_voice_that_cannot_work_is_refused_at_the_start(tmp_path, text, reason):
    (tmp_path / "web.yaml").write_text(text)
    with pytest.raises(SetupError, match=reason):
        load_config(tmp_path / "web.yaml")
