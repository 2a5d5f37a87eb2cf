"""Today's phrases and texts, each with what version 1 of the prompts has in its place.

To reword a declaration of a released game, add its old words here. `tests/prompts/test_versions.py` checks.
"""

from ..classic import notes
from ..clocktower import exile, nominations, setup
from ..godfather import attacks, discussion, trial
from ..godfather.roles import mafia, sherlock, town
from ..notre_dame import abilities, ballot, filters, messages
from ..notre_dame.roles import characters
from ..notre_dame.ruleset import LATE_CHECK, ORDER
from ..polish import day, items, jail, money, moves, orders, passages, recruiting, seats, teams
from ..polish.roles import demons, hitman, police
from ..polish.ruleset import UNLESS_AILING

PHRASES = {
    notes.NOTE.phrase: "{actor} tells {target} in private",
    # notre-dame
    abilities.CHARACTER.phrase: "{target} plays {value}.",
    abilities.INHERITED.phrase: "{target} now holds the ability of {value}.",
    ballot.FINAL_COUNT.phrase: "Final count against {target}: {value}.",
    filters.ISOLATED.phrase: (
        "{target} is isolated: today's vote counts zero, and status moves aimed at {target} fail until step"
        " 6 of the night."
    ),
    messages.UNBLOCKED.phrase: "The host tells {target} that the use of {value} went unblocked.",
    messages.BLOCKED.phrase: "The host tells {target} that the use of {value} was blocked.",
    messages.CHARGES_LEFT.phrase: "The host tells {target} how many charges are left: {value}.",
    messages.LEGACY_LEFT.phrase: "The host tells {target} how many the inherited ability has: {value}.",
    messages.WENT_THROUGH.phrase: "The host tells {target} that the move to {value} went through.",
    messages.BLANK.phrase: "The host tells {target} that the check gave no result.",
    characters.DEFLECT.text: "Tonight's moves from steps after 9 that are aimed at you land on X instead.",
    characters.ISOLATE.text: (
        "From step 6 tonight until step 6 next night, status moves aimed at X fail. Characters' abilities"
        " still reach X, and X still acts. Tomorrow the vote of X counts zero."
    ),
    characters.VISIT.text: (
        "The character's ability of X, another player, fails tonight if its step comes after 8. Status"
        " moves from later steps fail on X too, so the Mafia cannot kill X. The status move of X still"
        " works, and so do abilities aimed at X."
    ),
    characters.GUARD.text: (
        "Tonight's moves from steps after 10 that are aimed at X return to their makers: a shot hits the"
        " gunman. A move that cannot apply to its maker is spent for nothing."
    ),
    # godfather
    attacks.VESTS.phrase: "{target}'s vests: {value}.",
    attacks.GONE_FOR_GOOD.phrase: "These cannot be revived: {value}.",
    discussion.INQUIRIES.phrase: "Status inquiries left: {value}.",
    discussion.MAFIA_OUT.phrase: "Inquiry: out of the game from the Mafia: {value}.",
    discussion.TOWN_OUT.phrase: "Inquiry: out of the game from the town: {value}.",
    discussion.SHERLOCK_OUT.phrase: "Inquiry: out of the game as Sherlock: {value}.",
    trial.DEFENDERS.phrase: "To their defence: {value}.",
    mafia.PURCHASES.phrase: "Purchases left: {value}.",
    mafia.SENSE.phrase: "{actor} picks the team move: sense that {target} is {value}.",
    sherlock.GUESSES.phrase: "Guesses left: {value}.",
    sherlock.WRONG_GUESS.phrase: "Your guess is wrong: {target} is not {value}.",
    town.SELF_SAVES.phrase: "Saves of yourself left: {value}.",
    town.SELF_SAVES.gone: "No self-save is left.",
    town.SHOTS.phrase: "Shots left: {value}.",
    town.EXPOSURES.phrase: "Exposures left: {value}.",
    town.REVIVALS.phrase: "Revivals left: {value}.",
    # clocktower
    exile.SUPPORTED.phrase: "Support for exiling {target}: {value}.",
    nominations.COUNTED.phrase: "Votes to execute {target}: {value}.",
    nominations.LAST_VOTE_SPENT.phrase: "The dead who have spent their last vote: {value}.",
    setup.BLUFF.phrase: "The good role {value} is not in play.",
    # the Polish games
    day.PENALTY.phrase: "Votes against {target} at the start of the next day: {value}.",
    jail.RELEASES.phrase: "Releases left to {target}: {value}.",
    jail.WAS_IMMUNE.phrase: "{targets} showed the Mayor's own card, and was not jailed.",
    money.COINS.phrase: "Coins that {target} can spend: {value}.",
    moves.ORDERED.phrase: "{target} has an order for: {value}.",
    moves.SPIKE_ORDERED.phrase: "{target} has a Mafia order to spike: {value}.",
    orders.ORDER_TAKEN.phrase: "Your order to the {value} for {target} was taken.",
    orders.order({}).phrase: "{actor} orders the {value} for {target}.",
    recruiting.OFFER.phrase: "{target} is asked to join the team {value}.",
    recruiting.RIVAL_OFFERS.phrase: "{target} is also asked by: {value}.",
    seats.ALSO.phrase: "{target} also has the powers of: {value}.",
    seats.TEAM.phrase: "{target} belongs to the team {value}.",
    teams.AGENTS.phrase: "{target}'s agents: {value}.",
    hitman.TAKEN.phrase: "The Hitman has taken your clan's contract on the {value}.",
    hitman.WANTED.phrase: "{target} has contracts on: {value}.",
    police.INVESTIGATOR_SEARCH.text: (
        "If X is a Thug, shoot him on the spot. If X is the Courtesan, she becomes an informer."
    ),
    items.VEST.phrase: "{target} holds {value} vest: it stops a shot.",
    items.CROSS.phrase: "{target} holds {value} cross: it stops a bite.",
    items.MAYORS_CARD.phrase: "{target} holds {value} mayor's card: it opens the jail.",
    items.DIPLOMA.phrase: "{target} holds {value} diploma: it doubles a vote.",
    items.VENOM.phrase: "{target} holds {value} venom: it poisons its holder's killer.",
    items.SIREN.phrase: "{target} holds {value} siren: it scares off an attack.",
    items.TRAP.phrase: "{target} holds {value} trap: it foils a hostile move and names its maker.",
    demons.RETARDER.phrase: "{target} holds {value} retarder: it delays a move.",
    police.interrogate(public=False, informers=False).text: police.interrogate(public=False).text,
}
IN_PASSAGES = {
    ORDER: (
        "1 Quasimodo's skin, 2 borrow, 3 the count, in which most votes is jailed and a tie jails nobody, 4"
        " the last shot of a jailed Phoebus, 5 check, 6 isolate, 7 paralyse, 8 visit, 9 deflect, 10 guard, 11"
        " orders, 12 double, 13 inherit, 14 inject, 15 refuel, 16 heal, 17 shoot, 18 the last shot of a"
        " killed Phoebus, 19 intercept, 20 witness. A step affects only later ones"
    ),
    LATE_CHECK: "is put off until after step 10",
    UNLESS_AILING: "",
}
"""Parts of passages, whose whole depends on the options."""
NEW_PASSAGES = (
    passages.FULL_POLICE, passages.SHORT_POLICE, passages.CHILE_POLICE, passages.STAKES, passages.FULL_TERMS,
    passages.SHORT_TERMS, passages.CHILE_TERMS, passages.ONE_CLAN_WINS, passages.TWO_CLANS_WIN,
)  # fmt: skip
