"""A script as data."""

import json
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, BaseModel, Field

from ...rules import Rules, SetupError
from ...rules.core.errors import unknown

Blind = Literal["partner", "first", "last", "next", "random", "dead", "named"]
Reading = Literal["claimant", "accuser", "popular", "unclaimed", "reported"]
Whom = Blind | Reading
"""A rule that names a player. The blind ones need nothing that a foe has said."""
Bot = Literal["bayes", "reference"]
BLIND: tuple[Blind, ...] = get_args(Blind)
READING: tuple[Reading, ...] = get_args(Reading)
BEST = Path(__file__).with_name("best.json")
_FORMS = {"claim": "ROLE", "report": "WHOM FINDING", "accuse": "WHOM", "defend": "WHOM", "intend": "WHOM"}


def acts_of(speech: str) -> list[list[str]]:
    """The words of each act in a speech such as `claim sheriff; report partner angel`."""
    return [act.split() for act in speech.casefold().split(";") if act.strip()]


def _check_speech(speech: str) -> str:
    for verb, *words in acts_of(speech):
        if verb not in _FORMS:
            raise ValueError(unknown("act", verb, _FORMS))
        if (verb, words) == ("report", ["result"]):
            continue
        if len(words) != len(_FORMS[verb].split()):
            raise ValueError(f"write `{verb} {_FORMS[verb]}`")
        if verb != "claim" and words[0] not in (*BLIND, *READING):
            raise ValueError(unknown("player", words[0], (*BLIND, *READING)))
    return speech


class Part(BaseModel, frozen=True, extra="forbid"):
    """What one member of a side does."""

    says: tuple[Annotated[str, AfterValidator(_check_speech)], ...] = ()
    """Its speeches of each day, in order; the last is repeated."""
    from_day: int = Field(default=1, ge=1)
    when_accused: bool = False
    """It speaks only once two players mean to vote against it, or it stands accused."""
    notes: bool = False
    """It says them in private words too, where the rules have any."""
    votes: Whom | Bot = "named"
    moves: Whom | Bot = "bayes"
    """How it makes all other moves, such as the kill."""

    def __str__(self) -> str:
        says = ", then ".join(f"`{speech}`" for speech in self.says) or "nothing"
        start = f" from day {self.from_day}" * (self.from_day > 1) + " when accused" * self.when_accused
        start += ", in notes too" * self.notes
        return f"says {says}{start}; votes: {self.votes}; other moves: {self.moves}"


class Script(BaseModel, frozen=True, extra="forbid"):
    """The parts of one side. Members who know each other take them in seat order; the last fills the rest."""

    kind: Literal["script"] = "script"
    format: Literal[1] = 1
    side: str
    parts: tuple[Part, ...] = Field(min_length=1)
    family: str = ""

    @property
    def blind(self) -> bool:
        """Whether its words depend on nothing that a foe says."""
        words = {
            word for part in self.parts for speech in part.says for act in acts_of(speech) for word in act
        }
        return not words.intersection(READING)

    def check(self, rules: Rules) -> None:
        """Raise a `SetupError` if it names a side, role or finding that these rules do not have."""
        named = [("side", self.side, [*rules.side])]
        for verb, *words in (act for part in self.parts for speech in part.says for act in acts_of(speech)):
            if verb == "claim":
                named.append(("role", words[0], [*rules.role, "own"]))
            elif len(words) == 2:
                named.append(("finding", words[1], [*rules.finding]))
        for what, word, known in named:
            if word not in known:
                raise SetupError(f"the script does not fit {rules.id}: {unknown(what, word, known)}")

    def __str__(self) -> str:
        if len(self.parts) == 1:
            return f"Each {self.parts[0]}."
        return " ".join(f"{chr(ord('A') + place)} {part}." for place, part in enumerate(self.parts))


@cache
def best_script(ruleset: str) -> Script | None:
    """The best script that is known for a ruleset's hidden side against `reference`."""
    found = json.loads(BEST.read_text(encoding="utf-8")).get(ruleset)
    return Script.model_validate(found) if found else None
