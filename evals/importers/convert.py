"""Finding the games under a folder, and writing each as a record."""

from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from ...rules import MafiazooError
from ...rules.text.files import write_file
from ..records import RecordError
from ..records.lines import encode
from . import aiwolf, llmafia, mafiascope
from .transcript import Transcript, first_problem


def import_games(source: str | Path, out: str | Path) -> dict[str, Any]:
    """Write every game under `source` as a record in `out/games`, and say what was written and skipped."""
    source, folder = Path(source), Path(out) / "games"
    found = dict(_find(source))
    if not found:
        what = "holds no game" if source.exists() else "does not exist; give a game or a folder of games"
        raise RecordError(f"{source} {what} in the format of LLMafia, MafiaScope or AIWolf")
    games: dict[str, Transcript] = {}
    skipped: dict[str, str] = {}
    for path, read in found.items():
        alone = path == source or source.is_file()
        origin = path.absolute().name if alone else path.relative_to(source).as_posix()
        try:
            games[origin] = read(path)
        except ValidationError as error:
            skipped[origin] = f"it is damaged: {first_problem(error)}"
        except (MafiazooError, OSError) as error:
            skipped[origin] = str(error)
    skipped |= _repeats(games)
    kept = {origin: game for origin, game in games.items() if origin not in skipped}
    for origin, game in kept.items():
        _write(folder, origin, game)
    town_wins = sum(game.town_won for game in kept.values())
    return {
        "out": str(out),
        "games": len(kept),
        "formats": dict(Counter(game.rules.id for game in kept.values())),
        "wins": {"town": town_wins, "mafia": len(kept) - town_wins},
        "speeches": sum(len(game.speeches) for game in kept.values()),
        "skipped": [{"file": origin, "reason": reason} for origin, reason in sorted(skipped.items())],
    }


def _find(source: Path) -> Iterator[tuple[Path, Callable[[Path], Transcript]]]:
    for path in sorted(source.rglob("*")) if source.is_dir() else [source]:
        # Files that begin with a dot are an operating system's or an editor's.
        if path.is_file() and (path == source or not path.name.startswith(".")):
            for form in (llmafia, mafiascope, aiwolf):
                try:
                    game = form.find(path)
                except OSError:
                    game = path  # reading it fails too, so it is skipped with the reason
                if game:
                    yield game, form.read


def _repeats(games: dict[str, Transcript]) -> dict[str, str]:
    """Copies, and translations of a game that is here in English."""
    english = {game.digest(words=False): origin for origin, game in games.items() if game.english}
    firsts: dict[int, str] = {}
    reasons: dict[str, str] = {}
    for origin, game in games.items():
        if not game.english and (original := english.get(game.digest(words=False))):
            reasons[origin] = f"it is the game {original} in another language"
        elif (first := firsts.setdefault(game.digest(), origin)) != origin:
            reasons[origin] = f"it is a copy of {first}"
    return reasons


def _write(folder: Path, origin: str, game: Transcript) -> None:
    """Named by what it holds, so that importing a game again replaces its record and no other."""
    header = game.header(origin)
    folder.mkdir(parents=True, exist_ok=True)
    lines = [{"type": "header", **header.model_dump(mode="json")}, *game.lines]
    write_file(folder / f"{header.ruleset}-{header.seed:012x}.jsonl", encode(lines))
