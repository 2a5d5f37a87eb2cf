"""What the table's manager registers: the cast, the cards, and the scenario's numbers (GF-1)."""

from typing import Annotated, Any, Literal, get_args

from pydantic import BeforeValidator, Field

from ..core.options import as_id, as_list
from ..mechanics.floor import TalkOptions

Card = Literal["face_off", "identity_reveal", "silence", "beautiful_mind", "handcuffs"]
CARDS: tuple[Card, ...] = get_args(Card)
_NAMED = ("godfather", "matador", "saul", "watson", "leon", "kane", "constantine", "sherlock")


def _read_cards(given: Any) -> Any:
    return () if given in (None, "none") else as_list(given)


def _number(default: int, description: str, least: int = 0) -> Any:
    return Field(default=default, ge=least, le=20, description=description)


class GodfatherOptions(TalkOptions):
    """The options of `godfather`."""

    players: int = Field(default=11, ge=9, le=18, description="The size of the table.")
    cards: Annotated[tuple[Annotated[Card, BeforeValidator(as_id)], ...], BeforeValidator(_read_cards)] = (
        Field(default=CARDS, description="The last-move cards, or none.")
    )
    rounds: int = _number(1, "Rounds of speeches each day.")
    mafia_chat: bool = Field(
        default=False, description="The Mafia may talk on every night, not only night 0."
    )
    guesses: int = _number(2, "Sherlock's guesses.")
    immune_nights: int = _number(2, "The last night on which shots do not harm Sherlock.")
    godfather_vests: int = _number(1, "Shots of Leon's that the Godfather survives.")
    purchases: int = _number(1, "Saul's purchases.")
    self_saves: int = _number(1, "How often Watson may save himself.")
    leon_shots: int = _number(2, "Leon's shots.")
    leon_vests: int = _number(1, "Shots that Leon survives.")
    exposures: int = _number(1, "Kane's exposures.")
    revivals: int = _number(1, "Constantine's revivals.")
    threshold: int | None = Field(
        default=None,
        ge=1,
        description="Votes that lead to a defence; by default half the living, rounded down.",
    )
    inquiries: int = _number(2, "Status inquiries in a game.")
    inquiry_names_source: bool = Field(
        default=True, description="An inquiry says whether a slaughter was Sherlock's or the Godfather's."
    )
    handshake_rounds: int = _number(3, "Rounds of the handshake before an ordinary vote.", least=1)

    @property
    def roles(self) -> tuple[str, ...]:
        if self.cast:
            return self.cast
        mafiosi = ("mafioso",) * max(0, (self.players - 10) // 3)
        return (*_NAMED, *mafiosi, *("citizen",) * self.players)[: self.players]


def times(count: int) -> str:
    return {0: "never", 1: "once", 2: "twice"}.get(count, f"{count} times")
