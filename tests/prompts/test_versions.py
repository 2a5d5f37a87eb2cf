"""A released version's prompts never change, nor does the meaning of the replies that it accepted."""

import json
from random import Random
from zlib import crc32

import pytest

from mafiazoo.agents import Call, Journal
from mafiazoo.prompts import PROMPT_VERSION, Style, prompt_for
from mafiazoo.rules import Act, Game, Move, find_ruleset
from support.model_seats import first_speech, model, text_of
from support.model_server import ModelServer

# Made by release 0.1.
VERSION_1 = {
    "finnish": 833041372,
    "plain": 2877636788,
    "mini": 114935685,
    "notre-dame": 2018108996,
    "godfather": 2477974433,
    "clocktower": 3702842247,
    "polish-full": 4204749739,
    "polish-short": 2569778885,
    "polish-chile": 3994959935,
}


def checksum(ruleset, **style):
    """Of the prompts along one game, with and without free text, whole and trimmed."""
    game, rng, total = Game(find_ruleset(ruleset).as_of(1), 5), Random(5), 0
    styles = (
        Style(**style, persona="Be bold.", language="Finnish"),
        Style(**style, free_text=False, context=2000),
    )
    for step in range(160):
        game.pass_idle()
        if not game.pending:
            break
        seat, decision = next(iter(game.pending.items()))
        if step % 7 == 0:
            for asked in (seat, 1):
                total = crc32(json.dumps(prompt_for(game.view(asked), styles[step % 2])).encode(), total)
        game.submit(seat, decision.draw(rng))
    return total


@pytest.mark.parametrize("ruleset", VERSION_1)
def test_version_1_keeps_its_words(ruleset):
    assert checksum(ruleset, prompts=1) == VERSION_1[ruleset]


def as_released(call, reply):
    kept = call.model_dump(include={"purpose", "turn", "seen", "digest", "topic"})
    return Call(**kept, prompt_version="1", reply=reply)


@pytest.mark.parametrize(
    ("reply", "move"),
    [
        (
            '{"move": "say nothing, since I am mafia", "text": ""}',
            Move("say", text="nothing, since I am mafia"),
        ),
        ('{"move": "say", "speech": "Bo is odd."}', Move("say")),
        ('[THINK]{"move": "accuse 2"}[/THINK]pass', Move("say", acts=(Act("accuse", (2,)),))),
    ],
)
def test_a_journal_of_the_release_is_read_as_it_was_and_goes_on_in_its_words(reply, move):
    game = first_speech()
    with ModelServer(keep=True) as server:
        new = model(server)
        new.act(game.view(0))
        old = model(server, Journal([as_released(new.journal.calls[0], reply)]))
        assert old.act(game.view(0)) == (move, "")
        game.submit(0, move)
        old.believe(game.view(0))
    assert (new.version, old.version) == (PROMPT_VERSION, 1)
    assert [call.prompt_version for call in old.journal.calls] == ["1", "1"]
    reminded = ["with the role sheriff" in text_of(request["messages"]) for request in server.requests]
    assert reminded == [True, False]
