"""The words, the rules and the state of a compiled game, as NumPy records.

A set of seats or of tokens is a whole number with a bit for each member.
"""

from typing import Any

import numpy as np

from ...rules import Rules
from ...rules.analysis.suspicion import guilt
from ..encoding import history
from ..encoding.layout import Layout
from ..encoding.tokens import Vocabulary
from ..seating import Seating
from .coverage import MOST_SEATS, option

NOBODY, EVERYONE = -1, -1
FINNISH, PLAIN, MINI = range(3)

WORDS = (
    "", "day", "night", "town", "mafia", "villager", "angel", "sheriff", "doctor", "detective",
    "pass", "kill", "save", "check", "say", "note", "show_note", "confer", "nominate", "vote",
    "claim", "report", "accuse", "defend", "intend",
    "killed", "executed", "quiet_night", "passed_word", "tied", "no_majority",
    "accused", "last_saved", "unshown_notes",
    "team_talk", "notes", "speech", "nomination", "defence", "verdict",
)  # fmt: skip
(
    NOTHING, DAY, NIGHT, TOWN, MAFIA, VILLAGER, ANGEL, SHERIFF, DOCTOR, DETECTIVE,
    PASS, KILL, SAVE, CHECK, SAY, NOTE, SHOW_NOTE, CONFER, NOMINATE, VOTE,
    CLAIM, REPORT, ACCUSE, DEFEND, INTEND,
    KILLED, EXECUTED, QUIET_NIGHT, PASSED_WORD, TIED, NO_MAJORITY,
    ACCUSED, LAST_SAVED, UNSHOWN_NOTES,
    TEAM_TALK, NOTES, SPEECH, NOMINATION, DEFENCE, VERDICT,
) = range(len(WORDS))  # fmt: skip

_KINDS = "period role side status finding mark move ballot notice speech value claim".split()  # noqa: SIM905
PERIOD, ROLE, SIDE, STATUS, FINDING, MARK, MOVE, BALLOT, NOTICE, SPOKEN, VALUE, FIRST_ACT = map(
    history.KINDS.index, _KINDS
)
"""The kinds of event. Those of the speech acts go on from `FIRST_ACT`, in the order of their verbs."""
MOST_EVENTS = 32 * MOST_SEATS
"""How many events one move can set off: a round of notes, each with its receiver's unshown ones."""
LONGEST_MOVE = 7

Record = Any


def _record(numbers: str, **arrays: Any) -> np.dtype[Any]:
    """Fields that hold one whole number each, and then others."""
    fields = [(name, np.int64) for name in numbers.split()]
    return np.dtype(fields + [(name, *kind) for name, kind in arrays.items()], align=True)


_BY_SEAT, _BY_WORD = (np.int64, (MOST_SEATS,)), (np.int64, (len(WORDS),))
GAME = _record(
    # the decision at hand, and the move that is being spelled
    "topic waiting legal learners spelled ability target second verb subject acts"
    # the table
    " seed period living mafia over winner round floor first_speaker first_accused second_accused revoted"
    " picks told taken drawn",
    tokens=(np.int8, (LONGEST_MOVE + 1,)),
    act=(np.int64, (2,)),
    role=(np.int8, (MOST_SEATS,)),
    turns=(np.int16, (MOST_SEATS,)),
    order=(np.int8, (MOST_SEATS,)),
    # each seat's sealed move: its targets and its acts
    aims=(np.int8, (MOST_SEATS, 2)),
    said=(np.int32, (MOST_SEATS, 2)),
    votes=(np.int8, (MOST_SEATS,)),
    picked=(np.int8, (MOST_SEATS,)),
    last_saved=(np.int8, (MOST_SEATS,)),
    saved_on=(np.int16, (MOST_SEATS,)),
    unshown=(np.int32, (MOST_SEATS,)),
    # the events that observations have yet to take in: audience, kind, period, actor, target, word
    events=(np.int32, (MOST_EVENTS, 6)),
    # by receiver and sender, the acts of the latest note
    pocket=(np.int32, (MOST_SEATS, MOST_SEATS, 2)),
    # room to draw lots
    text=(np.uint8, (128,)),
    schedule=(np.uint64, (80,)),
    key=(np.uint32, (48,)),
    twister=(np.uint32, (624,)),
)
RULES = _record(
    "game seats max_days begins_by_day rounds notes mafia_chat self_save majority reveal"
    " tokens verbs roles findings informer drawn_learners learning_word learning_seats",
    cast=_BY_SEAT,
    dealt=_BY_WORD,
    token=_BY_WORD,
    meaning=(np.int64, (64,)),
    guilty=_BY_WORD,
    event_word=_BY_WORD,
)
_AXES = "role side status cause finding stance ballot ability notice topic"
_SLICES = (
    "seat own_role own_side is_day day status cause left_on role side finding claim report reported_as"
    " private_claim private_report stance ballot spoke earlier_stance earlier_ballot private_stance"
    " move_by move_at notice notice_by notice_at pointed topic drafted acts_drafted first_token last_token"
    " token_before stance_order ballot_order speaker_order claim_order last_report_guilty round turns"
)
LAYOUT = _record(
    f"size seats max_days roles sides statuses causes findings faded_end order_end {_SLICES}",
    **{f"{axis}_place": _BY_WORD for axis in _AXES.split()},
    mark_held=_BY_WORD,
    mark_value=_BY_WORD,
)


