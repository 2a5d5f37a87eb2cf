"""Which seats an export is about."""

from typing import Literal, get_args

from ...rules import HOST, SetupError
from ...rules.core.errors import unknown
from ...rules.core.options import as_id
from ..records import Record

Result = Literal["won", "lost", "drawn"]
_RESULTS: dict[str, Result] = {
    **{result: result for result in get_args(Result)},
    "win": "won", "loss": "lost", "lose": "lost", "draw": "drawn",
}  # fmt: skip


class Selection:
    """The seats that have this agent, side and result. What is None does not narrow them."""

    def __init__(self, agent: str | None = None, side: str | None = None, result: str | None = None) -> None:
        if result is not None and as_id(result) not in _RESULTS:
            raise SetupError(unknown("result", result, get_args(Result)))
        given = {"agent": agent, "side": side and as_id(side), "result": result and _RESULTS[as_id(result)]}
        self.wanted = {what: name.strip() for what, name in given.items() if name is not None}
        self._met: dict[str, set[str]] = {"agent": set(), "side": set(), "result": set()}

    def seats(self, record: Record) -> set[int]:
        """The chosen seats of a game, among which may be the host's."""
        everyone = [*record.rules.seats, HOST]
        if not self.wanted:
            return set(everyone)
        host, chosen = record.view(HOST), set[int]()
        for seat in everyone[: None if record.header.host else -1]:
            facts = {
                "agent": agent_of(record, seat),
                "side": host.side_of(seat),
                "result": _result(record, seat),
            }
            for what, met in self._met.items():
                met.add(facts[what])
            if all(facts[what].casefold() == name.casefold() for what, name in self.wanted.items()):
                chosen.add(seat)
        return chosen

    def check(self) -> None:
        """Raise for an agent or a side that none of the games had, or a result where none has any."""
        if "result" in self.wanted and not any(self._met["result"]):
            raise SetupError("a position has no result; pick among its replies by their scores in seats.csv")
        for what in ("agent", "side"):
            met = self._met[what]
            if what in self.wanted and self.wanted[what].casefold() not in map(str.casefold, met):
                raise SetupError(unknown(what, self.wanted[what], sorted(met - {""})))


def agent_of(record: Record, seat: int) -> str:
    header = record.header
    return header.host or "host" if seat == HOST else header.seats[seat]


def reward_of(record: Record, seat: int) -> float:
    """1 for a win and -1 for a loss. A draw, a position and the host get 0."""
    return record.outcome.reward(seat) if record.outcome and seat != HOST else 0.0


def _result(record: Record, seat: int) -> str:
    if seat == HOST or not record.outcome:
        return ""
    reward = reward_of(record, seat)
    return "won" if reward > 0 else "lost" if reward < 0 else "drawn"
