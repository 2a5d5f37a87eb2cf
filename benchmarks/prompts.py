"""The size of a model's prompts in each ruleset, in estimated tokens.

Bots play, and each speech gets 250 characters of text. Every seat's prompts are built as for a model.
"""

import argparse

from mafiazoo.agents import make_agent
from mafiazoo.agents.llm import DryRunAgent
from mafiazoo.evals.play.match import Match
from mafiazoo.prompts import Style, estimate_tokens, prompt_for
from mafiazoo.rules import BUILT_IN, Game

SMALLEST = Style(context=500)


def measure(ruleset, seed, context):
    game = Game(ruleset, seed)
    agents = {
        seat: DryRunAgent({"context": context}, make_agent("heuristic", seat)) for seat in game.rules.seats
    }
    Match(game, agents, probes=True).play()
    sizes = [call.prompt_tokens for agent in agents.values() for call in agent.journal.calls]
    facts = max(estimate_tokens(prompt_for(game.view(seat), SMALLEST).messages) for seat in agents)
    return ruleset, game.rules.period_name(game.period), len(sizes), min(sizes), max(sizes), facts


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=list(BUILT_IN))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--context", type=int, default=Style().context)
    args = parser.parse_args()
    print("| ruleset | ends on | calls | smallest prompt | largest | rules and facts alone, at the end |")
    print("| --- " * 6 + "|")
    for ruleset in args.rulesets:
        print("|", " | ".join(map(str, measure(ruleset, args.seed, args.context))), "|", flush=True)
