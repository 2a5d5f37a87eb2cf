"""A digest of a Python agent's code, by which a report can say that it changed within a run."""

import sys
from hashlib import sha256
from pathlib import Path
from types import ModuleType

from ...rules.core import plugins

_PACKAGE = __name__.partition(".")[0]


def code_digest(spec: str) -> str:
    """Of the modules of a seat's classes, and those beside them that they use. Empty for a built-in seat."""
    form, _, path = (part.strip() for part in spec.partition(":"))
    kind = (
        plugins.load(path)
        if form.casefold() == "python"
        else None
        if path
        else plugins.find("agent", form, type)
    )
    if not isinstance(kind, type) or not (own := _file(kind.__module__)):
        return ""
    depth = kind.__module__.count(".") + (own.name == "__init__.py")
    package = kind.__module__.partition(".")[0]
    # A lone module in site-packages must not take in every library there.
    installed = own.parents[depth].name.endswith("-packages")
    files: dict[str, Path] = {}
    waiting = [base.__module__ for base in kind.__mro__]
    while waiting:
        name = waiting.pop()
        if name in files or not (file := _file(name)) or name.partition(".")[0] == _PACKAGE:
            continue
        beside = file.parents[name.count(".") + (file.name == "__init__.py")] == own.parents[depth]
        if name.partition(".")[0] == package or (beside and not installed):
            files[name] = file
            waiting += map(_module_of, vars(sys.modules[name]).values())
    sources = [files[name].read_bytes().replace(b"\r\n", b"\n") for name in sorted(files)]
    return sha256(b"\0".join(sources)).hexdigest()[:12] if sources else ""


def _module_of(value: object) -> str:
    return value.__name__ if isinstance(value, ModuleType) else str(getattr(value, "__module__", ""))


def _file(module: str) -> Path | None:
    path = Path(getattr(sys.modules.get(module), "__file__", None) or "").resolve()
    return (
        path
        if path.suffix == ".py" and path.is_file() and len(path.parents) > module.count(".") + 1
        else None
    )
