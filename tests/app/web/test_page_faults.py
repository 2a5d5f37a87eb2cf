"""What only a page can get wrong: drafts, timeouts, lost connections, small screens and the lobby."""

import json
import ssl
from random import Random

import pytest

from mafiazoo.evals.records import read_record
from mafiazoo.rules import load_rules
from support.browser import SMALL_PHONE
from support.proxy import Proxy
from support.serving import Served
from support.tables import SECRET, Party

pytestmark = pytest.mark.full

LONG = {"turn": 3600, "secret": 3600, "bot": 0}
WORDS = "im the sheriff, and i dont trust Fay"


def asked(folder, topic, ruleset="finnish", role=None, **setup):
    """A party of people at a decision on this topic, and a guest who has to make it."""
    party = Party(folder, ruleset, ["human"] * len(load_rules(ruleset).seats), **setup)

    def askees():
        seats = [seat for seat, guest in party.guests.items() if guest["decision"]]
        return [
            seat for seat in seats if party.game.topic.id == topic and role in (None, party.game.sides[seat])
        ]

    party.play(Random(0), lambda game: askees())
    party.host.send("pace", pace=LONG)
    return party, party.guests[askees()[0]]


def sit(page, served, party, guest, url=None):
    """Open a guest's page on the real server. Returns a function that gives their moves since."""
    before = len(party.record.moves)
    page.goto(f"{url or served.url}{served.take_over(party)}#{guest.token}")
    page.get_by_text("Got it").click()

    def moves():
        played = read_record(served.folder / "games" / party.table.saved.record).moves[before:]
        return [str(move) for seat, move, _ in played if seat == guest["me"]["seat"]]

    return moves


def run_down_the_clock(page):
    """The page's own clock jumps to its last moment. The server's stays where it is."""
    page.wait_for_timeout(400)
    page.evaluate("""() => {
      const [now, jump] = [performance.now.bind(performance), 3600e3];
      performance.now = () => now() + jump;
    }""")
    page.wait_for_function(
        "() => document.getElementById('clock').textContent === '0' || document.getElementById('notice')"
    )
    page.wait_for_timeout(400)


def delivered(page, words):
    page.locator(".said", has_text=words).wait_for()
    page.wait_for_function("() => !document.querySelector('#dock textarea').value")


def test_a_timeout_does_not_concede_but_sends_a_speech_that_was_written(page, served, tmp_path):
    party, guest = asked(tmp_path, "speech", "notre-dame", role="mafia")
    moves = sit(page, served, party, guest)
    page.fill("textarea", "Good morning.")
    page.click("[data-key=Concede]")
    run_down_the_clock(page)
    assert (moves(), page.locator("#notice").count()) == ([], 0)
    page.click("[data-key=Say]")
    page.get_by_text("Time was up, so this was sent").wait_for()
    delivered(page, "Good morning.")
    assert moves() == ["say: Good morning."]


def test_a_written_note_and_a_half_made_report_are_not_dropped_in_silence(page, served, tmp_path):
    party, guest = asked(tmp_path / "note", "notes")
    moves = sit(page, served, party, guest)
    page.fill("textarea", "Trust me.")
    assert page.inner_text("#pass") == "Send nothing"
    page.click("#pass")
    page.get_by_text("That sends none of what you wrote").wait_for()
    assert moves() == []

    party, guest = asked(tmp_path / "report", "speech")
    moves = sit(page, served, party, guest)
    page.fill("textarea", "Listen.")
    page.click("[data-key=Report]")
    page.locator(".seat.open").first.click()
    page.click("#make")
    page.get_by_text("Finish “Report” first").wait_for()
    assert moves() == []


def test_a_draft_is_read_back_can_be_corrected_and_outlasts_a_reload(page, served, tmp_path):
    party, guest = asked(tmp_path, "speech")
    moves = sit(page, served, party, guest)
    page.fill("textarea", WORDS)
    page.locator(".made", has_text="Accuse Fay").wait_for()
    page.locator(".made", has_text="Claim sheriff").click()
    page.reload()
    page.locator(".made", has_text="Accuse Fay").wait_for()
    assert (page.input_value("textarea"), page.locator(".made").count()) == (WORDS, 1)
    # As Safari reports the Enter that ends a composition.
    page.dispatch_event("textarea", "keydown", {"key": "Enter", "keyCode": 229, "isComposing": False})
    assert page.inner_text("#make") == "Say"
    assert moves() == []
    page.press("textarea", "Enter")
    delivered(page, WORDS)
    assert moves() == [f"accuse 5: {WORDS}"]


