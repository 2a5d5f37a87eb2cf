"""The night's script. Its words, steps and pauses follow from the public cast alone."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from ....rules import PASS, Decision, Knowledge, Move
from ....rules.core.declarations import INFORMED, Role
from ....rules.core.guide import Call
from ....rules.core.moves import SKIP
from ..setup import Json
from .hosting import Hosting, moves_of, only_talk
from .steps import Button, Step, Steps, duration, listed, note, say
from .telling import AWAKE, SHOULDER, describe_card, has_new_role, publish, role_name, spoken, tell

PAUSE, SHORT_PAUSE, WALK = (5, 9), (2, 4), (15, 20)
"""The bounds in seconds of a call's pause, of its end's, and of the walk round the table."""
_NO_NEWS = "There is nothing to show tonight: cross your arms."
_OUT = "{targets} has died tonight, and does not wake. If their eyes open, sign to them to close them."


class Night:
    """It begins with the next event that the room has not heard."""

    def __init__(self, host: Hosting) -> None:
        self.host, self.game = host, host.game
        host.said += 1
        self.public = Knowledge.copy_of(host.public_view())
        self.out: set[int] = set()
        """Those who have died tonight before their turn."""
        self.picked: dict[tuple[int, str], Move] = {}
        """By seat and topic, the moves that the engine has yet to ask for."""
        self.opened: dict[str, int] = {}
        """The place in the log at which each topic first came up."""
        self.lot = Random(f"{self.game.seed}/pauses/{self.public.period}")

    def run(self) -> Steps[None]:
        host, until = self.host, self.host.said
        host.eyes_closed = True
        changed = [seat for seat in host.rules.seats if has_new_role(host, seat, until)]
        words = say(f"Night {self.public.number} falls. Everyone, close your eyes.")
        lines = [words, *_walk(tell(host, changed, SHOULDER, until)) * bool(changed)]
        yield Step("nightfall", "Nightfall", lines, [Button("next", "All eyes are closed")])
        calls = self._calls()
        for place, (call, copy) in enumerate(calls):
            yield from self._wake(call, copy, [later for later, _ in calls[place + 1 :]])
        while waiting := self._advance():
            # No call was made for this decision, so it is taken in silence.
            seat, decision = next(iter(waiting.items()))
            lines = [note(f"Touch the shoulder of {listed([seat])}, and let them point.")]
            yield from self._take_move(Step("unscripted", "In silence", lines), [seat], decision)
        yield from self._before_dawn(
            host.guide.walks or any(call not in host.guide.calls for call, _ in calls)
        )

    # The calls

    def _calls(self) -> list[tuple[Call, int | None]]:
        """Tonight's. A role that several hold alone is called for each, by number."""
        rules, number, calls = self.host.rules, self.public.number, list(self.host.guide.calls)
        for call in filter(None, (self._call_for(role) for role in rules.roles if role.id in rules.cast)):
            # Before the last call on its topic, which can then still give its result at once.
            alike = [place for place, other in enumerate(calls) if call.topic and other.topic == call.topic]
            calls.insert(max(alike, default=len(calls)), call)
        due: list[tuple[Call, int | None]] = []
        for call in calls:
            if number < call.first_night or (call.last_night is not None and number > call.last_night):
                continue
            known = filter(None, map(self.public.role_of, self.public.living)) if call.public else rules.cast
            copies = sum(_wakes(call, role, rules.role[role].side) for role in known)
            if copies > 1 and not call.team:
                touched = replace(call, name=f"{call.name} whose shoulder I touch")
                due += [(touched, copy) for copy in range(copies)]
            elif copies:
                due.append((call, None))
        return due

    def _call_for(self, role: Role) -> Call | None:
        """A call for a role that wakes and that the guide does not know, such as a user's own."""
        made = [call.topic for call in self.host.guide.calls if _wakes(call, role.id, role.side)]
        topics = [topic for ability in role.abilities for topic in ability.when if topic.secret]
        topic = next(
            (topic for topic in topics if topic not in made and topic.id not in self.host.cues), None
        )
        if topic is None and (made or INFORMED not in role.traits):
            return None
        words = "Point to show me your move." if topic else "I show you what you learn."
        return Call(role_name(role.id, self.host.rules), words, roles=(role.id,), topic=topic)

    def _wake(self, call: Call, copy: int | None, later: Sequence[Call]) -> Steps[None]:
        host, game, waiting = self.host, self.game, self._advance()
        holders = [seat for seat in self.public.living if _wakes(call, game.roles[seat], game.sides[seat])]
        warnings = [note(host.fill(_OUT, targets=[seat])) for seat in holders if seat in self.out]
        awake = [seat for seat in holders if seat not in self.out]
        awake = awake if copy is None else awake[copy : copy + 1]
        asked = [seat for seat in awake if call.topic and seat in waiting and game.topic == call.topic]
        until = self._settled([call, *later])
        time = f" You have {duration(call.seconds)}." * bool(call.seconds)
        tellings = tell(host, awake, AWAKE, until, together=True)
        lines = [
            say(f"{call.name}, open your eyes. {call.words}{time}"),
            self._who(call, awake, asked, until),
            *warnings,
            *tellings,
            *[note(_NO_NEWS)] * bool(awake and not (call.topic or call.team or tellings)),
        ]
        step = Step(f"call {call.name}", call.name, lines, pause=call.seconds or self.lot.randint(*PAUSE))
        if asked:
            yield from self._take_move(step, [*asked, *awake], waiting[asked[0]])
        else:
            yield step
        self._advance()
        results = tell(host, awake, AWAKE, self._settled(later), together=True)
        lines = [*results, *[note("Wait for a nod.")] * bool(results), say(f"{call.name}, close your eyes.")]
        yield Step(f"sleep {call.name}", call.name, lines, pause=self.lot.randint(*SHORT_PAUSE))

    def _settled(self, to_come: Sequence[Call]) -> int:
        """How much of the log may be told before these calls.

        If none of them has a move, the engine knows more already. To tell it now would give that away.
        """
        topic = next((call.topic.id for call in to_come if call.topic), "")
        return self.opened.get(topic, len(self.game.log))

    def _who(self, call: Call, awake: list[int], asked: list[int], until: int) -> Json:
        if not awake:
            return note("Nobody wakes. Act as if somebody had, and let the same time pass.")
        parts = [f"Awake: {listed(awake)}."]
        if call.topic and not asked:
            parts.append("There is no move to make tonight: cross your arms to show it.")
        elif asked and len({self.game.roles[seat] for seat in awake}) > 1:
            parts.append(f"{listed(asked)} decides.")
        if not call.team and (card := describe_card(self.host.view(awake[0], until))):
            parts += card["marks"]
        return note(" ".join(parts))

    def _take_move(self, step: Step, movers: list[int], decision: Decision) -> Steps[None]:
        buttons = [Button("pass", "No move", "plain")] * decision.optional
        answer = yield replace(step, buttons=buttons, choices={movers[0]: moves_of(decision)})
        for seat in movers:
            self.picked[seat, decision.topic] = PASS if answer.seat is None else answer.move

    def _advance(self) -> dict[int, Decision]:
        """Play on to the night's next decisions, and return those. The morning's are left alone."""
        host, game = self.host, self.game
        while game.topic and game.topic.secret and game.period == self.public.period:
            if host.asks(*host.cues):
                break
            self.opened.setdefault(game.topic.id, len(game.log))
            self.out |= {leaver.seat for leaver in game.table.unannounced}
            waiting: dict[int, Decision] = {}
            for seat, decision in list(game.pending.items()):
                if decision.idle or only_talk(decision):
                    host.submit(seat, SKIP)
                elif (move := self.picked.pop((seat, decision.topic), None)) and decision.offer_for(move):
                    host.submit(seat, move)
                else:
                    waiting[seat] = decision
            if waiting:
                return waiting
        return {}

    # The end

    def _before_dawn(self, walks: bool) -> Steps[None]:
        host, log = self.host, self.game.log
        notices = {notice.id for notice in host.guide.night_notices}
        end = host.said
        for place, (_, event) in enumerate(log[host.said :], host.said):
            if event.public and event.kind == "notice" and event.word in notices:
                end = place + 1
            elif event.public:
                break
        words = spoken(host, [event for _, event in log[host.said : end] if event.public])
        tellings = tell(
            host, [seat for seat in self.public.living if seat not in self.out], SHOULDER, len(log)
        )
        if walks or words or tellings:
            yield Step(
                "walk", "Before dawn", [*map(say, words), *_walk(tellings)], pause=self.lot.randint(*WALK)
            )
            publish(host, end, words)


def _walk(tellings: list[Json]) -> list[Json]:
    """Footsteps can be heard, so the host passes everybody."""
    stops = "and stop for these players." if tellings else "although nobody has news."
    return [note(f"Walk slowly round the whole table, {stops}"), *tellings]


def _wakes(call: Call, role: str, side: str) -> bool:
    return side == call.side if call.side else role in call.roles
