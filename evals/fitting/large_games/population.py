"""The games from which the listener learns: bots, and strangers among them who talk in other ways."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from ....agents import Agent, Reply, agent_seed
from ....agents.heuristic import HeuristicAgent
from ....agents.heuristic.outlook import Outlook
from ....agents.reference.large_games import LargeGameAgent
from ....agents.reference.large_games.listener import Listener
from ....agents.silence import silenced
from ....rules import Act, Game, Move, View, load_rules
from ....rules.analysis.suspicion import is_hidden
from ....rules.core.moves import MAX_ACTS
from ...play.match import Match

Style = Callable[[Outlook, Move], Move]
"""What a stranger makes of the bot's move."""
FIRST_SEED = 2 * 10**9
"""Far from the seeds of every test and benchmark."""
_STRANGERS = 0.15
"""Their share of the seats. It is the same on every side, so that to be a stranger is no cue."""
_LEARNT_SHARE = 0.85
"""How often a side listens with the last round's listener, and not by the rules of thumb."""
_OPEN_TALK = 10
"""After the first round, one game in so many has open talk."""
_LISTENERS = 3
"""In each game. More would hear much the same."""
_OTHER_MOMENTS = 0.2
"""The share of a listener's own decisions that are kept too, since it does not believe only at probes."""


def _saying(outlook: Outlook, move: Move, *acts: Act) -> Move:
    assert outlook.view.decision
    legal = [act for act in dict.fromkeys(acts) if outlook.view.decision.allows_act(act)]
    return Move("say", acts=tuple(legal[:MAX_ACTS])) if legal and move.verb == "say" else move


def silent(outlook: Outlook, move: Move) -> Move:
    return silenced(outlook.view, move)


def erratic(outlook: Outlook, move: Move) -> Move:
    """Now and then a vote or an opinion by lot."""
    assert outlook.view.decision
    drawn = outlook.view.decision.draw(outlook.rng)
    harmless = drawn.verb == move.verb and not any(act.verb in ("claim", "report") for act in drawn.acts)
    return drawn if harmless and outlook.rng.random() < 0.5 else move


def loud(outlook: Outlook, move: Move) -> Move:
    """Accuses its suspect and defends its favourite, on any evidence."""
    ranked = sorted(outlook.view.others, key=outlook.blame.__getitem__)
    opinions = [Act("accuse", (seat,)) for seat in ranked[-1:]] + [Act("defend", (s,)) for s in ranked[:1]]
    return _saying(outlook, move, *move.acts[:2], *opinions)


def stubborn(outlook: Outlook, move: Move) -> Move:
    """Names its own suspect and votes so, whatever the table has agreed on."""
    assert outlook.view.decision
    foe, whim = outlook.professed_foe, outlook.whim
    own = (max(outlook.view.others, key=lambda seat: foe[seat] + whim[seat], default=outlook.view.seat),)
    if move.verb == "vote" and outlook.view.decision.offer_for(Move("vote", own)):
        return Move("vote", own)
    acts = [Act(act.verb, own) if act.verb in ("intend", "accuse") else act for act in move.acts]
    return _saying(outlook, move, *acts)


def forward(outlook: Outlook, move: Move) -> Move:
    """Claims at once: its own role, or under cover any."""
    claimable, view = outlook.traits.claimable, outlook.view
    role = outlook.rng.choice(claimable) if outlook.covert else view.role
    if outlook.claimed or role not in claimable or any(act.verb == "claim" for act in move.acts):
        return move
    return _saying(outlook, move, Act("claim", (role,)), *move.acts)


def brazen(outlook: Outlook, move: Move) -> Move:
    """Under cover it poses as an informer, and clears or frames. In the town it reports its guesses."""
    traits, rng, view = outlook.traits, outlook.rng, outlook.view
    if not (traits.informers and view.others):
        return move
    partners = [seat for seat in view.others if seat in outlook.friends]
    role = outlook.claimed if outlook.claimed in traits.informers else rng.choice(traits.informers)
    innocent, guilty = traits.results[role][:2]
    framed = Act("report", (outlook.scapegoat or view.others[0], guilty))
    if not outlook.covert:
        guessing = outlook.notes.nights and not outlook.claimed and rng.random() < 0.5
        return _saying(outlook, move, *move.acts, framed) if guessing else move
    report = Act("report", (rng.choice(partners), innocent)) if partners and rng.random() < 0.5 else framed
    return _saying(outlook, move, Act("claim", (role,)), report, *move.acts[-1:])


STYLES: tuple[Style, ...] = (silent, erratic, loud, stubborn, forward, brazen)


class Stranger(Agent):
    def __init__(self, bot: HeuristicAgent, style: Style) -> None:
        super().__init__(bot.seed)
        self.bot, self.style = bot, style

    def act(self, view: View) -> Move:
        return self.style(self.bot.outlook(view), self.bot.act(view))


class Moment(NamedTuple):
    """What an uninformed player had seen, and who was then on a hidden side."""

    view: View
    hidden: tuple[bool, ...]


class _Overheard(Match):
    def __init__(self, game: Game, agents: dict[int, Agent], rng: Random) -> None:
        super().__init__(game, agents)
        self.rng, self.order = rng, rng.sample(game.rules.seats, len(game.sides))
        self.moments: list[Moment] = []

    def listeners(self) -> list[int]:
        game = self.game
        town = [s for s in self.order if s in game.living and game.rules.side[game.sides[s]].uninformed]
        return town[:_LISTENERS]

    def keep(self, seat: int) -> None:
        game = self.game
        self.moments.append(Moment(game.view(seat), tuple(is_hidden(game.rules, s) for s in game.sides)))

    def submit(self, seat: int, reply: Reply) -> None:
        if self.rng.random() < _OTHER_MOMENTS and seat in self.listeners():
            self.keep(seat)
        super().submit(seat, reply)


def play(ruleset: str, seed: int, listener: Listener) -> list[Moment]:
    """One game. Without a listener, all go by the rules of thumb."""
    talk = "open" if listener and seed % _OPEN_TALK == 0 else "turns"
    game, rng = Game(load_rules(ruleset, talk=talk), seed), Random(seed)
    match, probed = _Overheard(game, dict(enumerate(_table(game, listener, rng))), rng), -1
    while match.step():
        game.pass_idle()
        if game.pending and game.probed > probed:
            probed = game.probed
            for seat in match.listeners():
                match.keep(seat)
    return match.moments


def _table(game: Game, listener: Listener, rng: Random) -> Iterator[Agent]:
    learnt = {side: bool(listener) and rng.random() < _LEARNT_SHARE for side in dict.fromkeys(game.sides)}
    for seat, side in enumerate(game.sides):
        bot = (LargeGameAgent if learnt[side] else HeuristicAgent)(agent_seed(game.seed, seat))
        if isinstance(bot, LargeGameAgent):
            bot.listener = listener
        yield Stranger(bot, rng.choice(STYLES)) if rng.random() < _STRANGERS else bot
