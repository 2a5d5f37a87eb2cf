import json
from random import Random

import pytest

from mafiazoo.evals.records import read_record, verify
from mafiazoo.rules import HOST
from support.serving import Served
from support.tables import draw_move


@pytest.mark.full
def test_a_real_model_plays_at_a_web_table_and_its_reasoning_reaches_no_page(local_model, tmp_path):
    settings = {"seat": f"llm:smollm2@{local_model}", "max_chars": 30, "temperature": 0, "timeout": 900}
    # It speaks first, and in typed acts, so that its first thought cannot be a copy of anybody's words.
    settings["free_text"] = False
    (tmp_path / "table.yaml").write_text(
        json.dumps({"seed": 1, "agents": {"local": settings}}), encoding="utf-8"
    )
    seats, pace = (
        [{}, {"agent": "heuristic"}, {"agent": "local"}, {"agent": "heuristic"}],
        {"turn": 900, "secret": 0.01, "bot": 0},
    )
    heard, state, started = [], {}, False
    with Served(tmp_path, "--config", tmp_path / "table.yaml") as server:
        table, token = server.create(ruleset="mini", seats=seats, host_seat=0, pace=pace, beliefs=False)
        with server.socket(table) as page:
            page.send(json.dumps({"token": token}))
            while not state.get("ending"):
                heard.append(json.loads(page.recv(900)))
                state |= heard[-1]
                assert not state["host"]["problems"]
                if not started and not state["host"]["trying"]:
                    started = True
                    page.send('{"type": "start"}')
                if heard[-1].get("decision"):
                    page.send(json.dumps(draw_move(state["decision"], Random(0), "I do not trust Cy.")))
        replay = server.request(f"/t/{table}/replay")[1]

    record = read_record(next(tmp_path.glob("games/*")))
    assert verify(record).outcome
    assert heard[0]["host"]["trying"] == ["local"]
    own = [played for played in record.moves if played.seat == 2]
    assert [played.fault for played in own] == [""] * 3
    # So small a model may think just what it says aloud, or what it has read.
    known = str(verify(record).view(HOST)) + json.dumps(heard[0])
    thoughts = [json.dumps(call.reasoning)[1:-1] for _, call in record.calls]
    thoughts = [thought for thought in thoughts if thought not in known]
    assert thoughts
    assert not any(thought in shown for thought in thoughts for shown in (json.dumps(heard), replay))
    assert "Cy thinks" not in replay
