"""Who may ask, and what a request may cost. Every request goes to the test's own server."""

import base64
import json
import shutil
import sys
import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import aleator
from aleator._web import limits, replays, worker
from aleator._web.actions import ACTIONS
from helpers import DATA, anything, battle, paths_in

ODDS = {"scenario": battle()}


def test_only_this_computers_names_are_answered(desk):
    port = desk.host.split(":")[1]
    assert desk.request("/", host=f"localhost:{port}", origin=None).status == 200
    for host in (f"example.test:{port}", f"127.0.0.1.example.test:{port}", "127.0.0.1", ""):
        assert desk.request("/", host=host, origin=None).status == 403
        assert desk.request("/ask/odds", ODDS, host=host, origin=f"http://{host}").status == 403


@pytest.mark.parametrize("origin", [None, "null", "http://example.test", "http://127.0.0.1"])
def test_only_the_page_itself_may_ask(desk, origin):
    assert desk.request("/ask/seal", ODDS | {"note": ""}, origin=origin).status == 403
    assert not list(desk.folder.iterdir())


@pytest.mark.parametrize("kind", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_a_request_must_say_that_it_is_json(desk, kind):
    assert desk.request("/ask/odds", ODDS, content_type=kind).status == 415
    assert desk.request("/ask/list_sealed").status == 405


def test_the_page_may_load_only_its_own_files(desk):
    policy = desk.request("/").headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy


def test_no_path_in_a_request_is_read(desk, tmp_path):
    path = tmp_path / "private.json"
    path.write_text(json.dumps(battle()))
    assert desk.request("/ask/odds", {"scenario": str(path)}).status == 400
    assert desk.request("/ask/odds", {"scenario": "ford"}).status == 400
    assert "no example" in desk.refusal("open_example", name=str(path))
    report = aleator.resolve(battle(), secret=SEAL).to_markdown()
    path.write_text(report)
    assert desk.ask("verify", report=report, commitment=SEAL.commitment)["status"] == "verified"
    assert "refusal" in desk.ask("verify", report=str(path), commitment=SEAL.commitment)
    (tmp_path / "base.json").write_text(json.dumps(battle()))
    sheet = f"Battle,Scenario,Attacker men\nOne,{tmp_path / 'base.json'},500"
    assert "refusal" in desk.ask("seal_sheet", data=base64.b64encode(sheet.encode()).decode(), note="")
    SEAL.save(tmp_path / "other.secret.json")
    for action in ("open_sealed", "sealed_files", "forget"):
        assert "no longer on the desk" in desk.refusal(action, name=str(tmp_path / "other"))
    for address in (
        "/static/../page.html",
        "/static/..%2Fpage.html",
        "/replay/..%2F..%2Fapp.py",
        "/ask/checked",
    ):
        assert desk.request(address, {} if "ask" in address else None).status == 404


def test_a_file_in_the_working_folder_does_not_pass_for_an_example(tmp_path, monkeypatch):
    ford = aleator.load("ford").to_dict()
    monkeypatch.chdir(tmp_path)
    (tmp_path / "ford").write_text(json.dumps(battle()))
    assert json.loads(worker.answer("open_example", b'{"name": "ford"}', tmp_path)[1])["scenario"] == ford


def test_a_long_request_is_refused_whether_or_not_it_gives_its_length(desk, monkeypatch):
    assert desk.request("/ask/odds", b"", content_length=limits.REQUEST_BYTES + 1).status == 413
    monkeypatch.setattr(limits, "REQUEST_BYTES", 100)
    assert desk.request("/ask/odds", iter([b" " * 60, b" " * 60])).status == 413


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"\xff",
        b"[]",
        b"{}",
        b'{"scenario": {}, "trials": 1e12}',
        b"[" * 100_000,
        b'{"a": ' + b"9" * 5000 + b"}",
    ],
    ids=range(7),
)
def test_a_malformed_request_is_refused(desk, body):
    assert desk.request("/ask/odds", body).status == 400


def test_nesting_is_bounded(desk):
    reply = desk.request("/ask/odds", b'{"scenario": {"a": ' + b"[" * 30 + b"]" * 30 + b"}}")
    assert (reply.status, b"20 levels" in reply.body) == (400, True)


@pytest.mark.parametrize("action", ["odds", "make_fair", "seal"])
def test_an_army_past_the_limit_is_refused_before_any_work(desk, action):
    more = {"make_fair": {"path": "defender.defence"}, "seal": {"note": ""}}.get(action, {})
    why = desk.refusal(action, scenario=battle({"troops": [{"men": 50}, {"men": 200_000}]}), **more)
    assert why.startswith("attacker.troops.1: this army's 4,001 groups are past the page's limit of 4,000")


def test_replays_are_bounded_in_size_and_number(desk, monkeypatch):
    short = aleator.load("standard").set({"max_bounds": 2}).to_dict()
    urls = [desk.ask("watch", scenario=short)["url"] for _ in range(limits.REPLAYS_KEPT + 1)]
    assert [desk.request(url).status for url in urls] == [404] + [200] * limits.REPLAYS_KEPT
    assert "sandbox allow-scripts;" in desk.request(urls[-1]).headers["content-security-policy"]
    monkeypatch.setattr(limits, "REPLAY_BYTES", 1000)
    with pytest.raises(aleator.ScenarioError, match="limit of 1,000 bytes"):
        replays.watch(short)


