"""The pages in Chromium, against the real server."""

import time
from random import Random

import pytest

from mafiazoo.app.web.config import Config
from mafiazoo.evals.records import read_record, verify
from mafiazoo.rules import BUILT_IN, load_rules
from support.browser import DESKTOP, PHONE, new_page
from support.cli import run
from support.model_seats import says
from support.model_server import ModelServer
from support.serving import Served, seeded
from support.tables import Party

pytestmark = pytest.mark.full

WORDS = "<img src=x onerror=alert(1)> **Я мирный** لا أصدق"
FROZEN_BOTS = "--offer", "heuristic=heuristic@1"
"""Their play never changes, and so neither does whom they kill."""
# Taps through whatever the page offers, as fast as a secret call of a test needs.
TAP_ALONG = """() => setInterval(() => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const turn = document.getElementById("dock").dataset.turn;
  const problem = all("#dock .problem")[0].textContent;
  if (problem && !problem.includes("already been made")) throw new Error(problem);
  if (!turn) return;
  const pick = (list) => list[turn % list.length];
  const verbs = all(".verbs .chip");
  if (verbs.length && pick(verbs).ariaPressed === "false") return pick(verbs).click();
  const seat = pick(all(".seat.open[aria-pressed=false]")) ?? all(".seat.open")[0];
  const next = pick(all(".words .chip")) ?? seat;
  if (all(".prompt").length) return next.click();
  const [text] = all("#dock textarea:not([hidden])");
  if (text && !text.value) {
    text.value = "🙂";
    text.dispatchEvent(new Event("input"));
  }
  document.getElementById("make").click();
}, 40)"""


def sit_down(page, served, folder, ruleset, secret, seed=0, **setup):
    """One person, who hosts, among bots. Returns a function that reads the record."""
    seats = [{}] + [{"agent": "heuristic"}] * (len(load_rules(ruleset, **setup.get("options", {})).seats) - 1)
    pace = {"turn": 600, "secret": secret, "bot": 0}
    setup |= {"config": Config(seed=seed), "host_seat": 0, "pace": pace, "start": False}
    party = Party(folder / str(seed), ruleset, seats, **setup)
    page.goto(f"{served.url}{served.take_over(party)}#{party.host.token}")
    page.locator("#sheet").get_by_text("Start the game").click()
    page.locator("#sheet").get_by_text("Got it").click()
    return lambda: read_record(served.folder / "games" / party.table.saved.record)


def take_turn(page):
    """Make the move that is asked for, by typing and tapping. Returns whether there was one."""
    turn = page.get_attribute("#dock", "data-turn")
    if turn:
        if page.is_visible("#dock textarea"):
            page.fill("#dock textarea", WORDS)
        while page.is_visible(".prompt"):
            page.locator(".seat.open[aria-pressed=false]").last.click()
        if page.is_visible("#dock textarea"):
            page.wait_for_selector(".heard .hint")
        page.click("#make")
        page.wait_for_selector(f'#dock:not([data-turn="{turn}"])')
    return bool(turn)


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_whole_game_from_the_lobby_through_a_reload_and_a_restart(browser, tmp_path):
    with (
        ModelServer() as model,
        Served(tmp_path, *seeded(tmp_path), "--offer", f"mock={model.spec()}", *FROZEN_BOTS) as server,
    ):
        host, guest = pages = new_page(browser, DESKTOP), new_page(browser, PHONE)
        host.goto(server.lobby)
        host.get_by_text("House rules").click()
        host.fill("[name='option rounds']", "1")
        host.check("[name=way][value=turns]")
        host.get_by_text("Add a guest").click()
        host.get_by_label("Name of seat 2").press_sequentially("<b>Мария</b> نور")
        host.get_by_label("Who plays seat 3").select_option("mock")
        for name, seconds in (("turn", "600"), ("secret", "20"), ("bot", "0")):
            host.fill(f"[name={name}]", seconds)
        host.click("#create")
        host.get_by_label("Invite <b>Мария").click()
        host.get_by_alt_text("The link as a QR code").wait_for()
        link = host.get_by_label("The link", exact=True).input_value()
        guest.goto(link)
        role = guest.inner_text(".card h3")
        guest.get_by_text("Got it").click()
        host.get_by_text("Trying mock").wait_for(state="detached")
        host.locator("#sheet").get_by_text("Start the game").click()
        host.get_by_text("Got it").click()

        # The first call is long enough for the host's night move; the later ones are played by the stand-in.
        host.wait_for_selector(".prompt")
        take_turn(host)
        host.click("[data-key=host]")
        host.get_by_text("Time limits").click()
        host.fill("[name=secret]", "1")
        host.keyboard.press("Tab")
        host.click("#sheet-close")

        made, deadline = 0, time.monotonic() + 300
        while not guest.get_by_text("See how it ended").is_visible():
            assert time.monotonic() < deadline
            for page in pages:
                if page.is_visible("#sheet"):  # what the stand-in did at night
                    page.click("#sheet-close")
                if page.inner_text("#period").startswith("Day") and take_turn(page):
                    made += 1
                    if made == 1:
                        guest.reload()
                        guest.locator("[data-kind=role]", has_text=role).first.wait_for()
                    elif made == 3:
                        server.restart()
                        for waiting in pages:
                            waiting.wait_for_selector("#outage", state="detached")
            host.wait_for_timeout(100)
        assert made > 3

        assert guest.locator(".said", has_text=WORDS).count() > 0
        assert guest.locator("#feed img, #seats b").count() == 0
        assert fits(guest)
        guest.get_by_text("See how it ended").click()
        guest.wait_for_selector(".scores")
        with guest.expect_popup() as popup:
            guest.get_by_role("link", name="Replay").click()
        popup.value.get_by_text("Мария").first.wait_for(state="attached")
        assert all(address.startswith(server.url) for page in pages for address in page.fetched)
        assert host.errors == guest.errors == []
        for page in pages:
            page.context.close()

    (path,) = tmp_path.glob("games/*.jsonl")
    record = read_record(path)
    assert verify(record).outcome
    assert record.header.seats[:4] == ["human", "human", "mock", "heuristic"]
    own = [played for played in record.moves if played.seat < 2 and not played.fault]
    assert len(own) == made + 1
    assert own[0].move.verb in ("kill", "save", "check")
    assert {seat for seat, _ in record.calls} == {2}
    assert run("report", tmp_path).code == run("replay", path, "--verify").code == 0
    assert "Traceback" not in server.log
    assert not any(secret in server.log for secret in (link.partition("#")[2], host.url.partition("#")[2]))


