"""The options that every ruleset has, and their validation."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Self, TypeVar, get_origin
from unicodedata import category, decimal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from .errors import SetupError, unknown

if TYPE_CHECKING:
    from .knowledge import Knowledge
    from .table import Table

MAX_SEATS = 60


def as_typed(value: Any) -> Any:
    """Text without the unseen marks that come with pasting, and with the digits of any script as 0 to 9."""
    if not isinstance(value, str) or value.isascii():
        return value
    return "".join(str(decimal(letter, letter)) for letter in value if category(letter) != "Cf")


def as_id(value: Any) -> Any:
    """An id as people type it: `Night Watch` is `night_watch`. An import path keeps its case."""
    if not isinstance(value, str) or ":" in value:
        return value
    return "+".join(
        "_".join(part.replace("-", " ").casefold().split()) for part in as_typed(value).split("+")
    )


def as_list(value: Any) -> Any:
    """A list as it comes from the command line, with commas."""
    return [item.strip() for item in value.split(",") if item.strip()] if isinstance(value, str) else value


Id = Annotated[str, BeforeValidator(as_id)]
Ids = Annotated[tuple[Id, ...], BeforeValidator(as_list)]


class Options(BaseModel):
    """Every seat can read a ruleset's options, but for what `Rules.censored` replaces."""

    model_config = ConfigDict(frozen=True, extra="forbid", str_strip_whitespace=True)

    players: int = Field(default=7, description="The size of the table.")
    cast: Ids | None = Field(
        default=None,
        min_length=1,
        max_length=MAX_SEATS,
        description="The roles to deal, in place of the usual.",
    )
    max_days: int | None = Field(
        default=None, ge=1, le=1000, description="The last day; by default twice the number of players."
    )

    @model_validator(mode="after")
    def _cast_fits_table(self) -> Self:
        if self.cast and "players" in self.model_fields_set and self.players != len(self.cast):
            raise ValueError(f"players is {self.players}, but the cast has {len(self.cast)} roles")
        return self

    @classmethod
    def of(cls, holder: "Table | Knowledge") -> Self:
        """The options of a table, or as a seat knows them, typed as this class."""
        options: Any = holder.rules.options
        return options

    def __hash__(self) -> int:
        return hash(repr(vars(self)))  # a value may be a list, which has no hash of its own

    def given(self) -> dict[str, Any]:
        """The options that were set, as JSON values."""
        return self.model_dump(mode="json", exclude_unset=True)


AnyOptions = TypeVar("AnyOptions", bound=Options)


def read_options(model: type[AnyOptions], given: Mapping[str, Any]) -> AnyOptions:
    """Options from values as people type them. Raises a `SetupError` that names a wrong one."""
    values = {as_id(key): _tidy(value) for key, value in given.items()}
    for key in values:
        if key not in model.model_fields:
            raise SetupError(unknown("option", key, model.model_fields))
        if get_origin(model.model_fields[key].annotation) in (list, set):
            values[key] = as_list(values[key])
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problem = error.errors()[0]
        reason = problem["msg"].removeprefix("Value error, ").replace("Input should", "it should")
        if not problem["loc"]:
            raise SetupError(reason) from None
        key = str(problem["loc"][0])
        raise SetupError(f"option {key} cannot be {str(values.get(key))[:60]!r}: {reason}") from None


def _tidy(value: Any) -> Any:
    return as_typed(value).strip().casefold() if isinstance(value, str) and ":" not in value else value
