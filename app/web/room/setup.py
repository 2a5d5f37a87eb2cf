"""What can be played in a room, and a host's request for one."""

from typing import Annotated, Literal

from pydantic import Field

from ....rules import Rules, SetupError, find_ruleset
from ....rules.core.errors import unknown
from ....rules.core.guide import Guide
from ....rules.core.options import MAX_SEATS
from ....rules.mechanics.floor import TalkOptions
from ....rules.text.names import read_names
from ..config import Config
from ..setup import Json, RulesChoice, Word, describe_lobby, preview

DISCUSSION, DISCUSSION_SECONDS = "discussion", 300
_WRITTEN_TALK = ("talk", "speeches")
Seconds = Annotated[int, Field(ge=5, le=3600)]


class RoomSetup(RulesChoice):
    names: list[Word] = Field(min_length=1, max_length=MAX_SEATS)
    """Round the table. An empty one is filled in."""
    deal: Literal["phones", "pass", "cards"] = "pass"
    free: bool | None = None
    """Whether the discussion is free, and not in turns. By default as the ruleset's guide has it."""
    times: dict[Word, Seconds] = Field(default_factory=dict[str, int])
    """By a topic's id, or `discussion`, in place of the usual."""

    def check(self, rules: Rules) -> None:
        if len(self.names) != len(rules.seats):
            raise SetupError(f"{len(self.names)} names are listed for {len(rules.seats)} seats")
        if isinstance(rules.options, TalkOptions) and rules.options.open_talk:
            raise SetupError("talk=open is for written talk; in a room, choose a free discussion")
        usual = usual_times(rules)
        for key in self.times.keys() - usual.keys():
            raise SetupError(unknown("time", key, usual))

    @property
    def labels(self) -> tuple[str, ...]:
        names = [name.strip() or f"Player {number}" for number, name in enumerate(self.names, 1)]
        return read_names(names, len(names))


def guide_of(rules: Rules) -> Guide:
    if rules.guide is None:
        raise SetupError(f"{rules.id} has no guide for a host, so it cannot be played in a room")
    return rules.guide


def usual_times(rules: Rules) -> dict[str, tuple[str, int]]:
    """The title and the seconds of all that is timed."""
    cues = [cue for cue in guide_of(rules).cues if cue.seconds and cue.topic.id in rules.topic]
    timed = {cue.topic.id: (cue.title, cue.seconds) for cue in cues}
    return {DISCUSSION: ("Free discussion", DISCUSSION_SECONDS), **timed}


def describe_choices(config: Config) -> Json:
    rulesets = [
        entry | {"options": [option for option in entry["options"] if option["key"] not in _WRITTEN_TALK]}
        for entry in describe_lobby(config)["rulesets"]
        if find_ruleset(entry["id"]).rules().guide
    ]
    return {"rulesets": rulesets}


def preview_room(choice: RulesChoice) -> Json:
    rules = choice.rules()
    guide = guide_of(rules)
    in_turns = {topic.id for topic in guide.discussion}
    times = [
        {"id": key, "title": title, "seconds": seconds, "in_turns": key in in_turns}
        for key, (title, seconds) in usual_times(rules).items()
    ]
    return preview(choice) | {"free": guide.free, "times": times}