@pytest.mark.parametrize("ruleset", BUILT_IN[1:])
def test_a_day_and_a_night_of_every_other_ruleset(page, served, tmp_path, ruleset):
    # A person who is killed in the first night may have had no move, and then sits down again.
    for seed in range(4):
        record = sit_down(page, served, tmp_path, ruleset, 0.5, seed)
        page.evaluate(TAP_ALONG)
        third_period = page.locator("h3.line").nth(2)
        third_period.or_(page.get_by_text("See how it ended")).first.wait_for(
            state="attached", timeout=120_000
        )
        if own := [played for played in record().moves if played.seat == 0 and not played.fault]:
            break
    assert own
    assert {"day", "night"} <= {line.split()[0].lower() for line in page.locator("h3.line").all_inner_texts()}
    assert fits(page)


def test_a_speech_by_keyboard_alone_and_a_secret_that_stays_out_of_it(page, served, tmp_path):
    for seed in range(4):
        record = sit_down(page, served, tmp_path, "finnish", 0.05, seed)
        page.get_by_role("heading", name="Day 1").first.wait_for()
        if page.is_visible(".seat.me[data-status=alive]"):
            break

    def reach(selector):
        for _ in range(60):
            if page.evaluate("selector => document.activeElement.matches(selector)", selector):
                return
            page.keyboard.press("Tab")
        pytest.fail(f"the Tab key never reaches {selector}")

    def press(selector):
        page.wait_for_selector(f"{selector}:enabled")
        reach(selector)
        page.keyboard.press("Enter")

    page.get_by_role("heading", name="private note").wait_for()
    reach("#dock textarea")
    page.keyboard.type("for your eyes only")
    press("#pass")
    page.get_by_text("That sends none of what you wrote").wait_for()
    press("#pass")
    page.get_by_role("heading", name="your turn to speak").wait_for()
    assert page.input_value("#dock textarea") == ""
    press("[data-key=Claim]")
    press("[data-key=villager]")
    press("[data-key=Report]")
    target = page.locator(".seat.open").first.get_attribute("data-seat")
    press(f'.seat[data-seat="{target}"]')
    press("[data-key=mafia]")
    reach("#dock textarea")
    page.keyboard.type("שלום")
    page.wait_for_selector("#make:enabled")
    page.keyboard.press("Enter")
    assert (
        page.locator(".said", has_text="שלום").evaluate("said => getComputedStyle(said).direction") == "rtl"
    )
    speech = next(played.move for played in record().moves if played.seat == 0 and played.move.text)
    assert str(speech) == f"claim villager; report {target} mafia: שלום"


def test_the_host_pauses_and_seats_a_traveller(page, served, tmp_path):
    record = sit_down(page, served, tmp_path, "clocktower", 600, options={"reserved": 1})
    page.click("[data-key=host]")
    page.get_by_role("button", name="Pause").click()
    page.get_by_role("button", name="Resume").wait_for()
    page.get_by_text("The host's moves").click()
    form = page.locator(".host-move[data-verb=seat]")
    form.get_by_label("Player").select_option(label="Kai")
    form.get_by_label("Role").select_option(label="pilgrim")
    form.get_by_role("button", name="Seat").click()
    page.get_by_role("button", name="Resume").click()
    page.get_by_role("button", name="Pause").wait_for()
    assert str(record().moves[-1].move) == "seat 10 pilgrim by_lot"


def test_a_model_as_the_reader_shows_what_it_hears_in_another_language(browser, tmp_path):
    with ModelServer(script=[says(acts=[])]) as model:
        (tmp_path / "web.yaml").write_text(f"reader: {model.spec()}")
        config = Config(seed=1, reader=model.spec())
        party = Party(tmp_path / "party", "plain", ["human"] * 7, config=config, pace={"turn": 600, "bot": 0})
        party.play(Random(0), lambda game: game.topic.id == "speech")
        guest = party.guests[party.game.waiting[0]]
        target = party.game.names[party.game.view(party.game.waiting[0]).others[0]]
        model.script[:] = [says(acts=[f"accuse {target}"])] * 9
        with Served(tmp_path / "web", "--config", tmp_path / "web.yaml") as server:
            page = new_page(browser, PHONE)
            page.goto(f"{server.url}{server.take_over(party)}#{guest.token}")
            page.get_by_text("Got it").click()
            page.fill("#dock textarea", "Nie ufam ci")
            page.locator(".heard .chip").get_by_text(target).wait_for()
            page.click("#make")
            page.locator("#feed").get_by_text("Nie ufam ci").wait_for()
