"""Coins, the stories that earn them (PL-54) and the bar (PL-56)."""

from ..core import EVERYONE, Ability, Aim, Intent, Knowledge, Mark, Move, Notice, Table, Topic, night
from ..mechanics import lists
from . import moves, reach
from .options import PolishOptions
from .seats import CLANS, TEAM, roster

BAR_PRICE = 2

STORIES = Topic("stories", "You may write a story of a killing or a jailing, for pay.", "PL-54", words=60)
PAYDAY = Topic("payday", "Pay for the story.", "PL-54")
WROTE = Notice("wrote", "Stories are handed in by {targets}.")
AT_THE_BAR = Notice("at_the_bar", "{targets} spent the night at the bar.")

COINS = Mark.count(
    "coins", "{target} has {value:one coin|# coins} to spend.", "holder", "{target} has no coins left."
)
"""A clan member's is a copy of the clan's purse."""
RED_PURSE, GREEN_PURSE = _PURSES = tuple(Mark.count(f"{clan}_purse") for clan in CLANS)
PURSES: dict[str, Mark[int]] = dict(zip(CLANS, _PURSES, strict=True))
AUTHOR = Mark.seats("author", "The story by {value} awaits its pay.")


def funds(table: Table, account: int | str) -> int:
    """What a player or a clan can spend."""
    account = account_of(table, account)
    return table.get(account, COINS) if isinstance(account, int) else table.get(None, PURSES[account])


def account_of(table: Table, owner: int | str) -> int | str:
    """The clan whose purse a player uses, or else the player."""
    team = table.get(owner, TEAM) if isinstance(owner, int) else owner
    return team if team in CLANS else owner


def credit(table: Table, account: int | str, coins: int) -> None:
    account = account_of(table, account)
    if isinstance(account, int):
        table.add(account, COINS, coins)
        return
    table.add(None, PURSES[account], coins)
    for member in roster(table, account):
        table.mark(member, COINS, funds(table, account))


def pay(table: Table, payer: int | str, payee: int | None, coins: int) -> None:
    """Move as many of these coins as the payer has, to a player or with None to the host."""
    coins = min(coins, funds(table, payer))
    credit(table, payer, -coins)
    if payee is not None:
        credit(table, payee, coins)


STORY = Ability(
    "story", "PL-54",
    "Write a short story of a killing or a jailing, once a day. It is published under your name, and the host"
    " pays 1 or 2 coins for it even if it has no text. A clan member's pay goes to the clan's purse.",
    when=(STORIES,), purpose="other", spoken=True, seen="effect", phrase="{actor}'s story",
)  # fmt: skip


def _pay_author(table: Table, intent: Intent) -> None:
    credit(table, intent.target, int(intent.word))


FEES = ("1", "2")
PAY = Ability(
    "pay", "PL-54", "Pay X 1 or 2 coins for the story.", when=(PAYDAY,), purpose="other", effect=_pay_author,
    aims=(lists.anyone_in(AUTHOR), Aim(lambda _: FEES, word="COINS")), compulsory=True,
    phrase="{actor} chooses to pay {target} {value} for the story.",
)  # fmt: skip


def collect_stories(table: Table) -> None:
    table.ask(STORIES, table.living, _publish)


def _publish(table: Table, intents: list[Intent]) -> None:
    stories = [intent for intent in intents if intent.made]
    if not stories:
        return
    table.notify(EVERYONE, WROTE, *(story.actor for story in stories))
    for story in stories:
        if story.text or story.acts:
            table.speak(EVERYONE, story)
    drawn = table.rng("pay").choices(FEES, k=len(table.rules.seats))
    fixed = PolishOptions.of(table).story_pay
    table.push(*((_appraise, story.actor, str(fixed or drawn[story.actor])) for story in stories))


def _appraise(table: Table, author: int, fee: str) -> None:
    table.mark(None, AUTHOR, (author,), lasts=0)
    table.consult(PAYDAY, Move(PAY.verb, (author, fee)), night.perform)


def _may_drink(known: Knowledge) -> bool:
    if known.own(COINS) < BAR_PRICE:
        return False
    nights = [entry.night for entry in moves.uses(known, "bar")]
    return len(nights) < 2 and known.number - 1 not in nights


def _enter_bar(table: Table, intent: Intent) -> None:
    if funds(table, intent.actor) < BAR_PRICE:
        night.block(table, intent, reach.BAR_RULE, "the coins have been spent")
        return
    pay(table, intent.actor, None, BAR_PRICE)
    moves.remember(table, intent)
    reach.shelter(table, intent.actor, reach.BAR_RULE)


BAR = moves.night_move(
    "bar", reach.BAR_RULE,
    "Instead of a night move, pay 2 coins to be out of all reach, even a doctor's. Everyone hears of it in"
    " the morning. Not on two nights running, and at most twice a game.",
    "help", _enter_bar, ready=_may_drink, reveals=True, phrase="{actor} chooses to go to the bar.",
)  # fmt: skip


def is_at_the_bar(table: Table, seat: int) -> bool:
    return table.get(seat, reach.SHELTER) == reach.BAR_RULE


def name_the_drinkers(table: Table) -> None:
    if drinkers := [seat for seat in table.rules.seats if is_at_the_bar(table, seat)]:
        table.notify(EVERYONE, AT_THE_BAR, *drinkers)
