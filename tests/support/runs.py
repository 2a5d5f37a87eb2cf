"""Small tournaments in memory, for planted agents that have no seat spec."""

from functools import partial
from math import exp

from mafiazoo.agents import agent_seed, make_agent
from mafiazoo.evals.play.forks import play_forks
from mafiazoo.evals.play.match import Match
from mafiazoo.evals.records import Header, Recorder
from mafiazoo.evals.scores.bootstrap import Resampling
from mafiazoo.evals.scores.rating import rate
from mafiazoo.evals.scores.rows import Result, Team
from mafiazoo.rules import Game, load_rules


def seat_agent(kind, game, seat, journal=None, stream=""):
    """`kind` is a seat spec, or a function of the game and a seed for an agent that may look at the deal."""
    seed = agent_seed(game.seed, seat, stream)
    return make_agent(kind, seed, journal) if isinstance(kind, str) else kind(game, seed)


def play_deal(rules, deal, name, candidate, panel, *, role=None, forks=True, persuasion=False, path=None):
    """One game with the candidate in one seat, which by default cycles through the cast."""
    game = Game(rules, deal)
    by_role = sorted(rules.seats, key=game.roles.__getitem__)
    seats = [seat for seat in by_role if game.roles[seat] == (role or game.roles[seat])]
    seat = seats[deal % len(seats)]
    agents = {other: seat_agent(panel, game, other) for other in rules.seats if other != seat}
    agents[seat] = seat_agent(candidate, game, seat, stream=name)
    names = [name if other == seat else "panel" for other in rules.seats]
    header = Header.of(game, names, track="acts", meta={"deal": deal, "candidate": name, "seat": seat})
    recorder = Recorder(header, path, eager=False)
    Match(game, agents, recorder, track="acts", probes=True).play()
    if forks:
        make = partial(seat_agent, panel, game)
        play_forks(recorder, seat, make, persuasion=persuasion)
    recorder.flush()
    return recorder.record


def play_run(ruleset, candidates, panel, deals, **settings):
    """Records of each candidate, by name, in the same deals."""
    rules = load_rules(ruleset)
    for deal in range(deals) if isinstance(deals, int) else deals:
        for name, candidate in candidates.items():
            yield play_deal(rules, deal, name, candidate, panel, **settings)


def planted_games(strengths, imbalance, games, rng):
    """A round robin in which the town's log odds are its strength, less the Mafia's, plus `imbalance`."""
    pairs = [(town, mafia) for town in strengths for mafia in strengths]
    for game in range(games):
        town, mafia = pairs[game % len(pairs)]
        won = rng.random() < 1 / (1 + exp(strengths[mafia]["mafia"] - strengths[town]["town"] - imbalance))
        teams = Team("mafia", not won, (mafia,) * 2), Team("town", won, (town,) * 5)
        yield Result(str(game // len(pairs)), "finnish", "acts", [], teams, True, (0, 0, 0))


def ratings(results):
    results = list(results)
    return rate(results, Resampling([result.deal for result in results]))
