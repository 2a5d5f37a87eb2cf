"""What each message from a seat or from the host does to a table. A refused one changes nothing."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...rules import IllegalMove, Move
from ...rules.text.names import read_names
from . import messages
from .config import HUMAN
from .forum_game import ForumGame
from .setup import check_bot

if TYPE_CHECKING:
    from .table import WebTable


def hear_seat(table: WebTable, seat: int, message: messages.FromSeat) -> None:
    saved, live = table.saved, table.live
    chair, playing = saved.chair_at(seat), saved.stage == "playing"
    match message:
        case messages.MakeMove() if message.id is not None and live.has_move(seat, message):
            pass
        case messages.MakeMove() if playing:
            live.take_move(seat, message)
        case messages.Ready() if playing:
            live.take_ready(seat, message.batch, message.ready)
        case messages.Believe() if playing and saved.beliefs:
            live.beliefs.take(seat, message.chances)
        case messages.StepAway() if playing and not saved.timetable:
            chair.stepped_away = message.away
            live.come_back(seat)
        case messages.Seen():
            chair.missed_seen = min(max(chair.missed_seen, message.count), len(table.pages.missed(seat)))
        case messages.CaughtUp():
            chair.lines_read = min(max(chair.lines_read, message.lines), table.pages.lines_of(seat))
        case messages.Guess():
            live.take_guess(seat, message.bots)
        case _:
            raise IllegalMove("that cannot be done now")


def hear_host(table: WebTable, host_token: str, message: messages.FromHost) -> None:
    saved, live = table.saved, table.live
    match message:
        case messages.Control(type="again"):
            table.play_again()
        case messages.Control(type="close") if saved.stage == "guessing":
            saved.stage = "over"
        case _ if saved.stage not in ("waiting", "playing"):
            raise IllegalMove("the game is over")
        case messages.Control(type="start"):
            saved.stage = "playing"
        case messages.Control(type="close"):
            saved.stage = "closed"
        case messages.Control(type="try_models"):
            table.health.tried.clear()
            table.try_models()
        case messages.Control():
            if saved.paused and message.type == "resume":
                live.resume()
            saved.paused, table.pages.trouble = message.type == "pause", ""
        case messages.SetPace():
            saved.pace = message.pace
            saved.short_nights = saved.short_nights if message.short_nights is None else message.short_nights
        case messages.Replace():
            _replace(table, message, host_token)
        case messages.Intervene():
            offers = table.pages.host_offers()
            if not any(offer.verb == message.verb and offer.allows(message.args) for offer in offers):
                raise IllegalMove("the host cannot make that move now")
            live.intervene(Move(message.verb, message.args))
        case messages.Extend() if isinstance(live, ForumGame):
            live.extend(message.minutes)
        case messages.Story() if isinstance(live, ForumGame):
            live.tell_story(message.text.strip())
        case _:
            raise IllegalMove("that is for a game over days")


def _replace(table: WebTable, message: messages.Replace, host_token: str) -> None:
    saved, index, agent = table.saved, message.chair, message.agent
    if index not in range(len(saved.chairs)) or index == saved.host_chair:
        raise IllegalMove("that seat cannot be replaced")
    if agent != HUMAN:
        check_bot(agent, table.game.rules, table.config)
    chair = saved.chairs[index]
    if name := message.name.strip():
        labels = [name if other is chair else other.label for other in saved.chairs]
        chair.label, chair.named = read_names(labels, len(labels))[index], True
    chair.give_to(agent, host_token)
    table.live.seat_agent(chair.seat, agent)
    line = {"type": "sitter", "seat": chair.seat, "agent": agent, "at_move": len(table.game.history)}
    table.recorder.add(line | ({"person": saved.person(chair)} if chair.human else {}))
    for client in [client for client in table.clients if client.viewer.chair == index]:
        table.clients.drop(client, "The host has given this seat to somebody else.")
    table.try_models()
