"""The settings that shape a seat's prompts, and the templates that word them."""

from functools import lru_cache
from hashlib import blake2b
from pathlib import Path
from typing import Any, Self

from jinja2 import StrictUndefined, Template, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from pydantic import BaseModel, ConfigDict, Field, field_validator

from ..rules import SetupError
from ..rules.core.errors import unknown
from ..rules.core.moves import MAX_TEXT
from ..rules.text.narration import quote
from .wording import EARLIER, TODAY, Wording

PROMPT_VERSION = 2
"""Raised when a release puts the same game in other words. The last version's templates go to `vN/`,
and its narration to `wording.py`."""

_JINJA = ImmutableSandboxedEnvironment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
_JINJA.filters["quote"] = quote


def _read_folder(folder: Path) -> dict[str, str]:
    return {path.stem: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.jinja"))}


_FOLDER = Path(__file__).with_name("templates")
_BUILT_IN = _read_folder(_FOLDER)
# A template that an old version lacks belongs to a track that it lacked, so today's stands in.
_VERSIONS = {old: _BUILT_IN | _read_folder(_FOLDER / f"v{old}") for old in range(1, PROMPT_VERSION)}


@lru_cache(maxsize=256)
def _compile(source: str) -> Template:
    return _JINJA.from_string(source)


class Style(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    persona: str = ""
    language: str = ""
    """The language of play. Rules and moves stay in English."""
    templates: dict[str, str] = {}
    """Replacements by name. A folder of `NAME.jinja` is read at once, so that settings can travel."""
    context: int = Field(default=24_000, ge=500)
    """The prompt's budget in estimated tokens."""
    max_chars: int = Field(default=1000, ge=10, le=MAX_TEXT)
    """The length allowed for each of the reasoning, the notebook and a speech."""
    free_text: bool = True
    """Whether the table hears a speech's text, or only its acts."""
    prompts: int = Field(default=PROMPT_VERSION, ge=1, le=PROMPT_VERSION)
    """The version of the built-in wording. A resumed game keeps the one with which it began."""
    words_only: bool = False
    """The seat is shown no typed acts, and asked for none. The track `prose` sets it."""

    @field_validator("templates", mode="before")
    @classmethod
    def _from_folder(cls, given: Any) -> Any:
        if not isinstance(given, (str, Path)):
            return given
        try:
            found = _read_folder(Path(given).expanduser())
        except (OSError, UnicodeError) as error:
            raise ValueError(f"cannot read the templates in {given}: {error}") from None
        if not found:
            raise ValueError(f"{given} is not a folder with .jinja files")
        return found

    @field_validator("templates")
    @classmethod
    def _compiles(cls, templates: dict[str, str]) -> dict[str, str]:
        for name, source in templates.items():
            if name not in _BUILT_IN:
                raise ValueError(unknown("template", name, _BUILT_IN))
            try:
                _compile(source)
            except TemplateSyntaxError as error:
                raise ValueError(f"the template {name}, line {error.lineno}: {error.message}") from None
        return templates

    @property
    def prompt_version(self) -> str:
        """The version of the wording, with a hash of any replaced templates."""
        if not self.templates:
            return str(self.prompts)
        digest = blake2b(ascii(sorted(self.templates.items())).encode(), digest_size=4)
        return f"{self.prompts}+{digest.hexdigest()}"

    @property
    def wording(self) -> Wording:
        """This version's words for the rules and the events."""
        return EARLIER.get(self.prompts, TODAY)

    def as_of(self, prompt_version: int | str) -> Self:
        """These settings in the wording of a recorded version, unless they name one or it is unknown."""
        number = str(prompt_version).partition("+")[0]
        if "prompts" in self.model_fields_set or number not in map(str, _VERSIONS):
            return self
        return self.model_copy(update={"prompts": int(number)})

    def render(self, template: str, **values: Any) -> str:
        shown = {"persona": self.persona, "language": self.language, "max_chars": self.max_chars}
        compiled = _compile(self.templates.get(template, _VERSIONS.get(self.prompts, _BUILT_IN)[template]))
        try:
            return compiled.render(
                shown, free_text=self.free_text, words_only=self.words_only, **values
            ).strip()
        except Exception as error:  # a user's template can raise anything
            raise SetupError(f"the template {template} cannot be filled: {error}") from None
