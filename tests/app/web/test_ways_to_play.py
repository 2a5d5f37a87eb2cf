"""A whole game in open talk and one over days, from the lobby, on the smallest phone."""

import json
import time

import pytest

from mafiazoo.app.web import floor
from mafiazoo.evals.records import read_record, verify
from mafiazoo.evals.records.people import STAND_IN
from support.browser import SMALL_PHONE
from support.cli import run
from support.serving import Served, seeded
from support.tables import Party, utc

pytestmark = pytest.mark.full


def check_fit(page, _screen):
    """Nothing sticks out, and the story keeps some lines."""
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    if page.is_visible("#story"):
        assert page.locator("#story").bounding_box()["height"] >= 70
        dock = page.locator("#dock").bounding_box()
        assert dock["y"] + dock["height"] <= SMALL_PHONE["height"] + 1


def write(page, words):
    page.fill("#dock textarea", words)
    page.wait_for_selector(".heard .hint")
    page.click("#make")


def say(page, words):
    write(page, words)
    page.locator("#feed .said", has_text=words).first.wait_for()
    page.wait_for_function("() => !document.querySelector('#dock textarea').value")


def tap(page, *seats):
    for seat in seats:
        page.click(f".seat.open[data-seat='{seat}']")


def invitation(host, name):
    host.get_by_label(f"Invite {name}").click()
    link = host.get_by_label("The link", exact=True).input_value()
    host.get_by_text("Back", exact=True).click()
    return link


def the_record(folder):
    (path,) = folder.glob("games/*.jsonl")
    return read_record(path)


def test_a_whole_game_in_open_talk(open_page, tmp_path):
    with Served(tmp_path, *seeded(tmp_path)) as server:
        host, guest = pages = open_page(SMALL_PHONE), open_page(SMALL_PHONE)
        host.goto(server.lobby)
        host.fill("[name='option players']", "5")
        host.get_by_text("Add a guest").click()
        host.get_by_label("Name of seat 5").wait_for()
        assert host.is_checked("[name=way][value=open]")
        for name, seconds in (("talk", 3600), ("turn", 3600), ("secret", 3600), ("bot", 0)):
            host.fill(f"[name={name}]", str(seconds))
        host.check("[name=short_nights]")
        check_fit(host, "lobby")
        host.click("#create")
        guest.goto(invitation(host, "Bo"))
        guest.get_by_text("Got it").click()
        host.locator("#sheet").get_by_text("Start the game").click()
        host.get_by_text("Got it").click()

        talked, deadline = False, time.monotonic() + 600
        while not guest.get_by_text("See how it ended").is_visible():
            assert time.monotonic() < deadline
            talking = [page for page in pages if page.get_by_text("Ready to vote").is_visible()]
            if talking and not talked:
                talk(talking[0], pages)
                talked = True
            for page in pages:
                page.evaluate(PLAY_ON, talked)
            host.wait_for_timeout(100)

    record = the_record(tmp_path)
    assert talked
    assert verify(record).outcome
    assert record.header.options["talk"] == "open"
    assert not any(played.fault for played in record.moves if played.seat in (0, 1))
    assert any(move.verb == "say" for seat, move, _ in record.moves if seat > 1)
    assert run("report", tmp_path).code == 0
    assert "Traceback" not in server.log


# One tap towards the end of the game. Until the test has talked, nobody is ready to vote.
PLAY_ON = """(talked) => {
  const one = (selector) => document.querySelector(selector);
  if (one("#dock.talking") && !talked) return;
  const ready = one("#ready:enabled:not([aria-pressed=true])");
  if (ready || one("#dock.talking")) return ready?.click();
  if (one(".prompt")) one(".seat.open[aria-pressed=false]").click();
  else (one("#make:enabled") ?? one("#pass:enabled"))?.click();
}"""


