import re
from pathlib import Path

import pytest

from mafiazoo.rules.text.rulebooks import numbered_rules
from support.cli import run

ROOT = Path(__file__).parents[2]


def cited(folder, pattern):
    text = "\n".join(path.read_text("utf-8") for path in (ROOT / folder).rglob(pattern))
    return set(re.findall(r"\b(?:FI|RF|OT|WW|ND|GF|CT|PL|PS|PC)-\d+\b", text))


def test_every_id_that_the_code_or_the_manual_cites_is_a_rule():
    assert "GF-2" in cited("rules", "*.py")
    assert cited("rules", "*.py") | cited("docs", "*.md") <= set(numbered_rules())


@pytest.mark.parametrize("typed", ["GF-2", "gf-2", "gf2", " GF 02 "])
def test_a_rule_is_shown_by_its_id(typed):
    assert run("rulesets", typed).out.startswith("GF-2 Play opens with a day of short introductions")
    assert run("rulesets", typed, "--json").json["rule"] == "GF-2"


@pytest.mark.parametrize(("typed", "hint"), [("GF-32", "from GF-1 to GF-31"), ("XX-1", "one of CT, FI, GF")])
def test_an_unknown_id_says_which_exist(typed, hint):
    result = run("rulesets", typed)
    assert result.code == 2 and hint in result.err
