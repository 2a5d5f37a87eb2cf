"""A released version's prompts never change, nor does the meaning of the replies that it accepted."""

import json
from random import Random
from zlib import crc32

import pytest

from mafiazoo.agents import Call, Journal
from mafiazoo.prompts import PROMPT_VERSION, Style, prompt_for
from mafiazoo.rules import HOST, Act, Event, Game, Move, find_ruleset, load_rules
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


# Also made by release 0.1, from `all_words` with its `describe_rules` and `narrate`.
ALL_WORDS = [
    ("finnish", {"angel_self_save": True}, 1973828810),
    ("notre-dame", {}, 1885212431),
    ("notre-dame", {"jailer_first": False, "missed_vote": "warn"}, 1137984387),
    ("godfather", {}, 1721838426),
    ("godfather", {"guesses": 3, "leon_vests": 2, "mafia_chat": True}, 3285343818),
    ("clocktower", {"reserved": 1}, 1407536499),
    ("polish-full", {"rumour_rate": 0.25}, 3518131420),
    ("polish-short", {"silence_penalty": False}, 1793910252),
    ("polish-chile", {}, 2708512028),
]
ADDED_SINCE = {"no_result"}


def all_words(rules, describe_rules, narrate_all):
    """A checksum of the whole rules, and of a line for every declaration, as the host reads it."""

    def told(kind, word, value=None, targets=(1, 2)):
        return Event(kind, 0, False, HOST, targets, word, value)

    values = {"count": 2, "seats": (0, 1), "word": "van_helsing", "data": ("boss", "imp")}
    events = [told("mark", it.id, v) for it in rules.mark.values() for v in (values[it.holds], it.empty)]
    events += [
        told("notice", word, value) for word in rules.notice.keys() - ADDED_SINCE for value in (0, "a_b")
    ]
    events += [told("status", "dead", cause) for cause in rules.cause]
    events += [told(kind, word) for kind in ("role", "side", "finding") for word in rules.finding]
    events += [told("ruling", "jailed", "{target} is jailed: {value}.")]
    for it in rules.ability.values():
        kind = "speech" if it.spoken else "ballot" if it.purpose == "vote" else "move"
        args = tuple("red" if aim.word else seat for seat, aim in enumerate(it.aims))
        events.append(told(kind, it.id, args, tuple(arg for arg in args if arg != "red")))
    lines = set(narrate_all(events, rules, ["Ann", "Bo", "Cy"])) - {""}
    return crc32("\n".join([describe_rules(rules), *sorted(lines)]).encode())


@pytest.mark.parametrize(("ruleset", "options", "released"), ALL_WORDS)
def test_version_1_keeps_the_words_of_every_declaration(ruleset, options, released):
    wording = Style(prompts=1).wording
    assert all_words(load_rules(ruleset, **options), wording.describe_rules, wording.narrate_all) == released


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
    reminded = ["your role is sheriff" in text_of(request["messages"]) for request in server.requests]
    assert reminded == [True, False]
