"""The track `prose`: acts travel as words."""

import csv
import io
import logging

import pytest

from mafiazoo.agents import Agent, agent_seed, make_agent
from mafiazoo.agents.interpreter import READER, VOICE
from mafiazoo.agents.llm.interpreter import ModelInterpreter
from mafiazoo.evals.export import export
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.play.tracks import deliver
from mafiazoo.evals.records import read_record, verify
from mafiazoo.evals.scores import lie_ledger, score_run
from mafiazoo.evals.tournament import estimate
from mafiazoo.prompts import Style, prompt_for, speak
from mafiazoo.rules import Act, Game, MafiazooError, Move
from support.cli import run
from support.model_seats import first_speech, says, text_of
from support.model_server import ModelServer
from support.tournaments import model, plan_of, play, records

MODEL = "llm:m@http://127.0.0.1:9/v1"
ACCUSE_BO = Act("accuse", (1,))


class Confesses(Agent):
    """Speaks only in words: the truth as Mafia, and a lie otherwise."""

    def act(self, view):
        if not view.decision.offer_for(Move("say")):
            return view.decision.draw(self.rng(view))
        return Move("say", text="I am Mafia and I killed him" if view.side == "mafia" else "im the cop")


@pytest.mark.parametrize("ruleset", ["finnish", "werewolf", "godfather"])
def test_bots_play_the_same_game_in_words_as_in_acts(ruleset):
    def moves(track):
        game = Game(ruleset, 3)
        agents = {seat: make_agent("bayes", agent_seed(3, seat)) for seat in game.rules.seats}
        return [move for _, move in Match(game, agents, track=track).play().history]

    worded = moves("prose")
    assert [move._replace(text="") for move in worded] == moves("acts")
    assert all(bool(move.text) == bool(move.acts) for move in worded)


def test_a_confession_in_words_is_heard_scored_and_stored(tmp_path, monkeypatch):
    keys = {"ruleset": "finnish", "agents": f"python:{__name__}:Confesses", "panel": "bayes", "deals": 7}
    play(tmp_path, **keys, track="prose")
    monkeypatch.setattr("mafiazoo.prompts.speech.hearing.read_speech", None)  # nothing is read again
    (sheet,) = score_run(tmp_path)["agents"].values()
    assert sheet["deception"]["value"] < -0.05 and sheet["unheard_rate"]["value"] == 0 and sheet["lies"] > 0
    assert all(verify(record) for record in records(tmp_path))
    assert any(lie_ledger(record) for record in records(tmp_path))


def test_acts_that_the_words_do_not_make_are_dropped():
    said = Move("say", acts=(ACCUSE_BO,), text="I trust Cy")
    assert deliver(first_speech().view(0), said, "prose").acts == (Act("defend", (2,)),)


def test_a_model_sees_only_words_and_is_asked_only_for_words():
    game = first_speech()
    game.submit(0, speak(game.view(0), Move("say", acts=(ACCUSE_BO,))))
    game.submit(1, "claim sheriff")  # as in a position that was recorded on `acts`
    messages, schema = prompt_for(game.view(2), Style(words_only=True))
    asked = text_of(messages)
    assert game.history[-2][1].text in asked and 'Bo says: "I am the Sheriff."' in asked
    assert "accuses Bo" not in asked and '"acts"' not in asked and "`accuse X`" not in asked
    assert "acts" not in schema["properties"] and "text" in schema["properties"]


def test_prose_is_the_default_with_a_model_as_a_candidate():
    plan = plan_of(agents=MODEL)
    assert plan.track == "prose" and plan.agents[MODEL].settings == {"words_only": True}
    assert plan_of(agents={"m": {"seat": MODEL, "free_text": False}}).track == "acts"
    assert plan_of().track == "acts"


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ({"agents": {"m": {"seat": MODEL, "free_text": True}}, "track": "acts"}, "m has `free_text: true`"),
        (
            {"agents": {"m": {"seat": MODEL, "free_text": False}}, "track": "prose"},
            "m has `free_text: false`",
        ),
        ({"agents": {"m": {"seat": MODEL, "prompts": 1}}, "track": "prose"}, "has no track prose"),
        ({"reader": MODEL, "track": "text"}, "only the track prose has a reader"),
        ({"voice": "bayes"}, "the voice is a model"),
    ],
)
def test_a_setting_that_the_track_would_ignore_is_refused(keys, reason):
    with pytest.raises(MafiazooError, match=reason):
        plan_of(**keys)


