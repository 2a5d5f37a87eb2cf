"""What programs can rely on: names with their parameters, flags and routes.

To pin a release, run this file in it: `python tests/support/surface.py > tests/released/N/surface.json`.
"""

import ast
import inspect
import json
import re
from functools import reduce
from importlib import import_module
from pathlib import Path

import typer

FOLDERS = ("rules", "envs", "prompts", "agents", "evals", "app")


def resolve(path):
    module, _, name = path.partition(":")
    return reduce(getattr, filter(None, name.split(".")), import_module(module))


def parameters(thing):
    """Each as in a signature: `name`, `name=` with a default, `*name` and `**name`, and `*` alone."""
    try:
        listed = inspect.signature(thing).parameters.values() if callable(thing) else ()
    except (TypeError, ValueError):
        return []
    words = []
    for one in listed:
        if one.kind is one.KEYWORD_ONLY and not any(word.startswith("*") for word in words):
            words.append("*")
        stars = {one.VAR_POSITIONAL: "*", one.VAR_KEYWORD: "**"}.get(one.kind, "")
        words.append(stars + one.name + "=" * (one.default is not one.empty))
    return words


def members(cls):
    """The public attributes that the project's own classes give to `cls`, or set on its instances."""
    found = set()
    for base in cls.__mro__:
        if base.__module__.startswith("mafiazoo"):
            found |= {*vars(base), *vars(base).get("__annotations__", ())}
            found |= set(
                re.findall(r"self\.(\w+)(?=(?:, self\.\w+)*(?::[^=\n]+)? = )", inspect.getsource(base))
            )
    return {name for name in found if not name.startswith(("_", "model_"))}


def flags():
    """For each command its arguments in order, then its flags. One that must be given ends in `!`."""
    commands = typer.main.get_command(resolve("mafiazoo.app.cli:build")()).commands
    return {
        name: [
            word + "!" * one.required
            for one in command.params
            for word in ([*one.opts, *one.secondary_opts] if one.opts[0].startswith("-") else ["ARGUMENT"])
        ]
        for name, command in commands.items()
    }


def routes():
    listed = resolve("mafiazoo.app.web.server:routes").routes
    return sorted(
        f"{verb} {route.path}" for route in listed for verb in getattr(route, "methods", ["SOCKET"])
    )


def _defined(path):
    for node in ast.parse(path.read_text("utf-8")).body:
        targets = getattr(node, "targets", [getattr(node, "target", None)])
        names = [node.name] if hasattr(node, "name") else [getattr(target, "id", "_") for target in targets]
        yield from (name for name in names if not name.startswith("_"))


def _public_names(root):
    """What a package exports, and what the manual or an example imports or names."""
    sources = {
        ".".join(("mafiazoo", *path.relative_to(root).with_suffix("").parts)).removesuffix(".__init__"): path
        for folder in FOLDERS
        for path in (root / folder).rglob("*.py")
    }
    pages = [root / "README.md", *(root / "docs").rglob("*.md"), *(root / "examples").rglob("*.py")]
    manual = "\n".join(page.read_text("utf-8") for page in pages)
    for module, listed in re.findall(r"from (mafiazoo[\w.]*) import (.*)", manual):
        yield from (f"{module}:{name.strip()}" for name in listed.split(","))
    for dotted in re.findall(r"mafiazoo(?:\.\w+)+", manual):
        module, _, name = dotted.rpartition(".")
        if dotted in sources or module in sources:
            yield dotted if dotted in sources else f"{module}:{name}"
    named = set(re.findall(r"`([A-Z]\w+|\w+(?=\()|[a-z]+_\w+)[`(.]", manual))
    for module, path in sources.items():
        if "\n__all__" in path.read_text("utf-8"):
            yield from (f"{module}:{name}" for name in import_module(module).__all__)
        if not module.startswith("mafiazoo.app") and (module.count(".") < 3 or ".rules." not in module):
            yield from (f"{module}:{name}" for name in _defined(path) if name in named)


def describe(paths):
    """Each path's parameters, and those of a class's or an exported module's members."""
    found, classes = {}, set()
    for path in sorted(paths, key=lambda path: (path.count("."), path)):
        thing = resolve(path)
        found[path] = " ".join(parameters(thing))
        if inspect.isclass(thing) and thing not in classes:
            classes.add(thing)
            found |= {f"{path}.{it}": " ".join(parameters(getattr(thing, it, None))) for it in members(thing)}
        elif inspect.ismodule(thing) and ":" in path:
            found |= describe(f"{path}.{name}" for name in _defined(Path(thing.__file__)))
    return dict(sorted(found.items()))


if __name__ == "__main__":
    names = describe(set(_public_names(Path(resolve("mafiazoo.rules").__file__).parents[1])))
    print(json.dumps({"names": names, "flags": flags(), "routes": routes()}, indent=1))
