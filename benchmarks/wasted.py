"""Which moves a seat could have known to be useless, by the rulebooks. It uses nothing of any bot's.

A move is judged by its maker's view, and by the other moves of its batch where a team could have agreed.
"""

from mafiazoo.rules.analysis.suspicion import guilt, is_hidden

UNDEAD = {"vampire_lord", "ghoul", "horseman", "house_spirit"}
WILFUL = {"boss", "chaplain", "healer", "vampire_lord", "horseman", "house_spirit"}


class Turn:
    """A move with what its maker knew. `batch` holds all the turns that were taken with it."""

    def __init__(self, view, move, batch=()):
        self.view, self.move, self.batch = view, move, batch
        self.ability = view.rules.ability[view.decision.offer_for(move).ability]
        self.seats = [arg for arg in move.args if isinstance(arg, int)]
        self.target = self.seats[0] if self.seats else None
        self.by_kind = {}

    def events(self, kind, word=None, ago=None):
        period = None if ago is None else self.view.period - ago
        if kind not in self.by_kind:
            self.by_kind[kind] = [event for event in self.view.events if event.kind == kind]
        return [e for e in self.by_kind[kind] if word in (None, e.word) and period in (None, e.period)]

    def aimed(self, ability, ago=None):
        """At whom this seat has used an ability, ever or so many periods ago."""
        return [
            seat for e in self.events("move", ability, ago) if e.actor == self.view.seat for seat in e.targets
        ]

    def proven(self, seat):
        """True for a player known to be hidden, False for one known not to be, and else None."""
        view, rules = self.view, self.view.rules
        if side := view.side_of(seat) or (view.role_of(seat) and rules.role[view.role_of(seat)].side):
            return is_hidden(rules, side)
        chances = [guilt(rules)[e.word] for e in self.events("finding") if e.targets == (seat,)]
        return bool(chances[-1]) if chances and chances[-1] in (0, 1) else None

    def words(self, seat):
        """All that a player has been shown, found or said to be."""
        acts = [(e.actor, act) for e in self.events("speech") for act in e.acts]
        said = {act.args[-1] for by, act in acts if (by if act.verb == "claim" else act.args[0]) == seat}
        return (
            said | {self.view.role_of(seat)} | {e.word for e in self.events("finding") if seat in e.targets}
        )

    def has_majority(self, seat, ago):
        """Whether well over half of a day's open votes are against a player, who has voted too."""
        ballots = self.events("ballot", ago=ago)
        against = sum(ballot.target == seat for ballot in ballots)
        return 2 * against > len(self.view.living) + 1 and any(ballot.actor == seat for ballot in ballots)

    def is_dead(self, role):
        dead = [self.view.role_of(seat) for seat in self.view.with_status("dead")]
        return dead.count(role) >= self.view.rules.cast.count(role)

    def mark(self, name, seat):
        return self.view.facts.get((name, seat), ())

    def teammates(self):
        """The turns of this batch by the seat's team."""
        return [turn for turn in self.batch if turn.view.seat in self.mark("teammates", self.view.seat)]


def reason(turn):
    """Why a move is wasted, or nothing. A move that was forced is not."""
    if found := next(_reasons(turn), ""):
        decision = turn.view.decision
        if decision.optional or any(not any(_reasons(Turn(turn.view, move))) for move in decision.moves()):
            return f"{turn.move.verb}: {found}"
    return ""


def _reasons(turn):
    yield from _in_any_game(turn)
    game = {"ND": _notre_dame, "GF": _godfather, "CT": _clocktower, "PL": _polish, "PS": _polish}
    yield from game.get(turn.ability.rule[:2], lambda _: ())(turn)


def _in_any_game(turn):
    view, ability, target = turn.view, turn.ability, turn.target
    if target is None or ability.id in ("borrow", "deflect"):
        return
    town = view.rules.side[view.side].uninformed
    others = [seat for seat in view.others if turn.proven(seat) is not False]
    if town and others and (ability.votes_against or ability.purpose == "harm") and len(turn.seats) == 1:
        if turn.proven(target) is False:
            yield "at a proven innocent"
    elif not town and ability.purpose == "harm" and ability.seen != "table" and target in view.allies:
        yield "at a partner"
    if town and ability.purpose == "help" and turn.proven(target):
        yield "for a proven foe"
    checks = ability.purpose == "inform" and ability.id not in (
        "follow",
        "witness",
        "intercept",
        "interrogate",
    )
    if town and checks and all(turn.proven(seat) is False for seat in turn.seats):
        yield "the answer is known"


