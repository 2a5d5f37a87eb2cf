"""A Notre-Dame table for scenarios: each character as a Citizen, and each status with no character."""

from mafiazoo.rules import narrate
from support.scenes import Scene, script

CHARACTERS = {
    "Esme": "esmeralda", "Goat": "djali", "Quasi": "quasimodo", "Claude": "frollo", "Captain": "phoebus",
    "Poet": "gringoire", "Nurse": "fleur_de_lys", "Beggar": "clopin", "Miller": "jehan", "Paq": "paquette",
    "King": "louis", "Provost": "tristan", "Heir": "torterue", "Henri": "cousin",
}  # fmt: skip
PLAIN = {
    "Maf": "mafia", "Mob": "mafia", "Jay": "jailer", "Doc": "doctor", "Reb": "rebel",
    "Ann": "citizen", "Bo": "citizen", "Cy": "citizen",
}  # fmt: skip


def cast(changes):
    """A change is a character's new status, or a whole entry."""
    seats = {name: f"{character}+citizen" for name, character in CHARACTERS.items()} | PLAIN
    for name, entry in changes.items():
        seats[name] = f"{CHARACTERS[name]}+{entry}" if name in CHARACTERS and "+" not in entry else entry
    return seats


def _split(settings):
    changes = {key: value for key, value in settings.items() if key[0].isupper()}
    return cast(changes), {key: value for key, value in settings.items() if key not in changes}


def play(moves="", **settings):
    """Capitalised settings change the cast; the rest are options."""
    seats, options = _split(settings)
    return Scene("notre-dame", seats, moves, **options)


def twin(moves="", **settings):
    seats, options = _split(settings)
    return script("notre-dame", seats, moves, **options)


def heard(scene, name, period, kinds=("notice", "finding", "mark"), public=False):
    """What the host told a player in one period, in private or in public."""
    game = scene.game
    events = [
        event
        for event in scene.view(name).events
        if event.public == public and event.kind in kinds and game.rules.period_name(event.period) == period
    ]
    return [line for event in events if (line := narrate(event, game.rules, game.names))]


def notices(scene, name, word):
    """Each such notice that a player has had, as (names..., value)."""
    events = [event for event in scene.view(name).events if (event.kind, event.word) == ("notice", word)]
    return [(*(scene.game.names[seat] for seat in event.targets), event.value) for event in events]


def count(scene):
    """The last night's final count, as the table heard it."""
    last = scene.game.period
    events = [
        e for e in scene.view(scene.game.names[0]).events if (e.word, e.period) == ("final_count", last)
    ]
    return {scene.game.names[event.targets[0]]: event.value for event in events}


def verbs(scene, period, name):
    return {move.split()[0] for move in scene.offered(period, name)}


def targets(scene, period, name, verb):
    return {move.split()[1] for move in scene.offered(period, name) if move.startswith(f"{verb} ")}


def explained(scene):
    game = scene.game
    return [narrate(event, game.rules, game.names) for event in game.events if event.rule]
