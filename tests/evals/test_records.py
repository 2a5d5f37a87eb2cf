import errno
import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mafiazoo.agents import Call
from mafiazoo.evals.play.players import enlist_table, open_match, play_on
from mafiazoo.evals.records import Header, Recorder, RecordError, parse_record, read_record, verify
from mafiazoo.rules import BUILT_IN, HOST, Game, Knowledge, MafiazooError, load_rules

CALL = Call(
    purpose="move", turn=0, seen=3, reply="half a pair \ud83d, a\u2028line and مافيا", prompt_tokens=9
)


def recorded(ruleset="finnish", seats="heuristic", out=None, **options):
    rules = load_rules(ruleset, **options)
    match = open_match(rules, enlist_table(seats, len(rules.seats), {}), seed=3, out=out, probes=True)
    match.play()
    return match


@pytest.fixture(scope="module")
def data():
    recorder = recorded("mini").recorder
    recorder.add_call(1, CALL)
    recorder.seal()
    return recorder.drain()


@pytest.mark.parametrize("ruleset", BUILT_IN)
def test_a_record_reads_back_as_it_was_played(ruleset):
    match = recorded(ruleset, "random", max_days=2)
    record = parse_record(match.recorder.drain())
    assert record == match.recorder.record
    assert (record.log, record.outcome) == (match.game.log, match.game.outcome)
    assert verify(record).history == match.game.history


def test_a_view_is_the_same_in_whatever_order_it_is_asked_for():
    record = recorded().recorder.record
    for seat in (HOST, 0, 4):
        for at in (40, 0, len(record.log), 17, 41):
            events = tuple(event for to, event in record.log[:at] if seat == HOST or to >> seat & 1)
            view, known = record.view(seat, at), Knowledge(record.rules, seat, events)
            assert (view.events, view.facts, view.status) == (events, known.facts, known.status)
            view.facts.clear()
    with pytest.raises(RecordError, match="no seat 7"):
        record.view(7)


def test_views_fold_each_event_once(monkeypatch):
    record, learned = recorded().recorder.record, []
    monkeypatch.setattr(Knowledge, "learn", lambda _, event: learned.append(event))
    for at in [*range(len(record.log))] * 2:
        record.view(HOST, at)
    assert 0 < len(learned) < len(record.log)


def test_any_text_survives_and_stays_on_its_line(data):
    assert parse_record(data).calls == [(1, CALL)]
    assert len(data.decode().splitlines()) == data.count(b"\n")


def test_a_torn_record_opens_to_its_last_whole_line(data):
    for size in range(data.index(b"\n") + 1, len(data), 41):
        torn = parse_record(data[:size])
        assert torn == parse_record(data[: data.rindex(b"\n", 0, size) + 1])
        assert len(torn.moves) == sum(b'"type":"move"' in line for line in data[:size].split(b"\n")[:-1])


def test_a_torn_record_goes_on_to_the_same_bytes(tmp_path):
    path = tmp_path / "game.jsonl"
    recorded(out=path, players=5, rounds=1)
    whole = path.read_bytes()
    ends = [place for place, byte in enumerate(whole) if byte == 10]
    beliefs = [end for end in ends if whole.startswith(b'{"type":"belief"', end + 1)]
    for end in {*ends[::9], *beliefs[:7], ends[-2]}:
        path.write_bytes(whole[: end + 6])
        recorded(out=path, players=5, rounds=1)
        assert path.read_bytes() == whole


def test_a_record_that_an_editor_has_saved_still_opens(data):
    assert parse_record(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n") == parse_record(data)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (b'"format":1', b'"format":2', "format 2, newer than this version's 1; upgrade"),
        (b'"format":1,', b"", "line 1: not the header"),
        (b'"to":[0]', b'"to":[9]', "line 2: not a line"),
        (b'"to":[0]', b'"to":[99999999999]', "line 2: not a line"),
        (b'"targets":[0],', b"", "line 2: not a line"),
        (b'"truncated":false', b'"truncated":NaN', "not a line"),
    ],
)
def test_damage_is_named(data, old, new, message):
    with pytest.raises(RecordError, match=message):
        parse_record(data.replace(old, new, 1))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            b'"word":"detective"',
            b'"word":"villager"',
            r"event \d+ of the record is .*villager.* give .*detective",
        ),
        (b'"verb":"vote"', b'"verb":"kill"', r"move \d+ of the record cannot be played"),
        (b'"truncated":false', b'"truncated":true', "the record ends in"),
        (b'"ruleset_version":1', b'"ruleset_version":0', "played by version 0 of mini"),
    ],
)
def test_verify_finds_a_changed_record(data, old, new, message):
    with pytest.raises(RecordError, match=message):
        verify(parse_record(data.replace(old, new, 1)))


def test_verify_finds_a_missing_event(data):
    lines = [line for line in data.splitlines(keepends=True) if b'"kind":"outcome"' not in line]
    with pytest.raises(RecordError, match="is nothing, but its moves give"):
        verify(parse_record(b"".join(lines)))


