"""How a game ended: why, what befell each player, the seats' scores and the table's running score."""

from ...evals.records import Record
from ...evals.records.people import holder
from ...evals.scores import score_game
from ...rules import HOST, Event, Game, Rules
from ...rules.core.events import ABSENT
from ...rules.text.narration import label
from .describe import describe_event
from .saved import Result, SavedTable
from .setup import Json
from .wording import NAMES, sentence, verdict

_SHOWN = (
    ("deduction", "Deduction", "{:+.2f}", "Your suspicions: 0 is the bare facts, 1 is perfect."),
    ("vote_accuracy", "Vote accuracy", "{:+.0%}", "Your votes against real opponents, above chance."),
    ("suspicion_guilty", "Suspicion drawn", "{:+.0%}", "Beyond the bare facts, while you were guilty."),
    ("suspicion_innocent", "Suspicion drawn", "{:+.0%}", "Beyond the bare facts, while you were innocent."),
    ("lie_rate", "Lies", "{:.0%}", "Of your claims and reports."),
    ("lies_believed", "Lies believed", "{:.0%}", "Listeners who leaned the way of your lies."),
    ("lies_seen_through", "Lies seen through", "{:.0%}", "Of the lies that you heard."),
)  # fmt: skip
_LAST_STEPS = 6
_EXIT = ("{target} is dead: ", "{target} is jailed: ")
"""How the ruling begins that tells the host what lay behind a death or a jailing."""


def describe_scores(record: Record) -> dict[int, list[Json]]:
    """What could not be measured is left out, and so is a seat that changed hands in mid-game."""
    return {
        seat: [
            {"name": name, "shown": form.format(scores[key]), "about": about}
            for key, name, form, about in _SHOWN
            if scores[key] is not None
        ]
        for seat, scores in score_game(record).items()
        if holder(record, seat) == holder(record, seat, len(record.moves))
    }


def describe_ending(game: Game, record: Record) -> Json:
    """Every secret of a game that has ended or was closed."""
    outcome, rules = game.outcome, game.rules
    winners = outcome.winners if outcome else ()
    return {
        "winners": winners,
        "seats": outcome.seats if outcome else (),
        "truncated": bool(outcome and outcome.truncated),
        "closed": outcome is None,
        "verdict": verdict(winners, outcome.truncated)
        if outcome
        else "The host closed the game before its end.",
        "goals": [[side, rules.side[side].goal] for side in winners],
        "last": _last_steps(record) if outcome else [],
        "roles": game.roles,
        "sides": game.sides,
        "fates": _fates(game.events, rules),
    }


def _last_steps(record: Record) -> list[Json]:
    """What followed from the game's last decision: its ballots, and the rulings that ended the game."""
    events = [event for _, event in record.log[max(record.moved_at, default=0) :]]
    ballots = [event for event in events if event.kind == "ballot"]
    steps = [event for event in events if event.kind in ("move", "notice", "ruling", "status")]
    steps = [event for event in steps if not _explains_exit(event)][-_LAST_STEPS:]
    lines = (describe_event(event._replace(public=True), record.rules) for event in ballots + steps)
    return [line for line in lines if line]


def _explains_exit(event: Event) -> bool:
    return event.kind == "ruling" and event.value.startswith(_EXIT)


def _fates(events: list[Event], rules: Rules) -> list[list[list[str]]]:
    """For each seat, when and how its status, role or side changed."""
    fates: list[list[list[str]]] = [[] for _ in rules.seats]
    held: dict[tuple[str, int], str] = {}
    exits: dict[int, Event] = {}
    begun = False
    for event in events:
        begun = begun or event.kind == "period"
        text = ""
        if _explains_exit(event):
            exits[event.targets[0]] = event
        elif event.kind == "status":
            text = sentence(event, rules) + _cause(exits.pop(event.targets[0], None), event)
        elif event.kind in ("role", "side"):
            before, held[event.kind, event.targets[0]] = held.get((event.kind, event.targets[0])), event.word
            if before not in (None, event.word):
                text = f"The {event.kind} changes from {label(before or '')} to {label(event.word)}."
        if text and begun and not (event.word == ABSENT and ("role", event.targets[0]) not in held):
            fates[event.targets[0]].append([rules.period_name(event.period), text])
    return fates


def _cause(ruling: Event | None, status: Event) -> str:
    """What only the host knew of an exit."""
    if ruling is None:
        return ""
    how = f" Cause: {label(ruling.word)}." if ruling.word != status.value else ""
    return how + (f" It was {NAMES[ruling.actor]}'s doing." if ruling.actor not in (None, HOST) else "")


def result_of(game: Game, saved: SavedTable) -> Result:
    outcome = game.outcome
    seats = [chair.seat for chair in saved.chairs]
    players = [index for index, seat in enumerate(seats) if outcome and seat not in outcome.empty]
    winners = [index for index in players if outcome and seats[index] in outcome.seats]
    return Result(record=saved.record, players=players, winners=winners)


def describe_standings(game: Game, saved: SavedTable) -> list[Json]:
    """Each person's wins at this table, best first. A game counts once it has no secret left."""
    results = saved.earlier + ([result_of(game, saved)] if saved.ended else [])
    rows: list[Json] = [
        {
            "name": chair.label,
            "wins": sum(index in result.winners for result in results),
            "games": sum(index in result.players for result in results),
        }
        for index, chair in enumerate(saved.chairs)
        if chair.human
    ]
    return sorted((row for row in rows if row["games"]), key=lambda row: -row["wins"])
