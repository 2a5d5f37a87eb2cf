"""Deadlines keep to the host's clocks. Poland's went forward on 29 March 2026, and back on 25 October."""

import pytest
from pydantic import ValidationError

from mafiazoo.app.web.setup import explain
from mafiazoo.app.web.timetable import Timetable
from support.tables import utc


@pytest.mark.parametrize(
    ("phase", "settings", "begun", "ends"),
    [
        ("day", {}, "2026-03-28 08:00", "2026-03-28 20:00"),
        ("night", {}, "2026-03-28 20:00", "2026-03-29 07:00"),
        ("night", {}, "2026-10-24 19:00", "2026-10-25 08:00"),
        ("night", {"night_ends": "02:30"}, "2026-03-28 20:00", "2026-03-29 01:30"),
        ("night", {"night_ends": "02:30"}, "2026-10-24 19:00", "2026-10-25 00:30"),
        ("day", {}, "2026-03-28 16:01", "2026-03-29 19:00"),
        ("day", {"day_length": 2}, "2026-03-28 08:00", "2026-03-29 19:00"),
        ("day", {"zone": "Pacific/Kiritimati"}, "2026-03-28 11:00", "2026-03-29 07:00"),
    ],
    ids=["winter", "11 hours", "13 hours", "no such hour", "twice", "too near", "two days", "UTC+14"],
)
def test_a_period_ends_at_its_hour(phase, settings, begun, ends):
    assert Timetable(**{"zone": "Europe/Warsaw"} | settings).end_of(phase, utc(begun)) == utc(ends)


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        *(({"zone": zone}, "is not the name of a time zone") for zone in ("Warsaw", "Europe", "../x", "")),
        ({"day_ends": "21:00+02:00"}, "the end of the day is wrong: give it in hours and minutes"),
        ({"day_ends": "09:00"}, "at least four times the time for a reply"),
        ({"night_ends": "23:59"}, "at least four times the time for a reply"),
        ({"reply_minutes": 0}, "the time for a reply must be at least 1"),
    ],
)
def test_a_timetable_that_cannot_be_kept_is_refused(settings, reason):
    with pytest.raises(ValidationError) as refusal:
        Timetable(**{"zone": "UTC"} | settings)
    assert reason in explain(refusal.value)
