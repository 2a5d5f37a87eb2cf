"""A room in a real browser, on a phone of 360 by 640."""

import shutil

import pytest

from mafiazoo.evals.records import read_record, verify
from support.browser import DESKTOP, SMALL_PHONE
from support.rooms import ANN, BO, CLOCKTOWER, CY, DI, GODFATHER, GUS, HAL, IDA, KAI, Evening
from support.serving import Served, seeded

pytestmark = pytest.mark.full
NAMES = ["Aino", "<b>Bo</b>", "Chiara", "داریوش", "Eero", "Maximiliana Alexandra von Hohenlohe", "Gus"]
_FITS = """() => document.documentElement.scrollWidth <= innerWidth
    && script.scrollWidth <= script.clientWidth
    && controls.getBoundingClientRect().bottom <= innerHeight + 1"""
_MOVED_ON = "(before) => document.body.dataset.revision != before && !document.body.matches('.sending')"


class Host:
    def __init__(self, page):
        self.page = page
        page.wait_for_selector("#script > *")

    def answer(self, *selectors):
        """Tap these, of which the last answers the step, and wait for the next."""
        before = self.page.get_attribute("body", "data-revision")
        for selector in selectors:
            assert self.page.evaluate(_FITS)
            self.page.click(selector)
        self.page.wait_for_function(_MOVED_ON, arg=before)

    def go(self, *seats):
        self.answer(*map(player, seats), "#controls .primary")

    def until(self, title):
        while self.page.inner_text("#who") != title:
            self.answer("#controls :is([data-key=next], [data-key=pass])")

    def seats(self, state):
        cells = self.page.locator(f"#script .player{state}")
        return cells.evaluate_all("(cells) => cells.map((cell) => Number(cell.dataset.seat))")

    @property
    def script(self):
        return self.page.inner_text("#script")


def player(seat):
    return f"#script .player[data-seat='{seat}']"


def take_over(open_page, served, evening):
    """Go on in a browser with a room that has been played so far without a server."""
    for part in ("games", "rooms"):
        shutil.copytree(evening.folder / part, served.folder / part, dirs_exist_ok=True)
    page = open_page(SMALL_PHONE)
    page.goto(f"{served.url}/r/{evening.room.saved.id}#{evening.host.token}")
    return Host(page)


def test_a_whole_game_from_the_lobby_through_an_undo_a_reload_and_a_restart(open_page, tmp_path):
    page, phone, screen = open_page(SMALL_PHONE), open_page(SMALL_PHONE), open_page(DESKTOP)
    with Served(tmp_path, *seeded(tmp_path)) as server:
        page.goto(server.lobby)
        page.wait_for_selector("#setup:visible")
        page.click("a[href='/room']")
        for seat, name in enumerate(NAMES):
            page.locator("#names input").nth(seat).fill(name)
        page.check("input[value=phones]")
        page.reload()
        page.wait_for_selector("#names input")
        page.click("#create")
        host = Host(page)
        (path,) = (tmp_path / "games").glob("*.jsonl")
        roles = verify(read_record(path)).roles
        first, second = (seat for seat, role in enumerate(roles) if role == "mafia")
        angel, sheriff, villager = map(roles.index, ("angel", "sheriff", "villager"))

        screen.goto(page.url.partition("#")[0])
        page.locator(".links button").nth(sheriff).click()
        page.wait_for_selector(".code img")
        phone.goto(page.input_value("#sheet input"))
        page.wait_for_selector("#sheet", state="hidden")
        assert page.locator(".links [data-joined]").count() == 1
        phone.click("text=Look at my role")
        assert phone.inner_text(".card h3") == "Sheriff"

        host.until("Mafia")
        phone.wait_for_selector("#sheet", state="hidden")
        screen.wait_for_selector("text=Eyes closed.")
        assert host.seats(":disabled") == [first, second]
        host.go(villager)
        host.answer("#undo")
        host.go(angel)
        host.until("Angel")
        page.click(player(villager))
        page.reload()
        page.wait_for_selector(f"{player(villager)}[aria-pressed=true]")
        host.go()
        host.until("Sheriff")
        host.go(first)
        assert "Gun: mafia" in host.script and page.locator(".sign svg").is_visible()
        host.until("Discussion")
        screen.wait_for_selector(f".latest :text('{NAMES[angel]}')")
        page.click("text=Start the clock")
        for watching in (page, screen):
            watching.wait_for_selector(".timer[data-state=running]")

        server.__exit__()
        page.wait_for_selector("#outage")
        page.click("text=End the discussion")
        server.__enter__()
        page.wait_for_selector("text=Whose slip is it?")

        def execute(seat, other):
            voters = host.seats(":enabled")
            for voter in reversed(voters):
                spare = next(spare for spare in voters if spare not in (seat, other, voter))
                suspects = [suspect for suspect in (seat, other, spare) if suspect != voter][:2]
                host.answer(*map(player, (voter, *suspects)))
            host.until("Verdict")
            called_first = seat not in host.seats(":is(:enabled, [aria-pressed=true])")
            host.go(*(host.seats(":enabled") if called_first else ()))
            assert f"{NAMES[seat]} is voted out" in host.script

        execute(first, villager)
        host.until("Mafia")
        host.go(villager)
        host.until("Angel")
        assert "Angel, open your eyes" in host.script and "Nobody wakes" in host.script
        host.until("Sheriff")
        host.go(second)
        host.until("Suspects")
        execute(second, sheriff)
        assert "The game is over" in host.script and not screen.locator(".verdict").count()
        host.go()

        phone.wait_for_selector(".verdict :text('You win')")
        screen.wait_for_selector(".verdict")
        assert (
            screen.locator(".roll .tag", has_text="mafia").count() == 2
            and not screen.locator(".name b").count()
        )
        assert verify(read_record(path)).outcome.winners == ("town",)
        screen.goto(server.url + page.get_attribute("text=Replay", "href"))
        screen.wait_for_selector("option:text-is('Chiara')", state="attached")
        host.answer("text=Play again")
        phone.wait_for_selector("text=Look at my role")
    assert "Traceback" not in server.log


