"""YAML, JSON and TOML files as people save them, with a file and line for every mistake."""

import codecs
import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar, get_args

import yaml
from pydantic import BaseModel, ValidationError

from ..core.errors import MafiazooError, unknown
from ..core.options import as_id
from .notation import fold

MAX_BYTES = 1_000_000
MAX_DEPTH = 20
MAX_VALUES = 50_000

Model = TypeVar("Model", bound=BaseModel)
Place = tuple[str | int, ...]
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"), (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"), (codecs.BOM_UTF16_BE, "utf-16"),
)  # fmt: skip


class DocumentError(MafiazooError):
    """A config or script that cannot be used."""


@dataclass
class Document:
    """A file's data. YAML scalars stay text, so that a player called `No` or `007` keeps that name."""

    name: str
    data: Any = None
    lines: dict[Place, int] = field(default_factory=dict[Place, int])

    def error(self, place: Sequence[str | int], message: str) -> DocumentError:
        """An error at a path of keys and indexes, or at the nearest enclosing one."""
        path = _folded(place)
        while path and path not in self.lines:
            path = path[:-1]
        return self.error_at(self.lines.get(path), message)

    def error_at(self, line: int | None, message: str) -> DocumentError:
        """An error at a line, or in the whole file for None."""
        return DocumentError(f"{self.name}{f', line {line}' if line else ''}: {message}")

    def read(self, model: type[Model], place: Place = ()) -> Model:
        """The mapping at `place` as a model. The model's keys may be written in any letter case."""
        data = self.data
        for key in place:
            data = data[key]
        if not isinstance(data, dict):
            raise self.error(place, f"expected a mapping with the keys {', '.join(model.model_fields)}")
        try:
            return model.model_validate(self._tidy(model, data, place))
        except ValidationError as error:
            problem = error.errors()[0]
            where = ".".join(map(str, (*place, *problem["loc"])))
            reason = problem["msg"].removeprefix("Value error, ")
            message = f"{where} is missing" if problem["type"] == "missing" else f"{where}: {reason}"
            raise self.error((*place, *problem["loc"]), message.removeprefix(": ")) from None

    def _tidy(self, model: type[BaseModel], data: Any, place: Place) -> dict[str, Any]:
        values: dict[str, Any] = {}
        for key, value in data.items():
            name = as_id(key)
            if name not in model.model_fields:
                raise self.error((*place, key), unknown("key", key, model.model_fields))
            if name in values:
                raise self.error((*place, key), f"the key {key!r} is given twice")
            kind = model.model_fields[name].annotation
            inner = [k for k in (kind, *get_args(kind)) if isinstance(k, type) and issubclass(k, BaseModel)]
            inner = [k for k in inner if k.model_config.get("extra") != "allow"]
            if isinstance(value, dict) and inner and dict not in (getattr(kind, "__origin__", None),):
                value = self._tidy(inner[0], value, (*place, key))
            if value is not None:
                values[name] = value
        return values


def _folded(place: Sequence[str | int]) -> Place:
    return tuple(as_id(fold(key)) if isinstance(key, str) else key for key in place)


def load_document(path: str | Path) -> Document:
    """Read a file in any of the usual encodings. Raises a `DocumentError` if it cannot be used."""
    path = Path(path)
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise DocumentError(f"cannot read {path}: {error.strerror}") from None
    if len(raw) > MAX_BYTES:
        raise DocumentError(f"{path} is larger than the limit of {MAX_BYTES:,} bytes")
    return parse_document(decode_text(raw, str(path)), str(path))


