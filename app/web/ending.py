"""How a game ended: why, what befell each player, the seats' scores and the table's running score."""

from itertools import groupby, repeat

from ...evals.records import Record
from ...evals.records.people import holder
from ...evals.scores import score_game
from ...rules import HOST, Event, Game, Rules
from ...rules.core.events import ABSENT, DAY
from ...rules.text.narration import label, narrate_all
from .describe import describe_event
from .saved import Result, SavedGroup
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
_STEPS, _LAST_STEPS = ("ballot", "move", "notice", "ruling", "status"), 4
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


def describe_ending(game: Game) -> Json:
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
        "last": _last_steps(game.events, rules) if outcome else [],
        "roles": game.roles,
        "sides": game.sides,
        "fates": _fates(game.events, rules),
    }


def _last_steps(events: list[Event], rules: Rules) -> list[Json]:
    """From the period of the last exit on: the vote that led to one, the exits, and the last few steps."""
    start = max((event.period for event in events if event.kind == "status"), default=0)
    # A night's secret steps are many, and the players' fates tell of those that mattered.
    told = [
        event._replace(public=True)
        for event in events
        if event.period >= start and event.kind in _STEPS and not _explains_exit(event)
        if event.public or rules.period(event.period)[0] == DAY
    ]
    gone = {event.targets[0] for event in told if event.kind == "status"}
    vote: list[Event] = []
    steps: list[Event] = []
    for (kind, _), group in groupby(told, lambda event: (event.kind, event.word)):
        run = list(group)
        if kind != "ballot":
            steps += run
        elif any(gone.intersection(ballot.targets) for ballot in run):
            vote, steps = run, [step for step in steps if step.kind == "status"]
    exits = [event for event in steps[:-_LAST_STEPS] if event.kind == "status"]
    last = vote + exits + steps[-_LAST_STEPS:]
    lines = map(describe_event, last, repeat(rules), narrate_all(last, rules, NAMES))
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
            text = _with_cause(sentence(event, rules), event, exits.pop(event.targets[0], None))
        elif event.kind in ("role", "side"):
            before, held[event.kind, event.targets[0]] = held.get((event.kind, event.targets[0])), event.word
            if before not in (None, event.word):
                text = f"The {event.kind} changes from {label(before or '')} to {label(event.word)}."
        if text and begun and not (event.word == ABSENT and ("role", event.targets[0]) not in held):
            fates[event.targets[0]].append([rules.period_name(event.period), text])
    return fates


def _with_cause(announced: str, status: Event, ruling: Event | None) -> str:
    """An exit as it was announced, and what only the host knew of it."""
    parts = [announced]
    if ruling and ruling.word != status.value and label(ruling.word) not in announced:
        parts.append(f"Cause: {label(ruling.word)}.")
    if ruling and ruling.actor is not None and ruling.actor != HOST:
        parts.append(f"It was {NAMES[ruling.actor]}'s doing.")
    return " ".join(parts)


def result_of(game: Game, saved: SavedGroup) -> Result:
    outcome = game.outcome
    seats = [chair.seat for chair in saved.chairs]
    people = [index for index, chair in enumerate(saved.chairs) if chair.human]
    players = [index for index in people if outcome and seats[index] not in outcome.empty]
    winners = [index for index in players if outcome and seats[index] in outcome.seats]
    return Result(record=saved.record, players=players, winners=winners)


def describe_standings(game: Game, saved: SavedGroup) -> list[Json]:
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