def use(data):
    with suppress(MafiazooError):
        record = parse_record(data)
        assert record.faults >= 0
        for seat in (HOST, 0):
            record.view(seat)
        verify(record)


VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 9) | st.integers() | st.floats() | st.text(max_size=4)
    | st.sampled_from(["all", "event", "move", "call", "belief", "outcome", "done", "status", "mark", "say"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["0", "seed", "x"]), inner),
    max_leaves=5,
)  # fmt: skip


@given(st.data())
def test_no_value_in_any_field_crashes_the_reader(data, drawn):
    lines = [json.loads(line) for line in data.splitlines()]
    kind = drawn.draw(st.sampled_from(sorted({line["type"] for line in lines})))
    line = drawn.draw(st.sampled_from([line for line in lines if line["type"] == kind]))
    key = drawn.draw(st.sampled_from(list(line)))
    line[key] = drawn.draw(VALUES)
    if drawn.draw(st.integers(0, 5)) == 5:
        del line[key]
    use("".join(json.dumps(line) + "\n" for line in lines).encode())


@given(st.integers(0, 10_000), st.integers(0, 30), st.binary(max_size=8))
def test_no_bytes_crash_the_reader(data, place, cut, noise):
    place %= len(data)
    use(data[:place] + noise + data[place + cut :])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"ruleset":"mini"', b'"ruleset":"stranger:RULES"'),
        (b'"options":{}', b'"options":{"cast":["mafia","stranger:ROLE"]}'),
        (b'"options":{}', b'"options":{"Cast":"mafia, stranger:ROLE"}'),
        (b'"deal":null', b'"deal":["mafia","villager","villager","stranger:ROLE"]'),
    ],
)
def test_a_record_cannot_have_a_module_imported(data, tmp_path, monkeypatch, old, new):
    (tmp_path / "stranger.py").write_text("raise AssertionError('it ran')", encoding="utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(MafiazooError, match="would run its code"):
        verify(parse_record(data.replace(old, new, 1)))


def test_deep_nesting_is_refused(data):
    with pytest.raises(RecordError, match="not a line"):
        parse_record(data + b"[" * 100_000 + b"\n")


def test_a_recorder_never_writes_into_another_file(tmp_path):
    path, header = tmp_path / "game.jsonl", Header.of(Game("mini", 1), ["random"] * 4)
    first = Recorder(header, path)
    with pytest.raises(RecordError, match="exists already"):
        Recorder(header, path)
    Recorder.reopen(path).add_call(0, CALL)
    with pytest.raises(RecordError, match="another program has changed"):
        first.add_call(1, CALL)
    assert read_record(path).calls == [(0, CALL)]


def test_a_full_disk_leaves_whole_lines_and_keeps_the_reply(tmp_path, monkeypatch):
    path, real = tmp_path / "game.jsonl", Path.open
    recorder = Recorder(Header.of(Game("mini", 1), ["random"] * 4), path)
    before = path.read_bytes()

    def filling(*args, **more):
        file = real(*args, **more)

        def write(data):
            type(file).write(file, data[:10])
            raise OSError(errno.ENOSPC, "No space left on device")

        file.write = write
        return file

    with monkeypatch.context() as patch, pytest.raises(RecordError, match="No space left"):
        patch.setattr(Path, "open", filling)
        recorder.add_call(0, CALL)
    assert path.read_bytes() == before
    recorder.add_call(1, CALL)
    assert read_record(path).calls == [(0, CALL), (1, CALL)]


@pytest.mark.parametrize(
    "url",
    ["http://me:SECRET@127.0.0.1/v1", "http://127.0.0.1/v1?key=a@SECRET", "http://me:S#ECRET@127.0.0.1/v1"],
)
def test_a_header_holds_no_credentials(url):
    settings = {"api_key": "SECRET", "more": {"Headers": {"x": "SECRET"}, "urls": [url]}, "max_tokens": 5}
    entry = {"name": f"x:{url}", "seat": f"x:{url}", "settings": settings}
    written = Recorder(Header.of(Game("mini", 1), [f"x:{url}"] * 4, agents=[entry])).drain()
    assert b"ECRET" not in written
    assert b'"x:http://127.0.0.1/v1"' in written and b'"max_tokens":5' in written


def test_other_agents_play_on_from_any_move(tmp_path):
    record = recorded().recorder.record
    match = play_on(record, 20, "random", out=tmp_path / "fork.jsonl")
    match.play()
    fork = read_record(tmp_path / "fork.jsonl")
    assert fork.moves[:20] == record.moves[:20] and fork.moves != record.moves
    assert fork.header.seats == ["random"] * 7 and verify(fork).outcome
    assert play_on(record, 20, "heuristic").play().log == record.log
    with pytest.raises(RecordError, match="cannot be forked after 999"):
        play_on(record, 999, "random")
