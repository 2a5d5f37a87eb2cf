"""A Godfather table at which names tell the roles."""

from support.scenes import Scene, script
from support.shorthand import cast_of, expand

ROLES = {
    "God": "godfather", "Mat": "matador", "Saul": "saul", "Wat": "watson", "Leon": "leon", "Kane": "kane",
    "Con": "constantine", "Ann": "citizen", "Bo": "citizen", "Cy": "citizen", "Sher": "sherlock",
    "Di": "citizen", "Moe": "mafioso",
}  # fmt: skip
ELEVEN = "God Mat Saul Wat Leon Kane Con Ann Bo Cy Sher"


def play(moves="", names=ELEVEN, cards=(), **options):
    return Scene("godfather", cast_of(names, ROLES), expand(moves), cards=cards, **options)


def twin(moves="", cards=(), **roles):
    return script("godfather", cast_of(ELEVEN, ROLES | roles), expand(moves), cards=cards)


def oust(name, voters="Wat Leon Kane Con Bo Cy"):
    """Both votes against one player."""
    return f"{voters.replace(name, '')}: vote {name}, vote {name}"
