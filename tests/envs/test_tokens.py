from random import Random

import pytest

from mafiazoo.envs.encoding.tokens import Draft, Vocabulary
from mafiazoo.rules import BUILT_IN, Game, load_rules


def every_move(draft):
    if draft.move:
        return [draft.move]
    moves = []
    for token in draft.choice.tokens:
        branch = draft.copy()
        branch.add(token)
        moves += every_move(branch)
    return moves


def spell(vocabulary, decision, move):
    draft = Draft(vocabulary, decision)
    while draft.move is None:
        assert draft.toward(move) in draft.choice.tokens
        draft.add(draft.toward(move))
    return draft


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_tokens_spell_legal_moves_and_legal_moves_have_tokens(ruleset):
    rules, rng = load_rules(ruleset, max_days=2), Random(0)
    game, vocabulary = Game(rules, 0), Vocabulary.of(rules)
    while game.pending:
        seat, decision = next(iter(game.pending.items()))
        listed = decision.draw(rng)
        assert spell(vocabulary, decision, listed).move == listed
        draft, steps = Draft(vocabulary, decision), 0
        while draft.move is None:
            assert draft.choice.mask.sum() == len(draft.choice.tokens) > 1
            draft.add(rng.choice(draft.choice.tokens))
            steps += 1
        assert spell(vocabulary, decision, draft.move).tokens == draft.tokens
        assert steps <= (vocabulary.cover[decision.topic] or steps)
        game.submit(seat, draft.move)


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_every_secret_topic_is_covered(ruleset):
    rules = load_rules(ruleset)
    assert all(Vocabulary.of(rules).cover[topic.id] for topic in rules.topic.values() if topic.secret)


def test_a_speech_is_a_pass_or_up_to_two_different_acts():
    game = Game("mini", 0)
    moves = every_move(Draft(Vocabulary.of(game.rules), game.pending[game.waiting[0]]))
    # Claim one of 3 roles; report one of 4 findings on 3 others; accuse 2, intend 2 or defend 3.
    acts = 3 + 3 * 4 + 2 + 2 + 3
    assert len(set(moves)) == len(moves) == 1 + acts + acts * (acts - 1)


def test_a_nomination_names_two_different_others_in_either_order():
    game = Game("finnish", 0, deal=["mafia", "villager", "villager", "villager", "villager"], rounds=0)
    game.submit(0, "kill 4")
    game.pass_idle()
    moves = every_move(Draft(Vocabulary.of(game.rules), game.pending[0]))
    assert {move.args for move in moves} == {(1, 2), (2, 1), (1, 3), (3, 1), (2, 3), (3, 2)}
