"""A policy's file: plain arrays with a header, so that loading one runs no code."""

from __future__ import annotations

import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, ValidationError

from ...rules import MafiazooError
from ...rules.text.files import replacing

SHIPPED_VERSIONS = {version: Path(__file__).with_name(f"finnish-{version}.npz") for version in (1, 2)}
"""Each is the seat `policy:default@VERSION`. An old one is kept so that its runs can go on."""
SHIPPED = SHIPPED_VERSIONS[max(SHIPPED_VERSIONS)]
_MAX_BYTES = 2**30
_DAMAGE = (ValueError, KeyError, EOFError, MemoryError, RuntimeError, zipfile.BadZipFile, zlib.error)


class PolicyError(MafiazooError):
    """A policy's file cannot be read, or does not fit the game."""


class Header(BaseModel, frozen=True):
    """What a policy was made for. It is stored as JSON in the array `header`."""

    format: Literal[1] = 1
    ruleset: str
    ruleset_version: int
    feature_version: int
    options: dict[str, Any]
    meaning: dict[str, list[str]]
    width: int = Field(ge=1)
    channels: int = Field(ge=1)
    layers: int = Field(ge=1, le=64)
    training: dict[str, Any] = {}
    """The command that made it, and what that took."""


def shipped_version(path: str | Path) -> int | None:
    """The version of the shipped policy that `default` or `default@VERSION` stands for."""
    names: dict[str | Path, int] = {f"default@{version}": version for version in SHIPPED_VERSIONS}
    return max(SHIPPED_VERSIONS) if path == "default" else names.get(path)


def write(path: Path, header: Header, weights: Mapping[str, NDArray[Any]]) -> None:
    with replacing(path) as draft, draft.open("wb") as file:
        arrays: dict[str, Any] = {"header": np.array(header.model_dump_json()), **weights}
        np.savez_compressed(file, **arrays)


def read(file: Path, name: str) -> tuple[Header, dict[str, NDArray[Any]]]:
    """The header and the weights. Errors call the file `name`."""
    try:
        with zipfile.ZipFile(file) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > _MAX_BYTES:
                raise ValueError("it unpacks to more than a gigabyte")
        with np.load(file, allow_pickle=False) as stored:
            arrays = {key: np.asarray(stored[key]) for key in stored.files}
        if "header" not in arrays:
            raise ValueError("it has no header")
        fields = json.loads(str(arrays.pop("header")))
        match fields:
            case {"format": int(found)} if found > 1:
                raise PolicyError(f"{name} has format {found}, newer than this version's 1; upgrade mafiazoo")
            case _:
                header = Header.model_validate(fields)
        if not all(array.dtype.kind == "f" and np.isfinite(array).all() for array in arrays.values()):
            raise ValueError("its weights are not all finite numbers")
    except PolicyError:
        raise
    except ValidationError as error:
        problem = error.errors()[0]
        place = ".".join(map(str, problem["loc"]))
        raise PolicyError(
            f"{name} has a header that this version cannot read: {place}: {problem['msg']}"
        ) from None
    except _DAMAGE as error:
        raise PolicyError(f"{name} is not a policy from `mafiazoo train`: {error}") from None
    return header, arrays
