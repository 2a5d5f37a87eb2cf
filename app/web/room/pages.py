"""What each page of a room is shown. Only the host's is built from more than the room has heard."""

from collections import Counter, defaultdict

from ....rules import HOST, Offer, Rules, View
from ..clients import Viewer
from ..describe import describe_game, describe_offer
from ..ending import describe_ending, describe_standings
from ..setup import Json
from ..transcript import Transcript
from .saved import SavedRoom
from .script import Script
from .steps import Step
from .telling import describe_card, role_name, sentences

_NEWS = ("finding", "notice")
_PUBLIC_LINES = ("say", "counts", "sign")


class Pages:
    """For one run of the script. After an undo, there is a new one."""

    def __init__(self, script: Script, saved: SavedRoom) -> None:
        self.script, self.host, self.saved = script, script.host, saved
        rules = self.host.rules.public
        titles = {role: role_name(role, rules) for role in rules.role}
        self._handbook = describe_game(rules) | {"names": self.host.game.names, "titles": titles}
        self._public = Transcript()
        self._known: tuple[int, dict[int, Json]] = -1, {}

    def common_parts(self) -> Json:
        host, saved, step = self.host, self.saved, self.script.step
        view = host.public_view()
        self._public.follow(view)
        shown = step if step and step.public else None
        return {
            "game": self._handbook,
            "table": {"stage": saved.stage, "number": len(saved.earlier) + 1, "deal": saved.setup.deal},
            "period": self._period(),
            "eyes_closed": host.eyes_closed,
            "seats": [{"status": seat["status"], "tags": seat["tags"]} for seat in self._public.seats],
            "announced": list(host.announced),
            "scene": shown and {"title": shown.title, "lines": _public_lines(shown)},
            "clock": self._clock(shown),
            "ending": describe_ending(host.game) if saved.ended else None,
            "standings": describe_standings(host.game, saved),
        }

    def own_parts(self, viewer: Viewer, open_links: Counter[int | None]) -> Json:
        if viewer.host_token:
            return {"host": self._host(viewer.host_token, open_links)}
        if viewer.chair is None:
            return {}
        return {"me": {"seat": viewer.chair, "devices": open_links[viewer.chair]}, **self._own(viewer.chair)}

    def _period(self) -> tuple[str, int] | None:
        view = self.host.public_view()
        return (view.phase, view.number) if self.host.said > self.host.start else None

    def _clock(self, step: Step | None) -> Json | None:
        timer = self.saved.timer
        if not step or not step.seconds:
            return None
        return {"limit": step.seconds + timer.extra, "used": timer.used, "since": timer.since}

    def _own(self, seat: int) -> Json:
        """A phone shows a night's news only once the room has heard the morning's."""
        said = self.host.said
        if self._known[0] != said:
            self._known = said, {}
        known = self._known[1]
        if seat not in known:
            known[seat] = _describe_knowledge(self.host.view(seat, said))
        return known[seat]

    # For the host

    def _host(self, token: str, open_links: Counter[int | None]) -> Json:
        script, saved, step = self.script, self.saved, self.script.step
        parts: Json = {"revision": saved.revision, "step": step and _describe_step(step, self.host.rules)}
        if step and step.handed_over:
            return parts
        links = [
            {"token": chair.token(token), "joined": chair.joined, "devices": open_links[chair.seat]}
            for chair in saved.chairs
            if chair.token_digest
        ]
        return parts | {
            "last": script.last,
            "links": links,
            "moves": [describe_offer(offer, self.host.rules) for offer in script.host_offers()],
            "secrets": self._secrets() if self.host.dealt else None,
        }

    def _secrets(self) -> Json:
        """Each player as the engine has them, and the rules' reasons for what happened lately."""
        host, game = self.host, self.host.game
        events = [event for event in game.view(HOST).events if event.period >= game.period - 1]
        events = [event for event in events if event.kind == "ruling"]
        reasons: defaultdict[str, list[list[str]]] = defaultdict(list)
        for event, text in zip(events, sentences(events, host.rules), strict=True):
            reasons[host.rules.period_name(event.period)].append([event.rule, text])
        return {
            "roles": list(game.roles),
            "sides": list(game.sides),
            "cards": [self._own(seat)["card"] for seat in host.rules.seats],
            "reasons": list(reasons.items()),
        }


def _describe_knowledge(view: View) -> Json:
    news = [event for event in view.events if not event.public and event.kind in _NEWS]
    told = zip(news, sentences(news, view.rules), strict=True)
    return {
        "card": describe_card(view),
        "news": [[view.rules.period_name(event.period), text] for event, text in told if text],
    }


def _public_lines(step: Step) -> list[Json]:
    return [line for line in step.lines if line["kind"] in _PUBLIC_LINES]


def _describe_step(step: Step, rules: Rules) -> Json:
    def offers(seat: int) -> list[Json]:
        return [_describe_offer(offer, rules) for offer in step.choices[seat]]

    return {
        "key": step.key,
        "title": step.title,
        "lines": step.lines,
        "buttons": [button._asdict() for button in step.buttons],
        "choices": [[seat, offers(seat)] for seat in step.choices],
        "ask": step.ask,
        "ballot": step.ballot,
        "hands": step.hands and step.hands._asdict(),
        "pause": step.pause,
        "handed_over": step.handed_over,
    }


def _describe_offer(offer: Offer, rules: Rules) -> Json:
    return {"words": ()} | describe_offer(offer, rules)
