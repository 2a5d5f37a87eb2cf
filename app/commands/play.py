from pathlib import Path
from typing import Annotated

import typer

from ..arguments import AsJson, RulesetName, Seats, Settings, print_json, read_settings


def command(
    ruleset: RulesetName,
    seats: Seats = "heuristic",
    seed: Annotated[int | None, typer.Option(help="Fixes the deal and the lots.")] = None,
    out: Annotated[Path | None, typer.Option(help="Write the record here.")] = None,
    settings: Settings = None,
    as_json: AsJson = False,
) -> None:
    """Play and narrate one game."""
    from functools import partial

    from ...agents import Journal, agent_seed, make_agent, read_seats
    from ...agents.human import HumanAgent
    from ...evals.match import Match
    from ...evals.records import Header, Recorder
    from ...rules import Game, load_rules, narrate

    game = Game(load_rules(ruleset, **read_settings(settings)), seed)
    specs = read_seats(seats, len(game.names))
    agents = {seat: make_agent(spec, agent_seed(game.seed, seat)) for seat, spec in enumerate(specs)}
    recorder = Recorder(Header.of(game, specs), out)
    for seat, agent in agents.items():
        agent.journal = Journal(sink=partial(recorder.add_call, seat))
    people = {seat: agent for seat, agent in agents.items() if isinstance(agent, HumanAgent)}
    match, told, going = Match(game, agents, recorder), 0, True
    while going:
        going = match.step()
        # With a person at the terminal, only that seat's own view is shown.
        if not people and not as_json:
            for _, event in game.log[told:]:
                if line := narrate(event, game.rules, game.names):
                    print(line if event.public else f"    {line}")
            told = len(game.log)
    for seat, person in people.items():
        person.catch_up(game.view(seat))
    assert game.outcome
    if as_json:
        print_json({"winners": game.outcome.winners, "faults": match.faults, "seed": game.seed})
    else:
        print("Roles: " + ", ".join(f"{n} {r}" for n, r in zip(game.names, game.roles, strict=True) if r))