def talk(page, pages):
    """An accusation is on every page at once, and one can also be made by taps."""
    bot = page.locator(".seat[data-status=alive]:has([data-note=bot])").last
    name = bot.locator(".label").inner_text()
    check_fit(page, "talk")
    say(page, f"{name} is mafia")
    for other in pages:
        other.locator("#feed .said", has_text=f"{name} is mafia").first.wait_for()
    page.get_by_label("Add a claim or an accusation").click()
    bot.click()
    page.locator(".made", has_text=f"Accuse {name}").wait_for()
    check_fit(page, "talk with acts")
    page.click(".made")


def test_a_whole_game_over_days_through_an_outage_and_the_change_to_summer_time(open_page, tmp_path):
    with Served(tmp_path, *seeded(tmp_path), date=utc("2026-03-28 09:00")) as server:
        host = open_page(SMALL_PHONE, timezone_id="Europe/Warsaw")
        host.on("dialog", lambda dialog: dialog.accept("Kim"))
        host.goto(server.lobby)
        host.check("[value=notre-dame]")
        host.fill("[name='option players']", "9")
        host.get_by_text("House rules").click()
        host.select_option("[name='option missed_vote']", "warn")
        host.fill(
            "[name='option characters']", "esmeralda,frollo,clopin,jehan,louis,tristan,gringoire,cousin,djali"
        )
        host.get_by_label("Who plays seat 1", exact=True).select_option("human")
        host.get_by_label("Who plays seat 10").wait_for(state="detached")
        for _ in range(8):
            host.get_by_text("Add a guest").click()
        host.check("[name=way][value=days]")
        check_fit(host, "lobby over days")
        host.click("#create")
        host.get_by_text("Spectators").wait_for()
        game = the_record(tmp_path).replay()
        first, last = game.members("mafia")
        voter, spared, victim, *_ = (seat for seat, role in enumerate(game.roles) if role == "citizen")
        links = {seat: invitation(host, game.names[seat]) for seat in (voter, last)}
        host.locator("#sheet").get_by_text("Start the game").click()

        # The first day. The voter lives in London.
        town, mafia = open_page(SMALL_PHONE, timezone_id="Europe/London"), open_page(SMALL_PHONE)
        for page, seat in ((town, voter), (mafia, last)):
            page.goto(links[seat])
            page.get_by_text("Got it").click()
        town.get_by_text("Day 1 ends Sat 20:00 (21:00 for the host). You owe: Vote.").wait_for()
        say(town, "Good morning, Paris.")
        check_fit(town, "day")
        vote(town, first)
        town.get_by_text("It is final.").wait_for()
        check_fit(town, "voted")
        leave_having_read(town, tmp_path, voter)

        # The night in which the clocks go forward. The server is down when it ends.
        server.set_date(utc("2026-03-28 20:00"))
        host.get_by_text("Night 1 ends Sun 09:00.").wait_for()
        say(mafia, "I will see to it.")
        check_fit(mafia, "team thread")
        mafia.locator(".tabs").get_by_text("Night move").click()
        for target in (spared, victim):
            mafia.locator(".verbs").get_by_text("Shoot").click()
            tap(mafia, target, last)
            check_fit(mafia, "night move")
            mafia.click("#make")
            mafia.locator("#sent", has_text=game.names[target]).wait_for()
            check_fit(mafia, "night move sent")
            mafia.get_by_text("Change", exact=True).click()
        host.click("[data-key=host]")
        host.get_by_text("Extend the deadline").click()
        host.get_by_text("Extend", exact=True).click()
        mafia.get_by_text("The host has extended the deadline by 1 h.").wait_for()
        host.get_by_text("The morning's story").click()
        host.get_by_label("Your story").fill("The bells rang <b>twice</b>.")
        check_fit(host, "host")
        host.get_by_text("Keep it for the morning").click()
        host.wait_for_selector("#sheet", state="hidden")
        server.restart(date=utc("2026-03-29 08:30"))

        # The second day. A new player takes the voter's seat, once the voter has seen what is new.
        town.goto(links[voter])
        town.get_by_text("Day 2 ends Sun 20:00 (21:00 for the host). You owe: Vote.").wait_for()
        assert "announcements" in town.inner_text("#welcome")
        town.locator("#unread ~ .line", has_text="The bells rang <b>twice</b>.").wait_for(state="attached")
        assert town.get_by_text("I will see to it.").count() == 0
        assert town.get_attribute(f"[data-seat='{victim}']", "data-status") == "dead"
        check_fit(town, "return")
        host.wait_for_selector("#outage", state="detached")
        host.click("[data-key=host]")
        host.get_by_label(f"Replace {game.names[voter]}").select_option("human")
        town.locator("#outage", has_text="The host has given this seat to somebody else.").wait_for()
        town.goto(invitation(host, "Kim"))
        town.get_by_text("Got it").click()
        vote(town, last)
        town.wait_for_selector("#sent")
        server.set_date(utc("2026-03-29 19:00"))
        town.get_by_text("Night 2 ends Mon 08:00").wait_for()
        check_fit(town, "night")
        town.locator(".tabs").get_by_text("Read").click()
        town.get_by_text("The town sleeps.").wait_for()
        check_fit(town, "night reading")
        server.set_date(utc("2026-03-30 07:00"))
        town.get_by_text("See how it ended").wait_for()

    record = the_record(tmp_path)
    assert verify(record).outcome.winners == ("town",)
    assert [move.args for _, move, _ in record.moves if move.verb == "shoot"] == [(victim, last)]
    assert not any(STAND_IN in played.fault for played in record.moves)
    assert "Traceback" not in server.log