def _notre_dame(turn):
    view, target = turn.view, turn.target
    if turn.ability.id == "vote":
        faces = [event.actor for event in turn.events("move", "emote", 0)]
        spoke = [event.actor for event in turn.events("speech", "say", 0)]
        if target in faces or (target in turn.aimed("paralyse", 1) and target not in spoke):
            yield "it rebounds off the paralysed"
        return
    late = turn.ability.id in ("witness", "intercept", "dying_shot")
    if not late and any(turn.has_majority(seat, view.phase == "night") for seat in turn.seats):
        yield "at the player being voted out"
    if turn.ability.id == "refuel" and turn.mark("character", target) in ("quasimodo", "phoebus"):
        yield "a passive ability has no charges"


def _godfather(turn):
    view, verb, target = turn.view, turn.move.verb, turn.target
    if verb in ("guess", "sense"):
        role = turn.move.args[1]
        again = any(e.actor == view.seat and e.args == turn.move.args for e in turn.events("move", verb))
        if turn.is_dead(role) or view.role_of(target) not in ("", role) or again:
            yield "known to be wrong"
    if verb == "buy" and view.role_of(target) not in ("", "citizen"):
        yield "no Citizen"
    if verb in ("block", "handcuffs", "silence") and set(turn.seats) & set(view.allies):
        yield "at a partner"
    if verb == "inquire" and not view.with_status("dead"):
        yield "nobody is out"
    if verb == "beautiful_mind" and view.side_of(target) not in ("", "sherlock"):
        yield "known to be wrong"


def _clocktower(turn):
    view, verb, target = turn.view, turn.move.verb, turn.target
    if verb in ("nominate", "vote", "boost") and target not in view.living:
        yield "at the dead"
    if verb == "duel" and view.role != "duellist":
        yield "not the Duellist"
    if verb in ("nominate", "vote") and view.role_of(target) == "demon":
        yield "at one's own Demon"
    if verb in ("duel", "kill") and view.role_of(target) in ("herald", "pilgrim"):
        yield "at a Traveller"


def _polish(turn):
    view, id, target, me = turn.view, turn.ability.id, turn.target, turn.view.seat
    if id in ("stake", "group_hunt") and not turn.words(target) & {"vampire_lord", "ghoul"}:
        yield "nothing points to a vampire"
    if id in ("clan_shoot", "police_shoot", "thug_shoot", "poison"):
        same = [other for other in turn.teammates() if other.ability.id == id and other.view.seat < me]
        if any(id != "poison" or other.target == target for other in same):
            yield "a teammate does the same"
    if id in ("clan_shoot", "police_shoot", "pistol", "stab", "poison") and view.role_of(target) in UNDEAD:
        yield "at the undead"
    if id == "poison" and target in turn.aimed(id, 2):
        yield "poisoned last night"
    if id.endswith("_search") or id in ("hunt", "size_up", "seek_boss"):
        answers = {e.word for e in turn.events("finding") if e.targets == (target,)}
        if target in turn.aimed(id) and any(word.startswith(("not_", "no_")) for word in answers):
            yield "the answer is known"
    if id == "heal" and target in turn.mark("ordered", me) and turn.is_dead("healer"):
        bandaged = turn.aimed("bandage", 2) + turn.aimed("bandage_two", 2)
        yield from ["the customer cannot be wounded"] * (target not in bandaged)
    if id == "direct" and turn.seats[1] == target and not turn.proven(target):
        yield "a stranger is sent to himself"
    if id == "direct" and view.role_of(target) in WILFUL:
        yield "cannot be directed"
    if id == "interrogate" and view.role_of(target) and target not in view.living:
        yield "the answer is known"
    if id in ("recruit", "police_recruit") and turn.aimed(id).count(target) > 1:
        yield "asked twice already"
    if id in ("order", "contract"):
        role = turn.move.args[0] if id == "order" else "hitman"
        if role in view.rules.role and (turn.is_dead(role) or role == view.role):
            yield "nobody else can take it"
    if id in ("order", "order_spike") and target != me and turn.has_majority(target, 0):
        yield "at the player being voted out"
    if id == "order" and view.role_of(target) == turn.move.args[0] != view.role:
        yield "nobody takes an order for himself"
    if id == "rob" and not any(other.move == turn.move for other in turn.teammates()):
        yield "the other Mugger is elsewhere"