@pytest.mark.parametrize("fault", ["stall", "cut"])
def test_a_speech_outlasts_a_bad_connection_and_the_player_is_told(page, served, tmp_path, fault):
    party, guest = asked(tmp_path, "speech")
    with Proxy(served.port) as proxy:
        moves = sit(page, served, party, guest, f"http://127.0.0.1:{proxy.port}")
        getattr(proxy, fault)()
        page.fill("textarea", "Can you hear me?")
        page.click("#make")
        page.get_by_text("What you sent is kept").first.wait_for()
        assert (page.input_value("textarea"), moves()) == ("Can you hear me?", [])
        proxy.mend()
        delivered(page, "Can you hear me?")
        assert moves() == ["say: Can you hear me?"]
        assert page.locator("#notices p").count() == 0


def test_words_that_come_too_late_are_kept_and_the_stand_in_is_owned_up_to(page, served, tmp_path):
    party, guest = asked(tmp_path, "speech")
    with Proxy(served.port) as proxy:
        moves = sit(page, served, party, guest, f"http://127.0.0.1:{proxy.port}")
        proxy.cut()
        page.fill("textarea", "Too late?")
        page.click("#make")
        page.get_by_text("What you sent is kept").first.wait_for()
        with served.socket(party.table.saved.id) as other:
            other.send(json.dumps({"token": guest.token}))
            for number, away in enumerate((True, False)):
                other.send(json.dumps({"type": "away", "away": away, "id": number}))
                while json.loads(other.recv(60)).get("id") != number:
                    pass
        proxy.mend()
        page.get_by_role("heading", name="Done in your name").wait_for()
        page.get_by_text("Got it").click()
        page.get_by_text("came too late").wait_for()
        page.wait_for_selector("#missed", state="detached")
        assert page.input_value("textarea") == "Too late?"
        assert "Too late?" not in moves()[0]


def test_a_move_that_could_not_be_stored_is_not_called_late(page, served, tmp_path):
    party, guest = asked(tmp_path, "speech")
    sit(page, served, party, guest)
    path = served.folder / "games" / party.table.saved.record
    path.unlink()
    path.mkdir()
    page.fill("textarea", "Hello.")
    page.click("#make")
    assert "could not store it" in page.inner_text("#notice")


def test_a_stand_ins_kill_greets_the_returning_player(page, served, tmp_path):
    party = Party(tmp_path)
    party.clock.wait(2 * SECRET)
    sit(page, served, party, party.guests[party.game.roles.index("mafia")])
    page.locator("#missed").get_by_text("Show").click()
    assert "Kill" in page.inner_text(".missed")
    assert page.locator("#feed .stand-in").count() == 1


def test_a_guest_plays_behind_a_tls_proxy(open_page, tmp_path):
    import trustme

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("localhost").configure_cert(tls)
    party, guest = asked(tmp_path / "party", "speech")
    with Proxy() as spare:
        port = spare.port
    with Proxy(port, tls) as proxy:
        url = f"https://localhost:{proxy.port}"
        with Served(tmp_path / "web", "--url", url, port=port) as server:
            page = open_page(ignore_https_errors=True)
            sockets = []
            page.on("websocket", lambda socket: sockets.append(socket.url))
            moves = sit(page, server, party, guest)
            page.fill("textarea", "Hello.")
            page.click("#make")
            delivered(page, "Hello.")
    assert server.url == url
    assert moves() == ["say: Hello."]
    assert sockets[0].startswith("wss://localhost")


def test_on_a_small_phone_the_story_and_every_chip_show_and_a_sheet_tells_of_a_due_move(
    open_page, served, tmp_path
):
    party = Party(tmp_path, "polish-full", ["human"] + ["random"] * 26, pace=LONG)
    guest = party.guests[0]
    while not (guest["decision"] and party.game.topic.id == "speech"):
        party.clock.wait(3599 if party.game.topic.secret else 0)
        party.clock.wait(1)
    page = open_page(SMALL_PHONE)
    page.goto(f"{served.url}{served.take_over(party)}#{guest.token}")
    page.get_by_role("heading", name="Your role").wait_for()
    page.click("#sheet-due")
    page.click("[data-key=rules]")
    assert "Your move is due" in page.inner_text("#sheet-due")
    page.click("#sheet-due")
    page.fill("textarea", "im the doctor, and i dont trust Bo")
    page.wait_for_selector(".made")
    assert page.locator("#story").bounding_box()["height"] > 180
    hidden = """chips => chips.filter((chip) => {
      const { left, right, top, bottom } = chip.getBoundingClientRect();
      const [x, y] = [(left + right) / 2, (top + bottom) / 2];
      const edges = [[left + 3, y], [right - 3, y], [x, top + 3], [x, bottom - 3]];
      const covered = edges.some((edge) => !chip.contains(document.elementFromPoint(...edge)));
      return covered || chip.scrollWidth > chip.clientWidth;
    }).map((chip) => chip.textContent)"""
    assert page.eval_on_selector_all("#dock button", hidden) == []