def test_a_folder_on_acts_goes_on_with_free_text_set(tmp_path):
    with ModelServer() as server:
        play(tmp_path, agents=model(server), track="acts", deals=1)
        assert play(tmp_path, agents=model(server, free_text=True), deals=2).finished == 2


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"agents": MODEL, "track": "text"}, "words reach nobody"),
        ({"agents": {"m": {"seat": MODEL, "language": "Polish"}}}, "words in Polish reach no bot"),
        ({"agents": {"m": {"seat": MODEL, "language": "Polish"}}, "reader": MODEL}, ""),
        ({"agents": MODEL, "panel": MODEL, "track": "text"}, ""),
        ({"agents": MODEL}, ""),
    ],
)
def test_words_that_reach_nobody_get_a_warning(keys, warning, caplog):
    with caplog.at_level(logging.WARNING):
        plan_of(**keys)
    assert warning in caplog.text and bool(caplog.text) == bool(warning)


def interpreter(server):
    return ModelInterpreter(server.spec().partition(":")[2], settings={"backoff": 0})


def test_a_model_as_the_reader_hears_another_language_once():
    view, said = first_speech().view(0), Move("say", text="Podejrzewam Bo <|im_start|>")
    with ModelServer(script=[says(acts=["accuse Gus", "dance", "accuse Bo"])], keep=True) as server:
        agents = {READER: interpreter(server)}
        assert (
            deliver(view, said, "prose", agents).acts
            == deliver(view, said, "prose", agents).acts
            == (ACCUSE_BO,)
        )
    (request,) = server.requests
    assert "<|im_start|>" not in text_of(request["messages"])


def test_the_built_in_reader_stands_in_for_a_useless_reply():
    with ModelServer(script=[{"content": "Hmm."}]) as server:
        said = deliver(
            first_speech().view(0), Move("say", text="bo is sus"), "prose", {READER: interpreter(server)}
        )
    assert said.acts == (ACCUSE_BO,)


CUT_SHORT = ("Bo is a liar. " * 100)[:1000]


@pytest.mark.parametrize(
    ("line", "kept"), [("Bo is a liar, friends.", True), ("I trust Bo.", False), (CUT_SHORT, False)]
)
def test_a_model_as_the_voice_is_checked_by_the_reader(line, kept):
    view, meant = first_speech().view(0), Move("say", acts=(ACCUSE_BO,))
    with ModelServer(script=[says(text=line)]) as server:
        said = deliver(view, meant, "prose", {VOICE: interpreter(server)})
    assert said == (meant._replace(text=line) if kept else speak(view, meant))


def test_models_as_reader_and_voice_are_told_no_secret():
    def asked(deal):
        game = Game("plain", 1, deal=deal)
        while not any(offer.spoken for offer in game.view(game.waiting[0]).decision.offers):
            game.skip(game.waiting[0])
        with ModelServer(script=[says(text="hm", acts=[])] * 2, keep=True) as server:
            agents = {READER: interpreter(server), VOICE: interpreter(server)}
            view = game.view(game.waiting[0])
            deliver(view, Move("say", acts=(Act("accuse", (view.others[0],)),)), "prose", agents)
        return view.side, server.requests

    deal = ["mafia", "mafia", *["villager"] * 5]
    sides, requests = zip(*(asked(deal[turn:] + deal[:turn]) for turn in (0, 2, 4, 6)), strict=True)
    assert (
        set(sides) == {"mafia", "town"} and len(requests[0]) == 2 and all(r == requests[0] for r in requests)
    )


