"""All that is derived for a seat, for twin games to compare."""

from mafiazoo.envs.features import Features
from mafiazoo.envs.tokens import Draft, Vocabulary


def observation(game, seat):
    features = Features(game.rules, [seat])
    features.follow_log(game.log)
    decision = game.pending.get(seat)
    draft = decision and Draft(Vocabulary.of(game.rules), decision)
    return features.observe(0, draft).tobytes(), draft and draft.choice.tokens


LENSES = {"observation": observation}