def rules_record(rules: Rules, seating: Seating | None = None) -> Record:
    """An array of one `RULES`."""
    records: Any = np.zeros(1, RULES)
    record, words = records[0], Vocabulary.of(rules)
    record["game"] = ("finnish", "plain", "mini").index(rules.id)
    record["seats"], record["max_days"], record["tokens"] = len(rules.seats), rules.max_days, words.size
    record["begins_by_day"] = rules.first[0] == "day"
    record["rounds"], record["notes"] = option(rules, "rounds", 2), "note" in rules.ability
    record["mafia_chat"] = option(rules, "mafia_chat", False)
    record["self_save"] = option(rules, "angel_self_save", False)
    record["majority"], record["reveal"] = (
        option(rules, "vote", "") == "majority",
        option(rules, "reveal", False),
    )
    record["cast"][: len(rules.cast)] = [WORDS.index(role) for role in sorted(rules.cast)]
    record["dealt"] = [rules.cast.count(word) for word in WORDS]
    record["informer"] = next((role for role in (SHERIFF, DETECTIVE) if WORDS[role] in rules.cast), NOTHING)
    record["token"] = [words.verb.get(word, words.arg.get(word, -1)) for word in WORDS]
    record["meaning"][words.stop : words.size] = [WORDS.index(str(word)) for word in words.args[words.stop :]]
    record["verbs"] = sum(1 << words.verb[WORDS[verb]] for verb in range(CLAIM, INTEND + 1))
    record["roles"], record["findings"] = (
        sum(1 << words.arg[word] for word in said) for said in rules.sayable
    )
    record["guilty"] = [guilt(rules).get(word, 0) > 0.5 for word in WORDS]
    record["event_word"] = [history.EventTable.of(rules).word.get(word, 0) for word in WORDS]
    if seating:
        record["drawn_learners"], record["learning_word"] = (
            seating.drawn,
            WORDS.index(seating.side or seating.role),
        )
        record["learning_seats"] = sum(1 << seat for seat in seating.seats)
    return records


def layout_record(rules: Rules) -> Record:
    """An array of one `LAYOUT`: where each slice of `-v1` begins, and each word's place along each axis."""
    records: Any = np.zeros(1, LAYOUT)
    record, layout = records[0], Layout.of(rules, 1)
    record["size"], record["seats"], record["max_days"] = layout.size, layout.seats, rules.max_days
    record["faded_end"], record["order_end"] = layout.fading.stop, layout.todays_order.stop
    for name in _SLICES.split():
        record[name] = layout.at[name]
    for axis in _AXES.split():
        record[f"{axis}_place"] = [layout.index[axis].get(word, -1) for word in WORDS]
    for axis in ("role", "side", "status", "cause", "finding"):
        record[f"{axis}es" if axis == "status" else f"{axis}s"] = len(layout.index[axis])
    for mark, cells in layout.marks.items():
        record["mark_held"][WORDS.index(mark)], record["mark_value"][WORDS.index(mark)] = (
            cells.held,
            cells.value,
        )
    return records