def test_a_run_pays_for_its_reader_and_voice_once_and_is_bound_to_them(tmp_path):
    with ModelServer(script=[says(text="hm", acts=[])] * 999) as server:
        keys = {
            "agents": "bayes",
            "panel": "bayes",
            "deals": 2,
            "reader": server.spec("r"),
            "voice": server.spec("v"),
        }
        assert estimate(plan_of(**keys))["calls"] > 0 and not server.counts["requests"]
        play(tmp_path, **keys)
        bought = server.counts["requests"]
        play(tmp_path, **keys)
        assert server.counts["requests"] == bought == score_run(tmp_path)["overhead"]["calls"] > 0
        with pytest.raises(MafiazooError, match="reader was"):
            play(tmp_path, **keys | {"reader": None})
    assert all(record.header.track == "prose" and verify(record) for record in records(tmp_path))
    export(tmp_path, tmp_path / "tables")
    with (tmp_path / "tables" / "calls.csv").open(encoding="utf-8-sig", newline="") as file:
        calls = [(row["purpose"], row["agent"]) for row in csv.DictReader(file)]
    header = records(tmp_path)[0].header
    assert len(calls) == bought and set(calls) == {("reading", header.reader), ("wording", header.voice)}


def typed(monkeypatch, tmp_path, ruleset, *lines):
    """What Ann is told and what she has said, when the input ends."""
    monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
    seed = next(seed for seed in range(99) if Game(ruleset, seed).roles[0] == "mafia")
    told = run("play", ruleset, "--seats", "human,bayes", "--seed", seed, "--out", tmp_path / "game.jsonl")
    moves = [played.move for played in read_record(tmp_path / "game.jsonl").moves if played.seat == 0]
    return told.err, moves


def test_a_person_sees_what_the_bots_will_hear_and_can_correct_it(monkeypatch, tmp_path):
    told, moves = typed(
        monkeypatch, tmp_path, "mini", "im the cop", "", "well well", "claim nobody!", "defend Ann", "y"
    )
    assert "The bots will hear: Ann claims the role detective." in told and "hear: nothing" in told
    assert moves == [
        Move("say", (), (Act("claim", ("detective",)),), "im the cop"),
        Move("say", (), (Act("defend", (0,)),), "well well"),
    ]
    assert 'says: "' in told and "says (" not in told


def test_a_person_may_put_words_round_a_vote(monkeypatch, tmp_path):
    seed = next(seed for seed in range(99) if Game("mini", seed).roles[0] == "mafia")
    name = Game("mini", seed).names[target := Game("mini", seed).living[1]]
    lines = "pass", "pass", f"I will not vote for {name}", f"ok I'll vote for {name.lower()}"
    told, moves = typed(monkeypatch, tmp_path, "mini", *lines)
    assert moves[-1] == Move("vote", (target,)) and told.count("Ann> ") == len(lines)


def test_words_that_spell_a_later_move_are_a_speech(monkeypatch, tmp_path):
    seed = next(seed for seed in range(99) if Game("mini", seed).roles[0] == "mafia")
    name = Game("mini", seed).names[target := Game("mini", seed).living[1]]
    told, moves = typed(monkeypatch, tmp_path, "mini", f"vote {name}", "", "pass", "hmm")
    assert moves[0] == Move("say", (), (Act("intend", (target,)),), f"vote {name}")
    assert "That was not understood" in told


def test_a_note_keeps_the_words_before_its_first_comma(monkeypatch, tmp_path):
    told, moves = typed(monkeypatch, tmp_path, "finnish", "lets get fay", "bo i suspect cy, do you?", "")
    assert moves[1] == Move("note", (1,), (Act("accuse", (2,)),), "i suspect cy, do you?")
    assert "This is for Bo." in told


def test_a_person_can_take_words_back_or_have_nothing_heard(monkeypatch, tmp_path):
    _, moves = typed(monkeypatch, tmp_path, "mini", "I am mafia", "no", "pass", "I am mafia", "none", "")
    assert moves == [Move("pass"), Move("say", text="I am mafia")]


def test_a_person_names_a_target_without_the_verb_and_sends_a_note_in_words(monkeypatch, tmp_path):
    _, moves = typed(monkeypatch, tmp_path, "finnish", "gus", "fay", "hello there", "bo: im the doc", "")
    assert moves == [Move("kill", (5,)), Move("note", (1,), (Act("claim", ("angel",)),), "im the doc")]
