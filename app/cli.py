"""The `mafiazoo` command."""

import io
import keyword
import os
import sys
from importlib import import_module, metadata
from typing import Annotated, NoReturn

import typer

from .arguments import OWN_PROCESS

COMMANDS = (
    "rulesets",
    "play",
    "simulate",
    "referee",
    "replay",
    "eval",
    "report",
    "compare",
    "positions",
    "export",
    "import",
    "train",
    "exploit",
    "serve",
    "check",
)
_EXTRAS = {
    "web": ("fastapi", "starlette", "uvicorn", "segno", "websockets"),
    "train": ("torch", "stable_baselines3", "sb3_contrib"),
    "cluster": ("dask", "distributed"),
}


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"mafiazoo {metadata.version('mafiazoo')}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Mafia-family games for reinforcement learning, language models, bots and people."""


def build() -> typer.Typer:
    app = typer.Typer(
        no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None
    )
    app.callback()(_root)
    for name in COMMANDS:
        module = f"{name}_" if keyword.iskeyword(name) else name
        app.command(name)(import_module(f".commands.{module}", __package__).command)
    return app


def main(args: list[str] | None = None) -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if type(stream) is io.TextIOWrapper and not stream.isatty():
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        build()(args, prog_name="mafiazoo", obj=OWN_PROCESS if args is None else None)
    except ModuleNotFoundError as error:
        missing = (error.name or "").partition(".")[0]
        for extra, modules in _EXTRAS.items():
            if missing in modules:
                _fail(f'this needs the {extra} extra; in a clone of mafiazoo, run: pip install ".[{extra}]"')
        raise
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(1)
    except OSError as error:
        _fail(f"{error.strerror or error}{f': {error.filename}' if error.filename else ''}")
    except ValueError as error:
        from ..rules import MafiazooError

        if not isinstance(error, MafiazooError):
            raise
        _fail(str(error))


def _fail(message: str) -> NoReturn:
    shown = "".join(
        letter if letter.isprintable() or letter == "\n" else repr(letter)[1:-1] for letter in message
    )
    print(f"mafiazoo: {shown}", file=sys.stderr)
    sys.exit(2)