def test_the_phone_goes_round_with_no_menu_and_real_cards_cannot_be_miscounted(open_page, served, tmp_path):
    host = take_over(open_page, served, evening := Evening(tmp_path / "pass", deal="pass").go())
    assert "Hand the phone to Ann" in host.script and not host.page.locator("#menu button, #undo").count()
    host.answer("text=I am Ann")
    assert host.page.inner_text(".card h3").lower() == evening.game.roles[ANN]
    host.answer("text=Hide it")
    assert "Hand the phone to Bo" in host.script and not host.page.locator(".card").count()

    host = take_over(open_page, served, Evening(tmp_path / "cards", deal="cards"))
    assert "an ace" in host.script
    host.go()
    assert host.page.inner_text("#who") == "Ann"
    host.answer(".cards :text('Angel')")
    assert host.page.locator(".cards button").count() == 3 and "Angel" not in host.script


def test_a_guess_names_a_role_and_raised_hands_outlast_a_reload(open_page, served, tmp_path):
    evening = Evening(tmp_path, "godfather", GODFATHER).until("first_vote").until(f"first_vote [{KAI}]")
    host = take_over(open_page, served, evening)
    for seat in (BO, CY, DI):
        host.page.click(player(seat))
    host.page.reload()
    host.page.wait_for_selector("text=Count 3 hands")
    assert host.seats(":disabled") == [KAI]
    host.go()
    host.until("Sherlock")
    host.answer(player(DI), ".words :text('leon')", ".words :text('watson')", "#controls .primary")
    host.page.click(".tell .chip")
    assert host.page.inner_text("#sheet .card h3") == "Watson"
    assert host.page.locator("#sheet").bounding_box() == {"x": 0, "y": 0, **SMALL_PHONE}


def test_anybody_nominates_and_the_host_seats_a_traveller(open_page, served, tmp_path):
    evening = Evening(tmp_path, "clocktower", CLOCKTOWER, options={"reserved": 1})
    evening.until("call Devil").move(BO, "shield", ANN).until("turn")
    host = take_over(open_page, served, evening)
    host.page.click("#menu [data-key=host]")
    host.answer("summary:has-text('moves')", ".host-move button")
    host.answer(player(HAL), ".verbs :text('Nominate')", player(GUS), "#controls .primary")
    assert "Hal nominates Gus" in host.script
    record = read_record(served.folder / "games" / evening.path.name)
    assert [played.move.args[0] for played in record.moves if played.move.verb == "seat"] == [IDA]
