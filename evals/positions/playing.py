"""One position, played from wherever its record stops."""

from collections.abc import Callable

from ...agents import Agent, Journal
from ..play.forks import play_forks, play_to_probe
from ..play.match import Match, ask_all, ask_belief, ask_move, in_play
from ..play.probing import is_listener
from ..play.tracks import interpreters
from ..records import Recorder


def play_position(recorder: Recorder, make_agent: Callable[[int, Journal], Agent]) -> None:
    """Ask the position's seat once. After a speech, play on to the probe with and without its words.

    `recorder` comes from `Pack.open`, and `make_agent(seat, journal)` gives the agent of any seat. After
    an exception, a second call goes on from the record.
    """
    record = recorder.record
    seat, position = record.header.meta["seat"], record.header.meta["position"]
    if position["kind"] == "probe":
        agent = make_agent(seat, recorder.journal(seat))
        if not record.probes and (belief := ask_belief(agent, record.view(seat))):
            line = {"type": "belief", "seat": seat, "period": position["period"], "at": len(record.log)}
            recorder.add(line | {"chances": dict(belief.chances), "fault": belief.fault})
        return
    game = recorder.resume()
    agents = {other: make_agent(other, recorder.journal(other)) for other in game.rules.seats}
    agents |= interpreters(recorder, make_agent)
    match = Match(game, agents, recorder, track=record.header.track)
    if len(record.moves) == position["moves"]:
        match.submit(seat, ask_move(agents[seat], game.view(seat)))
    play_to_probe(match, seat, position["period"])
    recorder.follow(game)
    answered = {seat, *(probe.seat for probe in record.probes)}
    views = {other: game.view(other) for other in in_play(game) if game.pending and other not in answered}
    listeners = {other: view for other, view in views.items() if is_listener(view)}
    for other, belief in ask_all(ask_belief, agents, listeners):
        if belief:
            recorder.add_belief(game, other, belief)
    play_forks(recorder, seat, make_agent, persuasion=True, since=position["moves"])
