"""Referee scenarios in a few lines."""

from textwrap import dedent

from mafiazoo.rules import narrate, write_move
from mafiazoo.rules.checks import check_twin_scripts
from mafiazoo.rules.referee import referee
from mafiazoo.rules.text.documents import Document, parse_document
from support.lenses import LENSES


def script(ruleset, cast, moves="", seed=0, **options):
    """`cast` is a dict or `"Ann: mafia, Bo: angel"`; `moves` is a dict or the YAML under `script:`."""
    if isinstance(cast, str):
        cast = parse_document(f"{{{cast}}}").data
    if isinstance(moves, str):
        moves = parse_document(dedent(moves)).data if moves.strip() else {}
    return Document(
        "scene", {"ruleset": ruleset, "cast": cast, "script": moves, "seed": seed, "options": options}
    )


class Scene:
    """A refereed script, read by players' names. Every move must be made unless `unused=True`."""

    def __init__(self, ruleset, cast, moves="", *, unused=False, **options):
        self.asked = []
        verdict = referee(script(ruleset, cast, moves, **options), self._watch)
        self.game, self.unused, self.winners = verdict.game, verdict.unused, verdict.winners
        self.players = verdict.players
        assert unused or not self.unused, f"moves were not made: {self.unused}"

    def _watch(self, game):
        for seat, decision in game.pending.items():
            if not decision.idle:
                self.asked.append((game.rules.period_name(game.period), game.names[seat], decision))

    def seat(self, name):
        return self.game.names.index(name)

    def view(self, name):
        return self.game.view(self.seat(name))

    def having(self, status):
        return {name for name, player in self.players.items() if player["status"] == status}

    @property
    def dead(self):
        return self.having("dead")

    @property
    def jailed(self):
        return self.having("jailed")

    def role(self, name):
        return self.players[name]["role"]

    def side(self, name):
        return self.players[name]["side"]

    def mark(self, name, mark):
        """The true value of a mark by id, on a player or with None on the table."""
        return self.game.get(name and self.seat(name), self.game.rules.mark[mark])

    def told(self, name):
        """Everything that a player has been told, as text."""
        return "\n".join(narrate(event, self.game.rules, self.game.names) for event in self.view(name).events)

    def findings(self, name):
        """A player's results, as (names..., finding)."""
        events = [event for event in self.view(name).events if event.kind == "finding"]
        return [(*(self.game.names[seat] for seat in event.targets), event.word) for event in events]

    def rulings(self):
        """The rule ids by which the host's log explains the game."""
        return [event.rule for event in self.game.events if event.rule]

    def offered(self, period, name):
        """Every move that a player could have made in a period, in the notation with names."""
        asked = [decision for when, who, decision in self.asked if (when, who) == (period, name)]
        return {write_move(move, self.game.names) for decision in asked for move in decision.moves()}


def assert_twins(first, second, *names):
    """Two `script(...)` games look the same to these players: views, calls, features, masks and prompts."""
    for name in names:
        check_twin_scripts(first, second, name, LENSES)


def view_at(scripted, name, topic):
    """A player's last view on a topic."""
    views = []

    def watch(game):
        view = game.view(game.names.index(name))
        if view.decision and view.decision.topic == topic and not view.decision.idle:
            views.append(view)

    referee(scripted, watch)
    return views[-1]
