"""Writing a file whole, or not at all."""

import os
import shutil
from collections.abc import Generator
from contextlib import contextmanager, suppress
from pathlib import Path
from secrets import token_hex

from ..core.errors import MafiazooError


class WriteError(MafiazooError):
    """A file could not be written. The message names it, and what it held before is still there."""


@contextmanager
def replacing(path: Path) -> Generator[Path]:
    """A path to write to, with the same suffix. It takes the place of `path` if the block ends well."""
    draft = None
    try:
        # A pipe or a device cannot be replaced, and a link should stay a link.
        if path.exists() and not path.is_file():
            yield path
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{token_hex(6)}.part{target.suffix}")
        yield draft
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror or error}") from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()


def write_file(path: Path, content: str | bytes) -> None:
    """Replace a file, or leave it as it was and raise a `WriteError`. Text is written as UTF-8."""
    with replacing(path) as draft:
        draft.write_bytes(content.encode(errors="replace") if isinstance(content, str) else content)