def test_an_answer_is_bounded(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ANSWER_BYTES", 1000)
    assert b"past the page's 1,000 bytes" in worker.answer("odds", json.dumps(ODDS).encode(), tmp_path)[1]


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


# Nobody can be hurt but on a run of sixes, and nobody flees.
STUBBORN = {"troops": [{"men": 150_000, "t": 10, "w": 10, "save": 1, "ward": 2, "unbreakable": True}]}
SLOW = {"scenario": battle(STUBBORN, STUBBORN), "path": "attacker.troops.0.men"}


def test_slow_work_blocks_nothing_and_ends_when_nobody_waits_for_it(desk, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_A_POOL", 3)
    pool = desk.server._desk._slow
    waiting = [desk.start("/ask/make_fair", SLOW) for _ in range(3)]
    until(lambda: (pool._requests, len(pool._busy)) == (3, limits.WORKERS_A_POOL))
    processes = [each.process for each in pool._busy]
    assert desk.request("/ask/make_fair", SLOW).status == 429
    assert desk.request("/").status == 200
    assert "outcomes" in desk.ask("odds", **ODDS)
    assert pool._requests == 3

    for connection in reversed(waiting):
        connection.close()
    until(lambda: pool._requests == 0)
    assert all(process.poll() is not None for process in processes)


def test_work_is_stopped_at_the_time_limit(desk, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(desk.server._desk._slow, "_seconds", 0.5)
        reply = desk.request("/ask/make_fair", SLOW)
    assert (reply.status, b"over the page's 0.5 seconds" in reply.body) == (429, True)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux bounds a worker's memory")
def test_work_is_stopped_at_the_memory_limit(new_desk, monkeypatch):
    monkeypatch.setattr(limits, "MEMORY_BYTES", 150_000_000)
    desk = new_desk()
    reply = desk.request("/ask/odds", b'{"scenario": {"a": [' + b"[]," * 2_600_000 + b"[]]}}")
    assert (reply.status < 500, b"memory" in reply.body) == (True, True)
    assert "scenario" in desk.ask("open_example", name="ford")


LORDS = aleator.load("lords").to_dict()
SEAL = aleator.seal(battle())
NAME = {"name": "one"}
STEP = NAME | {"step": "turn-001"}
REQUESTS = {
    "open_example": {"name": "ford"},
    "open_file": {"data": base64.b64encode(b"system = 'ars'").decode()},
    "save_file": {"scenario": LORDS, "format": "toml"},
    "odds": {"scenario": LORDS},
    "make_fair": {"scenario": battle(), "path": "rules"},
    "watch": {"scenario": LORDS},
    "seal": {"scenario": LORDS, "note": ""},
    "list_sealed": {},
    "add_secret": {"data": base64.b64encode(SEAL.secret.encode()).decode()},
    "open_sealed": NAME,
    "sealed_files": NAME,
    "forget": NAME,
    "resolve": NAME | {"row": 0, "phrases": ["a"], "again": False},
    "watch_sealed": NAME | {"row": 0},
    "read_roster": {"data": base64.b64encode(b"Name,WS,S,T,W,I,A\nPike,3,3,3,1,3,1").decode()},
    "seal_sheet": {"data": base64.b64encode(b"Attacker men,Defender men\n100,100").decode(), "note": ""},
    "sheet_template": {},
    "verify": {"report": "{}", "commitment": ""},
    "address": {"page": "https://example.org"},
    "list_campaigns": {},
    "draft_example": {"name": "conquest"},
    "draft_file": {"data": base64.b64encode(b"system = 'conquest'").decode()},
    "draft_sheet": {"data": base64.b64encode(b"Territory,Borders\nAsh,Beck\nBeck,").decode()},
    "read_picture": {"data": base64.b64encode(b"GIF89a").decode()},
    "start_campaign": {"scenario": aleator.load(DATA / "format-1" / "conquest.toml").to_dict()},
    "open_campaign": NAME,
    "campaign_reports": STEP,
    "campaign_picture": STEP | {"picture": "map.png"},
    "campaign_battle": STEP | {"number": 1},
    "undo_turn": STEP,
    "try_turn": NAME
    | {"step": "turn-002", "messages": {}, "how": "read", "options": {"auto": True}}
    | {"changes": {"max_turns": "9"}},
}


@settings(max_examples=200)
@given(st.sampled_from(sorted(ACTIONS)), st.data(), anything | st.sampled_from(["\ud800", "\0", "a" * 300]))
def test_no_value_anywhere_in_a_request_is_a_fault(tmp_path_factory, action, data, value):
    request = json.loads(json.dumps(REQUESTS[action]))
    *parents, key = data.draw(st.sampled_from([*paths_in(request), "folder"])).split(".")
    holder = request
    for part in parents:
        holder = holder[int(part) if isinstance(holder, list) else part]
    holder[int(key) if isinstance(holder, list) else key] = value
    folder = tmp_path_factory.mktemp("sealed")
    (folder / "one.secret.json").write_text(SEAL.secret)
    shutil.copytree(DATA / "format-1" / "conquest-campaign", folder / "one")
    status, body = worker.answer(action, json.dumps(request).encode(), folder)
    assert status in {200, 400}, body
