"""Agents that choose tokens from observations, and so can move in many games at once."""

from __future__ import annotations

import sys
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..envs.bots import stack
from ..envs.encoding.features import Features
from ..envs.encoding.format import Format
from ..envs.encoding.tokens import Draft, Mask, Vocabulary
from ..envs.opponents import reads_rules
from ..rules import HOST, IllegalMove, Move, Rules, SetupError, View
from ..rules.open_talk import as_in_turns
from .base import Agent
from .bidding import usual_bid
from .journal import Journal


def seat_network(
    network: Callable[[Any], Any],
    *,
    version: int = 1,
    rotate: bool = False,
    dtype: Any = "float32",
    events: int = 0,
    greedy: bool = False,
) -> BatchedAgent:
    """An agent that plays by your own network, which maps a batch of observations to each token's logit.

    Give the keywords that the environment had in training. With `events`, the network gets a dictionary
    of `observation`, `action_mask` and `events`. A torch module gets tensors and runs in `eval` mode; any
    other function gets arrays. Tokens are drawn by their chances within the mask, or with `greedy` the
    likeliest is taken.
    """
    if not callable(network):
        raise SetupError(f"a network is a function from observations to logits, not {network!r}")
    return BatchedAgent(_Network(network, Format(version, rotate, dtype, events), greedy))


class BatchedAgent(Agent):
    """Spells each move token by token. It neither reads nor writes free text.

    `batched` has a `format`, and the method `choose` of `mafiazoo.envs.opponents.Batched`.
    """

    def __init__(self, batched: Any, seed: int = 0, journal: Journal | None = None) -> None:
        super().__init__(seed, journal)
        self.batched = batched
        self._features: Features | None = None
        self._seen: View | None = None

    def __call__(self, seed: int = 0) -> BatchedAgent:
        """A new agent for another seat or game, so that this one can stand wherever a class of agent does."""
        return BatchedAgent(self.batched, seed)

    def act(self, view: View) -> Move:
        return self._spell(self._as_learnt(view))

    def bid(self, view: View) -> Move:
        return self._spell(view) if reads_rules(self.batched, view.rules) else usual_bid(view)

    def _as_learnt(self, view: View) -> View:
        return view if reads_rules(self.batched, view.rules) else as_in_turns(view)

    def _spell(self, view: View) -> Move:
        assert view.decision
        form: Format = self.batched.format
        features, rng = self._follow(view), self.rng(view)
        draft = Draft(Vocabulary.of(view.rules), view.decision)
        while draft.move is None:
            seen = form.observe(features, 0, view, draft)
            observations = stack([seen if form.events else seen["observation"]])
            (action,) = self.batched.choose(
                view.rules, observations, seen["action_mask"][None], [rng.random()]
            )
            token = form.token(view.rules, view.seat, int(action))
            if token not in draft.choice.tokens:
                raise IllegalMove(f"the policy chose {action}, which is not in its mask")
            draft.add(token)
        return draft.move

    def observe(self, view: View) -> dict[str, Any]:
        """The seat's observation before the first token of its move."""
        view = self._as_learnt(view)
        draft = view.decision and Draft(Vocabulary.of(view.rules), view.decision)
        return self.batched.format.observe(self._follow(view), 0, view, draft)

    def _follow(self, view: View) -> Features:
        if view.seat == HOST:
            raise SetupError("a policy cannot be the host")
        seen, self._seen = self._seen, view
        same = seen and (seen.seat, seen.rules) == (view.seat, view.rules)
        features = self._features
        if not (features and seen and same and view.events[: len(seen.events)] == seen.events):
            form: Format = self.batched.format
            features = self._features = form.features(view.rules, [view.seat])
        features.follow_view(view)
        return features


class _Network:
    def __init__(self, network: Callable[[Any], Any], form: Format, greedy: bool) -> None:
        self.network, self.format, self.greedy = network, form, greedy

    def choose(self, rules: Rules, observations: Any, masks: Mask, lots: Sequence[float]) -> list[int]:
        output = self._run(observations)
        if not hasattr(output, "__array__") and output.__class__ is not list:  # such as logits with values
            raise SetupError(f"the network gave a {output.__class__.__name__}; it must give the logits alone")
        logits = np.asarray(output)
        if logits.shape != masks.shape:
            raise SetupError(
                f"the network gave logits of shape {logits.shape}; {rules.id} needs {masks.shape}"
            )
        if np.isnan(logits[masks != 0]).any():
            raise SetupError("the network gave NaN as the logit of a legal token; has its training diverged?")
        if self.greedy:
            return _masked(logits, masks).argmax(1).tolist()
        return draw_tokens(logits, masks, lots)

    def _run(self, observations: Any) -> Any:
        torch: Any = sys.modules.get("torch")
        if not torch:
            return self.network(observations)
        is_module = isinstance(self.network, torch.nn.Module)
        with torch.no_grad():
            logits = self._run_module(torch, observations) if is_module else self.network(observations)
        return logits.detach().float().cpu().numpy() if torch.is_tensor(logits) else logits

    def _run_module(self, torch: Any, observations: Any) -> Any:
        module: Any = self.network
        device = next(module.parameters(), torch.empty(0)).device
        if self.format.events:
            tensors = {key: torch.as_tensor(rows, device=device) for key, rows in observations.items()}
        else:
            tensors = torch.as_tensor(observations, device=device)
        # In training mode, batch norm would mix the rows of different seats, and learn from them.
        training = [part for part in module.modules() if part.training]
        module.eval()
        try:
            return module(tensors)
        finally:
            for part in training:
                part.training = True


def draw_tokens(logits: NDArray[Any], masks: Mask, lots: Any) -> list[int]:
    """A legal token for each row, by its chance and a lot between 0 and 1."""
    logits = _masked(logits, masks)
    totals = np.exp(logits - logits.max(1, keepdims=True)).cumsum(1)
    return (totals > totals[:, -1:] * np.array(lots)[:, None]).argmax(1).tolist()


def _masked(logits: NDArray[Any], masks: Mask) -> NDArray[np.float64]:
    finite = logits if np.isfinite(logits).all() else np.nan_to_num(logits)
    return np.where(masks, finite.astype(float), -np.inf)
