"""A Clocktower table at which names tell the roles."""

from support.scenes import Scene, script
from support.shorthand import cast_of, expand

ROLES = {
    "Dem": "demon", "Adv": "devils_advocate", "Mut": "mutant", "Wat": "watchman", "War": "warden",
    "Cor": "coroner", "Due": "duellist", "Ald": "alderman", "Tom": "townsfolk", "Tim": "townsfolk",
    "Hen": "henchman", "Her": "herald+good", "Pil": "pilgrim+evil",
}  # fmt: skip
EIGHT = "Dem Adv Mut Wat War Cor Due Ald"
TEN = f"{EIGHT} Her Pil"


def play(moves="", names=EIGHT, **options):
    return Scene("clocktower", cast_of(names, ROLES), expand(moves), **options)


def twin(moves="", names=EIGHT, **roles):
    return script("clocktower", cast_of(names, ROLES | roles), expand(moves))


def lynch(name):
    """A nomination with four plain votes."""
    return f"Wat: nominate {name} | Mut Wat War Due: vote {name}"
