"""Keeps programs working that use a name from an earlier release. `aliases.py` is the one table of them."""

import sys
from collections.abc import Callable
from functools import reduce, wraps
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from operator import attrgetter
from types import ModuleType
from typing import Any

from .aliases import ALIASES, SPLIT

_ROOT = __name__.removesuffix("rules.compat")


def keep_old_names(module_name: str) -> None:
    """Call last in a module that has lost a name, a submodule or a class's member to the table."""
    module, path = sys.modules[module_name], module_name.removeprefix(_ROOT)
    vars(module)["__getattr__"] = _old_attributes(path)
    for old, new in ALIASES.items():
        place, _, name = old.partition(":")
        if place == path and "." in name:
            owner, member = name.split(".")
            _rename_member(getattr(module, owner), member, new.partition(":")[2].partition(".")[2])
        elif place == path and name and "__all__" in vars(module):
            module.__all__.append(name)
        elif not name and place.rpartition(".")[0] == path and place.rpartition(".")[2] in vars(module):
            # Importing it later would replace the package's function of the same name.
            sys.modules[_ROOT + old] = _resolve(new)


def _resolve(path: str) -> Any:
    module, _, name = path.partition(":")
    return reduce(getattr, filter(None, name.split(".")), import_module(_ROOT + module))


def _is_old_module(path: str) -> bool:
    return any(old == path or old.startswith((f"{path}:", f"{path}.")) for old in ALIASES)


def _old_attributes(path: str) -> Callable[[str], Any]:
    def find(name: str) -> Any:
        if new := ALIASES.get(f"{path}:{name}"):
            return _resolve(new)
        if _is_old_module(f"{path}.{name}"):
            return import_module(f"{_ROOT}{path}.{name}")
        # Python asks any module for `__path__` and the like, which must not start imports.
        for place in () if name.startswith("__") else (ALIASES.get(path), *SPLIT.get(path, ())):
            if place and hasattr(successor := _resolve(place), name):
                return getattr(successor, name)
        raise AttributeError(f"module {_ROOT + path!r} has no attribute {name!r}")

    return find


def _rename_member(owner: Any, old: str, new: str) -> None:
    *path, last = new.split(".")

    def write(it: Any, value: Any) -> None:
        setattr(reduce(getattr, path, it), last, value)

    setattr(owner, old, property(attrgetter(new), write))
    if new not in getattr(owner, "__dataclass_fields__", ()):
        return
    construct = owner.__init__

    @wraps(construct)
    def accept_old_keyword(*args: Any, **keywords: Any) -> None:
        if old in keywords:
            keywords[new] = keywords.pop(old)
        construct(*args, **keywords)

    owner.__init__ = accept_old_keyword


class _OldModules(MetaPathFinder, Loader):
    """Asked last, so only for modules that have no file."""

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if fullname.startswith(_ROOT) and _is_old_module(fullname.removeprefix(_ROOT)):
            return ModuleSpec(fullname, self, is_package=True)
        return None

    def exec_module(self, module: ModuleType) -> None:
        path = module.__name__.removeprefix(_ROOT)
        if path in ALIASES.keys() - SPLIT and not any(old.startswith(f"{path}:") for old in ALIASES):
            sys.modules[module.__name__] = _resolve(ALIASES[path])
        else:
            vars(module)["__getattr__"] = _old_attributes(path)


sys.meta_path.append(_OldModules())
