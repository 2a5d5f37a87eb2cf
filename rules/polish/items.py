"""The items (PL-52, PL-53). Each is a count, since the Muggers can collect them."""

from ..core import Mark, Table

ITEMS = ("vest", "cross", "mayors_card", "diploma", "venom", "siren", "trap", "retarder")
USED_UP = "{target}'s {value} is used up."


def item(id: str, name: str, use: str) -> Mark[int]:
    return Mark.count(
        id, f"{{target}} holds {{value}} {name}: it {use}.", "holder", f"{{target}}'s {name} is gone."
    )


VEST = item("vest", "vest", "stops a shot")
CROSS = item("cross", "cross", "stops a bite")
MAYORS_CARD = item("mayors_card", "mayor's card", "opens the jail")
DIPLOMA = item("diploma", "diploma", "doubles a vote")
VENOM = item("venom", "venom", "poisons its holder's killer")
SIREN = item("siren", "siren", "scares off an attack")
TRAP = item("trap", "trap", "foils a hostile move and names its maker")


def use(table: Table, seat: int, item: Mark[int]) -> bool:
    """Spend an item that works by itself, if the player has one."""
    had = table.spend(seat, item)
    if had:
        table.explain("PL-52", USED_UP, seat, word=item.id)
    return had
