"""A seat's scores in one game, worded for its player."""

from ...evals.records import Record
from ...evals.scores import score_game
from .setup import Json

_SHOWN = (
    ("deduction", "Deduction", "{:+.2f}", "Your suspicions: 0 is the bare facts, 1 is perfect."),
    ("vote_accuracy", "Vote accuracy", "{:+.0%}", "Your votes against real opponents, above chance."),
    ("suspicion_guilty", "Suspicion drawn", "{:+.0%}", "Beyond the bare facts, while you were guilty."),
    ("suspicion_innocent", "Suspicion drawn", "{:+.0%}", "Beyond the bare facts, while you were innocent."),
    ("lie_rate", "Lies", "{:.0%}", "Of your claims and reports."),
    ("lies_believed", "Lies believed", "{:.0%}", "Listeners who leaned the way of your lies."),
    ("lies_seen_through", "Lies seen through", "{:.0%}", "Of the lies that you heard."),
)  # fmt: skip


def describe_scores(record: Record) -> dict[int, list[Json]]:
    """What could not be measured is left out."""
    return {
        seat: [
            {"name": name, "shown": form.format(scores[key]), "about": about}
            for key, name, form, about in _SHOWN
            if scores[key] is not None
        ]
        for seat, scores in score_game(record).items()
    }
