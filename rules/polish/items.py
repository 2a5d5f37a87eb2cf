"""The items (PL-52, PL-53). Each is a count, since the Muggers can collect them."""

from ..core import Mark, Table

ITEMS = ("vest", "cross", "mayors_card", "diploma", "venom", "siren", "trap", "retarder")
USED_UP = "{target}'s {value} is used up."


def item(id: str, name: str, use: str, one: str = "", many: str = "") -> Mark[int]:
    held = f"{one or f'a {name}'}, which|# {many or f'{name}s'}, each of which"
    return Mark.count(
        id, f"{{target}} holds {{value:{held}}} {use}.", "holder", f"{{target}}'s {name} is gone."
    )


VEST = item("vest", "vest", "stops a shot")
CROSS = item("cross", "cross", "stops a bite", many="crosses")
MAYORS_CARD = item("mayors_card", "mayor's card", "opens the jail")
DIPLOMA = item("diploma", "diploma", "doubles a vote")
VENOM = item("venom", "venom", "poisons its holder's killer", "venom", "doses of venom")
SIREN = item("siren", "siren", "scares off an attack")
TRAP = item("trap", "trap", "foils a hostile move and names its maker")


def use(table: Table, seat: int, item: Mark[int]) -> bool:
    """Spend an item that works by itself, if the player has one."""
    had = table.spend(seat, item)
    if had:
        table.explain("PL-52", USED_UP, seat, word=item.id)
    return had
