from pathlib import Path

import pytest

from mafiazoo.evals.tournament import Plan, read_config
from mafiazoo.rules import MafiazooError
from support.odd_agents import Tuned, spec

EXAMPLE = Path(__file__).parents[3] / "examples" / "tournament.yaml"
YAML = """\
ruleset: finnish
options: {rounds: 1}
panel: heuristic
deals: 6
agents:
  No: random
  "007":
    seat: llm:m@http://127.0.0.1:9/v1
    temperature: 0.5
"""
TOML = """\
ruleset = "finnish"
options = {rounds = 1}
panel = "heuristic"
deals = 6
[agents]
No = "random"
[agents.007]
seat = "llm:m@http://127.0.0.1:9/v1"
temperature = 0.5
"""


@pytest.fixture
def read(tmp_path):
    def read(text, name="run.yaml", encoding="utf-8", **flags):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return Plan.of(read_config(tmp_path / name, **flags))

    return read


def test_yaml_and_toml_agree(read):
    plan = read(YAML)
    assert plan == read(TOML, "run.toml")
    assert list(plan.agents) == ["No", "007"] and plan.agents["007"].settings["temperature"] == 0.5


def test_a_config_reads_as_people_save_it(read):
    shouted = YAML.replace("ruleset: finnish", "Ruleset : FINNISH ").replace("seat:", "Seat:")
    assert read(shouted.replace("temp", "Temp").replace("\n", "\r\n"), encoding="utf-16") == read(YAML)


def test_flags_override_the_file_and_pick_its_agents(read):
    plan = read(YAML, deals=2, options={"players": "9"}, agents="007, mute")
    assert (plan.deals, plan.rules.options.given()) == (2, {"rounds": 1, "players": 9})
    assert list(plan.agents) == ["007", "mute"] and plan.agents["007"].is_model


@pytest.mark.parametrize(
    "cast", ["{Mafia: 1, sheriff: 2, villager: 2}", "[mafia, sheriff, Sheriff, villager, villager]"]
)
def test_a_custom_cast(read, cast):
    assert sorted(read(f"{YAML}cast: {cast}").rules.cast) == ["mafia", *["sheriff"] * 2, *["villager"] * 2]


def test_an_own_agent_gets_its_settings_as_numbers(read):
    read(f"{YAML}  own: {{seat: '{spec('Tuned')}', Depth: 3, bold: false, odds: [0.5], code: 007}}")
    assert Tuned.made[-1] == {"Depth": 3, "bold": False, "odds": [0.5], "code": "007"}


def test_a_server_gets_extra_fields_as_numbers(read):
    plan = read(f"{YAML}    extra: {{top_k: 40, thinking: {{on: false}}, effort: low}}")
    assert plan.agents["007"].settings["extra"] == {"top_k": 40, "thinking": {"on": False}, "effort": "low"}


def test_the_panel_can_name_an_agent(read):
    assert [player.spec for player in read(YAML, panel="no, mute").panel] == ["random", "mute"]


def test_paths_are_relative_to_the_file(tmp_path):
    (tmp_path / "run.yaml").write_text(f"{YAML}out: here", encoding="utf-8")
    assert read_config(tmp_path / "run.yaml").keys.out == tmp_path / "here"
    assert read_config(tmp_path / "run.yaml", out="there").keys.out == Path("there")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("finnish", "finish", "line 1: unknown ruleset 'finish'; did you mean 'finnish'"),
        ("rounds", "round", "line 2: unknown option 'round'; did you mean 'rounds'"),
        ("heuristic", "heuristics", "line 3: unknown seat 'heuristics'; did you mean 'heuristic'"),
        ("heuristic", "[]", "line 3: the panel is empty"),
        ("heuristic", "[" + "random, " * 8 + "]", "line 3: the panel lists 8 seats, but the table has 7"),
        ("deals: 6", "deal: 6", "line 4: unknown key 'deal'; did you mean 'deals'"),
        ("deals: 6", "deals: 0", "line 4: deals: .* greater than or equal to 1"),
        ("deals: 6", "cast: {mafia: 3, villager: 2}", "line 4: the cast is impossible"),
        ("deals: 6", "cast: {mafia: two}", "line 4: .*'mafia' takes a number of players"),
        ("deals: 6", "cast: [mafia, sherif, angel]", "line 4: unknown role 'sherif'; did you mean 'sheriff'"),
        ("deals: 6", "host: random", "line 4: finnish leaves no choice to its host"),
        ("deals: 6", "mode: round robin", "line 3: a round robin has no panel"),
        ("deals: 6", "max_cost: 5", "max_cost needs price_in and price_out for 007"),
        ("No: random", "No: human", "cannot seat a human"),
        ("No: random", "No: [random]", "line 6: an agent is a seat such as"),
        ("No: random", f"No: '{spec('Unbuildable')}'", "line 6: .*No raised FileNotFoundError: weights.bin"),
        ("No: random", "No: policy:absent.npz", "line 6: .*absent.npz"),
        ("seat:", "sit:", "line 7: the agent 007 needs the key `seat`"),
        ("temperature", "temprature", "line 9: .*did you mean 'temperature'"),
        ("0.5", "9", "line 9: the setting temperature is wrong"),
    ],
)
def test_a_mistake_is_told_with_its_line(read, old, new, message):
    with pytest.raises(MafiazooError, match=message):
        read(YAML.replace(old, new))


def test_the_example_is_a_valid_config():
    plan = Plan.of(read_config(EXAMPLE))
    assert any(player.is_model for player in plan.agents.values()) and plan.games > 0
