import csv
import json
import re
from xml.etree import ElementTree

import pytest

from mafiazoo.evals.records import read_record
from mafiazoo.evals.report.plots import draw_all
from mafiazoo.evals.report.table_files import as_csv
from mafiazoo.evals.report.tables import Cell, ReportTable
from support.browser import open_page
from support.cli import run

NAME = "<i>$a_$</i> & Дина"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("run")
    config = {
        "ruleset": "mini",
        "deals": 12,
        "panel": "heuristic",
        "agents": {NAME: {"seat": "heuristic"}, "twin": {"seat": "heuristic"}},
    }
    (folder / "config.json").write_text(json.dumps(config), "utf-8")
    result = run("eval", folder / "config.json", "--out", folder, "--workers", 1)
    assert result.code == 0, result.err
    return folder


def test_the_page_holds_the_figures_of_scores_json(folder):
    page, scores = (
        (folder / "report.html").read_text("utf-8"),
        json.loads((folder / "scores.json").read_bytes()),
    )
    rate = scores["agents"]["twin"]["win_rate"]
    assert f"{rate['value']:.1%}<small>{rate['low']:.1%} to {rate['high']:.1%}</small>" in page
    assert "rank 1, tied" in page
    assert "free text was not scored" in page
    assert "<dt>seed</dt>" in page


def test_each_score_stands_with_its_sample_and_beside_the_yardsticks(folder):
    page = (folder / "report.html").read_text("utf-8")
    board = page[page.index('id="leaderboard"') :].partition("</table>")[0]
    # The Mafia member is one card of four.
    assert "<small>no interval</small><small>3 deals</small>" in board and "<small>12 deals</small>" in board
    assert "Fault share" in board and "silence" in board.partition("<tfoot>")[2]
    assert "validated" in page.partition('id="validation"')[2].partition("</p>")[0].lower()


def test_tables_come_as_csv_and_latex(folder):
    scores = json.loads((folder / "scores.json").read_bytes())
    with (folder / "tables" / "leaderboard.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["agent"]: row for row in csv.DictReader(file)}
    rate, twin = scores["agents"]["twin"]["win_rate"], rows["twin"]
    assert [float(twin[f"win_rate{part}"]) for part in ("", "_low", "_high", "_deals")] == [
        *rate.values(),
        12,
    ]
    assert (twin["deception_low"], rows["silence"]["agent_note"]) == ("", "yardstick") and NAME in rows
    latex = (folder / "tables" / "leaderboard.tex").read_text("utf-8")
    assert r"\textless{}i\textgreater{}\$a\_\$" in latex and f"{100 * rate['value']:.1f}\\%" in latex
    assert len({line.count(" & ") for line in latex.splitlines() if line.endswith("\\\\")}) == 1


def test_scores_that_are_all_zero_get_a_plain_axis():
    silent = {"deception": {"value": 0.0, "low": None, "high": None}, "deduction": None, "calibration": []}
    plot = draw_all({"agents": {"a": silent, "b": silent}}, ["a", "b"])["leaderboard"]
    assert ">0.00" in plot and "1e" not in "".join(ElementTree.fromstring(plot).itertext())


def test_a_name_is_no_formula_in_a_spreadsheet():
    assert "'=1+1" in as_csv(ReportTable(["Agent"], [[Cell("=1+1")]]))


def test_a_link_names_the_player_and_the_moment(folder):
    page, scores = (
        (folder / "report.html").read_text("utf-8"),
        json.loads((folder / "scores.json").read_bytes()),
    )
    games = [game for game in scores["telling_games"] if game["kind"].endswith(("deception", "persuasion"))]
    assert games
    for game in games:
        _, event = read_record(folder / game["file"]).log[game["at"] - 1]
        assert (event.kind, event.actor) == ("speech", game["seat"])
        assert f".html#seat={game['seat']}&amp;at={game['at']}" in page


def test_names_stay_text_in_the_page_and_the_plots(folder):
    assert "<i>" not in (folder / "report.html").read_text("utf-8")
    assert NAME in "".join(ElementTree.parse(folder / "plots" / "leaderboard.svg").getroot().itertext())


def test_it_needs_no_network_and_its_links_lead_to_replays(folder):
    addresses = re.findall(r'(?:src|href)="([^"]*)"', (folder / "report.html").read_text("utf-8"))
    links = [address for address in addresses if not address.startswith("data:")]
    assert links
    assert all((folder / link.partition("#")[0]).is_file() for link in links)


def test_report_scores_again_from_records_alone(folder, tmp_path, monkeypatch):
    before = json.loads((folder / "scores.json").read_bytes())
    for name in ("scores.json", "report.html"):
        (folder / name).unlink()
    (tmp_path / "own_score.py").write_text("def seat_number(record, seat):\n    return seat\n", "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    assert run("report", folder, "--score", "own_score:seat_number", "--json").json["own_scores"] == [
        "seat_number"
    ]
    assert "seat_number" in (folder / "report.html").read_text("utf-8")
    assert run("report", folder, "--json").json == before


def test_a_folder_without_games(tmp_path):
    result = run("report", tmp_path)
    assert result.code == 2
    assert "no record" in result.err


@pytest.mark.full
@pytest.mark.parametrize(("ruleset", "seats"), [("finnish", 7), ("polish-full", 27)])
def test_from_the_report_to_a_replay_in_a_browser(tmp_path, ruleset, seats):
    args = (
        "--ruleset",
        ruleset,
        "--agents",
        "heuristic,random",
        "--panel",
        "heuristic",
        "--deals",
        3,
        "--no-yardsticks",
    )
    assert run("eval", *args, "--out", tmp_path).code == 0
    with open_page(tmp_path / "report.html") as page:
        assert page.locator("#leaderboard tbody tr").count() == 2
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        with page.expect_download() as saved:
            page.get_by_text("Save as SVG").first.click()
        assert ElementTree.parse(saved.value.path()).getroot().tag.endswith("svg")
        page.locator("li a").first.click()
        page.locator("#step").press("End")
        assert page.locator("#table tbody tr").count() == seats
        assert "The game is over" in page.locator("#story .now").inner_text()
        assert all(address.startswith(("file:", "data:")) for address in page.fetched)
