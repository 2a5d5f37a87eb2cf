"""The words that the roles' own texts take for granted, explained for players."""

from ..core import Passage


def _police(members: str, menaces: str, succession: str) -> Passage:
    return Passage(
        "The police",
        f"The police are {members}. They play for the town, know each other, and fire one shot a night"
        " between them. An officer may instead cover a player, which stops that night's shots and poison"
        f" from {menaces}. {succession}",
    )


_ROSTER = "the Commissar, the Investigator and any Sergeant"
_SUCCESSION = (
    "A Commissar who is dead or jailed is succeeded by the Investigator, or else by the Mayor. One who is the"
    " only free officer may recruit a Civilian as Sergeant."
)
_WITH_MANIAC = "the Mafia and the Thugs, and the Maniac's knife"
FULL_POLICE = _police(_ROSTER, _WITH_MANIAC, _SUCCESSION)
CHILE_POLICE = _police(_ROSTER, "the Mafia and the Thugs", _SUCCESSION)
SHORT_POLICE = _police("the Commissar and the Sergeant", _WITH_MANIAC, "Nobody succeeds the Commissar.")

STAKES = Passage(
    "Vampires and stakes",
    "The demons are the Vampire Lord, the House Spirit, the Imp, the Horseman and any Ghouls. The Lord and"
    " his Ghouls are the vampires. All demons but the Imp are undead: shots, the knife, poison, bites and"
    " claws do not harm them, though jail holds them. Most other roles may stake a player as their night"
    " move. Three stakes in one night kill a vampire. Fewer do nothing, and no number harms anyone else.",
)


def _terms(crimes: str, items: str) -> Passage:
    return Passage(
        "Terms",
        "A search checks whether a player has the role that the searcher is after. A Boss shoots the"
        " Commissar on the spot when he finds him, the Commissar a Boss, and any other officer a Thug."
        " Results come in the morning. A player who is blocked loses that night's move. No move, helpful or"
        " not, gets to a player who is out of reach, as at the bar. An agent is one whom a Recruiter has won"
        f" over without making a member, and who keeps the old side. A clan member's crime is {crimes}."
        " To be sinful has no effect but on what the Chaplain hears. A vest stops a shot, a siren any attack,"
        f" {items}a diploma doubles a vote in secret, and a mayor's card gets its holder out of jail.",
    )


_ANY_CRIME = "any shot, poisoning, search or recruiting, even one that fails"
FULL_TERMS = _terms(_ANY_CRIME, "a retarder puts off a player's night move, ")
SHORT_TERMS = _terms(_ANY_CRIME, "")
CHILE_TERMS = _terms("an attempt on a life", "")

_WINNING = (
    "A goal below names the foes by side or by role, and `police` means the officers alone. You win with the"
    " side that you have at the end, even if you are then dead or jailed."
)
ONE_CLAN_WINS = Passage("Winning", f"{_WINNING} `red` is the clan.")
TWO_CLANS_WIN = Passage(
    "Winning", f"{_WINNING} `red` and `green` are the clans, and the roles marked red are the same in both."
)
