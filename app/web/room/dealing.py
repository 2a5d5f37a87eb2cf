"""Before the first night: the three ways to deal, and the words that explain the game to the room."""

from collections import Counter

from ....rules.core.dealing import DealEntry
from ....rules.core.events import ABSENT
from ....rules.game import Game
from ....rules.text.narration import label
from ..wording import NAMES
from .hosting import Hosting
from .steps import Button, Step, Steps, note, say
from .telling import describe_card, describe_sign, publish, role_name, spoken

_YOUR_PART = "You are the host, and do not play. Read aloud what is in large type. The rest is for you alone."


def begin(host: Hosting) -> Steps[None]:
    seated = [seat for seat, status in enumerate(host.game.known[0].status) if status != ABSENT]
    if host.setup.deal == "cards":
        yield from _enter_cards(host, seated)
    host.dealt = True
    setting = spoken(host, [event for _, event in host.game.log[: host.start] if event.public])
    host.said = host.start
    if host.setup.deal != "cards":
        host.heard = [host.start] * len(host.heard)
        yield from _send_to_phones() if host.setup.deal == "phones" else _pass_the_phone(host, seated)
    yield _explain(host, setting)
    publish(host, host.start, setting)


def _send_to_phones() -> Steps[None]:
    words = "I come round with a code for each of you. Scan it, and read your role where nobody can see."
    lines = [note(_YOUR_PART), say(words), {"kind": "links"}]
    yield Step("links", "The deal", lines, [Button("next", "Everyone has their role")], public=True)


def _pass_the_phone(host: Hosting, seated: list[int]) -> Steps[None]:
    words = "My phone goes round. Read your role where nobody can see, hide it, and pass the phone on."
    yield Step("pass", "The deal", [note(_YOUR_PART), say(words)], public=True)
    for seat in seated:
        name, card = NAMES[seat], describe_card(host.view(seat, host.start))
        cover = [{"kind": "cover", "seat": seat, "text": f"Hand the phone to {name}."}]
        yield Step(f"cover {seat}", "The deal", cover, [Button("next", f"I am {name}")], handed_over=True)
        shown = [{"kind": "card", "card": card}]
        yield Step(f"card {seat}", "Your role", shown, [Button("next", "Hide it")], handed_over=True)
    back = [{"kind": "cover", "seat": None, "text": "Hand the phone back to the host."}]
    yield Step("back", "The deal", back, [Button("next", "I am the host")], handed_over=True)


def _enter_cards(host: Hosting, seated: list[int]) -> Steps[None]:
    """The lot has dealt a game already. Its entries go to the seats that hold the real cards."""
    deal = list(host.game.deal)
    roles = {deal[seat]: host.game.roles[seat] for seat in seated}
    left = sorted(deal[seat] for seat in seated)
    cards = host.guide.cards
    needed = [
        f"{count} \N{MULTIPLICATION SIGN} {role_name(role, host.rules)}"
        + (f": {cards[role]}" if role in cards else "")
        for role, count in Counter(roles[entry] for entry in left).items()
    ]
    lines = [
        note(_YOUR_PART),
        {"kind": "list", "text": "Shuffle these cards, or slips with these names:", "items": needed},
        say("Take one card, and show it to nobody but me."),
    ]
    yield Step("cards", "The deal", lines, [Button("next", "They are dealt")], public=True)
    for seat in seated:
        held = {DealEntry.parse(entry).role: entry for entry in left}
        buttons = [
            Button(key, role_name(roles[entry], host.rules), "choice", cards.get(roles[entry], ""))
            for key, entry in held.items()
        ]
        # The last card is asked for too, so that an earlier mistake comes to light.
        asking = [{"kind": "cover", "seat": seat, "text": f"Look at the card of {NAMES[seat]}."}]
        answer = yield Step(f"card {seat}", NAMES[seat], asking, buttons)
        deal[seat] = held[answer.button]
        left.remove(deal[seat])
    header = host.recorder.record.header
    game = Game(host.rules, header.seed, deal=deal, names=header.names)
    host.deal(header.model_copy(update={"deal": list(game.deal), "options": game.rules.options.given()}))
    for seat in seated:
        # A card shows the role, but neither the team nor a side that goes by lot.
        own = [
            place
            for place, (to, event) in enumerate(host.game.log[: host.start], 1)
            if to == 1 << seat and event.kind == "side" and host.rules.role[game.roles[seat]].side
        ]
        host.heard[seat] = min(own, default=0)


def _explain(host: Hosting, setting: list[str]) -> Step:
    rules, guide = host.rules, host.guide
    cast = Counter(rules.cast)
    roles = [
        f"{role_name(role.id, rules)}{f' ({cast[role.id]})' * (cast[role.id] > 1)}: {role.text}"
        for role in rules.roles
        if cast[role.id]
    ]
    goals = [f"{label(side.id).capitalize()}: {side.goal}" for side in rules.sides]
    lines = [
        note("If everybody knows the game, read only as much as you like."),
        *[note("Under Roles, Card shows one player their role in full.")] * (host.setup.deal == "cards"),
        {"kind": "say", "text": "These roles are in the game.", "items": roles},
        {"kind": "say", "text": "This is how each side wins.", "items": goals},
        say("You may claim any role, but never show yours."),
        say("At night, open your eyes only when I call your role or touch your shoulder, and never speak."),
        say("If I cross my arms, that move is not open to you, or there is nothing to show."),
        *map(say, guide.customs),
        *[say("I give results by these signs.")] * bool(guide.signs),
        *({"kind": "sign", "sign": describe_sign(sign)} for sign in guide.signs),
        *map(say, setting),
    ]
    return Step("explain", "The game", lines, [Button("next", "Begin")], public=True)
