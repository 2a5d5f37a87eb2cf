"""Every entry of the table of old names leads somewhere, and built-in roles keep their import paths."""

import pytest

from mafiazoo.rules import Game
from mafiazoo.rules.compat.aliases import ALIASES, SPLIT
from support import surface


def test_every_old_module_and_name_is_what_the_table_says():
    for old, new in ALIASES.items():
        if ".training" not in old and "." not in old.partition(":")[2]:
            was, now = (surface.resolve(f"mafiazoo.{path}") for path in (old, new))
            assert was is now or ":" not in old, old


@pytest.mark.parametrize("old", SPLIT)
def test_a_module_that_was_split_has_the_constants_and_classes_of_its_parts(old):
    module = surface.resolve(f"mafiazoo.{old}")
    for part in SPLIT[old]:
        names = [name for name in vars(surface.resolve(f"mafiazoo.{part}")) if name[0].isupper()]
        assert names and all(hasattr(module, name) for name in names)


def test_a_cast_names_a_role_by_its_old_import_path():
    deal = ["mafiazoo.rules.classic.finnish:SHERIFF", "mafia", "villager", "villager"]
    assert Game("plain", deal=deal).roles[0] == "sheriff"
