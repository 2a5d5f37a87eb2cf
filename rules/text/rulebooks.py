"""The numbered rules of the built-in games, which errors and the host's log cite by id."""

import re
from functools import cache
from pathlib import Path

from ..core.errors import SetupError

RULE_ID = re.compile(r"([A-Z]{2})[-_ ]?(\d{1,3})", re.IGNORECASE)
# An installed package holds a copy of docs/rulebooks. A clone has only the original.
_FOLDERS = Path(__file__).with_name("rulebook_pages"), Path(__file__).parents[2] / "docs" / "rulebooks"


@cache
def numbered_rules() -> dict[str, str]:
    """The text of every rule, by its id."""
    pages = sorted(next(filter(Path.is_dir, _FOLDERS)).glob("*.md"))
    text = "\n".join(page.read_text(encoding="utf-8") for page in pages)
    found: list[tuple[str, str]] = re.findall(r"^- \*\*([A-Z]{2}-\d+)\*\* (.+)", text, re.MULTILINE)
    return {rule: words.replace("*", "") for rule, words in found}


def find_rule(name: str) -> tuple[str, str] | None:
    """The id and the text of a rule such as `GF-2` or `gf2`, or None if the name is not shaped like an id."""
    if not (match := RULE_ID.fullmatch(name.strip())):
        return None
    rules, book = numbered_rules(), match[1].upper()
    if (rule := f"{book}-{int(match[2])}") in rules:
        return rule, rules[rule]
    if known := [other for other in rules if other.startswith(book)]:
        raise SetupError(f"there is no rule {rule}; the rules run from {known[0]} to {known[-1]}")
    books = ", ".join(sorted({other[:2] for other in rules}))
    raise SetupError(f"there is no ruleset or rule {name!r}; a rule's id starts with one of {books}")
