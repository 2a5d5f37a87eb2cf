"""One game of a plan in memory, with a bot in the place of each agent that would have to be paid."""

from ...agents import Agent, Call, Journal, agent_seed, make_agent
from ...agents.interpreter import BUILT_IN, READER, VOICE
from ..play.players import Player
from ..records import Record
from .games import open_game, play_out
from .plan import Job, Plan

STAND_IN = "heuristic"


def rehearse(plan: Plan, job: Job, prompts: bool = True) -> tuple[Record, list[tuple[str, list[Call]]]]:
    """The record, and with `prompts` the calls that each model's seat would have made, under its name."""
    journals: list[tuple[str, Journal]] = []

    def make(player: Player, seed: int, seat: int, _journal: Journal) -> Agent:
        if not player.slow:
            return player.make(seed, seat)
        agent = (
            BUILT_IN
            if seat in (READER, VOICE)
            else make_agent(STAND_IN if seat >= 0 else "random", agent_seed(seed, seat))
        )
        if not (prompts and player.is_model):
            return agent
        from ...agents.llm import DryRunAgent
        from ...agents.llm.interpreter import DryRunInterpreter

        if seat in (READER, VOICE):
            agent = DryRunInterpreter("dry-run", Journal(), player.settings)
        else:
            agent = DryRunAgent(player.settings, agent)
            agent.slow = True  # so that it is probed only where the model would be
        journals.append((player.name, agent.journal))
        return agent

    opened = open_game(plan, job, b"")
    play_out(plan, opened, make)
    return opened.recorder.record, [(name, journal.calls) for name, journal in journals]
