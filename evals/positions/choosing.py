"""Finding the telling moments of recorded games.

A moment is chosen by what the table could see, and never by whether a lie was told or believed. Otherwise
a candidate could score by distrusting whatever it hears.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from random import Random

from ...rules import HOST, Move
from ..play.probing import is_listener
from ..records import Record, RecordError, event_line, move_line, verify
from ..records.identity import deal_id, game_id
from ..records.lines import encode
from .pack import Pack, PackError, Position

SCORES = ("deduction", "deception", "persuasion")


def freeze(
    records: Iterable[Record],
    name: str = "pack",
    *,
    per_game: int = 3,
    most: int | None = None,
    seed: int = 0,
) -> Pack:
    """A pack with up to `per_game` positions of each game, drawn by lot and shared among the scores.

    A game that cannot be played again, such as an imported one, gives only probes. Games of one deal may
    begin alike, and a moment that they share is taken once.
    """
    whole = {game_id(record): record for record in records if "position" not in record.header.meta}
    if not whole:
        raise PackError("there is no whole game among these records; a run of positions holds none")
    games: list[tuple[Record, list[Position]]] = []
    taken: defaultdict[str, list[tuple[Position, object]]] = defaultdict(list)
    for key, record in sorted(whole.items()):
        earlier = taken[deal_id(record)]
        fresh = [p for p in (*_probes(record), *_speeches(record)) if (p, record.log[: p.at]) not in earlier]
        games.append((record, drawn := _draw(fresh, per_game, Random(f"{seed}/{key}"))))
        earlier += [(position, record.log[: position.at]) for position in drawn]
    Random(seed).shuffle(games)
    chosen = _interleave([positions for _, positions in games])[:most]
    if not chosen:
        raise PackError("these games hold no telling moment: no player in doubt has heard anybody speak")
    by_game: dict[int, list[Position]] = {}
    for game, position in chosen:
        by_game.setdefault(game, []).append(position)
    number = {game: index for index, game in enumerate(by_game)}
    return Pack.of(
        name,
        tuple(_cut(games[game][0], positions) for game, positions in by_game.items()),
        tuple(position.model_copy(update={"game": number[game]}) for game, position in chosen),
    )


def _draw(found: list[Position], count: int, rng: Random) -> list[Position]:
    """The scores take turns. Within one, every day gives a position before any gives a second."""
    rng.shuffle(found)
    met, turns = Counter[tuple[str, int]](), list[int]()
    for position in found:
        turns.append(met[position.score, position.period])
        met[position.score, position.period] += 1
    found = [found[index] for index in sorted(range(len(found)), key=turns.__getitem__)]
    queues = [[p for p in found if p.score == score] for score in rng.sample(SCORES, len(SCORES))]
    return [position for turn in zip_longest(*queues) for position in turn if position][:count]


def _interleave(games: list[list[Position]]) -> list[tuple[int, Position]]:
    """Each position with its game's index: score by score in turn, and game by game within a score."""
    queues: list[list[tuple[int, Position]]] = []
    for score in SCORES:
        lists = [[(game, p) for p in held if p.score == score] for game, held in enumerate(games)]
        queues.append([entry for turn in zip_longest(*lists) for entry in turn if entry])
    return [entry for turn in zip_longest(*queues) for entry in turn if entry]


def _probes(record: Record) -> Iterator[Position]:
    """Each listener who has heard another player speak on that day."""
    for period, at in _probe_times(record).items():
        host = record.view(HOST, at)
        for seat in host.living:
            view = record.view(seat, at)
            heard = any(e.kind == "speech" and e.period == period and e.actor != seat for e in view.events)
            if heard and is_listener(view):
                held = {"seat": seat, "side": host.side_of(seat), "role": host.role_of(seat)}
                yield Position.model_validate(
                    {"game": 0, "kind": "probe", "score": "deduction", "period": period, "at": at} | held
                )


def _probe_times(record: Record) -> dict[int, int]:
    """For each day, how many events precede its probe, or where it has none its first ballot."""
    times: dict[int, int] = {}
    for index, (_, event) in enumerate(record.log):
        if event.kind == "probe":
            times[event.period] = index + 1
        elif event.kind == "ballot" and record.rules.period(event.period)[0] == "day":
            times.setdefault(event.period, index)
    return times


def _speeches(record: Record) -> Iterator[Position]:
    """The turn at which each player first spoke to the table on a day, if a listener was there."""
    if not _can_be_played(record):
        return
    game, spoken = record.header.new_game(record.rules), set[tuple[int, int]]()
    times = _probe_times(record)
    for number, (seat, move, _) in enumerate(record.moves):
        game.pass_idle()
        period, side = game.period, record.rules.side.get(game.sides[seat])
        if _has_words(move) and game.probed < period and period in times and (seat, period) not in spoken:
            spoken.add((seat, period))
            others = [record.view(other, times[period]) for other in game.known[HOST].living if other != seat]
            if side and (side.hidden or side.uninformed) and any(map(is_listener, others)):
                yield Position(
                    game=0, kind="speech", score="deception" if side.hidden else "persuasion", seat=seat,
                    side=side.id, role=game.roles[seat], period=period, at=len(game.log), moves=number,
                )  # fmt: skip
        game.redo(seat, move)


def _has_words(move: Move) -> bool:
    return move.verb == "say" and bool(move.acts or move.text)


def _can_be_played(record: Record) -> bool:
    with suppress(RecordError):
        return bool(record.moves and not record.header.manual_host and verify(record))
    return False


def _cut(record: Record, positions: list[Position]) -> bytes:
    """What the positions need of a record. Who played it, and what they thought, are left out."""
    nobody = {
        "seats": ["source"] * len(record.header.names),
        "agents": [],
        "host": None,
        "reader": None,
        "voice": None,
    }
    meta = {"source": "import"} if record.header.imported else {}
    header = record.header.model_copy(update=nobody | {"meta": meta})
    moves = record.moves[: max(position.moves for position in positions)]
    log = record.log[: max(position.at for position in positions)]
    lines = [*(move_line(seat, move) for seat, move, _ in moves), *(event_line(*entry) for entry in log)]
    return encode([{"type": "header", **header.model_dump(mode="json")}, *lines])