def test_the_guess_has_a_countdown_outlasts_a_reload_and_ends_in_who_was_who(page, served, tmp_path):
    party = Party(tmp_path, "mini", [{"name": "Kim"}] + ["random"] * 3, host_seat=0, hidden=True)
    party.play(Random(0))
    page.goto(f"{served.url}{served.take_over(party)}#{party.host.token}")
    page.locator(".roll input").first.check()
    page.reload()
    assert page.locator(".roll input").first.is_checked()
    assert "s left to guess" in page.inner_text("#sheet-due")
    assert page.locator(".note", has_text="bot").count() == 0
    page.get_by_text("That is my guess").click()
    assert "on 1 of 3 seats" in page.inner_text("#guessed")
    assert "Kim" in page.inner_text(".roll")
    assert page.locator("#last-steps .tally").count() == 1
    page.locator("#sheet").get_by_text("Play again").click()
    page.get_by_role("heading", name="Gathering").wait_for()
    assert "Games won: Kim" in page.inner_text("#dock")


def test_the_ending_leaves_the_deciding_vote_in_sight(page, served, tmp_path):
    party = Party(tmp_path, "mini", ["human"] + ["random"] * 3)
    guest = party.play_until_asked(0, "vote")
    party.host.send("pace", pace=LONG)
    sit(page, served, party, guest)
    page.locator(".seat.open").first.click()
    page.click("#make")
    page.get_by_text("See how it ended").wait_for()
    assert not page.is_visible("#sheet")
    assert page.is_visible("#feed .tally")


def test_the_lobby_keeps_its_guests_takes_no_cards_and_warns_of_the_absent(page, served):
    page.goto(served.lobby)
    page.check("[value=godfather]")
    page.get_by_label("Who plays seat 11").select_option("human")
    page.get_by_label("Name of seat 11").fill("Noor")
    page.fill("[name='option players']", "9")
    page.get_by_text("House rules").click()
    page.get_by_label("Name of seat 11").wait_for(state="detached")
    assert page.get_by_label("Name of seat 9").input_value() == "Noor"
    page.fill("[name='option cards']", "")
    page.click(
        "#create", delay=300
    )  # straight from the field, and slowly enough for its preview to come back
    page.get_by_label("Invite Noor").wait_for()
    saved = json.loads((served.folder / "tables" / f"{page.url.partition('#')[0][-12:]}.json").read_bytes())
    assert read_record(served.folder / "games" / saved["record"]).header.options == {
        "players": 9,
        "cards": [],
        "talk": "open",
        "speeches": 200,
    }
    with page.expect_event("dialog") as warned:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.locator("#sheet").get_by_text("Start the game").click()
    assert "Not here: Noor" in warned.value.message
    assert page.inner_text("#period") == "Gathering"


def test_the_lobby_lays_no_table_with_more_people_than_seats(page, served):
    page.goto(served.lobby)
    for _ in range(4):
        page.get_by_text("Add a guest").click()
    page.get_by_label("Name of seat 5").fill("Noor")
    page.check("[value=mini]")
    page.click("#create")
    page.locator("#problem").get_by_text("5 people are listed, and this table has 4 seats").wait_for()
    page.get_by_label("Who plays seat 2").select_option("random")
    page.get_by_label("Name of seat 5").wait_for(state="detached")
    assert page.get_by_label("Name of seat 4").input_value() == "Noor"
    assert page.inner_text("#options-problem") == page.inner_text("#problem") == ""


def test_a_late_arrival_gets_a_role_card(page, served, tmp_path):
    seats, pace = ["heuristic"] * 8 + ["human"], LONG | {"secret": 0.01}
    options = {"travellers": "herald@2"}
    party = Party(tmp_path, "clocktower", seats, options=options, host_seat=8, pace=pace, start=False)
    page.goto(f"{served.url}{served.take_over(party)}#{party.host.token}")
    page.locator("#sheet").get_by_text("Start the game").wait_for()
    assert page.inner_text("#who") == party.game.names[8]
    page.locator("#sheet").get_by_text("Start the game").click()
    assert page.inner_text(".card h3") == "Herald"