def decode_text(raw: bytes, name: str) -> str:
    """The text of a file in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    encoding = next((encoding for mark, encoding in _MARKS if raw.startswith(mark)), "utf-8-sig")
    if encoding == "utf-8-sig" and b"\0" in raw[:200]:
        encoding = "utf-16-le" if raw[1:200:2].count(0) > raw[:200:2].count(0) else "utf-16-be"
    try:
        return raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw[: error.start].count(b"\n") + 1
        raise DocumentError(
            f"{name}, line {line}: the text is not UTF-8 or UTF-16; save it as UTF-8"
        ) from None


def parse_document(text: str, name: str = "<text>") -> Document:
    """TOML if the name ends in `.toml`, and otherwise YAML or JSON."""
    document = Document(name)
    text = re.sub(r"\r\n?", "\n", text).lstrip("\ufeff").rstrip("\x1a")
    text = re.sub(r"(?m)^[ \xa0]+", lambda indent: " " * len(indent[0]), text)
    if name.casefold().endswith(".toml"):
        _read_toml(document, text)
    else:
        _YamlReader(document).read(text)
    if document.data is None:
        raise document.error((), "the file is empty")
    return document


def _read_toml(document: Document, text: str) -> None:
    try:
        document.data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise document.error((), str(error)) from None
    except RecursionError:
        raise document.error((), f"values are nested more than {MAX_DEPTH} deep") from None
    section: Place = ()
    for number, line in enumerate(text.split("\n"), 1):
        if found := re.match(r"\s*(\[+)?\s*([^=\[\]#]+?)\s*[=\]]", line):
            keys = _folded([key.strip("\"' ") for key in found[2].split(".")])
            section = keys if found[1] else section
            document.lines.setdefault(keys if found[1] else section + keys, number)


class _YamlReader:
    """Builds data straight from the parser's events, so that limits apply before anything is expanded."""

    def __init__(self, document: Document) -> None:
        self.document = document
        self.anchors: dict[str, tuple[Any, int]] = {}
        self.values = 0
        self.events: Iterator[Any] = iter(())

    def read(self, text: str) -> None:
        # JSON is YAML but for its tabs and for escaped pairs of surrogates.
        if text.lstrip().startswith("{"):
            text = text.replace("\t", " ")
            text = re.sub(r"(?i)\\ud[89ab]..\\ud[c-f]..", _join_pair, text)
        text = re.sub(r"(?m)(?<=:)[\t\xa0]+|(?<![ \t])[ \t]+$", " ", text)
        try:
            self.events = yaml.parse(text, yaml.SafeLoader)
            for event in self.events:
                if isinstance(event, yaml.NodeEvent):
                    if self.document.data is not None:
                        raise self._error(event, "the file holds more than one document")
                    self.document.data = self._value(event, ())
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else None
            hint = "; indent with spaces, not tabs" if "'\\t'" in str(error.problem) else ""
            raise self.document.error_at(line, f"{error.problem}{hint}") from None
        except (yaml.YAMLError, OverflowError, UnicodeError) as error:
            raise self.document.error((), str(error).split("\n")[0]) from None

    def _error(self, event: Any, message: str) -> DocumentError:
        return self.document.error_at(event.start_mark.line + 1, message)

    def _value(self, event: Any, place: Place) -> Any:
        before = self.values
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self.anchors:
                raise self._error(event, f"no value is called *{event.anchor}")
            value, size = self.anchors[event.anchor]
            self._count(event, size)
            return value
        self._count(event, 1)
        if len(place) > MAX_DEPTH:
            raise self._error(event, f"values are nested more than {MAX_DEPTH} deep")
        if isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value.strip()
        elif isinstance(event, yaml.SequenceStartEvent):
            value = self._sequence(place)
        else:
            value = self._mapping(place)
        if event.anchor:
            self.anchors[event.anchor] = value, self.values - before
        return value

    def _count(self, event: Any, values: int) -> None:
        self.values += values
        if self.values > MAX_VALUES:
            raise self._error(event, f"the file holds more than {MAX_VALUES:,} values")

    def _sequence(self, place: Place) -> list[Any]:
        items: list[Any] = []
        while not isinstance(event := next(self.events), yaml.SequenceEndEvent):
            self.document.lines[_folded((*place, len(items)))] = event.start_mark.line + 1
            items.append(self._value(event, (*place, len(items))))
        return items

    def _mapping(self, place: Place) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        seen: set[str] = set()
        while not isinstance(event := next(self.events), yaml.MappingEndEvent):
            if not isinstance(event, yaml.ScalarEvent):
                raise self._error(event, "a key must be plain text")
            key = event.value.strip()
            start: Any = event.start_mark
            if fold(key) in seen:
                raise self._error(event, f"the key {key!r} is given twice")
            seen.add(fold(key))
            self.document.lines[_folded((*place, key))] = start.line + 1
            value = self._value(next(self.events), (*place, key))
            if key == "<<" and isinstance(value, Mapping):
                merged |= value
            else:
                mapping[key] = value
        return merged | mapping


def _join_pair(escape: re.Match[str]) -> str:
    try:
        return json.loads(f'"{escape[0]}"')
    except ValueError:
        return escape[0]