def vote(page, seat):
    page.locator(".tabs").get_by_text("Vote").click()
    tap(page, seat)
    check_fit(page, "vote")
    page.click("#make")


def leave_having_read(page, folder, seat):
    (state,), deadline = folder.glob("tables/[!.]*.json"), time.monotonic() + 600
    while json.loads(state.read_bytes())["chairs"][seat]["lines_read"] < page.locator("#feed .line").count():
        assert time.monotonic() < deadline
        page.wait_for_timeout(100)
    page.goto("about:blank")


def test_a_polish_day_over_days_fits_and_a_flood_is_refused_with_the_words_kept(open_page, tmp_path):
    timetable, begun = {"zone": "UTC"}, utc("2026-01-05 10:00")
    party = Party(
        tmp_path / "party", "polish-full", ["human"] * 27, timetable=timetable, begun=begun, start=False
    )
    for guest in party.guests.values():
        guest.leave()
    party.host.send("start")
    with Served(tmp_path, date=begun) as server:
        page = open_page(SMALL_PHONE, timezone_id="UTC")
        page.goto(f"{server.url}{server.take_over(party)}#{party.guests[0].token}")
        page.get_by_text("Got it").click()
        page.get_by_text("Day 1 ends Mon 21:00. From 20:30 a vote counts half. You owe: Vote.").wait_for()
        check_fit(page, "polish day")
        page.locator(".tabs").get_by_text("Story").click()
        write(page, "It was a dark night.")
        page.locator("#sent", has_text="It was a dark night.").wait_for()
        check_fit(page, "polish story")

        server.set_date(utc("2026-01-05 20:30"))
        page.get_by_text("A vote now counts half.").wait_for()
        page.locator(".tabs").get_by_text("Talk").click()
        page.locator(".verbs").get_by_text("Vote").click()
        check_fit(page, "polish late vote")
        tap(page, 9)
        page.click("#make")
        page.locator("#deadline b").wait_for(state="detached")

        for number in range(floor.POST_BURST - 1):
            say(page, f"Message {number}.")
        write(page, "One too many.")
        page.locator("#dock .problem", has_text="You are writing too fast; send it again in 2 s").wait_for()
        assert page.input_value("#dock textarea") == "One too many."
        check_fit(page, "flood")

        server.set_date(utc("2026-01-05 21:00"))
        page.get_by_text("Replies close Mon 22:00.").wait_for()
        check_fit(page, "reply window")
